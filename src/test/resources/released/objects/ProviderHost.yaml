# Read from a cluster in which a516801 ran, without managedFields and resourceVersion. Do not edit.
apiVersion: akash.network/v2beta2
kind: ProviderHost
metadata:
  creationTimestamp: '2026-12-26T09:14:09Z'
  generation: 1
  name: both.released.test
  namespace: released
  uid: a9e4269a-7e76-405f-b127-6785b4de5fef
spec:
  dseq: 5100004
  external_port: 80
  gseq: 1
  hostname: both.released.test
  oseq: 1
  owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
  provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  service_name: web
---
apiVersion: akash.network/v2beta2
kind: ProviderHost
metadata:
  creationTimestamp: '2026-12-26T09:14:08Z'
  generation: 1
  name: checked.released.test
  namespace: released
  uid: 32fddb56-b16c-4ca7-891b-26a5231252a5
spec:
  dseq: 5100001
  external_port: 80
  gseq: 1
  hostname: checked.released.test
  oseq: 1
  owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
  provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  service_name: web
---
apiVersion: akash.network/v2beta2
kind: ProviderHost
metadata:
  creationTimestamp: '2026-12-26T09:14:09Z'
  generation: 1
  name: closed.released.test
  namespace: released
  uid: 454ae663-023b-469d-89e3-0c3a75e77bfd
spec:
  dseq: 5100005
  external_port: 80
  gseq: 1
  hostname: closed.released.test
  oseq: 1
  owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
  provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  service_name: web
---
apiVersion: akash.network/v2beta2
kind: ProviderHost
metadata:
  creationTimestamp: '2026-12-26T09:14:08Z'
  generation: 1
  name: gateway.released.test
  namespace: released
  uid: d1063770-6e68-4359-a078-703aa1ec8bce
spec:
  dseq: 5100003
  external_port: 80
  gseq: 1
  hostname: gateway.released.test
  oseq: 1
  owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
  provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  service_name: web
---
apiVersion: akash.network/v2beta2
kind: ProviderHost
metadata:
  creationTimestamp: '2026-12-26T09:14:08Z'
  generation: 1
  name: ingress.released.test
  namespace: released
  uid: f0609dc3-1b04-41b9-beb9-b0d43d547e7a
spec:
  dseq: 5100002
  external_port: 80
  gseq: 1
  hostname: ingress.released.test
  oseq: 1
  owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
  provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  service_name: web
---
apiVersion: akash.network/v2beta2
kind: ProviderHost
metadata:
  creationTimestamp: '2026-12-26T09:14:08Z'
  generation: 1
  name: paused.released.test
  namespace: released
  uid: 42ac91e6-8dea-4c01-a0e9-3f1dded98486
spec:
  dseq: 5100001
  external_port: 80
  gseq: 1
  hostname: paused.released.test
  oseq: 1
  owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
  provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  service_name: web
---
apiVersion: akash.network/v2beta2
kind: ProviderHost
metadata:
  creationTimestamp: '2026-12-26T09:14:08Z'
  generation: 1
  name: plain.released.test
  namespace: released
  uid: 4b0a0519-4de1-4584-9d28-3bcfb565f945
spec:
  dseq: 5100001
  external_port: 80
  gseq: 1
  hostname: plain.released.test
  oseq: 1
  owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
  provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  service_name: web
---
apiVersion: akash.network/v2beta2
kind: ProviderHost
metadata:
  creationTimestamp: '2026-12-26T09:14:08Z'
  generation: 1
  name: suspended.released.test
  namespace: released
  uid: 6dcd3965-4b30-4c76-b6ff-86ceb9a828f2
spec:
  dseq: 5100001
  external_port: 80
  gseq: 1
  hostname: suspended.released.test
  oseq: 1
  owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
  provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  service_name: web
---
apiVersion: akash.network/v2beta2
kind: ProviderHost
metadata:
  creationTimestamp: '2026-12-26T09:14:08Z'
  generation: 1
  name: wrong.released.test
  namespace: released
  uid: 07be0b80-2ba7-4b67-9737-a2750b2ada5a
spec:
  dseq: 5100001
  external_port: 80
  gseq: 1
  hostname: wrong.released.test
  oseq: 1
  owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
  provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  service_name: web
---
# Read from a cluster in which d208999 ran, without managedFields and resourceVersion. Do not edit.
apiVersion: akash.network/v2beta2
kind: ProviderHost
metadata:
  creationTimestamp: '2027-01-02T13:11:02Z'
  generation: 1
  name: allowed.owned.released.test
  namespace: released
  uid: 3705fa9c-ecef-4161-9783-09a99d260dcb
spec:
  dseq: 5100010
  external_port: 80
  gseq: 1
  hostname: allowed.owned.released.test
  oseq: 1
  owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
  provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  service_name: web
