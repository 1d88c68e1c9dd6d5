"""Serves the web app."""

from fastapi import FastAPI


def serve_web_app(app: FastAPI) -> None:
    pass
