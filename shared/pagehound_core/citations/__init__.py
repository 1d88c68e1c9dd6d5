"""The checks that code, not a model, makes on quotes and numbers."""
