"""Reads questions and wishes about opening hours."""

from itertools import pairwise

from sds.acts import DONTCARE, Item
from sds.acts.wider import CLOSING, OPEN, OPENING, by_hours
from sds.domain import Venues
from sds.domain.when import ALWAYS
from sds.understanding import dictionary
from sds.understanding.phrasal.semantics.clock import times_in, with_clock_times
from sds.understanding.phrasal.semantics.frame import SemanticFrame
from sds.understanding.phrasal.semantics.times import (
    ALL_NIGHT,
    PARTS_OF_THE_DAY,
    days_in,
    hour_in,
    moments,
    round_the_clock,
)
from sds.understanding.phrasal.syntax.clauses import Mood
from sds.understanding.phrasal.syntax.terms import NOTHING, Tag, Term, has, term_at, text_of
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.question import Question

_WELL_KNOWN = 0.25
"""With hours for a smaller share of the matches, a day would rule out too many that are open."""
_ENDS_OF_THE_DAY = {"earliest": OPENING, "latest": CLOSING}
_CLOSING_WORDS = frozenset({"close", "closes", "closing", "shut", "shuts", "until", "till"})
_RANGE_LINKS = ("to", "and", "until", "till")
_OF_THE_HOURS = (
    Tag.OPEN,
    Tag.SHUT,
    Tag.TIME,
    Tag.NUMBER,
    Tag.WH,
    Tag.HOW_MUCH,
    Tag.LATER,
    Tag.EARLIER,
    Tag.UNIT,
)


def read_opening(terms: list[Term], frame: SemanticFrame, venues: Venues, question: Question) -> list[Term]:
    """Puts what the clause says of opening hours into the frame, and gives back its other terms."""
    hours_attribute = venues.hours_attribute
    own = [term for at, term in enumerate(terms) if _is_of_opening(terms, at, hours_attribute)]
    words = [word for term in terms for word in term.words]
    if hours_attribute and (always := round_the_clock(terms)) and (own or frame.mood is Mood.WISH):
        frame.add([Item(OPEN, ALWAYS)])
        return [term for term in terms if term not in own + always]
    names_a_day = bool(hours_attribute and days_in(words))
    if not (own or names_a_day) or frame.mood is Mood.TELL or "did" in words:
        return terms
    clocked = with_clock_times(terms)
    is_follow_up = names_a_day and _is_only_a_time(clocked)
    if not (own or is_follow_up):
        return terms
    terms = clocked
    words = [word for term in terms for word in term.words]
    own += [term for term in terms if term.tag == Tag.WORD and term.words[0] in PARTS_OF_THE_DAY]
    periods = _other_periods(terms)
    asks_when = (
        any(map(_is_when, terms)) or words[:2] == ["how", "late"] or ("hours" in words and not periods)
    )
    goes_on_searching = is_follow_up and (question.has_list or not question.has_offer)
    is_said_of_any = has(terms, Tag.RELATIVE) and frame.mood is Mood.WISH  # "One that opens at 8"
    may_be_a_wish = "open" in words or is_said_of_any or goes_on_searching or any(map(_is_extreme, periods))
    is_a_wish = may_be_a_wish and not asks_when
    if hours_attribute is None:
        frame.unknowns.append("opening hours")
    elif is_a_wish and not periods:
        is_just_before = has(terms, Tag.EARLIER) or not _CLOSING_WORDS.isdisjoint(words)
        hour = hour_in(terms, words, venues)
        frame.add([Item(OPEN, moment) for moment in moments(days_in(words), hour, is_just_before)])
    elif is_a_wish and frame.mood is not Mood.CHECK and (ends := _ENDS_OF_THE_DAY.keys() & words):
        frame.mood = Mood.WISH
        frame.wider.append(by_hours(_ENDS_OF_THE_DAY[min(ends)], next(iter(days_in(words)), None)))
    elif is_a_wish and frame.mood is not Mood.CHECK:
        frame.unknowns.append(f"being open {text_of(periods)}")
        frame.add([Item(OPEN, day) for day in days_in(words)])
    else:
        _ask_for_hours(words, frame, hours_attribute)
    return [
        term
        for term in terms
        if term not in own + periods and not (term.is_a(*_OF_THE_HOURS) or _is_when(term))
    ]


