"""Small Office files made for one test."""

import io
import struct
import zipfile

from PIL import Image, ImageDraw, ImageFont

_BASE = "http://schemas.openxmlformats.org"
NAMESPACES = (
    f'xmlns:w="{_BASE}/wordprocessingml/2006/main" xmlns:r="{_BASE}/officeDocument/2006/relationships" '
    f'xmlns:mc="{_BASE}/markup-compatibility/2006" xmlns:a="{_BASE}/drawingml/2006/main"'
)


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, style="Normal"):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{content if "<" in content else run(content)}</w:p>'


def write_docx(path, body, *, prolog="", external=None, **parts):
    """Each keyword is a kind of part, with the XML inside its root."""

    def links(entries):
        listed = "".join(
            f'<Relationship Id="{kind}" Type="{_BASE}/officeDocument/2006/relationships/{kind}" {target}/>'
            for kind, target in entries.items()
        )
        return f'<Relationships xmlns="{_BASE}/package/2006/relationships">{listed}</Relationships>'

    targets = {kind: f'Target="{kind}.xml"' for kind in parts}
    if external:
        targets["image"] = f'Target="{external}" TargetMode="External"'
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("_rels/.rels", links({"officeDocument": 'Target="word/document.xml"'}))
        archive.writestr("word/_rels/document.xml.rels", links(targets))
        archive.writestr("word/document.xml", f"{prolog}<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>")
        for kind, content in parts.items():
            archive.writestr(f"word/{kind}.xml", f"<w:{kind} {NAMESPACES}>{content}</w:{kind}>")
    return path


def compound_file(stream_name):
    """The container of old and of encrypted Office files, with one empty stream."""
    end, free = 0xFFFFFFFE, 0xFFFFFFFF

    def entry(name, kind, child):
        encoded = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBB3I36xIQ", encoded, len(encoded), kind, 1, free, free, child, end, 0)

    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H6x10I", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, end, 0, end, 0, 0
    )
    directory = entry("Root Entry", 5, 1) + entry(stream_name, 2, free)
    table = struct.pack("<2I", 0xFFFFFFFD, end)
    return header.ljust(512, b"\xff") + table.ljust(512, b"\xff") + directory.ljust(512, b"\0")


def sign(text, mode="RGB", background="white"):
    image = Image.new(mode, (640, 200), background)
    ImageDraw.Draw(image).text((40, 30), text, fill="black", font=ImageFont.load_default(44))
    return image


def encoded(image, kind, **options):
    image.save(saved := io.BytesIO(), kind, **options)
    return saved.getvalue()
