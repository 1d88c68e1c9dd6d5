"""The reflector as a model."""

from pydantic_ai import Agent, NativeOutput

from pagehound.reflector.support import support_for
from pagehound.reflector.verdict import Verdict, VerdictWithFields
from pagehound_core.answers.types import has_fields
from pagehound_core.corpus import Corpus
from pagehound_core.llm.models import Models
from pagehound_core.llm.prompting import documents_block, instructions, memory_block, page_names, question_block
from pagehound_core.llm.repair import run_with_one_repair
from pagehound_core.state import QuestionState

_reflector, _reflector_of_fields = (
    Agent(
        name="reflector",
        instructions=instructions(__package__),
        output_type=NativeOutput(verdict, strict=True),
        retries=2,
    )
    for verdict in (Verdict, VerdictWithFields)
)
_FORMS = {
    "number": "Give one number with its sign, its scale word and its unit, such as -4,625 thousand USD.",
    "date": "Give one date, as YYYY-MM-DD, or YYYY-MM or YYYY where the evidence says no more.",
    "boolean": "Give yes or no.",
    "choice": "Give one of the choices, word for word.",
    "list": "Put each item in `fields`, at /0, /1 and so on, with its own evidence.",
    "schema": "Put every field in `fields`, with its own evidence. One that is lacking is null, with a reason.",
}


async def reflect(state: QuestionState, corpus: Corpus, models: Models) -> Verdict:
    ending = " It is the last: conclude if you can, as `explore` now ends with no answer." * state.is_last_round
    parts = [
        documents_block(corpus),
        question_block(state),
        memory_block(corpus, state.memory),
        f"Read so far: {page_names(corpus, state.read)}.\n"
        f"Likely to matter, yet unread: {page_names(corpus, state.likely_unread)}.\n"
        f"This is round {state.round} of {state.budget.rounds}.{ending}",
    ]
    parts += [f"To answer: {_FORMS[state.answer_type.type]}"] if state.answer_type else []
    model = await models.of("reflector", state)
    return await run_with_one_repair(
        _reflector_of_fields if has_fields(state.answer_type) else _reflector,
        "\n\n".join(parts),
        model,
        repair_model=model,
        faults_in=lambda verdict: support_for(verdict, state).faults,
    )
