"""PDFs whose font draws Helvetica's glyphs, but says that they mean something else."""

from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject


def write_mapped_pdf(path, lines, meanings):
    """Each line is its character codes from left to right, and `meanings` gives the text of a code."""
    writer = PdfWriter()
    page = writer.add_blank_page(500, 200)
    entries = "\n".join(f"<{code:02x}> <{text.encode('utf-16-be').hex()}>" for code, text in meanings.items())
    cmap = (
        f"begincmap 1 begincodespacerange <00> <ff> endcodespacerange {len(meanings)} beginbfchar\n{entries}\nendbfchar"
    )
    names = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = _dictionary({key: NameObject(name) for key, name in names.items()})
    font[NameObject("/ToUnicode")] = writer._add_object(_stream(f"{cmap} endcmap"))
    page[NameObject("/Resources")] = _dictionary({"/Font": _dictionary({"/F1": font})})
    shown = " ".join(f"<{line.hex()}> Tj T*" for line in lines)
    page.replace_contents(_stream(f"BT /F1 11 Tf 18 TL 30 150 Td {shown} ET"))
    writer.write(path)
    return path


def _dictionary(entries):
    return DictionaryObject({NameObject(key): value for key, value in entries.items()})


def _stream(text):
    stream = DecodedStreamObject()
    stream.set_data(text.encode())
    return stream
