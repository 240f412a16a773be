#!/usr/bin/env python3
"""Fit letter-to-sound rules to the CMU dictionary, and write sds/phonemes/phonemes.npz.

Letters are first aligned with phonemes. A context then gets a rule only if that says its letter rightly more
often than the narrower contexts do.
"""

import argparse
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean

import numpy as np

from sds.phonemes import RULES, WIDEST_CONTEXT, contexts, pronounce

Entry = tuple[str, list[str]]
"""A word, with its phonemes or, once it is aligned, with the sound of each letter."""
Costs = dict[tuple[str, str], float]

ROUNDS = 3
COST_OF_UNSEEN = {0: 4.0, 1: 12.0, 2: 13.0}
"""By the number of phonemes that a letter stands for."""
HELD_OUT = 20
"""With --check, one word in so many is left out of the fit."""


def read_dictionary(path: Path) -> list[Entry]:
    """Each word's first pronunciation, without stress."""
    lines = re.findall(r"^([a-z']+) ([A-Z0-9 ]+)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return [(word, re.sub(r"\d", "", sounds).split()) for word, sounds in lines]


def align(entries: Iterable[Entry], costs: Costs) -> list[Entry]:
    """Give each letter up to two phonemes, at the least cost. Initials such as "aaa" drop out."""
    aligned = []
    for word, phonemes in entries:
        best: dict[int, tuple[float, list[str]]] = {0: (0.0, [])}
        for letter in word:
            before, best = best, {}
            for used, (cost, sounds) in before.items():
                for taken in range(min(2, len(phonemes) - used) + 1):
                    sound = " ".join(phonemes[used : used + taken])
                    total = cost + costs.get((letter, sound), COST_OF_UNSEEN[taken])
                    if used + taken not in best or total < best[used + taken][0]:
                        best[used + taken] = total, [*sounds, sound]
        if len(phonemes) in best:
            aligned.append((word, best[len(phonemes)][1]))
    return aligned


def costs_of(aligned: list[Entry]) -> Costs:
    pairs = Counter(pair for word, sounds in aligned for pair in zip(word, sounds, strict=True))
    letters = Counter(letter for word, _ in aligned for letter in word)
    return {(letter, sound): math.log(letters[letter] / times) for (letter, sound), times in pairs.items()}


def fit_rules(entries: list[Entry]) -> dict[str, str]:
    aligned = [(word, phonemes) for word, phonemes in entries if len(word) == len(phonemes)]
    for _ in range(ROUNDS):
        aligned = align(entries[::10], costs_of(aligned))
    letters = [
        (list(contexts(word, place))[::-1], sound, "")
        for word, sounds in align(entries, costs_of(aligned))
        for place, sound in enumerate(sounds)
    ]
    rules: dict[str, str] = {}
    for level in range(WIDEST_CONTEXT):
        votes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for around, sound, so_far in letters:
            votes[around[level], so_far][sound] += 1
        for (context, so_far), sounds in votes.items():
            [(commonest, times)] = sounds.most_common(1)
            if times > sounds[so_far]:
                rules[context] = commonest
        letters = [
            (around, sound, rules.get(around[level], so_far))
            for around, sound, so_far in letters
            if len(votes[around[level], so_far]) > 1
        ]
    return rules


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dictionary", type=Path, help="cmudict.dict, from github.com/cmusphinx/cmudict")
    parser.add_argument("--check", action="store_true", help="score on words left out, and write nothing")
    options = parser.parse_args()
    entries = read_dictionary(options.dictionary)
    rules = fit_rules([entry for n, entry in enumerate(entries) if n % HELD_OUT or not options.check])
    right = fmean(pronounce(word, rules) == phonemes for word, phonemes in entries[::HELD_OUT])
    print(f"{len(rules)} rules say {right:.1%} of {'unseen' if options.check else 'the'} words exactly.")
    if not options.check:
        columns = zip(*sorted(rules.items()), strict=True)
        letters, sounds = (np.array("\n".join(column).encode()) for column in columns)
        np.savez_compressed(RULES, contexts=letters, sounds=sounds)


if __name__ == "__main__":
    main()
