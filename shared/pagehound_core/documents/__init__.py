"""Documents as the roles see them: pages, words with boxes, tables and an outline."""
