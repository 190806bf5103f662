{{- /* Helm renders templates in reverse order of name, so these checks fail first, with a clear message. */ -}}
{{- if not .Values.crds }}
  {{- fail "--reuse-values replaces this chart's defaults with those of Akash's chart. Use --reset-then-reuse-values." }}
{{- end }}
{{- if not (include "underAkashsName" .) }}
  {{- $served := or (not (include "seesCluster" .)) (.Capabilities.APIVersions.Has "admissionregistration.k8s.io/v1/ValidatingAdmissionPolicy") }}
  {{- if not (and $served (semverCompare ">=1.30.0-0" .Capabilities.KubeVersion.Version)) }}
    {{- fail "This cluster cannot hold the Go operator off, so Akash's next upgrade would open blocked sites and end HTTPS. That needs ValidatingAdmissionPolicies, which Kubernetes 1.30 and later serve by default." }}
  {{- end }}
  {{- if ne .Release.Namespace "akash-services" }}
    {{- fail "Only in akash-services can the daemon find this operator, and can this release hold the Go operator off. Add: -n akash-services" }}
  {{- end }}
{{- else if lookup "apps/v1" "Deployment" .Release.Namespace "hostname-operator" }}
  {{- fail "hostname-operator has a release of its own already. Upgrade that one, and leave this name to Akash's chart." }}
{{- end }}
{{- /* Refuse to change the mode while replacing the Go operator. Only the ConfigMap of Akash's chart has no labels. */ -}}
{{- $before := lookup "v1" "ConfigMap" .Release.Namespace (include "name" .) | default (lookup "v1" "ConfigMap" .Release.Namespace "operator-hostname") }}
{{- if and $before (not (dig "metadata" "labels" "app.kubernetes.io/name" "" $before)) }}
  {{- /* The Go operator's default mode is ingress, except in v0.17, whose role has no Ingresses. */ -}}
  {{- $role := lookup "rbac.authorization.k8s.io/v1" "ClusterRole" "" "akash-operator-hostname" }}
  {{- $default := ternary "gateway-api" "ingress" (and (not (empty $role)) (not (contains "\"ingresses\"" (toJson $role.rules)))) }}
  {{- $was := dig "data" "ingress-mode" "" $before | default $default }}
  {{- $is := index (include "flags" . | fromYaml) "ingress-mode" | default "nothing" }}
  {{- if not (has $is (list $was "both")) }}
    {{- fail (printf "The Go operator runs in mode %s, but these values say %s. Set gatewayApi.enabled to %t, and change the mode after the switch." $was $is (eq $was "gateway-api")) }}
  {{- end }}
{{- end }}
{{- if and (gt (int (include "replicas" .)) 1) (eq (lower (index (include "flags" . | fromYaml) "leader-elect")) "false") }}
  {{- fail "With flags.leader-elect false, each replica would write routes. Set replicas to 1." }}
{{- end }}
{{- if and .Values.image.tag .Values.image.digest }}
  {{- fail "image.tag has no effect beside image.digest. Set one of them to \"\"." }}
{{- end }}
{{- range $name, $_ := .Values.podLabels }}
  {{- if hasKey (include "selector" $ | fromYaml) $name }}
    {{- fail (printf "podLabels cannot set %s, because the Deployment selects its pods by that label." $name) }}
  {{- end }}
{{- end }}
{{- $variables := ternary (list "JAVA_OPTS") list (not (empty .Values.javaOptions)) }}
{{- range .Values.extraEnv }}
  {{- if regexMatch "^(AP|AKASH)_" .name }}
    {{- fail (printf "extraEnv cannot set %s. Set flags in `flags`, so that the chart can check them and grant what they need." .name) }}
  {{- end }}
  {{- if has .name $variables }}
    {{- fail (printf "extraEnv sets %s, which an earlier entry or javaOptions has set already." .name) }}
  {{- end }}
  {{- $variables = append $variables .name }}
{{- end }}
{{- if and (.Values.https).enabled (not .Values.domain) (or .Values.https.delegationIssuer (not (dig "default" "dns" "" (include "givenOperators" . | fromJson)))) }}
  {{- fail "https.enabled needs domain. Set it as in Akash's charts, such as provider.example.com for *.ingress.provider.example.com." }}
{{- end }}
{{- if regexMatch "^[0-9.]+$" (.Values.domain | default "") }}
  {{- fail "domain must be a name, as in Akash's charts. Put an address in hostnameOperators.default.dns.expect." }}
{{- end }}
{{- if hasPrefix "ingress." (.Values.domain | default "") }}
  {{- fail (printf "domain is the part after \"ingress.\", as in Akash's charts. Set it to %s." (trimPrefix "ingress." .Values.domain)) }}
{{- end }}
{{- range $name, $spec := .Values.hostnameOperators }}
  {{- range $field := list "mirrorStatus" "tls" }}
    {{- if and (get (default dict $spec) $field) (not (get $.Values.rbac $field)) (not (and (eq $field "tls") (include "needsTlsRules" $))) }}
      {{- fail (printf "hostnameOperators.%s.%s needs permissions. Set rbac.%s to true." $name $field $field) }}
    {{- end }}
  {{- end }}
{{- end }}
