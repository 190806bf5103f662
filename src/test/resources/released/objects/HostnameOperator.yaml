# Read from a cluster in which a516801 ran, without managedFields and resourceVersion. Do not edit.
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameOperator
metadata:
  creationTimestamp: '2026-12-26T09:14:07Z'
  generation: 1
  name: both
  namespace: released
  uid: 0d59e92c-9834-46de-8ce9-7edea9c7d532
spec:
  domains:
  - both.released.test
  gateway:
    name: released
  mode: both
status:
  conditions:
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: The spec is usable.
    observedGeneration: 1
    reason: Accepted
    status: 'True'
    type: Accepted
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: IngressClass akash-ingress-class exists. Gateway akash-gateway/released exists.
    observedGeneration: 1
    reason: BackendFound
    status: 'True'
    type: BackendReady
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: No route is being changed.
    observedGeneration: 1
    reason: Settled
    status: 'False'
    type: Progressing
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: Every hostname is Ready.
    observedGeneration: 1
    reason: AllReady
    status: 'False'
    type: Degraded
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: Hostnames are routed in mode both.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  hostnames:
    ready: 1
    total: 1
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameOperator
metadata:
  creationTimestamp: '2026-12-26T09:14:07Z'
  generation: 1
  name: checked
  namespace: released
  uid: 22364872-c404-4883-a871-de0e0f6c0c59
spec:
  dns:
    check: true
    expect:
    - 127.0.0.1
  domains:
  - checked.released.test
  - wrong.released.test
status:
  conditions:
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: The spec is usable.
    observedGeneration: 1
    reason: Accepted
    status: 'True'
    type: Accepted
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: IngressClass akash-ingress-class exists.
    observedGeneration: 1
    reason: BackendFound
    status: 'True'
    type: BackendReady
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: No route is being changed.
    observedGeneration: 1
    reason: Settled
    status: 'False'
    type: Progressing
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: Every hostname is Ready.
    observedGeneration: 1
    reason: AllReady
    status: 'False'
    type: Degraded
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: Hostnames are routed in mode ingress.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  hostnames:
    ready: 2
    total: 2
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameOperator
metadata:
  creationTimestamp: '2026-12-26T09:14:46Z'
  generation: 1
  name: default
  namespace: released
  uid: b598ed8e-d62f-4b28-8180-7542c31bf4fb
spec: {}
status:
  conditions:
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: The spec is usable.
    observedGeneration: 1
    reason: Accepted
    status: 'True'
    type: Accepted
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: IngressClass akash-ingress-class exists.
    observedGeneration: 1
    reason: BackendFound
    status: 'True'
    type: BackendReady
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: No route is being changed.
    observedGeneration: 1
    reason: Settled
    status: 'False'
    type: Progressing
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: 'Not Ready: 2 of 3 (1 ManifestNotFound, 1 Paused). See kubectl get hb.'
    observedGeneration: 1
    reason: HostnamesNotReady
    status: 'True'
    type: Degraded
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: Hostnames are routed in mode ingress.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  hostnames:
    ready: 1
    total: 3
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameOperator
metadata:
  creationTimestamp: '2026-12-26T09:14:07Z'
  generation: 1
  name: gateway
  namespace: released
  uid: 54d8cf6a-4391-4ddf-a593-8985066d3aec
spec:
  annotations:
    example.com/team: blue
  dns:
    check: false
  domains:
  - gateway.released.test
  gateway:
    name: released
    namespace: akash-gateway
    provider: nginx
    sectionName: http
  mode: gateway-api
  tls:
    issuerRef:
      group: cert-manager.io
      kind: Issuer
      name: own
status:
  conditions:
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: The spec is usable.
    observedGeneration: 1
    reason: Accepted
    status: 'True'
    type: Accepted
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: Gateway akash-gateway/released exists.
    observedGeneration: 1
    reason: BackendFound
    status: 'True'
    type: BackendReady
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: No route is being changed.
    observedGeneration: 1
    reason: Settled
    status: 'False'
    type: Progressing
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: Every hostname is Ready.
    observedGeneration: 1
    reason: AllReady
    status: 'False'
    type: Degraded
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: Hostnames are routed in mode gateway-api.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  hostnames:
    ready: 1
    total: 1
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameOperator
metadata:
  creationTimestamp: '2026-12-26T09:14:07Z'
  generation: 1
  name: ingress
  namespace: released
  uid: aa7394d5-e3e9-42bb-9091-a96e26de538a
spec:
  annotations:
    example.com/team: red
  dns:
    check: false
  domains:
  - ingress.released.test
  ingressClassName: akash-ingress-class
  mode: ingress
  tls:
    issuerRef:
      name: letsencrypt
