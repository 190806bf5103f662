# Read from a cluster in which a516801 ran, without managedFields and resourceVersion. Do not edit.
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  creationTimestamp: '2026-12-26T09:14:07Z'
  generation: 2
  name: released
  namespace: akash-gateway
  uid: d3595d24-9946-49af-bcd4-652ae55b7105
spec:
  allowedListeners:
    namespaces:
      from: All
  gatewayClassName: nginx
  listeners:
  - allowedRoutes:
      namespaces:
        from: All
    name: http
    port: 20004
    protocol: HTTP
status:
  conditions:
  - lastTransitionTime: '2026-01-01T00:00:00Z'
    message: Said by Fabric
    observedGeneration: 2
    reason: Accepted
    status: 'True'
    type: Programmed
---
# Read from a cluster in which d208999 ran, without managedFields and resourceVersion. Do not edit.
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  creationTimestamp: '2027-01-02T13:10:54Z'
  generation: 2
  name: released-envoy
  namespace: akash-gateway
  uid: a3ef268c-e650-4540-ac37-6acc79f5514f
spec:
  allowedListeners:
    namespaces:
      from: All
  gatewayClassName: released-envoy
  listeners:
  - allowedRoutes:
      namespaces:
        from: All
    name: http
    port: 20604
    protocol: HTTP
status:
  addresses:
  - type: IPAddress
    value: 127.0.0.1
  conditions:
  - lastTransitionTime: '2027-01-02T13:10:54Z'
    message: The Gateway has been scheduled
    observedGeneration: 2
    reason: Accepted
    status: 'True'
    type: Accepted
  - lastTransitionTime: '2027-01-02T13:10:54Z'
    message: Address assigned to the Gateway
    observedGeneration: 2
    reason: Programmed
    status: 'True'
    type: Programmed
