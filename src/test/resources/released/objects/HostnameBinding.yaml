# Read from a cluster in which a516801 ran, without managedFields and resourceVersion. Do not edit.
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameBinding
metadata:
  creationTimestamp: '2026-12-26T09:14:43Z'
  finalizers:
  - hostname.akash.network/route
  generation: 1
  name: both.released.test
  namespace: released
  ownerReferences:
  - apiVersion: akash.network/v2beta2
    controller: true
    kind: ProviderHost
    name: both.released.test
    uid: a9e4269a-7e76-405f-b127-6785b4de5fef
  uid: 00d91362-88c8-45ec-ad20-606d44754dbd
spec:
  externalPort: 80
  hostname: both.released.test
  lease: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27/5100004/1/1/akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  leaseNamespace: u9p20mrfc4j20i4j4td91t8ja4jl6g0cqe976rtkcav3q
  routes:
  - kind: HTTPRoute
    name: both.released.test
    namespace: u9p20mrfc4j20i4j4td91t8ja4jl6g0cqe976rtkcav3q
    uid: 26270b30-292f-4acf-bca7-c769ba836dd0
  - kind: Ingress
    name: both.released.test
    namespace: u9p20mrfc4j20i4j4td91t8ja4jl6g0cqe976rtkcav3q
    uid: 1de35144-6344-447e-8628-7c78efd47e3e
  serviceName: web
status:
  conditions:
  - lastTransitionTime: '2026-12-26T09:14:42Z'
    message: Service "web" exposes port 80 globally.
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: Resolved
  - lastTransitionTime: '2026-12-26T09:14:43Z'
    message: Ingress u9p20mrfc4j20i4j4td91t8ja4jl6g0cqe976rtkcav3q/both.released.test is as planned. HTTPRoute u9p20mrfc4j20i4j4td91t8ja4jl6g0cqe976rtkcav3q/both.released.test is as planned.
    observedGeneration: 1
    reason: Routed
    status: 'True'
    type: Routed
  - lastTransitionTime: '2026-12-26T09:14:49Z'
    message: The Ingress has an address. The Gateway has accepted the HTTPRoute.
    observedGeneration: 1
    reason: Admitted
    status: 'True'
    type: Admitted
  - lastTransitionTime: '2026-12-26T09:14:43Z'
    message: Every option is in force.
    observedGeneration: 1
    reason: Enforced
    status: 'True'
    type: OptionsEnforced
  - lastTransitionTime: '2026-12-26T09:14:43Z'
    message: The hostname is routed.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  message: The hostname is routed.
  state: Active
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameBinding
metadata:
  creationTimestamp: '2026-12-26T09:14:43Z'
  finalizers:
  - hostname.akash.network/route
  generation: 1
  name: checked.released.test
  namespace: released
  ownerReferences:
  - apiVersion: akash.network/v2beta2
    controller: true
    kind: ProviderHost
    name: checked.released.test
    uid: 32fddb56-b16c-4ca7-891b-26a5231252a5
  uid: 2135d3a6-91ff-4623-b6bf-9b88aa1019e7
spec:
  externalPort: 80
  hostname: checked.released.test
  lease: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27/5100001/1/1/akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  leaseNamespace: 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4
  routes:
  - kind: Ingress
    name: checked.released.test
    namespace: 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4
    uid: 16a238c8-54d4-452f-89af-b43167545e93
  serviceName: web
status:
  conditions:
  - lastTransitionTime: '2026-12-26T09:14:42Z'
    message: Service "web" exposes port 80 globally.
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: Resolved
  - lastTransitionTime: '2026-12-26T09:14:42Z'
    message: Ingress 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4/checked.released.test is as planned.
    observedGeneration: 1
    reason: Routed
    status: 'True'
    type: Routed
  - lastTransitionTime: '2026-12-26T09:14:43Z'
    message: The Ingress has an address.
    observedGeneration: 1
    reason: Admitted
    status: 'True'
    type: Admitted
  - lastTransitionTime: '2026-12-26T09:14:42Z'
    message: Every option is in force.
    observedGeneration: 1
    reason: Enforced
    status: 'True'
    type: OptionsEnforced
  - lastTransitionTime: '2026-12-26T09:14:46Z'
    message: 'checked.released.test leads to this provider: checked.released.test A 127.0.0.1.'
    observedGeneration: 1
    reason: PointsHere
    status: 'True'
    type: DNSReady
  - lastTransitionTime: '2026-12-26T09:14:42Z'
    message: The hostname is routed.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  message: The hostname is routed.
  state: Active
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameBinding
metadata:
  creationTimestamp: '2026-12-26T09:14:43Z'
  finalizers:
  - hostname.akash.network/route
  generation: 1
  name: closed.released.test
  namespace: released
  ownerReferences:
  - apiVersion: akash.network/v2beta2
    controller: true
    kind: ProviderHost
    name: closed.released.test
    uid: 454ae663-023b-469d-89e3-0c3a75e77bfd
  uid: 5574541a-88c7-4b95-b76f-61d341035ced
spec:
  externalPort: 80
  hostname: closed.released.test
  lease: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27/5100005/1/1/akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  leaseNamespace: 4rc6ue9c994bka21avtmsqgldsutquiqrcgu72mkdnu44
  routes: []
  serviceName: web
status:
  conditions:
  - lastTransitionTime: '2026-12-26T09:14:43Z'
    message: The lease has no Manifest. Wait for the tenant to send it or, if the lease is closed, delete the ProviderHost. Manifest released/4rc6ue9c994bka21avtmsqgldsutquiqrcgu72mkdnu44 does not exist.
    observedGeneration: 1
    reason: ManifestNotFound
    status: 'False'
    type: Resolved
  - lastTransitionTime: '2026-12-26T09:14:43Z'
    message: The ProviderHost is not resolved.
    observedGeneration: 1
    reason: NotResolved
    status: Unknown
    type: Routed
  - lastTransitionTime: '2026-12-26T09:14:43Z'
    message: The ProviderHost is not resolved.
    observedGeneration: 1
    reason: NotResolved
    status: Unknown
    type: Admitted
  - lastTransitionTime: '2026-12-26T09:14:43Z'
    message: The ProviderHost is not resolved.
    observedGeneration: 1
    reason: NotResolved
    status: Unknown
    type: OptionsEnforced
  - lastTransitionTime: '2026-12-26T09:14:43Z'
    message: The lease has no Manifest. Wait for the tenant to send it or, if the lease is closed, delete the ProviderHost. Manifest released/4rc6ue9c994bka21avtmsqgldsutquiqrcgu72mkdnu44 does not exist.
    observedGeneration: 1
    reason: ManifestNotFound
    status: 'False'
    type: Ready
  message: The lease has no Manifest. Wait for the tenant to send it or, if the lease is closed, delete the ProviderHost. Manifest released/4rc6ue9c994bka21avtmsqgldsutquiqrcgu72mkdnu44 does not exist.
  state: Failed
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameBinding
metadata:
  creationTimestamp: '2026-12-26T09:14:45Z'
  finalizers:
  - hostname.akash.network/route
  generation: 1
  name: gateway.released.test
  namespace: released
  ownerReferences:
  - apiVersion: akash.network/v2beta2
    controller: true
    kind: ProviderHost
    name: gateway.released.test
    uid: d1063770-6e68-4359-a078-703aa1ec8bce
  uid: 689aefc5-3786-401d-81cf-77c9aa1d92bc
