"""`sds trial`: the paper's noise-level trial, with synthesised callers or with people."""

import os
import shlex
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

from typer import Context, Option

from sds.audio.devices import find_device, has_device
from sds.audio.voice import CALLER_VOICES
from sds.cli.options import ClusterOption, DomainOption, JobsOption, JsonOption, NoiseOption, SeedOption
from sds.cli.progress import progress_bar
from sds.cli.sound_options import MicrophoneOption, SpeakerOption, VoiceOption
from sds.cli.speech_options import AsrOption, VoskModelOption, WhisperModelOption
from sds.cli.trial_output import note, print_lines, print_subjects, print_summary
from sds.cli.trial_session import TerminalSession
from sds.dialogue.registry import DEFAULT
from sds.errors import SdsError
from sds.hearing import Asr, SpeechChoice
from sds.parallel import PerProcess, start_workers
from sds.trials.people import delete_subject, find_subject
from sds.trials.plan import PAPER_DIALOGUES, PAPER_MANAGERS, PAPER_SNRS, Setup
from sds.trials.planning import adopt, check_unchanged, checked_levels, make_plan, sole_use
from sds.trials.rescoring import Rescorer, rescorable, rescore
from sds.trials.rig import Rig
from sds.trials.store import PLAN, Trial, save
from sds.trials.summary import error_rates
from sds.trials.synthesised import run_calls

T = TypeVar("T", Setup, SpeechChoice)

_TASKS_FOR_EACH_WORKER = 4
"""Twice as many as the calls that a worker has in hand, so that no two of those share a task."""


def command(
    context: Context,
    out: Annotated[Path, Option(metavar="DIR", help="The trial's folder. A trial in it goes on.")] = Path(
        "trial"
    ),
    managers: Annotated[
        list[str] | None,
        Option("--manager", metavar="NAME", help="A name or module:object. Repeatable. Default: the best."),
    ] = None,
    paper: Annotated[bool, Option("--paper", help="Compare the paper's four managers and the best.")] = False,
    snrs: Annotated[
        list[float] | None,
        Option("--snr", metavar="DB", help="From -30 to 100. Repeatable. Default: 35.3, 10.2 and 3.3."),
    ] = None,
    dialogues: Annotated[
        int | None,
        Option(min=1, max=10_000, help="For each manager and level; with people, the subjects. Default: 36."),
    ] = None,
    noise: NoiseOption = "speech",
    caller_voices: Annotated[
        list[str] | None,
        Option(
            "--caller-voice", metavar="NAME", help="As --voice. Repeatable. Default: eight of espeak-ng's."
        ),
    ] = None,
    people: Annotated[bool, Option("--live", help="Hold the next subject's session.")] = False,
    plan_only: Annotated[
        bool, Option("--plan-only", help="With --live, seat nobody: people will come by sds serve --trial.")
    ] = False,
    subject: Annotated[str | None, Option(metavar="ID", help="Go on with this subject's session.")] = None,
    delete: Annotated[
        str | None, Option("--delete-subject", metavar="ID", help="Delete all of this subject's data.")
    ] = None,
    again: Annotated[
        bool, Option("--rescore", help="Recognise the recorded turns again at each --snr.")
    ] = False,
    microphone: MicrophoneOption = None,
    speaker: SpeakerOption = None,
    domain: DomainOption = None,
    asr: AsrOption = Asr.BOTH,
    vosk_model: VoskModelOption = None,
    whisper_model: WhisperModelOption = None,
    voice: VoiceOption = None,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
) -> None:
    """Run a noise-level trial with synthesised callers or, with --live, people.

    Run it again on the same folder to resume, or to add managers, levels or dialogues.
    """
    if delete is not None:
        _delete(Trial.open(out), delete)
        return
    if plan_only and not people:
        raise SdsError("--plan-only plans a trial with people. Add --live.")
    stored = Trial.open(out) if again or subject or (out / PLAN).exists() else None
    speech = SpeechChoice(asr, vosk_model and vosk_model.resolve(), whisper_model and _whole(whisper_model))
    voices = () if people else tuple(map(_whole, caller_voices or CALLER_VOICES))
    setup = Setup(
        people, domain and domain.resolve(), speech, voice and _whole(voice), voices, _whole(noise), seed
    )
    if stored:
        setup = _as_typed(setup, stored.plan.setup, context)
        setup = replace(setup, speech=_as_typed(speech, stored.plan.setup.speech, context))
    if stored and again:
        _rescore(stored, setup, managers, checked_levels(snrs or PAPER_SNRS), jobs, cluster, as_json)
        return

    best = [DEFAULT]
    managers = [*(PAPER_MANAGERS if paper else ()), *(managers or (best if paper or not stored else ()))]
    with sole_use(out):
        before = Trial.open(out).plan if (out / PLAN).exists() else None
        levels = snrs or (() if before else PAPER_SNRS)
        count = dialogues or (1 if before else PAPER_DIALOGUES)
        trial = Trial(out, make_plan(setup, managers, levels, count, before))
        if people or subject:
            nowhere_to_sit = not (before or microphone or speaker or _has_headset())
            _hold_session(trial, subject, None if plan_only or nowhere_to_sit else (microphone, speaker))
            return
        if setup.people:
            save(out / PLAN, trial.plan)
            print_subjects(trial)
        else:
            _run(trial, jobs, cluster)
    print_summary(trial, as_json)
    note(f"For the full report: {shlex.join(['sds', 'report', str(out)])}")


