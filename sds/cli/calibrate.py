"""`sds calibrate`."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from rich.console import Console
from typer import Argument, Option

from sds.acts import NULL
from sds.audio import Samples
from sds.audio.files import read_audio
from sds.audio.level import speech_power
from sds.audio.noise import Mixer, load_noise
from sds.batch import Batch
from sds.cli.labelled_turns import FEWEST_TURNS, Label, read_labels
from sds.cli.learning import learn_from_words, scores
from sds.cli.lines import MAX_SECONDS
from sds.cli.options import DomainOption, JsonOption, NoiseOption, SeedOption
from sds.cli.output import print_json
from sds.cli.progress import progress_bar
from sds.cli.speech_options import AsrOption, VoskModelOption, WhisperModelOption
from sds.dialogue.his.adjustments import ADJUSTMENTS_FILE
from sds.domain import Domain, load_domain
from sds.errors import SdsError
from sds.hearing import Asr, SpeechChoice, load_recogniser
from sds.nbest import NBest, merged
from sds.recognition import Recogniser
from sds.recognition.calibration import FILE_NAME, Calibration, add_calibrations, pooled
from sds.recognition.fitting import Example, brier_score, cross_validated, fit
from sds.understanding import Parser
from sds.understanding.learned import LEARNED_FILE
from sds.understanding.learned.validation import unordered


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
    """Learn from labelled turns how far to trust each recogniser, and what it makes of each value.

    Each line of turns.jsonl has "audio" or "words", and "transcript" or "act", and may have "system_act".
    What is learned is saved in the domain's models folder.
    """
    loaded = load_domain(domain)
    parser = Parser(loaded)
    labels = read_labels(calls if calls.is_file() else calls / "turns.jsonl", parser, loaded.ontology)
    has_audio = labels[0].audio is not None
    if snr and not has_audio:
        raise SdsError('Noise can only be added to audio, and these turns have "words". Leave out --snr.')
    report: dict[str, Any] = {}
    with Batch() as batch:
        if has_audio:
            recogniser = load_recogniser(loaded, parser, SpeechChoice(asr, vosk_model, whisper_model))
            examples = []
            with progress_bar("Listening", len(labels)) as advance:
                for n, label in enumerate(labels):
                    with batch.attempt():
                        versions = _versions(label, snr or [], noise, seed + n)
                        examples += [
                            (_as_copy(label, copy), _example(label, audio, recogniser, parser))
                            for copy, audio in enumerate(versions)
                        ]
                    advance(1)
            if len(examples) < FEWEST_TURNS * (1 + len(snr or [])):
                raise SdsError(f"Fewer than {FEWEST_TURNS} turns could be read, which is too few to fit to.")
            report, calibrations = _fit_recognisers([each for _, each in examples], recogniser, loaded)
            labels = [replace(label, words=pooled(each.heard, calibrations)) for label, each in examples]
        report |= learn_from_words(labels, parser, loaded)
        if as_json:
            print_json(report)
        else:
            _describe(report, loaded.models)


def _fit_recognisers(
    examples: Sequence[Example], recogniser: Recogniser, domain: Domain
) -> tuple[dict[str, Any], Sequence[Calibration]]:
    """The report, and the calibrations that hold from now on."""
    old = recogniser.calibrations
    with Console(stderr=True).status("Fitting confidences"):
        before, after = brier_score(examples, old), cross_validated(examples, old)
        fitted = {
            engine.fingerprint: new.model_copy(update={"name": engine.name})
            for engine, new in zip(recogniser.engines, fit(examples, old), strict=True)
        }
    if after < before:
        add_calibrations(domain.models, fitted)
    report = scores("brier", before, after) | {"models": [new.model_dump() for new in fitted.values()]}
    return report, [*fitted.values()] if after < before else old


def _describe(report: dict[str, Any], models: Path) -> None:
    def outcome(fit: dict[str, Any], file: str, key: str = "brier", measure: str = "Brier score") -> None:
        before, after = fit[f"{key}_before"], fit[f"{key}_held_out"]
        print(f"{measure} (lower is better): {before:.3f} before, {after:.3f} on turns left out of the fit.")
        print(f"Saved in {models / file}." if fit["saved"] else "That is no better, so it is not saved.")

    if "models" in report:
        for model in report["models"]:
            print("{name}: scale {scale}, bias {bias}, slope {slope}, weight {weight}".format(**model))
        outcome(report, FILE_NAME)
    if decoder := report["decoder"]:
        print(f"Learned decoder: weight {decoder['weight']:g}, where the grammar has 1")
        outcome(decoder, LEARNED_FILE)
    else:
        print(f"Words were heard in fewer than {FEWEST_TURNS} turns, so no decoder was learned.")
    if report["tracker"]:
        outcome(report["tracker"], ADJUSTMENTS_FILE, "loss", "The tracker's log loss")
    elif decoder and decoder["saved"]:
        print('To fit the tracker too, give more whole calls, with "call" and "system_act" on each line.')


def _as_copy(label: Label, copy: int) -> Label:
    """Each noisy copy of a call is another call, by the same caller."""
    return replace(label, call=f"{label.call} {copy}")


def _versions(label: Label, levels: Sequence[float], noise: str, seed: int) -> Iterator[Samples]:
    if label.audio:
        yield (audio := read_audio(label.audio, max_seconds=MAX_SECONDS))
        for level in levels:
            yield Mixer(load_noise(noise, seed), level, speech_power(audio)).mix(audio)


def _example(label: Label, audio: Samples, recogniser: Recogniser, parser: Parser) -> Example:
    def meanings(words: str) -> NBest[Hashable]:
        acts = parser.grammar.decode([(words, 1)], label.system_act, typed=False)
        return merged((unordered(act), p) for act, p in acts or [(NULL, 1.0)])

    stream = recogniser.stream(label.system_act)
    stream.feed(audio)
    heard = stream.heard()
    hypotheses = {words: meanings(words) for result in heard for words in result.scores}
    return Example(heard, hypotheses, unordered(label.act), label.caller)
