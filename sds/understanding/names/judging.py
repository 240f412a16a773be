"""Judges whether words that fit a name were meant as one.

Two things are weighed: how unlike ordinary talk the words are, and how strongly their place in the sentence
calls for a name. The more ordinary the words, the plainer the call must be.
"""

import re

from sds.domain.hours import WEEKDAYS
from sds.understanding import dictionary
from sds.understanding.names.evidence import Likelihood, is_left_over, likelihood_of_name
from sds.understanding.names.index import Extent, NameMatch
from sds.understanding.names.keys import OPTIONAL, without_branch
from sds.understanding.names.numerals import NUMBER_WORDS
from sds.understanding.phrasal.reviser import Context
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.setting import Setting, has_own_capitals, kinds_of, words_of
from sds.understanding.similar.relations import concepts_of

_LONG_PART = 3
"""So many words seldom fit a name by chance, even in a city."""
_REMARKS = frozenset({Kind.ANOTHER, Kind.THANKS, Kind.NO, Kind.YES, Kind.BYE, Kind.WANT, Kind.WHAT})


def is_meant(match: NameMatch, setting: Setting, context: Context, is_crowded: bool) -> bool:
    """In a crowded town nearly any ordinary word is in some name, so such words need a plainer call."""
    needed = _likelihood_needed(match.extent, setting, is_crowded)
    is_capitalised = _is_capitalised(setting, context.text)
    if is_capitalised:
        needed = min(needed, _needed_with_a_capital(match.extent, setting, needed))
    if needed == Likelihood.IMPOSSIBLE:
        return False
    is_plainly_whole = needed == Likelihood.NONE or len(setting.words) > 1
    may_be_a_piece = not (match.extent == Extent.WHOLE and is_plainly_whole)
    if may_be_a_piece and _continues(setting, context.text if is_capitalised else None):
        return False
    likelihood = likelihood_of_name(setting, context)
    is_written_as_name = match.extent == Extent.WHOLE and _has_own_capitals(match, setting, context.text)
    return likelihood >= needed or (is_written_as_name and likelihood > Likelihood.NONE)


def _likelihood_needed(extent: Extent, setting: Setting, is_crowded: bool) -> Likelihood:
    """A foreign word is one that the dictionary lacks, and a proper one is there only as a name."""
    words = [word for word in setting.words if word not in OPTIONAL]
    left_over = setting.left_over
    if not left_over and extent != Extent.WHOLE:
        return Likelihood.EXPECTED if _is_a_long_number(setting) else Likelihood.IMPOSSIBLE
    if not left_over:
        return _needed_by_known_words(setting, is_crowded)
    is_foreign = not all(map(dictionary.senses, left_over))
    is_several = len(words) > 1
    if extent == Extent.PART:
        return _needed_by_part(setting, is_foreign, is_several, is_crowded)
    is_proper = not all(map(dictionary.is_ordinary, left_over))
    if is_foreign or (is_proper and is_several):
        return Likelihood.NONE if extent == Extent.WHOLE or is_several else Likelihood.NEUTRAL
    if is_several and not all(map(dictionary.is_familiar, left_over)):
        return Likelihood.NEUTRAL
    if is_several or is_proper:
        may_describe = Kind.VALUE in kinds_of(setting.inside[:1]) and not is_proper  # "Cheap eats"
        return Likelihood.LIKELY if is_crowded or may_describe else Likelihood.NEUTRAL
    is_bare = extent == Extent.WITHOUT_KIND and setting.previous_word != "the"
    return Likelihood.EXPECTED if is_crowded or is_bare else Likelihood.LIKELY


def _needed_with_a_capital(extent: Extent, setting: Setting, without: Likelihood) -> Likelihood:
    """People give cuisines and towns a capital too, so it says less of "Oxford" than of "King's"."""
    is_a_place = setting.previous_word == "in" or any(concepts_of(w).is_of_a_place for w in setting.left_over)
    if without == Likelihood.IMPOSSIBLE or (is_a_place and setting.previous_word != "the"):
        return Likelihood.EXPECTED
    if setting.words[-1].endswith("s") and not any(map(dictionary.is_ordinary, setting.left_over)):
        return Likelihood.NEUTRAL
    is_short_for_it = extent == Extent.WITHOUT_KIND or setting.previous_word == "the"
    return Likelihood.LIKELY if is_short_for_it else Likelihood.EXPECTED


