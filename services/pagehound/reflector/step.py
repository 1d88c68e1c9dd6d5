from pagehound.reflector import builtin
from pagehound.reflector.support import Support, support_for
from pagehound.reflector.verdict import Verdict
from pagehound_core.citations.support import without_remedy
from pagehound_core.conclusion import conclude, give_up, unreadable_warnings
from pagehound_core.context import StepContext
from pagehound_core.corpus import Corpus
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.memory import Memory
from pagehound_core.result import Reason, ReasonCode
from pagehound_core.state import Guidance, QuestionState

_LONGEST_ADVICE = 800
_LONGEST_QUERY = 300


async def reflect(state: QuestionState, context: StepContext) -> QuestionState:
    corpus = context.corpus
    if context.models is None:
        verdict, shortfall = builtin.reflect(state), Reason(code="needs_model", message=builtin.NEEDS_A_MODEL)
    else:
        from pagehound.reflector import agent

        verdict, shortfall = await agent.reflect(state, corpus, context.models), None
    state = _act_on(verdict, state, corpus, shortfall)
    if state.guidance and not state.result:
        await context.announce(f"Not settled yet: {state.guidance.advice}")
    return state


def _act_on(verdict: Verdict, state: QuestionState, corpus: Corpus, shortfall: Reason | None) -> QuestionState:
    support = support_for(verdict, state)
    lacking = [field.path for field in support.fields if field.reason]
    if verdict.decision == "answer" and lacking and len(lacking) == len(support.fields):
        verdict = verdict.model_copy(update={"decision": "not_in_document"})
    code: ReasonCode
    if support.faults:
        code, advice = (
            "unsupported_answer",
            f"The conclusion failed its check. {' '.join(map(without_remedy, support.faults))}",
        )
    elif verdict.decision == "answer" and lacking and state.likely_unread and not state.is_last_round:
        code, advice = "evidence_missing", f"Still to find: {', '.join(lacking)}. {_unread(state, corpus)}"
    elif verdict.decision == "answer":
        if lacking and state.likely_unread:
            state = state.but(warnings=[*state.warnings, f"Some fields are null. {_unread(state, corpus)}"])
        return conclude(
            state, corpus, "answered", support.evidence, support.reasoning, answer=support.answer, fields=support.fields
        )
    elif verdict.decision == "premise_contradicted":
        return _abstain(state, corpus, support, "premise_contradicted", verdict.analysis)
    elif verdict.decision == "not_in_document" and state.likely_unread and "reflector" not in state.without:
        code, advice = "evidence_missing", _unread(state, corpus)
    elif verdict.decision == "not_in_document" and unreadable_warnings(corpus):
        return give_up(state, corpus, "unreadable_pages", "The answer may be on a page that could not be read.")
    elif verdict.decision == "not_in_document":
        return _abstain(state, corpus, support, "not_in_document", verdict.analysis)
    else:
        code, advice = "evidence_missing", verdict.guidance or verdict.analysis
    advice = advice[:_LONGEST_ADVICE]
    # The built-in reader gives no query when another round would be of no use.
    if state.is_last_round or (shortfall and not verdict.queries):
        reason = shortfall or Reason(code=code, message=f"Unsettled after round {state.round}. {advice}")
        return give_up(state, corpus, reason.code, reason.message, verdict.answer or None)
    revisit = [ref for page in verdict.revisit if (ref := PageRef(page.document, page.page)) in corpus]
    problem = verdict.problem or ("wrong_reasoning" if support.faults else "missing")
    queries = [query[:_LONGEST_QUERY] for query in verdict.queries if query.strip()]
    if {"evidence", "structure"} & set(state.without):
        # An answer needs evidence, so without that memory it is forgotten between rounds rather than never kept.
        state = state.but(memory=Memory(episodic=state.memory.episodic))
    return state.but(guidance=Guidance(problem=problem, advice=advice, revisit=revisit), queries=queries)


def _unread(state: QuestionState, corpus: Corpus) -> str:
    return f"Likely to matter, yet unread: {corpus.describe(state.likely_unread)}."


def _abstain(state: QuestionState, corpus: Corpus, support: Support, code: ReasonCode, why: str) -> QuestionState:
    reason = Reason(code=code, message=why[:_LONGEST_ADVICE] or "The likely pages were read, and do not say.")
    return conclude(state, corpus, "not_answerable", support.evidence, support.reasoning, reason=reason)
