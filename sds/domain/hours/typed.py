"""Reads hours as people type them: "Mon-Fri 9am-5:30pm", "from 10 to 4 daily, closed on Sundays"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from itertools import groupby

from sds.domain.hours.dates import DATES, Dates, dates_in_words, read_dates
from sds.domain.hours.periods import ALL_DAY, DASH, TIME, Day, Period, read_period
from sds.domain.hours.timetable import Hours

_FILLERS = "it|is|we|are|opens?|opening|hours|times|from|on|in|during|when|while|normally|usually|the|and|but"
_TOKEN = re.compile(
    rf"""(?P<always>24\s*/\s*7|24\s*h(?:ou)?rs?\b(?:\ a\ day)?|24h\b|always|any\ ?time|all\ day)
    |(?P<dates>{DATES})
    |(?P<period>(?P<opens>{TIME})(?:{DASH}(?P<closes>{TIME})|\s*(?:\+|-(?!\s*\w)|onwards)))
    |(?P<until>(?:until|till?)\ (?P<last>{TIME}))
    |(?P<closed>(?:closed|off|shut)\b)
    |(?P<unknown>unknown\b)
    |(?P<except>(?:except|excluding)\b(?:\ for\b)?)
    |(?P<comma>,)
    |(?P<stop>[;|\n.])
    |(?P<filler>(?:{_FILLERS}|only|(?:lunch|dinner)(?=:?\ \d))\b|[\s:&/()\u2010-\u2015-])
    |(?P<other>\w+|.)""",
    re.VERBOSE,
)
_HOLIDAYS = re.compile(r"\bph\b|holiday")
_OPEN_AT_NO_SET_TIME = re.compile(
    r"by (prior )?(appointment|arrangement)|on request|in (summer|winter)", re.IGNORECASE
)
"""These say when a venue opens, but not so that a date can be looked up."""
_SHUT = re.compile(
    r"(permanently |temporarily |currently )?(closed|off|shut)"
    r"( permanently| temporarily| at present| until further notice"
    r"| for (refurbishment|renovation|repair)s?)?\.?",
    re.IGNORECASE,
)
_BREAK = re.compile(
    rf"[,;]? *\(?closed (?:for lunch )?({TIME}){DASH}({TIME})(?: for lunch)?\)?$", re.IGNORECASE
)
_LEAD_IN = re.compile(r"^(?:it |we )?(?:is |are )?opens?\b:? *(?:normally )?", re.IGNORECASE)


@dataclass(frozen=True)
class _Rule:
    dates: Dates
    day: Day


def says_shut(text: str) -> bool:
    """Whether the hours are those of a venue that opens on no day."""
    return bool(_SHUT.fullmatch(text))


def read_typed(text: str) -> Hours | None:
    """A plain list of several days is the whole week, and the venue is closed on the others.

    One day alone, a season or a remark leaves the other days unknown.
    """
    if says_shut(text):
        return Hours(partial(_on, [], ()), has_shut=True)
    rules: list[_Rule] = []
    remarks = []
    pause = _BREAK.search(text)
    for tokens, remark in _clauses(text[: pause.start()] if pause else text):
        rules += _rules(tokens)
        remarks += [remark] if remark else []
    if _OPEN_AT_NO_SET_TIME.match(text) and not any(rule.day for rule in rules):
        return Hours(partial(_on, rules, None), own_words=_written_out(text[0].lower() + text[1:]))
    if not rules:
        return None
    if pause:
        rules = [_with_break(rules, read_period(pause[1].lower(), pause[2].lower()))]
    if not any(rule.day for rule in rules):
        return Hours(partial(_on, rules, None), ", ".join(remarks))
    is_seasonal = any(rule.dates.seasons for rule in rules)
    listed = {weekday for rule in rules if rule.day for weekday in rule.dates.weekdays}
    unlisted: Day = () if len(listed) > 1 and not is_seasonal and not remarks else None
    loses_something = is_seasonal or remarks or _HOLIDAYS.search(text.lower())
    own_words = _written_out(text) if loses_something else ""
    return Hours(partial(_on, rules, unlisted), ", ".join(remarks), is_seasonal, own_words)


def _with_break(rules: Sequence[_Rule], pause: Period) -> _Rule:
    """ "9-5, closed 1-2" is two periods.

    With several rules or periods it raises ValueError, as it can't be told which of them have the break.
    """
    (rule,) = rules
    (period,) = rule.day or ()
    if not period.overlaps(pause):
        raise ValueError("the break lies outside the hours")
    return _Rule(rule.dates, (Period(period.opens, pause.opens), Period(pause.closes, period.closes)))


def _on(rules: Sequence[_Rule], unlisted: Day, day: date) -> Day:
    """A later rule replaces an earlier one, unless it only adds another part of the day."""
    found = unlisted
    for rule in rules:
        if day in rule.dates:
            earlier, later = found or (), rule.day or ()
            adds = earlier and later and not any(a.overlaps(b) for a in earlier for b in later)
            found = earlier + later if adds else rule.day
            if earlier and later and later[0].opens is None:  # "Thursday until 9pm"
                found = (*earlier[:-1], earlier[-1].until(later[0].closes))
    return found


def _clauses(text: str) -> Iterator[tuple[list[re.Match[str]], str]]:
    """The tokens of each clause, and its remark: the part that isn't about days and times alone."""
    for is_stop, group in groupby(_tokens(text), lambda token: token.lastgroup == "stop"):
        tokens = [] if is_stop else list(group)
        end = _start_of_remark([token.lastgroup for token in tokens])
        remark = text[tokens[end].start() : tokens[-1].end()].strip(" ,") if tokens[end:] else ""
        yield [token for token in tokens[:end] if token.lastgroup != "filler"], remark


