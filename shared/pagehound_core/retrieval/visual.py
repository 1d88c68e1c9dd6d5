"""Search by a page's look, as DocMemo has it: ColQwen or ColPali multi-vectors from vLLM's pooling endpoint."""

import asyncio
import base64
import hashlib
from collections.abc import Sequence
from typing import Any

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from pagehound_core.documents.types import Document, DocumentRef
from pagehound_core.errors import PagehoundError
from pagehound_core.objects import ObjectStore
from pagehound_core.settings import Endpoint, Settings

PASS = "visual"
PAGES_IN_A_FILE = 16
_DEFAULT_MODEL = "TomoroAI/tomoro-colqwen3-embed-4b"
# The words that these models saw beside each page in training.
_PAGE_PROMPT = "Describe the image."
_STEPS = 127
# In units of the text score's logit, for each standard deviation of the visual score. It has not been fitted.
_WEIGHT = 0.6


def endpoint_of(settings: Settings) -> Endpoint | None:
    if settings.visual_url is None:
        return None
    # vLLM serves /pooling beside /v1, not under it.
    url = str(settings.visual_url).rstrip("/").removesuffix("/v1")
    return Endpoint(url, settings.visual_model or _DEFAULT_MODEL, settings.visual_api_key)


def vectors_key(ref: DocumentRef, document: Document, model: str | None, part: int) -> str:
    made_by = hashlib.sha256(f"{model} {document.pdf}".encode()).hexdigest()[:16]
    return f"{ref.prefix}/visual/{made_by}/{part}.safetensors"


async def embed_pages(endpoint: Endpoint, settings: Settings, jpegs: Sequence[bytes | None]) -> bytes:
    """A file of the pages' vectors, at a byte for each number. A page with no picture has none."""

    async def embed(jpeg: bytes) -> NDArray[np.int8]:
        picture = {"url": f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"}
        content = [{"type": "image_url", "image_url": picture}, {"type": "text", "text": _PAGE_PROMPT}]
        vectors = await _token_vectors(endpoint, settings, {"messages": [{"role": "user", "content": content}]})
        return (vectors * _STEPS).round().astype(np.int8)

    drawn = {str(place): jpeg for place, jpeg in enumerate(jpegs) if jpeg}
    return safetensors.numpy.save(dict(zip(drawn, await asyncio.gather(*map(embed, drawn.values())), strict=True)))


async def fused(
    text_scores: NDArray[np.float64],
    query: str,
    revisions: Sequence[tuple[DocumentRef, Document]],
    objects: ObjectStore,
    settings: Settings,
) -> NDArray[np.float64]:
    """Pages without vectors from the configured model keep their text score."""
    endpoint = endpoint_of(settings)
    if endpoint is None or all(document.passes.get(PASS) != endpoint.model for _, document in revisions):
        return text_scores
    asked = await _token_vectors(endpoint, settings, {"input": query})
    looks, first = np.full(len(text_scores), np.nan), 0
    for ref, document in revisions:
        for start in (
            range(0, len(document.pages), PAGES_IN_A_FILE) if document.passes.get(PASS) == endpoint.model else ()
        ):
            key = vectors_key(ref, document, endpoint.model, start // PAGES_IN_A_FILE)
            if (stored := await objects.get(key)) is None:
                raise PagehoundError("store_damaged", f"The page vectors of {ref.name} are missing. Read it again.")
            for place, score in (await asyncio.to_thread(_late_interaction, asked, stored)).items():
                looks[first + start + place] = score
        first += len(document.pages)
    if np.isnan(looks).all():
        return text_scores
    deviations = np.nan_to_num((looks - np.nanmean(looks)) / max(float(np.nanstd(looks)), 1e-6))
    odds = text_scores * np.exp(_WEIGHT * deviations)
    scores: NDArray[np.float64] = odds / (odds + 1 - text_scores)
    return scores


def _late_interaction(query: NDArray[np.float32], stored: bytes) -> dict[int, float]:
    """Each of the query's tokens counts its closest patch of the page."""
    pages = safetensors.numpy.load(stored)
    return {int(place): float((query @ patches.T).max(axis=1).sum()) for place, patches in pages.items()}


async def _token_vectors(endpoint: Endpoint, settings: Settings, request: dict[str, Any]) -> NDArray[np.float32]:
    from pagehound_core.llm.embeddings import fetch_token_vectors

    vectors = await asyncio.to_thread(fetch_token_vectors, endpoint, settings, request)
    units: NDArray[np.float32] = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    return units
