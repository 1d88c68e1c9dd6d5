from pagehound.refiner import builtin
from pagehound.refiner.refinement import Refinement
from pagehound_core.citations.support import check_steps, without_remedy
from pagehound_core.context import StepContext
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.memory import Episodic, Memory
from pagehound_core.state import Exploration, Part, QuestionState

# These caps keep later rounds' prompts from growing.
_MOST_EVIDENCE = 60
_MOST_QUERIES = 12
_LONGEST_NOTE = 300


async def refine(state: QuestionState, context: StepContext) -> QuestionState:
    exploration = state.exploration or Exploration()
    if "refiner" in state.without:
        everything = [item.id for item in state.memory.evidence + exploration.findings][-_MOST_EVIDENCE:]
        refinement = Refinement(keep=everything, findings=f"{exploration.notes} {state.memory.episodic.findings}")
    elif context.models is None:
        refinement = builtin.refine(state, exploration)
    else:
        from pagehound.refiner import agent

        refinement = await agent.refine(state, exploration, context.corpus, context.models)
    memory = _ablated(_next_memory(state, exploration, refinement), state.without)
    new_ids = {item.id for item in exploration.findings}
    cited = {PageRef(item.document, item.page) for item in memory.evidence if item.page and item.id in new_ids}
    named = {PageRef(page.document, page.page) for page in refinement.useful_pages}
    useful = cited | (named & set(exploration.seen))
    earlier = {PageRef(item.document, item.page) for item in memory.evidence if item.page}
    irrelevant = set(exploration.seen) - useful - earlier
    return state.but(memory=memory, useful=sorted(useful), irrelevant=sorted(irrelevant), exploration=None)


def _next_memory(state: QuestionState, exploration: Exploration, refinement: Refinement) -> Memory:
    candidates = state.memory.evidence + exploration.findings
    reasoning, faults = check_steps(refinement.reasoning, state.question, candidates)
    needed = [name for step in reasoning for name in step.evidence]
    kept = {*needed, *list(dict.fromkeys(needed + refinement.keep))[:_MOST_EVIDENCE]}
    queries = dict.fromkeys(state.memory.episodic.queries + state.queries + exploration.queries)
    queries.pop(state.question, None)
    return Memory(
        evidence=[item for item in candidates if item.id in kept],
        reasoning=reasoning,
        episodic=Episodic(
            findings=refinement.findings[: 3 * _LONGEST_NOTE],
            needs=_brief([*refinement.needs, *map(without_remedy, exploration.gaps[:3] + faults[:3])]),
            queries=_brief(list(queries)[-_MOST_QUERIES:]),
            dead_ends=_brief(refinement.dead_ends),
        ),
    )


def _ablated(memory: Memory, without: list[Part]) -> Memory:
    episodic = Episodic(findings=memory.episodic.findings) if "structure" in without else memory.episodic
    return Memory(
        evidence=memory.evidence,
        reasoning=[] if {"reasoning", "structure"} & set(without) else memory.reasoning,
        episodic=Episodic() if "episodic" in without else episodic,
    )


def _brief(notes: list[str]) -> list[str]:
    return [note[:_LONGEST_NOTE] for note in notes]
