rule_files: [../../../deploy/prometheus/alerts.yaml]
tests:
  - name: the Go operator runs beside ours, for longer than it takes to stop it
    interval: 1m
    input_series:
      - {series: 'hostname_operator_go_operator_pods{pod="a"}', values: 1 0 0 1x5}
    alert_rule_test:
      - {eval_time: 4m, alertname: HostnameGoOperatorRunning}
      - eval_time: 6m
        alertname: HostnameGoOperatorRunning
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: The Go operator is running beside this one. It can open blocked sites and end HTTPS.
              runbook_url: docs/troubleshooting.md#the-go-operator-is-running

  # All is well for ten minutes, and then each thing goes wrong.
  - interval: 1m
    input_series:
      - {series: hostname_operator_ready, values: 1+0x10 0+0x20}
      - {series: 'leader_election_master_status{name="hostname-operator", pod="a"}', values: 1+0x10 0+0x20}
      - {series: 'leader_election_master_status{name="hostname-operator", pod="b"}', values: 0+0x30}
      - {series: 'hostname_operator_watch_staleness_seconds{resource="manifests"}', values: 110+0x10 170+60x20}
      - {series: 'workqueue_depth{name="hostname"}', values: 900 0+0x9 80+0x20}
      - {series: hostname_operator_deletions_held, values: 0+0x15 497+0x15}
      - {series: 'workqueue_depth{name="another_controller"}', values: 900+0x30}
      - {series: 'hostname_operator_hostnames{state="Failed", reason="Refused"}', values: 0+0x10 2+0x20}
      - {series: 'hostname_operator_hostnames{state="Failed", reason="ServiceNotFound"}', values: 1+0x30}
    alert_rule_test:
      - {eval_time: 12m, alertname: HostnameOperatorDown}
      - {eval_time: 12m, alertname: HostnameOperatorWatchStale}
      - {eval_time: 12m, alertname: HostnameOperatorBacklog}
      - {eval_time: 12m, alertname: HostnameOperatorHasNoLeader}
      - {eval_time: 12m, alertname: HostnameOperatorDeletionsHeld}
      - {eval_time: 20m, alertname: HostnamesFailing}
      - eval_time: 20m
        alertname: HostnameOperatorDeletionsHeld
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: "Most hostnames would lose their routes at once, so the operator keeps them: 497."
              runbook_url: docs/troubleshooting.md#routes-are-held-after-a-mass-deletion
      - eval_time: 30m
        alertname: HostnameOperatorHasNoLeader
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No instance of the hostname operator holds the Lease, so no route is changed.
              runbook_url: docs/troubleshooting.md#the-operator-is-not-healthy
      - eval_time: 30m
        alertname: HostnameOperatorDown
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No hostname operator is ready, so no route is changed, and a provider daemon that starts now waits.
              runbook_url: docs/troubleshooting.md#the-operator-is-not-healthy
      - eval_time: 30m
        alertname: HostnameOperatorWatchStale
        exp_alerts:
          - exp_labels: {severity: warning, resource: manifests}
            exp_annotations:
              summary: The operator has heard nothing of manifests for over five minutes.
              runbook_url: docs/troubleshooting.md#the-operator-is-not-healthy
      - eval_time: 30m
        alertname: HostnameOperatorBacklog
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Hostnames have been waiting in the operator's queue for ten minutes.
              runbook_url: docs/troubleshooting.md#the-operator-is-not-healthy
      - eval_time: 30m
        alertname: HostnamesFailing
        exp_alerts:
          - exp_labels: {severity: warning, reason: Refused}
            exp_annotations:
              summary: "Hostnames that have failed with Refused: 2."
              runbook_url: docs/troubleshooting.md#hostnames-have-failed

  - name: one leftover ProviderHost raises no alert, even if it is the only hostname
    interval: 1m
    input_series:
      - {series: hostname_operator_ready, values: 1x30}
      - {series: hostname_operator_owners_down, values: 0x30}
      - {series: 'hostname_operator_hostnames{state="Failed", reason="ManifestNotFound"}', values: 1x30}
      - {series: 'hostname_operator_sites_down{reason="ManifestNotFound"}', values: 1x30}
    promql_expr_test:
      - expr: count by (alertname) (max_over_time(ALERTS{alertstate="firing"}[30m]))
        eval_time: 30m
        exp_samples: []

  - name: many leftovers raise a warning, and do not count as sites
    interval: 1m
    input_series:
      - {series: hostname_operator_ready, values: 1x30}
      - {series: hostname_operator_owners_down, values: 0x30}
      - {series: 'hostname_operator_hostnames{state="Active", reason="Ready"}', values: 5x30}
      - {series: 'hostname_operator_hostnames{state="Failed", reason="ManifestNotFound"}', values: 12x30}
      - {series: 'hostname_operator_sites_down{reason="ManifestNotFound"}', values: 12x30}
    promql_expr_test:
      - expr: count by (alertname) (max_over_time(ALERTS{alertstate="firing"}[30m]))
        eval_time: 30m
        exp_samples: [{labels: '{alertname="HostnamesFailing"}', value: 1}]

  - name: two broken tenants page no one, even on a small provider
    interval: 1m
    input_series:
      - {series: hostname_operator_ready, values: 1x30}
      - {series: hostname_operator_owners_down, values: 2x30}
      - {series: 'hostname_operator_hostnames{state="Active", reason="Ready"}', values: 3x30}
      - {series: 'hostname_operator_sites_down{reason="NoReadyEndpoints"}', values: 2x30}
    promql_expr_test:
      - expr: count by (alertname) (max_over_time(ALERTS{alertstate="firing"}[30m]))
        eval_time: 30m
        exp_samples: []

  - name: one tenant with most of the hostnames pages no one
    interval: 1m
    input_series:
      - {series: hostname_operator_ready, values: 1x30}
      - {series: hostname_operator_owners_down, values: 1x30}
      - {series: 'hostname_operator_hostnames{state="Active", reason="Ready"}', values: 40x30}
      - {series: 'hostname_operator_sites_down{reason="NoReadyEndpoints"}', values: 35x30}
    promql_expr_test:
      - expr: count by (alertname) (max_over_time(ALERTS{alertstate="firing"}[30m]))
        eval_time: 30m
        exp_samples: []

  - name: a quarter of the sites is not enough
    interval: 1m
    input_series:
      - {series: hostname_operator_ready, values: 1x30}
      - {series: hostname_operator_owners_down, values: 10x30}
      - {series: 'hostname_operator_hostnames{state="Active", reason="Ready"}', values: 40x30}
      - {series: 'hostname_operator_sites_down{reason="NoReadyEndpoints"}', values: 10x30}
    promql_expr_test:
      - expr: count by (alertname) (max_over_time(ALERTS{alertstate="firing"}[30m]))
        eval_time: 30m
        exp_samples: []

  - name: a fault that passes in four minutes raises no alert
    interval: 1m
    input_series:
      - {series: hostname_operator_ready, values: 1x30}
      - {series: hostname_operator_owners_down, values: 10x30}
      - {series: 'hostname_operator_hostnames{state="Active", reason="Ready"}', values: 40x30}
      - {series: 'hostname_operator_sites_down{reason="NoReadyEndpoints"}', values: 0x5 30x3 0x21}
    promql_expr_test:
      - expr: count by (alertname) (max_over_time(ALERTS{alertstate="firing"}[30m]))
        eval_time: 30m
        exp_samples: []

  - name: the share adds up all causes, and counts two replicas once
    interval: 1m
    input_series:
      - {series: hostname_operator_ready, values: 1x30}
      - {series: hostname_operator_owners_down, values: 10x30}
      - {series: 'hostname_operator_hostnames{state="Active", reason="Ready", pod="a"}', values: 40x30}
      - {series: 'hostname_operator_hostnames{state="Active", reason="Ready", pod="b"}', values: 40x30}
      - {series: 'hostname_operator_sites_down{reason="NoReadyEndpoints", pod="a"}', values: 8x30}
      - {series: 'hostname_operator_sites_down{reason="NoReadyEndpoints", pod="b"}', values: 8x30}
      - {series: 'hostname_operator_sites_down{reason="BlockedByNetworkPolicy", pod="a"}', values: 4x30}
    promql_expr_test:
      - expr: count by (alertname) (max_over_time(ALERTS{alertstate="firing"}[30m]))
        eval_time: 30m
        exp_samples: [{labels: '{alertname="HostnameSitesDown"}', value: 1}]
    alert_rule_test:
      - eval_time: 30m
        alertname: HostnameSitesDown
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: "30% of all sites are down."
              runbook_url: docs/troubleshooting.md#many-sites-are-down

  - name: a webhook that refuses every route is one alert
    interval: 1m
    input_series:
      - {series: hostname_operator_ready, values: 1x30}
      - {series: hostname_operator_owners_down, values: 10x30}
      - {series: 'hostname_operator_hostnames{state="Failed", reason="Refused"}', values: 40x30}
      - {series: 'hostname_operator_sites_down{reason="Refused"}', values: 40x30}
    promql_expr_test:
      - expr: count by (alertname) (max_over_time(ALERTS{alertstate="firing"}[30m]))
        eval_time: 30m
        exp_samples: [{labels: '{alertname="HostnameSitesDown"}', value: 1}]

  - name: a fault of the Gateway that lasts is one alert, although no site is down
    interval: 1m
    input_series:
      - {series: hostname_operator_ready, values: 1x30}
      - {series: 'hostname_operator_hostnames{state="Active", reason="Ready"}', values: 40x30}
      - {series: 'hostname_operator_conditions{type="GatewayReady", status="False", reason="GatewayNotProgrammed"}', values: 40x30}
      - {series: 'hostname_operator_conditions{type="GatewayReady", status="False", reason="ListenerInvalid"}', values: 40x2 0x27}
    promql_expr_test:
      - expr: count by (alertname) (max_over_time(ALERTS{alertstate="firing"}[30m]))
        eval_time: 30m
        exp_samples: [{labels: '{alertname="HostnameGatewayBroken"}', value: 1}]
    alert_rule_test:
      - eval_time: 30m
        alertname: HostnameGatewayBroken
        exp_alerts:
          - exp_labels: {severity: warning, reason: GatewayNotProgrammed}
            exp_annotations:
              summary: "Hostnames whose Gateway reports GatewayNotProgrammed: 40."
              runbook_url: docs/troubleshooting.md#the-gateway-has-a-fault

  - name: a dead proxy is one alert
    interval: 1m
    input_series:
      - {series: hostname_operator_ready, values: 1x30}
      - {series: hostname_operator_owners_down, values: 10x30}
      - {series: 'hostname_operator_hostnames{state="Active", reason="Ready"}', values: 40x30}
      - {series: 'hostname_operator_sites_down{reason="ProxyDown"}', values: 40x30}
      - {series: 'hostname_operator_conditions{type="Serving", status="False", reason="ProxyDown"}', values: 40x30}
    promql_expr_test:
      - expr: count by (alertname) (max_over_time(ALERTS{alertstate="firing"}[30m]))
        eval_time: 30m
        exp_samples: [{labels: '{alertname="HostnameProxyDown"}', value: 1}]
    alert_rule_test:
      - eval_time: 30m
        alertname: HostnameProxyDown
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: "The proxy has no ready pod. Sites that are down: 40."
              runbook_url: docs/troubleshooting.md#the-proxy-is-down

  - name: a Gateway that two HostnameOperators miss is one alert
    interval: 1m
    input_series:
      - {series: hostname_operator_ready, values: 1x30}
      - {series: hostname_operator_owners_down, values: 10x30}
      - {series: 'hostname_operator_hostnames{state="Failed", reason="GatewayNotFound"}', values: 40x30}
      - {series: 'hostname_operator_sites_down{reason="NotAdmitted"}', values: 40x30}
      - {series: 'hostname_operator_operator_conditions{operator="default", type="Ready", status="False", reason="GatewayNotFound"}', values: 1x30}
      - {series: 'hostname_operator_operator_conditions{operator="shops", type="Ready", status="False", reason="GatewayNotFound"}', values: 1x30}
      - {series: 'hostname_operator_operator_conditions{operator="fixed", type="Ready", status="False", reason="Forbidden"}', values: 0x30}
    promql_expr_test:
      - expr: count by (alertname) (max_over_time(ALERTS{alertstate="firing"}[30m]))
        eval_time: 30m
        exp_samples: [{labels: '{alertname="HostnameOperatorNotReady"}', value: 1}]
    alert_rule_test:
      - eval_time: 30m
        alertname: HostnameOperatorNotReady
        exp_alerts:
          - exp_labels: {severity: critical, reason: GatewayNotFound}
            exp_annotations:
              summary: "HostnameOperators that are not Ready because of GatewayNotFound: 2."
              runbook_url: docs/troubleshooting.md#a-hostnameoperator-is-not-ready

  - name: a HostnameOperator that is not Ready does not hide another outage
    interval: 1m
    input_series:
      - {series: hostname_operator_ready, values: 1x30}
      - {series: hostname_operator_owners_down, values: 10x30}
      - {series: 'hostname_operator_hostnames{state="Active", reason="Ready"}', values: 40x30}
      - {series: 'hostname_operator_sites_down{reason="NotAdmitted"}', values: 30x30}
      - {series: 'hostname_operator_operator_conditions{operator="shops", type="Ready", status="False", reason="DomainConflict"}', values: 1x30}
    promql_expr_test:
      - expr: count by (alertname) (max_over_time(ALERTS{alertstate="firing"}[30m]))
        eval_time: 30m
        exp_samples: [{labels: '{alertname="HostnameOperatorNotReady"}', value: 1}, {labels: '{alertname="HostnameSitesDown"}', value: 1}]

  - name: the provider's wildcard record is one alert, and tenants' records are none
    interval: 1m
    input_series:
      - {series: hostname_operator_ready, values: 1x30}
      - {series: 'hostname_operator_hostnames{state="Active", reason="Ready"}', values: 40x30}
      - {series: 'hostname_operator_findings{type="DNSReady", reason="NoRecord", shared="true"}', values: 25x30}
      - {series: 'hostname_operator_findings{type="DNSReady", reason="NoRecord", shared="false"}', values: 9x30}
    promql_expr_test:
      - expr: count by (alertname) (max_over_time(ALERTS{alertstate="firing"}[30m]))
        eval_time: 30m
        exp_samples: [{labels: '{alertname="HostnameProviderDNSBroken"}', value: 1}]
    alert_rule_test:
      - eval_time: 30m
        alertname: HostnameProviderDNSBroken
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: "The provider's own DNS record is missing or wrong. Hostnames that visitors cannot reach: 25."
              runbook_url: docs/troubleshooting.md#the-providers-dns-record-is-wrong

  - name: leftover ProviderHosts whose domains point elsewhere page no one, and nor do sites that cannot be judged
    interval: 1m
    input_series:
      - {series: 'hostname_operator_findings{type="DNSReady", reason="NoPublicAddress", shared="true"}', values: 20x30}
      - {series: hostname_operator_ready, values: 1x30}
      - {series: 'hostname_operator_hostnames{state="Active", reason="Ready"}', values: 40x30}
      - {series: 'hostname_operator_findings{type="DNSReady", reason="PointsElsewhere", shared="true"}', values: 3x30}
    promql_expr_test:
      - expr: count by (alertname) (max_over_time(ALERTS{alertstate="firing"}[30m]))
        eval_time: 30m
        exp_samples: []

  - name: a near expiry and stuck orders are one alert each
    interval: 1m
    input_series:
      - {series: hostname_operator_ready, values: 1x30}
      - {series: hostname_operator_certificate_earliest_expiry_timestamp_seconds, values: 1200000x30}
      - {series: 'hostname_operator_certificate_orders{state="stuck", pod="a"}', values: 3x30}
      - {series: 'hostname_operator_certificate_orders{state="stuck", pod="b"}', values: 3x30}
    alert_rule_test:
      - eval_time: 30m
        alertname: HostnameCertificateExpiring
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: A tenant's certificate expires within 14 days, or has expired.
              runbook_url: docs/troubleshooting.md#a-certificate-is-not-issued-or-renewed
      - eval_time: 30m
        alertname: HostnameCertificateOrdersStuck
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: "Hostnames whose order for a certificate is stuck: 3."
              runbook_url: docs/troubleshooting.md#a-certificate-is-not-issued-or-renewed

  - name: a full queue of orders, a distant expiry and having no certificate raise no alert
    interval: 1m
    input_series:
      - {series: hostname_operator_ready, values: 1x60}
      - {series: hostname_operator_certificate_earliest_expiry_timestamp_seconds, values: 1300000x30 NaN+0x29}
      - {series: 'hostname_operator_certificate_orders{state="issuing"}', values: 20x60}
      - {series: 'hostname_operator_certificate_orders{state="queued"}', values: 500x60}
      - {series: 'hostname_operator_certificate_orders{state="stuck"}', values: 0x60}
    promql_expr_test:
      - expr: count by (alertname) (max_over_time(ALERTS{alertstate="firing"}[60m]))
        eval_time: 60m
        exp_samples: []
