"""Reads the `turns.jsonl` that `sds calibrate` learns from."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import BaseModel

from sds.acts import DONTCARE, Act, ActType, Item, read_act
from sds.dialogue.common.stance import stance
from sds.domain import Ontology
from sds.errors import SdsError
from sds.files import read_text, validate
from sds.folds import FOLDS
from sds.nbest import NBest, checked, merged
from sds.understanding import Parser

FEWEST_TURNS = 20


class _Line(BaseModel):
    audio: str | None = None
    words: list[tuple[str, float]] | None = None
    transcript: str | None = None
    act: str | None = None
    system_act: str | None = None
    call: str | None = None
    caller: str | None = None


@dataclass(frozen=True)
class Label:
    """One turn: its audio, or else what a recogniser made of it, and what the caller meant."""

    audio: Path | None
    words: NBest[str]
    system_act: Act | None
    transcript: str | None
    act: Act
    call: str
    caller: str


def read_labels(path: Path, parser: Parser, ontology: Ontology) -> list[Label]:
    labels: list[Label] = []
    for number, text in enumerate(read_text(path).split("\n"), 1):
        if text.strip():
            try:
                line = validate(json.loads(text), _Line, "its fields")
                labels.append(_label(line, path.parent, parser, ontology))
                if (labels[-1].audio is None) != (labels[0].audio is None):
                    raise SdsError('give every line "audio", or else every line "words" alone.')
            except (SdsError, ValueError) as error:
                raise SdsError(f"{path}, line {number}: {error}") from error
    if len(labels) < FEWEST_TURNS:
        raise SdsError(f"{path} has {len(labels)} turns, too few to fit to. Label at least {FEWEST_TURNS}.")
    if len({label.call for label in labels}) < FOLDS:
        # Each turn then stands for a call, so that its noisy copies are held out of a fit along with it.
        return [replace(label, call=str(n), caller=str(n)) for n, label in enumerate(labels)]
    if len({label.caller for label in labels}) < FOLDS:
        return [replace(label, caller=label.call) for label in labels]
    return labels


def _label(line: _Line, folder: Path, parser: Parser, ontology: Ontology) -> Label:
    audio = None if line.audio is None else folder / line.audio
    if audio and not audio.is_file():
        raise SdsError(f"there is no {audio}. Give the path from {folder}.")
    if audio is None and line.words is None:
        raise SdsError('give the turn\'s "audio", or the "words" that a recogniser heard.')
    system_act = ontology.known(read_act(line.system_act, ActType.NULL)) if line.system_act else None
    if line.act:
        act = _resolved(ontology.known(read_act(line.act)), system_act, ontology)
    elif line.transcript is not None:
        act = parser.parse([(line.transcript, 1)], system_act, typed=True)[0][0]
    else:
        raise SdsError('give the turn\'s "transcript" or its "act".')
    call = line.call or (str(audio.parent) if audio else "")
    words = merged(checked(line.words or []))
    return Label(audio, words, system_act, line.transcript, act, call, line.caller or call)


def _resolved(act: Act, system_act: Act | None, ontology: Ontology) -> Act:
    """The act with `=dontcare` put as the parser puts it, under the attribute that was asked for."""
    unnamed = Item("", DONTCARE)
    if not system_act or unnamed not in act.items:
        return act
    stated = stance(act, system_act, False, ontology).stated
    named = [item for item in stated if item.value == DONTCARE and item not in act.items]
    return act._replace(items=(*[item for item in act.items if item != unnamed], *named)) if named else act
