"""Beam search over Whisper's tokens, steered towards the domain's words.

Hypotheses that differ only in case and punctuation are merged as they arise, so the beam holds different
words and not five spellings of one sentence.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from sds.recognition.whisper.network import Network, Sound, Tensor, Text
from sds.recognition.whisper.trigrams import START, History
from sds.words import normalise

BEAM = 8
_MARGIN = 1e-3
"""A hypothesis this much less likely than the best is dropped, so clear speech is decoded fastest."""
_HEAD_START = 5
"""A finished hypothesis counts for more when pruning, since the others have yet to pay for their ends."""
_CANDIDATES, _FAINTEST = 20, 1e-4
"""The pieces that are tried after each hypothesis: how many, and how far below the likeliest."""
WORD_BONUS = 1.15
"""Whisper would rather stop early, or skip a word, than guess."""
_LOOP_PENALTY = 0.05
_SHORTEST_LOOP = 3

Favour: TypeAlias = Callable[[History, str], float]
"""How much the domain likes a word that starts so, after two words. Only ratios matter."""


@dataclass
class _Hypothesis:
    words: str
    """Normalised. The last word may be unfinished, unless a space follows it."""
    written: str
    chance: float
    path: list[int]
    """The places of its tokens in the decoder's memory."""
    piece: int = -1


def search(network: Network, sound: Sound, text: Text, favour: Favour, steps: int) -> dict[str, float]:
    """What may follow the prompt `text`, each with its probability times a bonus for every word."""
    prompt = len(text)
    beam = [_Hypothesis("", "", 1.0, [])]
    finished: dict[str, float] = defaultdict(float)
    for _ in range(steps):
        grown: dict[str, _Hypothesis] = {}
        for old, row in zip(beam, text.chances, strict=True):
            for piece, chance in _steered(network, old.words, row, favour):
                if piece == network.end:
                    finished[normalise(old.written)] += old.chance * chance
                    continue
                written = network.pieces[piece]
                words = (old.words + _plain(written)).replace("  ", " ").lstrip()
                new = grown.setdefault(words, _Hypothesis(words, old.written + written, 0.0, old.path, piece))
                new.chance += old.chance * chance
        beam = _pruned(list(grown.values()), max(finished.values(), default=0.0))
        if not beam:
            break
        for place, new in enumerate(beam, len(text)):
            new.path = [*new.path, place]
        text = network.branch(sound, text, [new.piece for new in beam], [new.path for new in beam], prompt)
    return finished


def _pruned(grown: list[_Hypothesis], best_finished: float) -> list[_Hypothesis]:
    beam = sorted(grown, key=lambda hypothesis: -hypothesis.chance)[:BEAM]
    for hypothesis in beam:
        if _loops(hypothesis.words.split()):
            hypothesis.chance *= _LOOP_PENALTY
    least = _MARGIN * max([_HEAD_START * best_finished, *(hypothesis.chance for hypothesis in beam)])
    return [hypothesis for hypothesis in beam if hypothesis.chance > least]


def _loops(words: list[str]) -> bool:
    """Once Whisper has said something twice it is sure to go on, so a loop would outscore the truth."""
    return any(words[-n:] == words[-2 * n : -n] for n in range(_SHORTEST_LOOP, len(words) // 2 + 1))


def _steered(network: Network, words: str, row: Tensor, favour: Favour) -> Iterator[tuple[int, float]]:
    """Whisper's likeliest pieces, reweighted by `favour`.

    The domain has a say in which word comes next but not in whether one does. Otherwise the search would
    recite likely sentences, or stop short, whatever the audio says.
    """
    row = row[: network.end + 1]
    likely = np.flatnonzero(row >= row.max() * _FAINTEST)
    pieces = likely[np.argsort(-row[likely])[:_CANDIDATES]].tolist()
    *_, second_last, last, begun = (*START, *words.split(" "))
    history = (second_last, last)
    so_far = favour(history, begun) if begun else 1.0
    ending = favour(history, f"{begun} ") / so_far if begun else 1.0
    others, openers, heard, opening = {}, {}, 0.0, 0.0
    for piece, chance in zip(pieces, row[pieces].tolist(), strict=True):
        plain = " " if piece == network.end else _plain(network.pieces[piece])
        heard += chance
        if plain == " ":
            others[piece] = chance * ending
        elif begun and not plain.startswith(" "):
            others[piece] = chance * favour(history, begun + plain) / so_far
        else:
            openers[piece] = chance * favour((last, begun) if begun else history, plain.lstrip())
            opening += chance * ending
    scale = heard / (opening + math.fsum(others.values()))
    yield from ((piece, weight * scale) for piece, weight in others.items())
    if openers:
        scale *= WORD_BONUS * opening / math.fsum(openers.values())
        yield from ((piece, weight * scale) for piece, weight in openers.items())


@lru_cache(8192)
def _plain(piece: str) -> str:
    """Punctuation is a space, and a number is whole words."""
    if piece[-1].isalpha():
        return piece.lower()
    return f" {normalise(piece)} " if piece[-1].isdigit() else " "