spec:
  externalPort: 80
  hostname: gateway.released.test
  lease: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27/5100003/1/1/akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  leaseNamespace: t5ktij10c8dg1i8p072cavjqpesu2j7imrcia8qd7r0b4
  routes:
  - kind: HTTPRoute
    name: gateway.released.test
    namespace: t5ktij10c8dg1i8p072cavjqpesu2j7imrcia8qd7r0b4
    uid: 960117cc-783e-498d-934f-6be29c31a2de
  serviceName: web
status:
  conditions:
  - lastTransitionTime: '2026-12-26T09:14:43Z'
    message: Service "web" exposes port 80 globally.
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: Resolved
  - lastTransitionTime: '2026-12-26T09:14:44Z'
    message: HTTPRoute t5ktij10c8dg1i8p072cavjqpesu2j7imrcia8qd7r0b4/gateway.released.test is as planned.
    observedGeneration: 1
    reason: Routed
    status: 'True'
    type: Routed
  - lastTransitionTime: '2026-12-26T09:14:49Z'
    message: The Gateway has accepted the HTTPRoute.
    observedGeneration: 1
    reason: Admitted
    status: 'True'
    type: Admitted
  - lastTransitionTime: '2026-12-26T09:14:49Z'
    message: Every option is in force.
    observedGeneration: 1
    reason: Enforced
    status: 'True'
    type: OptionsEnforced
  - lastTransitionTime: '2026-12-26T09:14:48Z'
    message: The certificate is valid until 2031-01-01T00:00:00Z. cert-manager renews it.
    observedGeneration: 1
    reason: Issued
    status: 'True'
    type: CertificateReady
  - lastTransitionTime: '2026-12-26T09:14:44Z'
    message: The hostname is routed.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  message: The hostname is routed.
  state: Active
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameBinding
metadata:
  creationTimestamp: '2026-12-26T09:14:43Z'
  finalizers:
  - hostname.akash.network/route
  generation: 1
  name: ingress.released.test
  namespace: released
  ownerReferences:
  - apiVersion: akash.network/v2beta2
    controller: true
    kind: ProviderHost
    name: ingress.released.test
    uid: f0609dc3-1b04-41b9-beb9-b0d43d547e7a
  uid: 272a1f42-ae31-4f4a-82ae-88a497e78a34
spec:
  externalPort: 80
  hostname: ingress.released.test
  lease: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27/5100002/1/1/akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  leaseNamespace: u2ct260afpd8hbh8aut2lgj3037o8nh6ljubealjvvfc2
  routes:
  - kind: Ingress
    name: ingress.released.test
    namespace: u2ct260afpd8hbh8aut2lgj3037o8nh6ljubealjvvfc2
    uid: 314bfd4d-bb6a-42cc-8653-c76ee0d3fde7
  serviceName: web
status:
  conditions:
  - lastTransitionTime: '2026-12-26T09:14:42Z'
    message: Service "web" exposes port 80 globally.
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: Resolved
  - lastTransitionTime: '2026-12-26T09:14:43Z'
    message: Ingress u2ct260afpd8hbh8aut2lgj3037o8nh6ljubealjvvfc2/ingress.released.test is as planned.
    observedGeneration: 1
    reason: Routed
    status: 'True'
    type: Routed
  - lastTransitionTime: '2026-12-26T09:14:43Z'
    message: The Ingress has an address.
    observedGeneration: 1
    reason: Admitted
    status: 'True'
    type: Admitted
  - lastTransitionTime: '2026-12-26T09:14:43Z'
    message: Every option is in force.
    observedGeneration: 1
    reason: Enforced
    status: 'True'
    type: OptionsEnforced
  - lastTransitionTime: '2026-12-26T09:14:45Z'
    message: The certificate is valid until 2031-01-01T00:00:00Z. cert-manager renews it.
    observedGeneration: 1
    reason: Issued
    status: 'True'
    type: CertificateReady
  - lastTransitionTime: '2026-12-26T09:14:43Z'
    message: The hostname is routed.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  message: The hostname is routed.
  state: Active
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameBinding
metadata:
  creationTimestamp: '2026-12-26T09:14:43Z'
  finalizers:
  - hostname.akash.network/route
  generation: 1
  name: paused.released.test
  namespace: released
  ownerReferences:
  - apiVersion: akash.network/v2beta2
    controller: true
    kind: ProviderHost
    name: paused.released.test
    uid: 42ac91e6-8dea-4c01-a0e9-3f1dded98486
  uid: 8639d5a3-68a4-40cf-a113-9edb7bf3e7ea
spec:
  externalPort: 80
  hostname: paused.released.test
  lease: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27/5100001/1/1/akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  leaseNamespace: 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4
  routes:
  - kind: Ingress
    name: paused.released.test
    namespace: 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4
    uid: af9c8cc3-f025-4f36-945a-a59fd0901295
  serviceName: web
status:
  conditions:
  - lastTransitionTime: '2026-12-26T09:14:41Z'
    message: Service "web" exposes port 80 globally.
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: Resolved
  - lastTransitionTime: '2026-12-26T09:14:50Z'
    message: Ingress 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4/paused.released.test needs changing, but is paused. Remove its annotation hostname.akash.network/paused.
    observedGeneration: 1
    reason: Paused
    status: 'False'
    type: Routed
  - lastTransitionTime: '2026-12-26T09:14:42Z'
    message: The Ingress has an address.
    observedGeneration: 1
    reason: Admitted
    status: 'True'
    type: Admitted
  - lastTransitionTime: '2026-12-26T09:14:50Z'
    message: The route is not as planned.
    observedGeneration: 1
    reason: NotRouted
    status: Unknown
    type: OptionsEnforced
  - lastTransitionTime: '2026-12-26T09:14:50Z'
    message: Ingress 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4/paused.released.test needs changing, but is paused. Remove its annotation hostname.akash.network/paused.
    observedGeneration: 1
    reason: Paused
    status: 'False'
    type: Ready
  message: Ingress 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4/paused.released.test needs changing, but is paused. Remove its annotation hostname.akash.network/paused.
  state: Pending
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameBinding
metadata:
  creationTimestamp: '2026-12-26T09:14:43Z'
  finalizers:
  - hostname.akash.network/route
  generation: 1
  name: plain.released.test
  namespace: released
  ownerReferences:
  - apiVersion: akash.network/v2beta2
    controller: true
    kind: ProviderHost
    name: plain.released.test
    uid: 4b0a0519-4de1-4584-9d28-3bcfb565f945
  uid: 1f4c0629-1a43-4587-b9bf-0cb072576cfd
spec:
  externalPort: 80
  hostname: plain.released.test
  lease: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27/5100001/1/1/akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  leaseNamespace: 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4
  routes:
  - kind: Ingress
    name: plain.released.test
    namespace: 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4
    uid: 06b865f9-bdbf-4baa-803a-f18687d76ab7
  serviceName: web
status:
  conditions:
  - lastTransitionTime: '2026-12-26T09:14:43Z'
    message: Service "web" exposes port 80 globally.
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: Resolved
  - lastTransitionTime: '2026-12-26T09:14:43Z'
    message: Ingress 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4/plain.released.test is as planned.
    observedGeneration: 1
    reason: Routed
    status: 'True'
    type: Routed
  - lastTransitionTime: '2026-12-26T09:14:43Z'
    message: The Ingress has an address.
    observedGeneration: 1
    reason: Admitted
    status: 'True'
    type: Admitted
  - lastTransitionTime: '2026-12-26T09:14:43Z'
    message: Every option is in force.
    observedGeneration: 1
    reason: Enforced
    status: 'True'
    type: OptionsEnforced
  - lastTransitionTime: '2026-12-26T09:14:43Z'
    message: The hostname is routed.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  message: The hostname is routed.
  state: Active
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameBinding
metadata:
  creationTimestamp: '2026-12-26T09:14:43Z'
  finalizers:
  - hostname.akash.network/route
  generation: 1
  name: suspended.released.test
  namespace: released
  ownerReferences:
  - apiVersion: akash.network/v2beta2
    controller: true
    kind: ProviderHost
    name: suspended.released.test
    uid: 6dcd3965-4b30-4c76-b6ff-86ceb9a828f2
  uid: 292dd599-056f-42cd-8bec-cf47ed5f87b5
