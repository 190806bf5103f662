# Read from a cluster in which a516801 ran, without managedFields and resourceVersion. Do not edit.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    example.com/team: blue
    hostname.akash.network/listener-set: gateway.released.test
    hostname.akash.network/managed-annotations: example.com/team
    hostname.akash.network/parent: akash-gateway/released/http
  creationTimestamp: '2026-12-26T09:14:43Z'
  generation: 3
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100003'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: gateway.released.test
  namespace: t5ktij10c8dg1i8p072cavjqpesu2j7imrcia8qd7r0b4
  uid: 960117cc-783e-498d-934f-6be29c31a2de
spec:
  hostnames:
  - gateway.released.test
  parentRefs:
  - group: gateway.networking.k8s.io
    kind: Gateway
    name: released
    namespace: akash-gateway
    sectionName: http
  - group: gateway.networking.k8s.io
    kind: ListenerSet
    name: gateway.released.test
  rules:
  - backendRefs:
    - group: ''
      kind: Service
      name: web
      port: 80
      weight: 1
    filters:
    - extensionRef:
        group: gateway.nginx.org
        kind: SnippetsFilter
        name: gateway.released.test
      type: ExtensionRef
    matches:
    - path:
        type: PathPrefix
        value: /
status:
  parents:
  - conditions:
    - lastTransitionTime: '2026-01-01T00:00:00Z'
      message: Said by Fabric
      observedGeneration: 3
      reason: Accepted
      status: 'True'
      type: Accepted
    - lastTransitionTime: '2026-01-01T00:00:00Z'
      message: Said by Fabric
      observedGeneration: 3
      reason: Accepted
      status: 'True'
      type: ResolvedRefs
    controllerName: gateway.nginx.org/nginx-gateway-controller
    parentRef:
      group: gateway.networking.k8s.io
      kind: Gateway
      name: released
      namespace: akash-gateway
      sectionName: http
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    hostname.akash.network/parent: akash-gateway/released/
  creationTimestamp: '2026-12-26T09:14:42Z'
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100004'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: both.released.test
  namespace: u9p20mrfc4j20i4j4td91t8ja4jl6g0cqe976rtkcav3q
  uid: 26270b30-292f-4acf-bca7-c769ba836dd0
spec:
  hostnames:
  - both.released.test
  parentRefs:
  - group: gateway.networking.k8s.io
    kind: Gateway
    name: released
    namespace: akash-gateway
  rules:
  - backendRefs:
    - group: ''
      kind: Service
      name: web
      port: 80
      weight: 1
    matches:
    - path:
        type: PathPrefix
        value: /
status:
  parents:
  - conditions:
    - lastTransitionTime: '2026-01-01T00:00:00Z'
      message: Said by Fabric
      observedGeneration: 1
      reason: Accepted
      status: 'True'
      type: Accepted
    - lastTransitionTime: '2026-01-01T00:00:00Z'
      message: Said by Fabric
      observedGeneration: 1
      reason: Accepted
      status: 'True'
      type: ResolvedRefs
    controllerName: gateway.nginx.org/nginx-gateway-controller
    parentRef:
      group: gateway.networking.k8s.io
      kind: Gateway
      name: released
      namespace: akash-gateway
      sectionName: http
---
# Read from a cluster in which d208999 ran, without managedFields and resourceVersion. Do not edit.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    hostname.akash.network/parent: akash-gateway/released-envoy/
  creationTimestamp: '2027-01-02T13:11:02Z'
  generation: 2
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100009'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: cors.envoy.released.test
  namespace: 6497r8mlg8sm1bqrs1769puc97npitde76vsro491s22i
  uid: 99090591-52be-484e-a9d8-0a16ae2b1253
spec:
  hostnames:
  - cors.envoy.released.test
  parentRefs:
  - group: gateway.networking.k8s.io
    kind: Gateway
    name: released-envoy
    namespace: akash-gateway
  rules:
  - backendRefs:
    - group: ''
      kind: Service
      name: web
      port: 80
      weight: 1
    matches:
    - path:
        type: PathPrefix
        value: /
    timeouts:
      request: 0s
  - backendRefs:
    - group: ''
      kind: Service
      name: web
      port: 80
      weight: 1
    matches:
    - method: GET
      path:
        type: PathPrefix
        value: /
    - method: HEAD
      path:
        type: PathPrefix
        value: /
    - method: OPTIONS
      path:
        type: PathPrefix
        value: /
    - method: PUT
      path:
        type: PathPrefix
        value: /
    - method: DELETE
      path:
        type: PathPrefix
        value: /
    - method: TRACE
      path:
        type: PathPrefix
        value: /
    name: idempotent
    timeouts:
      request: 0s
