{{- if include "createsIssuer" . }}
{{- if and (include "seesCluster" .) (not (.Capabilities.APIVersions.Has "cert-manager.io/v1/ClusterIssuer")) }}
  {{- fail "https.enabled needs cert-manager, which is not installed. `hostname-operator check` gives the command." }}
{{- end }}
{{- $flags := include "flags" . | fromYaml }}
{{- $spec := get (include "givenOperators" . | fromJson) "default" | default dict }}
{{- $mode := $spec.mode | default (get $flags "ingress-mode") }}
{{- if not $mode }}
  {{- fail "https.enabled needs to know your proxy. Set gatewayApi.enabled to true or false, or name a ClusterIssuer in https.issuer." }}
{{- end }}
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata:
  name: tenant-domains
  labels:
    {{- include "labels" . | nindent 4 }}
  annotations:
    # Certificates outlast this release, and are renewed through this issuer.
    helm.sh/resource-policy: keep
spec:
  acme:
    server: {{ .Values.https.server | quote }}
    {{- with .Values.https.email }}
    email: {{ . | quote }}
    {{- end }}
    # An account of its own, so that tenants cannot use up the rate limits of the wildcard's account.
    privateKeySecretRef: {name: tenant-domains-account}
    solvers:
      # The default type of Service is NodePort, which would open a port on every node.
      - http01:
          {{- /* In the mode both, ingress-nginx still has the ports. */}}
          {{- if eq (lower $mode) "gateway-api" }}
          gatewayHTTPRoute:
            serviceType: ClusterIP
            parentRefs:
              - group: gateway.networking.k8s.io
                kind: Gateway
                name: {{ dig "gateway" "name" (get $flags "gateway-name") $spec | quote }}
                namespace: {{ dig "gateway" "namespace" (get $flags "gateway-namespace") $spec | quote }}
          {{- else }}
          ingress:
            serviceType: ClusterIP
            ingressClassName: {{ $spec.ingressClassName | default (get $flags "ingress-class") | default "akash-ingress-class" | quote }}
          {{- end }}
{{- end }}