spec:
  externalPort: 80
  hostname: suspended.released.test
  lease: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27/5100001/1/1/akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  leaseNamespace: 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4
  routes: []
  serviceName: web
status:
  conditions:
  - lastTransitionTime: '2026-12-26T09:14:42Z'
    message: Service "web" exposes port 80 globally.
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: Resolved
  - lastTransitionTime: '2026-12-26T09:14:42Z'
    message: Ingress 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4/suspended.released.test needs writing, but HostnameOperator suspended is suspended. Set spec.suspend to false.
    observedGeneration: 1
    reason: Suspended
    status: 'False'
    type: Routed
  - lastTransitionTime: '2026-12-26T09:14:42Z'
    message: There is no route yet.
    observedGeneration: 1
    reason: NotRouted
    status: Unknown
    type: Admitted
  - lastTransitionTime: '2026-12-26T09:14:42Z'
    message: There is no route yet.
    observedGeneration: 1
    reason: NotRouted
    status: Unknown
    type: OptionsEnforced
  - lastTransitionTime: '2026-12-26T09:14:42Z'
    message: Ingress 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4/suspended.released.test needs writing, but HostnameOperator suspended is suspended. Set spec.suspend to false.
    observedGeneration: 1
    reason: Suspended
    status: 'False'
    type: Ready
  message: Ingress 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4/suspended.released.test needs writing, but HostnameOperator suspended is suspended. Set spec.suspend to false.
  state: Pending
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameBinding
metadata:
  creationTimestamp: '2026-12-26T09:14:43Z'
  finalizers:
  - hostname.akash.network/route
  generation: 1
  name: wrong.released.test
  namespace: released
  ownerReferences:
  - apiVersion: akash.network/v2beta2
    controller: true
    kind: ProviderHost
    name: wrong.released.test
    uid: 07be0b80-2ba7-4b67-9737-a2750b2ada5a
  uid: bbdfd85f-6909-4783-9168-fe057f1865b5
spec:
  externalPort: 80
  hostname: wrong.released.test
  lease: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27/5100001/1/1/akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  leaseNamespace: 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4
  routes:
  - kind: Ingress
    name: wrong.released.test
    namespace: 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4
    uid: 4cff4138-b58a-423c-8914-ee6a2f814e97
  serviceName: web
status:
  conditions:
  - lastTransitionTime: '2026-12-26T09:14:42Z'
    message: Service "web" exposes port 80 globally.
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: Resolved
  - lastTransitionTime: '2026-12-26T09:14:42Z'
    message: Ingress 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4/wrong.released.test is as planned.
    observedGeneration: 1
    reason: Routed
    status: 'True'
    type: Routed
  - lastTransitionTime: '2026-12-26T09:14:42Z'
    message: The Ingress has an address.
    observedGeneration: 1
    reason: Admitted
    status: 'True'
    type: Admitted
  - lastTransitionTime: '2026-12-26T09:14:42Z'
    message: Every option is in force.
    observedGeneration: 1
    reason: Enforced
    status: 'True'
    type: OptionsEnforced
  - lastTransitionTime: '2026-12-26T09:14:46Z'
    message: 'wrong.released.test leads to 192.0.2.7, which is not this provider. In place of its A, AAAA and CNAME records, create: wrong.released.test A 127.0.0.1. Found: wrong.released.test A 192.0.2.7.'
    observedGeneration: 1
    reason: PointsElsewhere
    status: 'False'
    type: DNSReady
  - lastTransitionTime: '2026-12-26T09:14:42Z'
    message: The hostname is routed.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  message: The hostname is routed.
  state: Active
---
# Read from a cluster in which d208999 ran, without managedFields and resourceVersion. Do not edit.
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameBinding
metadata:
  creationTimestamp: '2027-01-02T13:11:02Z'
  finalizers:
  - hostname.akash.network/route
  generation: 2
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100010'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: allowed.owned.released.test
  namespace: released
  ownerReferences:
  - apiVersion: akash.network/v2beta2
    controller: true
    kind: ProviderHost
    name: allowed.owned.released.test
    uid: 3705fa9c-ecef-4161-9783-09a99d260dcb
  uid: 15ded2b6-a4fb-458c-99bb-b4df1c7d6866
spec:
  externalPort: 80
  hostname: allowed.owned.released.test
  lease: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27/5100010/1/1/akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  leaseNamespace: 1jv4hg1rsfq2o5k0t66m8l9k8hbeo4titamsb92jlql10
  routes:
  - kind: Ingress
    name: allowed.owned.released.test
    namespace: 1jv4hg1rsfq2o5k0t66m8l9k8hbeo4titamsb92jlql10
    uid: 2b914052-c575-4ce3-9a11-7d6fb7492051
  serviceName: web
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:11:02Z'
    message: Service "web" exposes port 80 globally.
    observedGeneration: 2
    reason: Resolved
    status: 'True'
    type: Resolved
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: Ingress 1jv4hg1rsfq2o5k0t66m8l9k8hbeo4titamsb92jlql10/allowed.owned.released.test is up to date.
    observedGeneration: 2
    reason: Routed
    status: 'True'
    type: Routed
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: The Ingress has an address.
    observedGeneration: 2
    reason: Admitted
    status: 'True'
    type: Admitted
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: Every option is in force.
    observedGeneration: 2
    reason: Enforced
    status: 'True'
    type: OptionsEnforced
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: The route is admitted, and its Service has a ready endpoint.
    observedGeneration: 2
    reason: Serving
    status: 'True'
    type: Serving
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: 'allowed.owned.released.test points to this provider: allowed.owned.released.test A 127.0.0.1.'
    observedGeneration: 2
    reason: PointsHere
    status: 'True'
    type: DNSReady
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: The hostname is routed.
    observedGeneration: 2
    reason: Ready
    status: 'True'
    type: Ready
  history:
  - message: The Ingress has an address.
    reason: Admitted
    status: 'True'
    time: '2027-01-02T13:11:03Z'
    type: Admitted
  - message: The route is admitted, and its Service has a ready endpoint.
    reason: Serving
    status: 'True'
    time: '2027-01-02T13:11:03Z'
    type: Serving
  - message: Ingress 1jv4hg1rsfq2o5k0t66m8l9k8hbeo4titamsb92jlql10/allowed.owned.released.test is up to date.
    reason: Routed
    status: 'True'
    time: '2027-01-02T13:11:03Z'
    type: Routed
  - message: The Ingress waits for the proxy to admit it.
    reason: Starting
    status: Unknown
    time: '2027-01-02T13:11:03Z'
    type: Serving
  - message: The route waits for the TXT records that say who may use the domain.
    reason: LookingUp
    status: 'False'
    time: '2027-01-02T13:11:02Z'
    type: Routed
  - message: There is no route. The route waits for the TXT records that say who may use the domain.
    reason: NotRouted
    status: 'False'
    time: '2027-01-02T13:11:02Z'
    type: Serving
  message: The hostname is routed.
  state: Active
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameBinding
metadata:
  creationTimestamp: '2027-01-02T13:11:03Z'
  finalizers:
  - hostname.akash.network/route
  generation: 2
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100011'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: blocked.released.test
  namespace: released
  ownerReferences:
  - apiVersion: akash.network/v2beta2
    controller: true
    kind: ProviderHost
    name: blocked.released.test
    uid: 2808cae5-0e12-448c-b08b-7d60f21bd150
  uid: 96f35e81-13b7-44fb-8cb2-a0afc6fce3ba
