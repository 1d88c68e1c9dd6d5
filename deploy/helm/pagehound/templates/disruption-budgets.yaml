{{- range $name, $_ := merge (include "pagehound.roles" . | fromYaml) (include "pagehound.models" . | fromYaml) }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "pagehound.metadata" (list $ $name) | nindent 2 }}
spec:
  # Not minAvailable, with which a single replica would block its node's drain for ever.
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "pagehound.selector" (list $ $name) | nindent 6 }}
{{- end }}
