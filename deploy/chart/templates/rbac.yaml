{{- define "podcause.grant" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ .kind }}
metadata:
  name: {{ .name }}
  {{- with .namespace }}
  namespace: {{ . | quote }}
  {{- end }}
  labels: {{- include "podcause.selector" . | nindent 4 }}
rules: {{- toYaml .rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ .kind }}Binding
metadata:
  name: {{ .name }}
  {{- with .namespace }}
  namespace: {{ . | quote }}
  {{- end }}
  labels: {{- include "podcause.selector" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ .kind }}, name: {{ .name }}}
subjects:
  - {kind: ServiceAccount, name: {{ include "podcause.account" .root }}, namespace: {{ .root.Release.Namespace | quote }}}
{{- end }}

{{- if .Values.serviceAccount.create }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "podcause.metadata" (dict "root" . "name" (include "podcause.account" .)) | nindent 2 }}
  {{- with .Values.serviceAccount.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
{{- end }}

{{- if .Values.rbac.create }}
{{- $name := include "podcause.name" . }}
{{- /* Two releases of one name, in different namespaces, must not share a role. */}}
{{- $unique := ternary $name (printf "%s-%s" $name .Release.Namespace) (eq $name .Release.Namespace) }}
{{- $watch := list "list" "watch" }}
{{- $rules := list
  (dict "apiGroups" (list "") "resources" (list "pods" "events") "verbs" $watch)
  (dict "apiGroups" (list "") "resources" (list "pods/log") "verbs" (list "get"))
  (dict "apiGroups" (list "apps") "resources" (list "deployments" "replicasets" "statefulsets" "daemonsets") "verbs" $watch)
  (dict "apiGroups" (list "batch") "resources" (list "jobs" "cronjobs") "verbs" $watch) }}
{{- range uniq .Values.namespaces }}
  {{- include "podcause.grant" (dict "root" $ "kind" "Role" "name" $unique "namespace" . "rules" $rules) }}
{{- else }}
  {{- $rules = append $rules (dict "apiGroups" (list "") "resources" (list "nodes" "namespaces") "verbs" $watch) }}
  {{- include "podcause.grant" (dict "root" $ "kind" "ClusterRole" "name" $unique "rules" $rules) }}
{{- end }}
{{- if ne .Values.mode "single" }}
  {{- /* RBAC cannot hold `create` to a name. */}}
  {{- $leases := dict "apiGroups" (list "coordination.k8s.io") "resources" (list "leases") }}
  {{- $rules = list (merge (dict "verbs" (list "create")) $leases) (merge (dict "verbs" (list "get" "update") "resourceNames" (list $name)) $leases) }}
  {{- include "podcause.grant" (dict "root" $ "kind" "Role" "name" (printf "%s-election" $name) "namespace" .Release.Namespace "rules" $rules) }}
{{- end }}
{{- end }}
