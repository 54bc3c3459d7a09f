"""Run the benchmarks, or some of them: python benchmarks [NAME ...]"""

import subprocess
import sys
from pathlib import Path

NAMES = (
    *("fisher", "olp", "greedy", "games", "choice", "pricing"),
    *(
        "shapes",
        "arrivals",
        "vmapped",
        "fused",
        "fresh",
        "growth",
        "scaling",
        "sweep",
        "reproduction",
        "verdicts",
    ),
    "search",
)

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"unknown benchmark {unknown.pop()!r}; choose from {', '.join(NAMES)}")
failed = []
for name in sys.argv[1:] or NAMES:
    print(f"\n## {name}\n", flush=True)
    # A process of its own keeps one benchmark's imports out of another's first call.
    if subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")]).returncode:
        failed.append(name)
sys.exit(f"these failed, or disagreed with their peers: {', '.join(failed)}" if failed else 0)
