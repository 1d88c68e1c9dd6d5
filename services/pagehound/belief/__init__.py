"""Keeps a Beta distribution over each page's relevance, and picks the pages to read."""
