"""Reads a turn that goes on from a list, a ranking or the question of which venue is meant."""

from sds.acts import DONTCARE, NAME, NULL, Act, ActType, Item, together
from sds.acts.wider import ENDS_LIST, LIST, MENTIONS, NEAR_IT, NEAREST, described, place_in
from sds.dialogue.common.whole_turn.completing import Completer, is_question
from sds.dialogue.common.whole_turn.days import on_day
from sds.dialogue.common.whole_turn.extras import PROMPTS, Ambiguity, Extras, Survey
from sds.dialogue.common.whole_turn.memory import Memory
from sds.dialogue.common.whole_turn.references import References
from sds.dialogue.common.whole_turn.resolving import UNCLEAR_ORIGIN, UNCLEAR_REFERENCE
from sds.dialogue.common.whole_turn.sorting import SortedAct, sort_items
from sds.dialogue.common.whole_turn.splitting import Splitter
from sds.domain import Domain
from sds.domain.purposes import Purpose, attributes_for
from sds.words import normalise

_ASKING_FOR_MORE = (Act(ActType.REQALTS), Act(ActType.REQMORE), Act(ActType.AFFIRM))
_SEARCHING = (ActType.INFORM, ActType.REQALTS, ActType.AFFIRM, ActType.NEGATE, ActType.DENY)
_EMPTY_WORDS = frozenset({"the", "one", "on", "in", "at", "and", "street", "road"})


class FollowUps:
    def __init__(self, domain: Domain, splitter: Splitter) -> None:
        self._ontology, self._venues = domain.ontology, domain.venues
        self._references, self._splitter = References(domain), splitter
        self._completer = Completer(domain)
        self._localities = attributes_for(Purpose.LOCALITY, domain.ontology.values)

    def split(self, turn: Act, left_open: Extras, memory: Memory) -> tuple[Act, Extras]:
        """Like `Splitter.split`, for a turn that may go on from what the last reply left open."""
        turn = on_day(self._completer.completed(turn, memory), memory.day)
        if ambiguity := left_open.ambiguity:
            if turn in (*_ASKING_FOR_MORE, Act(ActType.NEGATE)):
                all_were_read_out = set(ambiguity.names) <= set(ambiguity.heard_of)
                gives_up = all_were_read_out and turn.type is not ActType.AFFIRM
                return NULL, Extras(notices=(UNCLEAR_REFERENCE,)) if gives_up else Extras(ambiguity=ambiguity)
            turn = self._disambiguated(ambiguity, turn, memory) or turn
        survey = left_open.survey
        if survey and NEAREST in survey.rankings and not survey.origin and turn.venue:
            # The system has asked where the caller is, so a name says where to search from.
            items = [described(item) if item.attribute == NAME else item for item in turn.items]
            return self._splitter.split(Act(ActType.INFORM, (*items, NEAREST), turn.rest), memory)
        main, extras = self._splitter.split(turn, memory)
        last_said = memory.discourse.last
        is_unfinished = Item(LIST, NAME) in last_said.items and ENDS_LIST not in last_said.items
        is_list_them = is_unfinished and turn.items == (Item(LIST, NAME),)
        measures = tuple(item for item in turn.items if item.attribute != self._ontology.type_attribute)
        is_next_best = survey and turn.type is ActType.REQALTS and measures and measures == survey.rankings
        if survey and (is_list_them or is_next_best):
            return NULL, Extras(survey=survey._replace(afresh=False))  # The rest, or "the next cheapest".
        if survey and not extras.survey and (continued := self._continued(survey, main, last_said)):
            asks_for_more = main in _ASKING_FOR_MORE and survey.heard_of
            return NULL if asks_for_more else main, extras._replace(survey=continued._replace(afresh=False))
        return main, extras

    def _continued(self, survey: Survey, act: Act, last_said: Act) -> Survey | None:
        """The survey as the act carries it on: the rest of a list, the next best, or the best of fewer."""
        if act == NULL or act.venue:
            return None
        if last_said == UNCLEAR_ORIGIN and act.valued:
            return None  # A caller who won't say where they are gets a search without it.
        if not survey.heard_of:
            return survey if last_said.type in PROMPTS and not is_question(act) else None
        has_just_listed = any(item.attribute == LIST for item in last_said.items)
        if survey.listed and not has_just_listed:
            return None
        if act in _ASKING_FOR_MORE:
            return survey if survey.listed or act.type is ActType.REQALTS else None
        names_a_type = any(item.attribute == self._ontology.type_attribute for item in act.items)
        narrows = act.type in _SEARCHING and act.valued and not act.requested and not names_a_type
        return survey._replace(heard_of=()) if narrows and survey.listed in (None, NAME) else None

    def _disambiguated(self, ambiguity: Ambiguity, turn: Act, memory: Memory) -> Act | None:
        """The ambiguous turn again, with only the namesakes that this one allows. None if it allows none."""
        answer = sort_items(turn, self._ontology)
        is_answer = turn.type in (*_SEARCHING, ActType.CONFIRM) or answer.names
        if is_question(turn) and not self._says_which(answer):
            return together([*ambiguity.turn.parts, *turn.parts])  # It waits for the choice too.
        if not (left := self._allowed(ambiguity.names, answer, memory) if is_answer else []):
            return None
        ruled_out = [Item(NAME, name) for name in ambiguity.names if name not in left]
        ruled_out += list(map(described, ruled_out))
        first, *rest = (
            Act(part.type, tuple(item for item in part.items if item not in ruled_out))
            for part in ambiguity.turn.parts
        )
        if together([first, *rest]) == ambiguity.turn:
            # It was a description, such as "the hotel" after a list of them, so it needs the name added.
            first = Act(first.type, (*first.items, *(described(Item(NAME, name)) for name in left)))
        return together([first, *rest, *turn.rest])

    def _says_which(self, question: SortedAct) -> bool:
        """As "is there one in the north?" does, and "is it open on Sunday?" does not."""
        is_placed = any(place_in(item) or item.attribute in self._localities for item in question.constraints)
        return is_placed or bool(
            question.names or question.positions or question.descriptions or question.unknown
        )

    def _allowed(self, namesakes: tuple[str, ...], answer: SortedAct, memory: Memory) -> list[str]:
        if any(item.value == DONTCARE for item in answer.constraints):
            return [namesakes[0]]
        places = [str(item.value) for item in answer.descriptions if item.attribute == NAME]
        origin = next(iter(places), memory.here)
        if origin and (NEAREST in answer.rankings or NEAR_IT in answer.marks):
            return [self._venues.nearest(namesakes, self._venues.named(origin))]
        if answer.positions or answer.descriptions:
            picked = self._references.picked(answer.positions, answer.descriptions, memory)
            return [name for name in picked if name in namesakes]
        constraints = [item for item in answer.plain.valued if item.attribute != MENTIONS or place_in(item)]
        by_value = self._references.fitting(namesakes, constraints) if constraints else []
        said = " ".join(
            [*answer.unknown, *(str(item.value) for item in answer.plain.valued if not item.negated)]
        )
        return by_value or [name for name in namesakes if self._has_words(name, said)]

    def _has_words(self, name: str, said: str) -> bool:
        """Whether all the words are among the venue's facts, as the name of its street would be."""
        wanted = set(normalise(said).split()) - _EMPTY_WORDS
        facts = " ".join(value for values in self._venues.named(name).facts.values() for value in values)
        return bool(wanted) and wanted <= set(normalise(facts).split())
