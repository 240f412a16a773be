"""The belief state: a distribution over hypotheses (section 3)."""

from collections.abc import Mapping
from typing import NamedTuple

from sds.acts import Act, Item
from sds.dialogue.his.grounding import Grounding, Histories, likeliest
from sds.dialogue.his.mishearing import Hearings
from sds.dialogue.his.partitions import Factor, Floats, Marginals, Partition
from sds.dialogue.his.user_action import UserAction


class Hypothesis(NamedTuple):
    partition: Partition
    user_act: Act
    history: Mapping[Item, Grounding]
    probability: float


class Belief(NamedTuple):
    factors: tuple[Factor, ...]
    """The belief in each partition. There is one factor, unless the goal has very many attributes."""
    marginals: Marginals
    user_actions: tuple[UserAction, ...]
    """The last turn's user acts. The last of them is `null()`, for "none of these"."""
    act_probabilities: tuple[float, ...]
    """The belief in each of them."""
    joints: tuple[Floats, ...]
    """For each factor, the belief in each pair of user act and partition."""
    histories: Histories
    earlier: Histories
    """The histories as they were before the last user act."""
    hearings: Hearings

    def partitions(self, count: int) -> list[tuple[Partition, float]]:
        """The likeliest partitions, best first."""
        best = self.factors[0].likeliest(count)
        for factor in self.factors[1:]:
            extensions = factor.likeliest(count)
            pairs = [(one.joined(other), p * q) for one, p in best for other, q in extensions]
            best = sorted(pairs, key=lambda pair: -pair[1])[:count]
        return best

    def leader(self) -> tuple[Partition, float, float]:
        """The likeliest partition, the belief in it, and the belief in the next likeliest."""
        partition, first, second = self.factors[0].leader()
        for factor in self.factors[1:]:
            extension, p, q = factor.leader()
            partition, first, second = partition.joined(extension), first * p, max(first * q, second * p)
        return partition, first, second

    def likeliest_value(self, attribute: str | None) -> str | None:
        """None if it is likeliest that the caller has given no value."""
        beliefs = self.marginals.get(attribute) if attribute else None
        return max(beliefs, key=beliefs.__getitem__) if beliefs else None

    def acts_with(self, partition: Partition) -> list[float]:
        """The belief in each of the last user acts together with the partition."""
        chances: list[float] = self.joints[0][:, partition.cells[0]].tolist()
        if len(self.joints) == 1:
            return chances
        for joint, cell in zip(self.joints[1:], partition.cells[1:], strict=True):
            columns = zip(chances, joint[:, cell].tolist(), self.act_probabilities, strict=True)
            chances = [so_far * with_cell / (of_act or 1) for so_far, with_cell, of_act in columns]
        return chances

    def hypothesis(self, partition: Partition, act: int) -> Hypothesis:
        """The partition, one of the last user acts, and the history that follows from both (figure 6)."""
        action = self.user_actions[act]
        shared = [node for node in self.histories if node.negated or node.value is None]
        history = {
            node: likeliest(self.earlier, node, action.events.get(node))
            for node in (*partition.values, *shared)
        }
        return Hypothesis(partition, action.act, history, self.acts_with(partition)[act])
