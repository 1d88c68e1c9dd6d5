"""Reads the selected pages, looks further with read-only tools, and reports what it found."""
