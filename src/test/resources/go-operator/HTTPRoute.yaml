# What the Go operator sends for a tenant with default options, less the namespace and labels.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: HOSTNAME
  annotations:
    nginx.org/client-max-body-size: "1048576"
    nginx.org/proxy-buffer-size: 16k
    nginx.org/proxy-next-upstream: error timeout
    nginx.org/proxy-next-upstream-timeout: 60s
    nginx.org/proxy-next-upstream-tries: "3"
    nginx.org/proxy-read-timeout: "60"
    nginx.org/proxy-send-timeout: "60"
spec:
  parentRefs:
    - {group: gateway.networking.k8s.io, kind: Gateway, namespace: akash-gateway, name: akash-gateway}
  hostnames: [HOSTNAME]
  rules:
    - matches: [{path: {type: PathPrefix, value: /}}]
      backendRefs: [{name: web, port: 80}]
