"""The refiner as a model."""

from pydantic_ai import Agent, NativeOutput

from pagehound.refiner.refinement import Refinement
from pagehound_core.citations.support import check_steps
from pagehound_core.corpus import Corpus
from pagehound_core.llm.models import Models
from pagehound_core.llm.prompting import (
    documents_block,
    evidence_lines,
    instructions,
    memory_block,
    page_names,
    question_block,
    tagged,
)
from pagehound_core.llm.repair import run_with_one_repair
from pagehound_core.state import Exploration, QuestionState

_refiner = Agent(
    name="refiner",
    instructions=instructions(__package__),
    output_type=NativeOutput(Refinement, strict=True),
    retries=2,
)


async def refine(state: QuestionState, exploration: Exploration, corpus: Corpus, models: Models) -> Refinement:
    trace = {
        "Pages seen": page_names(corpus, exploration.seen),
        "Actions": "\n".join(exploration.actions[-40:]),
        "New evidence": evidence_lines(corpus, exploration.findings),
        "Claims that failed their check": "\n".join(exploration.gaps[:5]),
        "Explorer's notes (unchecked)": exploration.notes,
    }
    parts = [
        documents_block(corpus),
        question_block(state),
        *([memory_block(corpus, state.memory)] if state.round > 1 or state.earlier else []),
        tagged("round", "\n".join(f"{title}:\n{body}" for title, body in trace.items() if body)),
    ]
    candidates = state.memory.evidence + exploration.findings
    return await run_with_one_repair(
        _refiner,
        "\n\n".join(parts),
        await models.of("refiner", state),
        repair_model=await models.of("refiner", state, calls_reserved=1),
        faults_in=lambda refinement: check_steps(refinement.reasoning, state.question, candidates)[1],
    )
