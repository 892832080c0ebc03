{{- if and .Values.ingress.enabled (ne .Values.mode "collector") }}
{{- $host := required "ingress.host is needed" .Values.ingress.host }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "podcause.metadata" (dict "root" .) | nindent 2 }}
  {{- with .Values.ingress.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ . }}
  {{- end }}
  {{- with .Values.ingress.tlsSecret }}
  tls:
    - {hosts: [{{ $host | quote }}], secretName: {{ . }}}
  {{- end }}
  rules:
    - host: {{ $host | quote }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: {{ include "podcause.partName" (dict "root" . "part" (ternary "run" "history" (eq .Values.mode "single"))) }}
                port: {name: http}
{{- end }}
