"""Runs the calls of synthesised callers, on any number of workers."""

import shutil
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, groupby
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from sds.audio.level import VOICE_POWER
from sds.audio.noise import load_noise
from sds.call import Call, Engine
from sds.call.executors import Delayed
from sds.callers.agenda import User
from sds.callers.goals import Goals
from sds.drivers.synthesised import Said, converse
from sds.files import replacing
from sds.hearing import Asr
from sds.parallel import PerProcess, Workers
from sds.recognition import Recogniser
from sds.recording import RecordedCall, Recorder
from sds.trials.alignment import aligned
from sds.trials.caller import SynthesisedCaller
from sds.trials.plan import Task
from sds.trials.remembering import Remembering
from sds.trials.result import Result
from sds.trials.rig import Rig
from sds.trials.store import RESULT, Slot, save


def run_calls(
    rig: PerProcess[Rig], slots: Sequence[Slot], workers: Workers, advance: Callable[[int], object]
) -> None:
    """Only this process writes to the trial, and each call's result goes last.

    So a kill leaves a call finished or not begun, and a worker that outlives it can't touch the folder.
    """
    by_task = [list(group) for _, group in groupby(slots, lambda slot: slot.task)]
    made = chain.from_iterable(workers.map(partial(_work, rig), by_task))
    for slot, (result, files) in zip(slots, made, strict=True):
        shutil.rmtree(slot.folder, ignore_errors=True)
        for name, content in files.items():
            with replacing(slot.folder / name) as scratch:
                scratch.write_bytes(content)
        save(slot.folder / RESULT, result)
        advance(1)


def make_call(rig: Rig, engine: Engine, task: Task, folder: Path) -> Result:
    began = time.thread_time()
    call = Call(engine, Delayed())
    call.set_noise(load_noise(rig.setup.noise, task.seed), task.snr, VOICE_POWER)
    user = User(Goals(rig.domain), task.goal, Random(task.seed))
    caller = SynthesisedCaller(user, rig.domain.venues, rig.wording, rig.voices[task.voice], task.seed)
    said = []
    with Recorder(folder, call) as recorder:
        for event in converse(call, caller):
            if isinstance(event, Said):
                said.append(event)
            else:
                recorder.write([event])
    result = caller.progress.result(aligned(RecordedCall.open(recorder.folder), said, rig.parser))
    return replace(result, cpu_seconds=round(time.thread_time() - began, 3))


def _work(recipe: PerProcess[Rig], slots: Sequence[Slot]) -> list[tuple[Result, dict[str, bytes]]]:
    """The calls of one task, which share what has been recognised."""
    rig, made = recipe.get(), []
    engines = [Remembering(one) if one.kind == Asr.WHISPER else one for one in rig.recogniser.engines]
    recogniser = Recogniser(engines, rig.recogniser.fitted)
    for slot in slots:
        engine = replace(rig.engine(slot.manager, slot.task), recogniser=recogniser)
        with TemporaryDirectory(prefix="sds-call-") as scratch:
            result = make_call(rig, engine, slot.task, Path(scratch))
            made.append((result, {path.name: path.read_bytes() for path in Path(scratch).iterdir()}))
    return made
