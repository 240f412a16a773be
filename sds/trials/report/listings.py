"""The data behind the tables, a row for each dialogue and for each utterance."""

import re
from collections.abc import Sequence

from sds.audio import RATE
from sds.trials.report.dialogues import Dialogue
from sds.trials.report.failures import why_failed
from sds.trials.report.results import MANAGER, SNR, error_rates
from sds.trials.report.table import MINUS, ReportRow, ReportTable


def listings(dialogues: Sequence[Dialogue]) -> list[ReportTable]:
    return [
        ReportTable("dialogues", "Dialogues", list(map(_dialogue, dialogues))),
        ReportTable(
            "utterances", "Utterances", [row for dialogue in dialogues for row in _utterances(dialogue)]
        ),
    ]


def _dialogue(dialogue: Dialogue) -> ReportRow:
    call, result = dialogue.call, dialogue.call.result
    answers = result.answers
    return {
        "Dialogue": call.id,
        MANAGER: call.manager,
        SNR: call.task.snr,
        "Task": re.sub("^-", MINUS, call.task.id),  # A spreadsheet would take "-3dB-001" for a formula.
        "Solutions": call.task.solutions,
        "Caller": call.subject or call.task.voice,
        "Venue": result.venue,
        "Partial completion": result.partial.done,
        "Turns to partial": result.partial.turns,
        "Turns to full": result.full.turns,
        "Reward": result.full.reward,
        **error_rates(dialogue.errors),
        **{measure.capitalize(): value for measure, value in dialogue.measures.items()},
        **({"Naturalness": answers.natural, "Satisfaction": answers.satisfaction} if answers else {}),
        "Why it failed": why_failed(dialogue),
    }


def _utterances(dialogue: Dialogue) -> list[ReportRow]:
    return [
        {
            "Dialogue": dialogue.call.id,
            "Start (s)": said.start / RATE,
            "End (s)": said.end / RATE,
            "System act": str(said.context),
            "True words": said.words,
            "Heard words": said.heard_words,
            "True act": str(said.act) if said.act else None,
            "Heard act": str(said.heard_act),
        }
        for said in dialogue.call.result.utterances
    ]
