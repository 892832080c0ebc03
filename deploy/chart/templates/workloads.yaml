{{- range $part := splitList " " (include "podcause.parts" .) }}
{{- $own := get $.Values (ternary "single" $part (eq $part "run")) }}
{{- $replicas := ternary 1 $own.replicas (eq $part "run") | int }}
{{- $it := dict "root" $ "part" $part "args" (list $part) "resources" $own.resources }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "podcause.metadata" $it | nindent 2 }}
spec:
  replicas: {{ $replicas }}
  {{- if eq $part "run" }}
  strategy: {type: Recreate}
  {{- end }}
  selector:
    matchLabels: {{- include "podcause.selector" $it | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "podcause.selector" $it | nindent 8 }}
        {{- with $.Values.podLabels }}{{ toYaml . | nindent 8 }}{{ end }}
      annotations:
        checksum/settings: {{ list (include "podcause.settings" $it) $.Values.rules $.Values.caBundle $.Values.deadMansSwitch | toJson | sha256sum }}
        {{- with $.Values.podAnnotations }}{{ toYaml . | nindent 8 }}{{ end }}
    spec:
      {{- if gt $replicas 1 }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "podcause.selector" $it | nindent 14 }}
      {{- end }}
      {{- include "podcause.pod" $it | nindent 6 }}
          ports:
            - {name: http, containerPort: 9480}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 90
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
---
apiVersion: v1
kind: Service
metadata: {{- include "podcause.metadata" $it | nindent 2 }}
spec:
  {{- if eq $part "run" }}
  # The page is wanted most when the cluster cannot be watched, and the pod is then not ready.
  publishNotReadyAddresses: true
  {{- end }}
  selector: {{- include "podcause.selector" $it | nindent 4 }}
  ports:
    - {name: http, port: 9480, targetPort: http}
{{- if gt $replicas 1 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "podcause.metadata" $it | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "podcause.selector" $it | nindent 6 }}
{{- end }}
{{- end }}
