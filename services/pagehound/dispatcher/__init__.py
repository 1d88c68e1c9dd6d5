"""Finds what the workers left undone, and does the housekeeping."""