status:
  conditions:
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: The spec is usable.
    observedGeneration: 1
    reason: Accepted
    status: 'True'
    type: Accepted
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: IngressClass akash-ingress-class exists.
    observedGeneration: 1
    reason: BackendFound
    status: 'True'
    type: BackendReady
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: No route is being changed.
    observedGeneration: 1
    reason: Settled
    status: 'False'
    type: Progressing
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: Every hostname is Ready.
    observedGeneration: 1
    reason: AllReady
    status: 'False'
    type: Degraded
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: Hostnames are routed in mode ingress.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  hostnames:
    ready: 1
    total: 1
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameOperator
metadata:
  creationTimestamp: '2026-12-26T09:14:08Z'
  generation: 1
  name: suspended
  namespace: released
  uid: c59018cc-2bb4-4e8c-9774-be550b716f9c
spec:
  domains:
  - suspended.released.test
  mirrorStatus: false
  suspend: true
status:
  conditions:
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: The spec is usable.
    observedGeneration: 1
    reason: Accepted
    status: 'True'
    type: Accepted
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: IngressClass akash-ingress-class exists.
    observedGeneration: 1
    reason: BackendFound
    status: 'True'
    type: BackendReady
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: No route is written or deleted while spec.suspend is true.
    observedGeneration: 1
    reason: Suspended
    status: 'False'
    type: Progressing
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: 'Not Ready: 1 of 1 (1 Suspended). See kubectl get hb.'
    observedGeneration: 1
    reason: HostnamesNotReady
    status: 'True'
    type: Degraded
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: Hostnames are routed in mode ingress.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  hostnames:
    ready: 0
    total: 1
---
# Read from a cluster in which d208999 ran, without managedFields and resourceVersion. Do not edit.
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameOperator
metadata:
  creationTimestamp: '2027-01-02T13:10:54Z'
  generation: 1
  name: envoy
  namespace: released
  uid: 7bc13a17-1a4b-49d8-a3dd-5d8904ae5d84
spec:
  domains:
  - envoy.released.test
  gateway:
    name: released-envoy
  mode: gateway-api
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: The spec is valid.
    observedGeneration: 1
    reason: Accepted
    status: 'True'
    type: Accepted
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: Gateway akash-gateway/released-envoy exists.
    observedGeneration: 1
    reason: BackendFound
    status: 'True'
    type: BackendReady
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: No route is being changed.
    observedGeneration: 1
    reason: Settled
    status: 'False'
    type: Progressing
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: Every hostname is Ready, unless staff have blocked it.
    observedGeneration: 1
    reason: AllReady
    status: 'False'
    type: Degraded
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: No site is down.
    observedGeneration: 1
    reason: Serving
    status: 'True'
    type: Serving
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: Hostnames are routed in mode gateway-api.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  hostnames:
    ready: 3
    total: 3
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameOperator
metadata:
  creationTimestamp: '2027-01-02T13:10:54Z'
  generation: 1
  name: held
  namespace: released
  uid: cf137a5d-fc25-448a-a21e-2ec2ea3d0263
spec:
  domains:
  - held.released.test
  mode: ingress
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: The spec is valid.
    observedGeneration: 1
    reason: Accepted
    status: 'True'
    type: Accepted
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: IngressClass akash-ingress-class exists.
    observedGeneration: 1
    reason: BackendFound
    status: 'True'
    type: BackendReady
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: No route is being changed.
    observedGeneration: 1
    reason: Settled
    status: 'False'
    type: Progressing
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: Every hostname is Ready, unless staff have blocked it.
    observedGeneration: 1
    reason: AllReady
    status: 'False'
    type: Degraded
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: No site is down.
    observedGeneration: 1
    reason: Serving
    status: 'True'
    type: Serving
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: Hostnames are routed in mode ingress.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  hostnames:
    ready: 0
    total: 0
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameOperator
metadata:
  creationTimestamp: '2027-01-02T13:10:54Z'
  generation: 1
  name: owned
  namespace: released
  uid: d7a8c43d-17b3-4963-956f-56bc18ba9b07
spec:
  dns:
    expect:
    - 127.0.0.1
    ownership: required
    proxies:
    - 198.51.100.0/24
  domains:
  - owned.released.test
  inherit: true
  mode: ingress
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: The spec is valid.
    observedGeneration: 1
    reason: Accepted
    status: 'True'
    type: Accepted
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: IngressClass akash-ingress-class exists.
    observedGeneration: 1
    reason: BackendFound
    status: 'True'
    type: BackendReady
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: No route is being changed.
    observedGeneration: 1
    reason: Settled
    status: 'False'
    type: Progressing
  - lastTransitionTime: '2027-01-02T13:11:04Z'
    message: 'Not Ready: 1 of 2 (1 OwnerNotAuthorized). See kubectl get hb.'
    observedGeneration: 1
    reason: HostnamesNotReady
    status: 'True'
    type: Degraded
  - lastTransitionTime: '2027-01-02T13:11:04Z'
    message: 'Sites that are down: 1 of 2 (1 OwnerNotAuthorized). See kubectl get hb.'
    observedGeneration: 1
    reason: SitesDown
    status: 'False'
    type: Serving
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: Hostnames are routed in mode ingress.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  hostnames:
    ready: 1
    total: 2
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameOperator
metadata:
  creationTimestamp: '2027-01-02T13:10:54Z'
  generation: 1
  name: restricted
  namespace: released
  uid: 5609f873-5c84-4b82-9d2a-9aba61424566
