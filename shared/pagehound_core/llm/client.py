"""The OpenAI client, with its replies journalled."""

import json
from typing import Any

import httpx2
import openai

from pagehound_core.journal import Reply, current_journal, request_digest
from pagehound_core.proxies import NOT_FOR_LOOPBACK
from pagehound_core.settings import Endpoint, Settings

# A redirect would take the document to a host that nobody configured.
_ROUTING: dict[str, Any] = {"follow_redirects": False, "mounts": NOT_FOR_LOOPBACK}


def connect(endpoint: Endpoint, settings: Settings) -> openai.AsyncOpenAI:
    return openai.AsyncOpenAI(http_client=_JournalledClient(**_ROUTING), **_options(endpoint, settings))


def connect_blocking(endpoint: Endpoint, settings: Settings) -> openai.OpenAI:
    return openai.OpenAI(http_client=openai.DefaultHttpxClient(**_ROUTING), **_options(endpoint, settings))


def _options(endpoint: Endpoint, settings: Settings) -> dict[str, Any]:
    return {
        "base_url": endpoint.url,
        # Explicit, or the client would send what it finds in the OPENAI_* variables.
        "api_key": endpoint.api_key.get_secret_value() if endpoint.api_key else "none",
        "organization": "",
        "project": "",
        "max_retries": settings.model_retries,
        "timeout": openai.Timeout(settings.model_timeout, connect=10),
    }


class _JournalledClient(openai.DefaultAsyncHttpxClient):
    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        journal = current_journal.get()
        if journal is None or request.method != "POST":
            return await super().send(request, **options)
        digest = request_digest(json.loads(request.content))
        if kept := await journal.find(digest):
            headers = {"content-type": "application/json"}
            return httpx2.Response(kept.status, content=kept.body, headers=headers, request=request)
        response = await super().send(request, **options)
        if _shapes_the_step(reply := Reply(response.status_code, await response.aread())):
            await journal.keep(digest, reply)
        return response


def _shapes_the_step(reply: Reply) -> bool:
    """An answer does, and so does a refusal after which the explorer shows less. An outage must not be replayed."""
    if reply.status == 200:
        return _is_completion(reply.body)
    return reply.status in (400, 413) and b"cache_salt" not in reply.body


def _is_completion(body: bytes) -> bool:
    try:
        return bool(json.loads(body)["choices"][0]["message"])
    except (ValueError, LookupError, TypeError):
        return False
