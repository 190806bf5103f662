apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "metadata" . | nindent 2 }}
spec:
  replicas: {{ include "replicas" . }}
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      {{- include "selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "selector" . | nindent 8 }}
        {{- with .Values.podLabels }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      annotations:
        checksum/flags: {{ include "flags" . | sha256sum }}
        {{- with .Values.podAnnotations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    spec:
      serviceAccountName: {{ include "name" . }}
      {{- include "pod" . | nindent 6 }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "selector" . | nindent 14 }}
      {{- /* Without the cluster, validate.yaml cannot check the mode. */}}
      {{- if not (or (hasKey .Values.gatewayApi "enabled") (hasKey .Values.flags "ingress-mode") (include "seesCluster" .)) }}
      initContainers:
        - name: check-mode
          {{- include "container" . | nindent 10 }}
          env:
            {{- include "env" . | nindent 12 }}
          args: [check-mode]
          terminationMessagePolicy: FallbackToLogsOnError
      {{- end }}
      containers:
        - name: operator-hostname
          {{- include "container" . | nindent 10 }}
          env:
            {{- include "env" . | nindent 12 }}
          args: [run]
          ports:
            - name: rest
              containerPort: 8080
          # A full node gives the pod only the CPU that it requests.
          startupProbe:
            httpGet: {path: /health/started, port: rest}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 300
          readinessProbe:
            httpGet: {path: /health/ready, port: rest}
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /health/live, port: rest}
            periodSeconds: 20
            timeoutSeconds: 10
