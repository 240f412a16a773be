"""The measures on recordings of real people, mixed with noise."""

import tempfile
from collections.abc import Collection, Sequence
from pathlib import Path
from statistics import mean, quantiles
from typing import NamedTuple

import jiwer
import numpy as np
import soundfile
from numpy.typing import NDArray

from scoring.items import f1, items_of, top_act, top_items
from scoring.running import Json, Options, exchange, read_lines, run

RATE = 16000
_FRAME = 320
_ACTIVE = 0.05
"""A frame is speech if it has this share of the clip's mean power."""
_PEAK_FRAME = 2048
_EARLY, _LATE = 0.1, 3.0
"""Seconds before and after the end of speech within which a reply is in time."""
_FILLERS = {"er", "erm", "um", "uh", "hum", "ah", "oh", "hmm", "[unk]"}
_SPELLINGS = {"ok": "okay", "o": "oh", "ye": "yeah", "yea": "yeah", "center": "centre"}
_ORDER_COLUMNS = ("drink", "size", "roast", "shots", "milk", "sugar")


class Clip(NamedTuple):
    path: Path
    speech_ends: float
    """In seconds."""


def speech(options: Options) -> Json:
    """`brier_skill` is how much better the top act's confidence predicts being right than a constant does.

    `unknown` is the share of turns said to hold something that the domain lacks. These callers seldom stray.
    """
    turns = _turns_of(options, {"turn", "fragment"})

    def parse(key: str, values: Sequence[object]) -> list[Json]:
        lines = [
            {key: value, "system_act": turn["system_act"]} for turn, value in zip(turns, values, strict=True)
        ]
        return exchange(["parse", "--json", *options.passed_on], lines)

    with tempfile.TemporaryDirectory() as folder:
        heard = parse("audio", [str(clip.path) for clip in _mixed(options, turns, Path(folder))])
    said = [turn["transcript"] for turn in turns]
    heard_in_2009 = [(turn["asr_2009"] or [""])[0] for turn in turns]
    truths = [items_of(turn["act"]) for turn in turns]
    lists = [[items_of(act) for act, _ in result["acts"]] for result in heard]
    is_right = [acts[0] == truth for truth, acts in zip(truths, lists, strict=True)]
    right = mean(is_right)
    brier = mean((result["acts"][0][1] - hit) ** 2 for result, hit in zip(heard, is_right, strict=True))
    return {
        "turns": len(turns),
        "wer": _word_error_rate(said, [(result["words"] or [[""]])[0][0] for result in heard]),
        "f1": f1(truths, top_items(heard)),
        "act_right": round(right, 4),
        "act_in_top_5": round(mean(truth in acts[:5] for truth, acts in zip(truths, lists, strict=True)), 4),
        "unknown": round(mean("unknown=" in top_act(result) for result in heard), 4),
        "brier_skill": round(1 - brier / max(1e-9, right * (1 - right)), 4),
        "f1_transcripts": f1(truths, top_items(parse("words", [[[words, 1]] for words in said]))),
        "wer_2009_no_noise": _word_error_rate(said, heard_in_2009),
        "f1_2009_no_noise": f1(truths, top_items(parse("words", [[[words, 1]] for words in heard_in_2009]))),
    }


def turns(options: Options) -> Json:
    """`whole`: one reply, in time. `early`: a reply began before the end. `missed`: none within 3 s of it."""
    with tempfile.TemporaryDirectory() as folder:
        clips = _mixed(options, _turns_of(options, {"turn"}), Path(folder), before=1.5, after=4.0)
        results = exchange(["replay", "--json", "--each", *options.passed_on, *(clip.path for clip in clips)])
    delays: list[float] = []
    counts = {"whole": 0, "early": 0, "missed": 0}
    for path, end in clips:
        waits = [
            line["reply_at"] - end for line in results if line.get("file") == str(path) and line.get("heard")
        ]
        in_time = [wait for wait in waits if -_EARLY <= wait <= _LATE]
        counts["whole"] += len(waits) == len(in_time) == 1
        counts["early"] += any(wait < -_EARLY for wait in waits)
        counts["missed"] += not any(wait <= _LATE for wait in waits)
        delays += in_time[:1]
    shares = {name: round(count / len(clips), 4) for name, count in counts.items()}
    deciles = quantiles(delays if len(delays) > 1 else [_LATE, _LATE], n=10)
    return {
        "turns": len(clips),
        **shares,
        "median_ms": round(deciles[4] * 1e3),
        "p90_ms": round(deciles[8] * 1e3),
    }


