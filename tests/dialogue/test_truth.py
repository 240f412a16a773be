"""Whatever a caller says about whatever table, no reply holds an act that the table contradicts.

The judge here reads the rows themselves, and shares no code with the answers.
"""

import math
import operator
import re
from datetime import datetime
from random import Random

import pytest

from sds import Conversation, DialogueSystem
from sds.acts import Act, ActType, Bounds, Item, together

RULES = """
entity -> place(name, type, area, pricerange, parking, stars, price, phone, hours, description) 1
type -> inn(drinks) 0.5
type -> cafe(drinks) 0.3
type -> gallery() 0.2
area = (north | south | east)
pricerange = (cheap | moderate | expensive)
parking = (yes | no | limited)
stars = (1 | 2 | 3 | 4)
drinks = (tea | cider | beer)
"""
VALUES = {
    "type": ["inn", "cafe", "gallery"],
    "area": ["north", "south", "east"],
    "pricerange": ["cheap", "moderate", "expensive"],
    "parking": ["yes", "no", "limited"],
    "stars": ["1", "2", "3", "4"],
    "drinks": ["tea", "cider", "beer"],
}
OPEN_DAYS = {"Mo-Fr 09:00-17:00": range(5), "Sa,Su 10:00-14:00": (5, 6), "24/7": range(7)}
DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
FEATURES = ["pool", "garden", "piano"]
SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
NOW = datetime(2024, 5, 10, 12)
MARKS = ("list", "count", "rank", "ref", "unknown", "metres")


class StoppedClock(datetime):
    """Or else midnight could come between a reply about today and its judging."""

    @classmethod
    def now(cls):
        return NOW


def random_rows(rng):
    rows = []
    for number in range(rng.choice([1, 4, 12, 30])):
        name = rng.choice([f"Rose {number}", f"Corner House (lane {number})"])
        row = {key: rng.choice(values) for key, values in VALUES.items()}
        row |= {"price": str(rng.randint(1, 9) * 10), "phone": f"555 01{number:02}"}
        row |= {"drinks": rng.sample(VALUES["drinks"], rng.randint(1, 2)), "hours": rng.choice([*OPEN_DAYS])}
        row["description"] = f"It has {rng.choice(['a', 'no'])} {rng.choice(FEATURES)}. People like it."
        row["position"] = [52 + rng.random() / 50, rng.random() / 50]
        known = {key: value for key, value in row.items() if key == "type" or rng.random() < 0.8}
        rows.append(
            {"name": name} | {k: v for k, v in known.items() if (k, row["type"]) != ("drinks", "gallery")}
        )
    return rows


def random_item(rng, rows):
    attribute, name = rng.choice([*VALUES]), rng.choice(rows)["name"]
    number = rng.choice(["price", "stars"])
    limit = rng.randint(1, 9) * 10 if number == "price" else rng.randint(1, 4)
    plain = Item(attribute, rng.choice(VALUES[attribute]))
    references = ["first", "second", "last", "previous", "both", "near", "distance", "closing", "type=inn"]
    references += [
        f"name={name}",
        f"same {attribute}",
        f"lower {number}",
        "higher pricerange",
        "asked",
        "not asked",
    ]
    wider = [
        plain._replace(negated=True),
        Item(attribute, rng.choice(["dontcare", "none"])),
        Item(rng.choice([attribute, "price", "phone", "hours"])),
        Item("name", name),
        Item("name", rng.choice(rows)["name"]),
        Item(number, Bounds(f"{rng.choice([*SIGNS])}{limit}")),
        Item("mentions", rng.choice(FEATURES)),
        Item("open", rng.choice(DAYS)),
        Item("unknown", rng.choice(["gym", "booking", "directions"])),
        Item("ref", rng.choice(references)),
        Item(rng.choice(["list", "count"]), rng.choice(["name", attribute])),
        Item(
            "rank", rng.choice(["best", "nearest", f"lowest {number}", "highest pricerange", "lowest area"])
        ),
    ]
    return rng.choice([plain] * 4 + wider)


def random_turn(rng, rows):
    kinds = [*ActType, *[ActType.INFORM] * 16, *[ActType.CONFIRM, ActType.REQUEST, ActType.REQALTS] * 4]
    return together(
        [
            Act(rng.choice(kinds), tuple(random_item(rng, rows) for _ in range(rng.randint(0, 3))))
            for _ in range(rng.choice([1, 1, 1, 2, 3]))
        ]
    )