spec:
  externalPort: 80
  hostname: blocked.released.test
  lease: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27/5100011/1/1/akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  leaseNamespace: u28u2sveu14md45r3g78nvnbbpphn6n679li4uaiojlv2
  restrictions:
    block:
      by: kim
      policy: abuse
      policyCreated: '2027-01-02T13:11:07Z'
      reason: Phishing report 77
  routes: []
  serviceName: web
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: Service "web" exposes port 80 globally.
    observedGeneration: 2
    reason: Resolved
    status: 'True'
    type: Resolved
  - lastTransitionTime: '2027-01-02T13:11:07Z'
    message: 'HostnamePolicy abuse blocks the hostname. Reason: "Phishing report 77". Blocked by kim.'
    observedGeneration: 2
    reason: Blocked
    status: 'False'
    type: Routed
  - lastTransitionTime: '2027-01-02T13:11:07Z'
    message: The hostname is blocked, so it has no route.
    observedGeneration: 2
    reason: NotRouted
    status: Unknown
    type: Admitted
  - lastTransitionTime: '2027-01-02T13:11:07Z'
    message: The hostname is blocked, so it has no route.
    observedGeneration: 2
    reason: NotRouted
    status: Unknown
    type: OptionsEnforced
  - lastTransitionTime: '2027-01-02T13:11:07Z'
    message: 'There is no route. HostnamePolicy abuse blocks the hostname. Reason: "Phishing report 77". Blocked by kim.'
    observedGeneration: 2
    reason: NotRouted
    status: 'False'
    type: Serving
  - lastTransitionTime: '2027-01-02T13:11:07Z'
    message: 'HostnamePolicy abuse blocks the hostname. Reason: "Phishing report 77". Blocked by kim.'
    observedGeneration: 2
    reason: Blocked
    status: 'False'
    type: Ready
  history:
  - message: 'HostnamePolicy abuse blocks the hostname. Reason: "Phishing report 77". Blocked by kim.'
    reason: Blocked
    status: 'False'
    time: '2027-01-02T13:11:07Z'
    type: Routed
  - message: 'There is no route. HostnamePolicy abuse blocks the hostname. Reason: "Phishing report 77". Blocked by kim.'
    reason: NotRouted
    status: 'False'
    time: '2027-01-02T13:11:07Z'
    type: Serving
  - message: The Ingress has an address.
    reason: Admitted
    status: 'True'
    time: '2027-01-02T13:11:03Z'
    type: Admitted
  - message: The route is admitted, and its Service has a ready endpoint.
    reason: Serving
    status: 'True'
    time: '2027-01-02T13:11:03Z'
    type: Serving
  - message: The hostname is routed.
    reason: Ready
    status: 'True'
    time: '2027-01-02T13:11:03Z'
    type: Ready
  message: 'HostnamePolicy abuse blocks the hostname. Reason: "Phishing report 77". Blocked by kim.'
  state: Blocked
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameBinding
metadata:
  creationTimestamp: '2027-01-02T13:11:02Z'
  finalizers:
  - hostname.akash.network/route
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100009'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: cors.envoy.released.test
  namespace: released
  ownerReferences:
  - apiVersion: akash.network/v2beta2
    controller: true
    kind: ProviderHost
    name: cors.envoy.released.test
    uid: 9f44f7c5-1db9-4475-96fa-dbf3b3506863
  uid: 61dfe3e5-92c5-416a-b305-f7f256ca4f83
spec:
  externalPort: 80
  hostname: cors.envoy.released.test
  lease: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27/5100009/1/1/akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  leaseNamespace: 6497r8mlg8sm1bqrs1769puc97npitde76vsro491s22i
  routes:
  - kind: HTTPRoute
    name: cors.envoy.released.test
    namespace: 6497r8mlg8sm1bqrs1769puc97npitde76vsro491s22i
    uid: 99090591-52be-484e-a9d8-0a16ae2b1253
  serviceName: web
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:11:02Z'
    message: Service "web" exposes port 80 globally.
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: Resolved
  - lastTransitionTime: '2027-01-02T13:11:02Z'
    message: HTTPRoute 6497r8mlg8sm1bqrs1769puc97npitde76vsro491s22i/cors.envoy.released.test is up to date.
    observedGeneration: 1
    reason: Routed
    status: 'True'
    type: Routed
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: The Gateway has accepted the HTTPRoute.
    observedGeneration: 1
    reason: Admitted
    status: 'True'
    type: Admitted
  - lastTransitionTime: '2027-01-02T13:11:02Z'
    message: 'Not in force on the HTTPRoute: max_body_size. The cause: Envoy can limit a body only by buffering it, which breaks WebSockets and streaming uploads.'
    observedGeneration: 1
    reason: Unsupported
    status: 'False'
    type: OptionsEnforced
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: The route is admitted, and its Service has a ready endpoint.
    observedGeneration: 1
    reason: Serving
    status: 'True'
    type: Serving
  - lastTransitionTime: '2027-01-02T13:11:02Z'
    message: The hostname is routed.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  history:
  - message: The Gateway has accepted the HTTPRoute.
    reason: Admitted
    status: 'True'
    time: '2027-01-02T13:11:03Z'
    type: Admitted
  - message: The route is admitted, and its Service has a ready endpoint.
    reason: Serving
    status: 'True'
    time: '2027-01-02T13:11:03Z'
    type: Serving
  - message: 'cors is not in force on the HTTPRoute, because the Gateway has not reported on the SecurityPolicy yet. Not in force on the HTTPRoute: max_body_size, read_timeout. For max_body_size: Envoy can limit a body only by buffering it, which breaks WebSockets and streaming uploads. For read_timeout: the Gateway has not reported on the BackendTrafficPolicy yet.'
    reason: Unsupported
    status: 'False'
    time: '2027-01-02T13:11:02Z'
    type: OptionsEnforced
  message: The hostname is routed.
  state: Active
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameBinding
metadata:
  creationTimestamp: '2027-01-02T13:11:01Z'
  finalizers:
  - hostname.akash.network/route
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100006'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: cors.released.test
  namespace: released
  ownerReferences:
  - apiVersion: akash.network/v2beta2
    controller: true
    kind: ProviderHost
    name: cors.released.test
    uid: 0cebda3f-0e5a-486d-8fb9-e8e6edbb68c8
  uid: 368f6794-5a6f-4910-97ac-2d571840e106
