# HTTPS for tenants' own domains. docs/domains.md has the steps that come before this file.
# Replace ingress.provider.example.com with your provider's wildcard domain, in all three places.
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata:
  name: tenant-domains
spec:
  acme:
    server: https://acme-v02.api.letsencrypt.org/directory
    # An account of its own, so that tenants cannot use up the rate limits of the wildcard's account.
    privateKeySecretRef: {name: tenant-domains-account}
    solvers:
      - http01:
          gatewayHTTPRoute:
            # The default is a NodePort, which would open a port on every node.
            serviceType: ClusterIP
            parentRefs:
              - {kind: Gateway, name: akash-gateway, namespace: akash-gateway}
---
# The provider's own wildcard domain has a certificate already, so it is kept out.
# It inherits nothing from default: copy any mode, gateway, class or annotations that you have set there.
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameOperator
metadata:
  name: wildcard
  namespace: lease
spec:
  domains: [ingress.provider.example.com]
  dns:
    expect: [cname.ingress.provider.example.com]
---
# Every other hostname gets a certificate of its own, once it points here.
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameOperator
metadata:
  name: default
  namespace: lease
spec:
  dns:
    # Any name below the wildcard record will do. Tenants are told to make their hostname an alias of it.
    expect: [cname.ingress.provider.example.com]
  tls:
    issuerRef: {name: tenant-domains, kind: ClusterIssuer}
    placement: gateway
    caaIdentity: letsencrypt.org
