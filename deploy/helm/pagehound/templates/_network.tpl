{{/* Takes a list: the chart's context, the policy's name, and the components that it covers (none means all). */}}
{{- define "pagehound.policy" -}}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "pagehound.metadata" . | nindent 2 }}
  {{- if eq (index . 1) "migrate" }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-weight: "-1"
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
  {{- end }}
spec:
  policyTypes: [Ingress, Egress]
  podSelector: {{ include "pagehound.pods" (list (first .) (last .)) }}
{{- end }}

{{- define "pagehound.pods" -}}
{{- $selector := dict "matchLabels" (include "pagehound.selector" (list (first .) "") | fromYaml) }}
{{- with last . }}
{{- $_ := set $selector "matchExpressions" (list (dict "key" "app.kubernetes.io/component" "operator" "In" "values" .)) }}
{{- end }}
{{- toJson $selector }}
{{- end }}

{{- define "pagehound.namespace" -}}
{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: {{ quote . }}}}}
{{- end }}

{{- define "pagehound.dns" -}}
{to: {{ toJson .Values.networkPolicy.dns }}, ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]}
{{- end }}

{{/* Leaves out private networks, and the link-local one where clouds serve their metadata. */}}
{{- define "pagehound.public" -}}
- ipBlock: {cidr: 0.0.0.0/0, except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]}
- ipBlock: {cidr: "2000::/3"}
{{- end }}
