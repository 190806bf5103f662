{{- /*
Envoy Gateway gives a listener the filter for allow-lists, CORS or rate limits only while one of its routes needs that.
Adding or removing a filter ends every connection of the listener, so one tenant's setting could cut off all WebSockets.
This route needs all three, on each listener. It has one path that no visitor asks for, and refuses that.
*/ -}}
{{- $flags := include "flags" . | fromYaml }}
{{- $spec := get (include "givenOperators" . | fromJson) "default" | default dict }}
{{- $mode := $spec.mode | default (get $flags "ingress-mode") | default "" | lower }}
{{- $envoy := "gateway.envoyproxy.io/v1alpha1" }}
{{- $served := true }}
{{- range list "gateway.networking.k8s.io/v1/HTTPRoute" (print $envoy "/SecurityPolicy") (print $envoy "/BackendTrafficPolicy") }}
  {{- $served = and $served ($.Capabilities.APIVersions.Has .) }}
{{- end }}
{{- if and $served (ne $mode "ingress") }}
{{- $name := "hostname-operator-filters" }}
{{- $metadata := dict "name" $name "namespace" .Release.Namespace "labels" (include "labels" . | fromYaml) | toJson }}
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {{ $metadata }}
spec:
  parentRefs:
    - name: {{ dig "gateway" "name" (get $flags "gateway-name") $spec | quote }}
      namespace: {{ dig "gateway" "namespace" (get $flags "gateway-namespace") $spec | quote }}
  rules:
    - matches: [{path: {type: Exact, value: /.hostname-operator/filters}}]
---
apiVersion: {{ $envoy }}
kind: SecurityPolicy
metadata: {{ $metadata }}
spec:
  targetRefs: [{group: gateway.networking.k8s.io, kind: HTTPRoute, name: {{ $name }}}]
  authorization: {defaultAction: Deny}
  cors: {allowOrigins: ["https://hostname-operator.invalid"]}
---
apiVersion: {{ $envoy }}
kind: BackendTrafficPolicy
metadata: {{ $metadata }}
spec:
  targetRefs: [{group: gateway.networking.k8s.io, kind: HTTPRoute, name: {{ $name }}}]
  rateLimit: {local: {rules: [{limit: {requests: 1, unit: Second}}]}}
{{- end }}
