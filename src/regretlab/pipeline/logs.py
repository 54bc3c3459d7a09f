"""A job's log. Its last line gives the CPU time or, after a failure, the cause."""

from collections.abc import Iterable
from pathlib import Path

CAUSE = "cause: "
CPU_SECONDS = "CPU seconds: "


def cause_in(log: Path) -> str:
    unexplained = "it ended without a message, as when it is killed or the disk is full"
    return _last_line(log, CAUSE) or unexplained


def cpu_seconds_in(logs: Iterable[Path]) -> float:
    return sum(float(_last_line(log, CPU_SECONDS) or 0) for log in logs)


def _last_line(log: Path, prefix: str) -> str:
    last = (log.read_text(errors="replace").splitlines() or [""])[-1]
    return last.removeprefix(prefix) if last.startswith(prefix) else ""
