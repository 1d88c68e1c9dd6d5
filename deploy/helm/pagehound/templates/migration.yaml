# A hook, since the roles refuse a database that is not migrated. On a first install nothing else of the
# release exists yet, so it uses only the two Secrets and a network policy of its own.
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "pagehound.metadata" (list . "migrate") | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  backoffLimit: 3
  ttlSecondsAfterFinished: 86400
  template:
    metadata:
      labels:
        {{- include "pagehound.selector" (list . "migrate") | nindent 8 }}
    spec:
      {{- include "pagehound.pod" (list . .Values.roleDefaults 10001 10001) | nindent 6 }}
      restartPolicy: Never
      containers:
        - name: migrate
          image: {{ .Values.images.server | quote }}
          args: [migrate]
          {{- include "pagehound.confined" . | nindent 10 }}
          envFrom: [{secretRef: {name: {{ .Values.secrets.services | quote }}}}]
          env:
            - name: PAGEHOUND_DATABASE_ADMIN_URL
              valueFrom: {secretKeyRef: {name: {{ .Values.secrets.owner | quote }}, key: PAGEHOUND_DATABASE_ADMIN_URL}}
            {{- include "pagehound.env" (mergeOverwrite (include "pagehound.settings" . | fromYaml) .Values.roleDefaults.settings) | indent 12 }}
          resources: {requests: {cpu: 100m, memory: 256Mi}, limits: {memory: 1Gi}}
          volumeMounts: [{name: scratch, mountPath: /tmp}]
      volumes: [{name: scratch, emptyDir: {}}]
