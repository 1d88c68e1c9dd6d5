"""Tells an endpoint's refusals apart, since each calls for a different recovery."""

import re
from urllib.parse import urlsplit

from pydantic_ai.capabilities import TRANSIENT_MODEL_ERRORS
from pydantic_ai.exceptions import ModelAPIError, ModelContextWindowExceededError, ModelHTTPError

from pagehound_core.errors import ModelError, ModelUnavailableError

# How vLLM, llama.cpp, Ollama and hosted endpoints word it.
_OVERFLOW = re.compile(
    r"maximum (context|model) length|context (size|length|window)|context_length_exceeded|prompt is too long",
    re.IGNORECASE,
)
_IMAGE_LIMIT = re.compile(
    r"(?:at most|maximum of|up to|more than) (?P<limit>\d+) image|too many images|only supports one image",
    re.IGNORECASE,
)
_NO_IMAGES = re.compile(
    r"image input is not supported|not a multimodal model|does not support (image|vision|multimodal)",
    re.IGNORECASE,
)
_NO_TOOLS = re.compile(r"tool-call-parser|does not support tools|tools param requires", re.IGNORECASE)


class ContextOverflowError(ModelError):
    pass


class InvalidOutputError(ModelError):
    pass


class ImageLimitError(ModelError):
    limit: int | None = None


def public_address(url: str) -> str:
    """The URL without any credentials in it."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def explain(
    error: ModelAPIError, url: str, model_setting: str = "PAGEHOUND_MODEL", key_setting: str = "PAGEHOUND_MODEL_API_KEY"
) -> ModelError:
    endpoint = f"The model endpoint {public_address(url)}"
    if not isinstance(error, ModelHTTPError):
        return ModelUnavailableError(
            "model_unavailable",
            f"{endpoint} gave no usable reply ({one_line(error.message)}). Check that it is running.",
        )
    body = str(error.body)
    said = f"HTTP {error.status_code}: {one_line(body)}"
    if limited := _IMAGE_LIMIT.search(body) or _NO_IMAGES.search(body):
        refusal = ImageLimitError("model_image_limit", f"{endpoint} refused the page images ({said}).")
        stated = limited.groupdict().get("limit", 0)
        refusal.limit = None if stated is None else int(stated)
        return refusal
    if isinstance(error, ModelContextWindowExceededError) or error.status_code == 413 or _OVERFLOW.search(body):
        return ContextOverflowError(
            "model_context_too_small", f"{endpoint} needs a longer context: 32,000 tokens is enough ({said})."
        )
    if _NO_TOOLS.search(body):
        return ModelError("model_rejected", f"{endpoint} must have tool calling switched on ({said}).")
    if error.status_code in (401, 403):
        return ModelError("model_rejected", f"{endpoint} refused the key: check {key_setting}.")
    if error.status_code == 404:
        advice = f"check {model_setting}, and that the URL ends in /v1"
        return ModelError("model_rejected", f"{endpoint} does not know the model or the path: {advice} ({said}).")
    # Only the chat client sorts failures into kinds; the others give a bare status.
    busy = type(error) is ModelHTTPError and (error.status_code in (408, 429) or error.status_code >= 500)
    if busy or isinstance(error, TRANSIENT_MODEL_ERRORS):
        return ModelUnavailableError("model_unavailable", f"{endpoint} kept failing ({said}).")
    return ModelError("model_rejected", f"{endpoint} refused the request ({said}).")


def one_line(text: str) -> str:
    return " ".join(text.split())[:300]
