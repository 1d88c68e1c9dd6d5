"""The model that turns pages and queries into vectors: the built-in one, or an endpoint's."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pagehound_core import encoders
from pagehound_core.encoders.checkpoints import EMBEDDER
from pagehound_core.encoders.runtime import Floats, unit
from pagehound_core.retrieval import passages
from pagehound_core.retrieval.lexical import Scores
from pagehound_core.settings import Endpoint, Settings

_DEFAULT_MODEL = "Qwen/Qwen3-Embedding-0.6B"
# These models were trained to be told the task before a query.
_QUERY_PREFIXES = {"qwen3-embedding": "Instruct: Find the page of a document that answers the question\nQuery:"}
_PAGE_CHARACTERS = 3000
# Of the built-in model's cosines between a question and its document's pages, on which the weights were fitted.
_FITTED_MEAN = 0.3
_FITTED_DEVIATION = 0.1


class Embedder:
    """The built-in model, which knows English only."""

    multilingual = False

    @property
    def name(self) -> str:
        """Vectors may be compared only if this is equal."""
        return str(EMBEDDER)

    @property
    def key(self) -> str:
        return hashlib.sha256(self.name.encode()).hexdigest()[:16]

    def page_texts(self, bodies: list[list[str]]) -> list[str]:
        return passages.page_digests(bodies)

    def query_text(self, query: str) -> str:
        return query

    def embed(self, texts: Sequence[str]) -> Floats:
        """A unit vector for each text."""
        return encoders.embed(texts)

    def embed_for_index(self, texts: Sequence[str]) -> Floats:
        """For pages and what is compared with them. Running the model on every page would double a file's reading."""
        return encoders.embed_quickly(texts)

    def on_fitted_scale(self, cosines: Scores) -> Scores:
        return cosines


@dataclass(frozen=True)
class _EndpointEmbedder(Embedder):
    endpoint: Endpoint
    settings: Settings
    multilingual = True

    @property
    def name(self) -> str:
        return f"{self.endpoint.model} at {self.endpoint.url}"

    def page_texts(self, bodies: list[list[str]]) -> list[str]:
        return ["\n".join(body)[:_PAGE_CHARACTERS] for body in bodies]

    def query_text(self, query: str) -> str:
        model = str(self.endpoint.model).lower()
        return next((prefix for family, prefix in _QUERY_PREFIXES.items() if family in model), "") + query

    def embed(self, texts: Sequence[str]) -> Floats:
        from pagehound_core.llm.embeddings import fetch_vectors

        return unit(fetch_vectors(self.endpoint, self.settings, texts))

    def embed_for_index(self, texts: Sequence[str]) -> Floats:
        return self.embed(texts)

    def on_fitted_scale(self, cosines: Scores) -> Scores:
        """One model's cosines lie between 0.7 and 0.9 and another's between 0 and 0.6, so only their spread counts."""
        if not cosines.size:
            return cosines
        deviations = (cosines - cosines.mean()) / max(float(cosines.std()), 1e-3)
        scaled: Scores = np.clip(_FITTED_MEAN + _FITTED_DEVIATION * deviations, 0, 1)
        return scaled


BUILT_IN = Embedder()


def configured_embedder(settings: Settings) -> Embedder:
    if settings.embedding_url is None:
        return BUILT_IN
    url, model = str(settings.embedding_url).rstrip("/"), settings.embedding_model or _DEFAULT_MODEL
    return _EndpointEmbedder(Endpoint(url, model, settings.embedding_api_key), settings)
