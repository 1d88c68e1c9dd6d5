"""MinerU's `flash` tier, by its model-free engine. Runs in a parser process."""

from importlib.metadata import version

from pagehound.ingestion.layout.mineru_output import MineruOutput


def program() -> str:
    return f"MinerU flash (docvortex {version('docvortex')})"


def parse(pdf: bytes) -> MineruOutput:
    """These are the steps of `docvortex.parse`, less the one that draws a picture of each figure."""
    from docvortex.analyzers.native import PdfModel
    from docvortex.document.pdf import PDFDocument
    from docvortex.postprocess.document import model_json_to_middle_json
    from docvortex.schema import DocumentMetadata, ModelJson, Producer

    with PDFDocument(pdf) as document:
        pages = PdfModel().predict(document)
    metadata = DocumentMetadata(file_suffix="pdf", producer=Producer(name="docvortex", version=version("docvortex")))
    middle = model_json_to_middle_json(ModelJson(pages=pages, page_index_map=[], metadata=metadata))
    return MineruOutput.model_validate(middle.model_dump(mode="json"))
