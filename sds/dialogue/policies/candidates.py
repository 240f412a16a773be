"""The moves that make sense under the whole belief, each with the chance that it is apt.

The paper acts on the top hypothesis alone. Here an offer is of the venue likeliest to suit, and an answer
covers the requests that may have been made. A simulated caller doesn't mind wild guesses or long speeches,
and an unchecked policy learns to make both. The limits here are what keeps it bearable for people.
"""

from collections.abc import Sequence
from math import prod

from sds.acts import DONTCARE, NAME, Act, ActType, Item
from sds.dialogue.common.answers import Answers, names_a_venue
from sds.dialogue.common.asking import too_vague
from sds.dialogue.common.facts import Facts
from sds.dialogue.common.intent import Intent
from sds.dialogue.his.actions import ask, unnamed
from sds.dialogue.his.master import MasterState
from sds.dialogue.manager import Move
from sds.dialogue.policies.belief_summary import LIKELY, WORTH_A_GUESS, BeliefSummary, fit
from sds.dialogue.policies.choosing import PRESSING
from sds.dialogue.policies.options import CandidateMove, Candidates, Option
from sds.dialogue.policies.repairs import check_first, clarifications, confirmations, prompts
from sds.dialogue.policies.unheard import UnheardWishes
from sds.dialogue.policies.ways_out import WaysOut
from sds.domain import Domain, Venue

MOST_GUESSES = 2
"""A reply gives at most this many facts that the caller probably didn't ask for."""

_IN_FULL = {
    Option.OFFER: Option.OFFER_IN_FULL,
    Option.ALTERNATIVE: Option.ALTERNATIVE_IN_FULL,
    Option.ANSWER: Option.ANSWER_IN_FULL,
}

_SURE_OF_A_QUESTION = 0.9
_WORTH_ASKING = 0.2


