# HTTPS for tenants' own domains, for an installation without Helm. See docs/domains.md.
# Replace provider.example.com with your provider's domain.
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata:
  name: tenant-domains
spec:
  acme:
    server: https://acme-v02.api.letsencrypt.org/directory
    # An account of its own, so that tenants cannot use up the rate limits of the wildcard's account.
    privateKeySecretRef: {name: tenant-domains-account}
    # With Ingresses, replace gatewayHTTPRoute with this:
    #   ingress: {serviceType: ClusterIP, ingressClassName: akash-ingress-class}
    solvers:
      - http01:
          gatewayHTTPRoute:
            # The default is a NodePort, which would open a port on every node.
            serviceType: ClusterIP
            parentRefs:
              - {kind: Gateway, name: akash-gateway, namespace: akash-gateway}
---
# Each domain of a tenant gets a certificate of its own, once it points here.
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
