"""Mixing the channels of a file or a microphone into one."""

import numpy as np

from sds.audio import Samples

_INVERTED = -0.5
"""A channel whose correlation with the loudest is below this is a copy of it with the opposite sign."""


class Downmix:
    """The mean of one stream's channels, after any that is inverted has been turned back.

    A balanced microphone in a stereo socket gives the same voice with opposite signs, whose plain mean is
    silence. All the sound so far decides the signs, so they don't flutter in the pauses.
    """

    def __init__(self) -> None:
        self._products = np.zeros((1, 1))

    def mono(self, block: Samples) -> Samples:
        """`block` has a column for each channel."""
        if block.shape[1] == 1:
            return block[:, 0].copy()
        precise = block.astype(np.float64)
        self._products = self._products + precise.T @ precise
        energies = self._products.diagonal()
        loudest = energies.argmax()
        inverted = self._products[loudest] < _INVERTED * np.sqrt(energies * energies[loudest])
        mono: Samples = np.where(inverted, -block, block).mean(axis=1)
        return mono
