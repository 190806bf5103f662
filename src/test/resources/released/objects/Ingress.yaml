# Read from a cluster in which a516801 ran, without managedFields and resourceVersion. Do not edit.
kind: Ingress
apiVersion: networking.k8s.io/v1
metadata:
  name: checked.released.test
  namespace: 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4
  uid: 16a238c8-54d4-452f-89af-b43167545e93
  generation: 1
  creationTimestamp: '2026-12-26T09:14:42Z'
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100001'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: '1048576'
    nginx.ingress.kubernetes.io/proxy-next-upstream: error timeout
    nginx.ingress.kubernetes.io/proxy-next-upstream-timeout: '60'
    nginx.ingress.kubernetes.io/proxy-next-upstream-tries: '3'
    nginx.ingress.kubernetes.io/proxy-read-timeout: '60'
    nginx.ingress.kubernetes.io/proxy-send-timeout: '60'
spec:
  ingressClassName: akash-ingress-class
  rules:
  - host: checked.released.test
    http:
      paths:
      - path: /
        pathType: Prefix
        backend:
          service:
            name: web
            port:
              number: 80
status:
  loadBalancer:
    ingress:
    - ip: 127.0.0.1
---
kind: Ingress
apiVersion: networking.k8s.io/v1
metadata:
  name: paused.released.test
  namespace: 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4
  uid: af9c8cc3-f025-4f36-945a-a59fd0901295
  generation: 2
  creationTimestamp: '2026-12-26T09:14:42Z'
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100001'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  annotations:
    hostname.akash.network/paused: 'true'
    nginx.ingress.kubernetes.io/proxy-body-size: '1048576'
    nginx.ingress.kubernetes.io/proxy-next-upstream: error timeout
    nginx.ingress.kubernetes.io/proxy-next-upstream-timeout: '60'
    nginx.ingress.kubernetes.io/proxy-next-upstream-tries: '3'
    nginx.ingress.kubernetes.io/proxy-read-timeout: '60'
    nginx.ingress.kubernetes.io/proxy-send-timeout: '60'
spec:
  ingressClassName: debugging
  rules:
  - host: paused.released.test
    http:
      paths:
      - path: /
        pathType: Prefix
        backend:
          service:
            name: web
            port:
              number: 80
status:
  loadBalancer:
    ingress:
    - ip: 127.0.0.1
---
kind: Ingress
apiVersion: networking.k8s.io/v1
metadata:
  name: plain.released.test
  namespace: 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4
  uid: 06b865f9-bdbf-4baa-803a-f18687d76ab7
  generation: 1
  creationTimestamp: '2026-12-26T09:14:43Z'
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100001'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: '1048576'
    nginx.ingress.kubernetes.io/proxy-next-upstream: error timeout
    nginx.ingress.kubernetes.io/proxy-next-upstream-timeout: '60'
    nginx.ingress.kubernetes.io/proxy-next-upstream-tries: '3'
    nginx.ingress.kubernetes.io/proxy-read-timeout: '60'
    nginx.ingress.kubernetes.io/proxy-send-timeout: '60'
spec:
  ingressClassName: akash-ingress-class
  rules:
  - host: plain.released.test
    http:
      paths:
      - path: /
        pathType: Prefix
        backend:
          service:
            name: web
            port:
              number: 80
status:
  loadBalancer:
    ingress:
    - ip: 127.0.0.1
---
kind: Ingress
apiVersion: networking.k8s.io/v1
metadata:
  name: wrong.released.test
  namespace: 9d3l5p66v3n5e8fadhmbko2iaove7njadf6haskhcv9a4
  uid: 4cff4138-b58a-423c-8914-ee6a2f814e97
  generation: 1
  creationTimestamp: '2026-12-26T09:14:42Z'
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100001'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: '1048576'
    nginx.ingress.kubernetes.io/proxy-next-upstream: error timeout
    nginx.ingress.kubernetes.io/proxy-next-upstream-timeout: '60'
    nginx.ingress.kubernetes.io/proxy-next-upstream-tries: '3'
    nginx.ingress.kubernetes.io/proxy-read-timeout: '60'
    nginx.ingress.kubernetes.io/proxy-send-timeout: '60'
spec:
  ingressClassName: akash-ingress-class
  rules:
  - host: wrong.released.test
    http:
      paths:
      - path: /
        pathType: Prefix
        backend:
          service:
            name: web
            port:
              number: 80
status:
  loadBalancer:
    ingress:
    - ip: 127.0.0.1
