from pagehound.explorer import builtin
from pagehound_core.context import StepContext
from pagehound_core.memory import number_new_evidence
from pagehound_core.state import QuestionState


async def explore(state: QuestionState, context: StepContext) -> QuestionState:
    if context.models is None:
        exploration = await builtin.explore(state, context.corpus)
    else:
        from pagehound.explorer import agent

        state, exploration = await agent.explore(state, context, context.models)
    findings = number_new_evidence(exploration.findings, state.memory.evidence, state.evidence_issued)
    return state.but(
        exploration=exploration.model_copy(update={"findings": findings}),
        evidence_issued=state.evidence_issued + len(findings),
        read=list(dict.fromkeys(state.read + exploration.seen)),
    )
