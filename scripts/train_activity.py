"""Fit the voice activity network, sds/audio/activity.npz. It needs PyTorch, which sds itself does not.

    python scripts/train_activity.py --speech CLIP... --noise FILE...

Each clip is one clean utterance. The network learns to mark the near talker, in scenes mixed at random.
"""

import argparse
import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import soxr
from activity_scenes import SCENE, Labels, Scenes
from numpy.typing import NDArray

from sds.audio import RATE, Samples
from sds.audio.activity import WEIGHTS
from sds.audio.files import read_audio
from sds.audio.speech_features import SpeechFeatures
from sds.audio.voice import CALLER_VOICES, SystemVoice, Voice, load_voice
from sds.system import DialogueSystem

HIDDEN = 48
"""The width of each layer."""
BATCH = 64
CHUNK = 200
"""How many frames the gradient is carried back through."""
SPEEDS = (0.8, 0.87, 0.94, 1.0, 1.0, 1.07, 1.15, 1.25)
NATURAL_VOICES = ("en_US-john-medium", "en_US-ljspeech-medium")
SENTENCES = 160
SCENES_A_CROWD = 25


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
    first = torch.nn.Linear(features.shape[-1], HIDDEN)
    lstm = torch.nn.LSTM(HIDDEN, HIDDEN)
    last = torch.nn.Linear(HIDDEN, 1)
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
    parser.add_argument("--speech", type=Path, nargs="+", required=True, metavar="CLIP")
    parser.add_argument("--noise", type=Path, nargs="+", required=True, metavar="FILE")
    parser.add_argument("--scenes", type=int, default=6400)
    parser.add_argument("--epochs", type=int, default=12)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    speech, noises = ([read_audio(path) for path in paths] for paths in (options.speech, options.noise))
    rng = np.random.default_rng(0)
    scenes = Scenes(at_speeds(speech), at_speeds(synthesise(SENTENCES)), at_speeds(noises), (), rng)
    scenes = replace(scenes, crowds=[scenes.crowd() for _ in range(options.scenes // SCENES_A_CROWD)])
    drawn = (scenes.draw() for _ in range(options.scenes))
    heard = [(SpeechFeatures().hear(audio).astype(np.float16), labels) for audio, labels in drawn]
    features, labels = (np.stack(part) for part in zip(*heard, strict=True))
    np.savez(options.out, format=1, **fit(features, labels, options.epochs))


if __name__ == "__main__":
    main()
