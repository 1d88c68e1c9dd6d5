"""Tells a file's format from its first bytes."""

from pathlib import Path

import filetype
import olefile

from pagehound_core.errors import InputError

_SIGNATURES = {
    b"\x89PNG\r\n": "png",
    b"\xff\xd8\xff": "jpeg",
    **dict.fromkeys([b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"], "tiff"),
    b"PK\x03\x04": "zip",
}
_OLD_OFFICE = {"WordDocument": "doc", "Workbook": "xls", "Book": "xls", "PowerPoint Document": "ppt"}
_SUPPORTED = "PDF, PNG, JPEG, TIFF, DOCX, PPTX, XLSX, HTML, Markdown, plain text and CSV"
_HEAD = 8192


def container_of(file: Path) -> str:
    """`pdf`, a picture format, `zip`, or `text` for all that remains."""
    with file.open("rb") as stream:
        head = stream.read(_HEAD)
    if known := next((name for signature, name in _SIGNATURES.items() if head.startswith(signature)), None):
        return known
    if head.startswith(olefile.MAGIC):
        raise _compound_refusal(file)
    # A PDF may follow a few stray bytes, and a text may mention the signature.
    if head.lstrip().startswith(b"%PDF-") or (b"%PDF-" in head[:1024] and b" obj" in head):
        return "pdf"
    if head.startswith((b"{\\rtf", b"%!PS")):
        raise unsupported(seeming_kind(head))
    return "text"


def seeming_kind(head: bytes) -> str:
    kind = filetype.guess(head[:_HEAD])
    return f"a .{kind.extension} file ({kind.mime})" if kind else "binary data"


def unsupported(seems: str) -> InputError:
    return InputError("unsupported_format", f"it seems to be {seems}; the supported formats are {_SUPPORTED}")


def _compound_refusal(file: Path) -> InputError:
    with olefile.OleFileIO(str(file)) as compound:
        if compound.exists("EncryptedPackage"):
            return InputError("unsupported_protection", "it is an Office file with a password; save a copy without it")
        for stream, extension in _OLD_OFFICE.items():
            if compound.exists(stream):
                return InputError(
                    "old_office_format", f"it is an old .{extension} file; save it as .{extension}x or PDF"
                )
    return unsupported("an Outlook message or another Windows compound file")