spec:
  externalPort: 80
  hostname: cors.released.test
  lease: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27/5100006/1/1/akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  leaseNamespace: 1t2an694p6umrhrftjdlg7h2u3revvqhcprn9gd4aivfi
  routes:
  - kind: Ingress
    name: cors.released.test
    namespace: 1t2an694p6umrhrftjdlg7h2u3revvqhcprn9gd4aivfi
    uid: c2021fdc-16fb-41a0-9b41-7747062acb8d
  serviceName: web
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:11:01Z'
    message: Service "web" exposes port 80 globally.
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: Resolved
  - lastTransitionTime: '2027-01-02T13:11:01Z'
    message: Ingress 1t2an694p6umrhrftjdlg7h2u3revvqhcprn9gd4aivfi/cors.released.test is up to date.
    observedGeneration: 1
    reason: Routed
    status: 'True'
    type: Routed
  - lastTransitionTime: '2027-01-02T13:11:01Z'
    message: The Ingress has an address.
    observedGeneration: 1
    reason: Admitted
    status: 'True'
    type: Admitted
  - lastTransitionTime: '2027-01-02T13:11:01Z'
    message: Every option is in force.
    observedGeneration: 1
    reason: Enforced
    status: 'True'
    type: OptionsEnforced
  - lastTransitionTime: '2027-01-02T13:11:01Z'
    message: The route is admitted, and its Service has a ready endpoint.
    observedGeneration: 1
    reason: Serving
    status: 'True'
    type: Serving
  - lastTransitionTime: '2027-01-02T13:11:01Z'
    message: The hostname is routed.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  history:
  - message: The Ingress has an address.
    reason: Admitted
    status: 'True'
    time: '2027-01-02T13:11:01Z'
    type: Admitted
  - message: The route is admitted, and its Service has a ready endpoint.
    reason: Serving
    status: 'True'
    time: '2027-01-02T13:11:01Z'
    type: Serving
  - message: The hostname is routed.
    reason: Ready
    status: 'True'
    time: '2027-01-02T13:11:01Z'
    type: Ready
  message: The hostname is routed.
  state: Active
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameBinding
metadata:
  creationTimestamp: '2027-01-02T13:11:02Z'
  finalizers:
  - hostname.akash.network/route
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100007'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: envoy.released.test
  namespace: released
  ownerReferences:
  - apiVersion: akash.network/v2beta2
    controller: true
    kind: ProviderHost
    name: envoy.released.test
    uid: e95b2efc-e9ac-4db7-85a9-fcaeacf4b7e6
  uid: c9a95e1a-db0d-4369-ba89-963855653d44
spec:
  externalPort: 80
  hostname: envoy.released.test
  lease: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27/5100007/1/1/akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  leaseNamespace: p3grejjoakolgenkahvtn4qgvcph16g8j824od9c2m5c6
  routes:
  - kind: HTTPRoute
    name: envoy.released.test
    namespace: p3grejjoakolgenkahvtn4qgvcph16g8j824od9c2m5c6
    uid: cf95a9f8-de27-4c3b-aa57-5a9d63df8926
  serviceName: web
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:11:01Z'
    message: Service "web" exposes port 80 globally.
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: Resolved
  - lastTransitionTime: '2027-01-02T13:11:02Z'
    message: HTTPRoute p3grejjoakolgenkahvtn4qgvcph16g8j824od9c2m5c6/envoy.released.test is up to date.
    observedGeneration: 1
    reason: Routed
    status: 'True'
    type: Routed
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: The Gateway has accepted the HTTPRoute.
    observedGeneration: 1
    reason: Admitted
    status: 'True'
    type: Admitted
  - lastTransitionTime: '2027-01-02T13:11:02Z'
    message: 'Not in force on the HTTPRoute: max_body_size. The cause: Envoy can limit a body only by buffering it, which breaks WebSockets and streaming uploads.'
    observedGeneration: 1
    reason: Unsupported
    status: 'False'
    type: OptionsEnforced
  - lastTransitionTime: '2027-01-02T13:11:02Z'
    message: The route is admitted, and its Service has a ready endpoint.
    observedGeneration: 1
    reason: Serving
    status: 'True'
    type: Serving
  - lastTransitionTime: '2027-01-02T13:11:02Z'
    message: The hostname is routed.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  history:
  - message: The Gateway has accepted the HTTPRoute.
    reason: Admitted
    status: 'True'
    time: '2027-01-02T13:11:03Z'
    type: Admitted
  - message: The route is admitted, and its Service has a ready endpoint.
    reason: Serving
    status: 'True'
    time: '2027-01-02T13:11:02Z'
    type: Serving
  - message: 'Not in force on the HTTPRoute: max_body_size, read_timeout. For max_body_size: Envoy can limit a body only by buffering it, which breaks WebSockets and streaming uploads. For read_timeout: the Gateway has not reported on the BackendTrafficPolicy yet.'
    reason: Unsupported
    status: 'False'
    time: '2027-01-02T13:11:02Z'
    type: OptionsEnforced
  message: The hostname is routed.
  state: Active
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameBinding
metadata:
  creationTimestamp: '2027-01-02T13:11:04Z'
  finalizers:
  - hostname.akash.network/route
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100014'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: gateway.tls.released.test
  namespace: released
  ownerReferences:
  - apiVersion: akash.network/v2beta2
    controller: true
    kind: ProviderHost
    name: gateway.tls.released.test
    uid: 9b572d06-dca9-4575-a106-f60a9474f063
  uid: e9c35bf9-a861-4e35-9f8f-82c8f7a8558f
spec:
  externalPort: 80
  hostname: gateway.tls.released.test
  lease: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27/5100014/1/1/akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  leaseNamespace: sph05tcoggb8u4coctmsunj5q4otu83krd3rofj1kspi6
  routes:
  - kind: HTTPRoute
    name: gateway.tls.released.test
    namespace: sph05tcoggb8u4coctmsunj5q4otu83krd3rofj1kspi6
    uid: c89b8cca-0c1c-4dd9-9ac0-3b731e0d7b37
  serviceName: web
status:
  certificateExpiry: '2031-01-01T00:00:00Z'
  conditions:
  - lastTransitionTime: '2027-01-02T13:11:04Z'
    message: Service "web" exposes port 80 globally.
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: Resolved
  - lastTransitionTime: '2027-01-02T13:11:04Z'
    message: HTTPRoute sph05tcoggb8u4coctmsunj5q4otu83krd3rofj1kspi6/gateway.tls.released.test is up to date.
    observedGeneration: 1
    reason: Routed
    status: 'True'
    type: Routed
  - lastTransitionTime: '2027-01-02T13:11:07Z'
    message: The Gateway has accepted the HTTPRoute.
    observedGeneration: 1
    reason: Admitted
    status: 'True'
    type: Admitted
  - lastTransitionTime: '2027-01-02T13:11:04Z'
    message: 'Not in force on the HTTPRoute: max_body_size. The cause: Envoy can limit a body only by buffering it, which breaks WebSockets and streaming uploads.'
    observedGeneration: 1
    reason: Unsupported
    status: 'False'
    type: OptionsEnforced
  - lastTransitionTime: '2027-01-02T13:11:04Z'
    message: The route is admitted, and its Service has a ready endpoint.
    observedGeneration: 1
    reason: Serving
    status: 'True'
    type: Serving
  - lastTransitionTime: '2027-01-02T13:11:07Z'
    message: The certificate is valid until 2031-01-01T00:00:00Z. cert-manager renews it.
    observedGeneration: 1
    reason: Issued
    status: 'True'
    type: CertificateReady
  - lastTransitionTime: '2027-01-02T13:11:04Z'
    message: The hostname is routed.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  history:
  - message: The certificate is valid until 2031-01-01T00:00:00Z. cert-manager renews it.
    reason: Issued
    status: 'True'
    time: '2027-01-02T13:11:07Z'
    type: CertificateReady
  - message: The Gateway has accepted the HTTPRoute.
    reason: Admitted
    status: 'True'
    time: '2027-01-02T13:11:07Z'
    type: Admitted
  - message: The Gateway has not reported on the HTTPRoute yet. If this lasts, check its controller.
    reason: AwaitingController
    status: Unknown
    time: '2027-01-02T13:11:07Z'
    type: Admitted
  - message: The certificate is valid until 2031-01-01T00:00:00Z. The Gateway has not reported on the ListenerSet yet. If this lasts, check that its controller supports ListenerSets.
    reason: AwaitingController
    status: Unknown
    time: '2027-01-02T13:11:07Z'
    type: CertificateReady
  - message: The Gateway has accepted the HTTPRoute.
    reason: Admitted
    status: 'True'
    time: '2027-01-02T13:11:05Z'
    type: Admitted
  - message: 'Not in force on the HTTPRoute: max_body_size, read_timeout. For max_body_size: Envoy can limit a body only by buffering it, which breaks WebSockets and streaming uploads. For read_timeout: the Gateway has not reported on the BackendTrafficPolicy yet.'
    reason: Unsupported
    status: 'False'
    time: '2027-01-02T13:11:04Z'
    type: OptionsEnforced
  - message: Certificate akash-gateway/gateway.tls.released.test is being issued. If this lasts, check BackendReady of HostnameOperator tls-gateway.
    reason: Issuing
    status: 'False'
    time: '2027-01-02T13:11:04Z'
    type: CertificateReady
  message: The hostname is routed.
  state: Active
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameBinding
metadata:
  creationTimestamp: '2027-01-02T13:10:57Z'
  deletionGracePeriodSeconds: 0
  deletionTimestamp: '2027-01-02T13:10:59Z'
  finalizers:
  - hostname.akash.network/route
  generation: 2
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100015'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: held.released.test
  namespace: released
  ownerReferences:
  - apiVersion: akash.network/v2beta2
    controller: true
    kind: ProviderHost
    name: held.released.test
    uid: 6ae81780-3e27-433e-a002-d46c1afdc14b
  uid: a6169a99-d1f3-46f1-99ca-8c4edc905e71
