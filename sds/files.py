"""Reading the files that people edit, and writing files that a crash can't leave half done."""

import json
import os
import re
import tomllib
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from sds.errors import SdsError

T = TypeVar("T")

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def cache_folder() -> Path:
    """Where models, and whatever else can be made again, are kept."""
    import platformdirs

    return Path(os.environ.get("SDS_CACHE") or platformdirs.user_cache_dir("sds"))


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise SdsError(f"{path}: {error.strerror}. Check the path.") from error
    except UnicodeDecodeError as error:
        raise SdsError(f"{path}: byte {error.start} is not UTF-8. Save the file as UTF-8.") from error


def read_json(path: Path, schema: type[T]) -> T:
    try:
        data = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise SdsError(f"{path}, line {error.lineno}, column {error.colno}: {error.msg}.") from error
    except (RecursionError, ValueError) as error:
        raise SdsError(f"{path}: {error}.") from error
    return validate(data, schema, str(path))


def read_toml(path: Path, schema: type[T]) -> T:
    try:
        data = tomllib.loads(read_text(path))
    except (RecursionError, ValueError) as error:
        raise SdsError(f"{path}: {error}.") from error
    return validate(data, schema, str(path))


def validate(data: Any, schema: type[T], source: str) -> T:
    """Check `data` against a type or pydantic model, and name the first place where it fails."""
    adapter: TypeAdapter[T] = _adapter(schema)
    try:
        return adapter.validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        steps = [f"item {step + 1}" if isinstance(step, int) else step for step in first["loc"]]
        raise SdsError(f"{', '.join([source, *steps])}: {first['msg']}.") from error


def natural_order(path: Path) -> str:
    """A key that sorts names as a person numbers them: 2.wav comes before 10.wav."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), path.name.casefold())


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch file beside `path` that takes its place only once the block has succeeded."""
    scratch = path.with_name(f".{uuid.uuid4().hex[:8]}.{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield scratch
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise SdsError(f"Can't write {path}: {error.strerror}.") from error


def write_text(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")
