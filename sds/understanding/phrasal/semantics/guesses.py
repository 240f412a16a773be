"""Completes the frame of a clause that the grammar made nothing of, by a guess at the clause's gist."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from sds.acts import NAME, Item
from sds.acts.wider import Paraphrase
from sds.domain import Ontology
from sds.understanding import dictionary
from sds.understanding.phrasal.forms import Words
from sds.understanding.phrasal.reviser import Gist, Guess
from sds.understanding.phrasal.semantics.frame import SemanticFrame
from sds.understanding.phrasal.semantics.paraphrases import is_matched_by_meaning
from sds.understanding.phrasal.syntax.clauses import Clause, Mood
from sds.understanding.phrasal.syntax.terms import Tag, Term
from sds.understanding.phrasal.tokens import Kind
from sds.understanding.question import Question

_DENYING = (Kind.NOT, Kind.NEED_NOT, Kind.DO_NOT_MIND, Kind.BESIDES, Tag.PAST)
_COMMANDS = frozenset({Kind.ANOTHER, Kind.MORE, Kind.REPEAT, Kind.HELP, Kind.RESTART})
_OF_THE_OFFER = (Tag.IT, Kind.IS_IT, Tag.THIS, Tag.THERE, Tag.THEIR)
_QUESTION_WORDS = frozenset({"what", "which", "who", "where", "when", "how"})


@dataclass
class GistReader:
    ontology: Ontology
    question: Question
    guess: Guess
    frames: list[SemanticFrame]
    """One for each of the turn's clauses."""

    def read(self, clauses: list[Clause], words: Words) -> None:
        """`words` are the turn's as they were said, with those that the grammar passes over."""
        for clause, own, frame in zip(clauses, _words_by_clause(words, clauses), self.frames, strict=False):
            if frame.requests or frame.strangers or frame.wider or clause.has(Kind.ATTRIBUTE):
                continue
            loose = (term for term in clause.terms if _is_left_over(term, frame))
            gist = Gist(own, tuple(word for term in loose for word in term.words), self.question)
            is_yes_no = frame.mood is Mood.CHECK
            if self._asks_of_the_offer(clause, frame):
                self._read_question(gist._replace(is_question=True, is_yes_no=is_yes_no), frame)
            elif gist.left_over and not (is_yes_no or clause.has(*_DENYING)):
                self._read_wish(gist._replace(is_told=frame.mood is Mood.TELL), frame)

    def _asks_of_the_offer(self, clause: Clause, frame: SemanticFrame) -> bool:
        """ "Where can I buy stamps?" is a new search, and "where do I pick it up?" is not."""
        opening = clause.opener.words[:2]
        is_a_command = any(not _COMMANDS.isdisjoint(other.remarks) for other in self.frames)
        if is_a_command or not self.question.has_offer:
            return False
        if frame.mood is Mood.CHECK or (clause.mood is Mood.ASK and opening[:1] != ("where",)):
            return True
        is_of_it = clause.has(*_OF_THE_OFFER) or (opening == ("where", "do") and _ends_in_its_verb(clause))
        return is_of_it and not _QUESTION_WORDS.isdisjoint(opening)

    def _read_question(self, gist: Gist, frame: SemanticFrame) -> None:
        """The nearest fact is given with no yes or no, and a noun that the domain lacks is still admitted."""
        is_answered = any(item.attribute != NAME for item in frame.items) or frame.services
        is_chat = gist.is_yes_no and gist.left_over and not frame.unknowns
        if not (is_answered or is_chat) and (item := self.guess(gist)):
            frame.requests.append(item.attribute)
            if not gist.is_yes_no:
                frame.mood = Mood.ASK
                frame.unknowns = [words for words in frame.unknowns if not _is_a_verb(words)]

    def _read_wish(self, gist: Gist, frame: SemanticFrame) -> None:
        """What is only told is a wish where the turn holds no other, as a hint is."""
        given = {
            item.attribute for other in self.frames for item in (*other.items, *other.hints) if item.value
        }
        is_unexplained = frame.mood is Mood.WISH and bool(frame.unknowns)
        is_unexplained |= not (given or self.question.has_offer)
        if is_unexplained and (item := self.guess(gist._replace(given=frozenset(given)))):
            said = " ".join(_stretch(gist.words, gist.left_over))
            name = self.ontology.spelling(NAME, str(item.value))
            is_a_landmark = name and item.attribute != self.ontology.type_attribute
            frame.add([Item(NAME if is_a_landmark else item.attribute, Paraphrase(str(item.value), said))])
            frame.mood, frame.unknowns, frame.services = Mood.WISH, [], []


def _is_left_over(term: Term, frame: SemanticFrame) -> bool:
    """A word's own match by meaning is dropped where it stands as chat does: "I must wash my clothes"."""
    return term.tag == Tag.WORD or (is_matched_by_meaning(term) and term.readings[0] not in frame.items)


def _words_by_clause(words: Words, clauses: list[Clause]) -> Iterator[Words]:
    """Cuts the turn's words where each clause's first term stands."""
    starts: list[int] = []
    at = 0
    for clause in clauses:
        places = []
        for word in (word for term in clause.terms for word in term.words):
            if word in words[at:]:
                at = words.index(word, at) + 1
                places.append(at - 1)
        starts.append(places[0] if places else at)
    return (words[start:end] for start, end in pairwise([0, *starts[1:], len(words)]))


def _ends_in_its_verb(clause: Clause) -> bool:
    """As "where do we meet?" does."""
    return sum(term.tag != Tag.STOP for term in clause.terms) == 2


def _stretch(words: Words, some: Words) -> Words:
    """The words from the first of some to the last."""
    places = [at for at, word in enumerate(words) if word in some]
    return words[places[0] : places[-1] + 1] if places else some


def _is_a_verb(words: str) -> bool:
    return dictionary.category(words).startswith("verb")
