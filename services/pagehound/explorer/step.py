from pagehound.explorer import builtin
from pagehound_core.context import StepContext
from pagehound_core.memory import number_new_evidence
from pagehound_core.state import QuestionState

_OTHERS_FIT = "{count} documents fit the question. Check that the answer is from the one that you meant."


async def explore(state: QuestionState, context: StepContext) -> QuestionState:
    if context.models is None:
        exploration = await builtin.explore(state, context.corpus)
        read = {ref.document for ref in exploration.seen}
        if len(read) > 1 and any(item.answer for item in exploration.findings):
            state = state.but(warnings=[*state.warnings, _OTHERS_FIT.format(count=len(read))])
    else:
        from pagehound.explorer import agent

        state, exploration = await agent.explore(state, context, context.models)
    findings = number_new_evidence(exploration.findings, state.memory.evidence, state.evidence_issued)
    return state.but(
        exploration=exploration.model_copy(update={"findings": findings}),
        evidence_issued=state.evidence_issued + len(findings),
        read=list(dict.fromkeys(state.read + exploration.seen)),
    )
