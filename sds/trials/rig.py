"""What a trial's calls need in one process."""

from dataclasses import replace

from sds.audio.noise import load_noise
from sds.audio.voice import Voice, load_voice
from sds.call import Engine
from sds.callers.wording import CallerWording
from sds.trials.plan import Plan, Task

_WORDS_PER_MINUTE = (155, 170, 140)


class Rig:
    """Making one loads everything, so a wrong name is refused before the first call."""

    def __init__(self, plan: Plan, threads: int | None = 1, workers: int = 1) -> None:
        """`threads` and `workers` are those of `Engine.load`."""
        setup = self.setup = plan.setup
        load_noise(setup.noise)
        speech = setup.speech.as_recorded(plan.recognisers)
        engine = Engine.load(
            setup.domain, plan.managers[0], speech, setup.voice, threads=threads, workers=workers
        )
        self._engines = {name: engine.with_manager(name) for name in plan.managers[1:]}
        self._engines[plan.managers[0]] = engine
        self.domain, self.parser = engine.system.domain, engine.system.parser
        self.recogniser, self.system_voice = engine.recogniser, engine.voice
        self.wording = CallerWording(self.domain)
        self.voices: dict[str | None, Voice] = {
            name: load_voice(name, _WORDS_PER_MINUTE[number % len(_WORDS_PER_MINUTE)])
            for number, name in enumerate(setup.caller_voices)
        }

    def engine(self, manager: str, task: Task) -> Engine:
        """A manager that chooses at random is seeded for each call, so that the call repeats."""
        engine = self._engines[manager]
        if seeded := getattr(engine.system.manager, "seeded", None):
            return replace(engine, system=replace(engine.system, manager=seeded(task.seed)))
        return engine
