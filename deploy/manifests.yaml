# Generated. Do not edit: see docs/contributing.md.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: hostname-operator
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
  name: hostname-operator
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
  take-over: "true"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: hostname-operator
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
  name: hostname-operator
  labels:
    app.kubernetes.io/name: hostname
    app.kubernetes.io/instance: hostname-service
    app.kubernetes.io/component: operator
    app.kubernetes.io/part-of: provider
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: hostname-operator
subjects:
  - kind: ServiceAccount
    name: hostname-operator
    namespace: akash-services
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: hostname-operator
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
  name: hostname-operator-election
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
kind: Role
metadata:
  name: hostname-operator-take-over
  namespace: akash-services
  labels:
    app.kubernetes.io/name: hostname
    app.kubernetes.io/instance: hostname-service
    app.kubernetes.io/component: operator
    app.kubernetes.io/part-of: provider
rules:
  - apiGroups:
      - ""
    resources:
      - pods
    verbs:
      - delete
  - apiGroups:
      - ""
    resourceNames:
      - operator-hostname
    resources:
      - services
    verbs:
      - get
      - create
      - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: hostname-operator
  namespace: lease
  labels:
    app.kubernetes.io/name: hostname
    app.kubernetes.io/instance: hostname-service
    app.kubernetes.io/component: operator
    app.kubernetes.io/part-of: provider
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: hostname-operator
subjects:
  - kind: ServiceAccount
    name: hostname-operator
    namespace: akash-services
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: hostname-operator-election
  namespace: akash-services
  labels:
    app.kubernetes.io/name: hostname
    app.kubernetes.io/instance: hostname-service
    app.kubernetes.io/component: operator
    app.kubernetes.io/part-of: provider
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: hostname-operator-election
subjects:
  - kind: ServiceAccount
    name: hostname-operator
    namespace: akash-services
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: hostname-operator-take-over
  namespace: akash-services
  labels:
    app.kubernetes.io/name: hostname
    app.kubernetes.io/instance: hostname-service
    app.kubernetes.io/component: operator
    app.kubernetes.io/part-of: provider
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: hostname-operator-take-over
subjects:
  - kind: ServiceAccount
    name: hostname-operator
    namespace: akash-services
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: hostname-operator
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
      hostname.akash.network/deployment: hostname-operator
  template:
    metadata:
      labels:
        app.kubernetes.io/name: hostname
        app.kubernetes.io/instance: hostname-service
        app.kubernetes.io/component: operator
        app.kubernetes.io/part-of: provider
        hostname.akash.network/deployment: hostname-operator
      annotations:
        checksum/flags: b0a0b0e9f61d0f2e2260d987c28c36b49fc2656ef8f42ecd57efcf85a654edb8
    spec:
      serviceAccountName: hostname-operator
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      volumes:
        - name: tmp
          emptyDir: {}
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
              hostname.akash.network/deployment: hostname-operator
      containers:
        - name: operator-hostname
          image: hostname-operator:0.2.0
          imagePullPolicy: IfNotPresent
          resources:
            limits:
              memory: 576Mi
            requests:
              cpu: 250m
              memory: 352Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop:
                - ALL
          volumeMounts:
            - name: tmp
              mountPath: /tmp
          env:
            - name: AP_GATEWAY_NAME
              valueFrom:
                configMapKeyRef:
                  name: hostname-operator
                  key: gateway-name
            - name: AP_GATEWAY_NAMESPACE
              valueFrom:
                configMapKeyRef:
                  name: hostname-operator
                  key: gateway-namespace
            - name: AP_INGRESS_MODE
              valueFrom:
                configMapKeyRef:
                  name: hostname-operator
                  key: ingress-mode
            - name: AP_K8S_MANIFEST_NS
              valueFrom:
                configMapKeyRef:
                  name: hostname-operator
                  key: k8s-manifest-ns
            - name: AP_LEADER_ELECT
              valueFrom:
                configMapKeyRef:
                  name: hostname-operator
                  key: leader-elect
            - name: AP_TAKE_OVER
              valueFrom:
                configMapKeyRef:
                  name: hostname-operator
                  key: take-over
            - name: AP_POD_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: AP_POD_NAMESPACE
              valueFrom:
                fieldRef:
                  fieldPath: metadata.namespace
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
            failureThreshold: 300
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
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: hostname-operator
spec:
  matchConstraints:
    resourceRules:
      - apiGroups:
          - ""
        apiVersions:
          - v1
        resources:
          - pods
        operations:
          - CREATE
          - DELETE
      - apiGroups:
          - coordination.k8s.io
        apiVersions:
          - v1
        resources:
          - leases
        resourceNames:
          - hostname-operator
        operations:
          - UPDATE
      - apiGroups:
          - networking.k8s.io
          - gateway.networking.k8s.io
          - gateway.nginx.org
          - gateway.envoyproxy.io
        apiVersions:
          - '*'
        resources:
          - '*'
        operations:
          - CREATE
          - UPDATE
          - DELETE
  matchConditions:
    - name: by-the-go-operator-or-a-pod-beside-it
      expression: request.userInfo.username == 'system:serviceaccount:akash-services:operator-hostname' || (request.resource.resource == 'pods' && request.namespace == 'akash-services')
  variables:
    - name: pod
      expression: "request.operation == 'DELETE' ? oldObject : object"
    - name: isGoOperator
      expression: "variables.pod.metadata.?labels[?'app.kubernetes.io/name'].orValue('') == 'hostname' && variables.pod.spec.?serviceAccountName.orValue('') != 'hostname-operator'"
  validations:
    - expression: request.userInfo.username != 'system:serviceaccount:akash-services:operator-hostname'
      message: "hostname-operator has replaced the Go operator, so this is expected. To go back, run: helm uninstall hostname-operator -n akash-services"
      reason: Forbidden
    - expression: request.resource.resource != 'pods' || request.operation != 'CREATE' || !variables.isGoOperator
      message: replaced
      reason: Forbidden
    - expression: request.userInfo.username != 'system:serviceaccount:akash-services:hostname-operator' || (variables.isGoOperator && !request.dryRun)
      message: hostname-operator deletes only the Go operator's pods.
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: hostname-operator
spec:
  policyName: hostname-operator
  validationActions:
    - Deny
