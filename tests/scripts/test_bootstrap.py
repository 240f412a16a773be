import importlib.util
import os
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from sds.audio.voice.piper import is_piper

SCRIPTS = Path(__file__).parents[2] / "scripts"
spec = importlib.util.spec_from_file_location("bootstrap", SCRIPTS / "bootstrap.py")
bootstrap = importlib.util.module_from_spec(spec)
spec.loader.exec_module(bootstrap)


@pytest.mark.parametrize(
    ("version", "platform", "bits", "named"),
    [
        ((3, 10), "linux-x86_64", 64, "3.10 is too old"),
        ((3, 15), "linux-x86_64", 64, "onnxruntime has no wheel for Python 3.15"),
        ((3, 14), "macos-x86_64", 64, "onnxruntime has no wheel for Python 3.14 on an Intel Mac"),
        ((3, 12), "win-arm64", 64, "vosk has no wheel for Windows on Arm"),
        ((3, 11), "linux-aarch64", 32, "onnxruntime has no wheel for 32-bit"),
    ],
)
def test_a_platform_without_wheels_is_named_with_the_package(version, platform, bits, named):
    assert named in bootstrap.obstacle(version, platform, bits)


def test_the_pythons_that_pass_are_the_ones_that_the_package_declares():
    project = tomllib.loads((SCRIPTS.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    minors = [minor for minor in range(8, 20) if not bootstrap.obstacle((3, minor), "macos-arm64", 64)]
    assert project["requires-python"] == f">=3.{minors[0]},<3.{minors[-1] + 1}"


def test_the_network_is_blamed_only_when_it_failed():
    no_wheel = "ERROR: No matching distribution found for vosk>=0.3.44\n"
    offline = "WARNING: Retrying (Retry(total=4)) after connection broken by 'NewConnectionError'\n"
    assert bootstrap.why_pip_failed(no_wheel).startswith("vosk has no wheel for Python 3.")
    assert "network" in bootstrap.why_pip_failed(offline + no_wheel)
    assert "No space left" in bootstrap.why_pip_failed("ERROR: [Errno 28] No space left on device")


@pytest.mark.parametrize("voice", ["piper", "en_US-john-medium", "mine.onnx", "en-us+f3"])
def test_piper_is_installed_for_its_voices_alone(voice):
    wanted = {"piper"} if is_piper(voice) else set()
    assert bootstrap.extras_for(["talk", "--voice", voice, "--record", "my_call"]) == wanted
    assert bootstrap.extras_for(["replay", f"--voice={voice}", "my_call"]) == wanted


def run_python(folder, **versions):
    """Run `scripts/python` on a machine that has just these Pythons, each of which claims a version."""
    (folder / "dirname").symlink_to("/usr/bin/dirname")
    for name, version in versions.items():
        python = folder / name.replace("_", ".")
        python.write_text(
            f"#!{sys.executable}\nimport runpy, sys\nsys.version_info = {version}\ndel sys.argv[0]\n"
            f"exec(sys.argv[1]) if sys.argv[0] == '-c' else runpy.run_path(sys.argv[0], run_name='__main__')"
        )
        python.chmod(0o755)
    command = [SCRIPTS / "python", "-c", "print(sys.version_info)"]
    environment = os.environ | {"PATH": str(folder), "SDS_VENV": str(folder / "venv")}
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_a_python_that_works_is_preferred_to_a_newer_default(tmp_path):
    assert run_python(tmp_path, python3=(3, 15), python3_13=(3, 13)).stdout == "(3, 13)\n"


def test_with_no_python_that_works_the_reason_is_given(tmp_path):
    done = run_python(tmp_path, python3=(3, 15))
    assert done.returncode == 2
    assert "onnxruntime has no wheel for Python 3.15" in done.stderr


def test_without_exec_ctrl_c_leaves_the_command_time_to_finish():
    slow = "import time\ntry: print(flush=True); time.sleep(60)\nfinally: time.sleep(0.6); print('finished')"
    waiting = f"import sys, bootstrap; bootstrap.wait_for([sys.executable, '-c', {slow!r}])"
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "start_new_session": True}
    with subprocess.Popen([sys.executable, "-c", waiting], cwd=SCRIPTS, text=True, **options) as parent:
        parent.stdout.readline()
        os.killpg(parent.pid, signal.SIGINT)
        assert parent.stdout.read() == "finished\n"
