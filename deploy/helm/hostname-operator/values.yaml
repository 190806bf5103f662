image:
  # Required: where you pushed the image that deploy/Dockerfile builds.
  repository: ""
  # If empty, the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# One leads, and the others stand by with warm caches. On a single node, 1 saves the memory of a standby.
replicas: 2

# The namespace of the provider's Manifests and ProviderHosts. It must exist.
manifestNamespace: lease

# As in the stock chart. enabled sets ingress-mode: gateway-api if true, and ingress if false.
gatewayApi:
  enabled: true
  gatewayName: akash-gateway
  # If empty, the release's namespace.
  gatewayNamespace: akash-gateway
  implementation: nginx

# Any other flag, by its name, such as `proxy-buffer-size: 64k`.
flags: {}

# Flags for the JVM, such as -Xmx512m. Raise the memory limit with the heap.
javaOptions: ""

crds:
  # The CRDs are templates, because `helm upgrade` installs none from a chart's crds folder.
  # Uninstalling and rolling back leave them in place.
  install: true

rbac:
  # Lets the operator write the status of ProviderHosts, which a HostnameOperator's mirrorStatus needs.
  mirrorStatus: false
  # Lets it write Certificates and ListenerSets, which a HostnameOperator's tls needs.
  tls: false

# From docs/performance.md. The request covers 1,000 hostnames, and the limit a full heap of 256 MiB.
resources:
  requests:
    cpu: 100m
    memory: 320Mi
  limits:
    memory: 576Mi

podDisruptionBudget:
  # Keeps one replica running. If there is only one, this holds up a node's drain until someone moves the pod.
  enabled: false

networkPolicy:
  # Lets in only the release's own namespace, where the provider's daemon runs, and those listed in `from`.
  enabled: false
  from: []

serviceMonitor:
  # Needs the Prometheus Operator's CRDs.
  enabled: false
  interval: 30s
  labels: {}

podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
