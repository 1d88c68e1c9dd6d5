apiVersion: v2
name: pagehound
description: Questions about documents, answered with checked citations
version: 0.1.0
appVersion: 0.1.0
# For the sleep action of a preStop hook.
kubeVersion: ">=1.30.0-0"
