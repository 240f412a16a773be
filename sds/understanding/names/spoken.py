"""How people say a name, for the recognisers to expect."""

import re

from sds.understanding.names.keys import ABBREVIATIONS, without_branch
from sds.understanding.names.numerals import ROMAN
from sds.words import normalise

_IN_PAIRS = re.compile(r"\b([1-9]\d?)(0[1-9]|[1-9]\d)\b")
_NUMERAL = re.compile(r"(?<=\w )[IVX]{2,}$")
_ONLY_WRITTEN = {
    short: words[0] for short, words in ABBREVIATIONS.items() if short not in ("no", "uni", "cafe", "apt")
}


def ways_to_say(name: str) -> list[str]:
    """Without its branch or abbreviations. A long number is said in pairs, as a year is, or else in full."""
    said = without_branch(name)[0]
    said = _NUMERAL.sub(_ordinal, said)
    in_pairs = _IN_PAIRS.sub(lambda number: f"{number[1]} {re.sub('^0', 'oh ', number[2])}", said)
    return [_unabbreviated(normalise(text).split()) for text in dict.fromkeys((in_pairs, said))]


def _ordinal(numeral: re.Match[str]) -> str:
    digits = ROMAN.get(numeral[0].lower())
    return f"the {digits}th" if digits else numeral[0]


def _unabbreviated(words: list[str]) -> str:
    """St is Saint at the start, and Street after the word that names it."""
    in_full = [_ONLY_WRITTEN.get(word, word) for word in words]
    for at, word in enumerate(words):
        if word == "st" and at and words[at - 1] not in ("the", "of", "great", "little", "old"):
            in_full[at] = "street"
    return " ".join(in_full)
