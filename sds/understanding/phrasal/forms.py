"""The forms of a word that need no listing."""

import re
from collections.abc import Iterator
from functools import lru_cache

from sds.words import normalise

Words = tuple[str, ...]

_HESITATIONS = (
    "er",
    "erm",
    "um",
    "umm",
    "uh",
    "uhm",
    "ah",
    "eh",
    "hm",
    "hmm",
    "hmmm",
    "hum",
    "oh",
    "ooh",
    "unk",
)
_AUXILIARIES = ("do", "does", "did", "is", "are", "was", "were", "has", "have", "would", "could", "need")
_SUBJECTS = ("it", "that", "what", "where", "there", "how", "who")
_IRREGULAR = {"im": "i am", "id": "i would", "wed": "we would", "youre": "you are", "theyre": "they are"}
_IRREGULAR |= {f"{subject}d": f"{subject} would" for subject in ("it", "that", "they", "you")}
_IRREGULAR |= {"cant": "can not", "cannot": "can not", "wont": "will not", "lets": "let us"}
_IRREGULAR |= {"wanna": "want to", "dunno": "do not know", "st": "saint", "mr": "mister", "dr": "doctor"}
_IRREGULAR |= {
    "gonna": "going to",
    "gotta": "got to",
    "gimme": "give me",
    "lemme": "let me",
    "atleast": "at least",
}
_IRREGULAR |= {"pls": "please", "plz": "please", "thx": "thanks", "u": "you", "ur": "your", "abt": "about"}
_IRREGULAR |= {
    "wat": "what",
    "wats": "what is",
    "wht": "what",
    "teh": "the",
    "fiver": "five pounds",
    "tenner": "ten pounds",
    "smth": "something",
    "idk": "i do not know",
}
_AMERICAN = {"center": "centre", "theater": "theatre", "color": "colour", "harbor": "harbour"}
_STANDARD: dict[str, Words] = {
    **dict.fromkeys(_HESITATIONS, ()),
    **{f"{verb}nt": (verb, "not") for verb in (*_AUXILIARIES, "should", "must")},
    **{f"{subject}s": (subject, "is") for subject in _SUBJECTS},
    **{f"{subject}ve": (subject, "have") for subject in ("i", "we", "you")},
    **{f"{subject}ll": (subject, "will") for subject in ("that", "it")},
    **{word: tuple(full.split()) for word, full in (_IRREGULAR | _AMERICAN).items()},
}


def standard(text: str) -> Words:
    """The words as they are matched: no hesitations, contractions or apostrophes, and one spelling."""
    words = (
        normalise(text)
        .replace("'ll", " will")
        .replace("'re", " are")
        .replace("'", "")
        .replace("uh huh", "yes")
        .split()
    )
    if _STANDARD.keys().isdisjoint(words):
        return tuple(words)
    return tuple([part for word in words for part in _STANDARD.get(word, (word,))])


def slug(text: str) -> str:
    """How an attribute or a value is written in the name of a rule: `Café No. 1` is `cafe_no_1`."""
    return "_".join(filter(None, map(_slug_of_word, text.split())))


@lru_cache(50_000)
def _slug_of_word(word: str) -> str:
    """A city's names share most of their words."""
    parts = [word] if word.isalpha() else re.split(r"([0-9]+)", word)
    words = " ".join(part if part.isdigit() else normalise(part) for part in parts)
    return "_".join(words.replace("'", "").split())


def inflections(words: Words) -> Iterator[Words]:
    """Singular for plural, plural for singular, and two words run together."""
    *rest, last = words
    if last.endswith("ies"):
        yield (*rest, last[:-3] + "y")
    if last.endswith(("s", "x", "ch", "sh")):
        yield (*rest, last + "es")
    elif re.search("[^aeiou]y$", last):
        yield (*rest, last[:-1] + "ies")
    else:
        yield (*rest, last + "s")
    if last.endswith("s") and len(last) > 3:
        yield (*rest, last[:-1])
    if len(words) == 2:
        yield ("".join(words),)


def gerunds(verb: str) -> Words:
    """The ways in which a verb may take "-ing". One of them is a word."""
    stem = verb.removesuffix("ing")
    return tuple(f"{form}ing" for form in (stem, stem.removesuffix("e"), stem + stem[-1:]))
