"""The explorer's tools, all read-only. Each module here holds one, as a function of the module's name."""

import importlib
import pkgutil

from pydantic_ai import Tool

from pagehound.explorer.desk import Desk


def all_tools() -> list[Tool[Desk]]:
    names = sorted(module.name for module in pkgutil.iter_modules(__path__))
    functions = [getattr(importlib.import_module(f"{__name__}.{name}"), name) for name in names]
    # One at a time, so that a turn's calls always share the allowance in the same order.
    return [Tool(function, strict=True, sequential=True) for function in functions]