def _whole(name: str) -> str:
    """A file's full path, so that the trial can be resumed from another folder."""
    return str(Path(name).resolve()) if Path(name).exists() and set(name) & set("./\\") else name


def _as_typed(given: T, stored: T, context: Context) -> T:
    """An option that wasn't typed keeps the value that the trial began with."""
    typed: dict[str, Any] = {
        key: value
        for key, value in vars(given).items()
        if (source := context.get_parameter_source(key)) and source.name == "COMMANDLINE"
    }
    return replace(stored, **typed)


def _run(trial: Trial, jobs: int | None, cluster: str | None) -> None:
    slots = list(trial.slots())
    left = [slot for slot in slots if not slot.finished]
    if not left:
        return
    check_unchanged(trial)
    rig = PerProcess(partial(Rig, trial.plan))
    models = rig.get().recogniser.models
    with start_workers(jobs, cluster) as workers:
        adopt(trial, models)
        note(f"{len(left)} of {len(slots)} calls to make. If this is stopped, the same command resumes it.")
        with progress_bar("Calls", len(slots), len(slots) - len(left)) as advance:
            tasks_at_once = 1 if jobs == 1 else _TASKS_FOR_EACH_WORKER * (jobs or os.cpu_count() or 1)
            run_calls(rig, left, workers, tasks_at_once, advance)


def _has_headset() -> bool:
    return has_device("input") and has_device("output")


def _hold_session(trial: Trial, subject: str | None, headset: tuple[str | None, str | None] | None) -> None:
    """`headset` names the microphone and the speaker. Without one, the trial is only planned."""
    returning = find_subject(trial, subject) if subject else None
    check_unchanged(trial)
    devices = headset and (find_device("input", headset[0]), find_device("output", headset[1]))
    rig = Rig(trial.plan, threads=None)
    adopt(trial, rig.recogniser.models)
    if devices:
        TerminalSession(trial, rig, *devices).run(returning)
    else:
        note(
            f"Planned for {trial.plan.dialogues} subjects. Seat them here with --live and a headset, or over "
            f"the web: {shlex.join(['sds', 'serve', '--trial', str(trial.folder)])}"
        )


def _delete(trial: Trial, name: str) -> None:
    with sole_use(trial.folder):
        delete_subject(trial, find_subject(trial, name, unseated_too=True))
    note(f"Deleted {name}, and the trial's report if it had one. Delete any copy that you made elsewhere.")


def _rescore(
    trial: Trial,
    setup: Setup,
    managers: list[str] | None,
    snrs: list[float],
    jobs: int | None,
    cluster: str | None,
    as_json: bool,
) -> None:
    if absent := set(managers or ()) - set(trial.plan.managers):
        raise SdsError(f"{min(absent)} is not in this trial. It has {', '.join(trial.plan.managers)}.")
    calls = rescorable([call for call in trial.calls() if not managers or call.manager in managers])
    speech = setup.speech.as_recorded(trial.plan.recognisers)
    rescorer = PerProcess(partial(Rescorer, replace(setup, speech=speech)))
    rescorer.get()
    lines = []
    with start_workers(jobs, cluster) as workers, progress_bar("Calls", len(calls) * len(snrs)) as advance:
        for manager in dict.fromkeys(call.manager for call in calls):
            own = [call for call in calls if call.manager == manager]
            for snr in snrs:
                errors = rescore(rescorer, own, snr, workers, advance)
                lines.append({"manager": manager, "snr": snr, "dialogues": len(own), **error_rates(errors)})
    print_lines(lines, as_json)
