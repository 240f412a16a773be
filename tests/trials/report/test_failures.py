"""The reason that the report gives for a failure, with one real call's outcome changed in each way."""

from dataclasses import replace

import pytest

from sds.acts import Item, read_act
from sds.callers.goals import Goal, Solutions
from sds.evaluation.trial import Completion
from sds.trials.report.dialogues import attribute_values, read_dialogues
from sds.trials.report.failures import why_failed

GOAL = Goal((Item("colour", "red"), Item("size", "large")), ("price",))
RIGHT = {"venue": "Comet Junior", "partial": Completion(True, 2)}


@pytest.fixture(scope="module")
def why(explored):
    real, venues = read_dialogues(explored)[0], explored.venues
    reply = real.recorded.turns[1]

    def reason(replies=("reqmore()",), said="inform(size=large)", heard=True, call=None, **changes):
        last = replace(real.call.result.utterances[0], act=read_act(said), heard_words="bye")
        failed = {"partial": Completion(False, 3), "full": Completion(False, 3), "turns": 3, "told": {}}
        fields = {**failed, "goal": GOAL, "venue": None, "utterances": (last,), **changes}
        call = replace(call or real.call, result=replace(real.call.result, **fields))
        turns = [replace(reply, system_act=act, heard=heard, outcome=None) for act in replies]
        venue = fields["venue"] and venues.named(fields["venue"])
        recorded, matrix = replace(real.recorded, turns=turns), attribute_values(call, venues)
        return why_failed(replace(real, call=call, recorded=recorded, matrix=matrix, venue=venue))

    return reason


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({}, "The call ended with no venue on offer. The caller hung up."),
        ({"venue": "Comet Sport"}, "Comet Sport misses size=large (it has small)."),
        ({"venue": "Comet Junior"}, "asked for another venue than Comet Junior, and got none."),
        (RIGHT, "Comet Junior was right, but price was never given."),
        ({**RIGHT, "told": {"price": ["ten"]}}, "price was wrongly given as ten."),
        ({"said": "bye()", "replies": ["bye()"]}, "The caller said goodbye."),
        ({"replies": ["bye()"]}, "hung up on hearing “bye”, though the caller had not said goodbye."),
        ({"replies": ["bye()"], "heard": False}, "The system hung up after a silence."),
        ({"replies": ["request(size)"] * 4}, "having had the same reply 4 times."),
        ({"turns": 25}, "The caller gave up after 25 turns."),
    ],
)
def test_it_says_what_was_missed_and_how_the_call_ended(why, changes, reason):
    assert reason in why(**changes)


def test_a_person_whose_task_has_no_solution_had_to_be_told_so(why, explored):
    call = explored.calls()[0]
    persons = replace(call, subject="s-1", task=replace(call.task, solutions=Solutions.NONE))
    assert why(call=persons).startswith("Nothing meets the task, and the system never said so.")


def test_a_completed_call_has_no_reason(why):
    assert why(full=Completion(True, 3)) == ""
