{{/* These two take a list: the chart's context, and a component's name. */}}
{{- define "pagehound.selector" -}}
app.kubernetes.io/name: pagehound
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
{{- with index . 1 }}
app.kubernetes.io/component: {{ . }}
{{- end }}
{{- end }}

{{- define "pagehound.metadata" -}}
{{- $root := first . -}}
name: {{ $root.Release.Name }}-{{ index . 1 }}
namespace: {{ $root.Release.Namespace | quote }}
labels:
  {{- include "pagehound.selector" . | nindent 2 }}
{{- end }}

{{/* Every role with its defaults filled in, as YAML. */}}
{{- define "pagehound.roles" -}}
{{- $settings := include "pagehound.settings" . | fromYaml }}
{{- range $name, $own := .Values.roles }}
{{- $role := mergeOverwrite (deepCopy $.Values.roleDefaults) $own }}
{{- $_ := set $role "settings" (mergeOverwrite (deepCopy $settings) $role.settings) }}
{{- if not (has $name (list "api" "dispatcher")) }}
{{- /* Always set, since a worker's own default follows the node's cores and not the pod's. */}}
{{- $url := or $role.settings.PAGEHOUND_MODEL_URL $role.settings.PAGEHOUND_EXPLORER_MODEL_URL }}
{{- $_ := set $role "slots" ($role.slots | default (empty $url | ternary 4 32)) }}
{{- $_ := set $role.settings "PAGEHOUND_CONCURRENCY" $role.slots }}
{{- if eq $name "ingestion" }}
{{- /* Or a scan would start a parser for each of the node's cores, and outgrow the pod's memory. */}}
{{- $_ := merge $role.settings (dict "LOKY_MAX_CPU_COUNT" $role.slots) }}
{{- end }}
{{- $_ := set $role "scaled" $.Values.autoscaling.enabled }}
{{- end }}
{{ $name }}: {{ toJson $role }}
{{- end }}
{{- end }}

{{/* The enabled model servers, likewise. */}}
{{- define "pagehound.models" -}}
{{- range $name, $own := .Values.models }}
{{- $server := mergeOverwrite (deepCopy $.Values.modelDefaults) $own }}
{{- if $server.enabled }}
{{ $name }}: {{ toJson $server }}
{{- end }}
{{- end }}
{{- end }}

{{/* The variables that the roles and the migration share, as YAML. */}}
{{- define "pagehound.settings" -}}
{{- $settings := dict
  "PAGEHOUND_HOST" "0.0.0.0" "PAGEHOUND_PORT" 8470 "PAGEHOUND_HEALTH_PORT" 8471
  "PAGEHOUND_HOME" "/tmp/home" "PAGEHOUND_DOWNLOADS" "/tmp/downloads" "HOME" "/tmp" "DO_NOT_TRACK" 1 }}
{{- $wiring := dict
  "agents" (list "MODEL_URL" "/v1" "MODEL")
  "captions" (list "CAPTIONING_MODEL_URL" "/v1" "CAPTIONING_MODEL")
  "embedding" (list "EMBEDDING_URL" "/v1" "EMBEDDING_MODEL")
  "visual" (list "VISUAL_URL" "" "VISUAL_MODEL")
  "mineru" (list "LAYOUT_URL" "" "") }}
{{- range $name, $server := include "pagehound.models" . | fromYaml }}
{{- $wires := get $wiring $name }}
{{- $_ := set $settings (print "PAGEHOUND_" (first $wires)) (printf "http://%s-%s:8000%s" $.Release.Name $name (index $wires 1)) }}
{{- with last $wires }}
{{- $_ := set $settings (print "PAGEHOUND_" .) $server.model }}
{{- end }}
{{- end }}
{{- mergeOverwrite $settings .Values.settings | toYaml }}
{{- end }}

{{- define "pagehound.env" -}}
{{- range $name, $value := . }}
{{- /* Through JSON, or a large number would come out as 1e+06. */}}
- {name: {{ $name }}, value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}}
{{- end }}
{{- end }}
