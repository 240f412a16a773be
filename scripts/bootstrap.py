"""Sets up whatever is missing, then runs `sds` or its tests: `bootstrap.py run|test [ARGS]`.

`bootstrap.py check` only says whether this Python can run sds. The packages go into `.venv`, or into the
folder that SDS_VENV names.

It runs before any package is installed, so it uses the standard library alone, and a Python that is too old
must get as far as the message that says so. All that it prints goes to standard error, which keeps `--json`
output clean.
"""

from __future__ import annotations

import ctypes.util
import hashlib
import importlib.util
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import sysconfig
import venv
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = Path(os.environ.get("SDS_VENV") or ROOT / ".venv").absolute()
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST, NEWEST = (3, 11), (3, 14)

TEXT_COMMANDS = {"chat", "parse", "simulate", "train", "report", "new-domain", "--help"}
SIDE_BY_SIDE = ("-m", "not sound_card", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile")
ONE_AT_A_TIME = ("-m", "sound_card")
"""The suite's two parts. A busy processor breaks up the sound, so the second has the machine to itself."""
COMPILED = ("av", "numpy", "onnx", "onnxruntime", "pywebrtc-audio", "scipy", "tokenizers", "vosk")
"""Where these have no wheel, pip would try to build them, and fail slowly with a page of errors."""
INSTALLERS = {
    "apt-get": "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq",
    "dnf": "dnf install -y",
    "pacman": "pacman -S --needed --noconfirm",
}
LIBRARIES = {
    "portaudio": {"apt-get": "libportaudio2", "dnf": "portaudio", "pacman": "portaudio"},
    "espeak-ng": dict.fromkeys(INSTALLERS, "espeak-ng"),
}
TEST_PROGRAMS = {
    "pulseaudio": {"apt-get": "pulseaudio libasound2-plugins"},
    "paplay": {"apt-get": "pulseaudio-utils"},
    "chromium": {"apt-get": "chromium"},
    "firefox": {"apt-get": "firefox-esr"},
    "openssl": {"apt-get": "openssl"},
}
"""Each program that the tests need on the PATH, and the packages that give it."""


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def fail(message: str) -> NoReturn:
    note(f"sds: {message}")
    sys.exit(2)


def succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode == 0


def obstacle(version: tuple[int, int], platform: str, bits: int) -> str | None:
    """Why sds can't be installed for such a Python, where that is known without asking for the packages."""
    python = f"Python {version[0]}.{version[1]}"
    use_another = "Install Python 3.11 to 3.14, then run this again."
    if version < OLDEST:
        return f"{python} is too old. {use_another}"
    if version > NEWEST:
        return f"onnxruntime has no wheel for {python}. {use_another}"
    if bits < 64:
        return f"onnxruntime has no wheel for 32-bit Python ({platform}). Use a 64-bit system and Python."
    if platform == "win-arm64":
        return "vosk has no wheel for Windows on Arm. Use Python for x64, which Windows on Arm also runs."
    if platform == "macos-x86_64" and version >= (3, 14):
        return f"onnxruntime has no wheel for {python} on an Intel Mac. Use Python 3.11 to 3.13."
    return None


def this_platform() -> str:
    """A Python for macOS may be built for both processors, so the one that it runs on is asked for."""
    return f"macos-{os.uname().machine}" if sys.platform == "darwin" else sysconfig.get_platform()


def check_python() -> None:
    if reason := obstacle(sys.version_info[:2], this_platform(), sys.maxsize.bit_length() + 1):
        fail(reason)
    if not importlib.util.find_spec("ensurepip"):
        fail("This Python can't make a virtual environment. On Debian or Ubuntu, install python3-venv.")


def install_system_packages(testing: bool) -> None:
    """Only Linux needs any: elsewhere the wheels bring PortAudio, and the system has its own voices."""
    if sys.platform != "linux":
        return
    missing = {name: found for name, found in LIBRARIES.items() if not ctypes.util.find_library(name)}
    if testing:
        missing |= {name: found for name, found in TEST_PROGRAMS.items() if not shutil.which(name)}
    if not missing:
        return
    installer = next(filter(shutil.which, INSTALLERS), "")
    packages = [found[installer] for found in missing.values() if installer in found]
    if not packages:
        note(f"Please install {', '.join(missing)} with your package manager.")
        return
    command = ["sh", "-c", f"{INSTALLERS[installer]} {' '.join(packages)}"]
    if os.geteuid() != 0:
        command.insert(0, "sudo")
        note(f"sds needs {', '.join(missing)}. This installs what is missing:\n  {shlex.join(command)}")
        if not (sys.stdin and sys.stdin.isatty() and agrees("Run it now? [y/N]")):
            return
    if not succeeds(*command):
        note(f"Could not install {' '.join(packages)}. `scripts/run doctor` says what still works.")


def agrees(question: str) -> bool:
    note(question)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def extras_for(arguments: Sequence[str]) -> set[str]:
    """The optional parts that the options of a command need."""
    words = [part for argument in arguments for part in argument.split("=", 1)]
    extras = {"cluster"} if "--cluster" in words else set()
    for index, option in enumerate(words[:-1]):
        if re.fullmatch(r"--.*voices?", option) and re.search(r"\bpiper\b|\.onnx|_", words[index + 1]):
            extras.add("piper")
    return extras


def install_python_packages(extras: set[str]) -> None:
    """A stamp is written only after pip succeeds, so an interrupted set-up is done again."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()[:16]
    stamps = [ENVIRONMENT / f"installed-{part}-{digest}" for part in ("sds", *extras)]
    if PYTHON.exists() and all(stamp.exists() for stamp in stamps):
        return
    if not (PYTHON.exists() and succeeds(PYTHON, __file__, "check")):
        check_python()
        # Only a virtual environment is cleared, in case SDS_VENV names a folder of something else.
        venv.create(ENVIRONMENT, clear=(ENVIRONMENT / "pyvenv.cfg").exists(), symlinks=os.name != "nt")
    note(f"Installing Python packages into {ENVIRONMENT}. This happens once, and takes a minute or so.")
    target = f"{ROOT}[{','.join(sorted(extras))}]" if extras else str(ROOT)
    install = ["pip", "install", "--prefer-binary", "--only-binary", ",".join(COMPILED), "--editable", target]
    for step in (["ensurepip"], install):
        done = subprocess.run([PYTHON, "-m", *step], capture_output=True, text=True, errors="replace")
        if done.returncode:
            fail(why_pip_failed(done.stderr))
    for stamp in stamps:
        stamp.touch()


def why_pip_failed(errors: str) -> str:
    if re.search(r"Retrying \(|ConnectionError|ProxyError|SSLError|[Tt]imed out", errors):
        return "Could not download the Python packages. Check the network, then run this again."
    if missing := re.search(r"No matching distribution found for ([\w.-]+)", errors):
        python = f"Python {sys.version_info.major}.{sys.version_info.minor} on {this_platform()}"
        return f"{missing[1]} has no wheel for {python}. docs/installing.md lists what sds runs on."
    return "\n".join(["Could not install the Python packages. pip said:", *errors.splitlines()[-15:]])


def first_command() -> str:
    probe = "import sys; from sds.audio.devices import has_device; sys.exit(not has_device('input'))"
    if succeeds(PYTHON, "-c", probe):
        return "talk"
    note("There is no microphone, so here is a demonstration. `scripts/run chat` lets you type.")
    return "demo"


def wait_for(command: list[str]) -> int:
    """Windows has no exec. Ctrl-C reaches the child too, which must have time to finish its recording."""
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.run(command).returncode


def main(job: str, *arguments: str) -> None:
    testing = job == "test"
    if job == "check" or not PYTHON.exists():
        check_python()
    if job == "check":
        return
    if testing or not TEXT_COMMANDS.intersection(arguments[:1]):
        install_system_packages(testing)
    install_python_packages({"dev"} if testing else extras_for(arguments))
    if testing:
        os.chdir(ROOT)
        runs = [arguments] if arguments else [SIDE_BY_SIDE, ONE_AT_A_TIME]
        statuses = [subprocess.run([PYTHON, "-m", "pytest", *options]).returncode for options in runs]
        sys.exit(max(statuses, key=abs))
    command = [str(PYTHON), "-m", "sds", *(arguments or [first_command()])]
    if os.name == "nt":
        sys.exit(wait_for(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--help"]:
        print(f"Usage: {__doc__}")
        sys.exit()
    if sys.argv[1:2] not in (["run"], ["test"], ["check"]):
        sys.exit(__doc__)
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
