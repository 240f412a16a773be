"""Finds the caller's own words in the venues' names and descriptions. It needs no model."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from sds.acts import NAME, Item
from sds.acts.wider import MENTIONS, Paraphrase
from sds.domain import Venues
from sds.domain.purposes import DIETS
from sds.domain.text_index import affirmed_words, stem
from sds.understanding import dictionary
from sds.understanding.phrasal.forms import Words
from sds.understanding.phrasal.lexer import Span
from sds.understanding.phrasal.reviser import Context, Versions
from sds.understanding.phrasal.syntax.tagger import word_classes
from sds.understanding.phrasal.syntax.terms import Tag
from sds.understanding.phrasal.tokens import Kind, Token
from sds.understanding.setting import Setting, kinds_of, words_of
from sds.understanding.similar.relations import opposite_words

_MOST_READ = 10
"""So many of the venues that mention some words are read, to see where and in what order they do."""
_MOST_SPANS = 200
_SHORTEST = 2
_BE = ("am", "is", "are")


class Mentions:
    def __init__(self, venues: Venues) -> None:
        self._venues = venues
        self._form = lru_cache(4096)(self._indexed_form)
        self._in_prose = lru_cache(4096)(self._is_in_prose)

    def literal(self, words: Words) -> str | None:
        """The value of `mentions=` for words that some one venue has all of, maybe in another inflection."""
        forms = [self._form(word) for word in words]
        value = " ".join(filter(None, forms))
        return value if all(forms) and self._venues.text_index.mentioning(value) else None

    def is_described(self, words: Words) -> bool:
        """Whether a description, and not just a name, has these words in a row."""
        return bool(words) and self._in_prose(words)

    def revise(self, spans: list[Span], context: Context) -> Versions:
        """A description's phrase wins over the grammar's word in it: "change money" asks no price."""
        for at in range(1, min(len(spans), _MOST_SPANS)):
            if (
                spans[at - 1].words[-1] == "in"
                and not spans[at].meaning
                and self._is_district(spans[at].words[0])
            ):
                return _with_mention(Setting.around(spans, at, at + 1), spans[at].words[0])
        if lack := next(self._lacks(spans[:_MOST_SPANS]), None):
            start, end, lacking = lack
            return _with_mention(Setting.around(spans, start, end), lacking)
        pairs = [
            at for at in range(min(len(spans), _MOST_SPANS) - 1) if _is_mixed_pair(spans[at], spans[at + 1])
        ]
        for at in pairs:
            setting = Setting.around(spans, at, at + 2)
            if self.is_described(setting.words) and (value := self.literal(setting.words)):
                return _with_mention(setting, value)
        return [(spans, 1.0)]

    def _lacks(self, spans: list[Span]) -> Iterator[tuple[int, int, str]]:
        """The runs that ask for a lack which a description names: "without meat", and so "vegetarian"."""
        for at, span in enumerate(spans):
            word = span.words[0]
            if (span.meaning or self._form(word)) and not self._is_an_unserved_diet(spans, at):
                continue
            is_denied = at > 0 and Kind.NOT in kinds_of([spans[at - 1]])
            for lacked in [word] if is_denied else _ruled_out_by(word):
                if self._venues.text_index.mentioning(value := f"without {lacked}"):
                    yield at - is_denied, at + 1, value if is_denied else Paraphrase(value, word)

    def _is_an_unserved_diet(self, spans: list[Span], at: int) -> bool:
        """ "I'm vegetarian" asks for no cuisine of that name, where no venue has one."""
        before = [word for word in words_of(spans[max(at - 3, 0) : at]) if word != "a"][-2:]
        is_of_a_person = len(before) == 2 and before[0] not in ("it", "that") and before[1] in _BE
        values = (item for token in spans[at].meaning for item in token.readings if item.value in DIETS)
        return is_of_a_person and any(not self._venues.matching([item]) for item in values)

    def _is_district(self, word: str) -> bool:
        """In "a library in Devonport", a few names have the word. The dictionary knows the town's own."""
        return not dictionary.senses(word) and 0 < len(self._venues.text_index.mentioning(word)) <= _MOST_READ

    def _indexed_form(self, word: str) -> str | None:
        indexed = self._venues.text_index.words
        return next((form for form in forms_of(word) if stem(form) in indexed), None)

    def _is_in_prose(self, words: Words) -> bool:
        if (value := self.literal(words)) is None:
            return False
        wanted = f" {' '.join(map(stem, value.split()))} "
        for venue in islice(self._venues.among(self._venues.having(MENTIONS, value)), _MOST_READ):
            prose = (text for attribute, text in self._venues.free_text(venue) if attribute != NAME)
            if any(wanted in f" {' '.join(affirmed_words(text))} " for text in prose):
                return True
        return False


def _with_mention(setting: Setting, value: str) -> Versions:
    return [(setting.with_meaning((Token(Kind.VALUE, (Item(MENTIONS, value),)),)), 1.0)]


def commonest_words(venues: Venues) -> list[str]:
    """The words of the names and descriptions, by how many venues have them."""
    index = venues.text_index
    return sorted(index.words, key=lambda word: (-len(index.mentioning(word)), word))


@lru_cache(4096)
def _ruled_out_by(word: str) -> list[str]:
    """What the dictionary defines a sort of person by doing without: a vegetarian "eats no meat"."""
    return opposite_words(word) if dictionary.category(word) == "noun.person" else []


def _is_mixed_pair(first: Span, second: Span) -> bool:
    """One word is left over, and the other only names an attribute, hints at a value or tells a time."""
    known = [span for span in (first, second) if span.meaning]
    is_a_time = known == [first] and word_classes().get(first.words) == Tag.TIME
    return len(known) == 1 and (kinds_of(known) <= {Kind.ATTRIBUTE, Kind.HINT} or is_a_time)


def forms_of(word: str) -> Iterator[str]:
    """The word, and the forms that keep its sense: "dance" is "dancing", but a "park" is not "parking"."""
    yield word
    if len(word) == _SHORTEST:  # The index keeps the plural of so short a word: "DJs".
        yield f"{word}s"
    for base in filter(_names_its_activity, dictionary.base_forms(word)):
        gerunds = (f"{base}ing", f"{base.removesuffix('e')}ing", f"{base}{base[-1]}ing")
        yield base
        yield from (form for form in gerunds if base in dictionary.base_forms(form))


def _names_its_activity(word: str) -> bool:
    """Whether the word is mostly a verb, or is the very noun that its verb comes from."""
    commonest, *others = dictionary.senses(word)
    verbs = (sense.concept for sense in others if sense.part_of_speech == "verb")
    return commonest.part_of_speech == "verb" or commonest.concept in dictionary.linked(
        verbs, dictionary.Link.DERIVED
    )
