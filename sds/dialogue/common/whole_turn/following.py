"""Completes a turn that goes on from a list, a ranking or the question of which venue is meant."""

from sds.acts import DONTCARE, NAME, Act, ActType, Item, together
from sds.acts.wider import COUNT, MENTIONS, NEAREST, REF, UNKNOWN, described
from sds.dialogue.common.whole_turn.extras import Ambiguity, Survey
from sds.dialogue.common.whole_turn.memory import Memory
from sds.dialogue.common.whole_turn.references import References, at_index, picks_a_venue
from sds.domain import Domain
from sds.words import normalise

_ASKING_FOR_MORE = (Act(ActType.REQALTS), Act(ActType.REQMORE), Act(ActType.AFFIRM))
_SEARCHING = (ActType.INFORM, ActType.REQALTS, ActType.AFFIRM, ActType.NEGATE, ActType.DENY)
_EMPTY_WORDS = frozenset({"the", "one", "on", "in", "at", "street", "road"})


class FollowUps:
    def __init__(self, domain: Domain) -> None:
        self._ontology, self._venues = domain.ontology, domain.venues
        self._references = References(domain)

    def continued(self, survey: Survey, turn: Act, just_answered: bool) -> Survey | None:
        """The survey as the turn carries it on: the rest of a list, the next best, or the best of fewer."""
        if survey.listed:
            return survey._replace(afresh=False) if just_answered and turn in _ASKING_FOR_MORE else None
        if turn == Act(ActType.REQALTS):
            return survey._replace(afresh=False)
        if turn.type not in _SEARCHING or turn.requested or turn.venue or not turn.items:
            return None
        is_new_search = survey.heard_of and any(
            i.attribute == self._ontology.type_attribute for i in turn.items
        )
        return None if is_new_search else survey._replace(afresh=False, heard_of=())

    def with_origin(self, survey: Survey, turn: Act) -> Act | None:
        """A name, given when the system has asked where the caller is, says where to search from."""
        if (
            NEAREST not in survey.rankings
            or survey.origin
            or turn.type is not ActType.INFORM
            or not turn.venue
        ):
            return None
        items = [described(item) if item.attribute == NAME else item for item in turn.items]
        return Act(ActType.INFORM, (*items, NEAREST), turn.rest)

    def chosen(self, ambiguity: Ambiguity, turn: Act, memory: Memory) -> Act | None:
        """The ambiguous turn again, with only the namesakes that this one allows. None if it allows none."""
        if turn.type not in (*_SEARCHING, ActType.CONFIRM) and not turn.venue:
            return None
        left = self._allowed(ambiguity.names, turn, memory)
        if not left:
            return None
        dropped = [Item(NAME, name) for name in ambiguity.names if name not in left]
        dropped += list(map(described, dropped))
        parts = [
            Act(part.type, tuple(i for i in part.items if i not in dropped)) for part in ambiguity.turn.parts
        ]
        if len(left) == 1 and parts == list(ambiguity.turn.parts):
            parts[0] = Act(parts[0].type, (*parts[0].items, described(Item(NAME, left[0]))))
        return together([*parts, *turn.rest])

    def with_option(self, turn: Act, prompt: Act) -> Act:
        """ "The second" answers a choice between values as the value itself would."""
        options = [item for item in prompt.valued if item.attribute != COUNT]
        chosen = [
            option for item in turn.items if item.attribute == REF for option in at_index(item.value, options)
        ]
        if prompt.type is not ActType.SELECT or not chosen or chosen[0].attribute == NAME:
            return turn
        return Act(turn.type, (*chosen, *(item for item in turn.items if item.attribute != REF)), turn.rest)

    def asks_for_more(self, turn: Act) -> bool:
        return turn in _ASKING_FOR_MORE or turn == Act(ActType.NEGATE)

    def _allowed(self, names: tuple[str, ...], turn: Act, memory: Memory) -> list[str]:
        if not turn.items:
            return []
        if any(item.value == DONTCARE for item in turn.items):
            return list(names[:1])
        if NEAREST in turn.items and memory.here:
            here = self._venues.named(memory.here)
            return [min(names, key=lambda name: self._venues.metres_between(self._venues.named(name), here))]
        picking = [str(i.value) for i in turn.items if i.attribute == REF and picks_a_venue(str(i.value))]
        if picking:
            return [name for name in self._references.venues(picking, memory) if name in names]
        words = [str(item.value) for item in turn.valued if item.attribute in (UNKNOWN, MENTIONS)]
        constraints = [i for i in turn.items if i.attribute != MENTIONS and self._ontology.is_constraint(i)]
        fitting = self._venues.matching(constraints) if constraints else 0
        said = " ".join([*words, *(str(item.value) for item in constraints if not item.negated)])
        by_value = [name for name in names if fitting & self._venues.having(NAME, name)]
        return by_value or [name for name in names if self._has_words(name, said)]

    def _has_words(self, name: str, said: str) -> bool:
        """Whether all the words are among the venue's facts, as the name of its street would be."""
        wanted = set(normalise(said).split()) - _EMPTY_WORDS
        facts = self._venues.named(name).facts.values()
        return bool(wanted) and wanted <= set(
            normalise(" ".join(value for values in facts for value in values)).split()
        )
