# Generated. Do not edit: see docs/contributing.md.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: hostnamerecords.hostname.akash.network
  annotations:
    helm.sh/resource-policy: keep
spec:
  group: hostname.akash.network
  scope: Namespaced
  names:
    kind: HostnameRecord
    plural: hostnamerecords
    singular: hostnamerecord
    shortNames:
      - hrec
  versions:
    - name: v1alpha1
      served: true
      storage: true
      additionalPrinterColumns:
        - name: Former holder
          type: string
          jsonPath: ".spec.formerHolders[0].owner"
        - name: Refused
          type: string
          jsonPath: .spec.refusal.owner
        - name: Reserved by
          type: string
          jsonPath: .spec.reservedBy
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          type: object
          description: What the operator must not forget about a hostname. Only the operator writes it.
          properties:
            spec:
              type: object
              properties:
                formerHolders:
                  description: "The owners who had the hostname in the last 90 days, latest first. Another owner gets HTTPS only once DNS agrees."
                  maxItems: 2
                  type: array
                  items:
                    type: object
                    properties:
                      owner:
                        type: string
                        maxLength: 256
                        description: The owner's address.
                      until:
                        type: string
                        format: date-time
                        description: When the operator saw that the owner no longer had the hostname.
                    required:
                      - owner
                      - until
                refusal:
                  type: object
                  properties:
                    owner:
                      type: string
                      maxLength: 256
                      description: The owner's address.
                    ownership:
                      type: string
                      enum:
                        - "off"
                        - ifPresent
                        - required
                      description: The rule that refused the owner. It still applies if no HostnameOperator sets one.
                    enforced:
                      type: boolean
                      description: False while the owner still has the route from before the refusal.
                  required:
                    - owner
                    - ownership
                    - enforced
                  description: The owner whom the domain's TXT records refuse.
                listedBy:
                  type: string
                  maxLength: 256
                  description: "The owner who listed the hostname in a Manifest, although it looks like a generated one."
                reservedBy:
                  type: string
                  maxLength: 256
                  description: The UID of the HostnameOperator that reserves the hostname.
                restrictedBy:
                  type: object
                  properties:
                    uid:
                      type: string
                      maxLength: 256
                      description: "The UID of the HostnameOperator, which alone can drop them."
                    annotations:
                      type: object
                      additionalProperties:
                        type: string
                      description: "Their values, for an Ingress that is created again."
                  required:
                    - uid
                    - annotations
                  description: The annotations of a HostnameOperator that restrict access to the Ingress.
                issuerRef:
                  type: object
                  properties:
                    name:
                      type: string
                      maxLength: 253
                      description: The issuer's name.
                      x-kubernetes-validations:
                        - rule: "self.matches(r'^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)*$')"
                          message: "must be a Kubernetes name: lower-case letters, digits, '-' and '.'"
                    kind:
                      type: string
                      pattern: "^[A-Z][A-Za-z0-9]*$"
                      maxLength: 63
                      description: "Default: ClusterIssuer. An Issuer must exist in each Certificate's namespace."
                    group:
                      type: string
                      maxLength: 253
                      description: "For an external issuer. Default: cert-manager.io."
                      x-kubernetes-validations:
                        - rule: "self.matches(r'^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)*$')"
                          message: "must be a Kubernetes name: lower-case letters, digits, '-' and '.'"
                  required:
                    - name
                  description: The issuer that renews the certificate while no HostnameOperator sets tls for the hostname.
                move:
                  type: object
                  properties:
                    namespace:
                      type: string
                      maxLength: 63
                      description: The namespace of the lease that the hostname moves to.
                    annotations:
                      type: object
                      additionalProperties:
                        type: string
                      description: The annotations for the new Ingress.
                  required:
                    - namespace
                    - annotations
                  description: What staff added to an Ingress that must be deleted before its successor can be created.
                orders:
                  description: "The orders of the last three hours, which count against an issuer's limits."
                  maxItems: 16
                  type: array
                  items:
                    type: object
                    properties:
                      of:
                        type: string
                        maxLength: 1024
                        description: "For an order its issuer, and for a certificate the server that signed it."
                      owner:
                        type: string
                        maxLength: 256
                        description: The address of the lease's owner.
                      time:
                        type: string
                        format: date-time
                        description: "When it was ordered, or when its validity began."
                    required:
                      - of
                      - owner
                      - time
                certificates:
                  description: "The certificates of the last week, which count against an authority's limits."
                  maxItems: 16
                  type: array
                  items:
                    type: object
                    properties:
                      of:
                        type: string
                        maxLength: 1024
                        description: "For an order its issuer, and for a certificate the server that signed it."
                      owner:
                        type: string
                        maxLength: 256
                        description: The address of the lease's owner.
                      time:
                        type: string
                        format: date-time
                        description: "When it was ordered, or when its validity began."
                    required:
                      - of
                      - owner
                      - time
              description: What has been recorded.
