{{- if .Values.crds.install }}
{{- range $path, $_ := .Files.Glob "generated/crds/*.yaml" }}
---
{{ $.Files.Get $path }}
{{- end }}
{{- end }}
