"""Turns a round's trace and the last memory into the next memory."""
