"""Compares printed acts item by item."""

import re
from collections.abc import Iterable, Sequence

from scoring.running import Json

_NEVER_LABELLED = ("unknown=", "ref=", "list=", "count=", "rank=", "mentions=")
_ARGUMENT = re.compile(r'(?:"[^"]*"|[^,])+')


def acts_of(turn: str) -> list[str]:
    return re.split(r"(?<=\))&(?=[a-z]+\()", turn)


def items_of(turn: str) -> set[str]:
    """Each act's type, unless it is null, and its arguments, less those that the corpora never label."""
    found: set[str] = set()
    for act in acts_of(turn):
        kind, _, rest = act.lower().replace("'", "").partition("(")
        unquoted = (
            argument.replace('"', "").strip() for argument in _ARGUMENT.findall(rest.removesuffix(")"))
        )
        arguments = {re.sub(r"\s*(!?=)\s*", r"\1", argument) for argument in unquoted}
        labelled = {argument for argument in arguments if not argument.startswith(_NEVER_LABELLED)}
        if labelled or not arguments:
            found |= {*labelled, f"{kind}()"}
    return found - {"", "null()"}


def top_act(result: Json) -> str:
    return str(result["acts"][0][0])


def top_items(results: Iterable[Json]) -> list[set[str]]:
    return [items_of(top_act(result)) for result in results]


def f1(truths: Sequence[set[str]], guesses: Sequence[set[str]]) -> float:
    pairs = list(zip(truths, guesses, strict=True))
    shared = sum(len(truth & guess) for truth, guess in pairs)
    return round(2 * shared / max(1, sum(len(truth) + len(guess) for truth, guess in pairs)), 4)
