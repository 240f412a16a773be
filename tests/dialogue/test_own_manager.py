"""A manager written to the manual hears only the paper's acts, and its callers can still say more."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from sds import DialogueSystem
from tests.dialogue.test_whole_turn import last_turn

MANUAL = Path(__file__).parents[2] / "docs" / "python-api.md"


@pytest.fixture
def listening(domain):
    """The manual's manager, and the acts that it has heard."""
    names, heard = {}, []
    exec(
        next(
            code
            for code in re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.S)
            if "class " in code
        ),
        names,
    )

    class Listening(names["Credulous"]):
        def hear(self, state, acts):
            heard.extend(str(act) for act, _ in acts)
            return super().hear(state, acts)

    return replace(
        DialogueSystem.load(domain), manager=Listening(domain), manager_name="mine:Listening"
    ), heard


def test_it_hears_single_acts_with_bounds_as_values(listening):
    system, heard = listening
    last_turn(system, "inform(type=hotel,stars>=4,unknown=gym,mentions=pool)&confirm(drinks=wine)")
    assert heard == ["inform(type=hotel,stars=4,stars=5)"]


@pytest.mark.parametrize(
    ("dialogue", "reply"),
    [
        ("inform(type=hotel,price<20)", "Youth Hostel"),
        ("inform(type=hotel,mentions=pool)", "Royal Hotel"),
        ("inform(type=hotel,rank='highest price')", "The Grand is the most expensive hotel"),
        ("inform(type=bar,count=name)", "ten bars"),
        ("inform(type=bar,drinks=beer,drinks=cocktails,ref='all drinks')", "Number One"),
    ],
)
def test_no_wish_is_lost(listening, dialogue, reply):
    assert reply in last_turn(listening[0], dialogue).text