---
apiVersion: akash.network/v2beta2
kind: ProviderHost
metadata:
  creationTimestamp: '2027-01-02T13:11:03Z'
  generation: 1
  name: blocked.released.test
  namespace: released
  uid: 2808cae5-0e12-448c-b08b-7d60f21bd150
spec:
  dseq: 5100011
  external_port: 80
  gseq: 1
  hostname: blocked.released.test
  oseq: 1
  owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
  provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  service_name: web
---
apiVersion: akash.network/v2beta2
kind: ProviderHost
metadata:
  creationTimestamp: '2027-01-02T13:11:02Z'
  generation: 1
  name: cors.envoy.released.test
  namespace: released
  uid: 9f44f7c5-1db9-4475-96fa-dbf3b3506863
spec:
  dseq: 5100009
  external_port: 80
  gseq: 1
  hostname: cors.envoy.released.test
  oseq: 1
  owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
  provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  service_name: web
---
apiVersion: akash.network/v2beta2
kind: ProviderHost
metadata:
  creationTimestamp: '2027-01-02T13:11:01Z'
  generation: 1
  name: cors.released.test
  namespace: released
  uid: 0cebda3f-0e5a-486d-8fb9-e8e6edbb68c8
spec:
  dseq: 5100006
  external_port: 80
  gseq: 1
  hostname: cors.released.test
  oseq: 1
  owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
  provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  service_name: web
---
apiVersion: akash.network/v2beta2
kind: ProviderHost
metadata:
  creationTimestamp: '2027-01-02T13:11:01Z'
  generation: 1
  name: envoy.released.test
  namespace: released
  uid: e95b2efc-e9ac-4db7-85a9-fcaeacf4b7e6
spec:
  dseq: 5100007
  external_port: 80
  gseq: 1
  hostname: envoy.released.test
  oseq: 1
  owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
  provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  service_name: web
---
apiVersion: akash.network/v2beta2
kind: ProviderHost
metadata:
  creationTimestamp: '2027-01-02T13:11:04Z'
  generation: 1
  name: gateway.tls.released.test
  namespace: released
  uid: 9b572d06-dca9-4575-a106-f60a9474f063
spec:
  dseq: 5100014
  external_port: 80
  gseq: 1
  hostname: gateway.tls.released.test
  oseq: 1
  owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
  provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  service_name: web
---
apiVersion: akash.network/v2beta2
kind: ProviderHost
metadata:
  creationTimestamp: '2027-01-02T13:11:03Z'
  generation: 1
  name: ingress.tls.released.test
  namespace: released
  uid: adfb0f4d-233a-41ee-b576-d9c52ed6d758
spec:
  dseq: 5100012
  external_port: 80
  gseq: 1
  hostname: ingress.tls.released.test
  oseq: 1
  owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
  provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  service_name: web
---
apiVersion: akash.network/v2beta2
kind: ProviderHost
metadata:
  creationTimestamp: '2027-01-02T13:11:02Z'
  generation: 1
  name: office.envoy.released.test
  namespace: released
  uid: ee89d6be-0d78-4e71-95fc-8e69e36db888
spec:
  dseq: 5100008
  external_port: 80
  gseq: 1
  hostname: office.envoy.released.test
  oseq: 1
  owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
  provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  service_name: web
---
apiVersion: akash.network/v2beta2
kind: ProviderHost
metadata:
  creationTimestamp: '2027-01-02T13:11:01Z'
  generation: 1
  name: office.released.test
  namespace: released
  uid: 3df25493-0432-4c04-a7a1-b6771b90755e
spec:
  dseq: 5100031
  external_port: 80
  gseq: 1
  hostname: office.released.test
  oseq: 1
  owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
  provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  service_name: web
---
apiVersion: akash.network/v2beta2
kind: ProviderHost
metadata:
  creationTimestamp: '2027-01-02T13:11:03Z'
  generation: 1
  name: refused.owned.released.test
  namespace: released
  uid: 8449e16b-5c0f-469e-879a-2f53b4c12ede
spec:
  dseq: 5100030
  external_port: 80
  gseq: 1
  hostname: refused.owned.released.test
  oseq: 1
  owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
  provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  service_name: web
---
apiVersion: akash.network/v2beta2
kind: ProviderHost
metadata:
  creationTimestamp: '2027-01-02T13:11:03Z'
  generation: 1
  name: unset.tls.released.test
  namespace: released
  uid: 4edc8dd8-3584-4e2b-9b77-f82824906b13
spec:
  dseq: 5100013
  external_port: 80
  gseq: 1
  hostname: unset.tls.released.test
  oseq: 1
  owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
  provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  service_name: web