def read_day_of_visit(terms: list[Term], frame: SemanticFrame, venues: Venues) -> None:
    """A caller who wants "Thai food on Sunday" needs it open then, if the table has hours for such places."""
    is_a_search = frame.mood is Mood.WISH and not (frame.names or frame.services or frame.requests)
    days = days_in(text_of([term for term in terms if term.tag == Tag.TIME]).split())
    if not (venues.hours_attribute and is_a_search and days) or frame.values_of(OPEN):
        return
    times = [
        term
        for before, term in pairwise([NOTHING, *with_clock_times(terms)])
        if term.tag == Tag.TIME or (term.tag == Tag.NUMBER and before.is_a(Tag.IN, Tag.LATER, Tag.ROUGHLY))
    ]
    sought = venues.matching(
        item for item in (*frame.items, *frame.hints) if item.value not in (None, DONTCARE)
    )
    if (sought & venues.knowing(venues.hours_attribute)).bit_count() > _WELL_KNOWN * sought.bit_count():
        values = [term for term in terms if term.tag != Tag.NUMBER and (term.is_value or term.hint)]
        hour = hour_in(times + values, text_of(times).split(), venues)
        frame.add([Item(OPEN, moment) for moment in moments(days, hour)])


def _ask_for_hours(words: list[str], frame: SemanticFrame, hours_attribute: str) -> None:
    frame.mood = Mood.ASK
    frame.requests.append(hours_attribute)
    closes = not _CLOSING_WORDS.isdisjoint(words) or words[:2] == ["how", "late"]
    opens = not {"open", "opens"}.isdisjoint(words) and {"is", "are", "hours", "late"}.isdisjoint(words)
    if closes != opens:
        frame.wider.append(CLOSING if closes else OPENING)
    frame.wider += [Item(OPEN, day) for day in days_in(words)]


def _other_periods(terms: list[Term]) -> list[Term]:
    """The words for a time that `open=` can't say: "in December", "for 12 hours", "from six to nine"."""
    for start, end in pairwise(sorted(map(terms.index, times_in(terms)))):
        if text_of(terms[start + 1 : end][-1:]) in _RANGE_LINKS:
            is_introduced = text_of([term_at(terms, start - 1)]) in ("from", "between")
            return terms[start - is_introduced : end + 1]
    periods = []
    for before, term in pairwise(terms):
        is_a_season = term.tag == Tag.WORD and dictionary.category(term.words[0]) == "noun.time"
        is_throughout = term.tag == Tag.TIME and term.words[0] == "all" and term.words != ALL_NIGHT
        if _is_extreme(term) or is_throughout:
            periods.append(term)
        elif is_a_season or (before.tag == Tag.NUMBER and term.words == ("hours",)):
            periods += [before, term]
    return periods


def _is_extreme(term: Term) -> bool:
    return not {"latest", "earliest", "longest"}.isdisjoint(term.words)


def _is_of_opening(terms: list[Term], at: int, hours_attribute: str | None) -> bool:
    term, after = terms[at], term_at(terms, at + 1)
    if term.is_a(Kind.VALUE, Kind.ATTRIBUTE, Kind.QUERY):
        return hours_attribute in term.attributes
    if term.words == ("close",):
        is_verb = any(
            other.words[:1] in (("does",), ("do",), ("when",)) or _is_when(other) for other in terms[:at]
        )
        return is_verb and not has(terms[:at], Tag.HAVE, Kind.WANT) and after.tag != Tag.TO
    is_before_a_noun = after.tag == Tag.WORD and not _is_extreme(after)
    is_open_to = term.words == ("open",) and after.tag == Tag.TO
    return term.is_a(Tag.OPEN, Tag.SHUT) and not (is_before_a_noun or is_open_to)


def _is_only_a_time(terms: list[Term]) -> bool:
    """ "And on Tuesday?", "what about tomorrow at six?", "okay, Saturday then" """
    linking = (Tag.A, Kind.OR, Kind.WHAT_ABOUT, Kind.OKAY, Tag.IN, Tag.THE, Tag.STOP, Tag.COMMA)
    hours = [
        term
        for before, term in pairwise([NOTHING, *terms])
        if term.tag == Tag.NUMBER and before.is_a(Tag.IN, Tag.LATER, Tag.EARLIER)
    ]
    return all(
        term.is_a(Tag.TIME, Tag.LATER, Tag.EARLIER, *linking)
        or term in hours
        or text_of([term]) in PARTS_OF_THE_DAY
        for term in terms
    )


def _is_when(term: Term) -> bool:
    return not {"when", "time", "times"}.isdisjoint(term.words) and term.tag != Tag.TIME
