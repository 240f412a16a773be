"""The digits that a run of number words may stand for in a name."""

from collections.abc import Sequence

_UNITS = "zero one two three four five six seven eight nine"
DIGIT_WORDS = _UNITS.split()
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_CARDINALS = {word: number for number, word in enumerate(f"{_UNITS} {_TEENS}".split())}
_CARDINALS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_CARDINALS |= {"hundred": 100, "thousand": 1000}
_ORDINALS = {f"{word}th".replace("yth", "ieth"): number for word, number in _CARDINALS.items()}
_ORDINALS |= {"first": 1, "second": 2, "third": 3, "fifth": 5, "eighth": 8, "ninth": 9, "twelfth": 12}
_DECADES = {f"{word[:-1]}ies": number for word, number in _CARDINALS.items() if word.endswith("ty")}
NUMBER_WORDS = _CARDINALS | _ORDINALS | _DECADES

_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
ROMAN = {"x" * (number // 10) + _ROMAN_UNITS[number % 10]: str(number) for number in range(1, 40)}

_WITH_ARTICLE = (("a", "hundred"), ("a", "thousand"))
_MOST_WORDS = 10


def spoken_number(words: Sequence[str], start: int) -> tuple[int, list[str]]:
    """Where the number that begins at `start` ends, and the ways to write it. With no number there are none.

    People say long numbers in groups: "one fifty four", "nineteen twenty". The "oh" of "one oh one" has been
    dropped as a hesitation, so a last lone digit may have had a zero before it.
    """
    groups: list[int] = []
    end, room = start, 0
    for at, word in enumerate(words[start : start + _MOST_WORDS], start):
        is_article = at == start and tuple(words[at : at + 2]) in _WITH_ARTICLE
        if is_article or (word == "and" and room >= 100):
            continue
        if (number := NUMBER_WORDS.get(word)) is None:
            break
        if number >= 100:
            group = groups.pop() if groups else 1
            groups.append(group - group % 1000 + group % 1000 * number)
        elif 0 < number < room:
            groups[-1] += number
        else:
            groups.append(number)
        end, room = at + 1, _room_after(number)
        if word not in _CARDINALS:
            break  # "The second one" is not 21.
    if not groups:
        return start, []
    *leading, last = map(str, groups)
    may_have_zero = bool(leading) and len(last) == 1
    return end, ["".join(leading) + zero + last for zero in (("", "0") if may_have_zero else ("",))]


def _room_after(number: int) -> int:
    """A number below this adds to the group, as "four" does after "fifty". Any other begins a new one."""
    if number >= 100:
        return number
    return 10 if number >= 20 else 0
