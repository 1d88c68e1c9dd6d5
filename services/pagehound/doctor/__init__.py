"""Checks of everything that Pagehound depends on."""