def _start_of_remark(kinds: Sequence[str | None]) -> int:
    """Other words take with them what stands since the last comma, unless that has times of its own."""
    if "other" not in kinds:
        return len(kinds)
    other = kinds.index("other")
    comma = max((at for at in range(other) if kinds[at] == "comma"), default=0)
    times = [at for at in range(comma, other) if kinds[at] in ("period", "until", "always")]
    if not times:
        return comma
    end = times[-1] + 1
    for at in range(end, other):
        if kinds[at] in ("except", "closed"):
            break
        end = at + 1 if kinds[at] == "dates" else end
    return end


def _rules(tokens: Sequence[re.Match[str]]) -> list[_Rule]:
    """A comma mostly joins days or times, as in "Mon, Wed 9-5". Failing that it parts rules."""
    try:
        return _paired([token for token in tokens if token.lastgroup != "comma"])
    except ValueError:
        pieces = groupby(tokens, lambda token: token.lastgroup == "comma")
    rules: list[_Rule] = []
    waiting: list[re.Match[str]] = []
    for is_comma, piece in pieces:
        waiting += [] if is_comma else piece
        if any(token.lastgroup != "dates" for token in waiting):
            rules, waiting = rules + _paired(waiting), []
    if waiting or any(rule == _Rule(Dates(), ()) for rule in rules):
        raise ValueError("some days have no times")
    return rules


def _paired(tokens: Sequence[re.Match[str]]) -> list[_Rule]:
    """Each run of days goes with the run of times beside it, whichever comes first."""
    runs = [(kind or "", list(run)) for kind, run in groupby(tokens, lambda token: token.lastgroup)]
    if [kind for kind, _ in runs[:3]] == ["dates", "except", "dates"]:
        runs = [runs[0], *runs[3:4], *runs[1:3], *runs[4:]]
    rules: list[_Rule] = []
    while runs:
        kinds = [kind for kind, _ in runs[:3]]
        if kinds[0] == "except":
            has_own_times = len(runs) % 2 == 1
            runs = runs[1:] if has_own_times else [("closed", []), *runs[1:]]
        elif kinds[:2].count("dates") == 1 and kinds[1:2] not in ([], ["except"]):
            (_, dates), times = runs[:2] if kinds[0] == "dates" else runs[1::-1]
            rules.append(_Rule(_dates(dates), _day(*times)))
            runs = runs[2:]
        elif rules and kinds == ["dates"] and not rules[-1].dates.seasons and _dates(runs[0][1]).seasons:
            seasons = _dates(runs.pop()[1]).seasons
            rules = [_Rule(Dates(rule.dates.weekdays, seasons), rule.day) for rule in rules]
        elif rules:
            raise ValueError("days and times don't pair up")
        else:
            kind, run = runs.pop(0)
            rules.append(
                _Rule(_dates(run), (Period(),)) if kind == "dates" else _Rule(Dates(), _day(kind, run))
            )
    return rules


def _dates(tokens: Sequence[re.Match[str]]) -> Dates:
    return read_dates(token[0] for token in tokens)


def _day(kind: str, tokens: Sequence[re.Match[str]]) -> Day:
    if kind == "period":
        return tuple(read_period(token["opens"], token["closes"]) for token in tokens)
    if kind == "until":
        return (read_period(None, tokens[0]["last"]),)
    return {"always": (ALL_DAY,), "closed": (), "unknown": None}[kind]


def _tokens(text: str) -> Iterator[re.Match[str]]:
    """They are in lower case, and their positions are those of the text itself."""
    return _TOKEN.finditer("".join(character.lower()[0] for character in text))


def _written_out(text: str) -> str:
    """A person's own wording, with its days and times in full and without a leading "it opens"."""
    words = []
    for token in _tokens(text):
        if token.lastgroup == "period":
            words.append(" " + read_period(token["opens"], token["closes"]).in_words())
        else:
            words.append(dates_in_words(token[0]) if token["dates"] else text[token.start() : token.end()])
    sentence = " ".join("".join(words).split()).replace("..", ".")
    sentence = re.sub("(?: from|:) from ", " from ", f" {sentence}").strip()
    return _LEAD_IN.sub("", sentence)
