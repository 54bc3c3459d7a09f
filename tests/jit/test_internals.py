import ast
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from regretlab.core.sources import PACKAGE
from regretlab.jit import internals

PUBLIC = {"numba", "numba.extending", "numba.core.event", "llvmlite.ir", "llvmlite.binding"}


def test_this_numba_has_every_internal():
    assert internals.MISSING == []


def test_a_method_that_takes_other_arguments_counts_as_gone(monkeypatch):
    (rebuild,) = [each for each in internals.INTERNALS if each.name == "_rebuild"]
    monkeypatch.setattr("numba.core.compiler.CompileResult._rebuild", lambda context, parts: None)
    assert not rebuild.is_present()


def private_names(path):
    """What a module imports from inside numba, and its underscore names that are not its own."""
    nodes = list(ast.walk(ast.parse(path.read_text())))
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names if each.name.startswith("numba."))
        elif isinstance(node, ast.ImportFrom) and node.module.startswith(("numba", "llvmlite")):
            paths = {f"{node.module}.{each.name}" for each in node.names} - PUBLIC
            yield from (each for each in paths if node.module not in PUBLIC or ".core" in each)
        elif isinstance(node, ast.Attribute | ast.keyword):
            name = getattr(node, "attr", None) or node.arg or ""
            is_private = name.startswith("_") and not name.endswith("__")
            is_own = name in own or ast.unparse(node) == "self._class"
            if name == "core" or (is_private and not is_own):
                yield name


def test_private_names_are_in_one_module_which_declares_them_all():
    found = {path.name: set(private_names(path)) for path in (PACKAGE / "jit").rglob("*.py")}
    used = found.pop("internals.py")
    assert "_rebuild" in used and used <= {each.name for each in internals.INTERNALS}
    assert {name: names for name, names in found.items() if names} == {}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="each case is a fork")
def test_without_any_one_internal_only_its_features_go_and_the_numbers_stay(tmp_path):
    script = Path(__file__).with_name("without_internals.py")
    environment = os.environ | {"REGRETLAB_CACHE": str(tmp_path)}
    lines = subprocess.check_output([sys.executable, script], env=environment, text=True)
    total = 0.0
    for index in range(50):
        total += (total % 7 + index) / 3

    played = set()
    for internal, found in zip(
        internals.INTERNALS, map(json.loads, lines.splitlines()), strict=True
    ):
        assert {feature.name for feature in internal.features} <= set(found["off"]), found["off"]
        if "total" in found:
            played.add(internal.features)
            is_needed = found["off"] in (["PARTS"], ["ARITHMETIC"])
            assert (found["total"], found["compiled"]) == (total, not is_needed), internal
            assert [f"has no {internal.name}" in each for each in found["said"]] == [
                True
            ] * is_needed
    assert played == set(internals.Feature)
