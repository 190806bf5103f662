# Read from a cluster in which a516801 ran, without managedFields and resourceVersion. Do not edit.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  annotations:
    hostname.akash.network/hostname: gateway.released.test
  creationTimestamp: '2026-12-26T09:14:45Z'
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
  uid: 8130d636-b83f-4aa3-aae5-8f11158fbe78
spec:
  dnsNames:
  - gateway.released.test
  issuerRef:
    group: cert-manager.io
    kind: Issuer
    name: own
  secretName: gateway.released.test-hostname-operator-tls
status:
  conditions:
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: Certificate is up to date and has not expired
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  notAfter: '2031-01-01T00:00:00Z'
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  annotations:
    hostname.akash.network/hostname: ingress.released.test
  creationTimestamp: '2026-12-26T09:14:43Z'
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100002'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: ingress.released.test
  namespace: u2ct260afpd8hbh8aut2lgj3037o8nh6ljubealjvvfc2
  ownerReferences:
  - apiVersion: networking.k8s.io/v1
    kind: Ingress
    name: ingress.released.test
    uid: 314bfd4d-bb6a-42cc-8653-c76ee0d3fde7
  uid: d060f7c1-afeb-468e-9fe9-4266d0808b71
spec:
  dnsNames:
  - ingress.released.test
  issuerRef:
    group: cert-manager.io
    kind: ClusterIssuer
    name: letsencrypt
  secretName: ingress.released.test-hostname-operator-tls
status:
  conditions:
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: Certificate is up to date and has not expired
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  notAfter: '2031-01-01T00:00:00Z'
---
# Read from a cluster in which d208999 ran, without managedFields and resourceVersion. Do not edit.
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  annotations:
    hostname.akash.network/hostname: unset.tls.released.test
  creationTimestamp: '2027-01-02T13:11:04Z'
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
  uid: be199ef4-ba88-49e8-829c-26cfa11359aa
spec:
  dnsNames:
  - unset.tls.released.test
  issuerRef:
    group: cert-manager.io
    kind: ClusterIssuer
    name: released-envoy
  secretName: unset.tls.released.test-hostname-operator-tls
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:11:06Z'
    message: Certificate is up to date and has not expired
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  notAfter: '2031-01-01T00:00:00Z'
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  annotations:
    hostname.akash.network/hostname: gateway.tls.released.test
    hostname.akash.network/manifest-namespace: released
  creationTimestamp: '2027-01-02T13:11:04Z'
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
  uid: 181d123c-856c-4bc9-bb7a-4981bcdc07b8
spec:
  dnsNames:
  - gateway.tls.released.test
  issuerRef:
    group: cert-manager.io
    kind: ClusterIssuer
    name: released-envoy
  secretName: gateway.tls.released.test-hostname-operator-tls
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:11:06Z'
    message: Certificate is up to date and has not expired
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  notAfter: '2031-01-01T00:00:00Z'
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  annotations:
    hostname.akash.network/hostname: ingress.tls.released.test
  creationTimestamp: '2027-01-02T13:11:03Z'
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100012'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: ingress.tls.released.test
  namespace: ban4fc091dj6d1816kgddoudmg26nptu1oh745bqemsk0
  ownerReferences:
  - apiVersion: networking.k8s.io/v1
    kind: Ingress
    name: ingress.tls.released.test
    uid: b959854d-709f-48dd-bbb7-66002e2de3d0
  uid: a078c30b-1ad3-429f-8bde-98b6a2331377
spec:
  dnsNames:
  - ingress.tls.released.test
  issuerRef:
    group: cert-manager.io
    kind: ClusterIssuer
    name: released-envoy
  secretName: ingress.tls.released.test-hostname-operator-tls
status:
  conditions:
  - lastTransitionTime: '2027-01-02T13:11:05Z'
    message: Certificate is up to date and has not expired
    observedGeneration: 1
    reason: Ready
    status: 'True'
    type: Ready
  notAfter: '2031-01-01T00:00:00Z'
