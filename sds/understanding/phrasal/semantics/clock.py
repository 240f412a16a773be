"""Makes one term of each time on the clock, however it is said. Its number is 730 for "half past seven"."""

from itertools import pairwise, takewhile

from sds.understanding.phrasal.syntax.terms import NOTHING, Tag, Term, term_at, text_of

_FRACTIONS = {"half": 30, "quarter": 15}
"""Their minutes."""
_BEFORE_AN_HOUR = frozenset({"at", "around", "by", "before", "after", "past", "from", "to", "until", "till"})
_NOUGHTS = (("zero",), ("oh",), ("o",))


def with_clock_times(terms: list[Term]) -> list[Term]:
    terms = [_as_an_hour(term, term_at(terms, at - 1)) for at, term in enumerate(terms)]
    merged, at = [], 0
    while at < len(terms):
        found = _minutes_first(terms, at) or _hour_first(terms, at)
        time, length = found or (None, 1)
        words = tuple(word for term in terms[at : at + length] for word in term.words)
        # As one word, the "past" of "half past" can't be taken for that of "open past nine".
        merged.append(terms[at] if time is None else Term((" ".join(words),), tag=Tag.NUMBER, number=time))
        at += length
    return merged


def hour_and_minutes(time: Term) -> tuple[int, int]:
    """Of a term such as 7, 7.30 or 730."""
    if time.number >= 100:
        return divmod(int(time.number), 100)
    return int(time.number), round(100 * (time.number % 1))


def times_in(terms: list[Term]) -> list[Term]:
    """The numbers that may be times. Those that follow a word such as "at" come first."""
    numbers = [
        (text_of([before]) in _BEFORE_AN_HOUR, term)
        for before, term in pairwise([NOTHING, *terms])
        if term.tag == Tag.NUMBER and before.tag != Tag.FOR and term.words != ("zero",)
    ]
    return [term for _, term in sorted(numbers, key=lambda number: not number[0])]


def _as_an_hour(term: Term, before: Term) -> Term:
    """In "open until one", it is no pronoun."""
    is_an_hour = term.words == ("one",) and text_of([before]) in _BEFORE_AN_HOUR
    return term._replace(tag=Tag.NUMBER, number=1) if is_an_hour else term


def _minutes_first(terms: list[Term], at: int) -> tuple[float, int] | None:
    """ "Half past five", "ten past five" or "quarter to six", and how many terms say it."""
    first, link, hour = (term_at(terms, at + offset) for offset in range(3))
    fraction = _FRACTIONS.get(text_of([first]))
    if fraction == _FRACTIONS["half"] and link.tag == Tag.NUMBER:
        return 100 * link.number + fraction, 2  # "Half five"
    minutes = fraction or (first.number if first.tag == Tag.NUMBER else 0)
    if not (0 < minutes < 60 and hour.tag == Tag.NUMBER):
        return None
    if link.words == ("past",):
        return 100 * hour.number + minutes, 3
    is_no_range = fraction or term_at(terms, at - 1).words == ("at",)  # "Open ten to six" is one.
    if link.words == ("to",) and is_no_range:
        return 100 * (hour.number - 1 or 12) + 60 - minutes, 3
    return None


def _hour_first(terms: list[Term], at: int) -> tuple[float, int] | None:
    """ "Five thirty", "five oh five" or "zero nine thirty", and how many terms say it."""
    run = list(takewhile(lambda term: term.tag == Tag.NUMBER or term.words in _NOUGHTS, terms[at:]))
    if len(run) < 2 or run[0].tag != Tag.NUMBER:
        return None
    hour, *minutes = run[1:] if run[0].words in _NOUGHTS else run
    return 100 * (hour.number or 24) + sum(term.number for term in minutes), len(run)
