"""What a user sees in a notebook, through a real kernel."""

import os

import pytest
from jupyter_client.manager import start_new_kernel

pytestmark = pytest.mark.xdist_group("notebook")

SETUP = """
import time
import matplotlib as mpl, matplotlib.pyplot as plt, numpy as np, regretlab

def walk(size, seed):
    return abs(2 * np.random.default_rng(seed).binomial(size, 0.5) - size)

plt.close(plt.figure())
mpl.rcParams["font.size"] = 13
style = dict(mpl.rcParams)
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs a cell, and returns its outputs by media type or stream."""
    folder = tmp_path_factory.mktemp("notebook")
    environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    environment["IPYTHONDIR"] = str(folder / "ipython")
    manager, client = start_new_kernel(cwd=folder, env=environment)

    def run(code, interrupt_at=None):
        outputs = {}

        def collect(message):
            content = message["content"]
            outputs.update(content.get("data", {}))
            if message["msg_type"] == "stream":
                outputs[content["name"]] = outputs.get(content["name"], "") + content["text"]
                if interrupt_at and interrupt_at in content["text"]:
                    manager.interrupt_kernel()

        reply = client.execute_interactive(code, output_hook=collect, timeout=300)["content"]
        assert reply["status"] == "ok", "\n".join(reply["traceback"])
        return outputs

    try:
        run(SETUP)
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel()


def test_a_function_of_the_notebook_is_measured_on_two_cores(run):
    shown = run("result = regretlab.measure(walk, 'Theta(sqrt(n))', cores=2); result")
    assert shown["text/plain"].startswith("Theta(sqrt(n)): tight")
    assert "<table" in shown["text/html"]
    assert "of the budget" in shown["stderr"]
    assert "image/png" in run("result.plot();")
    run("assert dict(mpl.rcParams) == style")


def test_the_stop_button_keeps_the_runs(run):
    cell = """
def stuck(size, seed):
    if size > 2**15:
        print("waiting", flush=True)
        time.sleep(200)
    return walk(size, seed)

regretlab.measure(stuck, "O(1)")
"""
    shown = run(cell, interrupt_at="waiting")["text/plain"]
    assert shown.startswith("O(1): violated")
    assert "interrupted" in shown


def test_a_study_is_reproduced_and_its_figure_edited(run, toy):
    places = f"study={str(toy.study)!r}, out={str(toy.out)!r}"
    shown = run(f"results = regretlab.reproduce({places}, cores=1); results")
    assert all("toy.root" in shown[form] for form in ("text/plain", "text/html"))
    assert "tight" in shown["text/plain"]
    cell = "figure = results.figure('toy.root'); figure.axes[0].set_ylabel('mine'); figure"
    assert "image/png" in run(cell)
    run("assert dict(mpl.rcParams) == style")
