# The settings of all four services under Compose. docs/settings.md has the rest.
kafka:
  bootstrapServers: [kafka:9092]
dataDir: /data/podcause
externalUrl: http://127.0.0.1:9480
webhooks: ["${env:PODCAUSE_WEBHOOK}"]
receivers:
  - name: mailpit
    type: email
    host: mailpit
    port: 1025
    tls: none
    from: podcause@example.org
    to: [oncall@example.org]
