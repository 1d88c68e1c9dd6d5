{{- range $name := append (include "pagehound.models" . | fromYaml | keys | sortAlpha) "api" }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "pagehound.metadata" (list $ $name) | nindent 2 }}
spec:
  selector:
    {{- include "pagehound.selector" (list $ $name) | nindent 4 }}
  ports: [{name: http, port: {{ eq $name "api" | ternary 8470 8000 }}, targetPort: http}]
  {{- if eq $name "mineru" }}
  # A job is known only to the replica that took its upload.
  sessionAffinity: ClientIP
  {{- end }}
{{- end }}
