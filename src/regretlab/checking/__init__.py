"""Judging a claim on anyone's table of results. See docs/check.md."""

from regretlab.checking.checks import check
from regretlab.checking.results import Check, Sweep

__all__ = ["Check", "Sweep", "check"]
