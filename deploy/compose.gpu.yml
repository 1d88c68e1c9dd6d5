# The model servers. The files in profiles/ choose among them and point Pagehound at them.

x-probe:
  - &probe "import sys, urllib.request as web; web.build_opener(web.ProxyHandler({})).open(sys.argv[1], timeout=4)"

x-timing: &timing
  interval: 15s
  timeout: 8s
  retries: 5
  # The first start downloads the weights.
  start_period: 2h

x-gpu: &gpu
  driver: nvidia
  capabilities: [gpu]

x-model-server: &model-server
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: {driver: local}
  shm_size: 16g
  environment:
    VLLM_NO_USAGE_STATS: "1"
    HF_HUB_DISABLE_TELEMETRY: "1"
    ORT_DISABLE_TELEMETRY: "1"
    DO_NOT_TRACK: "1"

x-vllm: &vllm
  <<: *model-server
  image: vllm/vllm-openai:v0.33.0
  user: "2000:0"
  healthcheck:
    <<: *timing
    test: [CMD, python3, -c, *probe, "http://127.0.0.1:8000/health"]

x-qwen-vl-flags:
  - &tool-choice --enable-auto-tool-choice
  - &tool-parser --tool-call-parser=hermes
  - &schemas '--structured-outputs-config={"disable_any_whitespace": true, "backend": "xgrammar"}'
  - &no-video '--limit-mm-per-prompt={"video": 0}'

services:
  vllm-agents:
    <<: *vllm
    profiles: [agents]
    command:
      - Qwen/Qwen3-VL-30B-A3B-Instruct-FP8
      - --max-model-len=65536
      - *tool-choice
      - *tool-parser
      - *schemas
      - *no-video
    volumes: ["vllm-agents:/home/vllm"]
    deploy: {resources: {reservations: {devices: [{<<: *gpu, device_ids: ["0"]}]}}}

  vllm-captions:
    <<: *vllm
    profiles: [captions]
    command:
      - Qwen/Qwen3-VL-235B-A22B-Instruct-FP8
      - --tensor-parallel-size=4
      - --max-model-len=32768
      - --gpu-memory-utilization=0.95
      - --async-scheduling
      - *tool-choice
      - *tool-parser
      - *schemas
      - *no-video
    volumes: ["vllm-captions:/home/vllm"]
    deploy: {resources: {reservations: {devices: [{<<: *gpu, device_ids: ["2", "3", "4", "5"]}]}}}

  vllm-small:
    <<: *vllm
    profiles: [small]
    command:
      - Qwen/Qwen3-VL-8B-Instruct
      - --max-model-len=32768
      - --gpu-memory-utilization=0.75
      - *tool-choice
      - *tool-parser
      - *schemas
      - *no-video
    volumes: ["vllm-small:/home/vllm"]
    deploy: {resources: {reservations: {devices: [{<<: *gpu, device_ids: ["0"]}]}}}

  vllm-embedding:
    <<: *vllm
    profiles: [embedding]
    command: [Qwen/Qwen3-Embedding-0.6B, --runner=pooling, --max-model-len=8192, --gpu-memory-utilization=0.15]
    volumes: ["vllm-embedding:/home/vllm"]
    deploy: {resources: {reservations: {devices: [{<<: *gpu, device_ids: ["${EMBEDDING_GPU:-1}"]}]}}}
    # vLLM measures free memory as it starts, so servers that share a GPU start in turn.
    depends_on:
      vllm-small: {condition: service_healthy, required: false}
      mineru: {condition: service_healthy, required: false}

  vllm-visual:
    <<: *vllm
    profiles: [visual]
    command: [TomoroAI/tomoro-colqwen3-embed-4b, --runner=pooling, --max-model-len=4096, --gpu-memory-utilization=0.2]
    volumes: ["vllm-visual:/home/vllm"]
    deploy: {resources: {reservations: {devices: [{<<: *gpu, device_ids: ["1"]}]}}}
    depends_on:
      vllm-embedding: {condition: service_healthy, required: false}

  mineru:
    <<: *model-server
    profiles: [mineru]
    build: {context: ., dockerfile: Dockerfile.mineru}
    user: "10001:10001"
    # Its copies of a document should not long outlive the document's deletion.
    command: [api-server, --host=0.0.0.0, --port=8000, --tier=standard, --preload-models, --retention-seconds=900]
    deploy: {resources: {reservations: {devices: [{<<: *gpu, device_ids: ["1"]}]}}}
    healthcheck:
      <<: *timing
      test: [CMD, python3, -c, *probe, "http://127.0.0.1:8000/v1/health"]

volumes:
  vllm-agents:
  vllm-captions:
  vllm-embedding:
  vllm-small:
  vllm-visual:
