{{- /*
Keeps the Go operator from running, or it would open blocked sites and strip each route of its allow-list and certificate.
Beside Akash's release, its objects may be written, and only its pods are refused. Under that release's name, Akash's chart
would replace our objects, so it is refused itself. `hand-back` and `release` lift this by deleting the binding.
*/ -}}
{{- if semverCompare ">=1.30.0-0" .Capabilities.KubeVersion.Version }}
{{- $own := not (include "underAkashsName" .) }}
{{- $name := ternary "hostname-operator" .Release.Name $own }}
{{- $accounts := printf "system:serviceaccount:%s:" .Release.Namespace }}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: {{ $name }}
spec:
{{- if $own }}
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE, DELETE]}
      - {apiGroups: [coordination.k8s.io], apiVersions: [v1], resources: [leases], resourceNames: [hostname-operator], operations: [UPDATE]}
      - apiGroups: [networking.k8s.io, gateway.networking.k8s.io, gateway.nginx.org, gateway.envoyproxy.io]
        apiVersions: ["*"]
        resources: ["*"]
        operations: [CREATE, UPDATE, DELETE]
  matchConditions:
    - name: by-the-go-operator-or-a-pod-beside-it
      expression: >-
        request.userInfo.username == '{{ $accounts }}operator-hostname'
        || (request.resource.resource == 'pods' && request.namespace == '{{ .Release.Namespace }}')
  variables:
    - name: pod
      expression: "request.operation == 'DELETE' ? oldObject : object"
    - name: isGoOperator
      expression: >-
        variables.pod.metadata.?labels[?'app.kubernetes.io/name'].orValue('') == 'hostname'
        && variables.pod.spec.?serviceAccountName.orValue('') != 'hostname-operator'
  validations:
    # The first stops a pod that is still running.
    - expression: request.userInfo.username != '{{ $accounts }}operator-hostname'
      message: &replaced >-
        hostname-operator has replaced the Go operator, so this is expected. To go back, run: helm uninstall {{ .Release.Name }} -n {{ .Release.Namespace }}
      reason: Forbidden
    - expression: request.resource.resource != 'pods' || request.operation != 'CREATE' || !variables.isGoOperator
      message: *replaced
      reason: Forbidden
    # The operator sends a dry run first. Its refusal shows that this policy is in force.
    - expression: request.userInfo.username != '{{ $accounts }}hostname-operator' || (variables.isGoOperator && !request.dryRun)
      message: hostname-operator deletes only the Go operator's pods.
      reason: Forbidden
{{- else }}
  matchConstraints:
    resourceRules:
      - {apiGroups: ["", apps, rbac.authorization.k8s.io], apiVersions: [v1], resources: [configmaps, deployments, clusterroles], operations: [UPDATE]}
      - {apiGroups: [networking.k8s.io, gateway.networking.k8s.io], apiVersions: ["*"], resources: [ingresses, httproutes], operations: [CREATE]}
  matchConditions:
    - name: of-this-release
      expression: >-
        object.metadata.?annotations[?'meta.helm.sh/release-name'].orValue('') == '{{ .Release.Name }}'
        && request.name in ['operator-hostname', 'akash-operator-hostname', 'akash-hostname-operator']
  validations:
    # Every version of our chart has these marks, so a rollback to one of them passes.
    - expression: >-
        request.kind.kind == 'ConfigMap' ? object.?data[?'leader-elect'].hasValue()
        : request.kind.kind == 'Deployment' ? object.spec.template.spec.containers.exists(c, c.?args.orValue([]) == ['run'])
        : request.kind.kind == 'ClusterRole' && object.rules.exists(r, 'providerhosts.akash.network' in r.?resourceNames.orValue([]))
      message: >-
        This release now holds hostname-operator, and Akash's chart would open blocked sites and end HTTPS. Nothing was changed.
        First move hostname-operator to a release of its own: see "Moving a release that has Akash's name" in its docs/install.md.
      reason: Forbidden
{{- end }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: {{ $name }}
spec:
  policyName: {{ $name }}
  validationActions: [Deny]
{{- end }}
