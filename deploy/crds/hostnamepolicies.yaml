# Generated. Do not edit: see docs/contributing.md.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: hostnamepolicies.hostname.akash.network
  annotations:
    helm.sh/resource-policy: keep
spec:
  group: hostname.akash.network
  scope: Namespaced
  names:
    kind: HostnamePolicy
    plural: hostnamepolicies
    singular: hostnamepolicy
    shortNames:
      - hp
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Hostnames
          type: integer
          jsonPath: .status.hostnames
        - name: Accepted
          type: string
          jsonPath: ".status.conditions[?(@.type==\"Accepted\")].status"
        - name: Enforced
          type: string
          jsonPath: ".status.conditions[?(@.type==\"Enforced\")].status"
        - name: Block
          type: string
          jsonPath: .spec.block.reason
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          type: object
          description: "Makes an exception for some hostnames, such as a block, a higher limit or an allow-list."
          properties:
            spec:
              type: object
              properties:
                hostnames:
                  description: "It applies to these hostnames. Write them in lower case, and an international name in its xn-- form."
                  maxItems: 256
                  x-kubernetes-validations:
                    - rule: "self.all(n, n.matches(r'^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)*$') && !n.matches(r'(^|\\.)[0-9]+$'))"
                      message: "each must be a lower-case DNS name such as shop.example.com, with no scheme, wildcard or final dot"
                  type: array
                  items:
                    type: string
                    maxLength: 253
                domains:
                  description: "It applies to these domains, and to every hostname below them."
                  maxItems: 256
                  x-kubernetes-validations:
                    - rule: "self.all(n, n.matches(r'^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)*$') && !n.matches(r'(^|\\.)[0-9]+$'))"
                      message: "each must be a lower-case DNS name such as shop.example.com, with no scheme, wildcard or final dot"
                  type: array
                  items:
                    type: string
                    maxLength: 253
                patterns:
                  description: "It applies to every hostname that matches one of these, such as *paypal*. Write them in lower case. Each needs a *, which stands for any characters, dots included."
                  maxItems: 256
                  type: array
                  items:
                    type: string
                    pattern: "^[-.a-z0-9]*[*][-.a-z0-9*]*$"
                    maxLength: 253
                owners:
                  description: "It applies to every hostname of these tenants, given by their akash1... addresses."
                  maxItems: 256
                  type: array
                  items:
                    type: string
                    pattern: "^akash1[02-9ac-hj-np-z]{38}$"
                block:
                  type: object
                  properties:
                    reason:
                      type: string
                      maxLength: 256
                      description: "Why, for other staff. Tenants do not see it."
                      x-kubernetes-validations:
                        - rule: self.matches(r'\S')
                          message: must say why
                    by:
                      type: string
                      maxLength: 256
                      description: "Who blocked it. Default: the client that wrote this field, such as kubectl-create."
                  required:
                    - reason
                  description: "If set, the hostnames have no route, whatever lease declares them."
                options:
                  type: object
                  properties:
                    max_body_size:
                      type: integer
                      format: int64
                      minimum: 1
                      maximum: 1099511627776
                      description: From 1 to 1099511627776 bytes.
                    read_timeout:
                      type: integer
                      format: int64
                      minimum: 1
                      maximum: 604800000
                      description: From 1 to 604800000 ms.
                    send_timeout:
                      type: integer
                      format: int64
                      minimum: 1
                      maximum: 604800000
                      description: From 1 to 604800000 ms.
                    next_timeout:
                      type: integer
                      format: int64
                      minimum: 0
                      maximum: 604800000
                      description: From 0 to 604800000 ms.
                    next_tries:
                      type: integer
                      format: int64
                      minimum: 0
                      maximum: 100
                      description: From 0 to 100.
                    proxy_connect_timeout:
                      type: integer
                      format: int64
                      minimum: 1
                      maximum: 604800000
                      description: From 1 to 604800000 ms.
                    proxy_buffer_size:
                      type: integer
                      format: int64
                      minimum: 1024
                      maximum: 16777216
                      description: From 1024 to 16777216 bytes.
                    proxy_buffers_number:
                      type: integer
                      format: int64
                      minimum: 2
                      maximum: 1024
                      description: From 2 to 1024.
                    proxy_buffers_size:
                      type: integer
                      format: int64
                      minimum: 1024
                      maximum: 16777216
                      description: From 1024 to 16777216 bytes.
                    proxy_busy_buffers_size:
                      type: integer
                      format: int64
                      minimum: 1024
                      maximum: 16777216
                      description: From 1024 to 16777216 bytes.
                    proxy_buffering_disable:
                      type: boolean
                      description: "If true, the proxy does not buffer responses."
                    next_cases:
                      type: array
                      minItems: 1
                      items:
                        type: string
                        pattern: ^(403|404|429|500|502|503|504|error|invalid_header|non_idempotent|off|timeout)$
                      maxItems: 12
                      description: When the proxy tries again. Put a status code in quotes.
                  description: "Values that replace the tenant's, with the names and units of http_options. The tenant's other options stay."
                  minProperties: 1
                allowFrom:
                  description: "Only clients in these CIDRs are served. Where that cannot be enforced, nobody is. Write one address as /32 or /128. Bits after the prefix are ignored."
                  maxItems: 256
                  x-kubernetes-validations:
                    - rule: size(self) > 0
                      message: "must list at least one CIDR. To serve nobody, use spec.block"
                    - rule: "self.all(c, !c.matches('(^|[./])0[0-9]+([./]|$)|^::(ffff|FFFF):'))"
                      message: "write each IPv4 range as in 203.0.113.0/24, with no leading zeros"
                  type: array
                  items:
                    type: string
                    format: cidr
                    maxLength: 49
                denyFrom:
                  description: "Clients in these CIDRs get 403, even if allowFrom has them. Where that cannot be enforced, nobody is served."
                  maxItems: 256
                  x-kubernetes-validations:
                    - rule: "self.all(c, !c.matches('(^|[./])0[0-9]+([./]|$)|^::(ffff|FFFF):'))"
                      message: "write each IPv4 range as in 203.0.113.0/24, with no leading zeros"
                  type: array
                  items:
                    type: string
                    format: cidr
                    maxLength: 49
                httpsRedirect:
                  type: boolean
                  description: "If true, plain HTTP is redirected to HTTPS while a certificate is served, except for ACME challenges. Default: false on a Gateway, and true on an Ingress that is not behind a CDN."
                rateLimit:
                  type: object
                  properties:
                    requestsPerSecond:
                      type: integer
                      format: int32
                      description: For one hostname.
                      x-kubernetes-validations:
                        - rule: self >= 1 && self <= 1000000
                          message: must be from 1 to 1000000
                  required:
                    - requestsPerSecond
                  description: "If set, each replica of the proxy refuses the requests above this rate."
                maxConnections:
                  type: integer
                  format: int32
                  description: "How many requests and WebSockets may be open at each replica of the proxy. Default: 1024 on Envoy, and no limit on nginx."
                  x-kubernetes-validations:
                    - rule: self >= 1 && self <= 1000000
                      message: must be from 1 to 1000000
                cors:
                  type: object
                  properties:
                    allowOrigins:
                      description: "Origins such as https://app.example.com or https://*.example.com, or '*' for any."
                      maxItems: 32
                      x-kubernetes-validations:
                        - rule: size(self) > 0
                          message: must list at least one origin
                        - rule: "self.all(o, o.matches(r'^(\\*|https?://(\\*\\.)?[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)*(:([1-9][0-9]{0,3}|[1-5][0-9]{4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5]))?)$'))"
                          message: "each must be '*' or a lower-case origin such as https://app.example.com, with no path and no final slash"
                      type: array
                      items:
                        type: string
                        maxLength: 253
                    allowMethods:
                      description: "Default: GET, HEAD, POST, PUT, PATCH, DELETE and OPTIONS."
                      maxItems: 32
                      type: array
                      items:
                        type: string
                        pattern: ^(GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)$
                    allowHeaders:
                      description: "The request headers that scripts may send. Default: Authorization and Content-Type."
                      maxItems: 32
                      type: array
                      items:
                        type: string
                        pattern: "^[A-Za-z0-9][-A-Za-z0-9_]*$"
                        maxLength: 64
                    allowCredentials:
                      type: boolean
                      description: "Whether requests may carry cookies. It cannot be true with the origin '*'. Default: false."
                  required:
                    - allowOrigins
                  description: "If set, the proxy answers CORS preflights and adds the CORS headers."
                  x-kubernetes-validations:
                    - rule: '!(has(self.allowCredentials) && self.allowCredentials && ''*'' in self.allowOrigins)'
                      message: allowCredentials cannot be true while allowOrigins contains '*'
                backendProtocol:
                  type: string
                  enum:
                    - http
                    - h2c
                  description: "What the proxy speaks to the tenant's Service. gRPC needs h2c. Default: http."
                dns:
                  type: object
                  properties:
                    check:
                      type: boolean
                      description: "If false, DNS is not checked for these hostnames. They keep their certificates, and an ownership that is set still applies."
                  description: Replaces the HostnameOperator's dns.check.
                allowReserved:
                  type: boolean
                  description: "If true, the hostnames are routed even if they are reserved for the provider."
              description: "For each field, the policy that names the hostname wins, then the longest domain, then a pattern, then the owner, then the older policy."
              x-kubernetes-validations:
                - rule: (has(self.hostnames) && size(self.hostnames) > 0) || (has(self.domains) && size(self.domains) > 0) || (has(self.patterns) && size(self.patterns) > 0) || (has(self.owners) && size(self.owners) > 0)
                  message: "the policy selects nothing: list at least one entry in hostnames, domains, patterns or owners"
            status:
              type: object
              properties:
                hostnames:
                  type: integer
                  format: int32
                  description: How many hostnames it applies to.
                conditions:
                  description: Accepted and Enforced.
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
              description: Whether the policy is valid and in force.
          required:
            - spec
