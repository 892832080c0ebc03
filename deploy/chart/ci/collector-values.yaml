mode: collector
cluster: edge
image: {repository: podcause}
namespaces: [shop, payments]
kafka: {bootstrapServers: [kafka:9092]}
