# Routes everything under apps.example.com through a Gateway that is not NGINX Gateway Fabric.
apiVersion: hostname.akash.network/v1alpha1
kind: HostnameOperator
metadata:
  name: apps
  namespace: lease
spec:
  domains: [apps.example.com]
  mode: gateway-api
  gateway:
    name: akash-gateway
    namespace: akash-gateway
    provider: standard
