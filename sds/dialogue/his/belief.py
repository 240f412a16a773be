"""The belief state: a distribution over hypotheses (section 3)."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from sds.acts import Act, Item
from sds.dialogue.his.grounding import Grounding, Histories, likeliest
from sds.dialogue.his.partitions import Floats, Partition, Partitioning
from sds.dialogue.his.user_action import UserAction


class Hypothesis(NamedTuple):
    partition: Partition
    user_act: Act
    history: Mapping[Item, Grounding]
    probability: float


class Belief(NamedTuple):
    partitioning: Partitioning
    masses: Floats
    """The belief in each partition."""
    user_actions: tuple[UserAction, ...]
    """The last turn's user acts. The last of them is `null()`, for "none of these"."""
    joint: Floats
    """The belief in each pair of user act and partition."""
    histories: Histories
    earlier: Histories
    """The histories as they were before the last user act."""

    def partitions(self, count: int) -> list[tuple[Partition, float]]:
        """The likeliest partitions, best first."""
        cells = np.argsort(-self.masses, kind="stable")[:count].tolist()
        return [(self.partitioning.partition(cell), self.masses.item(cell)) for cell in cells]

    def hypothesis(self, partition: Partition, act: int) -> Hypothesis:
        """The partition, one of the last user acts, and the history that follows from both (figure 6)."""
        action = self.user_actions[act]
        shared = [node for node in self.histories if node.negated or node.value is None]
        history = {
            node: likeliest(self.earlier, node, action.events.get(node))
            for node in (*partition.values, *shared)
        }
        return Hypothesis(partition, action.act, history, self.joint.item(act, partition.cell))

    def marginals(self) -> dict[str, dict[str | None, float]]:
        """The belief in each value of each attribute. None stands for the complement."""
        masses = iter(self.partitioning.marginals(self.masses).tolist())
        return {
            key: dict(zip((None, *values), masses, strict=False))
            for key, values in self.partitioning.axes.items()
        }