---
kind: Ingress
apiVersion: networking.k8s.io/v1
metadata:
  name: ingress.released.test
  namespace: u2ct260afpd8hbh8aut2lgj3037o8nh6ljubealjvvfc2
  uid: 314bfd4d-bb6a-42cc-8653-c76ee0d3fde7
  generation: 2
  creationTimestamp: '2026-12-26T09:14:43Z'
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100002'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  annotations:
    example.com/team: red
    hostname.akash.network/managed-annotations: example.com/team
    nginx.ingress.kubernetes.io/proxy-body-size: '104857600'
    nginx.ingress.kubernetes.io/proxy-next-upstream: error http_503
    nginx.ingress.kubernetes.io/proxy-next-upstream-timeout: '2'
    nginx.ingress.kubernetes.io/proxy-next-upstream-tries: '5'
    nginx.ingress.kubernetes.io/proxy-read-timeout: '5'
    nginx.ingress.kubernetes.io/proxy-send-timeout: '90'
spec:
  ingressClassName: akash-ingress-class
  tls:
  - hosts:
    - ingress.released.test
    secretName: ingress.released.test-hostname-operator-tls
  rules:
  - host: ingress.released.test
    http:
      paths:
      - path: /
        pathType: Prefix
        backend:
          service:
            name: web
            port:
              number: 80
status:
  loadBalancer:
    ingress:
    - ip: 127.0.0.1
---
kind: Ingress
apiVersion: networking.k8s.io/v1
metadata:
  name: both.released.test
  namespace: u9p20mrfc4j20i4j4td91t8ja4jl6g0cqe976rtkcav3q
  uid: 1de35144-6344-447e-8628-7c78efd47e3e
  generation: 1
  creationTimestamp: '2026-12-26T09:14:42Z'
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100004'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: '1048576'
    nginx.ingress.kubernetes.io/proxy-next-upstream: error timeout
    nginx.ingress.kubernetes.io/proxy-next-upstream-timeout: '0'
    nginx.ingress.kubernetes.io/proxy-next-upstream-tries: '3'
    nginx.ingress.kubernetes.io/proxy-read-timeout: '60'
    nginx.ingress.kubernetes.io/proxy-send-timeout: '60'
spec:
  ingressClassName: akash-ingress-class
  rules:
  - host: both.released.test
    http:
      paths:
      - path: /
        pathType: Prefix
        backend:
          service:
            name: web
            port:
              number: 80
status:
  loadBalancer:
    ingress:
    - ip: 127.0.0.1
---
# Read from a cluster in which d208999 ran, without managedFields and resourceVersion. Do not edit.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  annotations:
    hostname.akash.network/held-for: released
    nginx.ingress.kubernetes.io/proxy-body-size: '1048576'
    nginx.ingress.kubernetes.io/proxy-next-upstream: error timeout
    nginx.ingress.kubernetes.io/proxy-next-upstream-timeout: '60'
    nginx.ingress.kubernetes.io/proxy-next-upstream-tries: '3'
    nginx.ingress.kubernetes.io/proxy-read-timeout: '60'
    nginx.ingress.kubernetes.io/proxy-send-timeout: '60'
  creationTimestamp: '2027-01-02T13:10:57Z'
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100015'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
    hostname.akash.network/deletion-held: MassDeletion
  name: held.released.test
  namespace: 068q6u8t4die4n17b7jds0fjlscgschdaqc41i8k5s5tm
  uid: 93fd2bd1-5e6e-4fe1-97dc-89c5b93a1f5b
spec:
  ingressClassName: akash-ingress-class
  rules:
  - host: held.released.test
    http:
      paths:
      - backend:
          service:
            name: web
            port:
              number: 80
        path: /
        pathType: Prefix
status:
  loadBalancer:
    ingress:
    - ip: 127.0.0.1
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: '2097152'
    nginx.ingress.kubernetes.io/proxy-next-upstream: ''
    nginx.ingress.kubernetes.io/proxy-next-upstream-timeout: '0'
    nginx.ingress.kubernetes.io/proxy-next-upstream-tries: '0'
    nginx.ingress.kubernetes.io/proxy-read-timeout: '90'
    nginx.ingress.kubernetes.io/proxy-send-timeout: '60'
  creationTimestamp: '2027-01-02T13:11:03Z'
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100010'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: allowed.owned.released.test
  namespace: 1jv4hg1rsfq2o5k0t66m8l9k8hbeo4titamsb92jlql10
  uid: 2b914052-c575-4ce3-9a11-7d6fb7492051
spec:
  ingressClassName: akash-ingress-class
  rules:
  - host: allowed.owned.released.test
    http:
      paths:
      - backend:
          service:
            name: web
            port:
              number: 80
        path: /
        pathType: Prefix
