"""The whole default reproduction from an empty folder and an empty cache, by the wall clock.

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


def reproduce(folder: str, *options: object) -> tuple[float, float, float]:
    """The wall time, the CPU time, and the peak memory in bytes of the largest process."""
    command = sys.executable, "-m", "regretlab", "reproduce", "--out", folder, *options
    environment = os.environ | {"REGRETLAB_CACHE": f"{folder}/cache"}
    began = time.perf_counter()
    seconds, _ = harness.timed(
        lambda: harness.run(*command, env=environment, stderr=subprocess.STDOUT)
    )
    return time.perf_counter() - began, seconds, harness.command_peaks[-1]


def plotting_seconds(folder: str) -> float:
    logs = (Path(folder) / "results/logs/plot").glob("*.log")
    return sum(float(re.findall(r"[\d.]+", log.read_text())[-1]) for log in logs)


def show(work: str, wall: float, cpu: float, peak: float) -> None:
    print(f"| {work} | {wall:.1f} s | {cpu:.1f} s | {peak / 1e6:.0f} MB |", flush=True)


if __name__ == "__main__":
    harness.prepare()
    print("| run | wall time | CPU time | largest process |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as root:
        show("two cores", *(two := reproduce(f"{root}/two", "--cores", 2)))
        show("again, with nothing to do", *reproduce(f"{root}/two", "--cores", 2))
        show("one core", *(one := reproduce(f"{root}/one", "--cores", 1)))
        smoke = reproduce(f"{root}/smoke", "--cores", 2, "--scale", "smoke")
        show("smoke scale, two cores", *smoke)
        # The smoke scale starts and compiles the same jobs, and simulates next to nothing.
        share = (smoke[1] - plotting_seconds(f"{root}/smoke")) / two[1]
    print(f"\nTwo cores are {one[0] / two[0]:.2f}x one.")
    print(f"Start-up and compilation take at most {share:.0%} of the CPU time.")
