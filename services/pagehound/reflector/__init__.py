"""Decides from the memory alone whether to answer, abstain or explore again."""
