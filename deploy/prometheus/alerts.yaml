# Every replica exports the same counts, so each rule takes their maximum.
groups:
  - name: hostname-operator
    rules:
      - alert: HostnameOperatorDown
        expr: absent(hostname_operator_ready == 1)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No hostname operator is ready, so no route is changed, and a provider daemon that starts now waits.
          runbook_url: docs/troubleshooting.md#the-operator-is-not-healthy

      - alert: HostnameOperatorHasNoLeader
        expr: max(leader_election_master_status{name="hostname-operator"}) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No instance of the hostname operator holds the Lease, so no route is changed.
          runbook_url: docs/troubleshooting.md#the-operator-is-not-healthy

      - alert: HostnameGoOperatorRunning
        expr: max(hostname_operator_go_operator_pods) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The Go operator is running beside this one. It can open blocked sites and end HTTPS.
          runbook_url: docs/troubleshooting.md#the-go-operator-is-running

      # A healthy watch is renewed every 30 s.
      - alert: HostnameOperatorWatchStale
        expr: max by (resource) (hostname_operator_watch_staleness_seconds) > 300
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: The operator has heard nothing of {{ $labels.resource }} for over five minutes.
          runbook_url: docs/troubleshooting.md#the-operator-is-not-healthy

      - alert: HostnameOperatorBacklog
        expr: max(workqueue_depth{name="hostname"}) > 50
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Hostnames have been waiting in the operator's queue for ten minutes.
          runbook_url: docs/troubleshooting.md#the-operator-is-not-healthy

      - alert: HostnameProxyDown
        expr: max(hostname_operator_conditions{type="Serving", status="False", reason="ProxyDown"}) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "The proxy has no ready pod. Sites that are down: {{ $value }}."
          runbook_url: docs/troubleshooting.md#the-proxy-is-down

      # The sites may still serve, over HTTP or from the proxy's last good configuration.
      - alert: HostnameGatewayBroken
        expr: max by (reason) (hostname_operator_conditions{type="GatewayReady", status="False"}) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Hostnames whose Gateway reports {{ $labels.reason }}: {{ $value }}."
          runbook_url: docs/troubleshooting.md#the-gateway-has-a-fault

      # Several HostnameOperators that miss the same Gateway make one alert.
      - alert: HostnameOperatorNotReady
        expr: |
          count by (reason) (
            max by (operator, reason) (hostname_operator_operator_conditions{type="Ready", status="False"}) > 0
          )
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "HostnameOperators that are not Ready because of {{ $labels.reason }}: {{ $value }}."
          runbook_url: docs/troubleshooting.md#a-hostnameoperator-is-not-ready

      # It leaves out what closed leases left behind, hostnames that may not be served, and the causes that the two
      # alerts above report. One or two owners are never enough, however many hostnames they have.
      - alert: HostnameSitesDown
        expr: |
          (
            sum(
              max by (reason) (hostname_operator_sites_down{
                reason!~"ManifestNotFound|NamespaceNotFound|InvalidSpec|HostnameConflict|OwnerNotAuthorized|HostnameReserved|ProxyDown"
              })
              unless (
                max by (reason) (hostname_operator_sites_down{reason=~"NotAdmitted|GatewayNotFound|Refused"})
                and on () ALERTS{
                  alertname="HostnameOperatorNotReady",
                  reason=~"(Gateway|Listener|IngressClass)NotFound|Forbidden|CrdNotInstalled"
                }
              )
            ) >= 3
          ) / sum(max by (state, reason) (hostname_operator_hostnames{state=~"Active|Pending|Failed"})) > 0.25
          and on () max(hostname_operator_owners_down) >= 3
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of all sites are down."
          runbook_url: docs/troubleshooting.md#many-sites-are-down

      # It leaves out what only a tenant can fix, and is silent during an outage. A few leftovers are normal.
      - alert: HostnamesFailing
        expr: |
          (
            max by (reason) (hostname_operator_hostnames{
              state="Failed",
              reason!~"ServiceNotFound|PortNotExposed|ManifestTooLarge|OwnerNotAuthorized"
            }) > 0
          )
          unless max by (reason) (hostname_operator_hostnames{
            state="Failed", reason=~"ManifestNotFound|NamespaceNotFound|InvalidSpec|HostnameConflict"
          }) < 10
          unless (
            max by (reason) (hostname_operator_hostnames{reason=~"GatewayNotFound|Refused"})
            and on () ALERTS{
              alertname="HostnameOperatorNotReady",
              reason=~"(Gateway|Listener|IngressClass)NotFound|Forbidden|CrdNotInstalled"
            }
          )
          unless on () ALERTS{alertname=~"HostnameSitesDown|HostnameProxyDown", alertstate="firing"}
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Hostnames that have failed with {{ $labels.reason }}: {{ $value }}."
          runbook_url: docs/troubleshooting.md#hostnames-have-failed

      - alert: HostnameProviderDNSBroken
        # A leftover ProviderHost counts as the provider's own too, because its Manifest no longer lists it.
        expr: |
          sum(max by (reason) (hostname_operator_findings{type="DNSReady", shared="true", reason!="NoPublicAddress"})) > 1
          > sum(max by (state, reason) (hostname_operator_hostnames)) / 10
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "The provider's own DNS record is missing or wrong. Hostnames that visitors cannot reach: {{ $value }}."
          runbook_url: docs/troubleshooting.md#the-providers-dns-record-is-wrong

      - alert: HostnameOperatorDeletionsHeld
        expr: max(hostname_operator_deletions_held) > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Most hostnames would lose their routes at once, so the operator keeps them: {{ $value }}."
          runbook_url: docs/troubleshooting.md#routes-are-held-after-a-mass-deletion

      # cert-manager renews a certificate of 90 days when 30 are left, so this one has failed for over two weeks.
      - alert: HostnameCertificateExpiring
        expr: min(hostname_operator_certificate_earliest_expiry_timestamp_seconds) - time() < 14 * 24 * 3600
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: A tenant's certificate expires within 14 days, or has expired.
          runbook_url: docs/troubleshooting.md#a-certificate-is-not-issued-or-renewed

      # An order counts as stuck only after 15 minutes or more, or once the issuer has refused it.
      - alert: HostnameCertificateOrdersStuck
        expr: max(hostname_operator_certificate_orders{state="stuck"}) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Hostnames whose order for a certificate is stuck: {{ $value }}."
          runbook_url: docs/troubleshooting.md#a-certificate-is-not-issued-or-renewed
