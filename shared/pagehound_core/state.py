"""A question between two steps. It is plain data, so that any worker can take the next step."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import AfterValidator, ConfigDict, Field, StringConstraints

from pagehound_core.answers.types import AnswerType
from pagehound_core.documents.basics import storable
from pagehound_core.documents.page_refs import PageRef
from pagehound_core.documents.types import DocumentRef, Frozen
from pagehound_core.memory import Evidence, Memory
from pagehound_core.result import PageBelief, Result, Round, Usage

MAX_QUESTION_LENGTH = 8000
MOST_TURNS, LONGEST_TURN = 5, 1000
CALLS_IN_A_ROUND = 3
"""At the least: the explorer's report, the refiner and the reflector."""
# In observations. It is small because the search already has its own term in a page's score.
_PRIOR_STRENGTH = 0.5


QuestionText = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_QUESTION_LENGTH),
    AfterValidator(storable),
]
Part = Literal[
    "outline", "evidence", "reasoning", "episodic", "structure", "refiner", "reflector",
    "beliefs", "thompson", "propagation", "reranking", "crops",
]  # fmt: skip
"""The parts of the method that an evaluation can switch off."""
Seed = Annotated[int, Field(ge=0, lt=2**63)]


class Query(Frozen):
    query: QuestionText
    top: int = Field(5, ge=1, le=10_000)


class Budget(Frozen):
    """What one question may spend."""

    model_config = ConfigDict(extra="forbid")

    rounds: int = Field(3, ge=1, le=10)
    model_calls: int = Field(60, ge=CALLS_IN_A_ROUND, le=1000, description="A round needs at least 3.")
    tokens: int = Field(200_000, ge=1000, le=100_000_000)
    seconds: float = Field(900, gt=0, le=86_400, description="Time at work; waiting in a queue is not counted.")


class Beliefs(Frozen):
    """A Beta distribution over each page's relevance. Pages are indexed across all the documents."""

    prior: list[float] = []
    """Each page's similarity to the question, from which its first alpha and beta follow."""
    alpha_gains: dict[int, float] = {}
    beta_gains: dict[int, float] = {}

    def parameters(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        similarity = np.array(self.prior)
        alpha, beta = 1 + _PRIOR_STRENGTH * similarity, 1 + _PRIOR_STRENGTH * (1 - similarity)
        alpha[list(self.alpha_gains)] += list(self.alpha_gains.values())
        beta[list(self.beta_gains)] += list(self.beta_gains.values())
        return alpha, beta


class Guidance(Frozen):
    problem: Literal["missing", "misread", "wrong_reasoning"]
    advice: str
    revisit: list[PageRef] = []


class Exploration(Frozen):
    """One round's trace, which only the refiner reads."""

    actions: list[str] = []
    queries: list[str] = []
    findings: list[Evidence] = []
    gaps: list[str] = []
    """Claims that failed their check."""
    notes: str = ""
    seen: list[PageRef] = []


class Allowance(Frozen):
    """How much the explorer may show the model in a round. It shrinks when the endpoint refuses a request."""

    images: int
    characters: int


class Turn(Frozen):
    question: Annotated[str, StringConstraints(max_length=LONGEST_TURN)]
    answer: Annotated[str, StringConstraints(max_length=LONGEST_TURN)]

    @classmethod
    def of(cls, question: str, answer: str) -> Self:
        return cls(question=question[:LONGEST_TURN], answer=answer[:LONGEST_TURN])


class QuestionState(Frozen):
    question: QuestionText
    answer_type: AnswerType | None = None
    earlier: list[Turn] = []
    """The questions that this one follows, oldest first."""
    documents: list[DocumentRef]
    compared: list[int] | None = None
    """The documents that a collection's search found to be named by the question. None if the asker chose them."""
    seed: Seed = 0
    budget: Budget = Budget()
    without: list[Part] = []

    round: int = 0
    queries: list[str] = []
    guidance: Guidance | None = None
    beliefs: Beliefs = Beliefs()
    selected: list[PageRef] = []
    likely: list[PageRef] = []
    """The pages to read before "the document does not say" is earned."""
    read: list[PageRef] = []
    exploration: Exploration | None = None
    useful: list[PageRef] = []
    irrelevant: list[PageRef] = []
    memory: Memory = Memory()
    evidence_issued: int = 0

    allowance: Allowance | None = None
    usage: Usage = Usage()
    seconds_spent: float = 0
    models: list[str] = []
    warnings: list[str] = []
    result: Result | None = None

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    @property
    def outcome(self) -> Result:
        assert self.result, "The question has not ended."
        return self.result

    @property
    def likely_unread(self) -> list[PageRef]:
        return [page for page in self.likely if page not in self.read]

    @property
    def is_last_round(self) -> bool:
        return self.round >= self.budget.rounds or "reflector" in self.without

    def as_round(self, page_counts: Sequence[int]) -> Round:
        """The round as it stands, with every page's belief."""
        alphas, betas = (values.round(4).tolist() for values in self.beliefs.parameters())
        pages = [PageRef(number, page + 1) for number, count in enumerate(page_counts, 1) for page in range(count)]
        beliefs = [
            PageBelief(
                document=self.documents[ref.document - 1].name,
                document_id=self.documents[ref.document - 1].id,
                page=ref.page,
                alpha=alpha,
                beta=beta,
                selected=ref in self.selected,
            )
            for ref, alpha, beta in zip(pages, alphas, betas, strict=True)
        ]
        return Round(round=self.round, queries=self.queries, memory=self.memory, beliefs=beliefs)