status:
  parents:
  - conditions:
    - lastTransitionTime: '2027-01-02T13:11:03Z'
      message: Route is accepted
      observedGeneration: 2
      reason: Accepted
      status: 'True'
      type: Accepted
    - lastTransitionTime: '2027-01-02T13:11:03Z'
      message: Resolved all the Object references for the Route
      observedGeneration: 2
      reason: ResolvedRefs
      status: 'True'
      type: ResolvedRefs
    controllerName: gateway.envoyproxy.io/gatewayclass-controller
    parentRef:
      group: gateway.networking.k8s.io
      kind: Gateway
      name: released-envoy
      namespace: akash-gateway
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    hostname.akash.network/listener-set: unset.tls.released.test
    hostname.akash.network/parent: akash-gateway/released-envoy/
  creationTimestamp: '2027-01-02T13:11:03Z'
  generation: 3
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100013'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: unset.tls.released.test
  namespace: 7obaiu96bshthua0ccb76u46j45m9109okjqaa1ct99ik
  uid: 5350140b-ce27-4b11-9aae-879901e9c59b
spec:
  hostnames:
  - unset.tls.released.test
  parentRefs:
  - group: gateway.networking.k8s.io
    kind: Gateway
    name: released-envoy
    namespace: akash-gateway
  - group: gateway.networking.k8s.io
    kind: ListenerSet
    name: unset.tls.released.test
  rules:
  - backendRefs:
    - group: ''
      kind: Service
      name: web
      port: 80
      weight: 1
    matches:
    - path:
        type: PathPrefix
        value: /
    timeouts:
      request: 0s
  - backendRefs:
    - group: ''
      kind: Service
      name: web
      port: 80
      weight: 1
    matches:
    - method: GET
      path:
        type: PathPrefix
        value: /
    - method: HEAD
      path:
        type: PathPrefix
        value: /
    - method: OPTIONS
      path:
        type: PathPrefix
        value: /
    - method: PUT
      path:
        type: PathPrefix
        value: /
    - method: DELETE
      path:
        type: PathPrefix
        value: /
    - method: TRACE
      path:
        type: PathPrefix
        value: /
    name: idempotent
    timeouts:
      request: 0s
status:
  parents:
  - conditions:
    - lastTransitionTime: '2027-01-02T13:11:07Z'
      message: Route is accepted
      observedGeneration: 3
      reason: Accepted
      status: 'True'
      type: Accepted
    - lastTransitionTime: '2027-01-02T13:11:07Z'
      message: Resolved all the Object references for the Route
      observedGeneration: 3
      reason: ResolvedRefs
      status: 'True'
      type: ResolvedRefs
    controllerName: gateway.envoyproxy.io/gatewayclass-controller
    parentRef:
      group: gateway.networking.k8s.io
      kind: Gateway
      name: released-envoy
      namespace: akash-gateway
  - conditions:
    - lastTransitionTime: '2027-01-02T13:11:07Z'
      message: Route is accepted
      observedGeneration: 3
      reason: Accepted
      status: 'True'
      type: Accepted
    - lastTransitionTime: '2027-01-02T13:11:07Z'
      message: Resolved all the Object references for the Route
      observedGeneration: 3
      reason: ResolvedRefs
      status: 'True'
      type: ResolvedRefs
    controllerName: gateway.envoyproxy.io/gatewayclass-controller
    parentRef:
      group: gateway.networking.k8s.io
      kind: ListenerSet
      name: unset.tls.released.test
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    hostname.akash.network/parent: akash-gateway/released-envoy/
  creationTimestamp: '2027-01-02T13:11:02Z'
  generation: 2
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100007'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: envoy.released.test
  namespace: p3grejjoakolgenkahvtn4qgvcph16g8j824od9c2m5c6
  uid: cf95a9f8-de27-4c3b-aa57-5a9d63df8926
spec:
  hostnames:
  - envoy.released.test
  parentRefs:
  - group: gateway.networking.k8s.io
    kind: Gateway
    name: released-envoy
    namespace: akash-gateway
  rules:
  - backendRefs:
    - group: ''
      kind: Service
      name: web
      port: 80
      weight: 1
    matches:
    - path:
        type: PathPrefix
        value: /
    timeouts:
      request: 0s
  - backendRefs:
    - group: ''
      kind: Service
      name: web
      port: 80
      weight: 1
    matches:
    - method: GET
      path:
        type: PathPrefix
        value: /
    - method: HEAD
      path:
        type: PathPrefix
        value: /
    - method: OPTIONS
      path:
        type: PathPrefix
        value: /
    - method: PUT
      path:
        type: PathPrefix
        value: /
    - method: DELETE
      path:
        type: PathPrefix
        value: /
    - method: TRACE
      path:
        type: PathPrefix
        value: /
    name: idempotent
    timeouts:
      request: 0s
status:
  parents:
  - conditions:
    - lastTransitionTime: '2027-01-02T13:11:03Z'
      message: Route is accepted
      observedGeneration: 2
      reason: Accepted
      status: 'True'
      type: Accepted
    - lastTransitionTime: '2027-01-02T13:11:03Z'
      message: Resolved all the Object references for the Route
      observedGeneration: 2
      reason: ResolvedRefs
      status: 'True'
      type: ResolvedRefs
    controllerName: gateway.envoyproxy.io/gatewayclass-controller
    parentRef:
      group: gateway.networking.k8s.io
      kind: Gateway
      name: released-envoy
      namespace: akash-gateway
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    hostname.akash.network/allow-from: 203.0.113.0/24,2001:db8::/32
    hostname.akash.network/allow-from-controller: gateway.envoyproxy.io/gatewayclass-controller
    hostname.akash.network/parent: akash-gateway/released-envoy/
  creationTimestamp: '2027-01-02T13:11:02Z'
  generation: 2
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100008'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: office.envoy.released.test
  namespace: q1ua5imkls6oeh0b5kglvc5tv61spk43i2mb77qea4m9e
  uid: 7eb9531a-cf53-454b-9e59-d7e5bc7782a1
