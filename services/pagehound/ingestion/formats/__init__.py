"""Formats other than PDF. A reader turns each into content, which is typeset as a PDF rendition."""
