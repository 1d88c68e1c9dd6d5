"""Answers questions about long documents and shows where on the page each answer comes from."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pagehound.client import Client
    from pagehound.local import Conversation, ask, ask_async, search, search_async
    from pagehound.local_batch import batch, batch_async
    from pagehound_core.errors import InputError, ModelError, PagehoundError
    from pagehound_core.result import Citation, Result, Round, SearchHit
    from pagehound_core.settings import Settings
    from pagehound_core.state import Budget

__all__ = [
    "Budget",
    "Citation",
    "Client",
    "Conversation",
    "InputError",
    "ModelError",
    "PagehoundError",
    "Result",
    "Round",
    "SearchHit",
    "Settings",
    "ask",
    "ask_async",
    "batch",
    "batch_async",
    "search",
    "search_async",
]

_HOMES = [
    "pagehound_core.errors",
    "pagehound_core.settings",
    "pagehound_core.result",
    "pagehound_core.state",
    "pagehound.client",
    "pagehound.local",
    "pagehound.local_batch",
]


def __getattr__(name: str) -> object:
    """Imports on first use, so that `pagehound --help` and the parser processes start at once."""
    if name in __all__:
        for home in map(importlib.import_module, _HOMES):
            if hasattr(home, name):
                return getattr(home, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
