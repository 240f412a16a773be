"""The lines that `parse` and `chat` read: plain text or, with --json, words, acts or a recording."""

import io
import json
import select
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import BaseModel, ConfigDict

from sds.acts import NULL, Act, ActType, read_act
from sds.batch import Batch
from sds.domain import Domain
from sds.errors import AudioFileError, SdsError
from sds.files import validate
from sds.hearing import SpeechChoice, load_recogniser
from sds.nbest import NBest, checked, is_certain, merged
from sds.understanding import Parser

if TYPE_CHECKING:
    from sds.recognition import Recogniser

MAX_CHARACTERS = 1_000_000
MAX_SECONDS = 120

_Hypotheses = list[tuple[str, float]]


def input_is_waiting() -> bool:
    """Whether standard input is a file, or a pipe that already holds a line or has ended."""
    try:
        return not sys.stdin.isatty() and bool(select.select([sys.stdin], [], [], 0)[0])
    except OSError:  # Windows can tell this only of a socket.
        return False


class _JsonLine(BaseModel):
    model_config = ConfigDict(defer_build=True)

    words: _Hypotheses | None = None
    acts: _Hypotheses | None = None
    audio: str | None = None
    system_act: str | None = None
    typed: bool | None = None


@dataclass(frozen=True)
class InputLine:
    words: NBest[str] = ()
    """As they were written, since capitals and punctuation help the parser."""
    acts: NBest[Act] | None = None
    """Set when the line gave acts, which need no parsing."""
    system_act: Act | None = None
    typed: bool = False


@dataclass(frozen=True)
class LineReader:
    domain: Domain
    parser: Parser
    speech: SpeechChoice
    as_json: bool

    def lines(self, system_act: Callable[[], Act | None] = lambda: None) -> Iterator[InputLine]:
        """Read standard input. `system_act` gives the context of a line that brings none of its own."""
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
        with Batch() as batch:
            for number, text in enumerate(iter(lambda: sys.stdin.readline(MAX_CHARACTERS + 1), ""), 1):
                try:
                    yield self.read(text, system_act())
                except AudioFileError as error:
                    batch.note(f"Input line {number}: {error}")
                    yield InputLine()
                except SdsError as error:
                    raise SdsError(f"Input line {number}: {error}") from error

    def read(self, text: str, system_act: Act | None = None) -> InputLine:
        if len(text) > MAX_CHARACTERS:
            raise SdsError(f"it is longer than {MAX_CHARACTERS:,} characters. Give one turn on each line.")
        if not (self.as_json and text.lstrip().startswith("{")):
            return InputLine([(text.strip(), 1.0)] if text.strip() else [], system_act=system_act, typed=True)
        try:
            line = validate(json.loads(text), _JsonLine, "JSON")
        except (ValueError, RecursionError) as error:
            raise SdsError(f'this is not JSON ({error}). Write it like {{"words": [["yes", 1]]}}.') from error
        if [line.words, line.acts, line.audio].count(None) != 2:
            raise SdsError('give exactly one of "words", "acts" and "audio".')
        if line.system_act:
            system_act = self.domain.ontology.known(read_act(line.system_act, unknown_type=ActType.NULL))
        if line.audio is not None:
            return InputLine(self._hear(Path(line.audio), system_act), system_act=system_act)
        if line.acts is not None:
            acts = merged((self.domain.ontology.known(read_act(act)), p) for act, p in checked(line.acts))
            return InputLine(acts=acts or [(NULL, 1.0)], system_act=system_act)
        words = checked(line.words or [])
        return InputLine(
            words, system_act=system_act, typed=is_certain(words) if line.typed is None else line.typed
        )

    def _hear(self, path: Path, system_act: Act | None) -> NBest[str]:
        from sds.audio.files import read_audio

        audio = read_audio(path, max_seconds=MAX_SECONDS)
        return self._recogniser.recognise(audio, system_act)

    @cached_property
    def _recogniser(self) -> "Recogniser":
        return load_recogniser(self.domain, self.parser, self.speech)
