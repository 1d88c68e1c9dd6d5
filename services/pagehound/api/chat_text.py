"""A result as a chat message. Chat clients render Markdown, so a document's words are escaped."""

import re

from pagehound_core.result import Citation, Result

_MARKUP = re.compile(r"[\\`*\[\]<|~]|(?<![^\W_])_|_(?![^\W_])|^[#>]|&(?=#?\w+;)")


def markdown(result: Result) -> str:
    if result.reason:
        title = "The documents do not answer this." if result.status == "not_answerable" else "No answer was reached."
        parts = [f"{title} {escaped(result.reason.message)}"]
    else:
        parts = [escaped(result.answer_text)]
    if result.citations:
        parts.append("Closest passages:" if result.status == "inconclusive" else "Sources:")
        parts.append("\n".join(f"{number}. {_source(each)}" for number, each in enumerate(result.citations, 1)))
    return "\n\n".join(parts + [f"Note: {escaped(warning)}" for warning in result.warnings])


def _source(citation: Citation) -> str:
    words = f"“{citation.quote}”" if citation.quote else f"seen in the picture: {citation.fact}"
    return escaped(f"{citation.document}, {citation.location or f'page {citation.page}'}: {words}")


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
