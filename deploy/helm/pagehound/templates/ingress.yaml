{{- if .Values.ingress.enabled }}
{{- $ingress := .Values.ingress }}
{{- $backend := dict "service" (dict "name" (print .Release.Name "-api") "port" (dict "name" "http")) | toJson }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "pagehound.metadata" (list . "api") | nindent 2 }}
  annotations: {{ toJson $ingress.annotations }}
spec:
  {{- with $ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with $ingress.tlsSecret }}
  tls: [{hosts: [{{ quote $ingress.host }}], secretName: {{ quote . }}}]
  {{- end }}
  rules:
    - host: {{ required "ingress.host is needed" $ingress.host | quote }}
      http:
        # An Ingress cannot exclude a path, so these are all but /metrics and the probes, which need no key.
        paths:
          - {path: /, pathType: Exact, backend: {{ $backend }}}
          {{- range list "/v1" "/session" "/static" "/docs" "/static-offline-docs" }}
          - {path: {{ . }}, pathType: Prefix, backend: {{ $backend }}}
          {{- end }}
          # Some controllers refuse a dot in the other types of path.
          - {path: /openapi.json, pathType: ImplementationSpecific, backend: {{ $backend }}}
{{- end }}
