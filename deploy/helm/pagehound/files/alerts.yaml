# Every API replica gives the whole deployment's figures, so each rule takes their `max` before any `sum`.
groups:
  - name: pagehound
    rules:
      - alert: PagehoundUnreachable
        expr: max by (job) (up{job=~"pagehound.*"}) == 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: No API replica of {{ $labels.job }} gives metrics
          description: The API or Postgres is down, and workers are not being scaled. /readyz names the failing server.
      - alert: PagehoundRoleStalled
        expr: |
          max by (job, role) (pagehound_queue_age_seconds) > 60
          and max by (job, role) (pagehound_steps_running) == 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: Steps wait for the {{ $labels.role }} role, and none is running
          description: Check that role's workers, RabbitMQ and the dispatcher.
      - alert: PagehoundBacklogOld
        expr: max by (job, role) (pagehound_queue_age_seconds) > 900
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: A step has waited {{ $value | humanizeDuration }} for the {{ $labels.role }} role
          description: Unless a large batch explains it, add workers or model servers.
      - alert: PagehoundStepsRetrying
        expr: max by (job, role, cause) (rate(pagehound_step_retries_total[5m])) > 0.03
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: The {{ $labels.role }} role keeps putting steps off with {{ $labels.cause }}
          description: The cause is an error code. That role's log has the jobs.
      - alert: PagehoundQuestionsFailing
        expr: |
          max by (job) (rate(pagehound_questions_total{outcome="failed"}[15m]))
          / sum by (job) (max by (job, outcome) (rate(pagehound_questions_total[15m]))) > 0.05
        for: 15m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of questions fail"
          description: "`pagehound jobs failed` gives the causes."
      - alert: PagehoundDocumentsFailing
        expr: |
          max by (job) (rate(pagehound_documents_total{outcome="failed"}[30m]))
          / sum by (job) (max by (job, outcome) (rate(pagehound_documents_total[30m]))) > 0.25
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of documents fail"
          description: "`pagehound jobs failed` gives the causes. Bad uploads count too."
      - alert: PagehoundWebhooksFailing
        expr: |
          sum by (job) (max by (job, outcome) (rate(pagehound_webhook_attempts_total{outcome!="delivered"}[30m])))
          / sum by (job) (max by (job, outcome) (rate(pagehound_webhook_attempts_total[30m]))) > 0.9
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Nearly every webhook attempt fails
          description: Check the dispatcher's way out, and a webhook's delivery log.
