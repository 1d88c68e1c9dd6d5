"""The reflector as the built-in reader: passes on a confident answer, and never says "not answerable"."""

from pagehound.reflector.support import support_for
from pagehound.reflector.verdict import Verdict
from pagehound_core.state import QuestionState

NEEDS_A_MODEL = (
    "The built-in reader is not sure. For reasoning, charts and counts, attach a model: "
    "set PAGEHOUND_MODEL_URL to an OpenAI-compatible endpoint."
)


def reflect(state: QuestionState) -> Verdict:
    """It gives no queries, so the loop ends after one round."""
    if best := next((item for item in state.memory.evidence if item.answer), None):
        verdict = Verdict(analysis="A passage states it.", decision="answer", answer=best.answer, evidence=[best.id])
        # A quoted "no" is seldom the answer to a question of yes or no.
        if not (state.answer_type and (state.answer_type.type == "boolean" or support_for(verdict, state).faults)):
            return verdict
    return Verdict(analysis="No passage clearly states it.", decision="explore")
