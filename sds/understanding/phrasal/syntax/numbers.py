"""Reads a number from words. Typed digits have been spelled out by now, so both are read alike."""

from collections.abc import Sequence

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_SMALL = {word: n for n, word in enumerate(f"{_UNITS} sixteen seventeen eighteen nineteen".split())}
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_BELOW_HUNDRED = _SMALL | {word: 10 * n for n, word in enumerate(_TENS, 2)}
_MULTIPLES = {"hundred": 100, "thousand": 1000, "k": 1000, "million": 1_000_000}
_SHORTEST_SPELLED_OUT = 5
"""A typed number of this many digits is spelled digit by digit."""

NUMBER_WORDS = frozenset({*_BELOW_HUNDRED, *_MULTIPLES})
LINKING_WORDS = frozenset({"and", "point", "a", "half"})


def read_number(words: Sequence[str]) -> tuple[float, int]:
    """The number that the words begin with, and how many of them say it. None do if there is no number."""
    if len(digits := _digits(words)) >= _SHORTEST_SPELLED_OUT:
        return float(digits), len(digits)
    whole, used = _whole(words)
    rest = words[used:]
    if used and tuple(rest[:3]) == ("and", "a", "half"):
        return whole + 0.5, used + 3
    if used and tuple(rest[:1]) == ("point",) and (decimals := _digits(rest[1:])):
        number, used = float(f"{whole}.{decimals}"), used + 1 + len(decimals)
        multiple = _MULTIPLES.get(words[used], 1) if used < len(words) else 1
        return number * multiple, used + (multiple > 1)
    year, year_words = _below_hundred(rest)
    if used == 1 and whole in (19, 20) and year >= 10:
        return 100 * whole + year, used + year_words
    return whole, used


def _whole(words: Sequence[str]) -> tuple[int, int]:
    total = 0
    group, used = _below_hundred(words)
    while used < len(words) and (multiple := _MULTIPLES.get(words[used])):
        if multiple == 100:
            group = (group or 1) * 100
        else:
            total, group = total + (group or 1) * multiple, 0
        used += 1
        is_linked = tuple(words[used : used + 1]) == ("and",)
        part, length = _below_hundred(words[used + is_linked :])
        end = used + is_linked + length
        next_multiple = _MULTIPLES.get(words[end], 0) if end < len(words) else 0
        starts_another = is_linked and next_multiple >= multiple  # "between one hundred and two hundred"
        if not length or starts_another:
            if multiple == 100 and not is_linked:
                continue
            break
        group, used = group + part, end
    return total + group, used


def _below_hundred(words: Sequence[str]) -> tuple[int, int]:
    if not words or words[0] not in _BELOW_HUNDRED:
        return 0, 0
    unit = _SMALL.get(words[1], 0) if len(words) > 1 and words[0] in _TENS else 0
    return (_BELOW_HUNDRED[words[0]] + unit, 2) if 0 < unit < 10 else (_BELOW_HUNDRED[words[0]], 1)


def _digits(words: Sequence[str]) -> str:
    digits = ""
    for word in words:
        if _SMALL.get(word, 10) > 9:
            break
        digits += str(_SMALL[word])
    return digits