spec:
  externalPort: 80
  hostname: held.released.test
  lease: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27/5100015/1/1/akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  leaseNamespace: 068q6u8t4die4n17b7jds0fjlscgschdaqc41i8k5s5tm
  routes:
  - kind: Ingress
    name: held.released.test
    namespace: 068q6u8t4die4n17b7jds0fjlscgschdaqc41i8k5s5tm
    uid: 93fd2bd1-5e6e-4fe1-97dc-89c5b93a1f5b
  serviceName: web
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:11:00Z'
    message: The ProviderHost is gone. Ingress 068q6u8t4die4n17b7jds0fjlscgschdaqc41i8k5s5tm/held.released.test will be deleted, because no ProviderHost asks for it. It is held until staff release it, because over half of all hostnames vanished together.
    observedGeneration: 2
    reason: RemovalStuck
    status: 'False'
    type: Progressing
  - lastTransitionTime: '2027-01-02T13:10:57Z'
    message: The route is admitted, and its Service has a ready endpoint.
    observedGeneration: 2
    reason: Serving
    status: 'True'
    type: Serving
  - lastTransitionTime: '2027-01-02T13:10:59Z'
    message: The ProviderHost is gone. Ingress 068q6u8t4die4n17b7jds0fjlscgschdaqc41i8k5s5tm/held.released.test will be deleted, because no ProviderHost asks for it. It is held until staff release it, because over half of all hostnames vanished together.
    observedGeneration: 2
    reason: Removing
    status: 'False'
    type: Ready
  history:
  - message: The ProviderHost is gone. Ingress 068q6u8t4die4n17b7jds0fjlscgschdaqc41i8k5s5tm/held.released.test will be deleted, because no ProviderHost asks for it. It is held until staff release it, because over half of all hostnames vanished together.
    reason: RemovalStuck
    status: 'False'
    time: '2027-01-02T13:11:00Z'
    type: Progressing
  - message: The ProviderHost is gone. Ingress 068q6u8t4die4n17b7jds0fjlscgschdaqc41i8k5s5tm/held.released.test will be deleted, because no ProviderHost asks for it. It stays for 5 s, in case one is created again.
    reason: Removing
    status: 'False'
    time: '2027-01-02T13:10:59Z'
    type: Ready
  - message: The Ingress has an address.
    reason: Admitted
    status: 'True'
    time: '2027-01-02T13:10:57Z'
    type: Admitted
  - message: The route is admitted, and its Service has a ready endpoint.
    reason: Serving
    status: 'True'
    time: '2027-01-02T13:10:57Z'
    type: Serving
  - message: The hostname is routed.
    reason: Ready
    status: 'True'
    time: '2027-01-02T13:10:57Z'
    type: Ready
  message: The ProviderHost is gone. Ingress 068q6u8t4die4n17b7jds0fjlscgschdaqc41i8k5s5tm/held.released.test will be deleted, because no ProviderHost asks for it. It is held until staff release it, because over half of all hostnames vanished together.
  state: Removing
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameBinding
metadata:
  creationTimestamp: '2027-01-02T13:11:03Z'
  finalizers:
  - hostname.akash.network/route
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100012'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: ingress.tls.released.test
  namespace: released
  ownerReferences:
  - apiVersion: akash.network/v2beta2
    controller: true
    kind: ProviderHost
    name: ingress.tls.released.test
    uid: adfb0f4d-233a-41ee-b576-d9c52ed6d758
  uid: 7ed5fa43-fbf9-4608-8385-76531e961b6e
spec:
  externalPort: 80
  hostname: ingress.tls.released.test
  lease: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27/5100012/1/1/akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  leaseNamespace: ban4fc091dj6d1816kgddoudmg26nptu1oh745bqemsk0
  routes:
  - kind: Ingress
    name: ingress.tls.released.test
    namespace: ban4fc091dj6d1816kgddoudmg26nptu1oh745bqemsk0
    uid: b959854d-709f-48dd-bbb7-66002e2de3d0
  serviceName: web
status:
  certificateExpiry: '2031-01-01T00:00:00Z'
  conditions:
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: Service "web" exposes port 80 globally.
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: Resolved
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: Ingress ban4fc091dj6d1816kgddoudmg26nptu1oh745bqemsk0/ingress.tls.released.test is up to date.
    observedGeneration: 1
    reason: Routed
    status: 'True'
    type: Routed
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: The Ingress has an address.
    observedGeneration: 1
    reason: Admitted
    status: 'True'
    type: Admitted
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: Every option is in force.
    observedGeneration: 1
    reason: Enforced
    status: 'True'
    type: OptionsEnforced
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: The route is admitted, and its Service has a ready endpoint.
    observedGeneration: 1
    reason: Serving
    status: 'True'
    type: Serving
  - lastTransitionTime: '2027-01-02T13:11:05Z'
    message: The certificate is valid until 2031-01-01T00:00:00Z. cert-manager renews it.
    observedGeneration: 1
    reason: Issued
    status: 'True'
    type: CertificateReady
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: The hostname is routed.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  history:
  - message: The certificate is valid until 2031-01-01T00:00:00Z. cert-manager renews it.
    reason: Issued
    status: 'True'
    time: '2027-01-02T13:11:05Z'
    type: CertificateReady
  - message: The Ingress has an address.
    reason: Admitted
    status: 'True'
    time: '2027-01-02T13:11:03Z'
    type: Admitted
  - message: The route is admitted, and its Service has a ready endpoint.
    reason: Serving
    status: 'True'
    time: '2027-01-02T13:11:03Z'
    type: Serving
  - message: Certificate ban4fc091dj6d1816kgddoudmg26nptu1oh745bqemsk0/ingress.tls.released.test is being issued. If this lasts, check BackendReady of HostnameOperator tls-ingress.
    reason: Issuing
    status: 'False'
    time: '2027-01-02T13:11:03Z'
    type: CertificateReady
  - message: At most 20 certificates are issued at a time, and 5 for one owner. This one waits for its turn.
    reason: Queued
    status: 'False'
    time: '2027-01-02T13:11:03Z'
    type: CertificateReady
  message: The hostname is routed.
  state: Active
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameBinding
metadata:
  creationTimestamp: '2027-01-02T13:11:02Z'
  finalizers:
  - hostname.akash.network/route
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100008'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: office.envoy.released.test
  namespace: released
  ownerReferences:
  - apiVersion: akash.network/v2beta2
    controller: true
    kind: ProviderHost
    name: office.envoy.released.test
    uid: ee89d6be-0d78-4e71-95fc-8e69e36db888
  uid: d0d8a2f2-d68e-4b1f-a2ba-5f3be4ba556c
