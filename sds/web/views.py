"""Turns as the API gives them: the line that `--json` prints, with the venues that each goal matches."""

from collections.abc import Mapping
from typing import Any

from sds.domain import Domain
from sds.turn import Turn
from sds.web.conversation import WebTurn
from sds.web.exchange import OpenCall
from sds.web.explaining.matches import VENUES_SHOWN, describe_venue, first_few, is_among, named_in


def view_turn(turn: Turn, call: OpenCall) -> dict[str, Any]:
    view = with_venues(turn.as_json(), turn, call.engine.system.domain)
    if call.explainer and isinstance(turn, WebTurn):
        meant = turn.meant
        rival = turn.rival and {"text": turn.rival.text, **call.explainer.explain_belief(turn.rival, meant)}
        view["explanation"] = {
            **call.explainer.explain(turn, meant),
            "written": turn.written,
            "in_noise": turn.in_noise,
            "rival": rival,
        }
    return view


def with_venues(line: Mapping[str, Any], turn: Turn, domain: Domain | None) -> dict[str, Any]:
    """With no domain, as for a recording whose own has gone, nothing can be said of venues."""
    if domain is None:
        return {**line, "belief": [{**goal, "matches": None} for goal in line["belief"]], "venues": []}
    venues = domain.venues
    matches = [venues.matching(goal.constraints) for goal in turn.goals]
    belief = [
        {**goal, "matches": found.bit_count()} for goal, found in zip(line["belief"], matches, strict=True)
    ]
    best = matches[0] if matches else venues.everything
    offered = [venue for venue in named_in(turn, venues) if is_among(best, venue, venues)]
    shown = first_few(best, offered[:VENUES_SHOWN], venues)
    return {**line, "belief": belief, "venues": [describe_venue(venue, domain) for venue in shown]}
