{{- /*
`helm rollback` applies an earlier revision's objects, and an earlier CRD would erase fields from what users have stored. So
no revision holds a CRD. A hook creates each one that is missing, and a Job upgrades those that differ.
*/ -}}
{{- if .Values.crds.install }}
{{- $differing := list }}
{{- range $path, $_ := .Files.Glob "generated/crds/*.yaml" }}
  {{- $crd := $.Files.Get $path | fromYaml }}
  {{- $installed := lookup $crd.apiVersion $crd.kind "" $crd.metadata.name }}
  {{- if not $installed }}
    {{- if include "seesCluster" $ }}
      {{- $_ := merge $crd.metadata.annotations (dict "helm.sh/hook" "pre-install,pre-upgrade" "helm.sh/hook-weight" "-3") }}
    {{- end }}
---
{{ toYaml $crd }}
  {{- else if ne (toJson $installed.spec.versions) (toJson $crd.spec.versions) }}
    {{- $differing = append $differing $crd.metadata.name }}
  {{- end }}
{{- end }}
{{- if $differing }}
  {{- $rule := dict "apiGroups" (list "apiextensions.k8s.io") "resources" (list "customresourcedefinitions") "resourceNames" $differing "verbs" (list "get" "patch") }}
  {{- include "hook" (dict "root" . "events" "pre-install,pre-upgrade" "args" (prepend $differing "upgrade-crds") "rules" (list $rule)) }}
{{- end }}
{{- end }}
