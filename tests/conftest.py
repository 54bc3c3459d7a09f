import gc
import os
import re
import subprocess
import sys
import uuid
from pathlib import Path

import pytest

# Before numba is imported: a stray index in built-in code must fail a test, not return a number.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

FAMILY = re.compile(r"[/\[](choice|fisher|games|greedy|olp|pricing)\b")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker compiles each family. Then the long run of all claims starts, beside the rest."""
    families = {item: FAMILY.search(item.nodeid) for item in items}
    for item, family in families.items():
        if family:
            item.add_marker(pytest.mark.xdist_group(family[1]))
    items.sort(key=lambda item: (not families[item], "runs_at_smoke_scale" not in item.name))


TOY_CODE = """
import numpy as np
import signal

from regretlab.core.errors import FailedRunError
from regretlab.core.trials import reports
from HELPER import noise


class World:
    def __init__(self, size: int):
        self.size = size

    def draw(self, rng):
        return {"level": rng.uniform(1, 2), "grid": rng.integers(9, size=(2, self.size % 3))}


class Power:
    def __init__(self, setting, rng, power: float, fault: str = ""):
        self.power, self.fault, self.luck = power, fault, rng.random()


@reports("regret", "level", "world", "luck", "excess")
def trial(instance, drawn, start, world_rng, policy_rng):
    policy = start(None, policy_rng)
    world = world_rng.random()
    if policy.fault == "model" and world < 0.5:
        raise FailedRunError("a price reached zero")
    if policy.fault == "raise":
        raise ZeroDivisionError("a planted fault")
    if policy.fault == "crash":
        signal.raise_signal(signal.SIGSEGV)
    assert drawn["grid"].shape == (2, instance.size % 3)
    regret = drawn["level"] * instance.size**policy.power * noise(world)
    return {
        "regret": np.nan if policy.fault == "nan" else regret,
        "level": drawn["level"],
        "world": world,
        "luck": policy.luck,
        "excess": [3 * regret, 4 * regret],
    }
"""

TOY_STUDY = """
experiments:
  toy.growth:
    trial: MODULE.trial
    sweep: {n: {from: 16, to: 4096, points: 9}}
    instance: {use: MODULE.World, size: $n}
    algorithms:
      good: {use: MODULE.Power, power: 0.5}
      bad: {use: MODULE.Power, power: 1}
    seeds: 12
    seconds: 0.01
claims:
  toy.root:
    statement: Regret grows like the square root.
    tags: [mine]
    experiment: toy.growth
    value: good.regret
    rate: O(sqrt(n))
    control: {statement: A linear policy, value: bad.regret}
"""


class Toy:
    """A user's folder with a plug-in, a helper that it imports, and a study with known rates."""

    def __init__(self, root):
        self.folder = root / "my study"
        self.folder.mkdir()
        self.out = root / "my results"
        self.module = f"toy_{uuid.uuid4().hex}"
        self.code = self.folder / f"{self.module}.py"
        self.helper = self.folder / f"{self.module}_helper.py"
        self.study = self.folder / "study.yaml"
        self.code.write_text(TOY_CODE.replace("HELPER", self.helper.stem))
        self.helper.write_text("def noise(uniform):\n    return 1 + 0.1 * uniform\n")
        self.study.write_text(TOY_STUDY.replace("MODULE", self.module))

    def edit(self, old, new, path=None):
        path = path or self.study
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new.replace("MODULE", self.module), 1))

    def append(self, text):
        self.study.write_text(self.study.read_text() + text.replace("MODULE", self.module))

    def prepare(self, out=None, **changes):
        from regretlab.pipeline.store.work import prepare
        from regretlab.pipeline.study.settings import read_settings

        return prepare(read_settings({"study": self.study}, changes), out or self.out)

    def pending(self, **changes):
        return {(job.stage, job.name): why for job, why in self.prepare(**changes).pending.items()}

    def run(self, out=None, until=None, **changes):
        """Run the pending jobs in this process, which is far quicker than through Snakemake."""
        from regretlab.pipeline.stages.entry import perform

        for job in self.prepare(out, **changes).pending:
            if until is None or job.stage in until:
                perform(job, out or self.out)

    def simulate(self, out=None, **changes):
        import pandas as pd

        self.run(out, ("search", "generate", "tune", "simulate", "aggregate"), **changes)
        return pd.read_parquet((out or self.out) / "results/tables/toy.growth.parquet")

    def judge(self, claim="toy.root", **changes):
        import pandas as pd

        self.run(until=("search", "generate", "tune", "simulate", "aggregate", "judge"), **changes)
        return pd.read_parquet(self.out / f"results/claims/{claim}.parquet")

    def command(self, *arguments, out=None):
        where = ["--study", self.study, "--out", out or self.out]
        return [sys.executable, "-m", "regretlab", "reproduce", *map(str, [*where, *arguments])]

    def reproduce(self, *arguments, out=None, **options):
        return subprocess.run(
            self.command(*arguments, out=out), capture_output=True, text=True, **options
        )


@pytest.fixture
def toy(tmp_path, monkeypatch):
    from regretlab.pipeline.study.plugins import importing_beside

    monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)
    made = Toy(tmp_path)
    # Jobs run in this process, so their modules must not outlive the test.
    gc.freeze()  # As the warm server does, so that a search for generators is quick.
    with importing_beside(made.study):
        yield made
    gc.unfreeze()


@pytest.fixture
def regretlab(capsys, monkeypatch):
    """Run the command line in this process, and return its status and its two outputs."""
    from regretlab.cli import main

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["regretlab", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        return subprocess.CompletedProcess(arguments, ending.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def checkout():
    return Path(__file__).parents[1]
