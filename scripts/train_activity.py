"""Fit the voice activity network, sds/audio/activity.npz. It needs PyTorch, which sds itself does not.

    python scripts/train_activity.py --speech CLIP... --noise FILE...

Each clip is one clean utterance. The network learns to mark the near talker, in scenes mixed at random.
"""

import argparse
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import soxr
from numpy.typing import NDArray
from scipy import ndimage, signal

from sds.audio import RATE, Samples, from_pcm, power, silence, to_pcm
from sds.audio.activity import WEIGHTS
from sds.audio.files import read_audio
from sds.audio.level import speech_power
from sds.audio.noise import KINDS, load_noise
from sds.audio.speech_features import FEATURES, FRAME, SpeechFeatures
from sds.audio.voice import CALLER_VOICES, SystemVoice, Voice, load_voice
from sds.system import DialogueSystem

SCENE = 600
"""Frames."""
HIDDEN, BATCH, CHUNK = 48, 64, 200
SPEEDS = (0.8, 0.87, 0.94, 1.0, 1.0, 1.07, 1.15, 1.25)
NATURAL_VOICES = ("en_US-john-medium", "en_US-ljspeech-medium")

Labels = NDArray[np.bool_]


@dataclass(frozen=True)
class Scenes:
    real: Sequence[Samples]
    synthesised: Sequence[Samples]
    recorded_noises: Sequence[Samples]
    crowds: Sequence[Samples]
    rng: np.random.Generator

    def draw(self) -> tuple[Samples, Labels]:
        """One room, or two in a row as when files are replayed, perhaps with a muted stretch."""
        cut = SCENE if self._chance(0.8) else int(self.rng.integers(100, SCENE - 100))
        rooms = [self._room(frames) for frames in (cut, SCENE - cut) if frames]
        audio, labels = (np.concatenate(part) for part in zip(*rooms, strict=True))
        if self._chance(0.6 if cut < SCENE else 0.15):
            end = cut if cut < SCENE else int(self.rng.integers(SCENE))
            start = max(0, end - int(self.rng.integers(10, 200)))
            audio[start * FRAME : end * FRAME], labels[start:end] = 0, False
        return from_pcm(to_pcm(audio / max(1.0, np.abs(audio).max()))), labels

    def _room(self, frames: int) -> tuple[Samples, Labels]:
        speech, labels = silence(frames * FRAME), np.zeros(frames, bool)
        snr = self.rng.uniform(20, 55) if self._chance(0.3) else self.rng.uniform(-1, 18)
        at = int(
            self.rng.integers(15) if self._chance(0.25 if snr > 20 else 0.05) else self.rng.integers(25, 250)
        )
        while at < frames and self._chance(0.9):
            clip, marks = self._utterance()
            fits = min(len(marks), frames - at)
            speech[at * FRAME : (at + fits) * FRAME], labels[at : at + fits] = (
                clip[: fits * FRAME],
                marks[:fits],
            )
            at += fits + int(self.rng.integers(15, 300))
        if not self._chance(0.07):
            speech += self._noise(len(speech), snr) * np.float32(10 ** (-snr / 20))
        return speech * np.float32(10 ** (self.rng.uniform(-46, -12) / 20)), labels

    def _utterance(self) -> tuple[Samples, Labels]:
        clip = self._talk()
        clip = np.pad(clip, (0, -len(clip) % FRAME))
        powers = np.square(clip).reshape(-1, FRAME).mean(1)
        marks = np.pad(powers > 0.015 * speech_power(clip), 5)
        marks = ndimage.binary_opening(ndimage.binary_closing(marks, np.ones(5)), np.ones(3))[5:-5]
        first = max(0, int(marks.argmax()) - (int(self.rng.integers(5)) if self._chance(0.5) else SCENE))
        clip, marks = clip[first * FRAME :], marks[first:]
        if self._chance(0.15):
            clip = self._reverberant(clip, self.rng.uniform(0.1, 0.4), self.rng.uniform(-15, -6))
        return (clip * 10 ** (self.rng.normal(0, 1.5) / 20) / speech_power(clip) ** 0.5).astype(
            np.float32
        ), marks

    def crowd(self) -> Samples:
        """People talking and laughing across a room, some nearer than others, over a steady hum."""
        count, decay = 20 * RATE, self.rng.uniform(0.4, 1.2)
        talkers = int(self.rng.integers(4, 16))
        voices = silence(count)
        for _ in range(talkers * 7):
            clip = soxr.resample(self._talk(), RATE * self.rng.choice([0.85, 1, 1, 1.2, 1.5]), RATE)[:count]
            gain = 10 ** (self.rng.normal(0, 3.5) / 20) / speech_power(clip) ** 0.5
            voices[(self.rng.integers(count) + np.arange(len(clip))) % count] += gain * clip
        if talkers < 8 or self._chance(0.75):
            voices = self._reverberant(voices, decay, self.rng.uniform(0, 12))
        hum = self._stretch(load_noise(str(self.rng.choice(["speech", "pink"]))).loop, count)
        mixed: Samples = voices + hum * np.float32(power(voices) ** 0.5 * self.rng.uniform(0.1, 1))
        return mixed

    def _reverberant(self, audio: Samples, seconds: float, decibels: float) -> Samples:
        """The echoes die away by 60 dB in `seconds`, and are `decibels` above the direct sound."""
        length = int(seconds * RATE)
        tail = self.rng.standard_normal(length) * np.logspace(0, -3, length)
        tail *= 10 ** (decibels / 20) / np.linalg.norm(tail)
        return np.asarray(audio + signal.fftconvolve(audio, tail)[: len(audio)], np.float32)

    def _talk(self) -> Samples:
        return self._coloured(self._pick(self.real if self._chance(0.75) else self.synthesised))

    def _noise(self, count: int, snr: float) -> Samples:
        """Of power one."""
        kind = self.rng.uniform()
        if kind < (0.15 if snr > 20 else 0.35):
            noise = self._stretch(self._pick(self.recorded_noises), count)
        elif kind < 0.78 and 1 < snr < 22:
            noise = self._stretch(self._pick(self.crowds), count)
        elif kind > 0.93:
            noise = self._music(count)
        else:
            noise = self._stretch(load_noise(str(self.rng.choice(KINDS))).loop, count)
        noise = self._coloured(noise)
        if self._chance(0.25):
            swell = np.interp(range(count), np.linspace(0, count, 8), self.rng.normal(0, 3, 8))
            noise = noise * (10 ** (swell / 20)).astype(np.float32)
        noise = noise / np.float32(power(noise) ** 0.5)
        for _ in range(self.rng.poisson(2) if self._chance(0.3) else 0):
            self._add_clatter(noise, 10 ** (self.rng.uniform(0, snr + 8) / 20))
        return np.asarray(noise, np.float32)

    def _music(self, count: int) -> Samples:
        """Notes with overtones, which are as periodic as a vowel but hold their pitch."""
        music, beat = silence(count + 2 * RATE), int(self.rng.uniform(0.12, 0.6) * RATE)
        time = np.arange(3 * beat, dtype=np.float32) / RATE
        envelope = np.exp(-time * self.rng.uniform(0.5, 6))
        overtones = self.rng.uniform(size=6) / np.arange(1, 7)
        for start in range(0, count, beat):
            pitch = 110 * 2 ** (int(self.rng.integers(30)) / 12)
            tones = np.sin(2 * np.pi * pitch * np.outer(np.arange(1, 7, dtype=np.float32), time))
            music[start : start + len(time)] += overtones @ tones * envelope
        return music[:count]

    def _add_clatter(self, noise: Samples, peak: float) -> None:
        """A knock, a clink, a beep or a rush of air."""
        time = np.arange(int(self.rng.uniform(0.02, 0.6) * RATE)) / RATE
        if self._chance(0.4):
            sound = sum(
                np.sin(2 * np.pi * self.rng.uniform(200, 3500) * time) for _ in range(self.rng.integers(1, 4))
            )
        else:
            sound = signal.lfilter([1], [1, -self.rng.uniform(0, 0.98)], self.rng.standard_normal(len(time)))
        sound = sound / np.std(sound) * peak * np.exp(-time / time[-1] * self.rng.choice([0, 4, 8]))
        start = self.rng.integers(len(noise) - len(time))
        noise[start : start + len(time)] += sound

    def _coloured(self, audio: Samples) -> Samples:
        if self._chance(0.4):
            return audio
        zeros, poles = ([1, *self.rng.uniform(-0.45, 0.45, 2)] for _ in range(2))
        return np.asarray(signal.lfilter(zeros, poles, audio), np.float32)

    def _stretch(self, loop: Samples, count: int) -> Samples:
        return np.resize(np.roll(loop, self.rng.integers(len(loop))), count)

    def _pick(self, choices: Sequence[Samples]) -> Samples:
        return choices[int(self.rng.integers(len(choices)))]

    def _chance(self, probability: float) -> bool:
        return self.rng.uniform() < probability


