# The names that the user docs of d208999 show. Users' scripts depend on them, so this file only ever grows.
flags: [
  kubeconfig, k8s-manifest-ns, ingress-mode, ingress-class, gateway-name, gateway-namespace, gateway-provider,
  gateway-implementation, proxy-buffer-size, rest-address, rest-port, listen, retry-delay, prune-interval,
  event-failure-limit, ignore-list-entry-limit, ignore-list-age-limit, web-refresh-interval, workers, kube-api-qps,
  kube-api-burst, leader-elect, auth, dns-server, pod-name, pod-namespace, log-level, log-format, grpc-port, context,
  deletion-guard, probe-address]
variables: [
  AP_KUBECONFIG, AKASH_KUBECONFIG, AP_K8S_MANIFEST_NS, AKASH_K8S_MANIFEST_NS, AP_INGRESS_MODE, AKASH_INGRESS_MODE,
  AP_INGRESS_CLASS, AKASH_INGRESS_CLASS, AP_GATEWAY_NAME, AKASH_GATEWAY_NAME, AP_GATEWAY_NAMESPACE,
  AKASH_GATEWAY_NAMESPACE, AP_GATEWAY_PROVIDER, AKASH_GATEWAY_PROVIDER, AP_GATEWAY_IMPLEMENTATION,
  AKASH_GATEWAY_IMPLEMENTATION, AP_PROXY_BUFFER_SIZE, AKASH_PROXY_BUFFER_SIZE, AP_REST_ADDRESS, AKASH_REST_ADDRESS,
  AP_REST_PORT, AKASH_REST_PORT, AP_LISTEN, AKASH_LISTEN, AP_RETRY_DELAY, AKASH_RETRY_DELAY, AP_PRUNE_INTERVAL,
  AKASH_PRUNE_INTERVAL, AP_EVENT_FAILURE_LIMIT, AKASH_EVENT_FAILURE_LIMIT, AP_IGNORE_LIST_ENTRY_LIMIT,
  AKASH_IGNORE_LIST_ENTRY_LIMIT, AP_IGNORE_LIST_AGE_LIMIT, AKASH_IGNORE_LIST_AGE_LIMIT, AP_WEB_REFRESH_INTERVAL,
  AKASH_WEB_REFRESH_INTERVAL, AP_WORKERS, AKASH_WORKERS, AP_KUBE_API_QPS, AKASH_KUBE_API_QPS, AP_KUBE_API_BURST,
  AKASH_KUBE_API_BURST, AP_LEADER_ELECT, AKASH_LEADER_ELECT, AP_AUTH, AKASH_AUTH, AP_DNS_SERVER, AKASH_DNS_SERVER,
  AP_POD_NAME, AKASH_POD_NAME, AP_POD_NAMESPACE, AKASH_POD_NAMESPACE, AP_LOG_LEVEL, AKASH_LOG_LEVEL, AP_LOG_FORMAT,
  AKASH_LOG_FORMAT, AP_GRPC_PORT, AKASH_GRPC_PORT, AP_CONTEXT, AKASH_CONTEXT, AP_DELETION_GUARD, AKASH_DELETION_GUARD,
  AP_PROBE_ADDRESS, AKASH_PROBE_ADDRESS]
reasons: [
  Resolved, InvalidSpec, HostnameConflict, ManifestNotFound, ServiceNotFound, PortNotExposed, ManifestTooLarge,
  ObjectNotRead, Routed, NotResolved, NotWritten, NamespaceNotFound, RouteConflict, Refused, Reverted, Paused,
  Suspended, Admitted, NotRouted, AwaitingController, GatewayNotFound, Enforced, InvalidOption, Unsupported,
  LookingUp, NoRecord, PointsElsewhere, LookupFailed, Proxied, OwnerNotAuthorized, WaitingForDNS, Issuing,
  IssuanceFailed, ListenerNotAllowed, NotManaged, CAAForbids, Expired, Queued, Ready, Removing, MigrationBlocked,
  Blocked, PolicyNotEnforced, Serving, NotAdmitted, ProxyDown, Shadowed, ServiceMissing, NoReadyEndpoints,
  BlockedByNetworkPolicy, ProbeFailed, Starting, RemovalStuck, Repaired, Moved, OwnerChanged, Accepted,
  DomainConflict, BackendFound, IngressClassNotFound, ListenerNotFound, IssuerNotFound, IssuerNotReady,
  SolverNotFound, SolverFailed, CrdNotInstalled, Forbidden, Reconciling, Settled, DeletionsHeld, HostnamesNotReady,
  SitesDown, AllReady]
states: [
  Failed, Pending, Removing, Active, Blocked]
conditionTypes: [
  Resolved, Routed, Admitted, OptionsEnforced, DNSReady, CertificateReady, Accepted, BackendReady, Progressing,
  Degraded, Ready, Serving, Enforced]