spec:
  externalPort: 80
  hostname: office.envoy.released.test
  lease: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27/5100008/1/1/akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  leaseNamespace: q1ua5imkls6oeh0b5kglvc5tv61spk43i2mb77qea4m9e
  restrictions:
    allowFrom:
      cidrs:
      - 203.0.113.0/24
      - 2001:db8::/32
      policy: office
      policyCreated: '2027-01-02T13:11:01Z'
  routes:
  - kind: HTTPRoute
    name: office.envoy.released.test
    namespace: q1ua5imkls6oeh0b5kglvc5tv61spk43i2mb77qea4m9e
    uid: 7eb9531a-cf53-454b-9e59-d7e5bc7782a1
  serviceName: web
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:11:02Z'
    message: Service "web" exposes port 80 globally.
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: Resolved
  - lastTransitionTime: '2027-01-02T13:11:02Z'
    message: HTTPRoute q1ua5imkls6oeh0b5kglvc5tv61spk43i2mb77qea4m9e/office.envoy.released.test is up to date.
    observedGeneration: 1
    reason: Routed
    status: 'True'
    type: Routed
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: The Gateway has accepted the HTTPRoute.
    observedGeneration: 1
    reason: Admitted
    status: 'True'
    type: Admitted
  - lastTransitionTime: '2027-01-02T13:11:02Z'
    message: 'Not in force on the HTTPRoute: max_body_size. The cause: Envoy can limit a body only by buffering it, which breaks WebSockets and streaming uploads.'
    observedGeneration: 1
    reason: Unsupported
    status: 'False'
    type: OptionsEnforced
  - lastTransitionTime: '2027-01-02T13:11:02Z'
    message: The route is admitted, and its Service has a ready endpoint.
    observedGeneration: 1
    reason: Serving
    status: 'True'
    type: Serving
  - lastTransitionTime: '2027-01-02T13:11:02Z'
    message: The hostname is routed.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  history:
  - message: The Gateway has accepted the HTTPRoute.
    reason: Admitted
    status: 'True'
    time: '2027-01-02T13:11:03Z'
    type: Admitted
  - message: HTTPRoute q1ua5imkls6oeh0b5kglvc5tv61spk43i2mb77qea4m9e/office.envoy.released.test is up to date.
    reason: Routed
    status: 'True'
    time: '2027-01-02T13:11:02Z'
    type: Routed
  - message: The Gateway has not reported on the HTTPRoute yet. If this lasts, check its controller.
    reason: AwaitingController
    status: Unknown
    time: '2027-01-02T13:11:02Z'
    type: Admitted
  - message: The route is admitted, and its Service has a ready endpoint.
    reason: Serving
    status: 'True'
    time: '2027-01-02T13:11:02Z'
    type: Serving
  - message: The Gateway has accepted the HTTPRoute.
    reason: Admitted
    status: 'True'
    time: '2027-01-02T13:11:02Z'
    type: Admitted
  - message: allowFrom is not in force on the HTTPRoute, because the Gateway has not reported on the SecurityPolicy yet. So that route serves no one.
    reason: PolicyNotEnforced
    status: 'False'
    time: '2027-01-02T13:11:02Z'
    type: Routed
  - message: 'allowFrom is not in force on the HTTPRoute, because the Gateway has not reported on the SecurityPolicy yet. Not in force on the HTTPRoute: max_body_size, read_timeout. For max_body_size: Envoy can limit a body only by buffering it, which breaks WebSockets and streaming uploads. For read_timeout: the Gateway has not reported on the BackendTrafficPolicy yet.'
    reason: Unsupported
    status: 'False'
    time: '2027-01-02T13:11:02Z'
    type: OptionsEnforced
  message: The hostname is routed.
  state: Active
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameBinding
metadata:
  creationTimestamp: '2027-01-02T13:11:01Z'
  finalizers:
  - hostname.akash.network/route
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100031'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: office.released.test
  namespace: released
  ownerReferences:
  - apiVersion: akash.network/v2beta2
    controller: true
    kind: ProviderHost
    name: office.released.test
    uid: 3df25493-0432-4c04-a7a1-b6771b90755e
  uid: 533c0673-73d5-4e58-b064-e630a8a890fd
spec:
  externalPort: 80
  hostname: office.released.test
  lease: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27/5100031/1/1/akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  leaseNamespace: 81ktmsnmcs59r0mrkabhp7f5unlrfk37h19svjbllfa50
  restrictions:
    allowFrom:
      cidrs:
      - 203.0.113.0/24
      - 2001:db8::/32
      policy: office
      policyCreated: '2027-01-02T13:11:01Z'
  routes:
  - kind: Ingress
    name: office.released.test
    namespace: 81ktmsnmcs59r0mrkabhp7f5unlrfk37h19svjbllfa50
    uid: 2cfe9d54-90d6-4440-85d2-cc7a94f766af
  serviceName: web
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:11:01Z'
    message: Service "web" exposes port 80 globally.
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: Resolved
  - lastTransitionTime: '2027-01-02T13:11:01Z'
    message: Ingress 81ktmsnmcs59r0mrkabhp7f5unlrfk37h19svjbllfa50/office.released.test is up to date.
    observedGeneration: 1
    reason: Routed
    status: 'True'
    type: Routed
  - lastTransitionTime: '2027-01-02T13:11:01Z'
    message: The Ingress has an address.
    observedGeneration: 1
    reason: Admitted
    status: 'True'
    type: Admitted
  - lastTransitionTime: '2027-01-02T13:11:01Z'
    message: Every option is in force.
    observedGeneration: 1
    reason: Enforced
    status: 'True'
    type: OptionsEnforced
  - lastTransitionTime: '2027-01-02T13:11:01Z'
    message: The route is admitted, and its Service has a ready endpoint.
    observedGeneration: 1
    reason: Serving
    status: 'True'
    type: Serving
  - lastTransitionTime: '2027-01-02T13:11:01Z'
    message: The hostname is routed.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  history:
  - message: The Ingress has an address.
    reason: Admitted
    status: 'True'
    time: '2027-01-02T13:11:01Z'
    type: Admitted
  - message: The route is admitted, and its Service has a ready endpoint.
    reason: Serving
    status: 'True'
    time: '2027-01-02T13:11:01Z'
    type: Serving
  - message: The hostname is routed.
    reason: Ready
    status: 'True'
    time: '2027-01-02T13:11:01Z'
    type: Ready
  message: The hostname is routed.
  state: Active
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameBinding
metadata:
  creationTimestamp: '2027-01-02T13:11:03Z'
  finalizers:
  - hostname.akash.network/route
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100030'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: refused.owned.released.test
  namespace: released
  ownerReferences:
  - apiVersion: akash.network/v2beta2
    controller: true
    kind: ProviderHost
    name: refused.owned.released.test
    uid: 8449e16b-5c0f-469e-879a-2f53b4c12ede
  uid: 99cbd305-354f-47cd-92f2-7116688afa64
