"""Finds or downloads a Whisper model, and converts it once."""

from pathlib import Path

from sds.errors import SdsError
from sds.files import cache_folder
from sds.recognition.store.cache import building, cache_key

DEFAULT_WHISPER = "openai/whisper-base+openai/whisper-small.en"
REVISIONS = {
    "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "openai/whisper-small.en": "e8727524f962ee844a7319d92be39ac1bd25655a",
}
"""The commits of the models that come with fitted confidences, which other weights would not suit."""
_SIZES = ("tiny", "base", "small", "medium", "large")


def whisper_names(choice: str | None) -> list[str]:
    """The models of a choice such as `base+small.en`, in which `base` is short for `openai/whisper-base`.

    The first hears every turn. The second, if there is one, hears those that the first is unsure of.
    """
    choice = choice or DEFAULT_WHISPER
    names = [choice] if Path(choice).expanduser().is_dir() else choice.split("+")
    if len(names) > 2:
        raise SdsError(f"{choice} names {len(names)} Whisper models. Give --whisper-model one or two.")
    return [f"openai/whisper-{name}" if _is_size(name) else name for name in names]


def _is_size(name: str) -> bool:
    size = name.replace("-", ".").partition(".")[0]
    return size in _SIZES and "/" not in name and not Path(name).is_dir()


def whisper_folder(name: str, *, download: bool = True) -> Path:
    """The int8 form of a model on the hub or in a folder. It is converted once, into the cache."""
    source = Path(name).expanduser()
    if (source / "model.safetensors").is_file():
        key = cache_key(source)
    elif source.exists() or len(source.parts) != 2 or source.is_absolute() or name.startswith("."):
        raise SdsError(
            f"{name} is not a Whisper model. Give --whisper-model a name such as openai/whisper-base, "
            "or a folder that holds model.safetensors."
        )
    else:
        key = "--".join(source.parts)
    folder = cache_folder() / f"{key}-int8-v4"
    if not folder.is_dir():
        if not download:
            raise SdsError(f"Whisper's model {name} is not prepared yet. Run `sds demo` once.")
        _convert_whisper(source if source.is_dir() else _download_whisper(name), folder)
    return folder


def _download_whisper(name: str) -> Path:
    from huggingface_hub import snapshot_download

    from sds.recognition.whisper.conversion import SOURCE_FILES

    try:
        return Path(snapshot_download(name, revision=REVISIONS.get(name), allow_patterns=list(SOURCE_FILES)))
    except Exception as error:  # The hub's errors and those of its HTTP client share no base class.
        raise SdsError(
            f"Can't download Whisper's model {name} ({type(error).__name__}). "
            "Check the name, the network and the free disk space, or name a folder with --whisper-model."
        ) from error


def _convert_whisper(source: Path, folder: Path) -> None:
    from safetensors import SafetensorError

    from sds.recognition.whisper.conversion import convert

    with building(folder) as draft:
        try:
            convert(source, draft)
        except (FileNotFoundError, LookupError, SafetensorError, TypeError, ValueError) as error:
            raise SdsError(
                f"{source} is not a whole Whisper model ({error}). Delete it and download it again."
            ) from error
