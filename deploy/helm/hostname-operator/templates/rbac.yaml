{{- $rules := .Files.Get "generated/rules.yaml" | fromYaml -}}
{{- $signIn := ne (lower (toString .Values.flags.auth)) "none" -}}
{{- $https := not (empty (include "needsTlsRules" .)) -}}
{{- $cluster := concat $rules.cluster (ternary $rules.signIn list $signIn) (ternary $rules.tls list (or $https .Values.rbac.tls)) -}}
{{- $manifests := concat $rules.manifestNamespace (ternary $rules.mirrorStatus list .Values.rbac.mirrorStatus) -}}
{{- $own := not (include "underAkashsName" .) -}}
{{- $name := ternary "hostname-operator" "akash-operator-hostname" $own -}}
{{- $roles := list
      (dict "name" $name "rules" $cluster)
      (dict "name" $name "rules" $manifests "namespace" .Values.manifestNamespace)
      (dict "name" (print $name "-election") "rules" $rules.election "namespace" .Release.Namespace) -}}
{{- if $own -}}
  {{- /* The admission policy in hold.yaml limits the deletes to the Go operator's pods. */ -}}
  {{- $takeOver := list
        (dict "apiGroups" (list "") "resources" (list "pods") "verbs" (list "delete"))
        (dict "apiGroups" (list "") "resources" (list "services") "resourceNames" (list "operator-hostname") "verbs" (list "get" "create" "patch")) -}}
  {{- $roles = append $roles (dict "name" (print $name "-take-over") "rules" $takeOver "namespace" .Release.Namespace) -}}
{{- end -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "metadata" . | nindent 2 }}
{{- range $role := $roles }}
{{- $kind := ternary "Role" "ClusterRole" (hasKey $role "namespace") }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  name: {{ $role.name }}
  {{- with $role.namespace }}
  namespace: {{ . }}
  {{- end }}
  labels:
    {{- include "labels" $ | nindent 4 }}
  {{- if and $https (eq $kind "ClusterRole") }}
  annotations: {hostname.akash.network/https: "true"}
  {{- end }}
rules:
  {{- toYaml $role.rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: {{ $role.name }}
  {{- with $role.namespace }}
  namespace: {{ . }}
  {{- end }}
  labels:
    {{- include "labels" $ | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ $role.name }}
subjects:
  - kind: ServiceAccount
    name: {{ include "name" $ }}
    namespace: {{ $.Release.Namespace }}
{{- end }}
