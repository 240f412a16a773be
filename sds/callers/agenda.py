"""The caller's agenda (section 5.2): a stack of the attributes that they have still to speak of."""

from collections import Counter
from collections.abc import Iterable


class Agenda:
    def __init__(self, attributes: Iterable[str]) -> None:
        self.pending = list(attributes)
        """The next one comes first."""
        self.times_said: Counter[str] = Counter()

    def push(self, attributes: Iterable[str]) -> None:
        """Make these the next to be said, in this order."""
        self.pending = list(dict.fromkeys([*attributes, *self.pending]))

    def drop(self, attributes: Iterable[str]) -> None:
        dropped = set(attributes)
        self.pending = [key for key in self.pending if key not in dropped]

    def pop(self, count: int) -> list[str]:
        said, self.pending = self.pending[:count], self.pending[count:]
        self.times_said.update(said)
        return said
