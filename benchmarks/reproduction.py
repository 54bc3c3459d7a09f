"""The whole default reproduction from an empty folder and an empty cache, and the other commands.

It needs two idle cores, and about 20 minutes.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import harness


def timed(root: str, command: str, cache: str) -> tuple[float, float]:
    """Print a row for a command, and return its wall time and its CPU time."""
    words = sys.executable, "-m", "regretlab", *command.split()
    options = {"cwd": root, "env": os.environ | {"REGRETLAB_CACHE": f"{root}/cache-{cache}"}}
    began = time.perf_counter()
    cpu, _ = harness.timed(lambda: harness.run(*words, stderr=subprocess.STDOUT, **options))
    wall, peak = time.perf_counter() - began, harness.command_peaks[-1] / 1e6
    print(f"| `{command}` | {wall:.1f} s | {cpu:.1f} s | {peak:.0f} MB |", flush=True)
    return wall, cpu


def plotting_seconds(folder: Path) -> float:
    logs = (folder / "results/logs/plot").glob("*.log")
    return sum(float(re.findall(r"[\d.]+", log.read_text())[-1]) for log in logs)


if __name__ == "__main__":
    harness.prepare()
    print("| command | wall time | CPU time | largest process |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as root:
        two_wall, two_cpu = timed(root, "reproduce --cores 2 --out a", cache="a")
        timed(root, "reproduce --cores 2 --out a", cache="a")
        one_wall, _ = timed(root, "reproduce --cores 1 --out b", cache="b")
        _, smoke_cpu = timed(root, "reproduce --cores 2 --out c --scale smoke", cache="c")
        timed(root, "reproduce --cores 2 --out d headline", cache="d")
        for command in ("compare a b", "figures --out a", "list", "new olp e", "schema", "--help"):
            timed(root, command, cache="a")
        # The smoke scale starts and compiles the same jobs, and simulates little.
        share = (smoke_cpu - plotting_seconds(Path(root) / "c")) / two_cpu
    print(f"\nTwo cores are {one_wall / two_wall:.2f}x one.")
    print(f"Start-up and compilation take about {share:.0%} of the CPU time.")
