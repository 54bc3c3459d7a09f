"""Run every benchmark beside its peers: python benchmarks [NAME ...]"""

import subprocess
import sys
from pathlib import Path

SCRIPTS = {
    path.stem: path
    for path in sorted(Path(__file__).parent.glob("[a-z]*.py"))
    if "harness.main(" in path.read_text() and path.stem != "harness"
}

if unknown := set(sys.argv[1:]) - SCRIPTS.keys():
    sys.exit(f"unknown benchmark {unknown.pop()!r}; choose from {', '.join(SCRIPTS)}")
failed = []
for name in sys.argv[1:] or SCRIPTS:
    print(f"\n## {name}\n", flush=True)
    # A process of its own keeps one benchmark's imports out of another's first call.
    if subprocess.run([sys.executable, SCRIPTS[name]]).returncode:
        failed.append(name)
sys.exit(f"these failed, or disagreed with their peers: {', '.join(failed)}" if failed else 0)
