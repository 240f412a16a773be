"""Builds the recognisers for a domain, from its parser's sentences.

Commands import this module for their options, so the speech libraries are imported late.
"""

from __future__ import annotations

import os
import random
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING

from sds.acts import NAME
from sds.domain import Domain, default_folder
from sds.errors import SdsError

if TYPE_CHECKING:
    from sds.recognition import Recogniser
    from sds.understanding import Parser

_MOST_THREADS = 4


class Asr(StrEnum):
    VOSK = "vosk"
    WHISPER = "whisper"
    BOTH = "both"


@dataclass(frozen=True)
class SpeechChoice:
    """Which recognisers to run. A model left as None is the default one, downloaded on first use."""

    asr: Asr = Asr.BOTH
    vosk_model: Path | None = None
    whisper_model: str | None = None

    @classmethod
    def from_environment(cls) -> SpeechChoice:
        asr, vosk = os.environ.get("SDS_ASR") or Asr.BOTH, os.environ.get("SDS_VOSK_MODEL")
        if asr not in list(Asr):
            raise SdsError(f"SDS_ASR is {asr!r}. Set it to one of {', '.join(Asr)}.")
        return cls(Asr(asr), Path(vosk) if vosk else None, os.environ.get("SDS_WHISPER_MODEL") or None)

    @property
    def kinds(self) -> tuple[Asr, ...]:
        return (Asr.WHISPER, Asr.VOSK) if self.asr == Asr.BOTH else (self.asr,)

    def as_recorded(self, models: Mapping[str, str]) -> SpeechChoice:
        """The choice for a stored call or trial, which keeps the `models` it names if the default changes."""
        return replace(self, whisper_model=self.whisper_model or models.get(Asr.WHISPER))

    def model(self, kind: Asr) -> str | None:
        """The model that was named for one kind of recogniser, if any."""
        named = {Asr.VOSK: self.vosk_model, Asr.WHISPER: self.whisper_model}[kind]
        return str(named) if named else None


def load_recogniser(
    domain: Domain,
    parser: Parser,
    choice: SpeechChoice | None = None,
    *,
    threads: int | None = None,
    workers: int = 1,
) -> Recogniser:
    """Whisper decodes up to `workers` turns at once, on `threads` threads (by default, the cores up to 4).

    With no `choice`, the environment chooses. If one of two default models can't be had, a line on standard
    error says so and the other listens alone.
    """
    from sds.recognition import Recogniser
    from sds.recognition.calibration import read_calibrations
    from sds.recognition.engine import Language
    from sds.recognition.registry import RECOGNISERS, Resources

    choice = choice or SpeechChoice.from_environment()
    fitted = read_calibrations(default_folder() / "models") | read_calibrations(domain.models)
    language = Language(parser, _terms(domain), partial(_questions, domain, parser))
    resources = Resources(threads or min(os.cpu_count() or 1, _MOST_THREADS), workers)
    engines, problems = [], []
    for kind in choice.kinds:
        try:
            engines.append(RECOGNISERS[kind].load(choice.model(kind), language, resources))
        except SdsError as error:
            if choice.model(kind):
                raise
            problems.append(str(error))
    if not engines:
        raise SdsError(" ".join(problems))
    for problem in problems:
        print(f"sds: Listening with {engines[0].kind.title()} alone. {problem}", file=sys.stderr)
    return Recogniser(engines, fitted)


def unknown_words(words: Iterable[str], vosk_model: Path | None = None) -> list[str]:
    """The words that Vosk can't hear, sorted. It downloads nothing."""
    from sds.recognition.store.vosk_models import vosk_folder
    from sds.recognition.vosk import VoskModel

    model = VoskModel(vosk_folder(vosk_model, download=False))
    return sorted({word for word in words if not model.knows(word)})


def _terms(domain: Domain) -> list[str]:
    """The values that callers search by: the commonest of each attribute, then the second, and so on."""
    ranked = (
        Counter(value for venue in domain.venues for value in venue.values(attribute)).most_common()
        for attribute in domain.ontology.values
        if attribute != NAME
    )
    values = (pair[0] for rank in zip_longest(*ranked) for pair in rank if pair)
    return [value for value in dict.fromkeys(values) if not value.isdigit()]


def _questions(domain: Domain, parser: Parser) -> list[str]:
    """A common way to ask for each fact that can't be searched by, and so has no term."""
    found: dict[str, str] = {}
    for sentence, _ in Counter(parser.sample(random.Random(0), 3000)).most_common(300):
        match parser.parse([(sentence, 1.0)])[0][0].items:
            case [(attribute, None, _)] if attribute not in domain.ontology.values:
                found.setdefault(attribute, sentence)
    return [found[attribute] for attribute in domain.ontology.attributes if attribute in found]
