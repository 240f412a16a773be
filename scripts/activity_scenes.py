"""Mixes the scenes that the voice activity network learns from: a near talker in a room, with noise.

Times are in frames unless they are said to be in seconds, and levels are in dB.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import soxr
from numpy.typing import NDArray
from scipy import ndimage, signal

from sds.audio import RATE, Samples, from_pcm, power, silence, to_pcm
from sds.audio.activity import FRAME
from sds.audio.level import speech_power
from sds.audio.noise import KINDS, load_noise

SCENE = 600
"""The length of every scene."""
_QUIET = 20
"""The SNR above which a room counts as quiet."""
_AUDIBLE = 0.015
"""A frame is labelled speech if it has this share of its clip's speech power."""
_SHORTEST_GAP, _SHORTEST_SOUND = 5, 3

Labels = NDArray[np.bool_]
"""For each frame, whether the near talker speaks."""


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
        snr = self.rng.uniform(_QUIET, 55) if self._chance(0.3) else self.rng.uniform(-1, 18)
        begins_at_once = self._chance(0.25 if snr > _QUIET else 0.05)
        start = int(self.rng.integers(15) if begins_at_once else self.rng.integers(25, 250))
        while start < frames and self._chance(0.9):
            clip, marks = self._utterance()
            length = min(len(marks), frames - start)
            speech[start * FRAME : (start + length) * FRAME] = clip[: length * FRAME]
            labels[start : start + length] = marks[:length]
            start += length + int(self.rng.integers(15, 300))
        if not self._chance(0.07):
            speech += self._noise(len(speech), snr) * np.float32(_gain(-snr))
        return speech * np.float32(_gain(self.rng.uniform(-46, -12))), labels

    def _utterance(self) -> tuple[Samples, Labels]:
        """Of about power one. Half of them are trimmed to their first sound, as edited files are."""
        clip = self._talk()
        clip = np.pad(clip, (0, -len(clip) % FRAME))
        powers = np.square(clip).reshape(-1, FRAME).mean(1)
        marks = np.pad(powers > _AUDIBLE * speech_power(clip), _SHORTEST_GAP)
        marks = ndimage.binary_closing(marks, np.ones(_SHORTEST_GAP))
        marks = ndimage.binary_opening(marks, np.ones(_SHORTEST_SOUND))[_SHORTEST_GAP:-_SHORTEST_GAP]
        lead_in = int(self.rng.integers(5)) if self._chance(0.5) else SCENE
        first = max(0, int(marks.argmax()) - lead_in)
        clip, marks = clip[first * FRAME :], marks[first:]
        if self._chance(0.15):
            clip = self._reverberant(clip, self.rng.uniform(0.1, 0.4), self.rng.uniform(-15, -6))
        levelled = clip * _gain(self.rng.normal(0, 1.5)) / speech_power(clip) ** 0.5
        return levelled.astype(np.float32), marks

    def crowd(self) -> Samples:
        """People talking and laughing across a room, some nearer than others, over a steady hum."""
        count, decay = 20 * RATE, self.rng.uniform(0.4, 1.2)
        talkers = int(self.rng.integers(4, 16))
        voices = silence(count)
        for _ in range(talkers * 7):
            clip = soxr.resample(self._talk(), RATE * self.rng.choice([0.85, 1, 1, 1.2, 1.5]), RATE)[:count]
            gain = _gain(self.rng.normal(0, 3.5)) / speech_power(clip) ** 0.5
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
        tail *= _gain(decibels) / np.linalg.norm(tail)
        return np.asarray(audio + signal.fftconvolve(audio, tail)[: len(audio)], np.float32)

    def _talk(self) -> Samples:
        return self._coloured(self._pick(self.real if self._chance(0.75) else self.synthesised))

    def _noise(self, count: int, snr: float) -> Samples:
        """Of power one."""
        kind = self.rng.uniform()
        if kind < (0.15 if snr > _QUIET else 0.35):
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
            self._add_clatter(noise, _gain(self.rng.uniform(0, snr + 8)))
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
        """Mostly through a random filter, as of another microphone."""
        if self._chance(0.4):
            return audio
        zeros, poles = ([1, *self.rng.uniform(-0.45, 0.45, 2)] for _ in range(2))
        return np.asarray(signal.lfilter(zeros, poles, audio), np.float32)

    def _stretch(self, loop: Samples, count: int) -> Samples:
        """`count` samples of the loop, from anywhere in it."""
        return np.resize(np.roll(loop, self.rng.integers(len(loop))), count)

    def _pick(self, choices: Sequence[Samples]) -> Samples:
        return choices[int(self.rng.integers(len(choices)))]

    def _chance(self, probability: float) -> bool:
        return self.rng.uniform() < probability


def _gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))
