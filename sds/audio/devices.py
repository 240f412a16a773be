"""Finding and opening microphones and speakers, through sounddevice."""

import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from types import ModuleType
from typing import Any, Literal

from sds.audio import RATE
from sds.errors import SdsError

Direction = Literal["input", "output"]

NAMES = {"input": "microphone", "output": "speaker"}
BLOCK = 0.02
"""Seconds of sound in each exchange with a device."""
_BUFFER = 0.06
"""Seconds that the device buffers: enough to ride out a busy moment, and little enough to stop quickly."""


@dataclass(frozen=True)
class Device:
    number: int
    name: str
    rate: int
    inputs: int
    outputs: int
    is_default: bool = False
    """It was taken as the system's choice, and not asked for by name or number."""


def list_devices() -> list[Device]:
    return [_device(found) for found in _portaudio().query_devices()]


def find_device(kind: Direction, wanted: str | None = None) -> Device:
    """The default device, or the one with this number or with these words in its name."""
    portaudio = _portaudio()
    if wanted is None:
        try:
            return replace(_device(portaudio.query_devices(None, kind)), is_default=True)
        except (ValueError, portaudio.PortAudioError) as error:
            raise SdsError(
                f"There is no {NAMES[kind]}. Plug one in, or try `sds demo`, `sds chat` or `sds serve`."
            ) from error
    with suppress(portaudio.PortAudioError):
        # Windows lists a device once for each of its sound interfaces, so those are tried one by one.
        by_interface = [f"{wanted} {interface['name']}" for interface in portaudio.query_hostapis()]
        for query in [int(wanted)] if wanted.isdecimal() else [wanted, *by_interface]:
            with suppress(ValueError, OverflowError):
                return _device(portaudio.query_devices(query, kind))
    raise SdsError(
        f"No single {NAMES[kind]} matches '{wanted}'. `sds talk --list-devices` gives their numbers."
    )


def find_again(devices: Mapping[Direction, Device]) -> dict[Direction, Device]:
    """The same devices after a change of hardware, which renumbers them. No stream may be open."""
    portaudio = _portaudio()
    with suppress(portaudio.PortAudioError):  # PortAudio looks for devices only when it starts.
        portaudio._terminate()
    with suppress(portaudio.PortAudioError):
        portaudio._initialize()
    return {kind: find_device(kind, None if old.is_default else old.name) for kind, old in devices.items()}


def has_device(kind: Direction) -> bool:
    try:
        find_device(kind)
    except SdsError:
        return False
    return True


def open_stream(kind: Direction, device: Device, callback: Callable[..., None]) -> Any:
    """Some devices refuse 16 kHz or mono, so their own rates and channels are tried too."""
    portaudio = _portaudio()
    stream, most = (
        (portaudio.InputStream, device.inputs)
        if kind == "input"
        else (portaudio.OutputStream, device.outputs)
    )
    for rate, channels in product((RATE, device.rate), (1, 2, most)):
        with suppress(portaudio.PortAudioError):
            return stream(
                rate, round(rate * BLOCK), device.number, channels, latency=_BUFFER, callback=callback
            )
    raise SdsError(
        f"Can't open the {NAMES[kind]} '{device.name}'. Close other programs that use it, "
        "or choose another from `sds talk --list-devices`."
    )


def _device(found: dict[str, Any]) -> Device:
    channels = found["max_input_channels"], found["max_output_channels"]
    return Device(found["index"], found["name"], int(found["default_samplerate"]), *channels)


def _portaudio() -> ModuleType:
    try:
        import sounddevice
    except Exception as error:  # OSError without the library, and its own error if that can't start.
        remedy = (
            "Install PortAudio (on Debian, libportaudio2)."
            if sys.platform == "linux"
            else "Run `pip install --force-reinstall sounddevice`."
        )
        raise SdsError(f"Sound devices can't be used ({error}). {remedy}") from error
    module: ModuleType = sounddevice
    return module
