"""Typed answers: what may be asked for, and how a value is read and checked."""
