{{- /* Helm renders templates in reverse order of name, so these checks speak before any other can fail. */ -}}
{{- if not .Values.crds }}
  {{- fail "--reuse-values hides this chart's defaults behind the stock chart's. Use --reset-then-reuse-values." }}
{{- end }}
{{- /* Only the stock chart's ConfigMap has no labels. */ -}}
{{- $before := lookup "v1" "ConfigMap" .Release.Namespace "operator-hostname" }}
{{- if and $before (not (dig "metadata" "labels" "app.kubernetes.io/name" "" $before)) }}
  {{- $was := dig "data" "ingress-mode" "ingress" $before }}
  {{- $is := index (include "flags" . | fromYaml) "ingress-mode" }}
  {{- if not (has $is (list $was "both")) }}
    {{- fail (printf "The Go operator runs in mode %s, and these values say %s. Set gatewayApi.enabled as it was, and change the mode afterwards." $was $is) }}
  {{- end }}
{{- end }}
{{- if and (gt (int .Values.replicas) 1) (eq (lower (index (include "flags" . | fromYaml) "leader-elect")) "false") }}
  {{- fail "With flags.leader-elect false, each replica would write routes. Set replicas to 1." }}
{{- end }}
