"""`sds replay`."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Annotated, NamedTuple

from typer import Argument, Context, Option

from sds.audio.noise import load_noise
from sds.batch import Batch
from sds.call import Call, Engine
from sds.call.events import Event
from sds.cli.options import (
    DomainOption,
    JsonOption,
    ManagerOption,
    NoiseOption,
    RecordOption,
    SeedOption,
    SnrOption,
)
from sds.cli.replay_output import ReplayTranscript
from sds.cli.sound_options import VoiceOption
from sds.cli.speech_options import AsrOption, VoskModelOption, WhisperModelOption
from sds.drivers import replay
from sds.drivers.playlist import read_playlist
from sds.errors import SdsError
from sds.hearing import Asr, SpeechChoice
from sds.recording import RecordedCall, Recorder

Sink = Callable[[Iterable[Event]], None]

_load = lru_cache(maxsize=2)(Engine.load)


class _Setup(NamedTuple):
    """The arguments of `Engine.load`."""

    domain: Path | None
    manager: str | None
    speech: SpeechChoice
    voice: str | None


def command(
    context: Context,
    paths: Annotated[
        list[str], Argument(metavar="PATH...", help="Audio files, folders of them, or recorded calls.")
    ],
    each: Annotated[bool, Option("--each", help="Make every file a call of its own.")] = False,
    domain: DomainOption = None,
    manager: ManagerOption = None,
    asr: AsrOption = Asr.BOTH,
    vosk_model: VoskModelOption = None,
    whisper_model: WhisperModelOption = None,
    voice: VoiceOption = None,
    snr: SnrOption = None,
    noise: NoiseOption = "speech",
    seed: SeedOption = 0,
    record: RecordOption = None,
    json: JsonOption = False,
) -> None:
    """Run audio files, as the turns of one call, or a recorded call.

    A recorded call runs with its own settings, except for those that you give, and the output shows
    where the result differs.
    """

    def given(option: str) -> bool:
        source = context.get_parameter_source(option)
        return source is not None and source.name == "COMMANDLINE"

    mixing = replay.Mixing(snr, noise if given("noise") else None, seed if given("seed") else None)
    asked = _Setup(domain, manager, SpeechChoice(asr, vosk_model, whisper_model), voice)
    transcript = ReplayTranscript(json)
    with Batch() as batch:
        playlist = read_playlist(paths, batch, each=each)
        if playlist.files:
            _check_noise(mixing)
            engine = _load(*asked)
            calls = [[name] for name in playlist.files] if each else [playlist.files]
            _replay_files(engine, calls, mixing, transcript, record, batch)
        for name, recorded in playlist.calls:
            with batch.attempt():
                _check_noise(mixing, recorded)
                engine = _engine_for(recorded, asked, asr_given=given("asr"))
                call = replay.call_for_recording(engine, recorded, mixing)
                transcript.begin(name, recorded=recorded)
                with _sink(call, transcript, record) as sink:
                    sink(replay.replay_recorded(call, recorded, mixing))
                transcript.end()


def _replay_files(
    engine: Engine,
    calls: list[list[str]],
    mixing: replay.Mixing,
    transcript: ReplayTranscript,
    record: Path | None,
    batch: Batch,
) -> None:
    seeds = count(mixing.seed or 0)
    for names in calls:
        call = replay.call_for_files(engine)
        with _sink(call, transcript, record) as sink:
            for name in names:
                with batch.attempt():
                    lead_in = replay.add_noise_for(call, Path(name), replace(mixing, seed=next(seeds)))
                    transcript.begin(name, origin=call.now)
                    sink(lead_in)
                    sink(replay.replay_file(call, Path(name)))
                    transcript.end()


def _engine_for(recorded: RecordedCall, asked: _Setup, *, asr_given: bool) -> Engine:
    """The one that the call had, but for the options that were given."""
    header, then = recorded.header, recorded.header.speech or asked.speech
    speech = SpeechChoice(
        asked.speech.asr if asr_given else then.asr,
        asked.speech.vosk_model or then.vosk_model,
        asked.speech.whisper_model or then.whisper_model,
    ).as_recorded(header.models)
    if not asked.domain:
        _check_unmoved(recorded, "--domain", header.domain)
    if not asked.voice:
        _check_unmoved(recorded, "--voice", header.voice)
    for kind in speech.kinds:
        if not asked.speech.model(kind):
            _check_unmoved(recorded, f"--{kind}-model", then.model(kind))
    manager = asked.manager or _manager(recorded)
    return _load(asked.domain or header.domain, manager, speech, asked.voice or header.voice)


def _check_noise(mixing: replay.Mixing, recorded: RecordedCall | None = None) -> None:
    if mixing.source:
        if mixing.snr is None and not (recorded and recorded.noises):
            raise SdsError("--noise needs a level. Add --snr, for instance --snr 10.")
        load_noise(mixing.source)
    elif recorded:
        for noise in recorded.noises:
            _check_unmoved(recorded, "--noise", noise.source)


def _check_unmoved(recorded: RecordedCall, option: str, logged: Path | str | None) -> None:
    """A log gives files by their absolute paths, which may be another system's, and all else by name."""
    if logged and PureWindowsPath(logged).root and not Path(logged).exists():
        raise SdsError(
            f"{recorded.folder} used {logged}, which isn't there now. Give its place with {option}."
        )


def _manager(recorded: RecordedCall) -> str:
    """A log may come from anyone, so it is never a reason to import code."""
    name = recorded.header.manager
    if ":" in name:
        raise SdsError(f"{recorded.folder} used the manager {name}. To run that code, give it as --manager.")
    return name


@contextmanager
def _sink(call: Call, transcript: ReplayTranscript, record: Path | None) -> Iterator[Sink]:
    recorder = Recorder(record, call) if record else None

    def sink(events: Iterable[Event]) -> None:
        for event in events:
            if recorder:
                recorder.write([event])
            transcript.show(event)

    try:
        yield sink
    finally:
        if recorder:
            recorder.close()
            print(f"Recorded in {recorder.folder}", file=sys.stderr)
