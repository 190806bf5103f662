# Install with `kubectl apply -k deploy`. manifests.yaml is the chart, rendered with gatewayApi.enabled=true.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - crds/hostnamebindings.yaml
  - crds/hostnameoperators.yaml
  - crds/hostnamepolicies.yaml
  - crds/hostnamerecords.yaml
  - manifests.yaml
images:
  - name: hostname-operator
    # Set this to the repository to which you pushed the image.
    newName: registry.example.com/hostname-operator
