# What d208999 answered, as far as its user docs show it or name its standard. Users' scripts and dashboards depend
# on it, so do not edit it. A * stands for a key that is a hostname or a lease. A series is a metric's name and its
# labels. A label without a value can have any.
routes:
  /health:
    status: 200
    contentType: application/json; charset=UTF-8
    keys:
    - .checks[].name string
    - .checks[].status string
    - .status string
  /health/live:
    status: 200
    contentType: application/json; charset=UTF-8
    keys:
    - .checks[].name string
    - .checks[].status string
    - .status string
  /health/ready:
    status: 200
    contentType: application/json; charset=UTF-8
    keys:
    - .checks[].name string
    - .checks[].status string
    - .status string
  /health/started:
    status: 200
    contentType: application/json; charset=UTF-8
    keys:
    - .status string
  /version:
    status: 200
    contentType: application/json
    keys:
    - .commit string
    - .name string
    - .server_name string
    - .version string
  /managed-hostnames:
    status: 200
    contentType: application/json
    keys:
    - .*.ExternalPort number
    - .*.LastUpdate string
    - .*.LeaseID.dseq number
    - .*.LeaseID.gseq number
    - .*.LeaseID.oseq number
    - .*.LeaseID.owner string
    - .*.LeaseID.provider string
    - .*.Namespace string
    - .*.ServiceName string
    - .b.http.example.ExternalPort number
    - .b.http.example.LastUpdate string
    - .b.http.example.LeaseID.dseq number
    - .b.http.example.LeaseID.gseq number
    - .b.http.example.LeaseID.oseq number
    - .b.http.example.LeaseID.owner string
    - .b.http.example.LeaseID.provider string
    - .b.http.example.Namespace string
    - .b.http.example.ServiceName string
  /ignore-list:
    status: 200
    contentType: application/json
    keys:
    - .*.failed-at string
    - .*.failure-count number
    - .*.hostnames[] string
    - .*.last-error string
    - .*.last-error-type string
    - .*.namespace string
  /api/v1/hostnameoperators:
    status: 200
    contentType: application/json
    keys:
    - .items[].conditions[].lastTransitionTime string
    - .items[].conditions[].message string
    - .items[].conditions[].reason string
    - .items[].conditions[].status string
    - .items[].conditions[].type string
    - .items[].hostnames.ready number
    - .items[].hostnames.total number
    - .items[].name string
  /api/v1/hostnameoperators/default:
    status: 200
    contentType: application/json
    keys:
    - .conditions[].lastTransitionTime string
    - .conditions[].message string
    - .conditions[].reason string
    - .conditions[].status string
    - .conditions[].type string
    - .hostnames.ready number
    - .hostnames.total number
    - .name string
  /api/v1/hostnames:
    status: 200
    contentType: application/json
    keys:
    - .items[].attention boolean
    - .items[].conditions[].lastTransitionTime string
    - .items[].conditions[].message string
    - .items[].conditions[].reason string
    - .items[].conditions[].status string
    - .items[].conditions[].type string
    - .items[].externalPort number
    - .items[].hostname string
    - .items[].lease string
    - .items[].leaseNamespace string
    - .items[].message string
    - .items[].name string
    - .items[].operator string
    - .items[].owner string
    - .items[].reason string
    - .items[].serviceName string
    - .items[].state string
    - .total number
  /api/v1/hostnames/a.http.example:
    status: 200
    contentType: application/json
    keys:
    - .attention boolean
    - .conditions[].lastTransitionTime string
    - .conditions[].message string
    - .conditions[].reason string
    - .conditions[].status string
    - .conditions[].type string
    - .externalPort number
    - .history[].message string
    - .history[].reason string
    - .history[].status string
    - .history[].time string
    - .history[].type string
    - .hostname string
    - .lease string
    - .leaseNamespace string
    - .message string
    - .name string
    - .operator string
    - .owner string
    - .reason string
    - .routes[].kind string
    - .routes[].name string
    - .routes[].namespace string
    - .routes[].options[].name string
    - .routes[].options[].status string
    - .serviceName string
    - .state string
  /api/v1/hostnames/none.example:
    status: 404
    contentType: application/problem+json
    keys:
    - .detail string
    - .status number
    - .title string
    - .type string
  /api/v1/hostnames?limit=1001:
    status: 400
    contentType: application/problem+json
    keys:
    - .detail string
    - .status number
    - .title string
    - .type string
  /api/v1/hostnameoperators/none:
    status: 404
    contentType: application/problem+json
    keys:
    - .detail string
    - .status number
    - .title string
    - .type string
  /api/v1/findings:
    status: 200
    contentType: application/json
    keys:
    - .items[].down number
    - .items[].hostnames[] string
    - .items[].message string
    - .items[].reason string
    - .items[].total number
    - .items[].type string
metricTypes:
  controller_runtime_reconcile_total: counter
  controller_runtime_reconcile_errors_total: counter
  controller_runtime_reconcile_time_seconds: histogram
  workqueue_depth: gauge
  workqueue_adds_total: counter
  workqueue_retries_total: counter
  workqueue_queue_duration_seconds: histogram
  rest_client_requests_total: counter
  leader_election_master_status: gauge
  hostname_operator_ready: gauge
  hostname_operator_hostnames: gauge
  hostname_operator_conditions: gauge
  hostname_operator_findings: gauge
  hostname_operator_sites_down: gauge
  hostname_operator_owners_down: gauge
  hostname_operator_operator_conditions: gauge
  hostname_operator_time_to_route_seconds: histogram
  hostname_operator_watch_staleness_seconds: gauge
  hostname_operator_deletions_held: gauge
  hostname_operator_certificate_earliest_expiry_timestamp_seconds: gauge
  hostname_operator_certificate_orders: gauge
series:
- controller_runtime_reconcile_total controller= result="success"
- controller_runtime_reconcile_total controller= result="requeue_after"
- controller_runtime_reconcile_total controller= result="error"
- controller_runtime_reconcile_errors_total controller=
- controller_runtime_reconcile_time_seconds_count controller=
- workqueue_depth name= controller=
- workqueue_adds_total name= controller=
- workqueue_retries_total name= controller=
- workqueue_queue_duration_seconds_count name= controller=
- rest_client_requests_total code= method= host=
- leader_election_master_status name=
- hostname_operator_ready
- hostname_operator_hostnames state= reason=
- hostname_operator_conditions type= status= reason=
- hostname_operator_findings type= reason= shared=
- hostname_operator_sites_down reason=
- hostname_operator_owners_down
- hostname_operator_operator_conditions operator= type= status= reason=
- hostname_operator_time_to_route_seconds_count
- hostname_operator_watch_staleness_seconds resource=
- hostname_operator_deletions_held
- hostname_operator_certificate_earliest_expiry_timestamp_seconds
- hostname_operator_certificate_orders state="issuing"
- hostname_operator_certificate_orders state="queued"
- hostname_operator_certificate_orders state="stuck"
