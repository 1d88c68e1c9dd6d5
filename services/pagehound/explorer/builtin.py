"""The explorer as the built-in reader: finds short answers in the selected pages."""

import asyncio
import math

from pagehound_core import retrieval
from pagehound_core.citations.quotes import find_quote
from pagehound_core.corpus import Corpus
from pagehound_core.encoders import best_spans
from pagehound_core.memory import Evidence
from pagehound_core.state import Exploration, QuestionState


async def explore(state: QuestionState, corpus: Corpus) -> Exploration:
    findings = []
    for ref in state.selected:
        page = corpus.page(ref)
        passage = retrieval.snippet(page, state.question)
        for span in find_quote(passage, page.text)[:1]:
            for best in (await asyncio.to_thread(best_spans, state.question, passage))[:1]:
                quoted = Evidence.quoting(corpus.document(ref), *ref, span, passage)
                answer, confidence = passage[best.start : best.end], 1 / (1 + math.exp(5 - best.score))
                findings.append(quoted.model_copy(update={"answer": answer, "confidence": confidence}))
    return Exploration(findings=findings, seen=state.selected)
