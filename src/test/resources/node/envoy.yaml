# The Gateway of provider v0.17: Envoy is a DaemonSet with a host port, in the Gateway's own namespace.
apiVersion: v1
kind: Namespace
metadata: {name: akash-gateway}
---
apiVersion: gateway.envoyproxy.io/v1alpha1
kind: EnvoyProxy
metadata: {name: akash, namespace: akash-gateway}
spec:
  concurrency: 1
  shutdown: {drainTimeout: 5s, minDrainDuration: 1s}
  provider:
    type: Kubernetes
    kubernetes:
      envoyService: {type: ClusterIP}
      envoyDaemonSet:
        container: {image: "localhost:5000/envoy:1", resources: {requests: {cpu: 500m}}}
        patch:
          type: StrategicMerge
          value: {spec: {template: {spec: {containers: [{name: envoy, ports: [{containerPort: 10080, hostPort: 80}]}]}}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: envoy}
spec:
  controllerName: gateway.envoyproxy.io/gatewayclass-controller
  parametersRef: {group: gateway.envoyproxy.io, kind: EnvoyProxy, name: akash, namespace: akash-gateway}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: akash-gateway, namespace: akash-gateway}
spec:
  gatewayClassName: envoy
  listeners: [{name: http, port: 80, protocol: HTTP, allowedRoutes: {namespaces: {from: All}}}]
