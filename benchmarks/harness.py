"""Time a job beside its peer in one process, and check that both give the same answer.

A benchmark file has a generator `comparisons()`, and ends with

    if __name__ == "__main__":
        harness.main(comparisons)
"""

import compileall
import contextlib
import ctypes
import functools
import gc
import os
import resource
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import regretlab

_THREAD_LIMITS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")
_PR_SET_CHILD_SUBREAPER = 36
_ROUNDS = 3
_ROUND_SECONDS = 0.1
_SLOW_SECONDS = 2.0
# A peer's first call may compile, which no longer matters in a call this long.
_VERY_SLOW_SECONDS = 30.0
command_peaks: list[int] = []


@dataclass(frozen=True)
class Comparison:
    """One job, done by regretlab and by a peer."""

    work: str
    peer_name: str
    ours: Callable[[], Any]
    peer: Callable[[], Any]
    """It returns None if it gives up."""
    agree: Callable[[Any, Any], bool]
    """Given our answer and the peer's."""
    target: float = 2.0
    """The least ratio of the peer's time to ours that we aim for."""
    units: int = 1
    """Rounds or solves in one call of `ours`; times are shown for one of them."""
    peer_units: int | None = None
    """The same for `peer`, if a slow peer does fewer."""


def main(comparisons: Callable[[], Iterable[Comparison]]) -> None:
    """Print a Markdown table. Words on the command line select rows. Exit 1 on a disagreement."""
    prepare()
    print("| work | peer | peer's time | our time | ratio | target | first call | peak memory |")
    print("|---|---|---|---|---|---|---|---|")
    agreements = [_report(each) for each in comparisons() if is_selected(each.work)]
    sys.exit(0 if all(agreements) else 1)


def prepare() -> None:
    """Give everything one thread and bytecode, and count the time of all that it starts."""
    if any(os.environ.get(name) != "1" for name in _THREAD_LIMITS):
        # Thread pools are sized at import, which has already happened.
        limited = os.environ | dict.fromkeys(_THREAD_LIMITS, "1")
        os.execve(sys.executable, sys.orig_argv, limited)
    if sys.platform == "linux":
        # A run's warm jobs end as orphans, whose CPU time counts only if they become our children.
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    # pip has done this for the peers, and does not for an editable install.
    compileall.compile_dir(regretlab.__path__[0], quiet=1)


def is_selected(work: str) -> bool:
    return not sys.argv[1:] or any(word in work for word in sys.argv[1:])


def run(*command: object, **options: Any) -> str:
    """What a command prints. Its CPU time and peak memory count as the caller's."""
    words = [str(word) for word in command]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, **options) as process:
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(words)} failed:\n{printed}")
    peak = usage.ru_maxrss
    with contextlib.suppress(ChildProcessError):
        while (orphan := os.wait3(os.WNOHANG))[0]:
            peak = max(peak, orphan[2].ru_maxrss)
    command_peaks.append(peak * (1 if sys.platform == "darwin" else 1024))
    return printed


def _report(comparison: Comparison) -> bool:
    first_call, ours = timed(comparison.ours)
    peer_first_call, peers = _first_call(comparison.peer)
    agrees = peers is None or bool(comparison.agree(ours, peers))
    remark = " (it gave up)" if peers is None else "" if agrees else " (ANSWERS DIFFER)"
    # Alternating the two exposes both to the same load.
    our_times, peer_times = [], [peer_first_call] * (peer_first_call > _VERY_SLOW_SECONDS)
    for _ in range(_ROUNDS):
        our_times.append(warm_seconds(comparison.ours))
        if not peer_times or peer_times[0] < _SLOW_SECONDS:
            peer_times.append(warm_seconds(comparison.peer))
    our_time = min(our_times) / comparison.units
    peer_time = min(peer_times) / (comparison.peer_units or comparison.units)
    ratio = peer_time / our_time
    cells = [
        comparison.work,
        comparison.peer_name + remark,
        duration(peer_time),
        duration(our_time),
        _times(ratio),
        f"{round(comparison.target, 2):,g}x" + ("" if ratio >= comparison.target else ", missed"),
        duration(first_call),
        f"{_peak_bytes(comparison.ours) / 1e6:.1f} MB",
    ]
    print(f"| {' | '.join(cells)} |", flush=True)
    return agrees


def timed(function: Callable[[], Any]) -> tuple[float, Any]:
    began = _cpu_seconds()
    answer = function()
    return _cpu_seconds() - began, answer


# Two rows in a row may share a slow peer.
_first_call = functools.lru_cache(maxsize=1)(timed)


def warm_seconds(function: Callable[[], Any]) -> float:
    gc.collect()
    began, calls = _cpu_seconds(), 0
    while (elapsed := _cpu_seconds() - began) < _ROUND_SECONDS:
        for _ in range(calls or 1):
            function()
        calls += calls or 1
    return elapsed / calls


def _peak_bytes(function: Callable[[], Any]) -> int:
    """That of a command's largest process, or else of the arrays, which tracemalloc sees."""
    command_peaks.clear()
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return max(command_peaks, default=peak)


def _cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def _times(ratio: float) -> str:
    return f"{ratio:,.0f}x" if ratio >= 10 else f"{ratio:.{1 if ratio >= 2.05 else 2}f}x"


def duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"
