"""`sds doctor`. Each check does the real thing, and says what it found or raises `SdsError`."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path

from rich.console import Console
from rich.text import Text
from typer import Exit

from sds.audio import RATE, devices
from sds.cli.options import DomainOption, JsonOption
from sds.cli.output import print_json
from sds.cli.speech_options import AsrOption, VoskModelOption, WhisperModelOption
from sds.domain import load_domain
from sds.errors import SdsError
from sds.hearing import Asr, SpeechChoice, load_recogniser
from sds.recognition.registry import RECOGNISERS
from sds.system import DialogueSystem
from sds.understanding import Parser
from sds.understanding.similar.encoder import MODEL, Encoder, model_files

_LIBRARIES = ("av", "onnx", "onnxruntime", "soundfile", "soxr", "tokenizers", "vosk", "webrtcvad")
_LISTENING_SECONDS = 0.7


def command(
    domain: DomainOption = None,
    asr: AsrOption = Asr.BOTH,
    vosk_model: VoskModelOption = None,
    whisper_model: WhisperModelOption = None,
    as_json: JsonOption = False,
) -> None:
    """Check devices, libraries and models, and say how to mend each. Nothing is downloaded.

    The exit status is 1 if any check fails.
    """
    choice = SpeechChoice(asr, vosk_model, whisper_model)
    checks: dict[str, Callable[[], str]] = {
        "libraries": _libraries,
        "domain": partial(_domain, domain),
        "paraphrase": _encoder,
        "microphone": _microphone,
        "speaker": _speaker,
        "voice": _voice,
        **{kind.value: partial(_recogniser, replace(choice, asr=kind)) for kind in choice.kinds},
    }
    if not all([_report(name, check, as_json) for name, check in checks.items()]):  # noqa: C419
        raise Exit(1)


def _report(name: str, check: Callable[[], str], as_json: bool) -> bool:
    try:
        passed, finding = True, check()
    except SdsError as error:
        passed, finding = False, str(error)
    except (ImportError, OSError) as error:
        passed, finding = False, f"{error}. Install sds again, with its dependencies."
    if as_json:
        print_json({"check": name, "ok": passed, "finding": finding})
    else:
        mark = ("ok   ", "green") if passed else ("FAIL ", "bold red")
        Console().print(Text.assemble(mark, (f"{name:<11}", "bold"), finding), soft_wrap=True)
    return passed


def _libraries() -> str:
    for name in _LIBRARIES:
        import_module(name)
    return ", ".join(_LIBRARIES)


def _domain(folder: Path | None) -> str:
    system = DialogueSystem.load(folder, prepared=False)
    return f"{len(system.domain.venues)} entries in {system.domain.folder}, managed by {system.manager_name}"


def _encoder() -> str:
    files = model_files(download=False)
    Encoder(*files).encode(["a test"])
    return f"{MODEL} loads from {files[-1].parent}"


def _microphone() -> str:
    device = devices.find_device("input")
    sounded: list[bool] = []
    with devices.open_stream("input", device, lambda block, *_: sounded.append(block.any())):
        time.sleep(_LISTENING_SECONDS)
    if not any(sounded):
        raise SdsError(f"'{device.name}' gives pure silence. Unmute it, and allow this terminal to use it.")
    return device.name


def _speaker() -> str:
    device = devices.find_device("output")
    devices.open_stream("output", device, lambda block, *_: block.fill(0)).close()
    return device.name


def _voice() -> str:
    from sds.audio.voice import load_voice

    return f"says a test sentence in {len(load_voice().speak('How may I help you?')) / RATE:.1f} s"


def _recogniser(choice: SpeechChoice) -> str:
    """On the built-in domain, so that a fault in the user's is reported once."""
    folder = RECOGNISERS[choice.asr].locate(choice.model(choice.asr), download=False)
    domain = load_domain()
    recogniser = load_recogniser(domain, Parser(domain), choice)
    return f"{recogniser.models[choice.asr]} loads from {folder}"
