"""Run by test_internals.py: import regretlab without each internal in turn, in a fork of its own.

numba needs its internals itself, so each is put back once regretlab has looked for it.
"""

import importlib
import json
import os
import pkgutil
import sys
import traceback
import warnings

import numba
import numpy as np
import pytest

from regretlab.jit.internals import INTERNALS

FAMILY = """
import numpy as np
from regretlab.jit.compiling import compiled, uncounted
from regretlab.jit.sharing import shared
from regretlab.jit.vectors import largest

@uncounted
def third(value): return value / 3

@shared
def add(sums, value): sums[0] += third(value)

@compiled
class Run:
    def __init__(self): self.sums, self.last = np.zeros(1), 0.0
    def play_round(self, index):
        add(self.sums, self.last + index)
        self.last = largest(self.sums) % 7
"""


def remove(patch, internal):
    owner = pkgutil.resolve_name(internal.owner)
    if internal.name in ("unsafe", "consts"):  # An enumeration and a C type cannot be changed.
        patch.setattr(internal.owner.replace(":", "."), type("Empty", (), {}))
        return
    for holder in getattr(owner, "__mro__", [owner, type(owner)]):
        if internal.name in vars(holder) and holder is not object:
            patch.delattr(holder, internal.name)
        if code := getattr(vars(holder).get("__init__"), "__code__", None):
            names, constants = (
                tuple("gone" if name == internal.name else name for name in each)
                for each in (code.co_names, code.co_consts)
            )
            changed = code.replace(co_names=names, co_consts=constants)
            patch.setattr(holder.__init__, "__code__", changed)


def outcome(internal, plays):
    with pytest.MonkeyPatch.context() as patch:
        remove(patch, internal)
        internals = importlib.import_module("regretlab.jit.internals")
    from regretlab import compiled, play
    from regretlab.jit.rounds import runs_compiled

    off = [feature.name for feature in internals.Feature if not internals.has(feature)]
    if not plays:
        return {"off": off}
    exec(FAMILY, family := {"__name__": "regretlab.jit.stand_in"})

    @compiled
    class Mine(family["Run"]):
        pass

    run = (Mine if off in (["ARITHMETIC"], ["PARTS"]) else family["Run"])()
    with warnings.catch_warnings(record=True) as caught:
        play(run, 50)
    said = [str(each.message) for each in caught]
    return {"off": off, "total": run.sums[0], "compiled": runs_compiled(run), "said": said}


def main():
    numba.njit(lambda: np.zeros(1))()
    importlib.import_module("regretlab.jit.rounds")
    for name in [name for name in sys.modules if name.startswith("regretlab.jit")]:
        del sys.modules[name]
    last = {internal.features: internal for internal in INTERNALS}
    for internal in INTERNALS:
        plays = len(internal.features) == 1 and internal is last[internal.features]
        if not os.fork():
            try:
                found = outcome(internal, plays)
            except Exception:
                found = {"off": traceback.format_exc()}
            print(json.dumps(found), flush=True)
            os._exit(0)
        os.wait()


main()
