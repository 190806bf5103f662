# Generated. Do not edit: see docs/contributing.md.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: providerhosts.akash.network
  annotations:
    helm.sh/resource-policy: keep
spec:
  group: akash.network
  scope: Namespaced
  names:
    kind: ProviderHost
    plural: providerhosts
    singular: providerhost
    shortNames:
      - ph
  versions:
    - name: v2beta2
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
          jsonPath: .spec.service_name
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
          description: A tenant's request for a hostname.
          properties:
            spec:
              type: object
              description: Written by the provider's daemon.
              properties:
                hostname:
                  type: string
                owner:
                  type: string
                provider:
                  type: string
                service_name:
                  type: string
                dseq:
                  type: integer
                gseq:
                  type: integer
                oseq:
                  type: integer
                external_port:
                  type: integer
            status:
              type: object
              properties:
                state:
                  type: string
                  enum:
                    - Failed
                    - Pending
                    - Removing
                    - Blocked
                    - Active
                  description: "Active if Ready, Pending while a retry may fix it, Failed if someone must act, Blocked while a HostnamePolicy blocks it, and Removing once its ProviderHost is gone."
                message:
                  type: string
                  maxLength: 1024
                  description: The message of the Ready condition.
                conditions:
                  description: "Resolved, Routed, Admitted, OptionsEnforced, Serving and Ready, and DNSReady and CertificateReady where they are asked for. Progressing is False while a removal is stuck, and GatewayReady while the Gateway or its listener has a fault. SettingsEnforced is about the tenant's variables."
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
              description: The status of the hostname.
    - name: v2beta1
      served: false
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              description: Written by the provider's daemon.
              properties:
                hostname:
                  type: string
                owner:
                  type: string
                provider:
                  type: string
                service_name:
                  type: string
                dseq:
                  type: integer
                gseq:
                  type: integer
                oseq:
                  type: integer
                external_port:
                  type: integer
