"""`sds demo`."""

import sys
from contextlib import ExitStack, closing
from random import Random
from typing import Annotated

from typer import Option

from sds.audio.devices import find_device, has_device
from sds.audio.level import VOICE_POWER
from sds.audio.noise import load_noise
from sds.audio.soundcard import SoundCard
from sds.audio.voice import PLAIN_CALLER
from sds.call import Call, Engine
from sds.call.executors import Measured
from sds.callers.goals import Goal, Goals, Solutions, Twist
from sds.callers.judge import task_completed
from sds.callers.user import User
from sds.callers.wording import CallerWording, describe
from sds.cli.call_display import CallDisplay
from sds.cli.options import (
    DomainOption,
    JsonOption,
    ManagerOption,
    NoiseOption,
    RecordOption,
    SeedOption,
    SnrOption,
)
from sds.cli.sound_options import SpeakerOption, VoiceOption
from sds.cli.speech_options import AsrOption, VoskModelOption, WhisperModelOption
from sds.domain import Domain
from sds.drivers.demo import aloud, recorded
from sds.drivers.synthesised import Said, converse
from sds.hearing import Asr, SpeechChoice
from sds.recording import Recorder
from sds.trials.caller import SynthesisedCaller


def command(
    silent: Annotated[bool, Option("--silent", help="Play nothing, and run as fast as possible.")] = False,
    speaker: SpeakerOption = None,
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
    as_json: JsonOption = False,
) -> None:
    """Hear a synthesised caller talk to the system, through the whole audio path.

    Each --seed is another caller with another goal. Try --snr 3.3 to see the system cope with noise.
    """
    device = find_device("output", speaker) if not silent and (speaker or has_device("output")) else None
    background = None if snr is None else load_noise(noise, seed)
    engine = Engine.load(domain, manager, SpeechChoice(asr, vosk_model, whisper_model), voice)
    call, display = Call(engine, Measured()), CallDisplay(as_json)
    if snr is not None:
        call.set_noise(background, snr, VOICE_POWER)
    town, rng = engine.system.domain, Random(seed)
    wording = CallerWording(town)
    user = _caller(town, rng)
    display.note(f"A synthesised caller wants {describe(wording.plain, user.goal.constraints).text}.", "bold")
    display.note("" if device or silent else "There is no speaker, so the call is only shown.\n")

    with ExitStack() as stack:
        events = converse(call, SynthesisedCaller(user, town.venues, wording, PLAIN_CALLER, seed))
        if record:
            recorder = stack.enter_context(Recorder(record, call))
            stack.callback(print, f"Recorded in {recorder.folder}", file=sys.stderr)
            events = recorded(events, recorder)
        if device:
            events = aloud(events, stack.enter_context(closing(SoundCard(None, device))))
            stack.enter_context(display.showing())
        for event in events:
            if not isinstance(event, Said):
                display.show(event)
            elif not as_json:
                display.row("caller", event.text, "bold yellow")
    done = task_completed(user, town.venues)
    display.note(
        f"The caller {'got' if done else 'did not get'} what they wanted. Turns: {user.turns}.", "bold"
    )


def _caller(town: Domain, rng: Random) -> User:
    """A short call: up to three wishes, and two of the facts that are quick to say, such as an address."""
    goals = Goals(town)
    goal = goals.draw(rng, Solutions.ONE, Twist.NONE)
    facts = town.venues.first(town.venues.matching(goal.constraints)).facts
    brief = [key for key, values in facts.items() if key not in town.ontology.values and len(values[0]) < 30]
    return User(goals, Goal(goal.constraints[:3], tuple(brief[-2:]) or goal.requests), rng)
