"""The moves that make sense under the whole belief, each with the chance that it is apt.

The paper acts on the top hypothesis alone. Here an offer is of the venue likeliest to suit, and an answer
covers the requests that may have been made. A simulated caller doesn't mind wild guesses or long speeches,
and an unchecked policy learns to make both. The limits here are what keeps it bearable for people.
"""

from collections.abc import Iterable
from math import prod

from sds.acts import NAME, Act, ActType, Item
from sds.dialogue.common.answers import Answers, names_a_venue, too_vague
from sds.dialogue.common.intent import Intent
from sds.dialogue.his.actions import ask, rival, unnamed
from sds.dialogue.his.master import MasterState
from sds.dialogue.manager import Move
from sds.dialogue.policies.belief_summary import CLEAR, LIKELY, BeliefSummary, fit
from sds.dialogue.policies.choosing import PRESSING
from sds.dialogue.policies.options import Candidate, Candidates, Option
from sds.dialogue.policies.unheard import UnheardWishes
from sds.dialogue.policies.ways_out import WaysOut
from sds.domain import Domain, Venue

WORTH_A_GUESS = 0.25
"""The least chance for a move that changes the subject: another venue, or a claim that there is none."""
MOST_GUESSES = 2
"""A reply gives at most this many facts that the caller probably didn't ask for."""
SURE = 0.9
"""What is heard with this confidence is never asked for again."""

_IN_FULL = {
    Option.OFFER: Option.OFFER_IN_FULL,
    Option.ALTERNATIVE: Option.ALTERNATIVE_IN_FULL,
    Option.ANSWER: Option.ANSWER_IN_FULL,
}


class CandidateMoves:
    def __init__(self, domain: Domain) -> None:
        self._venues, self._answers = domain.venues, Answers(domain)
        self._ontology, self._unheard, self._ways_out = (
            domain.ontology,
            UnheardWishes(domain),
            WaysOut(domain),
        )

    def candidates(self, master: MasterState, summary: BeliefSummary) -> Candidates:
        found = self._answer(master, summary) | self._alternative(master, summary)
        checks: Candidates = {}
        if max([summary.intents[Intent.ASSENT], *(chance for _, chance in found.values())]) >= PRESSING:
            checks = self._check_first(master, summary)
        elif summary.overruled:
            return _confirmations(summary.overruled.items())
        else:
            found |= self._search(master, summary) | self._no_match(master, summary)
            found |= self._clarifications(master, summary)
        ways_out = self._ways_out.candidates(master, summary, found)
        return ways_out | found | self._in_full(master, summary, found) | checks | _prompts(master, summary)

    def _in_full(self, master: MasterState, summary: BeliefSummary, found: Candidates) -> Candidates:
        brief = {full: found[option].move for option, full in _IN_FULL.items() if option in found}
        if summary.intents[Intent.ASSENT] >= PRESSING and (name := master.state.discourse.venue):
            brief.setdefault(Option.ANSWER_IN_FULL, Move(Act(ActType.INFORM, (Item(NAME, name),))))
        longer = {option: self._unheard.brought_out(master, move) for option, move in brief.items()}
        return {option: candidate for option, candidate in longer.items() if candidate}

    def _check_first(self, master: MasterState, summary: BeliefSummary) -> Candidates:
        """A doubtful wish that the venue under discussion doesn't meet, such as another venue's name."""
        discussed = self._venues.having(NAME, master.state.discourse.venue)
        for item, p in _doubts(summary):
            if not discussed & self._venues.having(item.attribute, item.value):
                return {Option.CHECK_FIRST: Candidate(Move(Act(ActType.CONFIRM, (item,))), p)}
        return {}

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
        return {Option.ANSWER: Candidate(self._answers.respond(venue, question, requests, discourse), chance)}

    def _alternative(self, master: MasterState, summary: BeliefSummary) -> Candidates:
        chance = summary.intents[Intent.ALTERNATIVE]
        if chance < WORTH_A_GUESS:
            return {}
        move = self._answers.find_another(unnamed(master.constraints), master.state.discourse)
        return {Option.ALTERNATIVE: Candidate(self._completed(move), chance)}

    def _no_match(self, master: MasterState, summary: BeliefSummary) -> Candidates:
        if not summary.unsatisfiable:
            return {}
        move = self._answers.find(summary.unsatisfiable, master.state.discourse)
        chance = prod([summary.wishes.get(item, 1.0) for item in move.act.items])
        return {Option.NO_MATCH: Candidate(move, chance)} if chance >= WORTH_A_GUESS else {}

    def _search(self, master: MasterState, summary: BeliefSummary) -> Candidates:
        discourse, wishes, wanted = master.state.discourse, summary.wishes, summary.satisfiable
        firm = [item for item in wanted if wishes.get(item, 1.0) >= WORTH_A_GUESS]
        found: Candidates = {}
        if self._venues.matching(firm) & self._venues.having(NAME, discourse.venue):
            if summary.intents[Intent.SEARCH] < WORTH_A_GUESS:
                return {}
            wanted = firm
        else:
            keys = master.open_attributes[
                : 1 if self._ontology.type_attribute in master.open_attributes else 2
            ]
            for option, key in zip((Option.ASK, Option.ASK_OTHER), keys, strict=False):
                found[option] = Candidate(ask(master, key), master.top_two[0])
            knows_nothing = not master.constraints and master.open_attributes
            if knows_nothing or too_vague(master.matches, master.open_attributes, discourse):
                return found
        left_out = {item.attribute: p for item, p in wishes.items() if item not in wanted}
        left_out |= {
            item.attribute: 1.0 for item in master.constraints if item.negated and item not in wanted
        }
        # Asked about a venue by name, the system describes it even if it breaks another constraint.
        if max(left_out.values(), default=0) >= LIKELY and not names_a_venue(wanted):
            return found
        venue = self._answers.best(self._venues.matching(wanted), discourse)
        chances = {
            key: p for key, p in (left_out | summary.requests).items() if key in self._ontology.attributes
        }
        move = self._completed(self._answers.offer(venue, wanted, _worth_telling(venue, chances)))
        return found | {Option.OFFER: Candidate(move, fit(master, self._venues, venue, master.marginals))}

    def _completed(self, offer: Move) -> Move:
        """An offer that leaves out just one of the venue's searchable attributes may as well give it."""
        if not (name := offer.act.venue):
            return offer
        facts, said = self._venues.named(name).facts, [item.attribute for item in offer.act.items]
        missing = [key for key in facts if key in self._ontology.values and key not in said]
        if len(missing) != 1 or len(facts[missing[0]]) > 1:
            return offer
        return Move(Act(offer.act.type, (*offer.act.items, Item(missing[0], facts[missing[0]][0]))))

    def _clarifications(self, master: MasterState, summary: BeliefSummary) -> Candidates:
        """Questions about the two values that are most in doubt."""
        doubts = _doubts(summary)
        found = _confirmations(doubts)
        for item, p in doubts[:1]:
            other, other_p = rival(master, item)
            if other_p >= summary.plausible and other not in master.state.either:
                found[Option.SELECT] = Candidate(Move(Act(ActType.SELECT, (item, other))), p + other_p)
            if item.attribute != NAME and item.attribute in self._ontology.values:
                found[Option.ASK_AGAIN] = Candidate(ask(master, item.attribute), 1 - p)
        return found


