"""Reads a recorded turn back into a `Turn`, so that it is explained just as a live one is."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from sds.acts import ActType, Bounds, Item, read_act
from sds.dialogue.manager import GoalBelief, Move
from sds.domain import Ontology
from sds.recording.reader import RecordedTurn
from sds.turn import Turn

_BOUNDS = re.compile(r"[<>]=?[-\d.e+]+(,<=?[-\d.e+]+)?")


def as_turn(logged: RecordedTurn, ontology: Ontology | None) -> Turn:
    """It has no sentences and no state, since a log keeps neither."""
    main, *others = read_act(logged.system_act, ActType.NULL).parts
    number = logged.line["turn"]
    return Turn(
        number,
        logged.words,
        [(read_act(act, ActType.NULL), p) for act, p in logged.acts],
        tuple(_goal(goal, ontology) for goal in logged.belief),
        Move(main, after=tuple(others)),
        sentences=(),
        state=None,
        silences=int(number > 0 and not logged.heard),
        rejected=logged.rejected or main.type is ActType.REPEAT,
    )


def _goal(logged: Mapping[str, Any], ontology: Ontology | None) -> GoalBelief:
    items = [item for key, text in logged.get("goal", {}).items() for item in _items(key, text, ontology)]
    return GoalBelief(tuple(items), logged.get("p", 0.0), logged.get("grounding", {}))


def _items(attribute: str, text: str, ontology: Ontology | None) -> Iterator[Item]:
    """A log joins an attribute's values with commas. A value may hold one too, so the longest known wins."""
    parts = text.split(", ")
    while parts:
        runs = {count: ", ".join(parts[:count]).removeprefix("!=") for count in range(1, len(parts) + 1)}
        count = max(
            (n for n, run in runs.items() if ontology and ontology.spelling(attribute, run)), default=1
        )
        value = runs[count]
        yield Item(attribute, Bounds(value) if _BOUNDS.fullmatch(value) else value, parts[0].startswith("!="))
        del parts[:count]
