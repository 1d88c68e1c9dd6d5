"""Measures results against a benchmark."""
