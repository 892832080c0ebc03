{{- $values := .Values }}
{{- if ne $values.mode "single" }}
  {{- if not $values.kafka.bootstrapServers }}{{ fail (printf "mode %s needs kafka.bootstrapServers" $values.mode) }}{{ end }}
{{- end }}
{{- if and $values.kafka.bootstrapServers (not $values.cluster) }}
  {{- fail "set cluster to this cluster's name; each cluster on one Kafka needs its own" }}
{{- end }}
{{- if and (eq $values.mode "services") (not (or $values.webhook $values.existingSecret $values.settings.receivers $values.settings.webhooks)) }}
  {{- fail "the notifier needs a receiver: set webhook, existingSecret or settings.receivers" }}
{{- end }}
{{- if ne (empty $values.kafka.sasl.username) (empty $values.kafka.sasl.existingSecret) }}
  {{- fail "a Kafka login needs both kafka.sasl.username and kafka.sasl.existingSecret" }}
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "podcause.metadata" (dict "root" .) | nindent 2 }}
data:
  {{- range $part := append (splitList " " (include "podcause.parts" .)) "test" }}
  {{ $part }}.yaml: | {{- include "podcause.settings" (dict "root" $ "part" $part) | trim | nindent 4 }}
  {{- end }}
  {{- with $values.caBundle }}
  ca.pem: {{ . | quote }}
  {{- end }}
  {{- range $file, $rule := $values.rules }}
  rule.{{ $file }}: {{ ternary $rule (toYaml $rule) (kindIs "string" $rule) | quote }}
  {{- end }}
