"""Reads a file into a document: words with boxes, page labels and an outline."""
