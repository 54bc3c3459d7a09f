import os
import shutil
import subprocess
import sys

import numba

from regretlab import compiled
from regretlab.core.sources import PACKAGE
from regretlab.jit.cache import is_cacheable
from regretlab.jit.native import layout_of
from regretlab.pricing import Chaser, Logistic

CALLEE = "from regretlab.jit.compiling import compiled\n@compiled\ndef gain(): return {}\n"
CALLER = """
from regretlab.jit.compiling import compiled
from regretlab.family.callee import gain

@compiled
class Run:
    def __init__(self): self.total = 0
    def play_round(self, index): self.total += gain()
"""
SCRIPT = """
from regretlab.jit import rounds
from regretlab.family.caller import Run, gain
gain()
rounds.play(run := Run(), 10)
assert not gain.twin.stats.cache_misses, "what Python has called is not compiled again"
print(run.total, sum(rounds._compiled_loop.stats.cache_hits.values()))
"""


def test_the_cache_is_used_but_never_stale_or_trusted_when_damaged(tmp_path):
    package = tmp_path / "regretlab"
    for shared in ("core", "jit"):
        shutil.copytree(PACKAGE / shared, package / shared)
    (package / "family").mkdir()
    (package / "__init__.py").touch()
    (package / "family/caller.py").write_text(CALLER)

    def total_and_hits(gain):
        (package / "family/callee.py").write_text(CALLEE.format(gain))
        environment = os.environ | {"REGRETLAB_CACHE": str(tmp_path / "cache")}
        command = [sys.executable, "-B", "-c", SCRIPT]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).split()

    assert total_and_hits(1) == ["10", "0"]
    assert total_and_hits(1) == ["10", "1"]
    assert total_and_hits(2) == ["20", "0"]
    for path in (tmp_path / "cache").glob("*._loop.*"):
        path.unlink()
    assert total_and_hits(2) == ["20", "0"]
    for path in (tmp_path / "cache").iterdir():
        path.write_bytes(path.read_bytes()[:1000])
    assert total_and_hits(2) == ["20", "0"]


def test_nothing_that_holds_a_users_code_is_cached():
    @compiled
    class Mine(Logistic):
        pass

    assert is_cacheable(layout_of(Chaser(4, 2, Logistic())))
    assert not is_cacheable(layout_of(Chaser(4, 2, Mine())))
    assert not is_cacheable(numba.typeof((1, numba.njit(lambda: 0))))
