"""What is the same for every venue. It is no use as a fact, but may say what or where they all are."""

import re
from collections import Counter

from sds.authoring.clutter import clutter
from sds.authoring.columns import Column
from sds.authoring.english import in_running_text, singular
from sds.authoring.features import as_answers
from sds.authoring.listing import Listing
from sds.authoring.thesaurus import thesaurus
from sds.understanding import dictionary

ANY_NOUN = "place"
_FEWEST_FOR_A_CONSTANT = 5
_NEARLY_ALL = 0.9
_AUTHORITY = re.compile(r"(local )?authority|council|municipality")


def reason_to_leave_out(column: Column) -> str | None:
    """A constant stays if callers would ask about it: a shared telephone number, or a yes for all."""
    entries = thesaurus().entries(column.label)
    if entries in (["city"], ["region"]) and _usual(column) and len(column.cells) >= _FEWEST_FOR_A_CONSTANT:
        return "the same for all"
    if constant(column) and not entries and not as_answers(column):
        return "the same for all"
    return clutter(column)


def constant(column: Column) -> str | None:
    is_uniform = len({text.casefold() for text in column.texts if text}) == 1
    return _usual(column) if is_uniform and len(column.cells) >= _FEWEST_FOR_A_CONSTANT else None


def _usual(column: Column) -> str | None:
    """The text that nearly all the venues have, if there is no other that several have."""
    (text, count), *others = Counter(column.texts).most_common()
    is_rivalled = any(other and number > max(1, count / 100) for other, number in others)
    return text if text and count >= _NEARLY_ALL * len(column.cells) and not is_rivalled else None


def common_noun(listing: Listing) -> str:
    """A file of hotels that tells hotels from guesthouses has no word for both."""
    kinds = {text.casefold() for column in listing.columns if column.is_kind for text in column.texts}
    is_one_of_several = listing.noun in kinds and len(kinds - {""}) > 1
    return _only_kind(listing) or (None if is_one_of_several else listing.noun) or ANY_NOUN


def _only_kind(listing: Listing) -> str | None:
    """If every row is a restaurant, that is the word for one. A code or an adjective is no such word."""
    kind = next((constant(column) for column in listing.columns if column.is_kind), None)
    if not kind or not dictionary.category(singular(kind).split()[-1].lower()).startswith(("noun", "verb")):
        return None
    return singular(in_running_text(kind))


def common_town(listing: Listing) -> str | None:
    for column in listing.columns:
        names_a_town = thesaurus().entries(column.label) == ["city"] or _AUTHORITY.fullmatch(column.label)
        if names_a_town and reason_to_leave_out(column) and (town := _usual(column)):
            name = re.sub(r"( (city|borough|county|district|town))? council$", "", town, flags=re.IGNORECASE)
            return name.title() if name.isupper() or name.islower() else name
    return None
