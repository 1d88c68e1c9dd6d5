"""Turns a question's memory into its result."""

from collections.abc import Sequence

from pydantic import JsonValue

from pagehound_core import retrieval
from pagehound_core.answers.types import AnswerField
from pagehound_core.citations.quotes import find_quote
from pagehound_core.corpus import Corpus
from pagehound_core.documents.page_refs import PageRef, page_list
from pagehound_core.documents.places import locate
from pagehound_core.memory import Evidence, ReasoningStep, number_new_evidence
from pagehound_core.result import Absence, Citation, Coverage, PagesRead, Reason, ReasonCode, Result, Status
from pagehound_core.state import QuestionState

BUILT_IN_READER = "built-in reader"
_CLOSEST_PASSAGES = 3


def conclude(
    state: QuestionState,
    corpus: Corpus,
    status: Status,
    evidence: Sequence[Evidence],
    reasoning: Sequence[ReasoningStep] = (),
    *,
    answer: JsonValue = None,
    fields: Sequence[AnswerField] = (),
    reason: Reason | None = None,
    best_guess: str | None = None,
) -> QuestionState:
    counts = any(step.counted for step in reasoning) or any(item.tally is not None for item in evidence)
    lacks = any(field.reason for field in fields)
    result = Result(
        status=status,
        answer=answer,
        fields=list(fields),
        citations=[_citation(corpus, item) for item in evidence if item.kind != "absence"],
        reasoning=list(reasoning),
        reason=reason,
        best_guess=best_guess,
        coverage=_coverage(state, corpus, evidence) if counts or lacks or status != "answered" else None,
        warnings=state.warnings + unreadable_warnings(corpus),
        model=", ".join(state.models),
        rounds=state.round,
        usage=state.usage,
    )
    return state.but(result=result)


def give_up(
    state: QuestionState, corpus: Corpus, code: ReasonCode, message: str, best_guess: str | None = None
) -> QuestionState:
    """An inconclusive result, which cites the closest passages."""
    evidence = state.memory.evidence
    if all(item.kind == "absence" for item in evidence):
        evidence = evidence + number_new_evidence(_closest(state, corpus), [], state.evidence_issued)
    reason = Reason(code=code, message=message)
    steps = state.memory.reasoning
    return conclude(state, corpus, "inconclusive", evidence, steps, reason=reason, best_guess=best_guess)


def unreadable_warnings(corpus: Corpus) -> list[str]:
    return [
        f"{ref.name}: these pages could not be read: {page_list(document.unreadable_pages)}."
        for ref, document in zip(corpus.refs, corpus.documents, strict=True)
        if document.unreadable_pages
    ]


def _closest(state: QuestionState, corpus: Corpus) -> list[Evidence]:
    passages = []
    for ref in state.likely[:_CLOSEST_PASSAGES]:
        page = corpus.page(ref)
        for span in find_quote(retrieval.snippet(page, state.question), page.text)[:1]:
            passages.append(Evidence.quoting(corpus.document(ref), *ref, span, "A passage close to the question."))
    return passages


def _citation(corpus: Corpus, item: Evidence) -> Citation:
    ref = corpus.refs[item.document - 1]
    page = corpus.page(PageRef(item.document, item.page or 1))
    return Citation(
        **item.model_dump(include={"id", "page", "page_label", "kind", "quote", "boxes", "table"}),
        document=ref.name,
        document_id=ref.id,
        revision=ref.revision,
        location=locate(page.places, item.boxes) or page.location,
        fact=item.fact if item.kind == "visual" or item.tally else None,
    )


def _coverage(state: QuestionState, corpus: Corpus, evidence: Sequence[Evidence]) -> Coverage:
    read = [
        PagesRead(
            document=ref.name,
            document_id=ref.id,
            page_count=len(corpus.extent(number)),
            pages=sorted(page for document, page in state.read if document == number),
        )
        for number, ref in enumerate(corpus.refs, 1)
    ]
    absences = [
        Absence(
            id=item.id,
            looked_for=item.fact,
            document=corpus.refs[item.document - 1].name,
            document_id=corpus.refs[item.document - 1].id,
            pages=item.pages,
        )
        for item in evidence
        if item.kind == "absence"
    ]
    return Coverage(read=read, absences=absences)