spec:
  domains:
  - office.released.test
  - blocked.released.test
  - cors.released.test
  mode: ingress
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: The spec is valid.
    observedGeneration: 1
    reason: Accepted
    status: 'True'
    type: Accepted
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: IngressClass akash-ingress-class exists.
    observedGeneration: 1
    reason: BackendFound
    status: 'True'
    type: BackendReady
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: No route is being changed.
    observedGeneration: 1
    reason: Settled
    status: 'False'
    type: Progressing
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: Every hostname is Ready, unless staff have blocked it.
    observedGeneration: 1
    reason: AllReady
    status: 'False'
    type: Degraded
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: No site is down.
    observedGeneration: 1
    reason: Serving
    status: 'True'
    type: Serving
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: Hostnames are routed in mode ingress.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  hostnames:
    blocked: 1
    ready: 2
    total: 3
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameOperator
metadata:
  creationTimestamp: '2027-01-02T13:10:54Z'
  generation: 1
  name: tls-gateway
  namespace: released
  uid: 1484fae5-6571-4cb7-836e-dd18ed115d07
spec:
  dns:
    check: false
  domains:
  - gateway.tls.released.test
  gateway:
    name: released-envoy
  mode: gateway-api
  tls:
    issuerRef:
      name: released-envoy
    placement: gateway
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: The spec is valid.
    observedGeneration: 1
    reason: Accepted
    status: 'True'
    type: Accepted
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: Gateway akash-gateway/released-envoy exists.
    observedGeneration: 1
    reason: BackendFound
    status: 'True'
    type: BackendReady
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: No route is being changed.
    observedGeneration: 1
    reason: Settled
    status: 'False'
    type: Progressing
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: Every hostname is Ready, unless staff have blocked it.
    observedGeneration: 1
    reason: AllReady
    status: 'False'
    type: Degraded
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: No site is down.
    observedGeneration: 1
    reason: Serving
    status: 'True'
    type: Serving
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: Hostnames are routed in mode gateway-api.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  hostnames:
    ready: 1
    total: 1
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameOperator
metadata:
  creationTimestamp: '2027-01-02T13:10:54Z'
  generation: 1
  name: tls-ingress
  namespace: released
  uid: 65747c2e-42b0-42c9-ad8b-716c0da4627d
spec:
  dns:
    check: false
  domains:
  - ingress.tls.released.test
  mode: ingress
  tls:
    issuerRef:
      name: released-envoy
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: The spec is valid.
    observedGeneration: 1
    reason: Accepted
    status: 'True'
    type: Accepted
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: IngressClass akash-ingress-class exists.
    observedGeneration: 1
    reason: BackendFound
    status: 'True'
    type: BackendReady
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: No route is being changed.
    observedGeneration: 1
    reason: Settled
    status: 'False'
    type: Progressing
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: Every hostname is Ready, unless staff have blocked it.
    observedGeneration: 1
    reason: AllReady
    status: 'False'
    type: Degraded
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: No site is down.
    observedGeneration: 1
    reason: Serving
    status: 'True'
    type: Serving
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: Hostnames are routed in mode ingress.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  hostnames:
    ready: 1
    total: 1
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameOperator
metadata:
  creationTimestamp: '2027-01-02T13:10:54Z'
  generation: 1
  name: tls-unset
  namespace: released
  uid: a6230c6c-4e5b-4197-993d-b778af214fbf
spec:
  dns:
    check: false
  domains:
  - unset.tls.released.test
  gateway:
    name: released-envoy
  mode: gateway-api
  tls:
    issuerRef:
      name: released-envoy
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: The spec is valid.
    observedGeneration: 1
    reason: Accepted
    status: 'True'
    type: Accepted
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: Gateway akash-gateway/released-envoy exists.
    observedGeneration: 1
    reason: BackendFound
    status: 'True'
    type: BackendReady
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: No route is being changed.
    observedGeneration: 1
    reason: Settled
    status: 'False'
    type: Progressing
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: Every hostname is Ready, unless staff have blocked it.
    observedGeneration: 1
    reason: AllReady
    status: 'False'
    type: Degraded
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: No site is down.
    observedGeneration: 1
    reason: Serving
    status: 'True'
    type: Serving
  - lastTransitionTime: '2027-01-02T13:10:56Z'
    message: Hostnames are routed in mode gateway-api.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  hostnames:
    ready: 1
    total: 1
