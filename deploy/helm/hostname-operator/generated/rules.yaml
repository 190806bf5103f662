# Generated. Do not edit: see docs/contributing.md.
cluster:
  - apiGroups:
      - networking.k8s.io
    resources:
      - ingresses
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
  - apiGroups:
      - gateway.networking.k8s.io
    resources:
      - httproutes
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
  - apiGroups:
      - networking.k8s.io
    resources:
      - ingressclasses
    verbs:
      - list
      - watch
  - apiGroups:
      - gateway.networking.k8s.io
    resources:
      - gateways
    verbs:
      - list
      - watch
  - apiGroups:
      - gateway.networking.k8s.io
    resources:
      - gatewayclasses
    verbs:
      - list
      - watch
  - apiGroups:
      - gateway.envoyproxy.io
    resources:
      - backendtrafficpolicies
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
  - apiGroups:
      - gateway.envoyproxy.io
    resources:
      - securitypolicies
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
  - apiGroups:
      - gateway.nginx.org
    resources:
      - clientsettingspolicies
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
  - apiGroups:
      - gateway.nginx.org
    resources:
      - proxysettingspolicies
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
  - apiGroups:
      - gateway.nginx.org
    resources:
      - snippetsfilters
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
  - apiGroups:
      - ""
    resources:
      - namespaces
    verbs:
      - list
      - watch
  - apiGroups:
      - networking.k8s.io
    resources:
      - networkpolicies
    verbs:
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - services
    verbs:
      - list
      - watch
  - apiGroups:
      - discovery.k8s.io
    resources:
      - endpointslices
    verbs:
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - pods
    verbs:
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - events
    verbs:
      - create
      - patch
  - apiGroups:
      - apiextensions.k8s.io
    resources:
      - customresourcedefinitions
    verbs:
      - get
    resourceNames:
      - providerhosts.akash.network
      - hostnamepolicies.hostname.akash.network
election:
  - apiGroups:
      - coordination.k8s.io
    resources:
      - leases
    verbs:
      - create
  - apiGroups:
      - coordination.k8s.io
    resources:
      - leases
    verbs:
      - get
      - update
    resourceNames:
      - hostname-operator
signIn:
  - apiGroups:
      - authentication.k8s.io
    resources:
      - tokenreviews
    verbs:
      - create
  - apiGroups:
      - authorization.k8s.io
    resources:
      - subjectaccessreviews
    verbs:
      - create
manifestNamespace:
  - apiGroups:
      - akash.network
    resources:
      - providerhosts
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - akash.network
    resources:
      - manifests
    verbs:
      - list
      - watch
  - apiGroups:
      - hostname.akash.network
    resources:
      - hostnamebindings
    verbs:
      - get
      - list
      - watch
      - create
      - patch
      - delete
  - apiGroups:
      - hostname.akash.network
    resources:
      - hostnamebindings/status
    verbs:
      - patch
  - apiGroups:
      - hostname.akash.network
    resources:
      - hostnameoperators
    verbs:
      - list
      - watch
      - create
  - apiGroups:
      - hostname.akash.network
    resources:
      - hostnameoperators/status
    verbs:
      - patch
  - apiGroups:
      - hostname.akash.network
    resources:
      - hostnamepolicies
    verbs:
      - list
      - watch
  - apiGroups:
      - hostname.akash.network
    resources:
      - hostnamepolicies/status
    verbs:
      - patch
  - apiGroups:
      - hostname.akash.network
    resources:
      - hostnamerecords
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
tls:
  - apiGroups:
      - cert-manager.io
    resources:
      - certificates
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
  - apiGroups:
      - gateway.networking.k8s.io
    resources:
      - listenersets
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
  - apiGroups:
      - acme.cert-manager.io
    resources:
      - challenges
    verbs:
      - list
      - watch
  - apiGroups:
      - cert-manager.io
    resources:
      - clusterissuers
    verbs:
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - pods
    verbs:
      - list
      - watch
mirrorStatus:
  - apiGroups:
      - akash.network
    resources:
      - providerhosts/status
    verbs:
      - patch
