"""Runs converted models."""

import os
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TypeVar

import numpy as np
from loky import cpu_count
from numpy.typing import NDArray
from tokenizers import CompiledTokenizer, Tokenizer

from pagehound_core.encoders.checkpoints import GRAPH_FILE, TOKENIZER_FILE, Checkpoint, converted_folder, is_converted
from pagehound_core.errors import ModelError

Item = TypeVar("Item")
Result = TypeVar("Result")
Floats = NDArray[np.float32]


class Encoder:
    """Takes one text a run, on one thread.

    Activations are quantised with one scale for a whole tensor, so in a batch each text's output
    would depend on the others.
    """

    def __init__(self, checkpoint: Checkpoint) -> None:
        self.checkpoint = checkpoint
        self._lock = threading.Lock()
        self._loaded: _Loaded | None = None

    def load(self) -> "_Loaded":
        with self._lock:
            if self._loaded is None:
                folder = converted_folder(self.checkpoint)
                try:
                    self._loaded = _Loaded(folder)
                except Exception as error:  # Neither library has a base for its own errors.
                    message = f"The model in {folder} could not be loaded ({type(error).__name__}): delete that folder."
                    raise ModelError("model_damaged", message) from error
            return self._loaded

    @property
    def tokenizer(self) -> CompiledTokenizer:
        return self.load().tokenizer

    def tokenize(self, text: str) -> list[int]:
        """With no special tokens, even where the text spells one out."""
        encodable = text.encode(errors="replace").decode()
        return self.tokenizer.encode(encodable, add_special_tokens=False, encode_special_tokens=True).ids

    def token_id(self, token: str) -> int:
        found = self.tokenizer.token_to_id(token)
        if found is None:
            raise KeyError(token)
        return found

    def run(self, first: Sequence[int], second: Sequence[int] = ()) -> Floats:
        """The head's output for token ids in one or two segments."""
        ids = np.array([[*first, *second]], np.int64)
        segments = (np.arange(ids.size) >= len(first)).astype(np.int64)[None]
        output: Floats = self.load().session.run(None, {"ids": ids, "segments": segments})[0][0]
        return output


class _Loaded:
    def __init__(self, folder: Path) -> None:
        import onnxruntime

        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        tokenizer.padding = None
        tokenizer.truncation = None
        self.tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        # The graph is built from fused operators already.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.log_severity_level = 3
        self.session = onnxruntime.InferenceSession(folder / GRAPH_FILE, options, ["CPUExecutionProvider"])


encoder_of = cache(Encoder)


def load_ahead(*checkpoints: Checkpoint) -> None:
    """Loads them in the background, unless that would take a download."""
    _loader().submit(lambda: [encoder_of(each).load() for each in checkpoints if is_converted(each)])


@cache
def _loader() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, thread_name_prefix="loader")


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(min=1e-9)
    return scaled


def in_parallel(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`function` must not call this again: it would wait for the threads that it occupies."""
    return list(_threads(os.getpid()).map(function, items))


@cache
def _threads(process: int) -> ThreadPoolExecutor:
    """Keyed by process, because a forked child inherits the pool without its threads."""
    return ThreadPoolExecutor(cpu_count(), thread_name_prefix="encoder")
