"""Options of the commands that listen. Together they make a `SpeechChoice`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from sds.hearing import Asr

AsrOption = Annotated[Asr, Option("--asr", envvar="SDS_ASR", help="Which recognisers listen.")]
VoskModelOption = Annotated[
    Path | None,
    Option(
        "--vosk-model",
        envvar="SDS_VOSK_MODEL",
        metavar="DIR",
        help="An unpacked Vosk model. Default: the small English one, downloaded on first use.",
    ),
]
WhisperModelOption = Annotated[
    str | None,
    Option(
        "--whisper-model",
        envvar="SDS_WHISPER_MODEL",
        metavar="NAME|DIR",
        help="tiny, base, small, a name on Hugging Face or a folder. A second, after a +, hears doubtful "
        "turns again. Default: base+small.en.",
    ),
]
