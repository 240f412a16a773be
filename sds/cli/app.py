"""The entry point. Only the subcommand that runs is imported, so `sds chat` loads no audio library."""

import gc
import os
import sys
from importlib import import_module

import typer

from sds.cli.collector import lasting_objects
from sds.cli.output import prepare_streams
from sds.errors import SdsError

COMMANDS = {
    "talk": "Talk by microphone and speaker.",
    "demo": "Hear a synthesised caller talk to the system.",
    "chat": "Type instead of talking.",
    "serve": "Talk in the browser and watch the system think.",
    "parse": "Turn words or audio into N-best dialogue acts.",
    "replay": "Run audio files or a recorded call through the system.",
    "simulate": "Evaluate managers on the simulated user.",
    "train": "Train a dialogue policy.",
    "figures": "Redraw the paper's figures 10 to 12.",
    "trial": "Run a noise-level trial with synthesised callers or people.",
    "report": "Write a trial's report.",
    "new-domain": "Make a domain from a table of venues.",
    "calibrate": "Fit a recogniser's confidences to labelled recordings.",
    "doctor": "Check devices, libraries and models.",
}


def main() -> None:
    # The matrices here are small, and on a busy machine threads make them many times slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(5_000)  # Python's own 700 makes any command that builds much a tenth slower.
    prepare_streams()
    app = typer.Typer(
        help="An offline spoken dialogue system.",
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
    )
    try:
        for name, summary in COMMANDS.items():
            if sys.argv[1:2] == [name]:
                with lasting_objects():
                    app.command(name)(import_module(f"sds.cli.{name.replace('-', '_')}").command)
            else:
                app.command(name, help=summary)(lambda: None)
        app(prog_name="sds")
    except (SdsError, OSError) as error:
        print(f"sds: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
