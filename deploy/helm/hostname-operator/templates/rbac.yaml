{{- $rules := .Files.Get "generated/rules.yaml" | fromYaml -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "metadata" . | nindent 2 }}
{{- range $kind := list "ClusterRole" "Role" }}
{{- $namespaced := eq $kind "Role" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  name: akash-operator-hostname
  {{- if $namespaced }}
  namespace: {{ $.Values.manifestNamespace }}
  {{- end }}
  labels:
    {{- include "labels" $ | nindent 4 }}
rules:
  {{- toYaml (ternary $rules.manifestNamespace $rules.cluster $namespaced) | nindent 2 }}
  {{- if and $namespaced $.Values.rbac.mirrorStatus }}
  {{- toYaml $rules.mirrorStatus | nindent 2 }}
  {{- end }}
  {{- if and (not $namespaced) (eq (lower (toString $.Values.flags.auth)) "kubernetes") }}
  {{- toYaml $rules.signIn | nindent 2 }}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: akash-operator-hostname
  {{- if $namespaced }}
  namespace: {{ $.Values.manifestNamespace }}
  {{- end }}
  labels:
    {{- include "labels" $ | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: akash-operator-hostname
subjects:
  - kind: ServiceAccount
    name: operator-hostname
    namespace: {{ $.Release.Namespace }}
{{- end }}
