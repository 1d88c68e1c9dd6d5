"""The refiner as the built-in reader: records what was quoted, and what is still missing."""

from pagehound.refiner.refinement import Refinement
from pagehound_core.citations.support import ProposedStep
from pagehound_core.memory import Evidence
from pagehound_core.state import Exploration, QuestionState

_KEPT = 3


def refine(state: QuestionState, exploration: Exploration) -> Refinement:
    kept = sorted(exploration.findings + state.memory.evidence, key=lambda item: -(item.confidence or 0))[:_KEPT]
    keep = [item.id for item in kept]
    if kept and kept[0].answer:
        best = kept[0]
        return Refinement(
            keep=keep,
            reasoning=[ProposedStep(step=_how_it_was_read(best), evidence=[best.id])],
            findings=f'The likeliest answer is "{best.answer}" ({best.id}), with confidence {best.confidence:.2f}.',
        )
    step = "These passages come closest to the question, but no short answer could be quoted from them."
    return Refinement(
        keep=keep,
        reasoning=[ProposedStep(step=step, evidence=keep)] if keep else [],
        findings="No short answer was found.",
        needs=[exploration.notes or "A sentence or a table cell that states the answer."],
    )


def _how_it_was_read(item: Evidence) -> str:
    cells = [cell for cell in item.table.cells if cell.value == item.answer] if item.table else []
    if not item.table or not cells:
        return f'The sentence on page {item.page} that best fits the question gives "{item.answer}".'
    # Equal values in one row leave it open which column was read.
    column = f' under "{cells[0].column}"' if len(cells) == 1 and cells[0].column else ""
    value = " ".join(filter(None, [item.answer, item.table.unit]))
    return f'In the table on page {item.page}, the row "{item.table.row_label}" has {value}{column}.'
