# Traefik in the place of ingress-nginx: it has that proxy's namespace, labels and port name.
apiVersion: v1
kind: Namespace
metadata: {name: ingress-nginx, labels: {app.kubernetes.io/name: ingress-nginx}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: traefik, namespace: ingress-nginx}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: traefik}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
subjects: [{kind: ServiceAccount, name: traefik, namespace: ingress-nginx}]
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: traefik, namespace: ingress-nginx}
spec:
  selector: {matchLabels: {app.kubernetes.io/name: ingress-nginx}}
  template:
    metadata: {labels: {app.kubernetes.io/name: ingress-nginx, app.kubernetes.io/component: controller}}
    spec:
      serviceAccountName: traefik
      terminationGracePeriodSeconds: 2
      containers:
        - name: traefik
          image: localhost:5000/traefik:1
          args:
            - --global.checknewversion=false
            - --global.sendanonymoususage=false
            - --entrypoints.web.address=:8000
            - --entrypoints.websecure.address=:8443
            - --entrypoints.traefik.address=:8080
            - --ping=true
            - --providers.providersthrottleduration=200ms
            - --providers.kubernetesingressnginx.ingressclass=akash-ingress-class
            - --providers.kubernetesingressnginx.publishstatusaddress=10.200.0.1
          ports: [{name: http, containerPort: 8000, hostPort: 80}, {name: https, containerPort: 8443, hostPort: 443}]
          resources: {requests: {cpu: 500m}}
          readinessProbe: {httpGet: {path: /ping, port: 8080}, periodSeconds: 2, timeoutSeconds: 10}
