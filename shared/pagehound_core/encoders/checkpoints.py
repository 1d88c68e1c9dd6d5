"""The published models, and their converted copies on this machine."""

import json
import logging
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from filelock import FileLock

from pagehound_core.errors import ModelError
from pagehound_core.objects import write_atomically
from pagehound_core.settings import Settings

log = logging.getLogger(__name__)

Head = Literal["token_states", "relevance", "span_logits"]
GRAPH_FILE = "model.onnx"
TOKENIZER_FILE = "tokenizer.json"
WEIGHTS_FILE = "weights.bin"
VOCABULARY_STEPS = 1024
VOCABULARY_FILE = "vocabulary.npy"
# Raise it whenever the conversion's output changes.
_GRAPH_VERSION = 3
_REMEDIES = {
    401: "check the name and HF_TOKEN",
    403: "check that this network and HF_TOKEN may reach it",
    404: "check the name",
}


@dataclass(frozen=True)
class Checkpoint:
    repository: str
    commit: str
    head: Head

    def __str__(self) -> str:
        return f"{self.repository}@{self.commit[:12]}"


EMBEDDER = Checkpoint(
    "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", "token_states"
)
RERANKER = Checkpoint("cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a", "relevance")
SPAN_READER = Checkpoint("deepset/tinyroberta-squad2", "12b287c9df677e28b07f0a023850dba68c997dbf", "span_logits")


def _folder(checkpoint: Checkpoint) -> Path:
    return Settings.load().downloads / "encoders" / f"{str(checkpoint).replace('/', '--')}-v{_GRAPH_VERSION}"


def is_converted(checkpoint: Checkpoint) -> bool:
    return (_folder(checkpoint) / GRAPH_FILE).exists()


def converted_folder(checkpoint: Checkpoint) -> Path:
    """The folder with its graph and tokenizer. Only the first call on a machine uses the network."""
    folder = _folder(checkpoint)
    if is_converted(checkpoint):
        return folder
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "lock"):
            if not (folder / GRAPH_FILE).exists():
                _convert(checkpoint, folder)
    except OSError as error:
        raise storage_failure(checkpoint.repository, folder, str(error.strerror)) from error
    return folder


def _convert(checkpoint: Checkpoint, folder: Path) -> None:
    from safetensors.numpy import load_file

    from pagehound_core.encoders.graph import build_graph
    from pagehound_core.encoders.runtime import unit

    config, tokenizer, weights = (
        _fetch(checkpoint, file) for file in ("config.json", TOKENIZER_FILE, "model.safetensors")
    )
    log.info("Converting %s for the CPU (once)", checkpoint.repository)
    tensors = load_file(weights)
    graph, graph_weights = build_graph(json.loads(config.read_bytes()), tensors, checkpoint.head)
    if checkpoint.head == "token_states":
        vectors = tensors["embeddings.word_embeddings.weight"].astype(np.float16).astype(np.float32)
        # Whole numbers, whose sums are exact in any order, however many threads add them.
        steps = (unit(vectors - vectors.mean(axis=0)) * VOCABULARY_STEPS).round().astype(np.int16)
        write_atomically(folder / VOCABULARY_FILE, lambda draft: np.save(draft, steps))
    write_atomically(folder / WEIGHTS_FILE, lambda draft: draft.write_bytes(graph_weights))
    write_atomically(folder / TOKENIZER_FILE, lambda draft: shutil.copyfile(tokenizer, draft))
    # Last, because its presence says that the folder is complete.
    write_atomically(folder / GRAPH_FILE, lambda draft: draft.write_bytes(graph))


def _fetch(checkpoint: Checkpoint, file: str) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(checkpoint.repository, file, revision=checkpoint.commit)
    if isinstance(cached, str):
        return Path(cached)
    log.info("Downloading %s of %s (once)", file, checkpoint.repository)
    try:
        return Path(hf_hub_download(checkpoint.repository, file, revision=checkpoint.commit))
    except Exception as error:  # The hub's failures and its HTTP client's share no narrower base.
        raise download_failure(checkpoint.repository, error) from error


def storage_failure(repository: str, folder: Path, cause: str) -> ModelError:
    return ModelError(
        "model_not_stored",
        f"Could not store {repository} in {folder} ({cause}): "
        "set PAGEHOUND_DOWNLOADS to a folder that can be written and has room.",
    )


def download_failure(repository: str, error: BaseException, other_remedy: str = "") -> ModelError:
    # The hub's client reports some refusals as a file missing from its cache, with the reply as the cause.
    reply = getattr(error, "response", None) or getattr(error.__cause__, "response", None)
    cause = f"HTTP {reply.status_code} {reply.reason_phrase}".strip() if reply else type(error).__name__
    remedy = _REMEDIES.get(reply.status_code, "try again later") if reply else "check the connection"
    return ModelError(
        "model_download_failed",
        f"Could not download {repository} from Hugging Face ({cause}): "
        f"{remedy}, or set HF_ENDPOINT to a mirror. {other_remedy}".strip(),
    )
