"""What the user should hear about a table: what was left out, and what can't be decided for them."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from sds.errors import SdsError
from sds.tables import Table

_MOST_DOUBTS_SHOWN = 30


@dataclass
class Findings:
    left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """For each reason, the headings of the columns that it applies to."""
    notes: list[str] = field(default_factory=list)
    """Whole sentences about rows, sheets and assumptions."""
    ignored: set[str] = field(default_factory=set)
    """The headings given to `--ignore` that a column was found for."""
    _doubts: list[str] = field(default_factory=list)

    def leave_out(self, heading: str, reason: str) -> None:
        if heading not in self.left_out[reason]:
            self.left_out[reason].append(heading)

    def is_ignored(self, is_called: Callable[[str], bool], ignored: Collection[str]) -> bool:
        found = set(filter(is_called, ignored))
        self.ignored |= found
        return bool(found)

    def doubt(self, table: Table, row: int, problem: str) -> None:
        """The import goes on, so that every other doubt is found in the same run."""
        self._doubts.append(f"{table.source}, row {row}: {problem}.")

    def raise_doubts(self) -> None:
        if self._doubts:
            more = len(self._doubts) - _MOST_DOUBTS_SHOWN
            rest = [f"There are {more:,} more."] if more > 0 else []
            raise SdsError("\n".join([*self._doubts[:_MOST_DOUBTS_SHOWN], *rest]))
