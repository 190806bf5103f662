# Generated. Do not edit: see docs/contributing.md.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: operator-hostname
  namespace: akash-services
  labels:
    app.kubernetes.io/name: hostname
    app.kubernetes.io/instance: hostname-service
    app.kubernetes.io/component: operator
    app.kubernetes.io/part-of: provider
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: operator-hostname
  namespace: akash-services
  labels:
    app.kubernetes.io/name: hostname
    app.kubernetes.io/instance: hostname-service
    app.kubernetes.io/component: operator
    app.kubernetes.io/part-of: provider
data:
  gateway-name: akash-gateway
  gateway-namespace: akash-gateway
  ingress-mode: gateway-api
  k8s-manifest-ns: lease
  leader-elect: "true"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: akash-operator-hostname
  labels:
    app.kubernetes.io/name: hostname
    app.kubernetes.io/instance: hostname-service
    app.kubernetes.io/component: operator
    app.kubernetes.io/part-of: provider
rules:
  - apiGroups:
      - networking.k8s.io
    resources:
      - ingresses
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
  - apiGroups:
      - gateway.networking.k8s.io
    resources:
      - httproutes
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
  - apiGroups:
      - networking.k8s.io
    resources:
      - ingressclasses
    verbs:
      - list
      - watch
  - apiGroups:
      - gateway.networking.k8s.io
    resources:
      - gateways
    verbs:
      - list
      - watch
  - apiGroups:
      - gateway.networking.k8s.io
    resources:
      - gatewayclasses
    verbs:
      - list
      - watch
  - apiGroups:
      - gateway.envoyproxy.io
    resources:
      - backendtrafficpolicies
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
  - apiGroups:
      - gateway.envoyproxy.io
    resources:
      - securitypolicies
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
  - apiGroups:
      - gateway.nginx.org
    resources:
      - clientsettingspolicies
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
  - apiGroups:
      - gateway.nginx.org
    resources:
      - proxysettingspolicies
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
  - apiGroups:
      - gateway.nginx.org
    resources:
      - snippetsfilters
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
  - apiGroups:
      - ""
    resources:
      - namespaces
    verbs:
      - list
      - watch
  - apiGroups:
      - networking.k8s.io
    resources:
      - networkpolicies
    verbs:
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - services
    verbs:
      - list
      - watch
  - apiGroups:
      - discovery.k8s.io
    resources:
      - endpointslices
    verbs:
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - pods
    verbs:
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - events
    verbs:
      - create
      - patch
  - apiGroups:
      - apiextensions.k8s.io
    resourceNames:
      - providerhosts.akash.network
      - hostnamepolicies.hostname.akash.network
    resources:
      - customresourcedefinitions
    verbs:
      - get
  - apiGroups:
      - authentication.k8s.io
    resources:
      - tokenreviews
    verbs:
      - create
  - apiGroups:
      - authorization.k8s.io
    resources:
      - subjectaccessreviews
    verbs:
      - create
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: akash-operator-hostname
  labels:
    app.kubernetes.io/name: hostname
    app.kubernetes.io/instance: hostname-service
    app.kubernetes.io/component: operator
    app.kubernetes.io/part-of: provider
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: akash-operator-hostname
subjects:
  - kind: ServiceAccount
    name: operator-hostname
    namespace: akash-services
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: akash-operator-hostname
  namespace: lease
  labels:
    app.kubernetes.io/name: hostname
    app.kubernetes.io/instance: hostname-service
    app.kubernetes.io/component: operator
    app.kubernetes.io/part-of: provider
rules:
  - apiGroups:
      - akash.network
    resources:
      - providerhosts
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - akash.network
    resources:
      - manifests
    verbs:
      - list
      - watch
  - apiGroups:
      - hostname.akash.network
    resources:
      - hostnamebindings
    verbs:
      - get
      - list
      - watch
      - create
      - patch
      - delete
  - apiGroups:
      - hostname.akash.network
    resources:
      - hostnamebindings/status
    verbs:
      - patch
  - apiGroups:
      - hostname.akash.network
    resources:
      - hostnameoperators
    verbs:
      - list
      - watch
      - create
  - apiGroups:
      - hostname.akash.network
    resources:
      - hostnameoperators/status
    verbs:
      - patch
  - apiGroups:
      - hostname.akash.network
    resources:
      - hostnamepolicies
    verbs:
      - list
      - watch
  - apiGroups:
      - hostname.akash.network
    resources:
      - hostnamepolicies/status
    verbs:
      - patch
  - apiGroups:
      - hostname.akash.network
    resources:
      - hostnamerecords
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - delete
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: akash-operator-hostname-election
  namespace: akash-services
  labels:
    app.kubernetes.io/name: hostname
    app.kubernetes.io/instance: hostname-service
    app.kubernetes.io/component: operator
    app.kubernetes.io/part-of: provider
