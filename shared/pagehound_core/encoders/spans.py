"""Finds the stretch of a passage that answers a question."""

import re
from dataclasses import dataclass

import numpy as np

from pagehound_core.encoders.checkpoints import SPAN_READER
from pagehound_core.encoders.runtime import encoder_of

_MAX_QUESTION_TOKENS = 96
_WINDOW_TOKENS = 384
_MAX_SPAN_TOKENS = 40
_SPANS = 5
# A word broken at the end of a line is read whole, without its hyphen.
_WORD = re.compile(r"\S+(?:(?<=[a-z]-)\n[a-z]\S*)*")
_WORD_PART = re.compile(r"(\S+?)(?:-\n|$)")
_encoder = encoder_of(SPAN_READER)


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int
    """`passage[start:end]` is the answer."""
    score: float
    """Its logit less that of giving no answer: above 0, the model prefers it to silence."""


def best_spans(question: str, passage: str) -> list[Span]:
    """The best few answers, best first; they may overlap. A long passage is read in windows."""
    tokens, offsets = _tokens_with_offsets(passage)
    opening, closing = _encoder.token_id("<s>"), _encoder.token_id("</s>")
    asked = [opening, *_encoder.tokenize(question.strip())[:_MAX_QUESTION_TOKENS], closing, closing]
    scores: dict[tuple[int, int], float] = {}
    overlap = 2 * _MAX_SPAN_TOKENS
    for first in range(0, max(len(tokens) - overlap, min(len(tokens), 1)), _WINDOW_TOKENS - overlap):
        logits = _encoder.run([*asked, *tokens[first : first + _WINDOW_TOKENS], closing])
        starts, ends = logits[len(asked) : -1].T
        pairs = starts[:, None] + ends[None, :] - logits[0].sum()
        allowed = np.argwhere(np.tril(np.triu(np.ones_like(pairs)), _MAX_SPAN_TOKENS - 1))
        for start, end in allowed[np.argsort(-pairs[*allowed.T], kind="stable")[:_SPANS]].tolist():
            place = offsets[first + start][0], offsets[first + end][1]
            if place[0] < place[1]:
                scores[place] = max(scores.get(place, -np.inf), float(pairs[start, end]))
    spans = [Span(start, end, score) for (start, end), score in scores.items()]
    return sorted(spans, key=lambda span: -span.score)[:_SPANS]


def _tokens_with_offsets(passage: str) -> tuple[list[int], list[tuple[int, int]]]:
    """The tokenizer gives no offsets, but each character of a token's name stands for one byte."""
    tokens: list[int] = []
    offsets: list[tuple[int, int]] = []
    for word in _WORD.finditer(passage):
        space = " " if tokens else ""
        places = [place for part in _WORD_PART.finditer(passage, *word.span()) for place in range(*part.span(1))]
        character_at_byte = [place for place in places for _ in passage[place].encode(errors="replace")]
        end = -len(space)
        for token in _encoder.tokenize(space + "".join(passage[place] for place in places)):
            start, end = max(end, 0), end + len(_encoder.tokenizer.id_to_token(token) or "")
            last = len(character_at_byte) - 1
            tokens.append(token)
            offsets.append((character_at_byte[min(start, last)], character_at_byte[min(max(end - 1, 0), last)] + 1))
    return tokens, offsets
