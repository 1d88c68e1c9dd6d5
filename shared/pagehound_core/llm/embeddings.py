"""Vectors from an OpenAI-compatible endpoint. The calls block, since search runs in a thread."""

import itertools
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
import openai
from numpy.typing import NDArray
from opentelemetry.trace import SpanKind
from pydantic_ai.exceptions import ModelAPIError, ModelHTTPError

from pagehound_core.llm.client import connect_blocking
from pagehound_core.llm.failures import explain
from pagehound_core.settings import Endpoint, Settings
from pagehound_core.tracing import span

_TEXTS_IN_A_REQUEST = 32
_client = cache(connect_blocking)


def fetch_vectors(endpoint: Endpoint, settings: Settings, texts: Sequence[str]) -> NDArray[np.float32]:
    """A row for each of one or more texts."""
    client, model = _client(endpoint, settings), str(endpoint.model)
    batches = (texts[start : start + _TEXTS_IN_A_REQUEST] for start in range(0, len(texts), _TEXTS_IN_A_REQUEST))
    return _checked(
        lambda: list(itertools.chain.from_iterable(_request(client, model, batch) for batch in batches)),
        endpoint,
        "PAGEHOUND_EMBEDDING",
    )


def fetch_token_vectors(endpoint: Endpoint, settings: Settings, request: dict[str, Any]) -> NDArray[np.float32]:
    """A row for each token of one text or picture, from vLLM's pooling endpoint."""

    def fetch() -> Any:
        body = request | {"model": endpoint.model, "task": "token_embed"}
        reply: Any = _client(endpoint, settings).post("/pooling", body=body, cast_to=object)
        return reply["data"][0]["data"]

    return _checked(fetch, endpoint, "PAGEHOUND_VISUAL")


def _checked(fetch: Callable[[], Any], endpoint: Endpoint, setting: str) -> NDArray[np.float32]:
    model = str(endpoint.model)
    attributes = {"gen_ai.operation.name": "embeddings", "gen_ai.request.model": model}
    with span(f"embeddings {model}", attributes, kind=SpanKind.CLIENT):
        failure: ModelAPIError
        try:
            vectors = np.array(fetch(), np.float32)
            if vectors.ndim == 2 and np.isfinite(vectors).all():
                return vectors
            failure = ModelAPIError(model, "its vectors are not lists of numbers")
        except openai.APIStatusError as error:
            failure = ModelHTTPError(error.status_code, model, error.body)
        except (openai.APIError, AttributeError, LookupError, TypeError, ValueError) as error:
            failure = ModelAPIError(model, str(error))
        raise explain(failure, endpoint.url, f"{setting}_MODEL", f"{setting}_API_KEY")


def _request(client: openai.OpenAI, model: str, texts: Sequence[str]) -> list[list[float]]:
    encodable = [text.encode(errors="replace").decode() for text in texts]
    reply = client.embeddings.create(model=model, input=encodable)
    by_place = {item.index: item.embedding for item in reply.data}
    return [by_place[place] for place in range(len(texts))]
