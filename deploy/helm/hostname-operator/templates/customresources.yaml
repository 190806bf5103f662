{{- /*
The HostnameOperators and HostnamePolicies in the values. `helm template` sees no cluster, and renders ordinary objects.

Helm refuses a manifest with a kind that the cluster does not know yet. So in the revision that installs a CRD, its
objects are hooks, which Helm creates after the CRD and before the operator. The next upgrade adopts them.

A rollback to that revision would then delete them, and so lift a block. An object that we take from another release would
go with that release. So both are marked, and Helm keeps them. After such a rollback, a Job gives them their earlier spec.
*/ -}}
{{- $namespace := .Values.manifestNamespace }}
{{- $mark := "hostname.akash.network/helm-hook" }}
{{- $restore := list }}
{{- $rules := list }}
{{- range $key := list "hostnameOperators" "hostnamePolicies" }}
  {{- $specs := eq $key "hostnameOperators" | ternary (include "hostnameOperators" $ | fromYaml) (get $.Values $key) | default dict }}
  {{- $crd := ($.Files.Get (printf "generated/crds/%s.yaml" (lower $key)) | fromYaml).spec }}
  {{- $version := first $crd.versions }}
  {{- $apiVersion := print $crd.group "/" $version.name }}
  {{- $kind := $crd.names.kind }}
  {{- $served := $.Capabilities.APIVersions.Has (print $apiVersion "/" $kind) }}
  {{- $hook := and (not (empty $specs)) (not $served) (not (empty (include "seesCluster" $))) }}
  {{- if and $hook (not $.Values.crds.install) }}
    {{- fail (printf "%s needs the CRD of %s. Install it, or set crds.install to true." $key $kind) }}
  {{- else if $hook }}
    {{- $rules = append $rules (dict "apiGroups" (list $crd.group) "resources" (list $crd.names.plural) "resourceNames" (keys $specs | sortAlpha) "verbs" (list "create" "patch")) }}
  {{- end }}
  {{- $kept := list }}
  {{- $missing := list }}
  {{- range (and $served (lookup $apiVersion $kind $namespace "") | default dict).items }}
    {{- $release := dig "metadata" "annotations" "meta.helm.sh/release-name" "" . }}
    {{- $ours := eq $release $.Release.Name }}
    {{- $marked := eq (dig "metadata" "annotations" $mark "" .) "true" }}
    {{- if kindIs "map" (get $specs .metadata.name) }}
      {{- if or $marked (not $ours) }}{{ $kept = append $kept .metadata.name }}{{ end }}
    {{- else if and (not $ours) (eq $release "akash-hostname-operator") (not $marked) }}
      {{- fail (printf "The %s %s would go with Akash's next upgrade, because it belongs to that release. Add it to %s." $kind .metadata.name $key) }}
    {{- else if and $ours $marked $.Release.IsUpgrade }}
      {{- $missing = append $missing .metadata.name }}
    {{- end }}
  {{- end }}
  {{- if $missing }}
    {{- $objects := printf "-n %s %s %s" $namespace (lower $kind) (join " " $missing) }}
    {{- fail (printf "%s lacks objects that Helm does not delete. To keep them outside the values, first run: kubectl annotate %s %s-\nTo end them, first run: kubectl delete %s" $key $objects $mark $objects) }}
  {{- end }}
  {{- range $name, $spec := $specs }}
    {{- if kindIs "map" $spec }}
      {{- include "checkFields" (dict "value" $spec "schema" $version.schema.openAPIV3Schema.properties.spec "path" (print $key "." $name)) }}
      {{- $keep := or $hook (has $name $kept) }}
      {{- $labels := set (include "labels" $ | fromYaml) "app.kubernetes.io/managed-by" $.Release.Service }}
      {{- $annotations := merge (dict $mark (toString $keep)) (ternary (dict "helm.sh/resource-policy" "keep") dict $keep) }}
      {{- if and (eq $key "hostnameOperators") (eq $name "default") (or $.Values.domain ($.Values.https).enabled) }}
        {{- $_ := set $annotations "hostname.akash.network/values" (include "valuesOfDefault" $) }}
      {{- end }}
      {{- $metadata := dict "name" $name "namespace" $namespace "labels" $labels "annotations" $annotations }}
      {{- $object := dict "apiVersion" $apiVersion "kind" $kind "metadata" $metadata "spec" $spec }}
      {{- if $hook }}
        {{- $_ := merge $annotations (dict "meta.helm.sh/release-name" $.Release.Name "meta.helm.sh/release-namespace" $.Release.Namespace) }}
        {{- /* The kubelet would expand $(NAME) in a plain argument. */}}
        {{- $restore = append $restore (toJson $object | b64enc) }}
        {{- $_ := set $annotations "helm.sh/hook" "pre-install,pre-upgrade" }}
      {{- end }}
---
{{ toYaml $object }}
    {{- end }}
  {{- end }}
{{- end }}
{{- if $restore }}
  {{- include "hook" (dict "root" . "events" "post-rollback" "args" (prepend $restore "restore") "rules" $rules) }}
{{- end }}
