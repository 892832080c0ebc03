rule_files: [rules.yaml]
tests:
  - interval: 1m
    input_series:
      - {series: 'podcause_collector_leader{job="c",pod="a"}', values: 1x20}
      - {series: 'podcause_collector_leader{job="c",pod="b"}', values: 0x20}
      - {series: 'up{job="podcause-collector",pod="a"}', values: 1x20}
      - {series: 'up{job="podcause-collector",pod="b"}', values: 0x20}
      - {series: 'podcause_collector_heartbeat_age_seconds{job="c"}', values: 3x9 70+60x10}
      - {series: 'podcause_analyzer_lag{job="a"}', values: 0 5000 0x7 2000x10}
      - {series: 'podcause_notifier_failing{job="n",receiver="team"}', values: 0 1 0x7 1x10}
      - {series: 'podcause_notifier_deliveries_total{job="n",receiver="team",outcome="refused"}', values: 0x9 1x10}
    promql_expr_test:
      - {expr: ALERTS, eval_time: 8m, exp_samples: []}
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 19m
        exp_samples:
          - {labels: '{alertname="PodcauseWatchStale"}', value: 1}
          - {labels: '{alertname="PodcauseAnalyzerBehind"}', value: 1}
          - {labels: '{alertname="PodcauseReceiverFailing"}', value: 1}
          - {labels: '{alertname="PodcauseDeliveryRefused"}', value: 1}
  - interval: 1m
    input_series:
      - {series: 'up{job="podcause"}', values: 0x10}
    promql_expr_test:
      - expr: count(ALERTS{alertstate="firing",alertname=~"PodcauseDown|PodcauseServiceDown"})
        eval_time: 6m
        exp_samples: [{labels: '{}', value: 2}]