def _worth_telling(venue: Venue, chances: dict[str, float]) -> list[str]:
    """The attributes that the caller probably wants to hear of, and a few guesses that have an answer."""
    ranked = sorted(chances, key=lambda key: -chances[key])
    guesses = [key for key in ranked if chances[key] < LIKELY and venue.values(key)]
    return [key for key in ranked if chances[key] >= LIKELY] + guesses[:MOST_GUESSES]


def _confirmations(doubts: Iterable[tuple[Item, float]]) -> Candidates:
    return {
        option: Candidate(Move(Act(ActType.CONFIRM, (item,))), p)
        for option, (item, p) in zip((Option.CONFIRM, Option.CONFIRM_OTHER), doubts, strict=False)
    }


def _doubts(summary: BeliefSummary) -> list[tuple[Item, float]]:
    """The wishes that are neither sure nor implausible, the most doubtful first."""
    doubts = [(item, p) for item, p in summary.wishes.items() if p < 1 - summary.plausible]
    return sorted(doubts, key=lambda doubt: abs(doubt[1] - 0.5))


def _prompts(master: MasterState, summary: BeliefSummary) -> Candidates:
    """Moves that hand the turn back. "Anything else?" also stands in for a second apology."""
    discourse, found = master.state.discourse, {}
    unclear = 1 - min(master.act_probability, master.state.confidence)
    done = summary.intents[Intent.ASSENT] + summary.intents[Intent.GOODBYE]
    if master.state.confidence < CLEAR:
        found[Option.APOLOGISE] = Candidate(Move(Act(ActType.REPEAT)), unclear)
    elif master.state.confidence < SURE and (master.act_probability < CLEAR or _says_nothing(master)):
        found[Option.ASK_TO_REPEAT] = Candidate(Move(Act(ActType.REPEAT)), unclear)
    deaf = summary.intents[Intent.NOTHING] >= LIKELY and discourse.times_said(Act(ActType.REPEAT))
    if discourse.venue and (done >= WORTH_A_GUESS or deaf):
        found[Option.ANYTHING_ELSE] = Candidate(Move(Act(ActType.REQMORE)), done)
    return found


def _says_nothing(master: MasterState) -> bool:
    """Such as a "hello" or a "no" in the middle of a search: more likely the remains of something else."""
    is_greeted = master.state.discourse.act.type is ActType.HELLO
    return (
        master.intent is Intent.SEARCH and not master.state.belief.user_actions[0].matches and not is_greeted
    )
