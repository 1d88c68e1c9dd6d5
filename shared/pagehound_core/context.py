"""What a runner hands to a step, beside the state."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pagehound_core.corpus import Corpus

if TYPE_CHECKING:
    # The model client takes a second to import, which the built-in reader need not pay.
    from pagehound_core.llm.models import Models

Announce = Callable[[str], Awaitable[None]]


@dataclass(frozen=True)
class StepContext:
    corpus: Corpus
    models: "Models | None"
    """None when the built-in reader plays the roles."""
    announce: Announce
    """Tells the user, in a line, what the step is doing."""
