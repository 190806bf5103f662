image:
  # Required: the repository to which you pushed the image.
  repository: ""
  # If both are empty, the tag is the chart's appVersion. A digest starts with sha256:. Set only one of them.
  tag: ""
  digest: ""
  pullPolicy: IfNotPresent
imagePullSecrets: []

# One replica is the leader. The others are standbys with synced caches. On a single node, use 1 to save memory.
# Without it, the number is replicaCount, which is the name in Akash's chart, or else 2.
# replicas: 2

# The namespace of the provider's Manifests and ProviderHosts. It must exist.
manifestNamespace: lease

# The value that Akash's charts take, such as provider.example.com. It turns the DNS check on for the HostnameOperator
# default, and tenants are told to point their domains to cname.ingress.<domain>.
domain: ""

https:
  # Gets a certificate for each tenant's domain. It needs `domain` and cert-manager. See docs/domains.md.
  # Unless you name an issuer, this accepts the subscriber agreement of Let's Encrypt.
  # Turning it off again keeps the certificates that exist.
  enabled: false
  # A ClusterIssuer of your own. If this is empty, the chart creates tenant-domains, with the two values below.
  issuer: ""
  server: https://acme-v02.api.letsencrypt.org/directory
  email: ""
  # A ClusterIssuer with a DNS-01 solver for acme.<domain> that follows CNAMEs. With it, a tenant can get a certificate
  # before the domain points here.
  delegationIssuer: ""

# These have the same names as in Akash's chart, akash-hostname-operator.
gatewayApi:
  # true writes HTTPRoutes, and false writes Ingresses. "" or null leaves ingress-mode unset, so the operator detects it.
  # Without it, the mode is that of true, but the chart refuses to move a provider off Ingresses.
  # enabled: true
  gatewayName: akash-gateway
  # If empty, the release's namespace is used.
  gatewayNamespace: akash-gateway
  # auto, envoy, nginx or standard. auto follows the Gateway's class. So does nginx, because Akash's charts set it on any
  # Gateway. To force NGINX Gateway Fabric, set flags.gateway-provider to nginx.
  implementation: auto

# Any other flag, by its name, such as `proxy-buffer-size: 64k`.
# The page and the API need a Kubernetes token, except through `kubectl port-forward`. With `auth: kubernetes` they always need
# one. With `auth: none` they never do, so any pod can read every tenant's hostnames. See docs/operations.md.
flags: {}

# Flags for the JVM, such as -Xmx512m. If you raise the heap size, raise the memory limit too.
javaOptions: ""

# More variables for the container, as in a pod's spec, such as `- {name: TZ, value: UTC}`. Set flags in `flags`.
extraEnv: []

# The spec of each HostnameOperator and HostnamePolicy, by its name. They are created in the manifest namespace.
# What you set in default outranks what `domain` and `https` give it.
hostnameOperators: {}
#  default:
#    dns: {check: true}
hostnamePolicies: {}
#  shop-uploads:
#    hostnames: [shop.example.com]
#    options: {max_body_size: 524288000}

crds:
  # Installs and upgrades the CRDs. Uninstalling and rolling back leave them as they are.
  install: true

rbac:
  # Allows the operator to write the status of ProviderHosts. A HostnameOperator's mirrorStatus needs this.
  mirrorStatus: false
  # Allows the operator to write Certificates and ListenerSets, and to read Challenges and ClusterIssuers.
  # A HostnameOperator's tls needs this. https.enabled implies it.
  tls: false

# The request is enough for 1,000 hostnames. The limit is enough for a full heap of 256 MiB. See docs/install.md.
resources:
  requests:
    cpu: 250m
    memory: 352Mi
  limits:
    memory: 576Mi

podDisruptionBudget:
  # Keeps one replica running. With only one replica, this blocks a node drain until someone moves the pod.
  enabled: false

networkPolicy:
  # Allows traffic only from the release's namespace, where the provider's daemon runs, and from the peers in `from`.
  # With serviceMonitor.enabled, it also lets the Prometheus Operator's pods in.
  enabled: false
  from: []

serviceMonitor:
  # Needs the Prometheus Operator's CRDs.
  enabled: false
  interval: 30s
  labels: {}

prometheusRule:
  # The alerts. Needs the Prometheus Operator's CRDs.
  enabled: false
  labels: {}
  # Where your staff can read this project's docs folder. Each alert's runbook_url starts with it.
  docsUrl: ""

grafanaDashboard:
  # A ConfigMap for the sidecar of Grafana's chart, which finds it by these labels.
  enabled: false
  labels: {grafana_dashboard: "1"}
  # The release's namespace if empty.
  namespace: ""

priorityClassName: ""
podLabels: {}
podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
