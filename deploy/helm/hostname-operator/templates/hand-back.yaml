{{- /* Before `helm uninstall`, this stops the operator, cleans up after it, and only then lets the Go operator start. */ -}}
{{- if and (include "seesCluster" .) (not (include "underAkashsName" .)) }}
{{- $rules := .Files.Get "generated/rules.yaml" | fromYaml }}
{{- $more := `
- {apiGroups: [""], resources: [configmaps], resourceNames: [hostname-operator, operator-hostname], verbs: [get]}
- {apiGroups: [coordination.k8s.io], resources: [leases], resourceNames: [hostname-operator], verbs: [get]}
- {apiGroups: [apps], resources: [deployments], resourceNames: [hostname-operator], verbs: [get, delete]}
- {apiGroups: [apps], resources: [deployments], resourceNames: [operator-hostname], verbs: [get, patch]}
- {apiGroups: [admissionregistration.k8s.io], resources: [validatingadmissionpolicybindings], resourceNames: [hostname-operator], verbs: [list, delete]}
` | fromYamlArray }}
{{- include "hook" (dict
      "root" .
      "events" "pre-delete"
      "args" (list "hand-back" (print "--k8s-manifest-ns=" .Values.manifestNamespace) (print "--pod-namespace=" .Release.Namespace))
      "rules" (concat $rules.cluster $rules.manifestNamespace $rules.tls $more)) }}
{{- end }}
