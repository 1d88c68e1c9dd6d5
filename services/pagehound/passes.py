"""The passes that read a document, in order. Each makes a revision."""

import importlib
from typing import NamedTuple, cast

from pagehound_core.reading import Pass
from pagehound_core.settings import Settings


class Stage(NamedTuple):
    role: str
    module: str

    @property
    def work(self) -> Pass:
        """Imported on first use, so that a role loads only its own."""
        return cast(Pass, importlib.import_module(self.module))


TEXT = "text"
PASSES = {
    TEXT: Stage("ingestion", "pagehound.ingestion.text_pass"),
    "layout": Stage("ingestion", "pagehound.ingestion.layout.layout_pass"),
    "captions": Stage("captioning", "pagehound.captioning.caption_pass"),
    "visual": Stage("captioning", "pagehound.captioning.visual_pass"),
}


def pass_after(name: str) -> str | None:
    names = list(PASSES)
    return next(iter(names[names.index(name) + 1 :]), None)


def recipe(name: str, settings: Settings, *, in_process: bool, in_folder: bool = False) -> str | None:
    """None if the pass is not to run. Someone waiting at a command gets the slow passes only where they pay."""
    choice = {"layout": settings.layout, "captions": settings.captions}.get(name, "on")
    if choice == "auto" and in_process:
        worthwhile = settings.uses_model() if name == "layout" else settings.captioning_model_url
        # Few of a folder's files will be opened.
        choice = "on" if worthwhile and not in_folder else "off"
    return None if choice == "off" else PASSES[name].work.recipe(settings)


def skipped(name: str, cause: str) -> str:
    return f"The {name} pass failed and was left out. {cause}"
