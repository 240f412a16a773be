"""What the paths given to `sds replay` stand for. They are checked before any model is loaded."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from sds.audio.files import SUFFIXES, read_blocks
from sds.batch import Batch
from sds.errors import SdsError
from sds.files import natural_order
from sds.recording import RecordedCall, find_calls
from sds.recording.schema import LOG


@dataclass(frozen=True)
class Playlist:
    """Files and recorded calls keep their names as they were given."""

    files: list[str]
    calls: list[tuple[str, RecordedCall]]


def read_playlist(names: Sequence[str], batch: Batch, *, each: bool) -> Playlist:
    """What can't be read is left out, and `batch` keeps the reason.

    Without `each` the files are the turns of one call, which makes no sense with a turn missing, so a bad
    one is refused at once.
    """
    files: list[str] = []
    folders: list[str] = []
    for name in names:
        path = Path(name)
        if path.name == LOG:
            folders.append(str(path.parent))
        elif not path.is_dir():
            files.append(name)
        elif found := find_calls(path):
            folders.extend(name if folder == path else str(folder) for folder in found)
        else:
            with batch.attempt() if each else nullcontext():
                files.extend(map(str, _audio_files(path)))
    if files and folders:
        raise SdsError(f"{folders[0]} is a recorded call. Replay it apart from plain audio files.")
    playlist = Playlist([], [])
    for name in files:
        with batch.attempt() if each else nullcontext():
            next(block for block in read_blocks(Path(name)) if len(block))
            playlist.files.append(name)
    for name in folders:
        with batch.attempt():
            playlist.calls.append((name, RecordedCall.open(Path(name))))
    return playlist


def _audio_files(folder: Path) -> list[Path]:
    files = [
        path
        for path in folder.iterdir()
        if path.suffix.lower() in SUFFIXES and path.is_file() and not path.name.startswith(".")
    ]
    if not files:
        raise SdsError(f"{folder} holds no audio files and no recorded call. Give another path.")
    return sorted(files, key=natural_order)
