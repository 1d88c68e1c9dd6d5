"""Writes to the terminal. Text from a document or a model cannot send it control codes."""

import json
import logging
import re

import click

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    return _CONTROL.sub("\ufffd", " ".join(text.split()))


def say(line: str) -> None:
    """Progress and errors go to standard error, a line each."""
    click.echo(plain(line), err=True)


def say_downloads() -> None:
    """The core logs its first-use downloads, which a person waiting should see."""
    log = logging.getLogger("pagehound_core")
    log.setLevel(logging.INFO)
    log.addHandler(logging.StreamHandler())


def print_json(value: object) -> None:
    click.echo(json.dumps(value, indent=2))
