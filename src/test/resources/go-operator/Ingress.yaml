# What the Go operator sends for a tenant with default options, less the namespace and labels.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: HOSTNAME
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: "1048576"
    nginx.ingress.kubernetes.io/proxy-next-upstream: error timeout
    nginx.ingress.kubernetes.io/proxy-next-upstream-timeout: "60"
    nginx.ingress.kubernetes.io/proxy-next-upstream-tries: "3"
    nginx.ingress.kubernetes.io/proxy-read-timeout: "60"
    nginx.ingress.kubernetes.io/proxy-send-timeout: "60"
spec:
  ingressClassName: akash-ingress-class
  rules:
    - host: HOSTNAME
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
