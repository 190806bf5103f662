{{- $labels := dict "app.kubernetes.io/name" "hostname" "app.kubernetes.io/instance" "hostname-service" "app.kubernetes.io/component" "operator" "app.kubernetes.io/part-of" "provider" | toJson }}
{{- $flags := dict
      "k8s-manifest-ns" "lease" "prune-interval" "600s" "ignore-list-entry-limit" "131072" "web-refresh-interval" "5s"
      "retry-delay" "3s" "ignore-list-age-limit" "2613600s" "event-failure-limit" "3"
      "ingress-mode" (ternary "gateway-api" "ingress" .Values.gatewayApi.enabled)
      "gateway-name" .Values.gatewayApi.gatewayName "gateway-namespace" .Values.gatewayApi.gatewayNamespace
      "gateway-implementation" .Values.gatewayApi.implementation }}
{{- range .Values.global.unsetFlags }}{{ $_ := unset $flags . }}{{ end }}
apiVersion: v1
kind: ConfigMap
metadata: {name: operator-hostname, namespace: akash-services}
data: {{ toJson $flags }}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: operator-hostname, labels: {{ $labels }}}
---
apiVersion: v1
kind: Service
metadata: {name: operator-hostname, labels: {{ $labels }}}
spec:
  selector: {{ $labels }}
  ports: [{name: rest, port: 8080, targetPort: rest}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: akash-operator-hostname, labels: {{ $labels }}}
rules:
{{- if .Values.global.rules }} {{ toJson .Values.global.rules }}
{{- else }}
  - {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, list, watch, create, update, delete, deletecollection]}
  - {apiGroups: [gateway.networking.k8s.io], resources: [httproutes, gateways], verbs: [get, list, watch, create, update, delete, deletecollection]}
  - {apiGroups: [akash.network], resources: [providerhosts, manifests], verbs: [get, list, watch]}
  - {apiGroups: [""], resources: [namespaces, services, pods], verbs: [get]}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: akash-operator-hostname, labels: {{ $labels }}}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: akash-operator-hostname}
subjects: [{kind: ServiceAccount, name: operator-hostname, namespace: akash-services}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: akash-hostname-operator}
spec:
  ingressClassName: akash-ingress-class
  rules:
    - host: akash-hostname-operator.localhost
      http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: akash-hostname-operator, port: {name: status}}}}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: operator-hostname, labels: {{ $labels }}}
spec:
  replicas: 1
  selector: {matchLabels: {{ $labels }}}
  template:
    metadata: {labels: {{ $labels }}}
    spec:
      serviceAccountName: operator-hostname
      containers:
        - name: operator-hostname
          image: "{{ .Values.image.repository }}:{{ .Values.image.tag }}"
          args: [provider-services, operator, hostname]
          ports: [{name: rest, containerPort: 8080}]
          {{- if .Values.global.restricted }}
          securityContext:
            {runAsNonRoot: true, runAsUser: 1000, allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}, seccompProfile: {type: RuntimeDefault}}
          {{- end }}
          env:
            {{- range $key, $_ := $flags }}
            - {name: AP_{{ $key | upper | replace "-" "_" }}, valueFrom: {configMapKeyRef: {name: operator-hostname, key: {{ $key }}}}}
            {{- end }}
            - {name: AP_POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: AP_POD_NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}
