"""Reads a clause's values and attributes, with the negations and choices that the Lark grammar finds."""

from collections.abc import Iterator
from dataclasses import dataclass

from sds.acts import DONTCARE, NAME, NONE, Bounds, Item
from sds.acts.bounds import Limit
from sds.domain import Ontology
from sds.domain.purposes import Purpose, attributes_for
from sds.understanding.phrasal.patterns import Mention, Pattern, Phrase
from sds.understanding.phrasal.semantics.frame import SemanticFrame
from sds.understanding.phrasal.syntax.clauses import Mood
from sds.understanding.phrasal.syntax.terms import Tag, Term, term_at
from sds.understanding.phrasal.tokens import Kind, Meaning, Token
from sds.understanding.phrasal.vocabulary import NO, YES, is_yes_no
from sds.understanding.question import Question

_OPPOSITE_SIGNS = {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def tokens_of(terms: list[Term]) -> Meaning:
    """What the patterns see: no words of syntax, and each attribute marked for what it does."""
    tokens: list[Token] = []
    for at, term in enumerate(terms):
        before = tokens[-1] if tokens else Token(Kind.FILLER)
        if term.tag == Tag.COMMA and before.kind != Kind.ATTRIBUTE:
            is_list = term_at(terms, at + 1).is_value and term_at(terms, at + 2).is_a(Tag.COMMA, Kind.OR)
            tokens.append(Token(Kind.OR if is_list else Kind.PAUSE, weak=is_list))
        elif term.kind == Kind.ATTRIBUTE and before.kind == Kind.VALUE and _is_its_noun(term, before):
            tokens.append(Token(Kind.NOUN, term.readings))
        elif term.kind == Kind.VALUE:
            tokens += _choices(term)
        elif term.kind == Kind.OR:
            tokens.append(Token(Kind.OR, weak=term.words not in (("or",), ("nor",))))
        elif term.kind not in (Kind.FILLER, Kind.IS):
            tokens.append(term.token)
    return tuple(tokens)


def _is_its_noun(noun: Term, value: Token) -> bool:
    """ "A flexible fare" gives the `fare_type`, and doesn't ask for the `fare`."""
    return bool(value.reading((*noun.attributes, *(f"{attribute}_type" for attribute in noun.attributes))))


def _choices(term: Term) -> Iterator[Token]:
    """Several readings of one attribute are alternatives, such as the branches of a chain."""
    if len(set(term.attributes)) == len(term.readings):
        yield term.token
        return
    for at, item in enumerate(term.readings):
        yield from (Token(Kind.OR), Token(Kind.VALUE, (item,)))[not at :]


def _leaves_out_a_range(items: list[Item]) -> bool:
    """As "not between 40 and 80" and "under 40 or over 80" do."""
    bounds = [item.value for item in items if isinstance(item.value, Bounds)]
    is_denied = any(item.negated and item.value in bounds for item in items)
    return is_denied or Bounds.of(limit for own in bounds for limit in own.limits).is_empty


def _can_be_lacked(attribute: str) -> bool:
    """A bar may have no music, but "no price range" says that any will do."""
    return not any(attributes_for(purpose, [attribute]) for purpose in (Purpose.PRICE, Purpose.LOCALITY))


@dataclass
class ConstraintReader:
    """Fills one clause's frame. An attribute whose token is weak was only named in passing."""

    ontology: Ontology
    question: Question
    frame: SemanticFrame
    expects_name: bool
    """Whether a landmark is meant by name, and not as something to be near."""
    _corrects: bool = False
    _topic: tuple[str, ...] = ()

    def read(self, phrases: list[Phrase]) -> None:
        for phrase in phrases:
            if phrase.pattern == Pattern.REMARK:
                self._remark(phrase.tokens[0])
            elif phrase.mentions:
                self._values(phrase)
            else:
                self._topics(phrase)

    def _remark(self, token: Token) -> None:
        self.frame.remarks.add(token.kind)
        if token.kind == Kind.QUERY and self.frame.mood is not Mood.TELL:
            self._request(token)
        elif token.kind in (Kind.NO, Kind.SORRY):
            self._corrects = True

    def _values(self, phrase: Phrase) -> None:
        """In "by A or B" and "three or four wheels", one cue or noun serves every value."""
        cue, noun = phrase.mentions[0].cue, phrase.mentions[-1].noun
        shared = (*(cue.attributes if cue else ()), *(noun.attributes if noun else ()))
        by_name = phrase.pattern == Pattern.EXCLUSION or self.expects_name
        items = [item for mention in phrase.mentions if (item := self._read(mention, shared, by_name))]
        is_any_of_them = (
            self.frame.remarks == {Kind.ANY} and self.frame.mood is Mood.TELL
        )  # "Any parking is fine"
        is_waived = phrase.has(Kind.DO_NOT_MIND) or is_any_of_them
        if is_waived and items and is_yes_no(self.ontology, items[-1].attribute):
            items[-1] = Item(items[-1].attribute, DONTCARE)
        elif phrase.has(Kind.DO_NOT_MIND):
            self.frame.remarks.add(Kind.DO_NOT_MIND)
        if cue and not items and phrase.pattern == Pattern.WAIVER:
            items = [cue.readings[0]]
        if items:
            self._add([item for item in items if item.attribute == items[0].attribute], phrase.pattern)
        # "Not Thai or expensive" denies both, and "not Thai and cheap" only the first.
        is_neither = not any(token.kind == Kind.OR and token.weak for token in phrase.tokens)
        for item in items:
            if item.attribute != items[0].attribute:
                is_feature = is_yes_no(self.ontology, item.attribute) and is_yes_no(
                    self.ontology, items[0].attribute
                )
                self._add([item], phrase.pattern if is_feature or is_neither else Pattern.STATEMENT)

    def _read(self, mention: Mention, shared: tuple[str, ...], by_name: bool) -> Item | None:
        cue, value, noun = mention
        if value is None:
            return None
        for attributes in (*(token.attributes for token in (cue, noun) if token), shared, self._topic):
            if item := value.reading(attributes):
                return item
        answer = value.reading(self.question.asked) or value.reading(self.question.checked)
        if value.weak:
            self.frame.guesses += [answer] if answer else []
            return None
        name = value.reading((NAME,))
        other = answer or next((item for item in value.readings if item != name), None)
        return (name or other) if (by_name and not cue) or not other else other

    def _add(self, items: list[Item], pattern: Pattern) -> None:
        attribute = items[0].attribute
        if attribute in self._topic:
            self.frame.requests = [request for request in self.frame.requests if request not in self._topic]
        if pattern == Pattern.WAIVER:
            items = [Item(attribute, DONTCARE)]
        elif pattern != Pattern.STATEMENT:
            items = [self._opposite(item) for item in items]
        if pattern == Pattern.EXCLUSION and attribute == NAME:
            self.frame.remarks.add(Kind.ANOTHER)
        if _leaves_out_a_range(items):
            self.frame.unknowns.append("leaving out a range")  # The act language has no "not between".
            items = []
        self.frame.add(items, self._corrects)
        self._corrects, self._topic = False, ()

    def _opposite(self, item: Item) -> Item:
        attribute, value, _ = item
        if isinstance(value, Bounds) and len(limits := list(value.limits)) == 1:
            return Item(attribute, Bounds.of([Limit(_OPPOSITE_SIGNS[limits[0].sign], limits[0].number)]))
        if is_yes_no(self.ontology, attribute):
            other = NO if value == self.ontology.spelling(attribute, YES) else YES
            if spelling := self.ontology.spelling(attribute, other):
                return Item(attribute, spelling)
        return item._replace(negated=True)

    def _topics(self, phrase: Phrase) -> None:
        topics = [token for token in phrase.tokens if token.readings]
        is_question = self.frame.mood in (Mood.CHECK, Mood.ASK)
        waives = phrase.has(Kind.DO_NOT_MIND) or (phrase.pattern != Pattern.TOPIC and not is_question)
        waived = [key for key in self._topic if key in self.ontology.values and key != NAME]
        if not topics and waives and waived and phrase.pattern == Pattern.WAIVER:
            self._add([Item(waived[0])], Pattern.WAIVER)  # "The colour doesn't matter if you're short"
        elif not topics:
            self.frame.remarks.add(phrase.tokens[0].kind)
        for token in topics:
            self._topic = token.attributes
            item = token.reading(tuple(key for key in self.ontology.values if key != NAME))
            if (
                item
                and phrase.pattern == Pattern.DENIAL
                and waives
                and not token.weak
                and _can_be_lacked(item.attribute)
            ):
                self._add([Item(item.attribute, NONE)], Pattern.STATEMENT)
            elif item and waives:
                self._add([item], Pattern.WAIVER)
            elif token.weak:
                self.frame.in_passing += [self._wanted(token)] if item else []
            elif phrase.pattern in (Pattern.TOPIC, Pattern.INDIFFERENCE) or not waives:
                self._request(token)

    def _request(self, token: Token) -> None:
        if (attribute := self._wanted(token)) not in self.frame.requests:
            self.frame.requests.append(attribute)

    def _wanted(self, token: Token) -> str:
        """Of an exact fact and the class that one searches by, a question is after the fact."""
        return min(token.attributes, key=lambda attribute: attribute in self.ontology.values)
