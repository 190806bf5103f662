{{- /*
The HostnameOperators and HostnamePolicies in the values. `helm template` sees no cluster, and renders ordinary objects.

Helm refuses a manifest with a kind that the cluster does not know yet. So in the revision that installs a CRD, its
objects are hooks, which Helm creates after the CRD and before the operator. The next upgrade adopts them.

A rollback to that revision would then delete them, and so lift a block. An object that we take from another release would
go with that release. So both are marked, and Helm keeps them. Once one has left the values, a hook deletes it.
*/ -}}
{{- $namespace := .Values.manifestNamespace }}
{{- $mark := "hostname.akash.network/helm-hook" }}
{{- range $key := list "hostnameOperators" "hostnamePolicies" }}
  {{- $specs := get $.Values $key | default dict }}
  {{- $crd := ($.Files.Get (printf "generated/crds/%s.yaml" (lower $key)) | fromYaml).spec }}
  {{- $version := first $crd.versions }}
  {{- $apiVersion := print $crd.group "/" $version.name }}
  {{- $kind := $crd.names.kind }}
  {{- $served := $.Capabilities.APIVersions.Has (print $apiVersion "/" $kind) }}
  {{- $hook := and (not (empty $specs)) (not $served) (not (empty (include "seesCluster" $))) }}
  {{- if and $hook (not $.Values.crds.install) }}
    {{- fail (printf "%s needs the CRD of %s. Install it, or set crds.install to true." $key $kind) }}
  {{- end }}
  {{- $kept := list }}
  {{- range (and $served (lookup $apiVersion $kind $namespace "") | default dict).items }}
    {{- $release := dig "metadata" "annotations" "meta.helm.sh/release-name" "" . }}
    {{- $ours := eq $release $.Release.Name }}
    {{- $marked := eq (dig "metadata" "annotations" $mark "" .) "true" }}
    {{- if kindIs "map" (get $specs .metadata.name) }}
      {{- if or $marked (not $ours) }}{{ $kept = append $kept .metadata.name }}{{ end }}
    {{- else if and (not $ours) (eq $release "akash-hostname-operator") (not $marked) }}
      {{- fail (printf "The %s %s would go with Akash's next upgrade, because it belongs to that release. Add it to %s." $kind .metadata.name $key) }}
    {{- else if and $ours $marked $.Release.IsUpgrade }}
---
apiVersion: {{ $apiVersion }}
kind: {{ $kind }}
metadata:
  name: {{ quote .metadata.name }}
  namespace: {{ $namespace }}
  annotations: {helm.sh/hook: post-upgrade, helm.sh/hook-delete-policy: "before-hook-creation,hook-succeeded"}
spec: {{ toJson .spec }}
    {{- end }}
  {{- end }}
  {{- range $name, $spec := $specs }}
    {{- if kindIs "map" $spec }}
      {{- include "checkFields" (dict "value" $spec "schema" $version.schema.openAPIV3Schema.properties.spec "path" (print $key "." $name)) }}
      {{- $keep := or $hook (has $name $kept) }}
---
apiVersion: {{ $apiVersion }}
kind: {{ $kind }}
metadata:
  name: {{ quote $name }}
  namespace: {{ $namespace }}
  labels:
    {{- include "labels" $ | nindent 4 }}
    app.kubernetes.io/managed-by: {{ $.Release.Service }}
  annotations:
    {{ $mark }}: {{ quote $keep }}
    {{- if $keep }}
    helm.sh/resource-policy: keep
    {{- end }}
    {{- if $hook }}
    helm.sh/hook: pre-install,pre-upgrade
    meta.helm.sh/release-name: {{ quote $.Release.Name }}
    meta.helm.sh/release-namespace: {{ quote $.Release.Namespace }}
    {{- end }}
spec:
  {{- toYaml $spec | nindent 2 }}
    {{- end }}
  {{- end }}
{{- end }}
