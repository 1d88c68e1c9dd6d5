"""A real vision model for `--model local`, small enough for two cores.

SmolVLM-256M proves that requests are well formed. Its answers are too poor to prove more.
"""

import hashlib
from pathlib import Path

from filelock import FileLock
from huggingface_hub import snapshot_download

from pagehound_core.objects import write_atomically
from tests.support import smolvlm_gguf

MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"
NAME = f"SmolVLM-256M-Instruct-{smolvlm_gguf.QUANTISATION.name}"
CONTEXT_TOKENS = 8192


def smolvlm_settings(downloads: Path) -> dict[str, object]:
    """The settings that make SmolVLM the local model. The first use converts it under `downloads`."""
    return {
        "local_model_repository": str(converted_folder(downloads)),
        "local_model_quantisation": smolvlm_gguf.QUANTISATION.name,
        "local_model_context": CONTEXT_TOKENS,
    }


def converted_folder(downloads: Path) -> Path:
    # Named after the converter, so that a change to it is never hidden by the cache.
    recipe = Path(smolvlm_gguf.__file__).read_bytes() + f"{MODEL} {CONTEXT_TOKENS}".encode()
    folder = downloads / "smolvlm" / hashlib.sha256(recipe).hexdigest()[:12]
    text_model, vision_model = folder / f"{NAME}.gguf", folder / "mmproj.gguf"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "convert.lock"):
        if not (text_model.exists() and vision_model.exists()):
            checkpoint = download_checkpoint(downloads)
            write_atomically(text_model, lambda draft: smolvlm_gguf.write_text_model(checkpoint, draft, CONTEXT_TOKENS))
            write_atomically(vision_model, lambda draft: smolvlm_gguf.write_vision_model(checkpoint, draft))
    return folder


def download_checkpoint(downloads: Path) -> Path:
    cache = downloads / "huggingface"
    return Path(snapshot_download(MODEL, cache_dir=cache, allow_patterns=smolvlm_gguf.CHECKPOINT_FILES))
