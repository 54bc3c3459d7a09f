"""Each of these fails when Snakemake changes what `engine/patches.py` relies on."""

import subprocess
import sys

import pytest

SNAKEFILE = """
from regretlab.pipeline.engine import patches

def started():
    print("runs with", type(patches.executor_of(workflow)).__name__)
    print("cores", workflow.scheduler.resources["_cores"])
    print("limited", workflow.scheduler.job_rate_limiter is not None)
    patches.lift_default_rate_limit(workflow)
    print("lifted", workflow.scheduler.job_rate_limiter is None)
    patches.choose_among_few(workflow)
    print("sample", workflow.scheduler.subsample)

def stale(wildcards):
    patches.force(workflow, ["stale"])
    print("forced", [patches.is_forced(workflow, (name,)) for name in ("named", "current")])
    return []

patches.add_handlers(workflow, started, lambda: print("ours"), print, lambda: print("returned"))

def replaced(name, is_local):
    from snakemake.executors.local import Executor

    print("executor", name, is_local)
    return type("Ours", (Executor,), {})

patches.before_execution(workflow, replaced)
patches.set_cores(workflow, 2)

onsuccess:
    print("theirs")

module inner:
    snakefile: "inner.smk"
    prefix: "moved"

use rule * from inner

rule all:
    default_target: True
    input: "stale", "named", "current"

rule stale:
    input: stale
    output: "stale"
    shell: "echo new > {output}"

rule named:
    output: "named"
    shell: "echo new > {output}"

rule current:
    output: "current"
    shell: "echo new > {output}"

print("prefix outside", patches.has_prefix(workflow))
"""
INNER = """
from regretlab.pipeline.engine import patches
print("prefix inside", patches.has_prefix(workflow))

onstart:
    print("a module's handler")
"""


@pytest.fixture(scope="module")
def ran(tmp_path_factory):
    folder = tmp_path_factory.mktemp("patches")
    old = dict.fromkeys(("stale", "named", "current"), "old\n")
    for name, text in {"Snakefile": SNAKEFILE, "inner.smk": INNER, **old}.items():
        (folder / name).write_text(text)
    command = [sys.executable, "-m", "snakemake", "--forcerun", "named", "--cores", "1"]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines(), {name: (folder / name).read_text().strip() for name in old}


pytestmark = pytest.mark.xdist_group("patches")


def test_an_input_function_can_force_its_job(ran):
    assert ran[1] == {"stale": "new", "named": "new", "current": "old"}


def test_forced_rules_can_be_seen(ran):
    assert "forced [True, False]" in ran[0]


def test_our_handlers_run_beside_the_users_and_a_modules_still_do_not(ran):
    assert ran[0][-3:] == ["ours", "theirs", "returned"] and "a module's handler" not in ran[0]


def test_there_is_still_a_default_rate_limit_to_lift(ran):
    assert {"limited True", "lifted True"} <= set(ran[0])


def test_the_schedulers_sample_follows_the_cores(ran):
    assert "sample 36" in ran[0]


def test_the_executor_can_be_seen_and_replaced(ran):
    assert {"executor local True", "runs with Ours"} <= set(ran[0])


def test_the_cores_can_be_set(ran):
    assert "cores 2" in ran[0]


def test_a_prefix_can_be_seen(ran):
    assert {"prefix inside True", "prefix outside False"} <= set(ran[0])
