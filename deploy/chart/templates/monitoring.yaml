{{- range $kind, $values := dict "ServiceMonitor" .Values.serviceMonitor "PrometheusRule" .Values.prometheusRule }}
{{- if $values.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: {{ $kind }}
metadata:
  {{- include "podcause.metadata" (dict "root" $) | nindent 2 }}
  {{- with $values.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  {{- if eq $kind "ServiceMonitor" }}
  selector:
    matchLabels: {{- include "podcause.selector" (dict "root" $) | nindent 6 }}
  endpoints:
    - port: http
  {{- else }}
  {{- $.Files.Get "monitoring/rules.yaml" | nindent 2 }}
  {{- end }}
{{- end }}
{{- end }}
