"""Fills the page's template. Every value is escaped, and the page may run no script but its own."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from sds.acts import DONTCARE
from sds.audio import RATE
from sds.files import read_text
from sds.recording import RecordedTurn
from sds.trials.report.dialogues import Dialogue
from sds.trials.report.failures import why_failed
from sds.trials.report.plots import Figures
from sds.trials.report.sound import Soundtrack
from sds.trials.report.table import ReportTable, shown
from sds.trials.result import Utterance
from sds.trials.store import Trial

_TEMPLATES = Path(__file__).with_name("templates")


class ReportLine(NamedTuple):
    """A reply with what the caller had said. Either may be missing: a prompt, or speech that went unheard."""

    at: int
    said: Utterance | None
    turn: RecordedTurn | None


def render(
    trial: Trial,
    dialogues: Sequence[Dialogue],
    sections: Mapping[str, Sequence[ReportTable]],
    figures: Figures,
    track: Soundtrack,
    sounds: Iterable[bytes],
) -> Iterator[str]:
    """The audio comes last and a call at a time, so the results show at once and memory stays flat."""
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "base64": _base64,
        "shown": shown,
        "lines": _lines,
        "breakable": _breakable,
        "goal_in_words": goal_in_words,
        "why_failed": why_failed,
    }
    environment.globals |= {"str": str, "RATE": RATE}
    script = read_text(_TEMPLATES / "page.js")
    return environment.get_template("page.html").generate(
        name=trial.folder.resolve().name,
        plan=trial.plan,
        planned=len(trial.plan.managers) * len(trial.plan.snrs) * trial.plan.dialogues,
        noise=Path(trial.plan.setup.noise).name,
        dialogues=dialogues,
        sections=sections,
        figures=figures,
        unseated=len(trial.unseated()),
        venues_known=trial.venues is not None,
        track=track,
        sounds=sounds,
        script=script,
        script_hash=_base64(sha256(script.encode()).digest()),
    )


def _lines(dialogue: Dialogue) -> list[ReportLine]:
    utterances = dialogue.call.result.utterances
    answered = {said.replies[0]: said for said in utterances if said.replies}
    lines = [ReportLine(said.start, said, None) for said in utterances if not said.replies]
    for number, turn in enumerate(dialogue.recorded.turns):
        lines.append(ReportLine(turn.speech[0] if turn.speech else turn.at, answered.get(number), turn))
    return sorted(lines, key=lambda line: line.at)


def goal_in_words(goal: Mapping[str, str]) -> str:
    """A goal as a call's log has it. `{"type": "!=bar, restaurant"}` is "type: restaurant, not bar"."""
    phrases = []
    for attribute, text in goal.items():
        values = text.split(", ")
        wanted = ["any" if value == DONTCARE else value for value in values if not value.startswith("!=")]
        excluded = [f"not {value.removeprefix('!=')}" for value in values if value.startswith("!=")]
        phrases.append(f"{attribute}: {', '.join([*wanted, *excluded])}")
    return "; ".join(phrases) or "anything"


def _breakable(act: object) -> Markup:
    """Lets a long act wrap between its items and between its acts, and not inside a word."""
    return Markup("<wbr>").join(re.split(r"(?<=[(,&])", str(act)))


def _base64(data: bytes) -> str:
    return b64encode(data).decode()
