# Written by cert-manager 1.19.1 after Pebble had refused the order.
kind: Certificate
metadata:
  generation: 1
spec:
  issuerRef:
    group: cert-manager.io
    kind: ClusterIssuer
    name: tenant-domains
status:
  conditions:
  - lastTransitionTime: '2027-01-04T05:49:47Z'
    message: 'The certificate request has failed to complete and will be retried: Failed to wait for order resource "refused.cdn.test-1-2505554148" to become ready: order is in "invalid" state: '
    observedGeneration: 1
    reason: Failed
    status: 'False'
    type: Issuing
  - lastTransitionTime: '2027-01-04T05:49:27Z'
    message: Issuing certificate as Secret does not exist
    observedGeneration: 1
    reason: DoesNotExist
    status: 'False'
    type: Ready
  failedIssuanceAttempts: 1
  lastFailureTime: '2027-01-04T05:49:47Z'
  nextPrivateKeySecretName: refused.cdn.test-4nmn4
