"""A trial's report: one self-contained page, with its tables as CSV and its figure as PDF."""

from sds.trials.report.sound import AudioKept
from sds.trials.report.writing import write_report

__all__ = ["AudioKept", "write_report"]
