{{- if .Values.monitoring.enabled }}
{{- $metadata := mergeOverwrite (include "pagehound.metadata" (list . "monitoring") | fromYaml) (pick .Values.monitoring "labels") }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {{ toJson $metadata }}
spec:
  selector:
    matchLabels:
      {{- include "pagehound.selector" (list . "api") | nindent 6 }}
  endpoints:
    - port: http
      interval: 30s
      # The dashboard and the alerts tell deployments apart by `job`.
      relabelings: [{action: replace, targetLabel: job, replacement: pagehound/{{ .Release.Namespace }}/{{ .Release.Name }}}]
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {{ toJson $metadata }}
spec:
  {{- .Files.Get "files/alerts.yaml" | nindent 2 }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{ merge $metadata (dict "labels" (dict "grafana_dashboard" "1")) | toJson }}
data:
  pagehound.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