status:
  loadBalancer:
    ingress:
    - ip: 127.0.0.1
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  annotations:
    hostname.akash.network/policy-annotations: nginx.ingress.kubernetes.io/cors-allow-credentials,nginx.ingress.kubernetes.io/cors-allow-headers,nginx.ingress.kubernetes.io/cors-allow-methods,nginx.ingress.kubernetes.io/cors-allow-origin,nginx.ingress.kubernetes.io/cors-max-age,nginx.ingress.kubernetes.io/enable-cors
    nginx.ingress.kubernetes.io/cors-allow-credentials: 'true'
    nginx.ingress.kubernetes.io/cors-allow-headers: Authorization,Content-Type
    nginx.ingress.kubernetes.io/cors-allow-methods: GET,HEAD,POST,PUT,PATCH,DELETE,OPTIONS
    nginx.ingress.kubernetes.io/cors-allow-origin: https://app.example.com
    nginx.ingress.kubernetes.io/cors-max-age: '600'
    nginx.ingress.kubernetes.io/enable-cors: 'true'
    nginx.ingress.kubernetes.io/proxy-body-size: '2097152'
    nginx.ingress.kubernetes.io/proxy-next-upstream: ''
    nginx.ingress.kubernetes.io/proxy-next-upstream-timeout: '0'
    nginx.ingress.kubernetes.io/proxy-next-upstream-tries: '0'
    nginx.ingress.kubernetes.io/proxy-read-timeout: '120'
    nginx.ingress.kubernetes.io/proxy-send-timeout: '60'
  creationTimestamp: '2027-01-02T13:11:01Z'
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100006'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: cors.released.test
  namespace: 1t2an694p6umrhrftjdlg7h2u3revvqhcprn9gd4aivfi
  uid: c2021fdc-16fb-41a0-9b41-7747062acb8d
spec:
  ingressClassName: akash-ingress-class
  rules:
  - host: cors.released.test
    http:
      paths:
      - backend:
          service:
            name: web
            port:
              number: 80
        path: /
        pathType: Prefix
status:
  loadBalancer:
    ingress:
    - ip: 127.0.0.1
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  annotations:
    hostname.akash.network/allow-from: 203.0.113.0/24,2001:db8::/32
    hostname.akash.network/allow-from-annotations: nginx.ingress.kubernetes.io/whitelist-source-range
    hostname.akash.network/allow-from-controller: k8s.io/ingress-nginx
    nginx.ingress.kubernetes.io/proxy-body-size: '2097152'
    nginx.ingress.kubernetes.io/proxy-next-upstream: ''
    nginx.ingress.kubernetes.io/proxy-next-upstream-timeout: '0'
    nginx.ingress.kubernetes.io/proxy-next-upstream-tries: '0'
    nginx.ingress.kubernetes.io/proxy-read-timeout: '90'
    nginx.ingress.kubernetes.io/proxy-send-timeout: '60'
    nginx.ingress.kubernetes.io/whitelist-source-range: 203.0.113.0/24,2001:db8::/32
  creationTimestamp: '2027-01-02T13:11:01Z'
  generation: 1
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100031'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: office.released.test
  namespace: 81ktmsnmcs59r0mrkabhp7f5unlrfk37h19svjbllfa50
  uid: 2cfe9d54-90d6-4440-85d2-cc7a94f766af
spec:
  ingressClassName: akash-ingress-class
  rules:
  - host: office.released.test
    http:
      paths:
      - backend:
          service:
            name: web
            port:
              number: 80
        path: /
        pathType: Prefix
status:
  loadBalancer:
    ingress:
    - ip: 127.0.0.1
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: '2097152'
    nginx.ingress.kubernetes.io/proxy-next-upstream: ''
    nginx.ingress.kubernetes.io/proxy-next-upstream-timeout: '0'
    nginx.ingress.kubernetes.io/proxy-next-upstream-tries: '0'
    nginx.ingress.kubernetes.io/proxy-read-timeout: '90'
    nginx.ingress.kubernetes.io/proxy-send-timeout: '60'
  creationTimestamp: '2027-01-02T13:11:03Z'
  generation: 2
  labels:
    akash.network: 'true'
    akash.network/lease.id.dseq: '5100012'
    akash.network/lease.id.gseq: '1'
    akash.network/lease.id.oseq: '1'
    akash.network/lease.id.owner: akash15745vczur53teyxl4k05u250tfvp0lvdcfqx27
    akash.network/lease.id.provider: akash1xmz9es9ay9ln9x2m3q8dlu0alxf0ltce7ykjfx
  name: ingress.tls.released.test
  namespace: ban4fc091dj6d1816kgddoudmg26nptu1oh745bqemsk0
  uid: b959854d-709f-48dd-bbb7-66002e2de3d0
spec:
  ingressClassName: akash-ingress-class
  rules:
  - host: ingress.tls.released.test
    http:
      paths:
      - backend:
          service:
            name: web
            port:
              number: 80
        path: /
        pathType: Prefix
  tls:
  - hosts:
    - ingress.tls.released.test
    secretName: ingress.tls.released.test-hostname-operator-tls
status:
  loadBalancer:
    ingress:
    - ip: 127.0.0.1
