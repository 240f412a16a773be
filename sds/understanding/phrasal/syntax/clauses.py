"""Divides a sentence into clauses, and tells wishes from questions and from what is merely told."""

from dataclasses import dataclass, field
from enum import Enum, auto

from sds.understanding.phrasal.syntax.terms import NOTHING, Tag, Term, has, term_at
from sds.understanding.phrasal.tokens import Kind

_LONGEST = 60
"""No clause is longer. With the bound, a pasted page is still read in linear time."""
_REACH = 6
REMARKS = (
    *(Kind.HELLO, Kind.BYE, Kind.THANKS, Kind.OKAY, Kind.YES, Kind.NO, Kind.SORRY),
    *(Kind.REPEAT, Kind.RESTART, Kind.HELP),
)
_JOINTS = (Tag.COMMA, Tag.STOP, Tag.BUT, Kind.OR, *REMARKS)
_SUBJECTS = (Tag.IT, Tag.THE, Tag.THIS, Tag.THERE, Tag.NAME, Tag.THEIR, Tag.BOTH, Tag.PREVIOUS)
_MODIFIERS = (Tag.A, Tag.WORD, Kind.VALUE, Kind.ATTRIBUTE, Tag.SUPERLATIVE, Kind.WANT, Tag.DESIRE, Tag.I)
_ASKING = (Kind.WHAT, Kind.QUERY, Tag.HOW_MUCH, Tag.DIRECTIONS, Tag.HOW_MANY)


class Mood(Enum):
    WISH = auto()
    """ "I'd like a hotel", or just "a hotel"."""
    CHECK = auto()
    """A yes/no question."""
    ASK = auto()
    """An open question."""
    TELL = auto()
    """A statement. Its values count, as in "I'm going to Paris", but its other words are chat."""


@dataclass
class Clause:
    mood: Mood
    opener: Term = NOTHING
    """The term that shows the mood. A fragment has none."""
    terms: list[Term] = field(default_factory=list)
    """All its terms, the opener among them."""

    def has(self, *classes: Kind | Tag) -> bool:
        return has(self.terms, *classes)

    @property
    def is_fragment(self) -> bool:
        return self.opener is NOTHING


def clauses(terms: list[Term]) -> list[Clause]:
    found = [Clause(Mood.WISH)]
    for at, term in enumerate(terms):
        clause, before = found[-1], term_at(terms, at - 1)
        is_at_joint = not clause.terms or before.is_a(*_JOINTS) or before.kind == Kind.DO_NOT_MIND
        is_at_joint |= (
            term.tag == Tag.AUX and term_at(terms, at + 1).tag == Tag.YOU and clause.mood is not Mood.ASK
        )
        # Speech has no comma before the "I don't care about the colour" that follows a question.
        is_at_joint |= term.tag == Tag.I and has(terms[at + 1 : at + 3], Kind.NEED_NOT)
        if mood := _opened(terms, at, clause, is_at_joint):
            found.append(Clause(mood, term))
        elif _starts_afresh(terms, at, clause):
            found.append(Clause(Mood.WISH))
        elif term.tag == Tag.DESIRE and clause.mood in (Mood.TELL, Mood.WISH) and _may_wish(clause, term):
            clause.mood, clause.opener = Mood.WISH, term
        elif (
            clause.is_fragment
            and term.tag == Tag.BE
            and not clause.has(Tag.RELATIVE, Kind.ANOTHER, Kind.DO_NOT_MIND)
        ):
            clause.mood = Mood.TELL if before.tag != Tag.THIS else clause.mood
        found[-1].terms.append(term)
    return [clause for clause in found if clause.terms]


def _may_wish(clause: Clause, verb: Term) -> bool:
    is_comparison = verb.words == ("like",) and not term_at(clause.terms, len(clause.terms) - 1).is_a(
        Tag.I, Tag.AUX
    )
    return not is_comparison and clause.opener.tag != Tag.BECAUSE and clause.opener.kind != Kind.WHAT_ABOUT


def _starts_afresh(terms: list[Term], at: int, clause: Clause) -> bool:
    """After a full stop or a "but", and at the "and" of "a hotel and a cheap restaurant"."""
    term, before = terms[at], term_at(terms, at - 1)
    if before.tag == Tag.STOP or len(clause.terms) >= _LONGEST:
        return True
    if term.tag == Tag.BUT:
        return before.kind != Kind.NOT
    if before.tag == Tag.COMMA and clause.opener.is_a(Tag.BECAUSE, Tag.I, Tag.MY, Tag.IT, Tag.THIS):
        return True
    is_after_and = before.kind == Kind.OR and before.words[:1] not in (("or",), ("nor",))
    is_after_comma = (
        before.tag == Tag.COMMA and term.tag == Tag.A and not has(terms[at : at + _REACH], Kind.OR)
    )
    if clause.mood is not Mood.WISH or not (is_after_and or is_after_comma):
        return False
    if clause.has(Kind.NOT, Kind.BESIDES, Kind.NO, Kind.SORRY) or not any(map(_is_type, clause.terms)):
        return False
    for following in terms[at : at + _REACH]:
        if _is_type(following):
            is_one_place = following is term and len(term.words) == 1 and _is_type(term_at(terms, at - 2))
            is_a_feature = clause.has(Tag.HAVE) and (following.hint is not None or following is term)
            return not (is_one_place or is_a_feature)  # "A bar and restaurant", "with a pool and breakfast"
        if not following.is_a(*_MODIFIERS):
            break
    return False


def _is_type(term: Term) -> bool:
    is_implied = term.hint is not None and bool(term.hint.value) and term.kind != Kind.ATTRIBUTE
    return is_implied or (term.tag == Tag.THING and term.is_value)


