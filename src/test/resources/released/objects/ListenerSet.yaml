# Read from a cluster in which a516801 ran, without managedFields and resourceVersion. Do not edit.
apiVersion: gateway.networking.k8s.io/v1
kind: ListenerSet
metadata:
  annotations:
    hostname.akash.network/hostname: gateway.released.test
  creationTimestamp: '2026-12-26T09:14:48Z'
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100003'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: gateway.released.test
  namespace: t5ktij10c8dg1i8p072cavjqpesu2j7imrcia8qd7r0b4
  ownerReferences:
  - apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    name: gateway.released.test
    uid: 960117cc-783e-498d-934f-6be29c31a2de
  uid: ff671ce3-a05f-42da-8deb-7127086b67e3
spec:
  listeners:
  - allowedRoutes:
      namespaces:
        from: Same
    hostname: gateway.released.test
    name: https
    port: 443
    protocol: HTTPS
    tls:
      certificateRefs:
      - group: ''
        kind: Secret
        name: gateway.released.test-hostname-operator-tls
      mode: Terminate
  parentRef:
    group: gateway.networking.k8s.io
    kind: Gateway
    name: released
    namespace: akash-gateway
status:
  conditions:
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: 'yes'
    observedGeneration: 1
    reason: Accepted
    status: 'True'
    type: Accepted
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: 'yes'
    observedGeneration: 1
    reason: Programmed
    status: 'True'
    type: Programmed
---
# Read from a cluster in which d208999 ran, without managedFields and resourceVersion. Do not edit.
apiVersion: gateway.networking.k8s.io/v1
kind: ListenerSet
metadata:
  annotations:
    hostname.akash.network/hostname: unset.tls.released.test
  creationTimestamp: '2027-01-02T13:11:07Z'
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100013'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: unset.tls.released.test
  namespace: 7obaiu96bshthua0ccb76u46j45m9109okjqaa1ct99ik
  ownerReferences:
  - apiVersion: gateway.networking.k8s.io/v1
    kind: HTTPRoute
    name: unset.tls.released.test
    uid: 5350140b-ce27-4b11-9aae-879901e9c59b
  uid: dac36a19-ffa3-4314-a149-52fc469e2a3c
spec:
  listeners:
  - allowedRoutes:
      namespaces:
        from: Same
    hostname: unset.tls.released.test
    name: https-950fa446773bc2f11ed8b74a
    port: 443
    protocol: HTTPS
    tls:
      certificateRefs:
      - group: ''
        kind: Secret
        name: unset.tls.released.test-hostname-operator-tls
      mode: Terminate
  parentRef:
    group: gateway.networking.k8s.io
    kind: Gateway
    name: released-envoy
    namespace: akash-gateway
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:11:07Z'
    message: ListenerSet is accepted
    observedGeneration: 1
    reason: Accepted
    status: 'True'
    type: Accepted
  - lastTransitionTime: '2027-01-02T13:11:07Z'
    message: ListenerSet is programmed
    observedGeneration: 1
    reason: Programmed
    status: 'True'
    type: Programmed
---
apiVersion: gateway.networking.k8s.io/v1
kind: ListenerSet
metadata:
  annotations:
    hostname.akash.network/hostname: gateway.tls.released.test
    hostname.akash.network/manifest-namespace: released
  creationTimestamp: '2027-01-02T13:11:07Z'
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100014'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: gateway.tls.released.test
  namespace: akash-gateway
  uid: c69719a5-f611-40b2-8523-6b0822042755
spec:
  listeners:
  - allowedRoutes:
      namespaces:
        from: All
    hostname: gateway.tls.released.test
    name: https-23033369c070fb6ea7507597
    port: 443
    protocol: HTTPS
    tls:
      certificateRefs:
      - group: ''
        kind: Secret
        name: gateway.tls.released.test-hostname-operator-tls
      mode: Terminate
  parentRef:
    group: gateway.networking.k8s.io
    kind: Gateway
    name: released-envoy
    namespace: akash-gateway
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:11:07Z'
    message: ListenerSet is accepted
    observedGeneration: 1
    reason: Accepted
    status: 'True'
    type: Accepted
  - lastTransitionTime: '2027-01-02T13:11:07Z'
    message: ListenerSet is programmed
    observedGeneration: 1
    reason: Programmed
    status: 'True'
    type: Programmed
