"""Postgres's catalogue of every page, which finds a collection's likely documents without opening any."""

import re
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Any
from uuid import UUID

import numpy as np
from numpy.typing import NDArray

from pagehound_core.documents.types import DocumentRef
from pagehound_core.jobs import access, sweeps
from pagehound_core.jobs.collections import MEMBERS, members
from pagehound_core.jobs.records import DocumentFilter
from pagehound_core.retrieval.cards import Card, Clues, Profile
from pagehound_core.retrieval.embedders import Embedder
from pagehound_core.servers.database import Row, Transaction

# A tsvector keeps 256 positions for a lexeme, and 1 MB in all.
_STRETCH_PAGES = 128
_STRETCH_POSTINGS = 60_000
_BY_WORDS = 32
_BY_MEANING = 8
_POSTINGS = re.compile(r"'(\w+)':([\dA,]+)")

SHORTLIST = f"""
    WITH scope AS MATERIALIZED (
        SELECT DISTINCT ON (content_id) id, content_id, name, name_codes FROM ({MEMBERS}) member
        ORDER BY content_id, created_at, id
    ), hits AS MATERIALIZED (
        SELECT DISTINCT lexeme, content_id
        FROM (SELECT lexeme, unnest(contents) AS content_id FROM contents_with(%(lexemes)s)) found
        JOIN scope USING (content_id)
        UNION ALL
        SELECT code::text, content_id FROM scope, unnest(name_codes) code
        WHERE name_codes && %(codes)s::bigint[] AND code = ANY (%(codes)s::bigint[])
    ), rarities AS (
        SELECT lexeme, ln((SELECT count(*) + 1 FROM scope) / count(*)::float8) AS rarity FROM hits GROUP BY lexeme
    ), likely AS (
        (SELECT content_id FROM hits JOIN rarities USING (lexeme)
         GROUP BY content_id ORDER BY sum(round(rarity * rarity * 1000)) DESC, content_id LIMIT {_BY_WORDS})
        UNION
        (SELECT content_id FROM scope JOIN catalogue USING (content_id) GROUP BY content_id
         ORDER BY min((SELECT min(sketch <~> %(sketch)s::varbit) FROM unnest(sketches) sketch
                       WHERE embedder = %(embedder)s)), content_id
         LIMIT {_BY_MEANING})
    )
    SELECT scope.*, revision, first_page, page_count,
           ts_filter(setweight(words, 'A', %(lexemes)s), '{{a}}')::text AS postings,
           (SELECT -min(vector <#> %(vector)s::halfvec) FROM unnest(vectors) vector
            WHERE embedder = %(embedder)s) AS meaning
    FROM likely JOIN scope USING (content_id) JOIN catalogue USING (content_id)
    JOIN contents ON contents.id = content_id
    ORDER BY name, scope.id, first_page"""


def entries(tenant: UUID, card: Card, embedder: Embedder) -> list[Row]:
    """A revision's rows. It takes a while, so call it in a thread."""
    rows = []
    for pages in _stretches(card):
        inside = (card.pages >= pages.start) & (card.pages < pages.stop)
        positions: dict[int, list[int]] = {}
        for code, page in zip(card.codes[inside].tolist(), card.pages[inside].tolist(), strict=True):
            positions.setdefault(code, []).append(page - pages.start + 1)
        words = [f"{_lexeme(tenant, code, 'f')}:1" for code in card.front.tolist() if not pages.start]
        words += [f"{_lexeme(tenant, code, 'p')}:{','.join(map(str, own))}" for code, own in positions.items()]
        vectors = [vector for vector in card.vectors[pages.start : pages.stop] if vector.any()]
        rows.append(
            {
                "first_page": pages.start,
                "page_count": len(pages),
                "words": " ".join(words[:_STRETCH_POSTINGS]),
                "embedder": f"{embedder.key}/{card.vectors.shape[1]}",
                "vectors": list(map(_literal, vectors)),
                "sketches": list(map(_sketch, vectors)),
            }
        )
    return rows


