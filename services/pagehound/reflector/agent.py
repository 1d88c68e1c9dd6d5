"""The reflector as a model."""

from pydantic_ai import Agent, NativeOutput

from pagehound.reflector.verdict import Verdict, support_for
from pagehound_core.corpus import Corpus
from pagehound_core.llm.models import Models
from pagehound_core.llm.prompting import documents_block, instructions, memory_block, page_names, tagged
from pagehound_core.llm.repair import run_with_one_repair
from pagehound_core.state import QuestionState

_reflector = Agent(
    name="reflector",
    instructions=instructions(__package__),
    output_type=NativeOutput(Verdict, strict=True),
    retries=2,
)


async def reflect(state: QuestionState, corpus: Corpus, models: Models) -> Verdict:
    ending = " It is the last: conclude if you can, as `explore` now ends with no answer." * state.is_last_round
    parts = [
        documents_block(corpus),
        tagged("question", state.question),
        memory_block(corpus, state.memory),
        f"Read so far: {page_names(corpus, state.read)}.\n"
        f"Likely to matter, yet unread: {page_names(corpus, state.likely_unread)}.\n"
        f"This is round {state.round} of {state.budget.rounds}.{ending}",
    ]
    model = await models.of("reflector", state)
    return await run_with_one_repair(
        _reflector,
        "\n\n".join(parts),
        model,
        repair_model=model,
        faults_in=lambda verdict: support_for(verdict, state).faults,
    )
