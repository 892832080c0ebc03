cause: podcause.cluster-name-clash
title: Two collectors report under one cluster's name
reads: collector
match:
  - pattern: ^Two collectors
summary: >-
  Two collectors report under the name{{#cluster}} {{cluster}}{{/cluster}}, and only one of them is heard. If they watch
  different clusters, failures in the other go unnoticed.
steps:
  - say: >-
      Give each cluster a name of its own, with --cluster or the chart's `cluster`. A collector that has found the name
      taken says so in its log and at /readyz.
  - say: If both watch the same cluster, stop one, or let them elect a leader with --lease.
examples:
  - Two collectors send heartbeats in turn.
nearMisses:
  - ''