class MoveProposer:
    def __init__(self, domain: Domain) -> None:
        self._ontology, self._venues, self._answers = domain.ontology, domain.venues, Answers(domain)
        self._unheard, self._ways_out = UnheardWishes(domain), WaysOut(domain)
        self._facts = Facts(domain)

    def candidates(self, master: MasterState, summary: BeliefSummary) -> Candidates:
        found = self._answer(master, summary) | self._alternative(master, summary)
        checks: Candidates = {}
        if _is_pressing(master, summary, found):
            checks = check_first(master, summary, self._venues)
        elif summary.overruled and not master.state.typed:
            return confirmations(summary.overruled.items())
        else:
            found |= self._search(master, summary) | self._no_match(master, summary)
            found |= clarifications(master, summary, self._ontology)
        ways_out = self._ways_out.candidates(master, summary, found)
        in_full = self._in_full(master, summary, found)
        return ways_out | found | in_full | checks | prompts(master, summary, self._venues)

    def _in_full(self, master: MasterState, summary: BeliefSummary, found: Candidates) -> Candidates:
        brief = {full: found[option].move for option, full in _IN_FULL.items() if option in found}
        if summary.intents[Intent.ASSENT] >= PRESSING and (name := master.state.discourse.venue):
            brief.setdefault(Option.ANSWER_IN_FULL, Move(Act(ActType.INFORM, (Item(NAME, name),))))
        longer = {option: self._unheard.brought_out(master, move) for option, move in brief.items()}
        return {option: candidate for option, candidate in longer.items() if candidate}

    def _answer(self, master: MasterState, summary: BeliefSummary) -> Candidates:
        discourse, question = master.state.discourse, summary.question
        chance = max([summary.intents[Intent.QUESTION], *summary.requests.values()])
        if chance < summary.plausible:
            return {}
        venue = self._answers.venue_in_question(question, master.constraints, discourse)
        if not venue and discourse.venue:
            # The question seems to be about another venue, but that part of it may have been misheard.
            venue = self._venues.named(discourse.venue)
            about = [item.attribute for item in question.valued]
            chance *= fit(master, self._venues, venue, about or master.marginals)
        if not venue or chance < summary.plausible:
            return {}
        requests = _worth_telling(venue, summary.requests) or list(summary.requests)[:1]
        return {
            Option.ANSWER: CandidateMove(self._answers.respond(venue, question, requests, discourse), chance)
        }

    def _alternative(self, master: MasterState, summary: BeliefSummary) -> Candidates:
        chance = summary.intents[Intent.ALTERNATIVE]
        if chance < WORTH_A_GUESS:
            return {}
        move = self._answers.find_another(unnamed(master.constraints), master.state.discourse)
        return {Option.ALTERNATIVE: CandidateMove(self._completed(move), chance)}

    def _no_match(self, master: MasterState, summary: BeliefSummary) -> Candidates:
        if not summary.unsatisfiable:
            return {}
        move = self._answers.find(summary.unsatisfiable, master.state.discourse, master.requests)
        chance = prod([summary.wishes.get(item, 1.0) for item in move.act.items])
        return {Option.NO_MATCH: CandidateMove(move, chance)} if chance >= WORTH_A_GUESS else {}

    def _search(self, master: MasterState, summary: BeliefSummary) -> Candidates:
        """An offer, and the questions that could come before it."""
        discourse = master.state.discourse
        firm = [item for item in summary.satisfiable if summary.wishes.get(item, 1.0) >= WORTH_A_GUESS]
        if self._venues.matching(firm) & self._venues.having(NAME, discourse.venue):
            is_searching = summary.intents[Intent.SEARCH] >= WORTH_A_GUESS
            return (
                self._offer(master, summary, firm) if is_searching and not _may_name_another(master) else {}
            )
        if self._is_correction(master) or _asks_back(master, summary):
            return self._offer(master, summary, summary.satisfiable)
        keys = master.open_attributes
        options = (Option.ASK,) if self._ontology.type_attribute in keys else (Option.ASK, Option.ASK_OTHER)
        questions = {
            option: CandidateMove(ask(master, key), master.top_two[0])
            for option, key in zip(options, keys, strict=False)
        }
        if (keys and not master.constraints) or too_vague(master.matches, keys, discourse):
            return questions
        return questions | self._offer(master, summary, summary.satisfiable)

    def _offer(self, master: MasterState, summary: BeliefSummary, wanted: Sequence[Item]) -> Candidates:
        """No venue is offered that breaks a likely constraint, unless the caller has asked for it by name."""
        beliefs = summary.wishes | {item: 1.0 for item in master.constraints if item.negated}
        left_out = {item.attribute: p for item, p in beliefs.items() if item not in wanted}
        if max(left_out.values(), default=0) >= LIKELY and not names_a_venue(wanted):
            return {}
        venue = self._answers.best(self._venues.matching(wanted), master.state.discourse)
        unmet = {key: p for key, p in left_out.items() if key in self._ontology.attributes}
        move = self._answers.offer(venue, wanted, _worth_telling(venue, unmet | summary.requests))
        chance = fit(master, self._venues, venue, master.marginals)
        return {Option.OFFER: CandidateMove(self._completed(move), chance)}

    def _is_correction(self, master: MasterState) -> bool:
        """A caller who has turned an offer down wants a better one, and not to be asked questions again."""
        discourse, kind = master.state.discourse, self._ontology.type_attribute
        if not (discourse.venue and master.constraints) or discourse.suggested or discourse.asked:
            return False
        of_type = self._venues.matching(item for item in master.constraints if item.attribute == kind)
        return bool(of_type & self._venues.having(NAME, discourse.venue))

    def _completed(self, offer: Move) -> Move:
        """An offer that leaves out just one of the venue's searchable attributes may as well give it."""
        if not (name := offer.act.venue):
            return offer
        venue, said = self._venues.named(name), [item.attribute for item in offer.act.items]
        missing = [key for key in venue.facts if key in self._ontology.values and key not in said]
        facts = self._facts.values(venue, missing) if len(missing) == 1 else []
        if len(facts) != 1 or not self._facts.is_a_merit(venue, missing[0]):
            return offer
        return Move(Act(offer.act.type, (*offer.act.items, *facts)))


def _is_pressing(master: MasterState, summary: BeliefSummary, responses: Candidates) -> bool:
    """Whether a question or a remark comes before the search. An old one that has had its answer doesn't."""
    just_asked = summary.intents[Intent.QUESTION] >= WORTH_A_GUESS
    chances = [
        chance
        for option, (move, chance) in responses.items()
        if option is not Option.ANSWER or just_asked or not master.state.discourse.times_said(move.act)
    ]
    return max([summary.intents[Intent.ASSENT], *chances]) >= PRESSING


def _worth_telling(venue: Venue, chances: dict[str, float]) -> list[str]:
    """The attributes that the caller probably wants to hear of, and a few guesses that have an answer."""
    ranked = sorted(chances, key=lambda key: -chances[key])
    guesses = [key for key in ranked if chances[key] < LIKELY and venue.values(key)]
    return [key for key in ranked if chances[key] >= LIKELY] + guesses[:MOST_GUESSES]


def _asks_back(master: MasterState, summary: BeliefSummary) -> bool:
    """Whether the caller has met the system's question with their own, which needs a venue to answer."""
    is_question = summary.intents[Intent.QUESTION] >= _SURE_OF_A_QUESTION and bool(master.requests)
    return is_question and bool(master.constraints) and bool(master.state.discourse.asked)


def _may_name_another(master: MasterState) -> bool:
    """Then to describe the venue under discussion again would answer what the caller hardly asked."""
    discussed, names = master.state.discourse.venue, master.marginals.get(NAME, {})
    return any(p >= _WORTH_ASKING for name, p in names.items() if name not in (None, DONTCARE, discussed))
