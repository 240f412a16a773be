"""Finds the words for what a table's rows are, such as "car park"."""

from collections import Counter
from collections.abc import Sequence

from sds.authoring.columns import Column, attribute_name
from sds.authoring.english import is_a_venue, is_adjective, is_countable, singular
from sds.authoring.thesaurus import thesaurus
from sds.tables import Table
from sds.understanding import dictionary
from sds.words import normalise

_TOO_VAGUE = frozenset(
    {"asset", "business", "content", "datum", "detail", "display", "entry", "establishment", "export"}
    | {"facility", "feature", "hour", "item", "list", "listing", "location", "name", "note", "organisation"}
    | {"organization", "premise", "property", "record", "result", "row", "sheet", "table", "text", "title"}
    | {"address", "contact", "inspection", "licence", "license", "permit", "price", "rating", "register"}
    | {"report", "review", "score", "statistic", "thing", "time", "value"}
)
_INCOMPLETE = frozenset({"center", "centre", "point", "site"})
"""Alone, these say little. The word before them says what is meant: "charging point"."""
_OFTEN_COMPOUND = _INCOMPLETE | {"club", "court", "hall", "home", "market", "resort", "shop", "station"}
BROAD_NOUNS = _INCOMPLETE | {"activity", "amenity", "attraction", "place", "service", "sight", "venue"}
"""Nouns that cover venues of many kinds."""


def nouns_of(names: Column, others: Sequence[Column], table: Table) -> list[str]:
    """The most exact comes first.

    They come from a heading such as "Trail name", from a sheet called "Trails" or a file called
    `trails.csv`, and failing those from the names themselves.
    """
    given = list(dict.fromkeys(filter(None, [_noun_of_heading(names), noun_of_source(table)])))
    exact_first = sorted(
        given, key=lambda noun: noun in BROAD_NOUNS or any(other.endswith(f" {noun}") for other in given)
    )
    if exact_first or any(column.is_kind for column in others):
        return exact_first
    return list(filter(None, [_noun_in_names(names) or _echoed_noun([names, *others], table)]))


def noun_of_source(table: Table) -> str | None:
    """The last plural in the name of the sheet or the file."""
    for words in _words_of_source(table):
        for before, word in reversed(list(zip(["", *words], words, strict=False))):
            if singular(word) != word and _is_telling(noun := _compound(before, singular(word))):
                return noun
    return None


def _words_of_source(table: Table) -> list[list[str]]:
    names = (attribute_name(name.replace("'s", "")) for name in (table.sheet, table.path.stem))
    return [name.replace("_", " ").split() for name in names]


def _compound(before: str, noun: str) -> str:
    """The noun, with the word before it if the two are one: "car park", "ski resort"."""
    says_which = noun in _OFTEN_COMPOUND and dictionary.is_ordinary(before) and len(before) > 2
    is_modifier = says_which and dictionary.category(before) != dictionary.FUNCTION_WORD
    return f"{before} {noun}" if is_modifier or dictionary.senses(f"{before} {noun}") else noun


def _is_telling(noun: str) -> bool:
    """A "Trading name" or a "CP name" doesn't say what it is the name of."""
    head = noun.split()[-1]
    is_a_word = len(head) > 2 and dictionary.is_ordinary(head)
    return is_a_word and head not in _TOO_VAGUE and noun not in ("point", "site")


def _noun_of_heading(names: Column) -> str | None:
    words = [word for word in names.label.split() if word not in ("name", "title", "id", "of", "full")]
    if not words or thesaurus().entries(names.label):
        return None
    noun = singular(" ".join(words))
    is_a_modifier = is_adjective(words[-1]) or (noun.endswith("ing") and not is_countable(noun))
    return noun if _is_telling(noun) and not is_a_modifier else None


def _noun_in_names(names: Column) -> str | None:
    """If most names end in "Library", the rows are libraries."""
    endings = [["", *words][-2:] for name in names.texts if (words := normalise(name).split())]
    for noun, count in Counter(last for _, last in endings).most_common(1):
        if 2 * count > len(endings) and is_a_venue(noun) and singular(noun) == noun:
            before, shared = Counter(before for before, last in endings if last == noun).most_common(1)[0]
            compound = _compound(before, noun) if 2 * shared > count else noun
            return compound if _is_telling(compound) else None
    return None


def _echoed_noun(columns: Sequence[Column], table: Table) -> str | None:
    """A singular in the file's name counts if a heading has it too: `hospital_data.csv`, "Hospital type"."""
    first_words = {column.label.split()[0] for column in columns}
    words = (word for words in _words_of_source(table) for word in words if word in first_words)
    return next((word for word in words if is_a_venue(word) and _is_telling(word)), None)
