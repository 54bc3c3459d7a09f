"""Judging a claim on anyone's table or function. See docs/check.md and docs/measure.md."""

from regretlab.checking.checks import check
from regretlab.checking.measuring import measure
from regretlab.checking.results import Check, Measurement, Sweep

__all__ = ["Check", "Measurement", "Sweep", "check", "measure"]
