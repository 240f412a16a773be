#!/usr/bin/env python3
"""Work out the tables of docs/worked-turn.md with the product itself, and write them into the page."""

import argparse
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from sds.conversation import Conversation
from sds.dialogue.his.bigram import load_bigram, prompt_type
from sds.dialogue.his.manager import HisManager
from sds.dialogue.his.master import MasterSpace
from sds.dialogue.his.summary import summarise
from sds.files import read_text, write_text
from sds.system import DialogueSystem

PAGE = Path(__file__).parents[1] / "docs" / "worked-turn.md"
OPENING = "I want a restaurant"
WORDS = [("indian food please", 0.35), ("italian food please", 0.3), ("indian please", 0.1), ("in a", 0.05)]


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    cells = [[f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in line] for line in lines]
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def code(*things: object) -> str:
    return f"`{', '.join(map(str, things))}`"


def tables() -> dict[str, str]:
    system = DialogueSystem.load(manager="his-hdc")
    assert isinstance(system.manager, HisManager)
    tracker, conversation = system.manager.tracker, Conversation(system)
    question = conversation.say(OPENING)
    turn = conversation.propose(WORDS)
    before, state = question.state.tracked.belief, turn.state.tracked
    belief, master = state.belief, MasterSpace(system.domain).locate(state)

    actions, scores = belief.user_actions[:-1], dict(turn.acts)
    [split] = tracker.refine(before.factors, [item for action in actions for item in action.splits])
    likely = [
        (partition.values, p) for partition, p in split.likeliest(split.partitioning.size) if p >= 0.005
    ]
    prompt, bigram = prompt_type(question.system_act), load_bigram()
    weights = [
        (
            code(action.act),
            scores[action.act],
            bigram.lift(action.act.type, prompt),
            action.matches[-1].weight,
        )
        for action in actions
        if action.matches
    ]
    beliefs = [
        (code(*partition.values), *belief.acts_with(partition), p) for partition, p in belief.partitions(3)
    ]
    return {
        "opening": f"> **Caller:** {OPENING}\n>\n> **System:** {question.text} {code(question.system_act)}",
        "words": table(["Words", "Probability"], WORDS),
        "acts": table(["Act", "Probability"], [(code(act), p) for act, p in turn.acts]),
        "split": table(["Partition", "Belief"], [(code(*values), p) for values, p in likely]),
        "weights": table(["Act", "Observation", "Bigram's lift", "Item match"], weights),
        "belief": table(
            ["Partition", *(code(action.act) for action in belief.user_actions), "Belief"], beliefs
        ),
        "history": table(["Node", "State"], [(code(node), now) for node, now in master.top.history.items()]),
        "summary": table(["Top", "Second", "h-status", "p-status", "User act"], [summarise(master)]),
        "reply": f"> **System:** {turn.text} {code(turn.system_act)}",
    }


def refreshed(page: str) -> str:
    """The page, with today's figures between each `<!-- name -->` and the next `<!-- end -->`."""
    blocks = tables()
    marked = re.compile(r"<!-- (\w+) -->\n.*?<!-- end -->", re.DOTALL)
    return marked.sub(lambda found: f"<!-- {found[1]} -->\n\n{blocks[found[1]]}\n\n<!-- end -->", page)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--check", action="store_true", help="write nothing, and fail if the page is stale")
    check = options.parse_args().check
    page = read_text(PAGE)
    if not check:
        write_text(PAGE, refreshed(page))
    elif refreshed(page) != page:
        raise SystemExit(
            f"The figures in {PAGE.name} are stale. Run scripts/worked_turn.py, and read its prose."
        )


if __name__ == "__main__":
    main()
