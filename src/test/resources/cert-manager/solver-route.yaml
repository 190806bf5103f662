# Written by cert-manager 1.19.1 for a renewal.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: cm-acme-http-solver-9dpcn
  namespace: akash-gateway
  labels:
    acme.cert-manager.io/http-domain: '894961212'
    acme.cert-manager.io/http-token: '1081413371'
    acme.cert-manager.io/http01-solver: 'true'
spec:
  hostnames:
  - renewed.cdn.test
  parentRefs:
  - group: gateway.networking.k8s.io
    kind: Gateway
    name: akash-gateway
    namespace: akash-gateway
  rules:
  - backendRefs:
    - group: ''
      kind: Service
      name: cm-acme-http-solver-xhvfg
      namespace: akash-gateway
      port: 8089
      weight: 1
    matches:
    - path:
        type: Exact
        value: /.well-known/acme-challenge/gb_zkEFeC9H69Pb8TOFqhcmISCrXTyq8lSLqWfpw9cs
