{{/* Short enough for the longest suffix. */}}
{{- define "podcause.name" -}}
{{- $name := ternary .Release.Name (printf "%s-podcause" .Release.Name) (contains "podcause" .Release.Name) -}}
{{- $name | trunc 52 | trimSuffix "-" -}}
{{- end }}

{{/* The commands that this release runs, separated by spaces. */}}
{{- define "podcause.parts" -}}
{{- get (dict "single" "run" "services" "collector analyzer notifier history" "collector" "collector") .Values.mode -}}
{{- end }}

{{/* The templates from here on take `root` and `part`. */}}
{{- define "podcause.partName" -}}
{{- include "podcause.name" .root }}{{ if ne .part "run" }}-{{ .part }}{{ end -}}
{{- end }}

{{- define "podcause.selector" -}}
app.kubernetes.io/name: podcause
app.kubernetes.io/instance: {{ .root.Release.Name | quote }}
{{- with .part }}
app.kubernetes.io/component: {{ . }}
{{- end }}
{{- end }}

{{- define "podcause.metadata" -}}
name: {{ .name | default (include "podcause.partName" (dict "root" .root "part" (.part | default "run"))) }}
namespace: {{ .namespace | default .root.Release.Namespace | quote }}
labels: {{- include "podcause.selector" . | nindent 2 }}
{{- end }}

{{- define "podcause.account" -}}
{{- .Values.serviceAccount.name | default (ternary (include "podcause.name" .) "default" .Values.serviceAccount.create) -}}
{{- end }}

{{- define "podcause.ownToken" -}}
{{- if not (or .Values.history.existingSecret .Values.history.behindProxy (eq .Values.mode "collector")) }}true{{ end -}}
{{- end }}
