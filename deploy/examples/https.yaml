# The provider's own wildcard domain has a certificate already, so it is kept out.
# It inherits nothing from default: copy any mode, gateway, class or annotations that you have set there.
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameOperator
metadata:
  name: wildcard
  namespace: lease
spec:
  domains: [ingress.provider.example.com]
---
# Every other hostname gets one of its own, once it leads here.
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameOperator
metadata:
  name: default
  namespace: lease
spec:
  dns:
    expect: [provider.example.com]
  tls:
    issuerRef: {name: letsencrypt, kind: ClusterIssuer}
