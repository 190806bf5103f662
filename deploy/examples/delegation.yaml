# An issuer for tenants who delegate their challenges to acme.<your domain>. See docs/domains.md.
apiVersion: cert-manager.io/v1
kind: ClusterIssuer
metadata:
  name: delegated-domains
spec:
  acme:
    server: https://acme-v02.api.letsencrypt.org/directory
    privateKeySecretRef: {name: delegated-domains-account}
    solvers:
      - dns01:
          cnameStrategy: Follow
          # Replace this with the solver of your wildcard's issuer, such as cloudflare or route53.
          rfc2136:
            nameserver: ns.provider.example.com:53
            tsigKeyName: updates
            tsigAlgorithm: HMACSHA256
            tsigSecretSecretRef: {name: tsig, key: key}
