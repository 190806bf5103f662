{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "metadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "selector" . | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports:
        - port: rest
      from:
        - podSelector: {}
        {{- if .Values.serviceMonitor.enabled }}
        # The Prometheus Operator's pods, anywhere but in a lease.
        - podSelector:
            matchExpressions: [{key: app.kubernetes.io/name, operator: In, values: [prometheus, prometheus-agent]}]
          namespaceSelector:
            matchExpressions: [{key: akash.network/lease.id.owner, operator: DoesNotExist}]
        {{- end }}
        {{- with .Values.networkPolicy.from }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
{{- end }}
