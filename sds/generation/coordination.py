"""Joins phrases as a speaker does, without saying their common first word again."""

from collections.abc import Iterable
from itertools import groupby

from sds.generation.utterance import Words, joined

_SAID_ONCE = frozenset({"with", "without", "has", "serves", "offers", "takes", "allows"})


def merged(phrases: Iterable[Words], conjunction: str = "and") -> list[Words]:
    """ "With internet" and "with parking" become "with internet and parking".

    A phrase that another says more exactly is dropped: "serves vegan food" beside "serves only vegan food".
    """
    given = list(phrases)
    exact = {phrase.text.replace(" only ", " ") for phrase in given if " only " in phrase.text}
    result: list[Words] = []
    for first_word, run in groupby((p for p in given if p.text not in exact), lambda p: p.text.split()[0]):
        first, *others = run
        if first_word in _SAID_ONCE and others:
            rests = [Words(other.text.partition(" ")[2], other.spoken.partition(" ")[2]) for other in others]
            result.append(
                joined([first, *rests], ", ", f" {'or' if first_word == 'without' else conjunction} ")
            )
        else:
            result += [first, *others]
    return result


def coordinated(phrases: Iterable[Words], conjunction: str = "and") -> Words:
    return joined(merged(phrases, conjunction), ", ", f" {conjunction} ")
