"""A job's log. Its last line gives the CPU time or, after a failure, the cause."""

import re
from collections.abc import Iterable
from pathlib import Path

CAUSE = "cause: "
PROGRESS = "progress: "
CPU_SECONDS = "CPU seconds: "

_UNEXPLAINED = "it left no message, as when it is killed, or memory or the disk is full"
# What faulthandler calls each signal that it reports.
_SIGNALS = {
    "Segmentation fault": "SIGSEGV",
    "Floating point exception": "SIGFPE",
    "Floating-point exception": "SIGFPE",
    "Aborted": "SIGABRT",
    "Bus error": "SIGBUS",
    "Illegal instruction": "SIGILL",
}
_CRASH = re.compile(
    rf"Fatal Python error: ({'|'.join(_SIGNALS)})\n"
    r'(?:\n.+\n(?:  Garbage-collecting\n)?  File "(.+)", (line \d+))?'
)


def cause_in(log: Path) -> str | None:
    return cause_of(log.read_text(errors="replace"))


def cause_of(output: str) -> str | None:
    """Why a job failed: its error, or the signal that ended it and the line that was running."""
    if _last_line(output, CPU_SECONDS):
        return None
    if crash := _CRASH.search(output):
        kind, file, line = crash.groups()
        place = f" in {file}, {line}" if file else ""
        return f"it crashed with {_SIGNALS[kind]} ({kind.lower()}){place}"
    return _last_line(output, CAUSE) or _UNEXPLAINED


def is_explained(log: Path) -> bool:
    return cause_in(log) not in (None, _UNEXPLAINED)


def add_cause(log: Path, cause: str) -> None:
    """For a job that was ended from outside, or never started."""
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("a") as file:
        file.write(f"\n{CAUSE}{cause}\n")


def cpu_seconds_in(logs: Iterable[Path]) -> float:
    return sum(float(_last_line(log.read_text(errors="replace"), CPU_SECONDS) or 0) for log in logs)


def _last_line(output: str, prefix: str) -> str:
    last = (output.splitlines() or [""])[-1]
    return last.removeprefix(prefix) if last.startswith(prefix) else ""


def warnings_in(logs: Iterable[Path]) -> list[str]:
    """What regretlab warned of in these jobs, each once."""
    texts = (log.read_text(errors="replace") for log in logs if log.exists())
    return list(
        {found: 0 for text in texts for found in re.findall("RegretlabWarning: (.+)", text)}
    )
