"""The tokens that Whisper may write here, called pieces. They are numbered as the decoder puts them out."""

import math
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TypeAlias

from tokenizers import Tokenizer

from sds.words import normalise

Spelling: TypeAlias = tuple[int, ...]
"""A text, as the numbers of its pieces."""

_ZIPF = 0.1
"""The frequency of a word of English, times its rank."""
_COMMONEST, _COMMONEST_LATER = 2, 1000
"""The least rank for a word's first token, and for a later one: a word that needs two is never common."""
_RAREST = -30.0
_BYTES = 255
"""The tokens up to this one are single bytes."""


class Pieces:
    """The `spoken` pieces come first. After them come `special` ones, which are never written."""

    def __init__(self, tokenizer: Path, ids: Sequence[int], spoken: list[str], special: list[str]) -> None:
        self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()
        self.ids, self.spoken = ids, spoken
        self._by_id = {token: piece for piece, token in enumerate(ids[: len(spoken)])}
        self._by_text = {text: piece for piece, text in enumerate([*spoken, *special])}
        self.end = self._by_text["<|endoftext|>"]
        self.full_stops = self.find(".", "?", "!", "...")
        self.marks = [*self.full_stops, *self.find(",", "-")]

    def tokens(self, text: str) -> list[int]:
        """Any text, in the ids of Whisper's whole vocabulary."""
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def spell(self, text: str) -> Spelling:
        return tuple(self._by_id[token] for token in self.tokens(text) if token in self._by_id)

    def write(self, spelling: Spelling) -> str:
        return "".join(self.spoken[piece] for piece in spelling)

    def log_frequency(self, word: str) -> float:
        """A rough log probability of a word in English at large.

        Tokens are numbered from the commonest, so Zipf's law gives the frequency of each. Those after a
        word's first are far easier to foresee than that, and count for half.
        """
        first, *rest = [max(token - _BYTES, _COMMONEST) for token in self.tokens(f" {word}")]
        later = sum(math.log(_ZIPF / max(rank, _COMMONEST_LATER)) for rank in rest)
        return max(math.log(_ZIPF / first) + later / 2, _RAREST)

    def find(self, *texts: str) -> list[int]:
        """The pieces with these texts, as far as the model has them."""
        return [self._by_text[text] for text in dict.fromkeys(texts) if text in self._by_text]

    def alike(self, piece: int) -> list[int]:
        """The pieces that differ from this one only in case, or as one mark of punctuation from another."""
        if piece in self.marks:
            return self.marks
        text = self.spoken[piece]
        return self.find(text, text.lower(), text.title())


@lru_cache(8192)
def plain(piece: str) -> str:
    """A piece as it stands in normalised words. Punctuation is a space, and a number is whole words."""
    if piece[-1].isalpha():
        return piece.lower()
    return f" {normalise(piece)} " if piece[-1].isdigit() else " "
