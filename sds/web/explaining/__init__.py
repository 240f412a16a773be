"""All that the page shows of a turn, worked out and worded here so that its scripts only draw it."""

from typing import Any

from sds.domain import Domain
from sds.generation.templates import read_templates
from sds.turn import Turn
from sds.web.explaining.beliefs import describe_belief, verdict
from sds.web.explaining.glosses import act_in_words
from sds.web.explaining.maps import MapMaker
from sds.web.explaining.matches import describe_matches, named_in, origin_of
from sds.web.explaining.reasons import reason_for_turn, steps_of_reply

HYPOTHESES_SHOWN = 4


class Explainer:
    """Explains the turns of calls in one domain. For a recording whose domain is gone, that is None."""

    def __init__(self, domain: Domain | None) -> None:
        self.domain = domain
        self._maps = MapMaker(domain.venues) if domain else None
        self._credit = ""
        if domain:
            self._credit = read_templates(domain.grammars / "replies.toml", domain.ontology).credit

    def explain(self, turn: Turn, meant: Turn | None = None) -> dict[str, Any]:
        ontology = self.domain.ontology if self.domain else None
        acts = turn.acts[:HYPOTHESES_SHOWN] if turn.words else ()
        return {
            "understood": [
                {"act": str(act), "words": act_in_words(act, ontology), "p": p} for act, p in acts
            ],
            **self.explain_belief(turn, meant),
            "matched": self._matched(turn),
            "why": reason_for_turn(turn),
            "steps": steps_of_reply(turn, ontology),
        }

    def explain_belief(self, turn: Turn, meant: Turn | None) -> dict[str, Any]:
        """`meant` is the same turn with nothing misheard, if that is known."""
        judged = verdict(turn, meant, self.domain.ontology) if meant and self.domain else None
        return {**describe_belief(turn, self.domain), "verdict": judged}

    def _matched(self, turn: Turn) -> dict[str, Any] | None:
        if not (self.domain and self._maps):
            return None
        venues = self.domain.venues
        matches = venues.matching(turn.goals[0].constraints if turn.goals else ())
        named = named_in(turn, venues)
        return {
            **describe_matches(matches, named, self.domain),
            "map": self._maps.draw(matches, named, origin_of(turn, venues)),
            "credit": self._credit,
        }
