groups:
  - name: podcause
    rules:
      - alert: PodcauseDown
        expr: absent(podcause_collector_leader)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No podcause collector is being scraped, so failures may go unreported.
      - alert: PodcauseServiceDown
        expr: max by (job, namespace) (up{job=~".*podcause.*"}) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No replica of {{ $labels.job }} answers.
      - alert: PodcauseNoLeader
        expr: max by (job, namespace) (podcause_collector_leader) == 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: No collector is at work. Its /readyz says whether the Lease or the cluster's name is the reason.
      - alert: PodcauseWatchStale
        expr: max by (job, namespace) (podcause_collector_heartbeat_age_seconds) > 60
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: The collector cannot reach its cluster or Kafka, so nothing fires or resolves.
      - alert: PodcauseAnalyzerBehind
        expr: sum by (job, namespace) (podcause_analyzer_lag) > 1000
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The analyzer is {{ $value }} observations behind, so alerts come late.
      - alert: PodcauseReceiverFailing
        expr: max by (job, namespace, receiver) (podcause_notifier_failing) == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Receiver {{ $labels.receiver }} does not take its alerts, which are waiting.
      - alert: PodcauseDeliveryRefused
        expr: sum by (job, namespace, receiver) (increase(podcause_notifier_deliveries_total{outcome="refused"}[30m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Receiver {{ $labels.receiver }} has refused an alert for good. The history says which, and why.
      - alert: PodcauseSettingsRefused
        expr: max by (job, namespace) (podcause_notifier_settings_refused) == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: The notifier keeps its old receivers and routes, and would not start with the new ones.
