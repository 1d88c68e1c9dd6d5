"""DocMemo's second look at the candidates: a model orders them by their page summaries."""

from pydantic import BaseModel, Field
from pydantic_ai import Agent, NativeOutput
from pydantic_ai.exceptions import UnexpectedModelBehavior

from pagehound_core.corpus import Corpus
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.llm.meter import BudgetSpentError
from pagehound_core.llm.models import Models
from pagehound_core.llm.prompting import instructions, page_name, tagged
from pagehound_core.state import CALLS_IN_A_ROUND, QuestionState


class Ranking(BaseModel):
    best: list[int] = Field(max_length=5, description="Candidate numbers.")


_ranker = Agent(
    name="page ranker", instructions=instructions(__package__), output_type=NativeOutput(Ranking, strict=True)
)


async def rerank(candidates: list[PageRef], state: QuestionState, corpus: Corpus, models: Models) -> list[PageRef]:
    """The candidates, with the model's choices first. If it has none to give, their order stands."""
    lines = [
        f"{number}. {page_name(corpus, ref)}: {corpus.page(ref).summary or '(no summary)'}"
        for number, ref in enumerate(candidates, 1)
    ]
    parts = [
        tagged("question", state.question),
        tagged("needed", "\n".join(state.queries)),
        tagged("candidates", "\n".join(lines)),
    ]
    try:
        # It needs no pictures, and neither does the refiner.
        model = await models.of("refiner", state, calls_reserved=CALLS_IN_A_ROUND)
        ranking = (await _ranker.run("\n\n".join(parts), model=model)).output
    except (BudgetSpentError, UnexpectedModelBehavior):
        return candidates
    chosen = [candidates[number - 1] for number in ranking.best if 1 <= number <= len(candidates)]
    return list(dict.fromkeys(chosen + candidates))
