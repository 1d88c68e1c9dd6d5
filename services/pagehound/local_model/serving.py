"""Starts the local model, and points the settings at it."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import AnyHttpUrl

from pagehound.local_model.llama import llama_server
from pagehound.local_model.weights import weights_for
from pagehound_core.settings import Endpoint, Settings

# A CPU takes minutes over a long prompt, and as long again over a second attempt. It serves one request at a time.
_FOR_A_CPU = {"model_timeout": 1800.0, "model_retries": 0, "model_max_images": 4, "captioning_concurrency": 1}


@contextmanager
def serve_local_model(settings: Settings) -> Iterator[Settings]:
    """Yields settings in which the local model plays every role. The first use downloads it and llama.cpp."""
    settings = settings.model_copy(
        update={name: value for name, value in _FOR_A_CPU.items() if name not in settings.model_fields_set}
    )
    with llama_server(weights_for(settings), settings) as endpoint:
        yield _with_only(endpoint, settings)


def _with_only(endpoint: Endpoint, settings: Settings) -> Settings:
    # By suffix, so that an endpoint added to the settings later gets no document either.
    others = dict.fromkeys(name for name in Settings.model_fields if name.endswith(("_url", "_model", "_api_key")))
    own = {"model_url": AnyHttpUrl(endpoint.url), "model": endpoint.model, "model_api_key": endpoint.api_key}
    return settings.model_copy(update=others | own)
