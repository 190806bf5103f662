{{/* What the operator's pods and those of the hooks have in common. */}}
{{- define "pod" -}}
{{- with .Values.priorityClassName -}}
priorityClassName: {{ quote . }}
{{ end -}}
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  seccompProfile:
    type: RuntimeDefault
volumes:
  - name: tmp
    emptyDir: {}
{{- range $field := list "imagePullSecrets" "nodeSelector" "tolerations" "affinity" }}
{{- with index $.Values $field }}
{{ $field }}:
  {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}
{{- end }}

{{- define "container" -}}
image: {{ include "image" . | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
resources:
  {{- toYaml .Values.resources | nindent 2 }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]
volumeMounts:
  - name: tmp
    mountPath: /tmp
{{- end }}

{{/* The variables of the operator's container, and of the init container. */}}
{{- define "env" -}}
{{- range $name, $_ := include "flags" . | fromYaml -}}
- name: AP_{{ $name | upper | replace "-" "_" }}
  valueFrom:
    configMapKeyRef:
      name: {{ include "name" $ }}
      key: {{ $name }}
{{ end -}}
- name: AP_POD_NAME
  valueFrom:
    fieldRef:
      fieldPath: metadata.name
- name: AP_POD_NAMESPACE
  valueFrom:
    fieldRef:
      fieldPath: metadata.namespace
{{- with .Values.javaOptions }}
- name: JAVA_OPTS
  value: {{ quote . }}
{{- end }}
{{- with .Values.extraEnv }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{/* A Job that runs .args at Helm's .events, with an account that has the permissions in .rules only while it runs. */}}
{{- define "hook" -}}
{{- $name := print "hostname-operator-" (first .args) }}
{{- $namespace := .root.Release.Namespace }}
{{- $annotations := dict "helm.sh/hook" .events "helm.sh/hook-delete-policy" "before-hook-creation,hook-succeeded" }}
{{- $before := merge (dict "helm.sh/hook-weight" "-2") $annotations | toJson }}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: {{ $name }}, namespace: {{ $namespace }}, annotations: {{ $before }}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: {{ $name }}, annotations: {{ $before }}}
rules:
  {{- toYaml .rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: {{ $name }}, annotations: {{ $before }}}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ $name }}}
subjects: [{kind: ServiceAccount, name: {{ $name }}, namespace: {{ $namespace }}}]
---
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ $name }}
  namespace: {{ $namespace }}
  annotations:
    {{- toYaml $annotations | nindent 4 }}
    helm.sh/hook-weight: "-1"
    helm.sh/hook-output-log-policy: hook-failed
spec:
  backoffLimit: 0
  ttlSecondsAfterFinished: 3600
  template:
    spec:
      restartPolicy: Never
      serviceAccountName: {{ $name }}
      {{- include "pod" .root | nindent 6 }}
      containers:
        - name: {{ first .args }}
          {{- include "container" .root | nindent 10 }}
          args: {{ toJson .args }}
          env: [{name: JAVA_OPTS, value: {{ quote .root.Values.javaOptions }}}]
{{- end }}
