"""Brings out what the caller may have said unheard.

Many callers accept any venue of which nothing wrong was said. If a wish of theirs was lost, only hearing
the venue's own value of that attribute makes them say it again.
"""

from collections.abc import Collection
from functools import lru_cache

from sds.acts import DONTCARE, NAME, Act, Item
from sds.dialogue.common.discourse import Discourse
from sds.dialogue.his.master import MasterState
from sds.dialogue.manager import Move
from sds.dialogue.policies.belief_summary import fit
from sds.dialogue.policies.options import CandidateMove
from sds.domain import Domain, Venue

USUAL_DOUBT = 0.12
"""What a recogniser leaves in doubt of a turn that it heard well."""
LEAST_DOUBT = 0.08
"""Nothing is added to a reply until the call has had this much doubt beyond the usual."""
MOST_ADDED = 3
MOST_ATTRIBUTES = 7
"""No reply is made longer than this many attributes, with the name and the type."""
LOST_WISH = 0.15
"""The chance that a misheard turn held a wish for any one attribute."""
WORTH_A_FACT = 0.012
"""The least risk that justifies one more fact. The second takes twice as much, and so on."""


class UnheardWishes:
    def __init__(self, domain: Domain) -> None:
        self._venues = domain.venues
        self._searchable = [key for key in domain.ontology.values if key != NAME]
        self._rarities = lru_cache(maxsize=1024)(self._rarities_of)

    def brought_out(self, master: MasterState, move: Move) -> CandidateMove | None:
        """The move with the riskiest facts of its venue added, and the risk that they cover."""
        act, state = move.act, master.state
        in_doubt = state.doubt >= LEAST_DOUBT + USUAL_DOUBT * len(state.discourse.gists)
        if not (act.venue and in_doubt and state.confidence < 1):
            return None
        venue = self._venues.named(act.venue)
        # With nothing to answer, facts that the caller has already heard would be a strange reply.
        said = {item.attribute for item in act.items[1:]} or told_of(act.venue, state.discourse)
        risks = self.risks(master, venue, said)
        room = MOST_ATTRIBUTES - len({item.attribute for item in act.items})
        ranked = sorted(risks, key=risks.__getitem__, reverse=True)[: max(0, min(MOST_ADDED, room))]
        keys = [key for rank, key in enumerate(ranked, 1) if risks[key] >= rank * WORTH_A_FACT]
        if not keys:
            return None
        facts = [Item(key, value) for key in keys for value in venue.values(key)]
        return CandidateMove(
            Move(Act(act.type, (*act.items, *facts))), min(sum(map(risks.__getitem__, keys)), 1)
        )

    def risks(self, master: MasterState, venue: Venue, said: Collection[str] = ()) -> dict[str, float]:
        """For each attribute but those `said`, the chance that the venue breaks a wish for it unnoticed."""
        state, risks = master.state, {}
        told = told_of(venue.name, state.discourse)
        just_told = [item.attribute for item in state.discourse.act.items]
        for key, rarity in self._rarities(venue).items():
            if key in said or (key in told and key not in just_told):
                continue
            beliefs = master.marginals.get(key, {None: 1.0})
            unknown = beliefs[None] + beliefs.get(DONTCARE, 0.0)
            # A value that has just been said could have drawn an objection, which was then misheard.
            misheard = 1 - state.confidence if key in told else min(state.doubt, 1.0)
            cares = 1.0 if unknown < 0.5 else LOST_WISH
            risks[key] = 1 - fit(master, self._venues, venue, [key]) + unknown * misheard * cares * rarity
        return risks

    def _rarities_of(self, venue: Venue) -> dict[str, float]:
        """For each attribute of the venue, the share of venues that differ from it in that."""
        venues = self._venues
        return {
            key: 1 - venues.having(key, values[0]).bit_count() / venues.knowing(key).bit_count()
            for key in self._searchable
            if (values := venue.values(key))
        }


def told_of(name: str, discourse: Discourse) -> set[str]:
    """The attributes that the system has lately spoken of for the venue."""
    named = Item(NAME, name)
    return {item.attribute for _, items in discourse.gists if named in items for item in items}