def _needed_by_known_words(setting: Setting, is_crowded: bool) -> Likelihood:
    """The grammar has another reading of every word, as it has of North Bar and The Place."""
    meant = [span for span in setting.inside if kinds_of([span]) != {Kind.FILLER}]
    is_a_code = len(setting.words[0]) == 1 and setting.words[-1] in NUMBER_WORDS  # As K2 is
    if is_a_code or _is_a_long_number(setting):
        return Likelihood.EXPECTED
    if kinds_of(meant) <= _REMARKS:
        return Likelihood.STATED  # A play may be called Something Else.
    if len(setting.inside) == 1:
        return Likelihood.STATED if len(setting.words) == 1 else Likelihood.EXPECTED
    has_values = Kind.HINT in kinds_of(meant[-1:]) or kinds_of(meant) & {Kind.VALUE, Kind.OKAY}
    # A description puts its noun last, so "Hotel Central" and "Size Nine" are none.
    begins_with_a_place = dictionary.category(meant[0].words[0]) == "noun.artifact"
    is_description = has_values and not (begins_with_a_place or Kind.ATTRIBUTE in kinds_of(meant[:1]))
    return Likelihood.EXPECTED if is_crowded or is_description else Likelihood.LIKELY


def _needed_by_part(setting: Setting, is_foreign: bool, is_several: bool, is_crowded: bool) -> Likelihood:
    ends = (setting.words[0], setting.words[-1])
    if any(dictionary.category(word) == dictionary.FUNCTION_WORD for word in ends):
        return Likelihood.IMPOSSIBLE
    if is_foreign:
        return Likelihood.NEUTRAL if is_several else Likelihood.LIKELY
    if is_several:
        return Likelihood.EXPECTED if is_crowded and len(setting.words) < _LONG_PART else Likelihood.LIKELY
    if setting.previous_word == "the" and not dictionary.is_familiar(setting.words[0]):
        return Likelihood.LIKELY
    is_like_a_name = setting.previous_word == "the" or not dictionary.is_ordinary(setting.words[0])
    return Likelihood.EXPECTED if is_like_a_name or setting.words[0].endswith("s") else Likelihood.STATED


def _is_a_long_number(setting: Setting) -> bool:
    return len(setting.words) > 1 and all(word in NUMBER_WORDS for word in setting.words)


def _is_capitalised(setting: Setting, text: str) -> bool:
    """Whether a word has a capital in mid-sentence that only its being in a name explains."""
    plain = words_of(span for span in setting.inside if not any(token.readings for token in span.meaning))
    written = {word.title() for word in plain if len(word) > 1 and word in setting.words} - set(WEEKDAYS)
    return not text.istitle() and not written.isdisjoint(re.findall(r"(?<=\w )\w+", text.replace("'", "")))


def _continues(setting: Setting, written: str | None) -> bool:
    """Whether the words are a piece of something longer, as "king" is of "Burger King".

    `written` is the text, if it has capitals to go by: a word without one is then no part of the name.
    """
    for span in setting.before[-1:]:
        may_be_a_part = written is None or span.words[-1].title() in written
        if may_be_a_part and (Kind.VALUE in kinds_of([span]) or is_left_over(span, "noun", "adj")):
            return True
    return any(
        is_left_over(span, "noun") or set(span.words) <= NUMBER_WORDS.keys() for span in setting.after[:1]
    )


def _has_own_capitals(match: NameMatch, setting: Setting, text: str) -> bool:
    """A capital says nothing at the start of a sentence, or on a value such as "Thai"."""
    if len(setting.inside) == 1 and any(token.readings for token in setting.inside[0].meaning):
        return False
    return has_own_capitals(without_branch(match.names[0])[0].removeprefix("The "), text)
