"""The sweep: a sub-question put to every page of a range."""
