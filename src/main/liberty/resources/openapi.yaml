openapi: 3.1.0
info:
  title: hostname-operator
  version: "${project.version}"
  description: The status of each hostname of an Akash provider. The API is read-only, and answers from memory.
  license: {name: Apache-2.0, identifier: Apache-2.0}
security:
  - {}
  - token: []
paths:
  /api/v1/hostnames:
    get:
      operationId: listHostnames
      summary: Hostnames, sorted by hostname
      parameters:
        - name: query
          in: query
          description: Part of a hostname, a URL, an owner, a dseq, a lease or a lease namespace.
          schema: {type: string, maxLength: 2048}
        - {name: site, in: query, description: Whether the site works., schema: {type: string, enum: [Down, Removing, Blocked, Starting, Unknown, Unverified, Serving]}}
        - {name: state, in: query, schema: {$ref: "#/components/schemas/State"}}
        - {name: operator, in: query, description: The name of a HostnameOperator., schema: {type: string, maxLength: 2048}}
        - {name: attention, in: query, description: Only the hostnames that need attention., schema: {type: boolean}}
        - {name: reason, in: query, description: The reason of any one of its conditions., schema: {type: string, maxLength: 2048}}
        - {name: serving, in: query, description: The status or reason of Serving., schema: {type: string, maxLength: 2048}}
        - {name: dns, in: query, description: The status or reason of DNSReady., schema: {type: string, maxLength: 2048}}
        - {name: finding, in: query, description: "The id of a finding. Its type, reason and subject, joined by slashes, select every finding that has them.", schema: {type: string, maxLength: 2048}}
        - {name: certificate, in: query, description: The status or reason of CertificateReady., schema: {type: string, maxLength: 2048}}
        - {name: offset, in: query, schema: {type: integer, minimum: 0, maximum: 999999999, default: 0}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
      responses:
        "200":
          description: One page, and how many match in all.
          content:
            application/json:
              schema:
                type: object
                required: [items, total]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Hostname"}}
                  total: {type: integer}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/hostnames/{name}:
    get:
      operationId: getHostname
      summary: The ProviderHost with this name, or else the one with this hostname
      parameters: [{$ref: "#/components/parameters/Name"}]
      responses:
        "200":
          description: The hostname.
          content: {application/json: {schema: {$ref: "#/components/schemas/Hostname"}}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/findings:
    get:
      operationId: listFindings
      summary: What needs attention, grouped by cause, with the cause that takes most sites down first
      responses:
        "200":
          description: All of them.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Finding"}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/hostnameoperators:
    get:
      operationId: listHostnameOperators
      summary: HostnameOperators, sorted by name
      responses:
        "200":
          description: All of them.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/HostnameOperator"}}
        default: {$ref: "#/components/responses/Problem"}
  /api/v1/hostnameoperators/{name}:
    get:
      operationId: getHostnameOperator
      summary: One HostnameOperator
      parameters: [{$ref: "#/components/parameters/Name"}]
      responses:
        "200":
          description: The HostnameOperator.
          content: {application/json: {schema: {$ref: "#/components/schemas/HostnameOperator"}}}
        default: {$ref: "#/components/responses/Problem"}
  /managed-hostnames:
    get:
      operationId: listManagedHostnames
      summary: Each routed hostname, in the Go operator's format
      responses:
        "200":
          description: By hostname.
          content:
            application/json:
              schema:
                type: object
                additionalProperties:
                  type: object
                  required: [LeaseID, Namespace, ExternalPort, ServiceName, LastUpdate]
                  properties:
                    LeaseID:
                      type: object
                      required: [owner, dseq, gseq, oseq, provider]
                      properties:
                        owner: {type: string}
                        dseq: {type: integer, format: uint64}
                        gseq: {type: integer}
                        oseq: {type: integer}
                        provider: {type: string}
                    Namespace: {type: string}
                    ExternalPort: {type: integer}
                    ServiceName: {type: string}
                    LastUpdate: {type: string}
        "204": {description: The operator is still starting.}
        default: {$ref: "#/components/responses/Problem"}
  /ignore-list:
    get:
      operationId: listFailingLeases
      summary: Each lease with a failing hostname, in the Go operator's format
      responses:
        "200":
          description: By owner/dseq/gseq/oseq/provider.
          content:
            application/json:
              schema:
                type: object
                additionalProperties:
                  type: object
                  required: [hostnames, last-error, last-error-type, failed-at, failure-count, namespace]
                  properties:
                    hostnames: {type: array, items: {type: string}}
                    last-error: {type: string}
                    last-error-type: {type: string}
                    failed-at: {type: string}
                    failure-count: {type: integer}
                    namespace: {type: string}
        "204": {description: The operator is still starting.}
        default: {$ref: "#/components/responses/Problem"}
  /version:
    get:
      operationId: getVersion
      summary: The version and commit of the operator
      security: []
      responses:
        "200":
          description: The build.
          content:
            application/json:
              schema:
                type: object
                required: [name, server_name, version, commit]
                properties:
                  name: {type: string}
                  server_name: {type: string}
                  version: {type: string}
                  commit: {type: string}
components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: >-
        A Kubernetes token that may list HostnameBindings in the manifest namespace. By default, only a local request, as
        through kubectl port-forward, needs none.
  parameters:
    Name: {name: name, in: path, required: true, schema: {type: string}}
  responses:
    Problem:
      description: >-
        400 for a bad parameter, 401 without a valid token, 403 if the token or the operator lacks an RBAC permission,
        404 for an unknown name, and 503 while the operator is starting or tokens cannot be checked.
      content:
        application/problem+json:
          schema:
            type: object
            required: [type, title, status, detail]
            properties:
              type: {type: string}
              title: {type: string}
              status: {type: integer}
              detail: {type: string}
  schemas:
    State: {type: string, enum: [Active, Pending, Failed, Removing, Blocked]}
    Actor: {type: string, enum: [provider, tenant], description: Who must act. A hostname has none unless it needs attention.}
    Hostname:
      type: object
      description: The lease and the service are left out unless the ProviderHost is valid.
      required: [name, hostname, operator, state, reason, message, attention, site, verified, conditions]
      properties:
        name: {type: string, description: The name of the ProviderHost.}
        hostname: {type: string}
        operator: {type: string, description: The HostnameOperator that manages it.}
        state: {$ref: "#/components/schemas/State"}
        reason: {type: string, description: The reason of the Ready condition.}
        message: {type: string}
        attention:
          type: boolean
          description: Whether it is in a finding. Never if it is Blocked.
        site:
          type: string
          enum: [Down, Removing, Blocked, Starting, Unknown, Unverified, Serving]
          description: The word that the page and kubectl show. Unverified means that no fault was found, and that no probe has reached the site.
        verified: {type: boolean, description: True only while the last probe has reached the site.}
        cause: {type: string, description: The reason of the problem that matters most. Left out unless it needs attention.}
        actor: {$ref: "#/components/schemas/Actor"}
        owner: {type: string, description: Also given for most ProviderHosts that are invalid or gone.}
        lease: {type: string, description: owner/dseq/gseq/oseq/provider}
        leaseNamespace: {type: string}
        serviceName: {type: string}
        externalPort: {type: integer}
        gatewayProvider:
          type: string
          description: >-
            The Gateway implementation that its HTTPRoute is written for, such as envoy, nginx or standard. It is never
            auto, and is left out if the hostname has no HTTPRoute.
        conditions: {type: array, items: {$ref: "#/components/schemas/Condition"}}
        certificateExpiry: {type: string, format: date-time}
        routes: {type: array, description: Left out of lists., items: {$ref: "#/components/schemas/Route"}}
        history: {type: array, description: Newest first. Left out of lists., items: {$ref: "#/components/schemas/HistoryEntry"}}
        outages: {type: array, description: "The last ten, newest first. Left out of lists.", items: {$ref: "#/components/schemas/Outage"}}
        block:
          type: object
          description: Left out unless a HostnamePolicy blocks the hostname.
          required: [policy, reason]
          properties:
            policy: {type: string}
            reason: {type: string}
            by: {type: string}
        policies: {type: array, description: Left out if neither a HostnamePolicy nor the tenant sets a value., items: {$ref: "#/components/schemas/PolicyValue"}}
    PolicyValue:
      type: object
      required: [field, value, source, status]
      properties:
        field: {type: string, description: Its path in the spec of the policy.}
        value: {type: string}
        source: {type: string, enum: [policy, tenant]}
        policy: {type: string, description: The HostnamePolicy that sets it. Left out if the tenant does.}
        status: {type: string, enum: [InForce, Adjusted, LeftToGateway, NotInForce, Unknown]}
        cause: {type: string}
    Route:
      type: object
      required: [kind, namespace, name, options]
      properties:
        kind: {type: string, enum: [Ingress, HTTPRoute]}
        namespace: {type: string}
        name: {type: string}
        options: {type: array, description: Empty unless the hostname is resolved., items: {$ref: "#/components/schemas/Option"}}
    Option:
      type: object
      required: [name, asked, status]
      properties:
        name: {type: string}
        asked: {type: string, description: The value with its unit. It is the default if nobody has set one.}
        inForce: {type: string, description: The value that the proxy applies. Left out if that is not known.}
        status: {type: string, enum: [InForce, Adjusted, LeftToGateway, NotInForce, Unknown]}
        cause: {type: string}
    HistoryEntry:
      type: object
      required: [time, reason, message]
      properties:
        time: {type: string, format: date-time}
        reason: {type: string}
        message: {type: string}
        type: {type: string, description: The condition that changed. A repair or a move has none.}
        status: {type: string, enum: ["True", "False", Unknown]}
    Outage:
      type: object
      required: [start, reason, count]
      properties:
        start: {type: string, format: date-time}
        end: {type: string, format: date-time, description: Left out while the outage lasts.}
        reason: {type: string, description: The last reason that Serving had while it was False.}
        count: {type: integer, description: How often Serving turned False. Periods less than five minutes apart are one outage.}
    Finding:
      type: object
      required: [id, type, reason, actor, message, total, down, hostnames]
      properties:
        id: {type: string, description: The value of the parameter finding that lists its hostnames.}
        type: {type: string, description: The condition that fails.}
        reason: {type: string}
        fault: {type: string, description: Which of the reason's causes it is. Left out if they are not told apart.}
        actor: {$ref: "#/components/schemas/Actor"}
        subject: {type: string, description: What is broken for all of these hostnames. Left out if each has its own fault.}
        message: {type: string, description: The condition's message on the first hostname.}
        total: {type: integer, description: The number of hostnames.}
        down: {type: integer, description: How many of their sites are down because of it. Each site that is down counts in one finding.}
        hostnames: {type: array, description: The first ten., items: {type: string}}
    HostnameOperator:
      type: object
      required: [name, hostnames, conditions]
      properties:
        name: {type: string}
        hostnames:
          type: object
          required: [total, ready]
          properties:
            total: {type: integer}
            ready: {type: integer}
        conditions: {type: array, items: {$ref: "#/components/schemas/Condition"}}
    Condition:
      type: object
      required: [type, status, reason, message, observedGeneration, lastTransitionTime]
      properties:
        type: {type: string}
        status: {type: string, enum: ["True", "False", Unknown]}
        reason: {type: string}
        message: {type: string}
        observedGeneration: {type: integer, format: int64}
        lastTransitionTime: {type: string, format: date-time}