class Judge:
    def __init__(self, rows):
        self.rows = {row["name"]: row for row in rows}

    def cells(self, row, attribute):
        cell = row.get(attribute, [])
        return cell if isinstance(cell, list) else [cell]

    def metres(self, row, other):
        if "position" not in row or "position" not in other:
            return math.nan
        (north, east), (other_north, other_east) = row["position"], other["position"]
        return 111_195 * math.hypot(north - other_north, (east - other_east) * math.cos(math.radians(north)))

    def has(self, row, item):
        attribute, value, _ = item
        if isinstance(value, Bounds):
            limits = re.findall(r"([<>]=?)(\d+)", value)
            return any(all(SIGNS[s](int(c), int(n)) for s, n in limits) for c in self.cells(row, attribute))
        if attribute == "mentions":
            return all(f"a {word}." in row.get("description", "") for word in value.split(" and "))
        if attribute == "open":
            day = NOW.weekday() if value.startswith("today") else DAYS.index(value.split()[0])
            return day in OPEN_DAYS.get(row.get("hours"), ())
        if attribute == "close_to":
            return value != row["name"] and self.metres(row, self.rows[value]) <= 600
        return value in self.cells(row, attribute) if value != "none" else attribute not in row

    def matches(self, items):
        searched = [item for item in items if item.attribute not in MARKS and item.value != "dontcare"]
        wanted = [item for item in searched if not item.negated]
        return [
            row
            for row in self.rows.values()
            if not any(self.has(row, item) for item in searched if item.negated)
            if all(any(self.has(row, i) for i in wanted if i.attribute == item.attribute) for item in wanted)
        ]

    def check(self, act):
        marks = {item.attribute: item.value for item in reversed(act.items) if item.attribute in MARKS}
        if act.type not in (ActType.INFORM, ActType.AFFIRM, ActType.NEGATE):
            return
        if act.is_no_match:
            assert not self.matches(act.items[1:])
        elif "list" in marks:
            self.check_list(act, marks["list"], int(marks["count"]))
        elif "rank" in marks and act.venue:
            self.check_ranking(act, marks)
        elif act.venue:
            self.check_facts(act, self.rows[act.venue], marks)

    def check_list(self, act, attribute, count):
        entries = {value for row in self.matches(act.items) for value in self.cells(row, attribute)}
        assert len(entries) == count
        assert {item.value for item in act.items[1:] if item.attribute == "list"} <= entries

    def check_ranking(self, act, marks):
        if marks["rank"] == "nearest" or Item("ref", "next") in act.items:
            return
        extreme, attribute = marks["rank"].split()
        order = VALUES["pricerange"].index if attribute == "pricerange" else int
        names = [item.value for item in act.items if item.attribute == "name"]
        rivals = self.matches(act.items[1:]) if "count" in marks else [self.rows[name] for name in names]
        best = {"lowest": min, "highest": max}[extreme](order(r[attribute]) for r in rivals if attribute in r)
        assert order(self.rows[act.venue][attribute]) == best

    def check_facts(self, act, row, marks):
        for item in act.items:
            if item.attribute == "close_to":
                told = math.nan if marks["metres"] == "none" else int(marks["metres"])
                assert told == pytest.approx(self.metres(row, self.rows[item.value]), abs=3, nan_ok=True)
            elif item.attribute == "mentions":
                assert all(word in row["description"] for word in item.value.split(" and "))
            elif item.attribute == "description" and item.value != "none":
                assert item.value in row["description"]
            elif item.attribute not in MARKS:
                assert self.has(row, item) != item.negated
                assert not item.negated or ("hours" if item.attribute == "open" else item.attribute) in row


@pytest.mark.parametrize("manager", ["his-hdc", "mdp-hdc", None])
@pytest.mark.parametrize("seed", range(12))
def test_no_reply_is_contradicted_by_the_table(make_domain, monkeypatch, manager, seed):
    monkeypatch.setattr("sds.domain.when.datetime", StoppedClock)
    rng = Random(f"{manager} {seed}")
    rows = random_rows(rng)
    domain = make_domain(RULES, rows)
    (domain.grammars / "phrases.lark").write_text("%import english.everyday\n")
    system, judge = DialogueSystem.load(domain, manager), Judge(rows)
    for _ in range(25):
        conversation = Conversation(system)
        for _ in range(10):
            chances = rng.choice([[1], [1], [0.6, 0.3]])
            heard = [(random_turn(rng, rows), chance) for chance in chances]
            turn = conversation.propose_acts(heard)
            conversation.commit(turn, rng.choice([1, 1, 1, rng.random()]))
            print(*(act for act, _ in heard), "->", turn.system_act, turn.text, sep="\n    ")
            assert turn.text and not re.search(r"dontcare|\bNone\b|[{=<>_]", turn.text)
            for act in turn.move.acts:
                judge.check(act)