def orders(options: Options) -> Json:
    """The share of orders whose best act has every value and no other, in the domain that `new-domain` makes.

    The SNR is the source benchmark's: the loudest 128 ms of speech over the loudest 128 ms of noise.
    """
    rows = read_lines(options.data / "orders.jsonl")[:: options.every]
    rng = np.random.default_rng(0)
    noise = _noise(options, rng)
    with tempfile.TemporaryDirectory() as folder:
        menu = Path(folder, "menu")
        searched = [word for column in _ORDER_COLUMNS for word in ("--search", column)]
        run(["new-domain", options.data / "menu.csv", menu, *searched])
        paths = [Path(folder, f"{number}.wav") for number in range(len(rows))]
        for path, row in zip(paths, rows, strict=True):
            clip = soundfile.read(options.data / row["audio"])[0]
            bed = np.roll(noise, rng.integers(len(noise)))[: len(clip)]
            mixed = clip + bed * np.sqrt(_peak(clip) / _peak(bed) / 10 ** (options.snr / 10))
            soundfile.write(path, mixed / 2 / abs(mixed).max(), RATE)
        lines = [{"audio": str(path)} for path in paths]
        heard = exchange(["parse", "--json", "--domain", menu, *options.passed_on], lines)
    right = 0
    for row, result in zip(rows, heard, strict=True):
        truth = {f"{key}={value}" for key, value in row["values"].items()}
        guess = {item for item in items_of(top_act(result)) if "=" in item}
        right += truth == guess
        if truth != guess:
            print(
                f"wanted {sorted(truth - guess)}, got {sorted(guess - truth)}: {result['words'][:1]}",
                file=options.errors,
            )
    return {"orders": len(rows), "right": round(right / len(rows), 4)}


def _turns_of(options: Options, kinds: Collection[str]) -> list[Json]:
    return [row for row in read_lines(options.data / "turns.jsonl") if row["kind"] in kinds]


def _noise(options: Options, rng: np.random.Generator) -> NDArray[np.float64]:
    return np.asarray(soundfile.read(options.noise)[0]) if options.noise else rng.standard_normal(30 * RATE)


def _mixed(
    options: Options, turns: Sequence[Json], folder: Path, before: float = 0.0, after: float = 0.0
) -> list[Clip]:
    """Write each turn with seconds of silence round it, in noise at the SNR of its active frames."""
    rng = np.random.default_rng(0)
    noise, clips = _noise(options, rng), []
    for number, turn in enumerate(turns):
        clip = soundfile.read(options.data / turn["audio"])[0]
        power = (clip[: len(clip) // _FRAME * _FRAME].reshape(-1, _FRAME) ** 2).mean(1)
        active = power > power.mean() * _ACTIVE
        audio = np.pad(clip, (int(before * RATE), int(after * RATE)))
        bed = np.resize(np.roll(noise, rng.integers(len(noise))), len(audio))
        audio += bed * np.sqrt(power[active].mean() / (bed**2).mean() / 10 ** (options.snr / 10))
        path = folder / f"{number:04}.wav"
        soundfile.write(path, audio / max(1, abs(audio).max()), RATE, "PCM_16")
        clips.append(Clip(path, before + (int(np.flatnonzero(active)[-1]) + 1) * _FRAME / RATE))
    return clips


def _peak(sound: NDArray[np.float64]) -> float:
    frames = sound[: len(sound) // _PEAK_FRAME * _PEAK_FRAME].reshape(-1, _PEAK_FRAME)
    return float((frames**2).sum(1).max())


def _word_error_rate(truths: Sequence[str], guesses: Sequence[str]) -> float:
    def spelled(text: str) -> str:
        words = (_SPELLINGS.get(word, word) for word in text.lower().split())
        return " ".join(word for word in words if word not in _FILLERS)

    return round(float(jiwer.wer(list(map(spelled, truths)), list(map(spelled, guesses)))), 4)
