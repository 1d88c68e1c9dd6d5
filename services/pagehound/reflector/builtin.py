"""The reflector as the built-in reader: answers only when it is confident, and never says "not answerable"."""

from pagehound.reflector.verdict import Verdict
from pagehound_core.state import QuestionState

NEEDS_A_MODEL = (
    "The built-in reader is not sure. For reasoning, charts and counts, attach a model: "
    "set PAGEHOUND_MODEL_URL to an OpenAI-compatible endpoint."
)
# Printed by benchmarks/builtin_reader.py.
THRESHOLD = 0.656


def reflect(state: QuestionState) -> Verdict:
    """It gives no queries, so the loop ends after one round."""
    best = max(state.memory.evidence, key=lambda item: item.confidence or 0, default=None)
    if best and (best.confidence or 0) >= THRESHOLD:
        return Verdict(analysis="A passage states it.", decision="answer", answer=best.answer, evidence=[best.id])
    return Verdict(analysis="No passage clearly states it.", decision="explore", answer=best.answer if best else None)
