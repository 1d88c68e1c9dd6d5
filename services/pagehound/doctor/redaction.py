"""Keeps the configured secrets out of a report, even where a server quotes them back."""

import os
import re
from collections.abc import Iterator
from urllib.parse import unquote

_PASSWORD_IN_URL = re.compile(r"://[^:/]*:(.+)@|password=([^\s&]+)")
# Hiding anything shorter would mangle ordinary words.
_SHORTEST = 4


def redact(text: str) -> str:
    for secret in sorted(set(_secrets()), key=len, reverse=True):
        if len(secret) >= _SHORTEST:
            text = text.replace(secret, "***")
    return text


def _secrets() -> Iterator[str]:
    for name, value in os.environ.items():
        if not name.upper().startswith("PAGEHOUND_"):
            continue
        if name.upper().endswith("_KEY"):
            yield value
        for found in _PASSWORD_IN_URL.finditer(value):
            password = found[1] or found[2]
            # After an unescaped delimiter, a client takes part of the password for the host, and names it.
            yield from (password, unquote(password), *re.split(r"[@:/?#]", password))
