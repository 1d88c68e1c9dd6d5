# Turns on every part of the chart.
imagePullSecrets: [{name: registry}]
settings:
  PAGEHOUND_MAX_PAGES: 2000000
  PAGEHOUND_MODEL_EXTRA_BODY: {temperature: 0.7}
  PAGEHOUND_TRACE_URL: https://traces.example.com/trace/{trace_id}
  PAGEHOUND_WEBHOOK_NETWORKS: 10.1.0.0/16,fd12::/16
  HF_ENDPOINT: https://mirror.example.com
roles:
  explorer: {replicas: 2, maxReplicas: 20, slots: 48, nodeSelector: {pool: workers}}
  dispatcher:
    settings: {PAGEHOUND_KEEP_AUDIT_DAYS: 90}
modelDefaults:
  enabled: true
  runtimeClass: nvidia
  storageClass: fast
models:
  captions:
    nodeSelector: {nvidia.com/gpu.product: NVIDIA-H100-80GB-HBM3}
  mineru: {replicas: 2}
ingress:
  enabled: true
  host: pagehound.example.com
  className: traefik
  controllerNamespace: traefik
  tlsSecret: pagehound-tls
monitoring:
  enabled: true
  labels: {release: prometheus}
