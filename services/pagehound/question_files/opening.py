"""Finds the questions in a file of any kind. Runs in a parser process."""

from pathlib import Path

from pagehound.ingestion.formats import xlsx
from pagehound.ingestion.formats.content import Grid, Paragraph
from pagehound.ingestion.formats.grids import fill_down
from pagehound.ingestion.formats.limits import Limits
from pagehound.ingestion.formats.recognition import container_of
from pagehound.ingestion.formats.rendition import decoded, read_office
from pagehound.ingestion.formats.text import tidied
from pagehound.question_files.faults import unclear
from pagehound.question_files.plain_text import grid_of
from pagehound.question_files.tables import header_of, questions_of
from pagehound_core.batches.types import BatchQuestion
from pagehound_core.errors import InputError

_LIMITS = Limits(pages=500, megapixels=1, unpacked_megabytes=50)
_SAVE_AS = "save the questions as text, CSV or XLSX"
# The readers' own words are about documents and their settings.
_REWORDED = {
    "unsupported_format": f"it is not a list of questions; {_SAVE_AS}",
    **dict.fromkeys(["too_many_cells", "unpacks_too_large"], "the workbook is too large; save the questions alone"),
}


def questions_in(file: Path) -> list[BatchQuestion]:
    try:
        grid = _grid(file)
    except InputError as error:
        raise InputError(error.code, _REWORDED.get(error.code, error.message)) from None
    if not (questions := questions_of(grid)):
        raise InputError("no_questions", "it has no questions")
    return questions


def _grid(file: Path) -> Grid:
    if (kind := container_of(file)) == "text":
        return grid_of(tidied(decoded(file)))
    kind, parts = read_office(file, _LIMITS) if kind == "zip" else (kind, [])
    if kind != "xlsx":
        raise unclear(f"it is a {kind.upper()} file; {_SAVE_AS}")
    sheets = {}
    for part in parts:
        match part.items:
            case [Paragraph(text=title), Grid() as grid, *_] if not title.endswith(xlsx.HIDDEN):
                fill_down(grid, _LIMITS)
                sheets[title] = grid
    return _sheet_of_questions(sheets)


def _sheet_of_questions(sheets: dict[str, Grid]) -> Grid:
    likely = [title for title, grid in sheets.items() if header_of(grid)] or list(sheets)
    if len(likely) > 1:
        raise unclear(
            f"the sheets “{likely[0]}” and “{likely[1]}” could both hold the questions; "
            "give only one of them a column headed `question`"
        )
    return sheets[likely[0]] if likely else Grid()
