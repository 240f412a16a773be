"""The reviser that finds the place for an errand: one catches a train at a railway station."""

from collections.abc import Iterator, Mapping

from sds.acts import Item
from sds.acts.wider import MENTIONS
from sds.understanding import dictionary
from sds.understanding.names.finder import NameFinder
from sds.understanding.phrasal.forms import Words, standard
from sds.understanding.phrasal.lexer import Span
from sds.understanding.phrasal.reviser import Context, Versions
from sds.understanding.phrasal.tokens import Kind, Meaning
from sds.understanding.setting import Setting, kinds_of
from sds.understanding.similar.mentions import Mentions
from sds.understanding.similar.paraphrases import paraphrase

_PLACES = ("station", "office", "shop", "store", "theater")
"""The dictionary joins these to a thing or a deed, to name the place for it."""
_BEFORE_A_VERB = ("i", "we", "you", "to")
_ARTICLES = ("a", "an", "the", "some", "my")
_MOST_SPANS = 20
"""A longer turn is about more than one errand."""


class Errands:
    def __init__(self, table: Mapping[Words, Meaning], names: NameFinder, mentions: Mentions) -> None:
        self._table, self._names, self._mentions = table, names, mentions

    def revise(self, spans: list[Span], context: Context) -> Versions:
        """Beside a value, as in "a cafe before I catch a train", an errand is only a circumstance."""
        if len(spans) <= _MOST_SPANS and kinds_of(spans).isdisjoint((Kind.VALUE, Kind.HINT, Kind.BYE)):
            for at in range(1, len(spans) - 2):
                setting = Setting.around(spans, at, at + 3)
                if _is_an_errand(setting) and (item := next(self._places_for(setting), None)):
                    revised = setting.with_meaning(paraphrase(setting.words, item))
                    revised[at] = self._names.with_own_name(revised[at])
                    return [(revised, 1.0)]
        return [(spans, 1.0)]

    def _places_for(self, errand: Setting) -> Iterator[Item]:
        """The values that name such a place, and then the words of a name or a description that do."""
        compounds = [f"{word} {place}" for word in reversed(errand.left_over) for place in _PLACES]
        concepts = [sense.concept for compound in compounds for sense in dictionary.senses(compound)[:1]]
        wordings = [standard(word) for concept in concepts for word in dictionary.words_for(concept)]
        for words in wordings:
            yield from (token.readings[0] for token in self._table.get(words, ()) if token.kind == Kind.VALUE)
        yield from (Item(MENTIONS, value) for value in map(self._mentions.literal, wordings) if value)


def _is_an_errand(setting: Setting) -> bool:
    """Whether the run is a verb, an article and a whole noun that the domain has no meaning for."""
    verb, article, noun = setting.inside
    is_verb = any(sense.part_of_speech == "verb" for sense in dictionary.senses(verb.words[-1]))
    is_whole_noun = not noun.meaning and all(span.meaning for span in setting.after[:1])
    is_placed = setting.previous_word in _BEFORE_A_VERB and article.words[-1] in _ARTICLES
    return is_verb and is_whole_noun and is_placed