spec:
  externalPort: 80
  hostname: refused.owned.released.test
  lease: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27/5100030/1/1/akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  leaseNamespace: 43qm7bqvo0ob7hfq2kg5oa9u73ofoib91gud8s7dblo4q
  routes: []
  serviceName: web
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: Service "web" exposes port 80 globally.
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: Resolved
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: 'The domain''s TXT record does not list this lease''s owner. It lists only other accounts. If it is your domain, add: _akash-owner.refused.owned.released.test TXT "akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27". Found: "akash12hpj2ma26z3n6rud8x0c5uwjeqh90wgmylejyn".'
    observedGeneration: 1
    reason: OwnerNotAuthorized
    status: 'False'
    type: Routed
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: There is no route yet.
    observedGeneration: 1
    reason: NotRouted
    status: Unknown
    type: Admitted
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: There is no route yet.
    observedGeneration: 1
    reason: NotRouted
    status: Unknown
    type: OptionsEnforced
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: 'There is no route. The domain''s TXT record does not list this lease''s owner. It lists only other accounts. If it is your domain, add: _akash-owner.refused.owned.released.test TXT "akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27". Found: "akash12hpj2ma26z3n6rud8x0c5uwjeqh90wgmylejyn".'
    observedGeneration: 1
    reason: NotRouted
    status: 'False'
    type: Serving
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: 'refused.owned.released.test points to this provider: refused.owned.released.test A 127.0.0.1.'
    observedGeneration: 1
    reason: PointsHere
    status: 'True'
    type: DNSReady
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: 'The domain''s TXT record does not list this lease''s owner. It lists only other accounts. If it is your domain, add: _akash-owner.refused.owned.released.test TXT "akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27". Found: "akash12hpj2ma26z3n6rud8x0c5uwjeqh90wgmylejyn".'
    observedGeneration: 1
    reason: OwnerNotAuthorized
    status: 'False'
    type: Ready
  history:
  - message: 'The domain''s TXT record does not list this lease''s owner. It lists only other accounts. If it is your domain, add: _akash-owner.refused.owned.released.test TXT "akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27". Found: "akash12hpj2ma26z3n6rud8x0c5uwjeqh90wgmylejyn".'
    reason: OwnerNotAuthorized
    status: 'False'
    time: '2027-01-02T13:11:03Z'
    type: Routed
  - message: The route waits for the TXT records that say who may use the domain.
    reason: LookingUp
    status: 'False'
    time: '2027-01-02T13:11:03Z'
    type: Routed
  - message: There is no route. The route waits for the TXT records that say who may use the domain.
    reason: NotRouted
    status: 'False'
    time: '2027-01-02T13:11:03Z'
    type: Serving
  message: 'The domain''s TXT record does not list this lease''s owner. It lists only other accounts. If it is your domain, add: _akash-owner.refused.owned.released.test TXT "akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27". Found: "akash12hpj2ma26z3n6rud8x0c5uwjeqh90wgmylejyn".'
  state: Failed
---
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameBinding
metadata:
  creationTimestamp: '2027-01-02T13:11:04Z'
  finalizers:
  - hostname.akash.network/route
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100013'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: unset.tls.released.test
  namespace: released
  ownerReferences:
  - apiVersion: akash.network/v2beta2
    controller: true
    kind: ProviderHost
    name: unset.tls.released.test
    uid: 4edc8dd8-3584-4e2b-9b77-f82824906b13
  uid: f7bebf22-2d43-4522-be6b-7fc8a41cccbb
spec:
  externalPort: 80
  hostname: unset.tls.released.test
  lease: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27/5100013/1/1/akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  leaseNamespace: 7obaiu96bshthua0ccb76u46j45m9109okjqaa1ct99ik
  routes:
  - kind: HTTPRoute
    name: unset.tls.released.test
    namespace: 7obaiu96bshthua0ccb76u46j45m9109okjqaa1ct99ik
    uid: 5350140b-ce27-4b11-9aae-879901e9c59b
  serviceName: web
status:
  certificateExpiry: '2031-01-01T00:00:00Z'
  conditions:
  - lastTransitionTime: '2027-01-02T13:11:03Z'
    message: Service "web" exposes port 80 globally.
    observedGeneration: 1
    reason: Resolved
    status: 'True'
    type: Resolved
  - lastTransitionTime: '2027-01-02T13:11:04Z'
    message: HTTPRoute 7obaiu96bshthua0ccb76u46j45m9109okjqaa1ct99ik/unset.tls.released.test is up to date.
    observedGeneration: 1
    reason: Routed
    status: 'True'
    type: Routed
  - lastTransitionTime: '2027-01-02T13:11:07Z'
    message: The Gateway has accepted the HTTPRoute.
    observedGeneration: 1
    reason: Admitted
    status: 'True'
    type: Admitted
  - lastTransitionTime: '2027-01-02T13:11:04Z'
    message: 'Not in force on the HTTPRoute: max_body_size. The cause: Envoy can limit a body only by buffering it, which breaks WebSockets and streaming uploads.'
    observedGeneration: 1
    reason: Unsupported
    status: 'False'
    type: OptionsEnforced
  - lastTransitionTime: '2027-01-02T13:11:04Z'
    message: The route is admitted, and its Service has a ready endpoint.
    observedGeneration: 1
    reason: Serving
    status: 'True'
    type: Serving
  - lastTransitionTime: '2027-01-02T13:11:07Z'
    message: The certificate is valid until 2031-01-01T00:00:00Z. cert-manager renews it.
    observedGeneration: 1
    reason: Issued
    status: 'True'
    type: CertificateReady
  - lastTransitionTime: '2027-01-02T13:11:04Z'
    message: The hostname is routed.
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  history:
  - message: The certificate is valid until 2031-01-01T00:00:00Z. cert-manager renews it.
    reason: Issued
    status: 'True'
    time: '2027-01-02T13:11:07Z'
    type: CertificateReady
  - message: The Gateway has accepted the HTTPRoute.
    reason: Admitted
    status: 'True'
    time: '2027-01-02T13:11:07Z'
    type: Admitted
  - message: The Gateway has not reported on the HTTPRoute yet. If this lasts, check its controller.
    reason: AwaitingController
    status: Unknown
    time: '2027-01-02T13:11:07Z'
    type: Admitted
  - message: The certificate is valid until 2031-01-01T00:00:00Z. The Gateway has not reported on the ListenerSet yet. If this lasts, check that its controller supports ListenerSets.
    reason: AwaitingController
    status: Unknown
    time: '2027-01-02T13:11:07Z'
    type: CertificateReady
  - message: The Gateway has accepted the HTTPRoute.
    reason: Admitted
    status: 'True'
    time: '2027-01-02T13:11:04Z'
    type: Admitted
  - message: The route is admitted, and its Service has a ready endpoint.
    reason: Serving
    status: 'True'
    time: '2027-01-02T13:11:04Z'
    type: Serving
  - message: 'Not in force on the HTTPRoute: max_body_size, read_timeout. For max_body_size: Envoy can limit a body only by buffering it, which breaks WebSockets and streaming uploads. For read_timeout: the Gateway has not reported on the BackendTrafficPolicy yet.'
    reason: Unsupported
    status: 'False'
    time: '2027-01-02T13:11:04Z'
    type: OptionsEnforced
  - message: Certificate 7obaiu96bshthua0ccb76u46j45m9109okjqaa1ct99ik/unset.tls.released.test is being issued. If this lasts, check BackendReady of HostnameOperator tls-unset.
    reason: Issuing
    status: 'False'
    time: '2027-01-02T13:11:04Z'
    type: CertificateReady
  message: The hostname is routed.
  state: Active