async def replace(transaction: Transaction, content: UUID, rows: list[Row]) -> None:
    await transaction.run("DELETE FROM catalogue WHERE content_id = %(id)s", id=content)
    for row in rows:
        await transaction.run(
            """INSERT INTO catalogue (content_id, first_page, page_count, words, embedder, vectors, sketches)
               VALUES (%(id)s, %(first_page)s, %(page_count)s, %(words)s::tsvector, %(embedder)s,
                       %(vectors)s::halfvec[], %(sketches)s::varbit[])""",
            id=content,
            **row,
        )


@dataclass
class StoredCatalogue:
    transaction: Callable[[], AbstractAsyncContextManager[Transaction]]
    """With the asker's groups."""
    embedder: Embedder
    collection: UUID
    filter: DocumentFilter
    question: UUID | None = None

    def values(self, tenant: UUID, clues: Clues, vector: NDArray[np.float32]) -> dict[str, Any]:
        return members(self.collection, self.filter) | {
            "lexemes": [_lexeme(tenant, code, place) for place in "pf" for code in clues.codes],
            "codes": clues.codes,
            "embedder": f"{self.embedder.key}/{len(vector)}",
            "vector": _literal(vector),
            "sketch": _sketch(vector),
        }

    async def shortlist(self, clues: Clues, vector: NDArray[np.float32]) -> list[tuple[DocumentRef, Profile]]:
        stretches: dict[UUID, list[Row]] = {}
        async with self.transaction() as transaction:
            tenant = transaction.tenant
            # Planned anew each time, since collections differ in size.
            found = await transaction.connection.execute(SHORTLIST, self.values(tenant, clues, vector), prepare=False)
            for row in await found.fetchall():
                stretches.setdefault(row["id"], []).append(row)
        return [(_ref(tenant, rows[0]), _profile(tenant, rows, clues)) for rows in stretches.values()]

    async def take(self, refs: Sequence[DocumentRef]) -> list[DocumentRef]:
        if not refs or self.question is None:
            return list(refs)
        # Not in the step's own transaction, which would lock the question before the documents.
        async with self.transaction() as transaction:
            kept = await access.lock_documents(transaction, [UUID(ref.id) for ref in refs])
            await access.tie(transaction, [(self.question, document) for document in kept])
        return [ref for ref in refs if UUID(ref.id) in kept]


def _ref(tenant: UUID, row: Row) -> DocumentRef:
    prefix = sweeps.content_prefix(tenant, row["content_id"])
    return DocumentRef(id=str(row["id"]), name=row["name"], revision=row["revision"], prefix=prefix)


def _profile(tenant: UUID, stretches: list[Row], clues: Clues) -> Profile:
    on_pages = np.zeros((len(clues.codes), sum(row["page_count"] for row in stretches)), bool)
    in_front = np.zeros(len(clues.codes), bool)
    places = {_lexeme(tenant, code, ""): place for place, code in enumerate(clues.codes)}
    for row in stretches:
        for lexeme, positions in _POSTINGS.findall(row["postings"]):
            if lexeme[0] == "f":
                in_front[places[lexeme[1:]]] = True
            else:
                pages = np.fromstring(positions.replace("A", ""), int, sep=",") + row["first_page"] - 1
                on_pages[places[lexeme[1:]], pages] = True
    meaning = max((row["meaning"] for row in stretches if row["meaning"] is not None), default=0)
    return Profile(np.isin(clues.codes, stretches[0]["name_codes"]), in_front, on_pages, meaning)


def _stretches(card: Card) -> list[range]:
    stretches, first, postings = [], 0, len(card.front)
    for page, count in enumerate(np.bincount(card.pages, minlength=len(card.vectors)).tolist()):
        if page - first == _STRETCH_PAGES or (page > first and postings + count > _STRETCH_POSTINGS):
            stretches.append(range(first, page))
            first, postings = page, 0
        postings += count
    return [*stretches, range(first, len(card.vectors))]


def _lexeme(tenant: UUID, code: int, place: str) -> str:
    """`p` is on a page and `f` in the front. Each tenant has its own, so that none wades through another's entries."""
    return f"{place}{code ^ tenant.time_low:x}"


def _literal(vector: NDArray[Any]) -> str:
    return str(vector.astype(float).round(4).tolist())


def _sketch(vector: NDArray[Any]) -> str:
    return ((vector > 0) + ord("0")).astype(np.uint8).tobytes().decode()
