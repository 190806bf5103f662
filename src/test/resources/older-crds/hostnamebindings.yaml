# A CRD from before the first release, which lacks fields that the operator uses. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: hostnamebindings.hostname.akash.network
  annotations:
    helm.sh/resource-policy: keep
spec:
  group: hostname.akash.network
  scope: Namespaced
  names:
    kind: HostnameBinding
    plural: hostnamebindings
    singular: hostnamebinding
    shortNames:
      - hb
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: State
          type: string
          jsonPath: .status.state
        - name: Reason
          type: string
          jsonPath: ".status.conditions[?(@.type==\"Ready\")].reason"
        - name: Service
          type: string
          jsonPath: .spec.serviceName
        - name: Lease namespace
          type: string
          jsonPath: .spec.leaseNamespace
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
        - name: Message
          type: string
          jsonPath: .status.message
          priority: 1
      schema:
        openAPIV3Schema:
          type: object
          description: "The operator's record of one ProviderHost, and the status of that hostname. Only the operator writes it."
          properties:
            spec:
              type: object
              properties:
                hostname:
                  type: string
                  maxLength: 253
                  description: "The normalized hostname, or the ProviderHost's name if it gives no valid one."
                lease:
                  type: string
                  maxLength: 256
                  description: "The lease, as owner/dseq/gseq/oseq/provider."
                leaseNamespace:
                  type: string
                  maxLength: 63
                  description: The namespace that holds the lease's workloads and routes.
                serviceName:
                  type: string
                  maxLength: 63
                  description: The Service that requests go to.
                externalPort:
                  type: integer
                  format: int32
                  description: The port of that Service.
                routes:
                  description: "The routes that are ours, including those that are about to go."
                  type: array
                  items:
                    type: object
                    properties:
                      kind:
                        type: string
                        pattern: ^(Ingress|HTTPRoute)$
                        description: Ingress or HTTPRoute.
                      namespace:
                        type: string
                        pattern: "^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$"
                        description: The route's namespace.
                      name:
                        type: string
                        pattern: "^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)*$"
                        maxLength: 253
                        description: The route's name.
                      uid:
                        type: string
                        maxLength: 128
                        description: The route's UID. Another object of the same name is not ours.
                    required:
                      - kind
                      - namespace
                      - name
                      - uid
              required:
                - hostname
                - routes
              description: "What the ProviderHost asks for, and the routes that serve it."
            status:
              type: object
              properties:
                state:
                  type: string
                  enum:
                    - Failed
                    - Pending
                    - Removing
                    - Active
                  description: "Active if Ready, Pending while it may yet come right, Failed if it needs someone's attention, and Removing once its ProviderHost is gone."
                message:
                  type: string
                  maxLength: 1024
                  description: The message of the Ready condition.
                conditions:
                  description: "Resolved, Routed, Admitted, OptionsEnforced and Ready, and DNSReady and CertificateReady where they are asked for."
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                  type: array
                  items:
                    type: object
                    properties:
                      type:
                        type: string
                        maxLength: 316
                        description: What the condition is about.
                      status:
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                        description: Whether it holds.
                      reason:
                        type: string
                        pattern: "^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$"
                        maxLength: 1024
                        description: "The cause, as one word for scripts."
                      message:
                        type: string
                        maxLength: 1024
                        description: "What is wrong, and what to do about it."
                      observedGeneration:
                        type: integer
                        format: int64
                        description: The generation of the object that this was worked out for.
                      lastTransitionTime:
                        type: string
                        format: date-time
                        description: When status last changed.
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - observedGeneration
                      - lastTransitionTime
              required:
                - state
                - message
                - conditions
              description: How the hostname is doing.
