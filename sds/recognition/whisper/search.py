"""Beam search over Whisper's tokens, steered towards the domain's words.

Hypotheses that differ only in case and punctuation are merged as they arise, so the beam holds different
words and not five spellings of one sentence.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

import numpy as np

from sds.recognition.language.trigrams import START, History
from sds.recognition.whisper.pieces import Spelling, plain
from sds.recognition.whisper.speech import Speech
from sds.recognition.whisper.tree import TranscriptTree
from sds.words import normalise

_HEAD_START = 5
"""A finished hypothesis counts for more when pruning, since the others have yet to pay for their ends."""
_CANDIDATES, _FAINTEST = 20, 1e-4
"""The pieces that are tried after each hypothesis: how many, and how far below the beam's likeliest."""
_WORD_BONUS = 1.15
"""Whisper would rather stop early, or skip a word, than guess."""
_LOOP_PENALTY = 0.05
_SHORTEST_LOOP = 3

Favour: TypeAlias = Callable[[History, str], float]
"""How much the domain likes a word that starts so, after two words. Only ratios matter."""


@dataclass(frozen=True)
class Beam:
    width: int
    margin: float
    """A hypothesis this much less likely than the best is dropped, so clear speech is decoded fastest."""


@dataclass
class _Hypothesis:
    words: str
    """Normalised. The last word may be unfinished, unless a space follows it."""
    spelling: Spelling
    """The likeliest of the ways in which the words were written."""
    chance: float


def search(tree: TranscriptTree, favour: Favour, speech: Speech, limits: Beam, steps: int) -> list[Spelling]:
    """The likeliest transcripts of up to `steps` pieces, the best first. Each has different words.

    One that ends before the `speech` does is held back, or it would crowd the longer ones out of the beam.
    """
    favour = cache(favour)
    beam = [_Hypothesis("", (), 1.0)]
    finished: dict[str, _Hypothesis] = {}
    for _ in range(steps):
        tree.grow(old.spelling for old in beam)
        grown: dict[str, _Hypothesis] = {}
        best = max(old.chance for old in beam)
        for old in beam:
            for piece, chance in _steered(tree, old, favour, _FAINTEST * best / old.chance):
                if piece == tree.pieces.end:
                    words = normalise(tree.pieces.write(old.spelling))
                    chance *= math.exp(-speech.shortfall(words))
                    _merge(finished, _Hypothesis(words, old.spelling, old.chance * chance))
                else:
                    words = (old.words + plain(tree.pieces.spoken[piece])).replace("  ", " ").lstrip()
                    _merge(grown, _Hypothesis(words, (*old.spelling, piece), old.chance * chance))
        best_finished = max((one.chance for one in finished.values()), default=0.0)
        beam = _pruned(list(grown.values()), best_finished, limits)
        if not beam:
            break
    return [one.spelling for one in sorted(finished.values(), key=lambda one: -one.chance)]


def _merge(hypotheses: dict[str, _Hypothesis], new: _Hypothesis) -> None:
    if old := hypotheses.get(new.words):
        new.spelling = new.spelling if new.chance > old.chance else old.spelling
        new.chance += old.chance
    hypotheses[new.words] = new


def _pruned(grown: list[_Hypothesis], best_finished: float, limits: Beam) -> list[_Hypothesis]:
    beam = sorted(grown, key=lambda hypothesis: -hypothesis.chance)[: limits.width]
    for hypothesis in beam:
        if _loops(hypothesis.words.split()):
            hypothesis.chance *= _LOOP_PENALTY
    least = limits.margin * max([_HEAD_START * best_finished, *(hypothesis.chance for hypothesis in beam)])
    return [hypothesis for hypothesis in beam if hypothesis.chance > least]


def _loops(words: list[str]) -> bool:
    """Once Whisper has said something twice it is sure to go on, so a loop would outscore the truth."""
    for length in range(_SHORTEST_LOOP, len(words) // 2 + 1):
        latest, before = words[-length:], words[-2 * length : -length]
        if latest == before:
            return True
    return False


def _steered(
    tree: TranscriptTree, hypothesis: _Hypothesis, favour: Favour, faintest: float
) -> Iterator[tuple[int, float]]:
    """Whisper's next pieces, down to `faintest` times its likeliest, reweighted by `favour`.

    The domain has a say in which word comes next but not in whether one does. Otherwise the search would
    recite likely sentences, or stop short, whatever the audio says.
    """
    *_, second_last, last, begun = (*START, *hypothesis.words.split(" "))
    history = (second_last, last)
    favour_so_far = favour(history, begun) if begun else 1.0
    favour_of_ending = favour(history, f"{begun} ") / favour_so_far if begun else 1.0
    next_history = (last, begun) if begun else history

    likeliest = _likeliest(tree, hypothesis.spelling, faintest)
    openers, others = {}, {}
    weight_of_opening = 0.0
    for piece, chance in likeliest.items():
        letters = " " if piece == tree.pieces.end else plain(tree.pieces.spoken[piece])
        if letters == " ":
            others[piece] = chance * favour_of_ending
        elif begun and not letters.startswith(" "):
            others[piece] = chance * favour(history, begun + letters) / favour_so_far
        else:
            openers[piece] = chance * favour(next_history, letters.lstrip())
            weight_of_opening += chance * favour_of_ending
    if not likeliest:
        return
    scale = math.fsum(likeliest.values()) / (weight_of_opening + math.fsum(others.values()))
    yield from ((piece, weight * scale) for piece, weight in others.items())
    if openers:
        scale *= _WORD_BONUS * weight_of_opening / math.fsum(openers.values())
        yield from ((piece, weight * scale) for piece, weight in openers.items())


def _likeliest(tree: TranscriptTree, spelling: Spelling, faintest: float) -> dict[int, float]:
    chances = tree.chances(spelling)
    likely = np.flatnonzero(chances >= chances.max() * faintest)
    likely = likely[(likely < len(tree.pieces.spoken)) | (likely == tree.pieces.end)]
    pieces = likely[np.argsort(-chances[likely])[:_CANDIDATES]]
    return dict(zip(pieces.tolist(), chances[pieces].tolist(), strict=True))
