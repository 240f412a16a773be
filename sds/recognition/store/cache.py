"""Makes folders in the cache, under names that say what they were made from."""

import hashlib
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sds.errors import SdsError


def cache_key(folder: Path) -> str:
    """A name for what is made from a user's folder. It changes when the folder does."""
    files = sorted(
        (str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in folder.resolve().rglob("*")
    )
    return f"{folder.resolve().name}-{hashlib.sha256(repr(files).encode()).hexdigest()[:12]}"


@contextmanager
def building(folder: Path) -> Iterator[Path]:
    """Yield a draft of `folder`, inside a scratch folder. Only a finished draft takes the real name."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".part-", dir=folder.parent) as scratch:
            draft = Path(scratch, folder.name)
            draft.mkdir()
            yield draft
            draft.rename(folder)
    except OSError as error:
        if not folder.is_dir():  # Otherwise another process has built it meanwhile.
            raise SdsError(
                f"Can't write {folder}: {error.strerror}. Make room, or set SDS_CACHE to another folder."
            ) from error
