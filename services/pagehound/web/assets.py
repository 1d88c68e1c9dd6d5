"""The static files, and how they import each other."""

import posixpath
import re
from pathlib import Path

STATIC = Path(__file__).with_name("static")

_SCRIPT_IMPORT = re.compile(r'^import (\{[\w\s,]+\}) from "(\.[^"]+)";$', re.MULTILINE)
_SCRIPT_EXPORT = re.compile(r"^export ((?:async function|function|const|class) (\w+))", re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import "([^"]+)";$', re.MULTILINE)


def text_of(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def modules_of(entry: str) -> list[str]:
    """The entry and all that it imports, each after its own imports."""
    ordered: list[str] = []

    def visit(name: str) -> None:
        if name not in ordered:
            for _, imported in _SCRIPT_IMPORT.findall(text_of(name)):
                visit(_beside(name, imported))
            ordered.append(name)

    visit(entry)
    return ordered


def joined_script(entry: str) -> str:
    """One script, for a file that can import nothing. The modules keep to named imports and exported declarations."""
    return "\n".join(["const modules = {};", *map(_in_own_scope, modules_of(entry))])


def joined_style(entry: str) -> str:
    return _STYLE_IMPORT.sub(lambda found: joined_style(_beside(entry, found[1])), text_of(entry))


def _in_own_scope(name: str) -> str:
    source = _SCRIPT_IMPORT.sub(
        lambda found: f'const {found[1]} = modules["{_beside(name, found[2])}"];', text_of(name)
    )
    exported = ", ".join(found[2] for found in _SCRIPT_EXPORT.finditer(source))
    body = _SCRIPT_EXPORT.sub(r"\1", source)
    return f'modules["{name}"] = (() => {{\n{body}\nreturn {{ {exported} }};\n}})();'


def _beside(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
