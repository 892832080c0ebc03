cluster: prod
kubernetes: {namespaces: [shop], lease: a/b}
kafka: {bootstrapServers: [k:9092], partitions: 4, sasl: {username: a, password: b}, properties: {a: 1}}
listen: 127.0.0.1:9480
externalUrl: https://example.org/a
history: {behindProxy: true}
incidents:
  crash: {failures: 5, window: 1h30m}
receivers:
  - {name: a, type: slack, url: "https://example.org/x"}
  - {name: b, type: email, host: example.org, from: a@example.org, to: [b@example.org]}
  - {name: c, type: webhook, url: "https://example.org", headers: {A: b}}
routes: [{match: {severity: critical, labels: {a: b}}, to: a, remindEvery: 4h}]
