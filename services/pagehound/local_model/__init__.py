"""`--model local`: a small vision model, served on this machine for as long as one command runs."""

from pagehound.local_model.serving import serve_local_model

__all__ = ["serve_local_model"]
