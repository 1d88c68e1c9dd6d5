"""Seeded text like a filing's, for generated documents."""

import random

_WORDS = """the of and to in for with that on by from were was which company revenue increased decreased
operating income expenses compared fiscal year primarily due higher lower customers products services market
agreement interest liabilities million billion quarterly financial statements including approximately will
million's Board Directors Illinois Zurich equipment long-term inventory, respectively. assets; tax"""


def random_line(chance: random.Random, characters: int) -> str:
    line, words = "", _WORDS.split()
    while True:
        figures = [f"{chance.randrange(100_000):,}", f"{chance.random() * 100:.1f}%", f"${chance.randrange(1100)}"]
        word = chance.choice(figures if chance.random() < 0.12 else words)
        if len(line) + len(word) > characters:
            return line.strip()
        line += f"{word} "
