# See docs/kubernetes.md.

# No image is published: build them from deploy/, and name your registry here.
images:
  server: pagehound/server:0.1.0
  ingestion: pagehound/ingestion:0.1.0
  mineru: pagehound/mineru:0.1.0
  vllm: vllm/vllm-openai:v0.33.0
imagePullSecrets: []

# The names of two Secrets that you create. Each key of `services` becomes a variable of every role.
secrets:
  services: pagehound
  owner: pagehound-owner

# Variables for every role, such as PAGEHOUND_MODEL_URL or OTEL_EXPORTER_OTLP_ENDPOINT.
settings: {}

# What a role has unless its entry below says otherwise.
roleDefaults:
  replicas: 1
  maxReplicas: 4
  resources:
    requests: {cpu: "1", memory: 1Gi}
    limits: {memory: 4Gi}
  scratch: 10Gi
  settings: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

# `slots` is the steps that one pod runs at once. Without it: 32 with a model, and 4 with the built-in reader.
roles:
  api: {replicas: 2}
  ingestion:
    slots: 2
    maxReplicas: 8
    resources:
      requests: {cpu: "2", memory: 3Gi}
      # Each slot's parser may take 4 GB.
      limits: {memory: 10Gi}
  captioning: {slots: 4}
  belief: {slots: 2, maxReplicas: 8}
  explorer: {}
  refiner: {}
  reflector: {}
  dispatcher:
    replicas: 2
    resources:
      requests: {cpu: 100m, memory: 256Mi}
      limits: {memory: 1Gi}

autoscaling:
  enabled: true
  kedaNamespace: keda
  # How long the backlog must stay low before pods go.
  scaleInSeconds: 300

modelDefaults:
  enabled: false
  replicas: 1
  gpus: 1
  resources:
    requests: {cpu: "4", memory: 32Gi}
  storage: 100Gi
  storageClass: ""
  runtimeClass: ""
  settings: {}
  nodeSelector: {}
  tolerations: [{key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}]
  affinity: {}

# Enabling one also points the roles at it.
models:
  agents:
    model: Qwen/Qwen3-VL-30B-A3B-Instruct-FP8
    args:
      - --max-model-len=65536
      - &tool-choice --enable-auto-tool-choice
      - &tool-parser --tool-call-parser=hermes
      - &schemas '--structured-outputs-config={"disable_any_whitespace": true, "backend": "xgrammar"}'
      - &no-video '--limit-mm-per-prompt={"video": 0}'
  captions:
    model: Qwen/Qwen3-VL-235B-A22B-Instruct-FP8
    gpus: 4
    storage: 400Gi
    args:
      - --max-model-len=32768
      - --gpu-memory-utilization=0.95
      - --async-scheduling
      - *tool-choice
      - *tool-parser
      - *schemas
      - *no-video
  embedding:
    model: Qwen/Qwen3-Embedding-0.6B
    args: [--runner=pooling, --max-model-len=8192]
  visual:
    model: TomoroAI/tomoro-colqwen3-embed-4b
    args: [--runner=pooling, --max-model-len=4096]
  mineru:
    # Its copies of a document should not long outlive the document's deletion.
    args: [--tier=standard, --preload-models, --retention-seconds=900]

ingress:
  enabled: false
  host: ""
  className: ""
  controllerNamespace: ""
  tlsSecret: ""
  annotations: {}

networkPolicy:
  enabled: true
  # Peers that may call the API, /metrics included, besides KEDA and the ingress controller.
  clients:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}
  # Egress rules for Postgres, RabbitMQ, S3 and any other server that your settings name. Narrow them with `to`.
  servers:
    - ports: [{port: 5432}, {port: 5671}, {port: 5672}, {port: 9000}]
  # Peers that answer DNS queries.
  dns:
    - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: kube-system}}
  # HTTPS to public addresses, for the pods that download models. Turn it off once HF_ENDPOINT names your mirror.
  downloads: true

# A ServiceMonitor and a PrometheusRule for the Prometheus Operator, and a ConfigMap for Grafana's sidecar.
monitoring:
  enabled: false
  labels: {}