def at_speeds(clips: Sequence[Samples]) -> list[Samples]:
    """A faster clip is also a smaller talker, or another room."""
    return [soxr.resample(clip, RATE * speed, RATE) for clip in clips for speed in SPEEDS]


def synthesise(count: int) -> list[Samples]:
    voices: list[Voice] = [
        *map(SystemVoice, CALLER_VOICES),
        *[load_voice(name) for name in NATURAL_VOICES] * 4,
    ]
    sentences = DialogueSystem.load().parser.sample(random.Random(0), count)
    return [voices[number % len(voices)].speak(text) for number, text in enumerate(sentences)]


def fit(features: NDArray[np.float16], labels: Labels, epochs: int) -> dict[str, Any]:
    import torch  # type: ignore[import-not-found,unused-ignore]

    torch.manual_seed(0)
    torch.set_num_threads(1)
    first, lstm, last = (
        torch.nn.Linear(FEATURES, HIDDEN),
        torch.nn.LSTM(HIDDEN, HIDDEN),
        torch.nn.Linear(HIDDEN, 1),
    )
    optimiser = torch.optim.AdamW(torch.nn.ModuleList([first, lstm, last]).parameters(), weight_decay=0.05)
    batches = len(features) // BATCH
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 8e-3, epochs * batches * SCENE // CHUNK, pct_start=0.1
    )
    state = [torch.zeros(1, BATCH, HIDDEN)] * 2
    for epoch in range(epochs):
        losses = []
        for batch in torch.randperm(batches * BATCH).reshape(-1, BATCH).numpy():
            inputs, targets = (
                torch.tensor(data[batch]).float().transpose(0, 1) for data in (features, labels)
            )
            # Some scenes inherit a state, so that the network is at home in a call of any length.
            inherits = torch.rand(1, BATCH, 1) < 0.3
            state = [part * inherits for part in state]
            for chunk, target in zip(inputs.split(CHUNK), targets.split(CHUNK), strict=True):
                hidden, state = lstm(first(chunk).relu(), state)
                state = [part.detach() for part in state]
                loss = torch.nn.functional.binary_cross_entropy_with_logits(last(hidden)[..., 0], target)
                optimiser.zero_grad()
                loss.backward()
                torch.nn.utils.clip_grad_norm_(lstm.parameters(), 0.5)
                optimiser.step()
                schedule.step()
                losses.append(loss.item())
        print(f"epoch {epoch + 1}: loss {np.mean(losses):.4f}", flush=True)
    weights = {
        "first": first.weight,
        "first_bias": first.bias,
        "gates": torch.hstack([lstm.weight_ih_l0, lstm.weight_hh_l0]),
        "gates_bias": lstm.bias_ih_l0 + lstm.bias_hh_l0,
        "last": last.weight[0],
        "last_bias": last.bias[0],
    }
    return {name: tensor.detach().numpy() for name, tensor in weights.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--speech", type=Path, nargs="+", required=True)
    parser.add_argument("--noise", type=Path, nargs="+", required=True)
    parser.add_argument("--scenes", type=int, default=6400)
    parser.add_argument("--epochs", type=int, default=12)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    speech, noises = ([read_audio(path) for path in paths] for paths in (options.speech, options.noise))
    rng = np.random.default_rng(0)
    scenes = Scenes(at_speeds(speech), at_speeds(synthesise(160)), at_speeds(noises), (), rng)
    scenes = replace(scenes, crowds=[scenes.crowd() for _ in range(options.scenes // 25)])
    features = np.zeros((options.scenes, SCENE, FEATURES), np.float16)
    labels = np.zeros((options.scenes, SCENE), bool)
    for number in range(options.scenes):
        audio, labels[number] = scenes.draw()
        features[number] = SpeechFeatures().hear(audio)
    np.savez(options.out, format=1, **fit(features, labels, options.epochs))


if __name__ == "__main__":
    main()
