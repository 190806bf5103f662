# Read from a cluster in which d208999 ran, without managedFields and resourceVersion. Do not edit.
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata:
  annotations:
    hostname.akash.network/policy-for: cors.envoy.released.test
  creationTimestamp: '2027-01-02T13:11:02Z'
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100009'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: cors.envoy.released.test-policy
  namespace: 6497r8mlg8sm1bqrs1769puc97npitde76vsro491s22i
  ownerReferences:
  - apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    name: cors.envoy.released.test
    uid: 99090591-52be-484e-a9d8-0a16ae2b1253
  uid: 684e1843-fbe6-4059-817f-42ae9d74277b
spec:
  cors:
    allowCredentials: true
    allowHeaders:
    - Authorization
    - Content-Type
    allowMethods:
    - GET
    - HEAD
    - POST
    - PUT
    - PATCH
    - DELETE
    - OPTIONS
    allowOrigins:
    - https://app.example.com
    maxAge: 10m
  mergeType: StrategicMerge
  targetRefs:
  - group: gateway.networking.k8s.io
    kind: HTTPRoute
    name: cors.envoy.released.test
status:
  ancestors:
  - ancestorRef:
      group: gateway.networking.k8s.io
      kind: Gateway
      name: released-envoy
      namespace: akash-gateway
    conditions:
    - lastTransitionTime: '2027-01-02T13:11:03Z'
      message: Policy has been accepted.
      observedGeneration: 1
      reason: Accepted
      status: 'True'
      type: Accepted
    controllerName: gateway.envoyproxy.io/gatewayclass-controller
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata:
  annotations:
    hostname.akash.network/policy-for: office.envoy.released.test
  creationTimestamp: '2027-01-02T13:11:02Z'
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100008'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: office.envoy.released.test-policy
  namespace: q1ua5imkls6oeh0b5kglvc5tv61spk43i2mb77qea4m9e
  ownerReferences:
  - apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    name: office.envoy.released.test
    uid: 7eb9531a-cf53-454b-9e59-d7e5bc7782a1
  uid: 986afe32-2eb4-4376-980a-8f1960bdbad3
spec:
  authorization:
    defaultAction: Deny
    rules:
    - action: Allow
      principal:
        clientCIDRs:
        - 203.0.113.0/24
        - 2001:db8::/32
  mergeType: StrategicMerge
  targetRefs:
  - group: gateway.networking.k8s.io
    kind: HTTPRoute
    name: office.envoy.released.test
status:
  ancestors:
  - ancestorRef:
      group: gateway.networking.k8s.io
      kind: Gateway
      name: released-envoy
      namespace: akash-gateway
    conditions:
    - lastTransitionTime: '2027-01-02T13:11:02Z'
      message: Policy has been accepted.
      observedGeneration: 1
      reason: Accepted
      status: 'True'
      type: Accepted
    controllerName: gateway.envoyproxy.io/gatewayclass-controller
