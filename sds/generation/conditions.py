"""Words for the constraints that are not a value: bounds, mentions, opening times and distances."""

import re

from sds.acts import Bounds, Item
from sds.acts.wider import CLOSE_TO, MENTIONS
from sds.domain.hours import time_in_words
from sds.domain.hours.periods import DAY
from sds.domain.purposes import Purpose, attributes_for
from sds.domain.when import ALWAYS, read_when

WALKING_PACE = 80
"""Metres a minute."""
_LONGEST_WALK = 30
"""Minutes."""
_QUARTER_OF_AN_HOUR = 15
_SMALL_NUMBERS = (
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)
SIGNS_IN_WORDS = {">": "over", ">=": "at least", "<": "under", "<=": "at most"}


def count_in_words(count: int) -> str:
    return _SMALL_NUMBERS[count] if 0 <= count < len(_SMALL_NUMBERS) else f"{count:,}"


def bounds_in_words(bounds: Bounds, label: str, sample: str = "") -> str:
    """As in "a price under £40" or "at least 2 bedrooms". `sample` is a value that shows the unit."""
    limits = list(bounds.limits)
    if [(limit.sign, limit.number) for limit in limits] == [("<=", 0)]:
        return (
            "no charge"
            if attributes_for(Purpose.PRICE, [label.replace(" ", "_")])
            else f"no {label.removeprefix('number of ')}"
        )
    amounts = [_amount(limit.number, sample) for limit in limits]
    if [limit.sign for limit in limits] == [">=", "<="]:
        extent = " to ".join(dict.fromkeys(amounts))
    else:
        extent = " and ".join(
            f"{SIGNS_IN_WORDS[limit.sign]} {amount}" for limit, amount in zip(limits, amounts, strict=True)
        )
    things = label.removeprefix("number of ")
    if things != label or re.search("[^su]s$", label):
        return f"{extent} {things}"
    article = "an" if label[0] in "aeiou" else "a"
    return (
        f"{article} {label} {extent}"
        if extent.startswith(("over", "under"))
        else f"{article} {label} of {extent}"
    )


def search_in_words(item: Item, name: str) -> str:
    """The verb phrase for `mentions`, `open` or `close_to`. `name` is how to say the venue of the last."""
    if item.attribute == MENTIONS:
        return f"""{"doesn't mention" if item.negated else "mentions"} "{item.value}\""""
    verb = "isn't" if item.negated else "is"
    return (
        f"{verb} near {name}"
        if item.attribute == CLOSE_TO
        else f"{verb} open {when_in_words(str(item.value))}"
    )


def when_in_words(value: str) -> str:
    """As in "now", "on Sunday at 6 p.m." or, for a day with its hours, "today from noon to 5 p.m."."""
    if value == ALWAYS:
        return "24 hours a day"
    when = read_when(value)
    if when and when.minutes is not None and value != "now":
        night = "tonight" if when.day_name == "today" else f"{when.day_name} night"
        value = f"{night if when.minutes > DAY else when.day_name} {_moment_in_words(when.minutes)}"
    return f"on {value}" if value[:1].isupper() else value


def _moment_in_words(minutes: int) -> str:
    """ "Until ten" and "before ten" are sought as 9:59, which nobody would say."""
    is_just_before = (minutes + 1) % _QUARTER_OF_AN_HOUR == 0
    return f"just before {time_in_words(minutes + 1)}" if is_just_before else f"at {time_in_words(minutes)}"


def distance_in_words(metres: int) -> str:
    """No more exact than a straight line between two points deserves."""
    if metres >= 995:
        return f"{metres / 1000:.1f} km".replace(".0 ", " ")
    return f"{max(round(metres, -1), 10)} metres"


def walk_in_words(metres: int) -> str:
    """It is empty for a distance that nobody would think of walking, or would think twice about."""
    minutes = round(metres / WALKING_PACE)
    return f"{count_in_words(minutes)} minutes' walk" if 2 <= minutes <= _LONGEST_WALK else ""


def _amount(number: float, sample: str) -> str:
    digits = f"{number:,.2f}".removesuffix(".00") if number >= 10_000 else f"{number:g}"
    return re.sub(r"-?\d[\d,.]*", digits, sample, count=1) if re.search(r"\d", sample) else digits
