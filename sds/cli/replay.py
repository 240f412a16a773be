"""`sds replay`."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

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

    playlist = read_playlist(paths)
    mixing = replay.Mixing(snr, noise if given("noise") else None, seed if given("seed") else None)
    if mixing.source and snr is None:
        raise SdsError("--noise needs a level. Add --snr, for instance --snr 10.")
    load, transcript = cache(Engine.load), ReplayTranscript(json)
    if playlist.files:
        engine = load(domain, manager, SpeechChoice(asr, vosk_model, whisper_model), voice)
        _replay_files(engine, playlist.files, each, replace(mixing, seed=seed), transcript, record)
    for name, recorded in playlist.calls:
        header = recorded.header
        then = header.speech or SpeechChoice(asr)
        speech = SpeechChoice(
            asr if given("asr") else then.asr,
            vosk_model or then.vosk_model,
            whisper_model or then.whisper_model,
        )
        engine = load(domain or header.domain, manager or _manager(recorded), speech, voice or header.voice)
        call = replay.call_for_recording(engine, recorded, mixing)
        transcript.begin(name, recorded=recorded)
        with _sink(call, transcript, record) as sink:
            sink(replay.replay_recorded(call, recorded, mixing))
        transcript.end()


def _replay_files(
    engine: Engine,
    names: list[str],
    each: bool,
    mixing: replay.Mixing,
    transcript: ReplayTranscript,
    record: Path | None,
) -> None:
    seed = mixing.seed or 0
    for group in [[name] for name in names] if each else [names]:
        call = replay.call_for_files(engine)
        with _sink(call, transcript, record) as sink:
            for name in group:
                lead_in = replay.add_noise_for(call, Path(name), replace(mixing, seed=seed))
                seed += 1
                transcript.begin(name, origin=call.now)
                sink(lead_in)
                sink(replay.replay_file(call, Path(name)))
                transcript.end()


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
