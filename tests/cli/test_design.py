import textwrap

import pytest
import yaml

from regretlab.pipeline.stages.trials import Runner

SWEEP = "    sweep: {n: {from: 16, to: 4096, points: 9}}\n"
INSTANCE = "    instance: {use: MODULE.World, size: $n}\n"


@pytest.fixture
def design(toy, regretlab):
    return lambda *options: regretlab("design", "toy.root", "--study", toy.study, *options)


def paste(toy, done, old):
    assert done.returncode == 0, done.stdout + done.stderr
    toy.edit(old.replace("MODULE", toy.module), textwrap.indent(done.stdout, "    "))


def test_an_inconclusive_claim_is_decided_by_its_design(toy, design, monkeypatch):
    luck = "np.random.default_rng([int(1e9 * world), instance.size]).uniform(0.7, 1.3)"
    toy.edit("noise(world)", luck, toy.code)
    short = "    sweep: {n: {from: 16, to: 512, points: 6}}\n"
    toy.edit(SWEEP, short)
    toy.edit("rate: O(", "rate: Theta(")
    before = toy.judge().iloc[0]
    assert before.verdict == "inconclusive"
    assert "regretlab design toy.root" in before.reason

    streams, draw = set(), Runner.draw
    with monkeypatch.context() as patch:
        patch.setattr(Runner, "draw", lambda own, *at: streams.add(own.name) or draw(own, *at))
        done = design()
    assert streams == {"toy.growth design"}
    toy.edit("    seeds: 12\n", "")
    paste(toy, done, short)
    assert toy.judge().iloc[0].verdict == "tight"


def test_each_instance_gets_a_design(toy, design):
    instances = """\
    instances:
      plain: {use: MODULE.World, size: $n}
      square: {instance: {use: MODULE.World, size: $n^2}, seeds: 10}
"""
    toy.edit(INSTANCE.replace("MODULE", toy.module), instances)
    done = design()
    found = yaml.safe_load(done.stdout)["instances"]
    assert [found[name]["sweep"]["n"]["points"] for name in ("plain", "square")] == [11, 13]
    paste(toy, done, instances)
    assert list(toy.judge().verdict[1:3]) == ["tight", "violated"]


@pytest.mark.parametrize(
    ("sweep", "size", "expected"),
    [
        ("eps: [0.25, 0.125]", "1/eps", {"eps": {"from": 0.25, "to": 2**-12, "points": 11}}),
        ("k: [4, 5, 6]", "2^k", {"k": list(range(4, 15))}),
        ("k: [4, 8]", "k^3", {"k": [4, 5, 6, 8, 10, 13, 16, 20, 25, 32, 40]}),
    ],
)
def test_the_axis_moves_so_that_the_size_doubles(toy, design, sweep, size, expected):
    toy.edit(SWEEP, f"    sweep: {{{sweep}}}\n    let: {{n: {size}}}\n")
    toy.append("    against: n\n")
    assert yaml.safe_load(design().stdout)["sweep"] == expected


def test_a_tuned_algorithm_and_a_norm(toy, design):
    toy.edit("power: 0.5", "power: {grid: [1, 0.5], minimise: regret, seeds: 2}")
    toy.edit("value: good.regret", "value: good.excess\n    over: norm")
    assert "Expect holds" in design().stdout


def test_no_design_is_printed_without_a_verdict(toy, design):
    done = design("--budget", "1e-6")
    assert (done.returncode, yaml.safe_load(done.stdout)) == (3, None)
    assert "--budget" in done.stdout
    toy.edit("power: 0.5", "power: 0.5, fault: model")
    done = design()
    assert (done.returncode, yaml.safe_load(done.stdout)) == (3, None)
    assert "a price reached zero" in done.stdout


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("toy.root:", "toy.roots:", "did you mean 'toy.roots'"),
        ("rate: O(sqrt(n))", "at_most: n", "--seeds"),
        ("good.regret", "good.regrets", "did you mean 'regret'"),
    ],
)
def test_mistakes_are_named(toy, design, old, new, message):
    toy.edit(old, new)
    done = design()
    assert done.returncode == 2
    assert message in done.stderr
