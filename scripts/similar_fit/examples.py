"""Finds the choices that matching by meaning faces in labelled turns, and which candidates were meant."""

from collections.abc import Iterator
from typing import NamedTuple

from sds.acts import Item
from sds.acts.wider import MENTIONS
from sds.understanding.phrasal.decoder import PhrasalDecoder
from sds.understanding.phrasal.lexer import Lexer
from sds.understanding.phrasal.meanings import meanings
from sds.understanding.phrasal.reviser import Context, Gist
from sds.understanding.phrasal.syntax.punctuation import words_and_marks
from sds.understanding.phrasal.vocabulary import read_vocabulary
from sds.understanding.question import Question
from sds.understanding.revisers import Revisers
from sds.understanding.setting import Setting
from sds.understanding.similar.gists import model_for
from sds.understanding.similar.odds import Candidate
from sds.understanding.similar.runs import left_over_runs
from similar_fit.subjects import Subject, Turn


class Example(NamedTuple):
    model: str
    """`words`, `wishes` or `questions`."""
    subject: str
    turn: Turn
    words: str
    candidates: list[Candidate]

    @property
    def right(self) -> list[bool]:
        return [candidate.item in self.turn.meant for candidate in self.candidates]


class Finder:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        vocabulary = read_vocabulary(subject.domain)
        self._table = meanings(vocabulary)
        self._revisers = Revisers.of(vocabulary, self._table, subject.domain.venues)

    def of_words(self) -> Iterator[Example]:
        """A value that the grammar has found already labels no other word of the turn."""
        subject, lexer = self._subject, Lexer(self._table)
        for turn in subject.turns:
            context = Context(turn.text, Question.of(turn.system_act, subject.domain.ontology), typed=True)
            spans = lexer.spans(words_and_marks(turn.text)[0])
            for reviser in self._revisers[:-1]:
                spans, _ = max(reviser.revise(spans, context), key=lambda version: version[1])
            found = {item for span in spans for token in span.meaning for item in token.readings}
            for start, end in left_over_runs(spans):
                setting = Setting.around(spans, start, end)
                candidates = [
                    candidate
                    for candidate in self._revisers.paraphrases.candidates(setting, context)
                    if subject.labels_mentions or candidate.item.attribute != MENTIONS
                ]
                if candidates and not any(candidate.item in turn.meant & found for candidate in candidates):
                    yield Example("words", subject.name, turn, " ".join(setting.words), candidates)

    def of_clauses(self) -> Iterator[Example]:
        """The clauses that the decoder would guess at. What it finds without guessing labels none of them."""
        subject, gists = self._subject, self._revisers.gists(self._subject.domain.ontology)
        unexplained: list[Gist] = []
        decoder = PhrasalDecoder(subject.domain, self._table, self._revisers, unexplained.append)
        for turn in subject.turns:
            unexplained.clear()
            acts = decoder.decode([(turn.text, 1.0)], turn.system_act, typed=True)
            found = {item.attribute for act, _ in acts for part in act.parts for item in part.items}
            rest: set[Item] = {item for item in turn.meant if item.attribute not in found}
            for gist in unexplained:
                if candidates := gists.candidates(gist):
                    own = turn._replace(meant=frozenset(rest))
                    yield Example(model_for(gist), subject.name, own, " ".join(gist.words), candidates)
