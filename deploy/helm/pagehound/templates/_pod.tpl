{{/* Takes a list: the chart's context, a role's or model server's values, a user id and a group id. */}}
{{- define "pagehound.pod" -}}
# Service links would set PAGEHOUND_PORT or VLLM_PORT to a URL, if a Service had such a name.
enableServiceLinks: false
automountServiceAccountToken: false
securityContext:
  runAsNonRoot: true
  runAsUser: {{ index . 2 }}
  runAsGroup: {{ index . 3 }}
  fsGroup: {{ index . 2 }}
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
imagePullSecrets: {{ toJson (first .).Values.imagePullSecrets }}
{{ pick (index . 1) "nodeSelector" "tolerations" "affinity" | toYaml }}
{{- end }}

{{- define "pagehound.confined" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}
