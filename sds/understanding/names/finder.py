"""The reviser that marks names."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate

from sds.acts import NAME, Item
from sds.understanding import dictionary
from sds.understanding.names.index import Extent, NameIndex, NameMatch
from sds.understanding.names.judging import is_meant
from sds.understanding.names.keys import OPTIONAL, without_branch
from sds.understanding.phrasal.forms import Words, standard
from sds.understanding.phrasal.lexer import Lexer, Span
from sds.understanding.phrasal.reviser import Context, Versions
from sds.understanding.phrasal.tokens import Kind, Meaning, Token, alternatives
from sds.understanding.phrasal.vocabulary import Role, Vocabulary
from sds.understanding.setting import Setting, words_of

_ANY_VENUE = Token(Kind.HINT, (Item(""),))
"""The meaning of the domain's noun."""
_CROWD = 300
"""With more names than this, ordinary words often fit one by chance."""
_MOST_WORDS = 200
"""No caller names a venue so late in a turn."""


class NameFinder:
    def __init__(self, vocabulary: Vocabulary, lexer: Lexer) -> None:
        self._vocabulary, self._lexer = vocabulary, lexer
        ontology = vocabulary.ontology
        self._names = ontology.values.get(NAME, ())
        self._kinds = (ontology.entity, *ontology.subtypes)
        self._is_crowded = len(self._names) > _CROWD

    @cached_property
    def index(self) -> NameIndex:
        aliases = [
            (item.value, alias)
            for (role, item), phrases in self._vocabulary.listed.items()
            if role == Role.SYNONYM and item.attribute == NAME and item.value
            for alias in phrases
        ]
        return NameIndex(self._names, aliases, self._kinds)

    def revise(self, spans: list[Span], context: Context) -> Versions:
        """Of runs that overlap, the longest that was meant as a name is taken."""
        words, spans = words_of(spans), list(map(self.with_own_name, spans))
        left_over = (span.words[0] for span in spans[:_MOST_WORDS] if not span.meaning)
        matches = self.index.matches(words[:_MOST_WORDS], {w for w in left_over if not dictionary.senses(w)})
        taken: set[int] = set()
        for match in sorted(matches, key=lambda match: (match.start - match.end, match.extent.value)):
            own = range(match.start, match.end)
            if taken.isdisjoint(own) and (marked := self._marked(spans, words, match, context)):
                spans = marked
                taken.update(own)
        return [(spans, 1.0)]

    def spoken_forms(self) -> dict[Words, Meaning]:
        """Each name as it is said, with and without its kind, for matching by sound. Numbers are exact."""
        kinds = {word for kind in self._kinds for word in standard(kind)}
        owners: dict[Words, list[str]] = {}
        for name in self._names:
            if not any(map(str.isdigit, said := without_branch(name)[0])):
                for form in _with_and_without_kind(standard(said), kinds):
                    owners.setdefault(form, []).append(name)
        return {form: _any_of(names) for form, names in owners.items() if form}

    def _marked(
        self, spans: list[Span], words: Words, match: NameMatch, context: Context
    ) -> list[Span] | None:
        """The spans with the match as one of them, or None if it was not meant as a name."""
        starts = list(accumulate((len(span.words) for span in spans), initial=0))
        first, last = bisect_right(starts, match.start) - 1, bisect_left(starts, match.end)
        before, inside, after = spans[:first], spans[first:last], spans[last:]
        cut_before, cut_after = words[starts[first] : match.start], words[match.end : starts[last]]
        if len(inside) == 1 and any(NAME in t.attributes and t.kind == Kind.VALUE for t in inside[0].meaning):
            return None
        if len(inside) == len(match.names) == 1 and not cut_before + cut_after and self._landmark(inside[0]):
            return [*before, _also_named(inside[0], match.names[0]), *after]
        if not OPTIONAL.issuperset((*cut_before, *cut_after)) and (
            match.extent != Extent.WHOLE or all(span.meaning for span in inside)
        ):
            return None
        before, after = before + self._lexer.spans(cut_before), self._lexer.spans(cut_after) + after
        setting = Setting(before, inside, after, words[match.start : match.end])
        if not is_meant(match, setting, context, self._is_crowded):
            return None
        if len(match.names) == 1 and after and _ANY_VENUE in after[0].meaning:
            # "The Silver Street toilets" are one venue, and no list.
            setting = Setting(before, inside, after[1:], setting.words + after[0].words)
        return setting.with_meaning(_any_of(match.names))

    def with_own_name(self, span: Span) -> Span:
        """A venue that others are near is both a value and a name. The sentence's frame chooses."""
        value = self._landmark(span)
        name = value and self._vocabulary.ontology.spelling(NAME, value)
        return _also_named(span, name) if name else span

    def _landmark(self, span: Span) -> str | None:
        """The span's value, if it is that of a landmark and no name yet."""
        if len(span.meaning) != 1 or span.meaning[0].kind != Kind.VALUE or NAME in span.meaning[0].attributes:
            return None
        return next(
            (item.value for item in span.meaning[0].readings if item.attribute in self.landmarks), None
        )

    @cached_property
    def landmarks(self) -> set[str]:
        """The attributes whose values are mostly names of venues."""
        ontology = self._vocabulary.ontology
        return {
            attribute
            for attribute, values in ontology.values.items()
            if 2 * sum(ontology.spelling(NAME, value) is not None for value in values) > len(values)
            and attribute not in (NAME, ontology.type_attribute)
        }


def _also_named(span: Span, name: str) -> Span:
    (token,) = span.meaning
    return span._replace(meaning=(token._replace(readings=(*token.readings, Item(NAME, name))),))


def _any_of(names: Iterable[str]) -> Meaning:
    return alternatives(Item(NAME, name) for name in names)


def _with_and_without_kind(words: Words, kinds: set[str]) -> Iterator[Words]:
    words = words[1:] if words[:1] == ("the",) else words
    yield words
    if not kinds.isdisjoint(words):
        yield tuple([word for word in words if word not in kinds])
