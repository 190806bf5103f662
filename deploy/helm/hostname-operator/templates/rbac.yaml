{{- $rules := .Files.Get "generated/rules.yaml" | fromYaml -}}
{{- $signIn := ne (lower (toString .Values.flags.auth)) "none" -}}
{{- $cluster := concat $rules.cluster (ternary $rules.signIn list $signIn) (ternary $rules.tls list .Values.rbac.tls) -}}
{{- $manifests := concat $rules.manifestNamespace (ternary $rules.mirrorStatus list .Values.rbac.mirrorStatus) -}}
{{- $roles := list
      (dict "name" "akash-operator-hostname" "rules" $cluster)
      (dict "name" "akash-operator-hostname" "rules" $manifests "namespace" .Values.manifestNamespace)
      (dict "name" "akash-operator-hostname-election" "rules" $rules.election "namespace" .Release.Namespace) -}}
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
    name: operator-hostname
    namespace: {{ $.Release.Namespace }}
{{- end }}
