"""The same questions, asked of each of many documents."""
