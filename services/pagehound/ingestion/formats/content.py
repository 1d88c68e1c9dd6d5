"""What the readers of all formats produce."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Paragraph:
    text: str
    level: int = 0
    """From 1 for a heading."""
    place: str | None = None
    """How to cite it, where not by its section."""


@dataclass(frozen=True)
class Picture:
    data: bytes


@dataclass
class Grid:
    """Sparse, since a sheet may have one cell in each corner. Rows and columns count from 1."""

    rows: dict[int, dict[int, str]] = field(default_factory=dict)
    merges: list[tuple[int, int, int, int]] = field(default_factory=list)
    """The first column, first row, last column and last row of each merged range."""
    address: str | None = None
    """What goes before a cell's address. None if it is not cited by cell."""

    def put(self, row: int, column: int, text: str) -> None:
        if text := text.strip():
            self.rows.setdefault(row, {})[column] = text

    @classmethod
    def of(cls, rows: list[list[str]]) -> "Grid":
        grid = cls()
        for row, texts in enumerate(rows, 1):
            for column, text in enumerate(texts, 1):
                grid.put(row, column, text)
        return grid


Item = Paragraph | Picture | Grid


@dataclass(frozen=True)
class Part:
    """Begins on a new page."""

    items: list[Item]
    name: str | None = None
    """How to cite it, where not by section."""
    title: str | None = None
    """Its entry in the outline, where no heading gives one."""
    is_slide: bool = False


def cell_text(items: list[Item]) -> str:
    """All the words of a table's cell, those of nested tables too."""
    texts = []
    for item in items:
        if isinstance(item, Paragraph):
            texts.append(item.text)
        elif isinstance(item, Grid):
            texts += [text for row in item.rows.values() for text in row.values()]
    return " ".join(texts)