spec:
  hostnames:
  - office.envoy.released.test
  parentRefs:
  - group: gateway.networking.k8s.io
    kind: Gateway
    name: released-envoy
    namespace: akash-gateway
  rules:
  - backendRefs:
    - group: ''
      kind: Service
      name: web
      port: 80
      weight: 1
    matches:
    - path:
        type: PathPrefix
        value: /
    timeouts:
      request: 0s
  - backendRefs:
    - group: ''
      kind: Service
      name: web
      port: 80
      weight: 1
    matches:
    - method: GET
      path:
        type: PathPrefix
        value: /
    - method: HEAD
      path:
        type: PathPrefix
        value: /
    - method: OPTIONS
      path:
        type: PathPrefix
        value: /
    - method: PUT
      path:
        type: PathPrefix
        value: /
    - method: DELETE
      path:
        type: PathPrefix
        value: /
    - method: TRACE
      path:
        type: PathPrefix
        value: /
    name: idempotent
    timeouts:
      request: 0s
status:
  parents:
  - conditions:
    - lastTransitionTime: '2027-01-02T13:11:03Z'
      message: Route is accepted
      observedGeneration: 2
      reason: Accepted
      status: 'True'
      type: Accepted
    - lastTransitionTime: '2027-01-02T13:11:03Z'
      message: Resolved all the Object references for the Route
      observedGeneration: 2
      reason: ResolvedRefs
      status: 'True'
      type: ResolvedRefs
    controllerName: gateway.envoyproxy.io/gatewayclass-controller
    parentRef:
      group: gateway.networking.k8s.io
      kind: Gateway
      name: released-envoy
      namespace: akash-gateway
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  annotations:
    hostname.akash.network/listener-set: gateway.tls.released.test
    hostname.akash.network/parent: akash-gateway/released-envoy/
  creationTimestamp: '2027-01-02T13:11:04Z'
  generation: 3
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100014'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: gateway.tls.released.test
  namespace: sph05tcoggb8u4coctmsunj5q4otu83krd3rofj1kspi6
  uid: c89b8cca-0c1c-4dd9-9ac0-3b731e0d7b37
spec:
  hostnames:
  - gateway.tls.released.test
  parentRefs:
  - group: gateway.networking.k8s.io
    kind: Gateway
    name: released-envoy
    namespace: akash-gateway
  - group: gateway.networking.k8s.io
    kind: ListenerSet
    name: gateway.tls.released.test
    namespace: akash-gateway
  rules:
  - backendRefs:
    - group: ''
      kind: Service
      name: web
      port: 80
      weight: 1
    matches:
    - path:
        type: PathPrefix
        value: /
    timeouts:
      request: 0s
  - backendRefs:
    - group: ''
      kind: Service
      name: web
      port: 80
      weight: 1
    matches:
    - method: GET
      path:
        type: PathPrefix
        value: /
    - method: HEAD
      path:
        type: PathPrefix
        value: /
    - method: OPTIONS
      path:
        type: PathPrefix
        value: /
    - method: PUT
      path:
        type: PathPrefix
        value: /
    - method: DELETE
      path:
        type: PathPrefix
        value: /
    - method: TRACE
      path:
        type: PathPrefix
        value: /
    name: idempotent
    timeouts:
      request: 0s
status:
  parents:
  - conditions:
    - lastTransitionTime: '2027-01-02T13:11:07Z'
      message: Route is accepted
      observedGeneration: 3
      reason: Accepted
      status: 'True'
      type: Accepted
    - lastTransitionTime: '2027-01-02T13:11:07Z'
      message: Resolved all the Object references for the Route
      observedGeneration: 3
      reason: ResolvedRefs
      status: 'True'
      type: ResolvedRefs
    controllerName: gateway.envoyproxy.io/gatewayclass-controller
    parentRef:
      group: gateway.networking.k8s.io
      kind: Gateway
      name: released-envoy
      namespace: akash-gateway
  - conditions:
    - lastTransitionTime: '2027-01-02T13:11:07Z'
      message: Route is accepted
      observedGeneration: 3
      reason: Accepted
      status: 'True'
      type: Accepted
    - lastTransitionTime: '2027-01-02T13:11:07Z'
      message: Resolved all the Object references for the Route
      observedGeneration: 3
      reason: ResolvedRefs
      status: 'True'
      type: ResolvedRefs
    controllerName: gateway.envoyproxy.io/gatewayclass-controller
    parentRef:
      group: gateway.networking.k8s.io
      kind: ListenerSet
      name: gateway.tls.released.test
      namespace: akash-gateway
