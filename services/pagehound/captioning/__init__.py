"""Captioning: a vision model describes pictures and pages, and labels the outline."""
