"""`sds calibrate`."""

import json
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel
from rich.console import Console
from typer import Argument, Option

from sds.acts import Act, ActType, read_act
from sds.audio import Samples
from sds.audio.files import read_audio
from sds.audio.level import speech_power
from sds.audio.noise import Mixer, load_noise
from sds.batch import Batch
from sds.cli.lines import MAX_SECONDS
from sds.cli.options import DomainOption, JsonOption, NoiseOption, SeedOption
from sds.cli.output import print_json
from sds.cli.progress import progress_bar
from sds.cli.speech_options import AsrOption, VoskModelOption, WhisperModelOption
from sds.domain import Ontology, load_domain
from sds.errors import SdsError
from sds.files import read_text, validate
from sds.hearing import Asr, SpeechChoice, load_recogniser
from sds.nbest import NBest, merged
from sds.recognition import Recogniser
from sds.recognition.calibration import FILE_NAME, add_calibrations
from sds.recognition.fitting import Example, brier_score, cross_validated, fit
from sds.understanding import Parser
from sds.words import normalise

FEWEST_TURNS = 20


class _Line(BaseModel):
    audio: str
    transcript: str
    act: str | None = None
    system_act: str | None = None


@dataclass(frozen=True)
class _Turn:
    audio: Path
    system_act: Act | None
    act: Act


def command(
    calls: Annotated[Path, Argument(metavar="CALLS", help="A folder with turns.jsonl and its audio.")],
    domain: DomainOption = None,
    asr: AsrOption = Asr.BOTH,
    vosk_model: VoskModelOption = None,
    whisper_model: WhisperModelOption = None,
    snr: Annotated[
        list[float] | None,
        Option(metavar="DB", min=-30, max=100, help="Also fit with noise at this level. May be repeated."),
    ] = None,
    noise: NoiseOption = "speech",
    seed: SeedOption = 0,
    as_json: JsonOption = False,
) -> None:
    """Fit each recogniser's confidences and pooling weight, and save them in the domain's models folder.

    Each line of turns.jsonl has "audio" and "transcript", and may have "act" and "system_act".
    """
    loaded = load_domain(domain)
    parser = Parser(loaded)
    turns = _read_turns(calls if calls.is_file() else calls / "turns.jsonl", parser, loaded.ontology)
    recogniser = load_recogniser(loaded, parser, SpeechChoice(asr, vosk_model, whisper_model))
    examples = []
    with Batch() as batch:
        with progress_bar("Listening", len(turns)) as advance:
            for n, turn in enumerate(turns):
                with batch.attempt():
                    versions = _versions(turn, snr or [], noise, seed + n)
                    examples += [_example(turn, audio, recogniser, parser) for audio in versions]
                advance(1)
        if len(examples) < FEWEST_TURNS * (1 + len(snr or [])):
            raise SdsError(f"Fewer than {FEWEST_TURNS} turns could be read, which is too few to fit to.")
        _fit_and_save(examples, recogniser, loaded.models, as_json)


def _fit_and_save(examples: list[Example], recogniser: Recogniser, models: Path, as_json: bool) -> None:
    old = recogniser.calibrations
    with Console(stderr=True).status("Fitting"):
        before, after = brier_score(examples, old), cross_validated(examples, old)
        fitted = {
            engine.fingerprint: new.model_copy(update={"name": engine.name})
            for engine, new in zip(recogniser.engines, fit(examples, old), strict=True)
        }
    if is_better := after < before:
        add_calibrations(models, fitted)
    if as_json:
        scores = {"brier_before": round(before, 4), "brier_held_out": round(after, 4)}
        print_json({**scores, "saved": is_better, "models": [new.model_dump() for new in fitted.values()]})
        return
    for new in fitted.values():
        print(f"{new.name}: scale {new.scale}, bias {new.bias}, slope {new.slope}, weight {new.weight}")
    print(f"Brier score (lower is better): {before:.3f} before, {after:.3f} on turns left out of the fit.")
    print(f"Saved in {models / FILE_NAME}." if is_better else "That is no better, so nothing is saved.")


def _read_turns(path: Path, parser: Parser, ontology: Ontology) -> list[_Turn]:
    turns = []
    for number, text in enumerate(read_text(path).split("\n"), 1):
        if text.strip():
            try:
                line = validate(json.loads(text), _Line, "its fields")
                turns.append(_turn(line, path.parent, parser, ontology))
            except (SdsError, ValueError) as error:
                raise SdsError(f"{path}, line {number}: {error}") from error
    if len(turns) < FEWEST_TURNS:
        raise SdsError(f"{path} has {len(turns)} turns, too few to fit to. Label at least {FEWEST_TURNS}.")
    return turns


def _turn(line: _Line, folder: Path, parser: Parser, ontology: Ontology) -> _Turn:
    if not (folder / line.audio).is_file():
        raise SdsError(f"there is no {folder / line.audio}. Give the path from {folder}.")
    system_act = ontology.known(read_act(line.system_act, ActType.NULL)) if line.system_act else None
    if line.act:
        return _Turn(folder / line.audio, system_act, ontology.known(read_act(line.act)))
    acts = parser.parse([(normalise(line.transcript), 1)], system_act, typed=True)
    return _Turn(folder / line.audio, system_act, acts[0][0])


def _versions(turn: _Turn, levels: Sequence[float], noise: str, seed: int) -> Iterator[Samples]:
    yield (audio := read_audio(turn.audio, max_seconds=MAX_SECONDS))
    for level in levels:
        yield Mixer(load_noise(noise, seed), level, speech_power(audio)).mix(audio)


def _example(turn: _Turn, audio: Samples, recogniser: Recogniser, parser: Parser) -> Example:
    def meanings(words: str) -> NBest[Hashable]:
        return merged((_unordered(act), p) for act, p in parser.parse([(words, 1)], turn.system_act))

    stream = recogniser.stream(turn.system_act)
    stream.feed(audio)
    heard = stream.heard()
    hypotheses = {words: meanings(words) for result in heard for words in result.scores}
    return Example(heard, hypotheses, _unordered(turn.act), call=str(turn.audio.parent))


def _unordered(act: Act) -> Hashable:
    return act.type, frozenset(act.items)