def _opened(terms: list[Term], at: int, clause: Clause, is_at_joint: bool) -> Mood | None:
    """The mood of the clause that begins at this term, if one does."""
    term = terms[at]
    if _is_embedded(terms, at, clause, is_at_joint):
        return None
    if term.is_a(Kind.WANT, Kind.ANY_THERE, Kind.WHAT_ABOUT):
        return Mood.WISH
    if _is_question_word(term) or (is_at_joint and term.is_a(Tag.WH, Tag.LIST)):
        return Mood.ASK
    if term.kind == Kind.IS_IT:
        return Mood.CHECK
    return _opened_by_context(terms, at, clause) or (
        _opened_at_joint(terms, at, clause) if is_at_joint else None
    )


def _is_question_word(term: Term) -> bool:
    return term.is_a(*_ASKING) or (term.is_a(Tag.HOW_FAR, Tag.SHUT) and term.words[0] == "how")


def _is_embedded(terms: list[Term], at: int, clause: Clause, is_at_joint: bool) -> bool:
    """Whether words that could open a clause here belong to the one under way."""
    term, before, after = terms[at], term_at(terms, at - 1), term_at(terms, at + 1)
    if before.is_a(Kind.DO_NOT_MIND, Kind.NEED_NOT):
        return not term.is_a(Kind.WANT, Tag.I)  # "I don't mind where it is."
    if is_at_joint:
        return False
    if term.words == ("what",) and after.words[:1] in (("i",), ("we",)):
        return True  # "That's just what I need."
    if _is_question_word(term):
        if clause.mood is Mood.TELL and before.tag == Tag.AUX and term.kind == Kind.QUERY:
            return True  # "I'll call them."
        is_reaching = term.kind == Kind.QUERY and before.tag == Tag.TO  # "A number to call them"
        if term.words == ("any", "good"):
            return clause.mood is Mood.CHECK
        return is_reaching or (clause.mood is Mood.ASK and not _is_complete(clause))
    if term.kind == Kind.WANT and clause.opener.tag == Tag.AUX and len(clause.terms) == 1:
        return True  # "Do I need to book?"
    is_verb = term.is_a(Kind.WANT, Kind.ANY_THERE) or (term.kind == Kind.IS_IT and not after.is_value)
    return is_verb and clause.mood is Mood.ASK and _awaits_verb(clause)  # "What food do they serve?"


def _opened_by_context(terms: list[Term], at: int, clause: Clause) -> Mood | None:
    term, before, after = terms[at], term_at(terms, at - 1), term_at(terms, at + 1)
    if term.tag == Tag.IF:
        is_asked = clause.mood in (Mood.ASK, Mood.CHECK) or before.tag == Tag.WONDER
        return Mood.CHECK if is_asked or term.words == ("whether",) else None
    if term.tag == Tag.BECAUSE:
        return Mood.TELL
    if term.tag == Tag.DESIRE and clause.mood is Mood.TELL and clause.has(Tag.NAME) and clause.has(Tag.IN):
        return Mood.WISH  # "I'm at the Crown looking for a bar."
    if term.tag == Tag.THE and before.kind == Kind.OR and after.kind == Kind.ATTRIBUTE:
        has_subject = clause.has(Tag.OF) and clause.has(Tag.NAME, Tag.THING, Tag.WORD)
        return Mood.ASK if has_subject else None  # "The number of the Crown and the address of the Swan"
    return Mood.ASK if term.tag == Tag.WONDER and after.is_a(Tag.ABOUT) else None


def _opened_at_joint(terms: list[Term], at: int, clause: Clause) -> Mood | None:
    term, before, after = terms[at], term_at(terms, at - 1), term_at(terms, at + 1)
    if term.is_a(Tag.BE, Tag.AUX) or term.words in (("has",), ("have",), ("should",)):
        if after.tag == Tag.YOU:
            return Mood.CHECK if term.tag == Tag.BE else Mood.WISH
        continues_wish = clause.mood in (Mood.WISH, Mood.TELL) and before.kind == Kind.OR
        always_asks = term.words[0] in ("is", "are", "does", "do") and not continues_wish
        has_subject = after.is_a(*_SUBJECTS, Tag.I) or (
            after.kind == Kind.WANT and after.words[0] in ("i", "we")
        )
        end = next((other for other in terms[at : at + 2 * _REACH] if other.tag == Tag.STOP), NOTHING)
        always_asks |= (
            end.words == ("?",) and term.tag in (Tag.BE, Tag.AUX) and not after.is_a(Tag.A, Tag.DESIRE)
        )
        is_imperative = (
            term.tag == Tag.HAVE and before.words and before.tag != Tag.STOP and after.tag != Tag.IT
        )
        return Mood.CHECK if always_asks or (has_subject and not is_imperative) else None
    if term.tag == Tag.DESIRE and clause.mood is not Mood.WISH:
        return Mood.WISH
    is_subject = term.is_a(Tag.I, Tag.IT, Tag.THERE) or (term.tag == Tag.THIS and not after.is_value)
    if is_subject or (term.tag == Tag.MY and before.kind != Kind.OR and term.words != ("your",)):
        return Mood.TELL
    return None


def _is_complete(clause: Clause) -> bool:
    """Whether a question has said what it is after, so that another question word begins a new one."""
    return clause.has(Kind.ATTRIBUTE, Kind.QUERY, Kind.VALUE, Tag.WORD, Tag.HOW_MUCH)


def _awaits_verb(clause: Clause) -> bool:
    words = [word for term in clause.terms for word in term.words]
    asks = any(word in ("what", "which", "how", "where", "when", "who", "why") for word in words)
    return asks and not any(word in ("is", "are", "was", "does", "do", "can") for word in words)
