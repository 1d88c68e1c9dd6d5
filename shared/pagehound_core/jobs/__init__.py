"""Documents, questions and their steps as rows in Postgres."""
