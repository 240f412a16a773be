"""The reviser that matches left-over words by their meaning."""

import threading
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from sds.acts import Item
from sds.acts.wider import Paraphrase
from sds.domain import Venues
from sds.understanding.names.finder import NameFinder
from sds.understanding.phrasal.forms import Words
from sds.understanding.phrasal.lexer import Span
from sds.understanding.phrasal.reviser import Context, Versions
from sds.understanding.phrasal.tokens import Kind, Meaning, Token
from sds.understanding.phrasal.vocabulary import NO, Vocabulary
from sds.understanding.setting import Setting
from sds.understanding.similar.encoder import shared_encoder
from sds.understanding.similar.guards import Guards
from sds.understanding.similar.likeness import Likeness, Likenesses
from sds.understanding.similar.mentions import Mentions
from sds.understanding.similar.odds import LEAST_PROBABILITY, Candidate, fitted_weights, likeliest
from sds.understanding.similar.placing import placing
from sds.understanding.similar.runs import left_over_runs
from sds.understanding.similar.targets import targets_of

_LEAST_HEARD = 0.4
"""Heard words need less than typed ones, since they keep their doubt."""
_MOST_IN_A_TURN = 2


class _Choice(NamedTuple):
    probability: float
    start: int
    end: int
    item: Item


class Paraphrases:
    """A run's candidates compete with each other and with "none of these", in a fitted log-linear model."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        table: Mapping[Words, Meaning],
        venues: Venues,
        names: NameFinder,
        mentions: Mentions,
    ) -> None:
        self._vocabulary, self._table, self._venues = vocabulary, table, venues
        self._names, self._guards = names, Guards(vocabulary.ontology, names, mentions)
        self._preparing = threading.Lock()

    def prepare(self) -> Likenesses | None:
        """Loads the model and encodes the domain, if that is not done yet."""
        with self._preparing:
            return self._likenesses

    def revise(self, spans: list[Span], context: Context) -> Versions:
        """Typed words are taken for their best match or left alone. Heard ones keep their doubt."""
        versions = [(spans, 1.0)]
        for probability, start, end, item in self._choices(spans, context):
            sure = 1.0 if context.typed else probability
            versions = [
                version
                for old, p in versions
                for version in ((self._with(old, start, end, item), p * sure), (old, p * (1 - sure)))
                if version[1]
            ]
        return versions

    def candidates(self, setting: Setting, context: Context) -> list[Candidate]:
        likenesses = self.prepare()
        found = likenesses.of(" ".join(setting.words)) if likenesses else []
        return [
            Candidate(
                self._item(likeness), likeness.features | placing(likeness.target, setting, context.question)
            )
            for likeness in found
            if self._guards.allow(likeness, setting, context)
        ]

    @cached_property
    def _likenesses(self) -> Likenesses | None:
        known = {
            words[0]
            for words, meaning in self._table.items()
            if len(words) == 1 and meaning[0].kind not in (Kind.ATTRIBUTE, Kind.HINT)
        }
        noun = self._vocabulary.ontology.entity
        encoder, targets = shared_encoder(), targets_of(self._vocabulary, self._venues, known)
        return Likenesses(targets, noun, encoder) if encoder and targets else None

    def _item(self, likeness: Likeness) -> Item:
        item = likeness.target.item
        no = self._vocabulary.ontology.spelling(item.attribute, NO)
        return item._replace(value=no) if likeness.is_opposite else item

    def _choices(self, spans: list[Span], context: Context) -> list[_Choice]:
        """The best runs that don't overlap, the last first. A longer run takes over a word that agrees."""
        least = LEAST_PROBABILITY if context.typed else _LEAST_HEARD
        likely = sorted(
            (c for c in self._best_of_runs(spans, context) if c.probability >= least),
            reverse=True,
            key=lambda c: c.probability,
        )
        chosen: list[_Choice] = []
        for best in likely:
            agreeing = (
                c for c in likely if c.item == best.item and c.start <= best.start < best.end <= c.end
            )
            _, start, end, _ = max(agreeing, key=lambda choice: choice.end - choice.start)
            if len(chosen) < _MOST_IN_A_TURN and all(end <= c.start or c.end <= start for c in chosen):
                chosen.append(best._replace(start=start, end=end))
        return sorted(chosen, key=lambda choice: -choice.start)

    def _best_of_runs(self, spans: list[Span], context: Context) -> Iterator[_Choice]:
        for start, end in left_over_runs(spans):
            setting = Setting.around(spans, start, end)
            if context.faint.isdisjoint(setting.words) and (candidates := self.candidates(setting, context)):
                item, probability = likeliest(candidates, fitted_weights("words"))
                yield _Choice(probability, start, end, item)

    def _with(self, spans: list[Span], start: int, end: int, item: Item) -> list[Span]:
        setting = Setting.around(spans, start, end)
        if item.value is None:
            return setting.with_meaning((Token(Kind.ATTRIBUTE, (item,)),))
        for span in setting.inside:
            if span.meaning and item in span.meaning[0].readings:
                return setting.with_meaning(span.meaning)  # "Pop music" is no paraphrase of pop.
        revised = setting.with_meaning(paraphrase(setting.words, item))
        revised[start] = self._names.with_own_name(revised[start])
        return revised


def paraphrase(said: Words, *items: Item) -> Meaning:
    """The meaning of words that were taken for a value, of any of these attributes."""
    readings = (item._replace(value=Paraphrase(item.value or "", " ".join(said))) for item in items)
    return (Token(Kind.VALUE, tuple(readings)),)
