"""The refiner as the built-in reader: keeps the most confident candidates."""

from pagehound.refiner.refinement import Refinement
from pagehound_core.state import Exploration, QuestionState

_KEPT = 3


def refine(state: QuestionState, exploration: Exploration) -> Refinement:
    candidates = sorted(state.memory.evidence + exploration.findings, key=lambda item: -(item.confidence or 0))
    return Refinement(keep=[item.id for item in candidates[:_KEPT]])
