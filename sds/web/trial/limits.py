"""How much a trial's server will take on."""

from dataclasses import dataclass

SPARE_BYTES = 500_000_000
"""No call begins with less than this free on the disk, so that the calls under way can be stored."""


@dataclass(frozen=True)
class TrialLimits:
    calls_at_once: int = 16
    gigabytes: float = 10
    """Of all the subjects' data."""
    away_minutes: float = 30
    """After so long with nothing done, an unfinished subject's seat may go to a newcomer."""
