"""Texts whose groups are known."""

from random import Random
from string import ascii_lowercase


def text(language: int, number: int, words: int = 60) -> str:
    """Words drawn from the vocabulary of one made-up language."""
    letters = Random(language)
    vocabulary = ["".join(letters.choices(ascii_lowercase, k=7)) for _ in range(60)]
    return " ".join(Random(f"{language} {number}").choices(vocabulary, k=words))


def texts(count: int, languages: int = 3, words: int = 60) -> list[str]:
    """The languages take turns."""
    return [text(at % languages, at, words) for at in range(count)]
