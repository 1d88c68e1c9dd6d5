{{- if .Values.networkPolicy.enabled }}
{{- $policy := .Values.networkPolicy }}
{{- $roles := include "pagehound.roles" . | fromYaml }}
{{- $models := include "pagehound.models" . | fromYaml | keys | sortAlpha }}
{{- $readers := without (keys $roles | sortAlpha) "dispatcher" }}
{{- $vllm := without $models "mineru" }}
# Denies the release's pods all but DNS. The other policies each add to that.
{{ include "pagehound.policy" (list . "default-deny" list) }}
  egress: [{{ include "pagehound.dns" . }}]
---
{{ include "pagehound.policy" (list . "servers" (concat (keys $roles | sortAlpha) $vllm)) }}
  egress: {{ toJson $policy.servers }}
---
{{ include "pagehound.policy" (list . "migrate" (list "migrate")) }}
  egress: {{ append $policy.servers (include "pagehound.dns" . | fromYaml) | toJson }}
{{- $clients := $policy.clients }}
{{- if .Values.autoscaling.enabled }}
{{- $clients = append $clients (include "pagehound.namespace" .Values.autoscaling.kedaNamespace | fromYaml) }}
{{- end }}
{{- if .Values.ingress.enabled }}
{{- $controller := required "ingress.controllerNamespace is needed for the network policy" .Values.ingress.controllerNamespace }}
{{- $clients = append $clients (include "pagehound.namespace" $controller | fromYaml) }}
{{- end }}
{{- /* A rule with no peers would admit everyone. */}}
{{- if $clients }}
---
{{ include "pagehound.policy" (list . "clients" (list "api")) }}
  ingress: [{from: {{ toJson $clients }}, ports: [{port: 8470}]}]
{{- end }}
{{- $webhooks := $roles.dispatcher.settings }}
{{- if ne (toString $webhooks.PAGEHOUND_WEBHOOKS_PER_TENANT) "0" }}
---
{{ include "pagehound.policy" (list . "webhooks" (list "dispatcher")) }}
  egress:
    - ports: [{protocol: TCP}]
      to:
        {{- include "pagehound.public" . | nindent 8 }}
        {{- range regexFindAll "[^, ]+" ($webhooks.PAGEHOUND_WEBHOOK_NETWORKS | default "") -1 }}
        - ipBlock: {cidr: {{ quote . }}}
        {{- end }}
{{- end }}
{{- if $policy.downloads }}
---
{{ include "pagehound.policy" (list . "downloads" (concat $readers $vllm)) }}
  egress:
    - ports: [{port: 443}]
      to:
        {{- include "pagehound.public" . | nindent 8 }}
{{- end }}
{{- if $models }}
---
{{ include "pagehound.policy" (list . "to-models" $readers) }}
  egress: [{to: [{podSelector: {{ include "pagehound.pods" (list . $models) }}}], ports: [{port: 8000}]}]
---
{{ include "pagehound.policy" (list . "models" $models) }}
  ingress: [{from: [{podSelector: {{ include "pagehound.pods" (list . $readers) }}}], ports: [{port: 8000}]}]
{{- end }}
{{- end }}
