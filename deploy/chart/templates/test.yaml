{{- $args := ternary (list "check" "--collector") (list "check" "--send") (eq .Values.mode "collector") }}
{{- $it := dict "root" . "part" "test" "args" $args "resources" .Values.collector.resources }}
apiVersion: v1
kind: Pod
metadata:
  {{- include "podcause.metadata" $it | nindent 2 }}
  annotations:
    helm.sh/hook: test
    helm.sh/hook-delete-policy: before-hook-creation
    podcause/ignore: "true"
spec:
  restartPolicy: Never
  {{- include "podcause.pod" $it | nindent 2 }}
