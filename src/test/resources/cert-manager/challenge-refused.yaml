# Written by cert-manager 1.19.1 after Pebble had refused the order.
kind: Challenge
metadata:
  generation: 1
spec:
  dnsName: refused.cdn.test
  issuerRef:
    group: cert-manager.io
    kind: ClusterIssuer
    name: tenant-domains
status:
  presented: false
  processing: false
  reason: 'Error accepting authorization: acme: authorization error for refused.cdn.test: 403 urn:ietf:params:acme:error:unauthorized: Non-200 status code from HTTP: http://refused.cdn.test:80/.well-known/acme-challenge/kBd6CIyxMbmY52betKr9G2TwNFs5uyvxT6ZP6_18CEQ
    returned 403'
  state: invalid
