"""Time a job beside its peer in one process, and check that both give the same answer.

A benchmark file has a generator `comparisons()`, and ends with

    if __name__ == "__main__":
        harness.main(comparisons)
"""

import gc
import os
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

_THREAD_LIMITS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")
_ROUNDS = 3
_ROUND_SECONDS = 0.1
_SLOW_SECONDS = 2.0


@dataclass(frozen=True)
class Comparison:
    """One job, done by regretlab and by a peer."""

    work: str
    peer_name: str
    ours: Callable[[], Any]
    peer: Callable[[], Any]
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
    if any(os.environ.get(name) != "1" for name in _THREAD_LIMITS):
        # Thread pools are sized at import, which has already happened.
        limited = os.environ | dict.fromkeys(_THREAD_LIMITS, "1")
        os.execve(sys.executable, sys.orig_argv, limited)
    print("| work | peer | peer's time | our time | ratio | target | first call | peak memory |")
    print("|---|---|---|---|---|---|---|---|")
    words = sys.argv[1:]
    agreements = [
        _report(comparison)
        for comparison in comparisons()
        if not words or any(word in comparison.work for word in words)
    ]
    sys.exit(0 if all(agreements) else 1)


def _report(comparison: Comparison) -> bool:
    first_call, ours = _timed(comparison.ours)
    agrees = bool(comparison.agree(ours, comparison.peer()))
    # Alternating the two exposes both to the same load.
    our_times, peer_times = [], []
    for _ in range(_ROUNDS):
        our_times.append(_warm_seconds(comparison.ours))
        if not peer_times or peer_times[0] < _SLOW_SECONDS:
            peer_times.append(_warm_seconds(comparison.peer))
    our_time = min(our_times) / comparison.units
    peer_time = min(peer_times) / (comparison.peer_units or comparison.units)
    ratio = peer_time / our_time
    cells = [
        comparison.work,
        comparison.peer_name + ("" if agrees else " (ANSWERS DIFFER)"),
        _duration(peer_time),
        _duration(our_time),
        f"{ratio:,.0f}x" if ratio >= 20 else f"{ratio:.1f}x",
        f"{comparison.target:g}x" + ("" if ratio >= comparison.target else ", missed"),
        _duration(first_call),
        f"{_peak_bytes(comparison.ours) / 1e6:.1f} MB",
    ]
    print(f"| {' | '.join(cells)} |", flush=True)
    return agrees


def _timed(function: Callable[[], Any]) -> tuple[float, Any]:
    began = time.process_time()
    answer = function()
    return time.process_time() - began, answer


def _warm_seconds(function: Callable[[], Any]) -> float:
    gc.collect()
    began, calls = time.process_time(), 0
    while (elapsed := time.process_time() - began) < _ROUND_SECONDS:
        for _ in range(calls or 1):
            function()
        calls += calls or 1
    return elapsed / calls


def _peak_bytes(function: Callable[[], Any]) -> int:
    """NumPy and numba both report their arrays to tracemalloc."""
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"
