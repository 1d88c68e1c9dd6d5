{{- range $name, $role := include "pagehound.roles" . | fromYaml }}
{{- $api := eq $name "api" }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "pagehound.metadata" (list $ $name) | nindent 2 }}
spec:
  {{- if not $role.scaled }}
  replicas: {{ $role.replicas }}
  {{- end }}
  selector:
    matchLabels:
      {{- include "pagehound.selector" (list $ $name) | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "pagehound.selector" (list $ $name) | nindent 8 }}
    spec:
      {{- include "pagehound.pod" (list $ $role 10001 10001) | nindent 6 }}
      # SIGTERM lets a worker's steps finish, and a step lasts 300 s at most.
      terminationGracePeriodSeconds: {{ empty $role.slots | ternary 40 340 }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "pagehound.selector" (list $ $name) | nindent 14 }}
      containers:
        - name: {{ $name }}
          image: {{ eq $name "ingestion" | ternary $.Values.images.ingestion $.Values.images.server | quote }}
          args: [serve, {{ $name }}]
          {{- include "pagehound.confined" $ | nindent 10 }}
          envFrom: [{secretRef: {name: {{ $.Values.secrets.services | quote }}}}]
          env:
            # Hides the owner's URL, should it be put in the services' Secret.
            - {name: PAGEHOUND_DATABASE_ADMIN_URL, value: ""}
            {{- include "pagehound.env" $role.settings | indent 12 }}
          ports: [{name: http, containerPort: {{ $api | ternary 8470 8471 }}}]
          # A role opens its port only once Postgres answers.
          startupProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 3, timeoutSeconds: 3, failureThreshold: 200}
          livenessProbe: {httpGet: {path: /healthz, port: http}, timeoutSeconds: 8, failureThreshold: 6}
          {{- if $api }}
          readinessProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 5, timeoutSeconds: 5}
          # Requests still arrive until every proxy has heard that the pod is going.
          lifecycle: {preStop: {sleep: {seconds: 5}}}
          {{- end }}
          resources: {{ toJson $role.resources }}
          volumeMounts: [{name: scratch, mountPath: /tmp}]
      volumes: [{name: scratch, emptyDir: {sizeLimit: {{ $role.scratch }}}}]
{{- end }}
