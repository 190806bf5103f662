# Generated. Do not edit: see docs/contributing.md.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: hostnameoperators.hostname.akash.network
  annotations:
    helm.sh/resource-policy: keep
spec:
  group: hostname.akash.network
  scope: Namespaced
  names:
    kind: HostnameOperator
    plural: hostnameoperators
    singular: hostnameoperator
    shortNames:
      - ho
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Mode
          type: string
          jsonPath: .spec.mode
        - name: Ready
          type: string
          jsonPath: ".status.conditions[?(@.type==\"Ready\")].status"
        - name: Reason
          type: string
          jsonPath: ".status.conditions[?(@.type==\"Ready\")].reason"
        - name: Progressing
          type: string
          jsonPath: ".status.conditions[?(@.type==\"Progressing\")].status"
        - name: Serving
          type: string
          jsonPath: ".status.conditions[?(@.type==\"Serving\")].status"
        - name: Hostnames
          type: integer
          jsonPath: .status.hostnames.total
        - name: Active
          type: integer
          jsonPath: .status.hostnames.ready
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          type: object
          description: "Says how a set of hostnames is routed, and reports on them."
          properties:
            spec:
              type: object
              properties:
                domains:
                  description: "Hostname suffixes, matched on label boundaries. The longest match wins, and the HostnameOperator named default takes the rest. Only that one may omit this field."
                  maxItems: 64
                  x-kubernetes-validations:
                    - rule: "self.all(d, d.matches(r'^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)*$'))"
                      message: "each domain must be a lower-case DNS name such as apps.example.com, with no wildcard and no dot at either end"
                  type: array
                  items:
                    type: string
                    maxLength: 253
                mode:
                  type: string
                  enum:
                    - ingress
                    - gateway-api
                    - both
                  description: "Which kinds of route to write. Naming one kind removes the other, once that is safe. Default: the flag ingress-mode, or else the detected mode. Neither of those removes routes."
                ingressClassName:
                  type: string
                  maxLength: 253
                  description: "The class of each Ingress. Default: the flag ingress-class."
                  x-kubernetes-validations:
                    - rule: "self.matches(r'^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)*$')"
                      message: "must be a Kubernetes name: lower-case letters, digits, '-' and '.'"
                gateway:
                  type: object
                  properties:
                    name:
                      type: string
                      maxLength: 253
                      description: "Default: the flag gateway-name."
                      x-kubernetes-validations:
                        - rule: "self.matches(r'^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)*$')"
                          message: "must be a Kubernetes name: lower-case letters, digits, '-' and '.'"
                    namespace:
                      type: string
                      maxLength: 63
                      description: "Default: the flag gateway-namespace."
                      x-kubernetes-validations:
                        - rule: "self.matches('^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$')"
                          message: "must be a namespace's name: lower-case letters, digits and '-'"
                    sectionName:
                      type: string
                      maxLength: 253
                      description: "The one listener to attach to. Default: all that allow the route."
                      x-kubernetes-validations:
                        - rule: "self.matches(r'^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)*$')"
                          message: "must be a Kubernetes name: lower-case letters, digits, '-' and '.'"
                    provider:
                      type: string
                      description: "The Gateway implementation that tenants' options are written for. auto follows the Gateway's class. standard works on any Gateway and enforces no option. Default: the flag gateway-provider."
                      enum:
                        - auto
                        - envoy
                        - nginx
                        - standard
                  description: The Gateway of each HTTPRoute.
                annotations:
                  type: object
                  additionalProperties:
                    type: string
                  description: "Added to each route, and removed from it when they are removed here. Those that restrict access outlast the HostnameOperator. You cannot set hostname.akash.network/*, or the six annotations that carry a tenant's body size, read and send timeouts, and retries."
                  maxProperties: 32
                  x-kubernetes-validations:
                    - rule: "self.all(k, k.matches('^([a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$'))"
                      message: "each key must be a valid annotation key, such as example.com/team"
                    - rule: "self.all(k, !k.matches('^(hostname[.]akash[.]network/.*|nginx[.]ingress[.]kubernetes[.]io/proxy-(body-size|read-timeout|send-timeout|next-upstream(-timeout|-tries)?))$'))"
                      message: the operator itself sets hostname.akash.network/* and the six annotations that carry a tenant's http_options
                suspend:
                  type: boolean
                  description: "If true, no route is written or deleted, except for a block or an allow-list. Status is still reported. Default: false."
                mirrorStatus:
                  type: boolean
                  description: "If true, each hostname's status is copied to its ProviderHost. Needs the extended ProviderHost CRD. The provider's daemon does not retry a conflict with such a write. Default: false."
                dns:
                  type: object
                  properties:
                    check:
                      type: boolean
                      description: "If false, there is no DNSReady, and certificates do not wait for it. Default: true."
                    expect:
                      description: "The names or addresses that a hostname should point to. Default: those that the route's controller reports."
                      maxItems: 16
                      x-kubernetes-validations:
                        - rule: "self.all(e, e.matches(r'^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)*$|^[0-9a-fA-F]*:[0-9a-fA-F:.]+$'))"
                          message: "each must be an IP address, or a lower-case DNS name with no dot at its end"
                      type: array
                      items:
                        type: string
                        maxLength: 253
                    proxies:
                      description: "The address ranges of proxies that tenants put in front of the provider. A hostname whose addresses all lie in them is Proxied. Default: Cloudflare's ranges."
                      maxItems: 256
                      type: array
                      items:
                        type: string
                        pattern: "^[0-9a-fA-F:.]+(/[0-9]{1,3})?$"
                        maxLength: 64
                    ownership:
                      type: string
                      enum:
                        - "off"
                        - ifPresent
                        - required
                      description: "Whether TXT records at _akash-owner.<domain> decide who gets a route. ifPresent obeys those that exist, and required also refuses a tenant's domain that has none. off needs quotes in YAML. Default: while the DNS check is on, a record that exists is obeyed, but no route waits for it."
                  description: "If set, DNSReady tells whether each hostname points to this provider."
                tls:
                  type: object
                  properties:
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
                      description: The cert-manager issuer to ask.
                    placement:
                      type: string
                      enum:
                        - lease
                        - gateway
                      description: "Where the Certificate and the ListenerSet of an HTTPRoute are kept. With gateway, they are in the Gateway's namespace, and outlive a lease. Default: gateway, but a certificate that is in a lease's namespace stays there until its hostname moves."
                    caaIdentity:
                      type: string
                      maxLength: 253
                      description: "The name of the issuer's certificate authority in CAA records, such as letsencrypt.org. If set, nothing is ordered for a domain whose CAA records exclude it."
                      x-kubernetes-validations:
                        - rule: "self.matches(r'^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)*$')"
                          message: must be a lower-case DNS name such as letsencrypt.org
                    enabled:
                      type: boolean
                      description: "If false, the certificates are deleted, and HTTPS ends. issuerRef may then be left out. Default: true."
                    delegation:
                      type: object
                      properties:
                        domain:
                          type: string
                          maxLength: 220
                          description: "A domain in your own zone, such as acme.provider.example.com. No CNAME record may cover the names in it."
                          x-kubernetes-validations:
                            - rule: "self.matches(r'^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)*$')"
                              message: must be a lower-case DNS name such as acme.provider.example.com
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
                          description: "An issuer with a DNS-01 solver that writes to that domain, and has cnameStrategy: Follow."
                      required:
                        - domain
                        - issuerRef
                      description: "If set, a tenant can get a certificate before the hostname points here, by making its _acme-challenge record an alias of a name in your zone."
                  description: "If set, each hostname gets a certificate through cert-manager. This turns the DNS check on, unless dns.check is false. Removing it keeps the certificates that exist."
                  x-kubernetes-validations:
                    - rule: has(self.issuerRef) || (has(self.enabled) && !self.enabled)
                      message: "needs issuerRef, unless enabled is false"
                inherit:
                  type: boolean
                  description: "If true, unset fields come from the HostnameOperator named default, and only then from the flags. Default: false."
                reservedDomains:
                  description: "Domains that no tenant may use, with their subdomains. They apply to the hostnames of every HostnameOperator, apart from generated hostnames."
                  maxItems: 64
                  x-kubernetes-validations:
                    - rule: "self.all(d, d.matches(r'^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)*$'))"
                      message: "each domain must be a lower-case DNS name such as apps.example.com, with no wildcard and no dot at either end"
                  type: array
                  items:
                    type: string
                    maxLength: 253
                tenantSettings:
                  type: boolean
                  description: "If false, the HOSTNAME_OPERATOR_ variables of tenants are ignored, their allow-lists included, and the tenants are told. Default: true."
              description: "A field left unset takes its value from the operator's flags, unless inherit is true."
            status:
              type: object
              properties:
                hostnames:
                  type: object
                  properties:
                    total:
                      type: integer
                      format: int32
                      description: How many there are.
                    ready:
                      type: integer
                      format: int32
                      description: How many are Ready.
                    blocked:
                      type: integer
                      format: int32
                      description: "How many a HostnamePolicy blocks, if any."
                  required:
                    - total
                    - ready
                  description: The hostnames that this HostnameOperator routes.
                conditions:
                  description: "Accepted, BackendReady, Progressing, Degraded, Serving and Ready."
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
                - hostnames
                - conditions
              description: The status of its hostnames.
            metadata:
              type: object
          x-kubernetes-validations:
            - rule: self.metadata.name == 'default' || (has(self.spec) && has(self.spec.domains) && size(self.spec.domains) > 0)
              message: "spec.domains must list at least one domain, unless the HostnameOperator is named default"
