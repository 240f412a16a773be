"""Joins phrases as a speaker does, without saying their common first word again."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from sds.generation.utterance import Fragment, joined

_IN_A_NAMED_PLACE = re.compile("in [A-Z]")
_SAID_ONCE = frozenset({"with", "without", "has", "serves", "offers", "takes", "allows"})


def merged(phrases: Iterable[Fragment], conjunction: str = "and") -> list[Fragment]:
    """ "With internet" and "with parking" become "with internet and parking".

    A phrase that another says more exactly is dropped: "serves vegan food" beside "serves only vegan food",
    and "allows dogs" beside "allows dogs (on leads)".
    """
    given = list(phrases)
    exact = {phrase.text.replace(" only ", " ") for phrase in given if " only " in phrase.text}
    exact |= {
        phrase.text.partition(" (")[0]
        for phrase in given
        if phrase.text.endswith(")") and " (" in phrase.text
    }
    result: list[Fragment] = []
    for first_word, run in groupby((p for p in given if p.text not in exact), lambda p: p.text.split()[0]):
        first, *others = run
        if first_word in _SAID_ONCE and others:
            comma = "," * any(" and " in phrase.text for phrase in (first, *others))
            joint = "or" if first_word == "without" else conjunction
            result.append(joined([first, *map(_after_first_word, others)], ", ", f"{comma} {joint} "))
        else:
            result += [first, *others]
    return result


def without_echoes(adjectives: Sequence[Fragment]) -> list[Fragment]:
    """Two columns may say the same, as "nursery" and "state nursery" do."""
    distinct = list(dict.fromkeys(adjectives))
    return [own for own in distinct if not any(other.text.endswith(f" {own.text}") for other in distinct)]


def linked(phrases: Sequence[Fragment]) -> list[Fragment]:
    """ "With a pool" and "without wifi" become "with a pool but without wifi".

    "In Stowe" and "in Vermont" become "in Stowe, Vermont".
    """
    result = list(phrases[:1])
    for before, phrase in pairwise(phrases):
        if _IN_A_NAMED_PLACE.match(before.text) and _IN_A_NAMED_PLACE.match(phrase.text):
            result[-1] = joined([result[-1], _after_first_word(phrase)], ", ")
        elif {before.text.split()[0], phrase.text.split()[0]} == {"with", "without"}:
            result.append(joined(["but", phrase]))
        else:
            result.append(phrase)
    return result


def _after_first_word(phrase: Fragment) -> Fragment:
    return Fragment(phrase.text.partition(" ")[2], phrase.spoken.partition(" ")[2])


def coordinated(phrases: Iterable[Fragment], conjunction: str = "and") -> Fragment:
    return joined(merged(phrases, conjunction), ", ", f" {conjunction} ")
