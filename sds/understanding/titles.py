"""Tells a title from ordinary talk: an album may be called Home, Listen or Thank You."""

from collections.abc import Iterator
from functools import cached_property

from sds.acts import NAME, Item
from sds.domain import Ontology
from sds.understanding import dictionary
from sds.understanding.phrasal.forms import Words, standard
from sds.understanding.phrasal.lexer import Lexer, Span
from sds.understanding.phrasal.qualities import leads_of, title_attributes
from sds.understanding.phrasal.reviser import Context, Versions
from sds.understanding.phrasal.syntax.clauses import REMARKS
from sds.understanding.phrasal.tokens import Kind, Token
from sds.understanding.setting import Setting, has_own_capitals, kinds_of, words_of

_USES_OF_A_RARE_WORD = 3
"""A word that WordNet's texts have more often than this is likelier to be talk than a title."""
_NAMING = ("called", "named", "titled")
_MOST_SPANS = 200
"""No caller gives a title so late in a turn."""


class Titles:
    """A title of everyday words, or of one common word, counts only where the sentence calls for one.

    The lexer has no phrase for the first sort, which is added here, and the second sort is taken away.
    """

    def __init__(self, ontology: Ontology, lexer: Lexer) -> None:
        self._ontology, self._lexer = ontology, lexer
        self._attributes = title_attributes(ontology)

    def revise(self, spans: list[Span], context: Context) -> Versions:
        if self._attributes:
            spans = self._with_everyday_titles(spans[:_MOST_SPANS], context) + spans[_MOST_SPANS:]
            spans = [self._judged(Setting.around(spans, at, at + 1), context) for at in range(len(spans))]
        return [(spans, 1.0)]

    def _with_everyday_titles(self, spans: list[Span], context: Context) -> list[Span]:
        words = words_of(spans)
        for start, end in self._everyday_runs(words):
            before, inside, after = map(self._lexer.spans, (words[:start], words[start:end], words[end:]))
            setting = Setting(before, inside, after, words[start:end])
            is_a_remark = len(inside) == 1 and not kinds_of(inside).isdisjoint(REMARKS)
            is_repeated = end - start == 1 and words.count(words[start]) > 1
            called_for = tuple(
                item
                for item in self._everyday[setting.words]
                if _is_led_up_to(item, setting)
                or (item.attribute in context.question.asked and not after)
                or (has_own_capitals(str(item.value), context.text) and not (is_a_remark or is_repeated))
            )
            if called_for:
                title = Span(setting.words, (Token(Kind.VALUE, called_for),))
                return [*before, title, *self._with_everyday_titles(after, context)]
        return spans

    def _everyday_runs(self, words: Words) -> Iterator[tuple[int, int]]:
        """Where the words spell such a title, the earliest and then the longest first."""
        for start in range(len(words)):
            ends = range(min(start + self._longest, len(words)), start, -1)
            yield from ((start, end) for end in ends if words[start:end] in self._everyday)

    def _judged(self, setting: Setting, context: Context) -> Span:
        """After an offer, a title that is also a name may be either, as a song and its album are."""
        (span,) = setting.inside
        if len(span.meaning) != 1 or span.meaning[0].kind != Kind.VALUE:
            return span
        (token,) = span.meaning
        readings = [
            item
            for item in token.readings
            if item.attribute not in self._attributes or _is_meant(item, setting, context)
        ]
        titles = [str(item.value) for item in readings if item.attribute in self._attributes]
        is_a_search = Kind.ANOTHER in kinds_of(setting.before) or not context.question.has_offer
        if titles and not is_a_search and (name := self._ontology.spelling(NAME, titles[0])):
            readings.append(Item(NAME, name))
        return Span(span.words, (token._replace(readings=tuple(readings)),) if readings else ())

    @cached_property
    def _everyday(self) -> dict[Words, list[Item]]:
        """The titles that the lexer doesn't know as such."""
        found: dict[Words, list[Item]] = {}
        for attribute in self._attributes:
            for value in self._ontology.values[attribute]:
                words, item = standard(value), Item(attribute, value)
                known = (token.readings for span in self._lexer.spans(words) for token in span.meaning)
                if words and not any(item in readings for readings in known):
                    found.setdefault(words, []).append(item)
        return found

    @cached_property
    def _longest(self) -> int:
        return max(map(len, self._everyday), default=0)


def _is_meant(title: Item, setting: Setting, context: Context) -> bool:
    uses = sum(sense.uses for sense in dictionary.senses(setting.words[0]) if not sense.is_proper)
    if len(setting.words) > 1 or uses <= _USES_OF_A_RARE_WORD or title.attribute in context.question.asked:
        return True
    is_before_its_noun = _names(setting.after[:1], title.attribute)
    return (
        is_before_its_noun
        or _is_led_up_to(title, setting)
        or has_own_capitals(str(title.value), context.text)
    )


def _is_led_up_to(title: Item, setting: Setting) -> bool:
    """As in "the album Home", "an album called Home" and "from Home"."""
    if _names(setting.inside[-1:], title.attribute):
        return False  # "From the album" is not from The Album.
    is_led = (setting.previous_word,) in leads_of(title.attribute)
    return is_led or setting.previous_word in _NAMING or _names(setting.before[-1:], title.attribute)


def _names(spans: list[Span], attribute: str) -> bool:
    nouns = (token for span in spans for token in span.meaning if token.kind == Kind.ATTRIBUTE)
    return any(attribute in noun.attributes for noun in nouns)
