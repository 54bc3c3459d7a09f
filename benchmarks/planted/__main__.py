"""Plant each bug in a copy of the checkout, and see whether the headline claims catch it.

python -m benchmarks.planted [PART OF A NAME ...]

Only the headline claims of the bug's family are run, since no other claim imports its code.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.planted import Bug, fisher, greedy, later, pricing
from regretlab.pipeline.store.evidence import read_rows
from regretlab.pipeline.study.catalogue import Catalogue

CHECKOUT = Path(__file__).parents[2]
BUGS = [*fisher.BUGS, *greedy.BUGS, *pricing.BUGS, *later.BUGS]


def outcome(bug: Bug, copy: Path) -> tuple[str, list[str]]:
    """Caught, inconclusive or missed, and the claims or the jobs that say so."""
    for part in ("src", "config", "workflow", "profiles"):
        shutil.copytree(CHECKOUT / part, copy / part)
    shutil.copy(CHECKOUT / "Snakefile", copy)
    file = copy / "src/regretlab" / bug.file
    file.write_text(file.read_text().replace(bug.right, bug.wrong))

    family = bug.file.partition("/")[0]
    claims = [name for name in Catalogue().select(["headline"]) if name.startswith(f"{family}.")]
    command = [sys.executable, "-m", "regretlab", "reproduce", *claims, "--", "--until", "judge"]
    environment = os.environ | {"PYTHONPATH": str(copy / "src")}
    run = subprocess.run(command, cwd=copy, env=environment, capture_output=True, text=True)
    rows = [row for path in sorted(copy.glob("results/claims/*")) for row in read_rows(path)]
    odd = [row for row in rows if not row.as_expected and row.role != "instance"]
    if decided := [row.subject for row in odd if row.verdict != "inconclusive"]:
        return "caught", decided
    if failures := [line for line in run.stderr.splitlines() if " failed: " in line]:
        return "caught by a failed job", failures[:1]
    if len({row.claim for row in rows}) < len(claims):
        raise RuntimeError(f"the run with {bug.name!r} did not finish:\n{run.stderr[-2000:]}")
    return "inconclusive" if odd else "missed", [row.subject for row in odd]


if __name__ == "__main__":
    print("| bug | headline | by |\n|---|---|---|")
    for bug in BUGS:
        if not sys.argv[1:] or any(part in bug.name for part in sys.argv[1:]):
            with tempfile.TemporaryDirectory() as folder:
                result, causes = outcome(bug, Path(folder))
            print(f"| {bug.name} | {result} | {'; '.join(causes)} |", flush=True)
