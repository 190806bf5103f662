{{/* The values hostnameOperators, with what `domain` and `https` add to default. */}}
{{- define "hostnameOperators" -}}
{{- $specs := deepCopy (.Values.hostnameOperators | default dict) -}}
{{- $https := .Values.https | default dict -}}
{{- $added := dict -}}
{{- with .Values.domain -}}
  {{- $_ := set $added "dns" (dict "expect" (list (print "cname.ingress." .))) -}}
{{- end -}}
{{- if $https.enabled -}}
  {{- $tls := dict "issuerRef" (dict "name" ($https.issuer | default "tenant-domains") "kind" "ClusterIssuer") -}}
  {{- if and (include "createsIssuer" .) (contains ".api.letsencrypt.org/" $https.server) -}}
    {{- $_ := set $tls "caaIdentity" "letsencrypt.org" -}}
  {{- end -}}
  {{- with $https.delegationIssuer -}}
    {{- $_ := set $tls "delegation" (dict "domain" (print "acme." $.Values.domain) "issuerRef" (dict "name" . "kind" "ClusterIssuer")) -}}
  {{- end -}}
  {{- $_ := set $added "tls" $tls -}}
{{- end -}}
{{- if $added -}}
  {{- $_ := set $specs "default" (mergeOverwrite $added (get $specs "default" | default dict)) -}}
{{- end -}}
{{- toYaml $specs -}}
{{- end }}

{{/* The values that the HostnameOperator default is made of, so that `check` can write them again. */}}
{{- define "valuesOfDefault" -}}
{{- toJson (dict "domain" .Values.domain "https" .Values.https "spec" (get (.Values.hostnameOperators | default dict) "default" | default dict)) -}}
{{- end }}

{{- define "createsIssuer" -}}
{{- if and (.Values.https).enabled (not .Values.https.issuer) (not (dig "default" "tls" "issuerRef" "" (include "givenOperators" . | fromJson))) }}true{{ end -}}
{{- end }}

{{/* The values hostnameOperators, without an entry that is null. */}}
{{- define "givenOperators" -}}
{{- $given := dict -}}
{{- range $name, $spec := .Values.hostnameOperators }}{{ if kindIs "map" $spec }}{{ $_ := set $given $name $spec }}{{ end }}{{ end -}}
{{- toJson $given -}}
{{- end }}

{{/* Certificates outlast https.enabled, so the permission to look after them stays with the role that had it. */}}
{{- define "needsTlsRules" -}}
{{- $role := lookup "rbac.authorization.k8s.io/v1" "ClusterRole" "" (include "underAkashsName" . | empty | ternary "hostname-operator" "akash-operator-hostname") -}}
{{- if or (.Values.https).enabled (dig "metadata" "annotations" "hostname.akash.network/https" "" $role) }}true{{ end -}}
{{- end }}
