# Generated. Do not edit: see docs/contributing.md.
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
        - name: Site
          type: string
          jsonPath: .status.diagnosis.site
        - name: Reason
          type: string
          jsonPath: .status.diagnosis.reason
        - name: Actor
          type: string
          jsonPath: .status.diagnosis.actor
        - name: State
          type: string
          jsonPath: .status.state
        - name: Serving
          type: string
          jsonPath: ".status.conditions[?(@.type==\"Serving\")].status"
        - name: Service
          type: string
          jsonPath: .spec.serviceName
        - name: Lease namespace
          type: string
          jsonPath: .spec.leaseNamespace
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
        - priority: 1
          name: Serving reason
          type: string
          jsonPath: ".status.conditions[?(@.type==\"Serving\")].reason"
        - priority: 1
          name: DNS
          type: string
          jsonPath: ".status.conditions[?(@.type==\"DNSReady\")].reason"
        - priority: 1
          name: Certificate expires
          type: string
          jsonPath: .status.certificateExpiry
        - name: Message
          type: string
          jsonPath: .status.message
          priority: 1
      schema:
        openAPIV3Schema:
          type: object
          description: "The status of one ProviderHost, and the routes that the operator manages for it. Only the operator writes it."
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
                  description: The namespace that holds the lease's workloads and routes. Its name is a hash of the lease.
                serviceName:
                  type: string
                  maxLength: 63
                  description: The Service that requests go to.
                externalPort:
                  type: integer
                  format: int32
                  description: The port of that Service.
                routes:
                  description: "The routes that the operator manages, including those that are about to be deleted."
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
                        description: The route's UID. The operator does not manage another object of that name.
                    required:
                      - kind
                      - namespace
                      - name
                      - uid
                restrictions:
                  type: object
                  properties:
                    block:
                      type: object
                      properties:
                        policy:
                          type: string
                          maxLength: 253
                          description: The HostnamePolicy that set it.
                        policyCreated:
                          type: string
                          format: date-time
                          description: When that policy was created.
                        reason:
                          type: string
                          maxLength: 256
                          description: Why.
                        by:
                          type: string
                          maxLength: 256
                          description: Who blocked it.
                      required:
                        - policy
                        - policyCreated
                        - reason
                      description: "The block, if it has one."
                    allowFrom:
                      type: object
                      properties:
                        policy:
                          type: string
                          maxLength: 253
                          description: The HostnamePolicy that set it.
                        policyCreated:
                          type: string
                          format: date-time
                          description: When that policy was created.
                        cidrs:
                          description: The clients in the list.
                          maxItems: 256
                          type: array
                          items:
                            type: string
                            maxLength: 49
                      required:
                        - policy
                        - policyCreated
                        - cidrs
                      description: "The allow-list, if it has one."
                    denyFrom:
                      type: object
                      properties:
                        policy:
                          type: string
                          maxLength: 253
                          description: The HostnamePolicy that set it.
                        policyCreated:
                          type: string
                          format: date-time
                          description: When that policy was created.
                        cidrs:
                          description: The clients in the list.
                          maxItems: 256
                          type: array
                          items:
                            type: string
                            maxLength: 49
                      required:
                        - policy
                        - policyCreated
                        - cidrs
                      description: "The deny-list, if it has one."
                    inheritedFrom:
                      description: "For a generated hostname, the domains of its site that those policies select."
                      maxItems: 3
                      type: array
                      items:
                        type: string
                        maxLength: 253
                  description: The block and the allow-list that HostnamePolicies set. They stay in force from this record while their policy is invalid or cannot be read.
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
                certificateExpiry:
                  type: string
                  format: date-time
                  description: "When the hostname's certificate expires, if the operator manages one."
                history:
                  description: "The last changes, newest first."
                  maxItems: 10
                  type: array
                  items:
                    type: object
                    properties:
                      time:
                        type: string
                        format: date-time
                        description: When the operator saw the change.
                      reason:
                        type: string
                        pattern: "^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$"
                        maxLength: 1024
                        description: "The condition's new reason, or else Repaired, Moved or OwnerChanged."
                      message:
                        type: string
                        maxLength: 512
                        description: What happened.
                      type:
                        type: string
                        maxLength: 316
                        description: The condition that changed. A repair or a move has none.
                      status:
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                        description: The new status of that condition.
                    required:
                      - time
                      - reason
                      - message
                verified:
                  type: boolean
                  description: True only while the last probe through the proxy has reached the site.
                diagnosis:
                  type: object
                  properties:
                    site:
                      type: string
                      enum:
                        - Down
                        - Removing
                        - Blocked
                        - Starting
                        - Unknown
                        - Unverified
                        - Serving
                      description: "Whether the site works. Unverified means that no fault was found, and no probe has reached it."
                    reason:
                      type: string
                      maxLength: 1024
                      description: "The reason of the first problem, or else that of Ready."
                    actor:
                      type: string
                      enum:
                        - provider
                        - tenant
                        - nobody
                      description: Who must act on the first problem.
                    problems:
                      description: "Why the hostname needs attention. If the site is down, the first says why."
                      maxItems: 8
                      type: array
                      items:
                        type: object
                        properties:
                          type:
                            type: string
                            maxLength: 316
                            description: The condition that fails.
                          reason:
                            type: string
                            maxLength: 1024
                            description: The reason of that condition.
                          fault:
                            type: string
                            maxLength: 64
                            description: Which of the reason's causes it is. It is empty if they are not told apart.
                          subject:
                            type: string
                            maxLength: 512
                            description: "What is broken for other hostnames too, such as a Gateway. It is empty if nothing is."
                          actor:
                            type: string
                            enum:
                              - provider
                              - tenant
                              - nobody
                            description: Who must act.
                        required:
                          - type
                          - reason
                          - fault
                          - subject
                          - actor
                    cause:
                      type: object
                      properties:
                        fault:
                          type: string
                          maxLength: 64
                          description: "What is wrong, in more detail than the reason gives."
                        kind:
                          type: string
                          maxLength: 63
                          description: The kind of the object.
                        namespace:
                          type: string
                          maxLength: 253
                          description: "Its namespace, if it has one."
                        name:
                          type: string
                          maxLength: 253
                          description: Its name.
                      required:
                        - fault
                        - kind
                        - namespace
                        - name
                      description: What makes Serving False.
                  required:
                    - site
                    - reason
                    - actor
                    - problems
                  description: "Whether the site works, why not, and who must act."
                outages:
                  description: "The last periods in which Serving was False, newest first."
                  maxItems: 10
                  type: array
                  items:
                    type: object
                    properties:
                      start:
                        type: string
                        format: date-time
                        description: When Serving turned False.
                      end:
                        type: string
                        format: date-time
                        description: When it last stopped being False. It is left out while the outage lasts.
                      reason:
                        type: string
                        pattern: "^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$"
                        maxLength: 1024
                        description: The last reason that Serving had while it was False.
                      count:
                        type: integer
                        format: int32
                        description: How often Serving turned False. Periods less than five minutes apart are one outage.
                    required:
                      - start
                      - reason
                      - count
              required:
                - state
                - message
                - conditions
              description: The status of the hostname.
