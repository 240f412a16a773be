"""Works out how to speak of a price: "costs £5", "charges £75 for a double room"."""

import re

from sds.authoring.columns import Column
from sds.authoring.drafts import TomlKeys
from sds.authoring.english import a
from sds.domain.quantities import price_band

ROOM = re.compile(r"\b(single|double|twin|triple|family)\b")
_DURATION = re.compile(r".*\b(hour|day|night|week|month|year)s?")


def price_wording(column: Column) -> TomlKeys:
    label, texts = column.label, sorted(set(column.texts))
    what = re.sub(r"\b(price|cost|rate|charge|tariff|amount)s?\b( of| for)?", "", label).strip()
    free = [text for text in texts if re.fullmatch(r"free|[£$€]?0(\.00)?", text, re.IGNORECASE)]
    if not what or what.startswith(("per ", "from")):
        bands = {text: band for text in texts if (band := price_band(text))}
        when = {text: {"verb": f"is in the {band} price range"} for text, band in bands.items()}
        when |= {text: {"verb": "is free"} for text in free}
        verb = "costs from {value}" if what == "from" else f"costs {{value}} {what}".strip()
        return {"label": label if what.startswith("per ") else "price", "verb": verb, "when": when}
    if bought := _bought(what, label):
        when = {text: {"verb": f"charges nothing for {bought}"} for text in free}
        label = f"price {'of' if ROOM.search(what) else 'for'} {bought}"
        return {"label": label, "verb": f"charges {{value}} for {bought}", "when": when}
    is_entry = re.search("entr|admission", what)
    when = {text: {"verb": "has free entry" if is_entry else f"has no {label}"} for text in free}
    return {"label": label, "verb": f"has {a(label)} of {{value}}", "when": when}


def _bought(what: str, label: str) -> str | None:
    """What a price is for, if the heading says: "a double room", "a child", "two hours"."""
    if room := ROOM.search(what):
        return f"a {room[1]} room"
    if who := re.fullmatch("(adult|child|student|senior)(?:s|ren)?(?: admission| entry|( .+))?", what):
        return a(who[1] + (who[2] or ""))
    if what == "all day":
        return "the whole day"
    return what if _DURATION.fullmatch(what) and (label.endswith(what) or " " in what) else None
