"""Reading what people record, in any common format, rate and number of channels."""

import io
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, cast

import numpy as np

from sds.audio import RATE, Samples
from sds.audio.downmix import Downmix
from sds.errors import AudioFileError

if TYPE_CHECKING:
    import av

SUFFIXES = frozenset(
    {".wav", ".flac", ".mp3", ".ogg", ".oga", ".opus", ".m4a", ".mp4", ".aac", ".webm", ".aif", ".aiff"}
    | {".3gp", ".amr", ".au", ".caf", ".sph", ".w64", ".wma"}
)
"""What to look for in a folder. The content, not the name, decides how a file is read."""

# FFmpeg also opens playlists, which would let a file name other files and web addresses.
_CONTAINERS = "wav,w64,flac,mp3,ogg,mov,aac,matroska,aiff,caf,au,amr,asf,nistsphere"
_LONGEST_LOSS = 0.25
"""Seconds in a row that may fail to decode, as they do where MP3 files are joined or a GSM file is padded."""
_PAUSE_BYTES = 6
"""A packet this small holds no speech. AMR marks its pauses with them, and FFmpeg 8 can't decode those."""


def read_audio(path: Path, max_seconds: float | None = None) -> Samples:
    return np.concatenate(list(read_blocks(path, max_seconds)))


def read_blocks(path: Path, max_seconds: float | None = None) -> Iterator[Samples]:
    """The file in short blocks of uneven length, so that an hour needs no more memory than a second."""
    try:
        with path.open("rb") as file:
            yield from decode(file, str(path), max_seconds)
    except OSError as error:
        raise AudioFileError(f"{path}: {error.strerror or error}. Give the path of an audio file.") from error


def decode(file: BinaryIO, name: str, max_seconds: float | None = None) -> Iterator[Samples]:
    """`read_blocks` for an open file, which messages call `name`."""
    import av

    if not file.read(1):
        raise AudioFileError(f"{name} is empty. Record it again.")
    file.seek(0)
    count = 0
    try:
        for block in _resampled(file):
            count += len(block)
            if max_seconds is not None and count > max_seconds * RATE:
                raise AudioFileError(f"{name} is longer than {max_seconds:g} s. Cut it into shorter parts.")
            yield block
    except (av.FFmpegError, OSError, ValueError) as error:
        if count:
            raise AudioFileError(f"{name} is damaged after {count / RATE:.1f} s. Save it again.") from error
        raise AudioFileError(f"{name} is not audio. Use WAV, FLAC, MP3, Ogg, M4A or WebM.") from error
    if not count:
        raise AudioFileError(f"{name} holds no sound. Record it again.")


def _resampled(file: BinaryIO) -> Iterator[Samples]:
    import av
    import soxr

    options = {"format_whitelist": _CONTAINERS, "ignore_length": str(int(_outruns_its_header(file)))}
    # Before version 19, PyAV refuses a file whose tags aren't UTF-8 unless it is told not to.
    lenient: dict[str, Any] = {"metadata_errors": "ignore"} if int(av.__version__.split(".")[0]) < 19 else {}
    with av.open(file, "r", options=options, **lenient) as container:
        frames = _frames(container) if container.streams.audio else ()
        # Files joined end to end may change their rate or channels on the way.
        for (rate, channels), run in groupby(frames, lambda frame: (frame.rate, frame.layout.nb_channels)):
            downmix, resampler = Downmix(), soxr.ResampleStream(rate, RATE, 1)
            to_float = av.AudioResampler("flt")
            for frame in run:
                for floats in to_float.resample(frame):
                    finite = np.nan_to_num(cast(Samples, floats.to_ndarray()), posinf=0, neginf=0)
                    mono = downmix.mono(finite.reshape(-1, channels))
                    yield resampler.resample_chunk(mono) if rate != RATE else mono
            yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)


def _frames(container: "av.container.InputContainer") -> Iterator["av.AudioFrame"]:
    """The decoded sound. A short stretch that can't be decoded becomes silence, so that times still hold."""
    import av

    frame, lost_seconds = None, 0.0
    for packet in container.demux(audio=0):
        try:
            for frame in packet.decode():
                lost_seconds = 0.0
                yield frame
        except av.FFmpegError:
            seconds = float((packet.duration or 0) * (packet.time_base or 0))
            lost_seconds += seconds if packet.size > _PAUSE_BYTES else 0
            if not seconds or lost_seconds > _LONGEST_LOSS:
                raise
            if frame:
                yield _silent_like(frame, seconds)


def _silent_like(frame: "av.AudioFrame", seconds: float) -> "av.AudioFrame":
    silent = type(frame)(frame.format.name, frame.layout.name, round(seconds * frame.rate))
    silent.rate = frame.rate
    for plane in silent.planes:
        plane.update(bytes(plane.buffer_size))
    return silent


def _outruns_its_header(file: BinaryIO) -> bool:
    """Whether a WAV's sound goes on past the length in its header, as it does if the recorder was stopped.

    What follows the stated length in a finished file is nothing, another chunk or an ID3 tag.
    """
    try:
        if not re.fullmatch(rb"RIFF....WAVE", file.read(12), re.DOTALL):
            return False
        name = b""
        while name != b"data":
            if len(header := file.read(8)) < 8:
                return False
            name, length = header[:4], int.from_bytes(header[4:], "little")
            file.seek(length, io.SEEK_CUR)
            if length % 2 and file.read(1) not in (b"\0", b""):  # Some programs leave out the padding.
                file.seek(-1, io.SEEK_CUR)
        following, position = file.read(8), file.tell()
        bytes_left = file.seek(0, io.SEEK_END) - position
        if len(following) < 8 or following.startswith((b"ID3", b"TAG")):
            return False
        chunk_fits = int.from_bytes(following[4:], "little") <= bytes_left
        return not (chunk_fits and re.fullmatch(rb"(?!RIFF)[\w ]{4}", following[:4]))
    finally:
        file.seek(0)
