"""The explorer's tools, all read-only. Each module here holds one, as a function of the module's name."""

import functools
import importlib
import pkgutil
from collections.abc import Awaitable, Callable
from typing import Any

from pydantic_ai import Tool

from pagehound.explorer.desk import Desk
from pagehound_core.tracing import span


def all_tools() -> list[Tool[Desk]]:
    names = sorted(module.name for module in pkgutil.iter_modules(__path__))
    functions = [getattr(importlib.import_module(f"{__name__}.{name}"), name) for name in names]
    # One at a time, so that a turn's calls always share the allowance in the same order.
    return [Tool(_traced(function), strict=True, sequential=True) for function in functions]


def _traced(tool: Callable[..., Awaitable[Any]]) -> Callable[..., Awaitable[Any]]:
    @functools.wraps(tool)
    async def run(*args: Any, **kwargs: Any) -> Any:
        attributes = {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": tool.__name__}
        with span(f"execute_tool {tool.__name__}", attributes):
            return await tool(*args, **kwargs)

    return run
