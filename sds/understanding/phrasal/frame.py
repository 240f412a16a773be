"""Fills a frame, as Phoenix does, from an utterance's phrases and the question that it answers."""

from dataclasses import dataclass, field

from sds.acts import DONTCARE, NAME, Item
from sds.domain import Ontology
from sds.understanding.phrasal.patterns import Mention, Pattern, Phrase
from sds.understanding.phrasal.tokens import Kind, Token
from sds.understanding.phrasal.vocabulary import NO, is_yes_no
from sds.understanding.question import Question

_ORDINALS = {Kind.FIRST: 0, Kind.SECOND: 1, Kind.THIRD: 2, Kind.LAST: -1}
_MOODS = (Kind.WANT, Kind.WHAT_ABOUT, Kind.WHAT, Kind.QUERY, Kind.IS_IT)
_MOST_ITEMS = 40
"""No caller says more. With the bound, a pasted page is still read in linear time."""


@dataclass
class SemanticFrame:
    ontology: Ontology
    question: Question
    items: list[Item] = field(default_factory=list)
    requests: list[str] = field(default_factory=list)
    in_passing: list[str] = field(default_factory=list)
    """Searchable attributes named outside a question, as in "somewhere with a good view"."""
    remarks: set[Kind] = field(default_factory=set)
    answer: Kind | None = None
    """The caller's yes or no, if it came before any value."""
    checking: bool = False
    """Whether the last value came in a yes/no question."""
    latest: Kind | None = None
    """The last token read, if it was a remark."""
    _mood: Kind | None = None
    _asking: bool = False
    _correcting: bool = False
    _topic: tuple[str, ...] = ()
    _weak: list[Item] = field(default_factory=list)

    def fill(self, phrases: list[Phrase]) -> None:
        is_search = any(
            mention.value and not mention.value.weak and NAME not in mention.value.attributes
            for phrase in phrases
            for mention in phrase.mentions
        )
        for phrase in phrases:
            if phrase.pattern == Pattern.REMARK:
                self._remark(phrase.tokens[0])
                continue
            if phrase.mentions:
                self._values(phrase, is_search)
            else:
                self._topics(phrase)
            self.latest = None
        self.checking |= self.latest == Kind.IS_IT and Kind.WANT not in self.remarks and not self.requests
        self.items = self.items or list(dict.fromkeys(self._weak))

    def _remark(self, token: Token) -> None:
        kind = token.kind
        if kind == Kind.ANY_THERE:
            kind = Kind.WHAT_ABOUT if self.question.has_offer else Kind.WANT
        self.latest = kind
        self.remarks.add(kind)
        if kind in _MOODS:
            self._mood, self._asking = kind, kind != Kind.WANT
        if kind == Kind.QUERY:
            self._request(token)
        elif kind in (Kind.YES, Kind.NO) and not self.items:
            self.answer = kind
        elif kind in (Kind.NO, Kind.SORRY):
            self._correcting = bool(self.items)
        elif kind in _ORDINALS and self.question.options[_ORDINALS[kind] :]:
            self._weak.append(
                self.question.options[_ORDINALS[kind]]._replace(negated=Kind.NOT in self.remarks)
            )

    def _values(self, phrase: Phrase, is_search: bool) -> None:
        """In "by A or B" and "three or four wheels", one cue or noun serves every value."""
        cue, noun = phrase.mentions[0].cue, phrase.mentions[-1].noun
        shared = (*(cue.attributes if cue else ()), *(noun.attributes if noun else ()))
        by_name = phrase.pattern == Pattern.EXCLUSION or self._expects_name(is_search)
        items = [item for mention in phrase.mentions if (item := self._read(mention, shared, by_name))]
        if cue and not items and phrase.pattern == Pattern.WAIVER:
            items = [cue.readings[0]]
        if items:
            self._add([item for item in items if item.attribute == items[0].attribute], phrase.pattern)
        for item in items:
            if item.attribute != items[0].attribute:
                self._add([item], Pattern.STATEMENT)

    def _expects_name(self, is_search: bool) -> bool:
        """A landmark is meant by name as the subject of a question, or when nothing else is sought."""
        if any(item.attribute != self.ontology.type_attribute for item in self.items):
            return False
        is_answer = self.question.asked or self.question.checked
        return bool(self.requests) or self.latest == Kind.IS or not (is_search or is_answer)

    def _read(self, mention: Mention, shared: tuple[str, ...], by_name: bool) -> Item | None:
        cue, value, noun = mention
        if value is None:
            return None
        for attributes in (*(token.attributes for token in (cue, noun) if token), shared, self._topic):
            if item := value.reading(attributes):
                return item
        answer = value.reading(self.question.asked) or value.reading(self.question.checked)
        if value.weak:
            self._weak += [answer] if answer else []
            return None
        name = value.reading((NAME,))
        other = answer or next((item for item in value.readings if item != name), None)
        if cue:  # "A stall by the Crown" asks for no Crown, and "by my tent" for no tent.
            is_second_type = other and other.attribute == self.ontology.type_attribute and self._has(other)
            return None if is_second_type else other
        return (name or other) if by_name or not other else other

    def _has(self, like: Item) -> bool:
        return any(item.attribute == like.attribute for item in self.items)

    def _note_question(self) -> None:
        """A bare "is" or "does" opens a yes/no question only before its subject."""
        if self.latest == Kind.IS and self._mood is None and not self.items:
            self._mood, self._asking = Kind.IS_IT, True

    def _add(self, items: list[Item], pattern: Pattern) -> None:
        attribute = items[0].attribute
        is_subject = attribute in (NAME, self.ontology.type_attribute)
        if is_subject:
            self._note_question()
        if self._mood == Kind.IS_IT and attribute in self._topic:
            self.requests = [request for request in self.requests if request not in self._topic]
        if pattern == Pattern.WAIVER:
            items = [Item(attribute, DONTCARE)]
        elif pattern != Pattern.STATEMENT:
            self.items = [old for old in self.items if old not in items]
            items = [self._opposite(item) for item in items]
        elif self._correcting:
            self.items = [old for old in self.items if old.attribute != attribute or old.negated]
        if pattern == Pattern.EXCLUSION and attribute == NAME:
            self.remarks.add(Kind.ANOTHER)
        self.items = list(dict.fromkeys([*self.items, *items]))[-_MOST_ITEMS:]
        self.checking = self._mood == Kind.IS_IT and (attribute != NAME or self.checking or not self.requests)
        self._asking &= is_subject
        self._correcting, self._topic = False, ()

    def _opposite(self, item: Item) -> Item:
        if is_yes_no(self.ontology, item.attribute):
            return Item(item.attribute, self.ontology.spelling(item.attribute, NO))
        return item._replace(negated=True)

    def _topics(self, phrase: Phrase) -> None:
        topics = [token for token in phrase.tokens if token.readings]
        searchable = tuple(key for key in self.ontology.values if key != NAME)
        waives = phrase.has(Kind.DO_NOT_MIND) or (
            phrase.pattern != Pattern.TOPIC and self._mood != Kind.IS_IT
        )
        if topics:
            self._note_question()
        else:
            self.remarks.add(phrase.tokens[0].kind)
        for token in topics:
            self._topic, item = token.attributes, token.reading(searchable)
            if item and waives:
                self._add([item], Pattern.WAIVER)
            elif item and not self._asking:
                self.in_passing.append(self._wanted(token))
            elif phrase.pattern in (Pattern.TOPIC, Pattern.INDIFFERENCE) or not waives:
                self._request(token)

    def _request(self, token: Token) -> None:
        self._asking = True
        if (attribute := self._wanted(token)) not in self.requests:
            self.requests.append(attribute)

    def _wanted(self, token: Token) -> str:
        """Of an exact fact and the class that one searches by, a question is after the fact."""
        return min(token.attributes, key=lambda attribute: attribute in self.ontology.values)
