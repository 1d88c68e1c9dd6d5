"""The ZIP of XML parts that DOCX, PPTX and XLSX files are."""

import posixpath
import zipfile
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote

from lxml import etree

from pagehound.ingestion.formats.limits import Limits
from pagehound_core.errors import InputError

Element = Any
_INERT = {"resolve_entities": False, "load_dtd": False, "no_network": True, "remove_comments": True, "remove_pis": True}


class Link(NamedTuple):
    kind: str
    part: str


class Package:
    def __init__(self, archive: zipfile.ZipFile, limits: Limits) -> None:
        # zipfile never gives more of an entry than its stated size, so the sum is a true bound.
        limits.check_unpacked(sum(entry.file_size for entry in archive.infolist()))
        self.limits = limits
        self._archive = archive
        self._names = {name.replace("\\", "/").lower(): name for name in archive.namelist()}
        self._links: dict[str, dict[str, Link]] = {}
        self._read: dict[str, bytes] = {}

    def data(self, part: str) -> bytes:
        """Kept, so that a picture that is shown a thousand times is held once."""
        if part not in self._read:
            self._read[part] = self._archive.read(self._names[part])
        return self._read[part]

    def xml(self, part: str) -> Element:
        with self._archive.open(self._names[part]) as stream:
            return _without_entities(etree.parse(stream, etree.XMLParser(**_INERT)).getroot())

    def stream(self, part: str, *tags: str) -> Iterator[Element]:
        """The elements of a part too large to hold. Each is emptied after its turn."""
        with self._archive.open(self._names[part]) as stream:
            for _, element in etree.iterparse(stream, tag=[f"{{*}}{tag}" for tag in tags], **_INERT):
                yield _without_entities(element)
                element.clear()

    def count(self, part: str, needle: bytes) -> int:
        with self._archive.open(self._names[part]) as stream:
            return sum(chunk.count(needle) for chunk in iter(lambda: stream.read(1 << 20), b""))

    def links(self, part: str) -> dict[str, Link]:
        """By id. Links to anything outside the file are dropped, so nothing can be fetched."""
        if part not in self._links:
            folder, name = posixpath.split(part)
            listing = posixpath.join(folder, "_rels", f"{name}.rels")
            self._links[part] = {}
            for link in self.xml(listing) if listing in self._names else ():
                target = posixpath.normpath(posixpath.join("/", folder, unquote(link.get("Target")))).lower()[1:]
                if link.get("TargetMode") != "External" and target in self._names:
                    self._links[part][link.get("Id")] = Link(link.get("Type").rpartition("/")[2], target)
        return self._links[part]

    def linked(self, part: str, *kinds: str) -> list[str]:
        return [link.part for link in self.links(part).values() if link.kind in kinds]

    def target(self, part: str, element: Element, name: str = "id") -> str | None:
        """The part that an element's relationship attribute names."""
        ids = (value for key, value in element.items() if key.endswith(f"relationships}}{name}"))
        link = self.links(part).get(next(ids, ""))
        return link.part if link else None


def _without_entities(element: Element) -> Element:
    if element.getroottree().docinfo.doctype:
        raise InputError("damaged_file", "its XML declares entities, which Office files never do")
    return element


def tag_of(element: Element) -> str:
    """Without the namespace, which differs between strict and transitional files."""
    return str(element.tag).rpartition("}")[2]


def find_all(element: Element, path: str) -> list[Element]:
    steps = (step if step in ("", ".") else f"{{*}}{step}" for step in path.split("/"))
    return list(element.iterfind("/".join(steps)))


def attribute(element: Element, name: str = "val", path: str = ".") -> str | None:
    found = find_all(element, path)[:1]
    return next((value for node in found for key, value in node.items() if key.rpartition("}")[2] == name), None)


def is_on(element: Element, path: str) -> bool:
    return bool(find_all(element, path)) and attribute(element, path=path) not in ("0", "false", "off")
