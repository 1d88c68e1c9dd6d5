{{- range $name, $role := include "pagehound.roles" . | fromYaml }}
{{- if $role.scaled }}
{{- if gt $role.replicas $role.maxReplicas }}
{{- fail (printf "roles.%s: replicas is above maxReplicas" $name) }}
{{- end }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  {{- include "pagehound.metadata" (list $ $name) | nindent 2 }}
spec:
  scaleTargetRef: {name: {{ $.Release.Name }}-{{ $name }}}
  minReplicaCount: {{ $role.replicas }}
  maxReplicaCount: {{ $role.maxReplicas }}
  advanced:
    # Without the running steps, pods that just keep up would look idle.
    scalingModifiers: {formula: waiting + running, target: {{ $role.slots | quote }}, metricType: AverageValue}
    horizontalPodAutoscalerConfig:
      behavior:
        scaleDown:
          stabilizationWindowSeconds: {{ $.Values.autoscaling.scaleInSeconds }}
          policies: [{type: Percent, value: 50, periodSeconds: 60}]
  # The backlog is in Postgres. RabbitMQ's queues are kept shallow, and do not show it.
  triggers:
    {{- range $trigger, $metric := dict "waiting" "pagehound_queue_depth" "running" "pagehound_steps_running" }}
    - name: {{ $trigger }}
      type: metrics-api
      metadata:
        url: http://{{ $.Release.Name }}-api.{{ $.Release.Namespace }}.svc:8470/metrics
        format: prometheus
        valueLocation: '{{ $metric }}{role="{{ $name }}"}'
        targetValue: {{ $role.slots | quote }}
    {{- end }}
{{- end }}
{{- end }}
