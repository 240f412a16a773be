"""Samples what callers might say, for Vosk's language model and Whisper's prompt."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from sds.acts import NAME, Act, ActType
from sds.domain import Domain
from sds.understanding.names.spoken import ways_to_say
from sds.understanding.phrasal.phrasebook import Phrasebook
from sds.understanding.phrasal.vocabulary import Role, Vocabulary
from sds.understanding.question import Question
from sds.understanding.sampling.stock import stock_of
from sds.understanding.sampling.writer import PLACEHOLDER, Knows, Writer
from sds.words import normalise

# How often each rule of sentences.lark follows each kind of system act.
_WIDER_SEARCH = Counter(
    survey=6, ranked=6, bounded=5, described=5, two_goals=2, open_search=2, near_name=3, on_street=3
)
_WIDER_QUESTION = Counter(
    two_questions=6, feature=6, reference=7, relative=6, comparison=4, hours=4, service=4
)
_OPENING = Counter(search=200, by_name=10, control=10, service=2) + _WIDER_SEARCH
_ANSWERING = Counter(answer=120, indifferent=30, search=30, control=10, survey=6, ranked=2)
_CHOOSING = Counter(answer=120, ordinal=30, indifferent=10, no=10, search=10, control=10)
_CONFIRMING = Counter(yes=100, no=40, yes_and=20, correction=40, search=10, control=10)
_AFTER_OFFER = (
    Counter(request=60, question=40, check=20, another=20, closing=40, search=30, instead=10)
    + _WIDER_QUESTION
)
_AFTER_LIST = Counter(
    ordinal=30, reference=40, comparison=20, by_name=20, another=20, search=20, answer=20, closing=10
)
_AFTER_NO_MATCH = Counter(
    search=80, instead=60, answer=20, indifferent=20, yes=10, no=10, closing=10, survey=10
)
_ANYWHERE = (
    _AFTER_OFFER
    + _WIDER_SEARCH
    + Counter(
        search=90,
        answer=40,
        by_name=40,
        yes=30,
        no=10,
        yes_and=10,
        correction=20,
        indifferent=20,
        instead=10,
        control=20,
    )
)
_MOST_NAMES = 1000


class Sampler:
    def __init__(self, vocabulary: Vocabulary, domain: Domain) -> None:
        self._vocabulary, self._stock = vocabulary, stock_of(domain)
        lacking = {placeholder for placeholder, words in self._stock.items() if not words}
        self._templates = {
            kind: [template for template in templates if lacking.isdisjoint(PLACEHOLDER.findall(template))]
            for kind, templates in Phrasebook(Path(__file__).with_name("sentences.lark")).rules().items()
        }

    def sample(
        self, rng: random.Random, count: int, system_act: Act | None, knows: Knows | None
    ) -> list[str]:
        question = Question.of(system_act, self._vocabulary.ontology)
        likely = _likely_kinds(system_act, question)
        kinds = [kind for kind in likely if self._templates[kind]]
        writer = Writer(self._vocabulary, self._stock, rng, question, knows)
        drawn = rng.choices(kinds, [likely[kind] for kind in kinds], k=count)
        return [writer.sentence(rng.choice(self._templates[kind])) for kind in drawn]

    def phrases(self, knows: Knows | None) -> list[str]:
        values, listed = self._vocabulary.ontology.values, self._vocabulary.listed
        groups = [own for attribute, own in values.items() if attribute != NAME]
        groups += [own for (role, _), own in listed.items() if role != Role.SAY]
        others = [
            *(normalise(phrase) for group in groups for phrase in group),
            *self._stock["described"],
            *self._stock["street"],
        ]
        names = [said for name in values.get(NAME, ()) for said in ways_to_say(name)]
        if knows:
            others, names = ([p for p in group if all(map(knows, p.split()))] for group in (others, names))
            names = list(_with_new_words(names)) if len(names) > _MOST_NAMES else names
        return list(filter(None, dict.fromkeys([*others, *names])))


def _with_new_words(names: list[str]) -> Iterator[str]:
    """Enough of the names to hold all their words. A city's whole list would outweigh the sentences."""
    seen: set[str] = set()
    for name in names:
        if not seen.issuperset(name.split()):
            seen.update(name.split())
            yield name


def _likely_kinds(act: Act | None, question: Question) -> Mapping[str, int]:
    if act is None:
        return _ANYWHERE
    if question.options:
        return _CHOOSING
    if question.asked:
        return _ANSWERING
    if act.type == ActType.CONFIRM:
        return _CONFIRMING
    if question.has_list:
        return _AFTER_LIST
    if act.is_no_match:
        return _AFTER_NO_MATCH
    if act.venue or act.type == ActType.REQMORE:
        return _AFTER_OFFER
    return _OPENING if act.type in (ActType.HELLO, ActType.REQUEST, ActType.HELP) else _ANYWHERE
