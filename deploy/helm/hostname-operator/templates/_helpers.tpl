{{/* Not empty if this chart has taken over Akash's release. It then has that release's objects, and not its own. */}}
{{- define "underAkashsName" -}}
{{- if eq .Release.Name "akash-hostname-operator" }}true{{ end -}}
{{- end }}

{{/* Empty under `helm template`, as in Argo CD. No hook is rendered then, because kubectl would run it at once. */}}
{{- define "seesCluster" -}}
{{- if lookup "v1" "Namespace" "" "kube-system" }}true{{ end -}}
{{- end }}

{{- define "name" -}}
{{- include "underAkashsName" . | empty | ternary "hostname-operator" "operator-hostname" -}}
{{- end }}

{{/* The labels of Akash's chart. Its Service, by which the provider's daemon finds an operator, selects them. */}}
{{- define "labels" -}}
app.kubernetes.io/name: hostname
app.kubernetes.io/instance: hostname-service
app.kubernetes.io/component: operator
app.kubernetes.io/part-of: provider
{{- end }}

{{/* Tells our pods from the Go operator's. Akash's Deployment keeps its selector, because that cannot change. */}}
{{- define "selector" -}}
{{- include "labels" . }}
{{- if not (include "underAkashsName" .) }}
hostname.akash.network/deployment: hostname-operator
{{- end }}
{{- end }}

{{- define "metadata" -}}
name: {{ include "name" . }}
namespace: {{ .Release.Namespace }}
labels:
  {{- include "labels" . | nindent 2 }}
{{- end }}

{{/* The data of the ConfigMap: each flag that is set, by its name. */}}
{{- define "flags" -}}
{{- $gateway := .Values.gatewayApi -}}
{{- $flags := dict
      "k8s-manifest-ns" .Values.manifestNamespace
      "leader-elect" "true"
      "gateway-name" ($gateway.gatewayName | default "akash-gateway")
      "gateway-namespace" ($gateway.gatewayNamespace | default .Release.Namespace) -}}
{{- if not (include "underAkashsName" .) -}}
  {{- $_ := set $flags "take-over" "true" -}}
{{- end -}}
{{- if kindIs "bool" $gateway.enabled -}}
  {{- $_ := set $flags "ingress-mode" (ternary "gateway-api" "ingress" $gateway.enabled) -}}
{{- else if not (hasKey $gateway "enabled") -}}
  {{- $_ := set $flags "ingress-mode" "gateway-api" -}}
{{- end -}}
{{- if ne ($gateway.implementation | default "auto") "auto" -}}
  {{- $_ := set $flags "gateway-implementation" $gateway.implementation -}}
{{- end -}}
{{- $known := .Files.Get "generated/flags.yaml" | fromYaml -}}
{{- range $name, $value := .Values.flags -}}
  {{- if not (hasKey $known $name) -}}
    {{- fail (printf "flags.%s is not a flag of hostname-operator" $name) -}}
  {{- end -}}
  {{- if has $name (list "k8s-manifest-ns" "rest-port" "listen" "pod-name" "pod-namespace" "take-over") -}}
    {{- fail (printf "flags.%s cannot be set, because the chart's other objects depend on it" $name) -}}
  {{- end -}}
  {{- $text := kindIs "float64" $value | ternary (int64 $value) $value | toString -}}
  {{- $choices := get $known $name -}}
  {{- if and $choices (trim $text) (not (has ($text | trim | lower) $choices)) -}}
    {{- fail (printf "flags.%s is %q, but must be one of: %s." $name $text (join ", " $choices)) -}}
  {{- end -}}
  {{- $_ := set $flags $name $text -}}
{{- end -}}
{{- toYaml $flags -}}
{{- end }}

{{- define "replicas" -}}
{{- pluck "replicas" .Values | concat (list 2) (pluck "replicaCount" .Values) | last | int -}}
{{- end }}

{{- define "image" -}}
{{- $image := .Values.image -}}
{{- required "Set image.repository to where you pushed the image." $image.repository -}}
{{- if $image.digest }}@{{ $image.digest }}{{ else }}:{{ $image.tag | default .Chart.AppVersion }}{{ end -}}
{{- end }}

{{/*
Fails if .value has a field that .schema lacks, which the API server would drop, or a value outside an enum, which it
would refuse halfway through an upgrade. .path names the value.
*/}}
{{- define "checkFields" -}}
{{- if and (kindIs "map" .value) .schema.properties -}}
  {{- range $name, $value := .value -}}
    {{- if not (hasKey $.schema.properties $name) -}}
      {{- fail (printf "%s.%s is not a field. The fields are: %s." $.path $name (keys $.schema.properties | sortAlpha | join ", ")) -}}
    {{- end -}}
    {{- include "checkFields" (dict "value" $value "schema" (get $.schema.properties $name) "path" (print $.path "." $name)) -}}
  {{- end -}}
{{- else if and (kindIs "slice" .value) .schema.items -}}
  {{- range $index, $value := .value -}}
    {{- include "checkFields" (dict "value" $value "schema" $.schema.items "path" (printf "%s[%d]" $.path $index)) -}}
  {{- end -}}
{{- else if and .schema.enum (not (kindIs "invalid" .value)) (not (has .value .schema.enum)) -}}
  {{- fail (printf "%s is %q, but must be one of: %s.%s" .path (toString .value) (join ", " .schema.enum) (kindIs "bool" .value | ternary " YAML reads off as false, unless it is in quotes." "")) -}}
{{- end -}}
{{- end }}
