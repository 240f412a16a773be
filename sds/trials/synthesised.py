"""Runs the calls of synthesised callers, on any number of workers."""

import shutil
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, zip_longest
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sds.audio.level import VOICE_POWER
from sds.audio.noise import load_noise
from sds.call import Call, Engine
from sds.call.executors import Delayed
from sds.callers.population import Population
from sds.drivers.synthesised import Said, converse
from sds.files import replacing
from sds.hearing import Asr
from sds.parallel import PerProcess, Workers
from sds.recognition import Recogniser
from sds.recording import RecordedCall, Recorder
from sds.trials.alignment import aligned
from sds.trials.caller import SynthesisedCaller
from sds.trials.plan import Task
from sds.trials.remembering import Remembered, Remembering
from sds.trials.result import Result
from sds.trials.rig import Rig
from sds.trials.store import RESULT, CallSlot, save


class _MadeCall(NamedTuple):
    result: Result
    files: dict[str, bytes]
    memory: Remembered


def run_calls(
    rig: PerProcess[Rig],
    slots: Sequence[CallSlot],
    workers: Workers,
    tasks_at_once: int,
    advance: Callable[[int], object],
) -> None:
    """Only this process writes to the trial, and each call's result goes last.

    So a kill leaves a call finished or not begun, and a worker that outlives it can't touch the folder.
    What was recognised in a call is handed to the next call of its task, whichever worker makes that.
    """
    slots = _interleaved(slots, tasks_at_once)
    last_of_task = {slot.task.id: slot for slot in slots}
    memories: dict[str, Remembered] = {}
    orders = ((slot, dict(memories.get(slot.task.id, {}))) for slot in slots)
    for slot, made in zip(slots, workers.map(partial(_work, rig), orders), strict=True):
        memories[slot.task.id] = {} if slot is last_of_task[slot.task.id] else made.memory
        shutil.rmtree(slot.folder, ignore_errors=True)
        for name, content in made.files.items():
            with replacing(slot.folder / name) as scratch:
                scratch.write_bytes(content)
        save(slot.folder / RESULT, made.result)
        advance(1)


def make_call(rig: Rig, engine: Engine, task: Task, folder: Path) -> Result:
    began = time.thread_time()
    call = Call(engine, Delayed())
    call.set_noise(load_noise(rig.setup.noise, task.seed), task.snr, VOICE_POWER)
    user = Population(rig.domain).caller(Random(task.seed), goal=task.goal)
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


def _interleaved(slots: Sequence[CallSlot], tasks_at_once: int) -> list[CallSlot]:
    """A few tasks at a time take turns, so that a task's call has ended before its next begins."""
    by_task = [list(calls) for _, calls in groupby(slots, lambda slot: slot.task)]
    batches = (by_task[first : first + tasks_at_once] for first in range(0, len(by_task), tasks_at_once))
    return [slot for batch in batches for calls in zip_longest(*batch) for slot in calls if slot]


def _work(recipe: PerProcess[Rig], order: tuple[CallSlot, Remembered]) -> _MadeCall:
    rig, (slot, memory) = recipe.get(), order
    engines = [Remembering(one, memory) if one.kind == Asr.WHISPER else one for one in rig.recogniser.engines]
    recogniser = Recogniser(engines, rig.recogniser.fitted)
    engine = replace(rig.engine(slot.manager, slot.task), recogniser=recogniser)
    with TemporaryDirectory(prefix="sds-call-") as scratch:
        result = make_call(rig, engine, slot.task, Path(scratch))
        return _MadeCall(result, {path.name: path.read_bytes() for path in Path(scratch).iterdir()}, memory)
