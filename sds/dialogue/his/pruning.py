"""Keeps the partitions few, by merging unlikely values back into their complements (Gašić and Young 2011)."""

from math import prod

import numpy as np

from sds.acts import Item
from sds.dialogue.his.grounding import Histories, mentioned
from sds.dialogue.his.parameters import TrackerParameters
from sds.dialogue.his.partitions import Floats, Marginals, Partitioning

WORTH_KEEPING = 0.5
"""A value this likely is never pruned."""


def unlikely(
    partitioning: Partitioning, marginals: Marginals, histories: Histories, parameters: TrackerParameters
) -> list[tuple[str, str]]:
    """The attributes and values to merge back: the faint ones, and the least likely of too many.

    A value's belief counts only as far as it has been mentioned, since the rest is just its prior.
    """
    axes, too_many = partitioning.axes, partitioning.size > parameters.most_partitions
    worth = WORTH_KEEPING if too_many else parameters.least_belief
    ranked = [
        (belief, key, value)
        for key, values in axes.items()
        for value in values
        if (belief := marginals[key][value] * mentioned(histories, Item(key, value))) < worth
    ]
    if not too_many:
        return [(key, value) for _, key, value in ranked]
    slots = dict(zip(axes, partitioning.shape, strict=True))
    dropped = []
    for belief, attribute, value in sorted(ranked):
        crowded = prod(slots.values()) > parameters.most_partitions
        if not crowded and belief >= parameters.least_belief:
            break
        dropped.append((attribute, value))
        slots[attribute] -= 1
    return dropped


def merged_back(
    partitioning: Partitioning, joint: Floats, dropped: list[tuple[str, str]]
) -> tuple[Partitioning, Floats]:
    """The coarser partitioning, with each row of `joint` summed onto it."""
    coarse = partitioning.merge(dropped)
    parents = partitioning.parents(coarse)
    return coarse, np.array([np.bincount(parents, row) for row in joint])
