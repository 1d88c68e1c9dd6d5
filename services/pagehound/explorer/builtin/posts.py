"""Whether a sentence names the holder of the post asked for, and not of a similar one."""

import re

from pagehound.explorer.builtin.question import Question
from pagehound.explorer.builtin.wording import words

_NOT_CURRENT = re.compile(r"\b(?:former|previous|outgoing|deputy|vice|assistant|ex(?=-))[\s-]+(\w+)", re.IGNORECASE)
_BODY = re.compile(r"(?:,| of| for| at| [-–—])(?: the| our)? ((?:[A-Z][\w’'-]*(?: & | |\b))+)")
_NO_OTHER_BODY = words(
    "company corporation incorporated inc ltd limited plc group registrant board "
    "chair chairman chairwoman president director executive senior vice chief officer secretary treasurer"
)


def names_another_holder(statement: str, question: Question, cover: str) -> bool:
    return question.answer_type == "name" and (
        _is_former_or_deputy(statement, question) or _is_of_another_body(statement, question, cover)
    )


def _is_former_or_deputy(statement: str, question: Question) -> bool:
    unqualified = words(_NOT_CURRENT.sub("", statement))
    return any(
        words(post[1]) & question.words - unqualified and not words(post[0]) <= question.words
        for post in _NOT_CURRENT.finditer(statement)
    )


def _is_of_another_body(statement: str, question: Question, cover: str) -> bool:
    """The "President, Rail Division" is not the president. The document's own subject is named on its cover."""
    if not question.term:
        return False
    known = question.words | words(cover) | _NO_OTHER_BODY
    posts = re.finditer(re.escape(question.term), statement, re.IGNORECASE)
    bodies = [_BODY.match(statement, post.end()) for post in posts]
    return bool(bodies) and all(body and not words(body[1]) <= known for body in bodies)
