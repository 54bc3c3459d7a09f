"""The whole default reproduction from an empty folder and an empty cache, and the other commands.

It needs two idle cores, and about 12 minutes.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import harness
import numpy as np
import pandas as pd


def timed(root: str, command: str, cache: str) -> None:
    """Print a row for a command."""
    words = sys.executable, "-m", "regretlab", *command.split()
    options = {"cwd": root, "env": os.environ | {"REGRETLAB_CACHE": f"{root}/cache-{cache}"}}
    began = time.perf_counter()
    cpu, _ = harness.timed(lambda: harness.run(*words, stderr=subprocess.STDOUT, **options))
    wall, peak = time.perf_counter() - began, harness.command_peaks[-1] / 1e6
    print(f"| `{command}` | {wall:.1f} s | {cpu:.1f} s | {peak:.0f} MB |", flush=True)


def print_jobs(folder: Path) -> None:
    """The last line of each job's log has its CPU time."""
    print("\n| jobs | number | CPU time |\n|---|---|---|")
    for stage in sorted(filter(Path.is_dir, (folder / "results/logs").iterdir())):
        found = [re.findall(r"\d+\.\d+", log.read_text()) for log in stage.rglob("*.log")]
        seconds = sum(float(numbers[-1]) for numbers in found if numbers)
        print(f"| {stage.name} | {len(found)} | {seconds:.0f} s |")


def replays(root: str) -> dict[str, str]:
    """A command for each of three tables of 5,000 rows, which it writes."""
    rng = np.random.default_rng(0)
    items, positive = pd.DataFrame(rng.random((5000, 8)), columns=[*"abcdefgh"]), rng.random(5000)
    tables = {
        "orders": (items.assign(reward=positive + 0.1), "--stock 600"),
        "likes": ((items > 0.7).astype(int), "--slots 3"),
        "buyers": (items.assign(budget=positive + 0.1), "--stock 600"),
    }
    for name, (table, _) in tables.items():
        table.to_csv(f"{root}/{name}.csv", index=False)
    return {name: f"replay {name} {name}.csv {options}" for name, (_, options) in tables.items()}


if __name__ == "__main__":
    harness.prepare()
    print("| command | wall time | CPU time | largest process |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as root:
        # Each of these runs twice: with an empty cache, and then with what that has left.
        for name, command in replays(root).items():
            for again in ("first", "second"):
                timed(root, f"{command} --out {name}-{again}", cache=name)
        for _ in range(2):
            timed(root, "reproduce --cores 2 --out a", cache="a")
        timed(root, "reproduce headline --cores 2 --out b", cache="b")
        timed(root, "reproduce headline --cores 1 --out c", cache="c")
        timed(root, "reproduce headline --cores 2 --out d", cache="c")
        for command in ("compare b c", "figures --out a", "list", "new olp e", "schema", "--help"):
            timed(root, command, cache="a")
        print_jobs(Path(root) / "a")
        print_jobs(Path(root) / "b")
