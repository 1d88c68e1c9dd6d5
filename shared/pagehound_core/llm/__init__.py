"""The vision-language model behind an OpenAI-compatible URL."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from typing import TYPE_CHECKING

from pagehound_core.settings import Settings

if TYPE_CHECKING:
    from pagehound_core.llm.models import Endpoints


@asynccontextmanager
async def open_endpoints(settings: Settings, *, needed: object = True) -> AsyncIterator["Endpoints | None"]:
    """None when no model is needed, which saves the second that the client takes to import."""
    if not needed:
        yield None
        return
    from pagehound_core.llm.models import Endpoints

    async with aclosing(Endpoints(settings)) as endpoints:
        yield endpoints
