# Pagehound's two images: `server` for most roles, and `ingestion`, which adds the layout pass.
FROM python:3.11.14-slim-bookworm AS python
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore PYTHONUNBUFFERED=1

FROM python AS wheel
COPY . /source
RUN pip wheel --no-deps --wheel-dir /dist /source && cp /source/requirements.lock /dist

FROM python AS server
RUN groupadd --gid 10001 pagehound \
    && useradd --uid 10001 --gid 10001 --no-create-home --home-dir /var/lib/pagehound pagehound \
    && install -d -o 10001 -g 10001 -m 700 /var/lib/pagehound /var/cache/pagehound
RUN --mount=from=wheel,source=/dist,target=/dist \
    pip install --constraint /dist/requirements.lock "$(echo /dist/*.whl)[server]"
ENV PAGEHOUND_HOST=0.0.0.0 PAGEHOUND_HOME=/var/lib/pagehound PAGEHOUND_DOWNLOADS=/var/cache/pagehound
WORKDIR /var/lib/pagehound
USER 10001:10001
ENTRYPOINT ["pagehound"]

FROM server AS ingestion
USER root
# For drawing the pages of Office, HTML and text files.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-dejavu-core fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/*
RUN --mount=from=wheel,source=/dist,target=/dist \
    pip install --constraint /dist/requirements.lock "$(echo /dist/*.whl)[server,layout]"
USER 10001:10001