rules:
  - apiGroups:
      - coordination.k8s.io
    resources:
      - leases
    verbs:
      - create
  - apiGroups:
      - coordination.k8s.io
    resourceNames:
      - hostname-operator
    resources:
      - leases
    verbs:
      - get
      - update
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: akash-operator-hostname
  namespace: lease
  labels:
    app.kubernetes.io/name: hostname
    app.kubernetes.io/instance: hostname-service
    app.kubernetes.io/component: operator
    app.kubernetes.io/part-of: provider
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: akash-operator-hostname
subjects:
  - kind: ServiceAccount
    name: operator-hostname
    namespace: akash-services
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: akash-operator-hostname-election
  namespace: akash-services
  labels:
    app.kubernetes.io/name: hostname
    app.kubernetes.io/instance: hostname-service
    app.kubernetes.io/component: operator
    app.kubernetes.io/part-of: provider
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: akash-operator-hostname-election
subjects:
  - kind: ServiceAccount
    name: operator-hostname
    namespace: akash-services
---
apiVersion: v1
kind: Service
metadata:
  name: operator-hostname
  namespace: akash-services
  labels:
    app.kubernetes.io/name: hostname
    app.kubernetes.io/instance: hostname-service
    app.kubernetes.io/component: operator
    app.kubernetes.io/part-of: provider
spec:
  selector:
    app.kubernetes.io/name: hostname
    app.kubernetes.io/instance: hostname-service
    app.kubernetes.io/component: operator
    app.kubernetes.io/part-of: provider
  ports:
    - name: rest
      port: 8080
      targetPort: rest
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: operator-hostname
  namespace: akash-services
  labels:
    app.kubernetes.io/name: hostname
    app.kubernetes.io/instance: hostname-service
    app.kubernetes.io/component: operator
    app.kubernetes.io/part-of: provider
spec:
  replicas: 2
  revisionHistoryLimit: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: hostname
      app.kubernetes.io/instance: hostname-service
      app.kubernetes.io/component: operator
      app.kubernetes.io/part-of: provider
  template:
    metadata:
      labels:
        app.kubernetes.io/name: hostname
        app.kubernetes.io/instance: hostname-service
        app.kubernetes.io/component: operator
        app.kubernetes.io/part-of: provider
      annotations:
        checksum/flags: 7a17394e334495249f6e07ea741ca82a00b3bd4c42ea86bb5f47da126fd759ac
    spec:
      serviceAccountName: operator-hostname
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: hostname
              app.kubernetes.io/instance: hostname-service
              app.kubernetes.io/component: operator
              app.kubernetes.io/part-of: provider
      containers:
        - name: operator-hostname
          image: hostname-operator:0.2.0
          imagePullPolicy: IfNotPresent
          env:
            - name: AP_GATEWAY_NAME
              valueFrom:
                configMapKeyRef:
                  name: operator-hostname
                  key: gateway-name
            - name: AP_GATEWAY_NAMESPACE
              valueFrom:
                configMapKeyRef:
                  name: operator-hostname
                  key: gateway-namespace
            - name: AP_INGRESS_MODE
              valueFrom:
                configMapKeyRef:
                  name: operator-hostname
                  key: ingress-mode
            - name: AP_K8S_MANIFEST_NS
              valueFrom:
                configMapKeyRef:
                  name: operator-hostname
                  key: k8s-manifest-ns
            - name: AP_LEADER_ELECT
              valueFrom:
                configMapKeyRef:
                  name: operator-hostname
                  key: leader-elect
            - name: AP_POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: AP_POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
          resources:
            limits:
              memory: 576Mi
            requests:
              cpu: 100m
              memory: 320Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop:
                - ALL
          volumeMounts:
            - name: tmp
              mountPath: /tmp
          args:
            - run
          ports:
            - name: rest
              containerPort: 8080
          startupProbe:
            httpGet:
              path: /health/started
              port: rest
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 90
          readinessProbe:
            httpGet:
              path: /health/ready
              port: rest
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet:
              path: /health/live
              port: rest
            periodSeconds: 20
            timeoutSeconds: 10
      volumes:
        - name: tmp
          emptyDir: {}
