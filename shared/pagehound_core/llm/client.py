"""The OpenAI client, with its replies journalled."""

import hashlib
import json
from typing import Any

import httpx2
import openai

from pagehound_core.journal import current_journal
from pagehound_core.settings import Endpoint, Settings


def connect(endpoint: Endpoint, settings: Settings) -> openai.AsyncOpenAI:
    return openai.AsyncOpenAI(
        base_url=endpoint.url,
        # Explicit, or the client would send what it finds in the OPENAI_* variables.
        api_key=endpoint.api_key.get_secret_value() if endpoint.api_key else "none",
        organization="",
        project="",
        # A redirect would take the document to a host that nobody configured.
        http_client=_JournalledClient(follow_redirects=False),
        max_retries=settings.model_retries,
        timeout=openai.Timeout(settings.model_timeout, connect=10),
    )


class _JournalledClient(openai.DefaultAsyncHttpxClient):
    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        journal = current_journal.get()
        if journal is None or request.method != "POST":
            return await super().send(request, **options)
        digest = hashlib.sha256(request.content).digest()
        if (body := await journal.find(digest)) is not None:
            return httpx2.Response(200, content=body, headers={"content-type": "application/json"}, request=request)
        response = await super().send(request, **options)
        if response.status_code == 200 and _is_completion(await response.aread()):
            await journal.keep(digest, response.content)
        return response


def _is_completion(body: bytes) -> bool:
    """A proxy's error page with status 200 must not be replayed for ever."""
    try:
        return bool(json.loads(body)["choices"][0]["message"])
    except (ValueError, LookupError, TypeError):
        return False
