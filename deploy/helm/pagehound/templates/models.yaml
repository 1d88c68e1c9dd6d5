{{- range $name, $server := include "pagehound.models" . | fromYaml }}
{{- $vllm := ne $name "mineru" }}
{{- $settings := dict "VLLM_NO_USAGE_STATS" 1 "HF_HUB_DISABLE_TELEMETRY" 1 "ORT_DISABLE_TELEMETRY" 1 "DO_NOT_TRACK" 1 }}
{{- if not $vllm }}
{{- /* MinerU's weights are in its image's home, which is read-only, so what is compiled at start-up goes elsewhere. */}}
{{- $_ := merge $settings (dict "HOME" "/tmp" "MINERU_HOME" "/home/mineru/.mineru") }}
{{- end }}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "pagehound.metadata" (list $ $name) | nindent 2 }}
spec:
  serviceName: {{ $.Release.Name }}-{{ $name }}
  replicas: {{ $server.replicas }}
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      {{- include "pagehound.selector" (list $ $name) | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "pagehound.selector" (list $ $name) | nindent 8 }}
    spec:
      {{- include "pagehound.pod" (concat (list $ $server) ($vllm | ternary (list 2000 0) (list 10001 10001))) | nindent 6 }}
      {{- with $server.runtimeClass }}
      runtimeClassName: {{ . | quote }}
      {{- end }}
      containers:
        - name: {{ $name }}
          {{- if $vllm }}
          image: {{ $.Values.images.vllm | quote }}
          args: {{ concat (list $server.model (print "--tensor-parallel-size=" $server.gpus)) $server.args | toJson }}
          {{- else }}
          image: {{ $.Values.images.mineru | quote }}
          args: {{ concat (list "api-server" "--host=0.0.0.0" "--port=8000") $server.args | toJson }}
          {{- end }}
          {{- include "pagehound.confined" $ | nindent 10 }}
          env:
            - name: HF_TOKEN
              valueFrom: {secretKeyRef: {name: {{ $.Values.secrets.services | quote }}, key: HF_TOKEN, optional: true}}
            {{- include "pagehound.env" (mergeOverwrite $settings (pick $.Values.settings "HF_ENDPOINT") $server.settings) | indent 12 }}
          ports: [{name: http, containerPort: 8000}]
          {{- $health := printf "httpGet: {path: %s, port: http}, timeoutSeconds: 8" ($vllm | ternary "/health" "/v1/health") }}
          # Two hours, since the first start downloads the weights.
          startupProbe: { {{- $health }}, failureThreshold: 720}
          readinessProbe: { {{- $health }}}
          livenessProbe: { {{- $health }}, failureThreshold: 12}
          resources: {{ merge $server.resources (dict "limits" (dict "nvidia.com/gpu" $server.gpus)) | toJson }}
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
            - {name: shared-memory, mountPath: /dev/shm}
            {{- if $vllm }}
            - {name: weights, mountPath: /home/vllm}
            {{- end }}
      volumes:
        - {name: scratch, emptyDir: {}}
        - {name: shared-memory, emptyDir: {medium: Memory, sizeLimit: 16Gi}}
  {{- if $vllm }}
  volumeClaimTemplates:
    - metadata: {name: weights}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: {{ $server.storage }}}}
        {{- with $server.storageClass }}
        storageClassName: {{ . | quote }}
        {{- end }}
  {{- end }}
{{- end }}
