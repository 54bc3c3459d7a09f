"""One random run never passes as exact, and one seed never passes as many."""

import pytest

from regretlab.core.errors import InputError

CODE = """
import functools, random, tempfile
import numpy as np
{top}

class World:
    def __init__(self, size): self.size = size
    def draw(self, rng): return {{"level": {level}}}

def Power(setting, rng, power): return power

def trial(instance, drawn, start, world_rng, policy_rng):
    return {{"regret": drawn["level"] * instance.size ** start(0, policy_rng) * ({factor})}}
"""
RARELY = "1 + (instance.size > 2000 and {} < 0.25)"


def write(toy, top="", level="1.0", factor="1"):
    toy.code.write_text(CODE.format(top=top, level=level, factor=factor))


@pytest.mark.parametrize(
    "parts",
    [
        {"factor": RARELY.format("world_rng.random()")},
        {"factor": RARELY.format("policy_rng.spawn(1)[0].random()")},
        {"factor": RARELY.format("random.random()")},
        {"factor": "1 + np.random.default_rng().random()"},
        {"level": "1.0 + (self.size > 2000 and rng.random() < 0.25)"},
    ],
)
def test_rare_randomness_at_late_sizes_needs_seeds(toy, parts):
    write(toy, **parts)
    toy.edit("    seeds: 12\n", "")
    with pytest.raises(InputError, match="needs the key 'seeds'"):
        toy.simulate()


def test_a_draw_that_changes_nothing_needs_no_seeds(toy):
    write(toy, factor="1 + 0 * world_rng.random()")
    toy.edit("    seeds: 12\n", "")
    assert toy.judge().as_expected.all()


@pytest.mark.parametrize(
    ("top", "parts", "name"),
    [
        ("RNG = np.random.default_rng(0)", {"factor": RARELY.format("RNG.random()")}, ".RNG"),
        ("RNG = random.Random(0)", {"level": "RNG.uniform(1, 2)"}, ".RNG"),
        ("OLD = np.random.RandomState(0)", {"factor": "1 + OLD.rand()"}, ".OLD"),
        ("shared = functools.cache(random.Random)", {"factor": "shared(0).random()"}, "generator"),
    ],
)
def test_a_generator_that_outlives_a_trial_is_named(toy, top, parts, name):
    write(toy, top, **parts)
    with pytest.raises(InputError, match=f"{name}, which is made once and not for each seed"):
        toy.simulate(block_seconds=0.01)


@pytest.mark.parametrize(
    ("top", "factor"),
    [
        ("RNG = random.Random()", "RNG.seed(world_rng.random()) or 1 + RNG.random()"),
        ("FIXED = (RNG := np.random.default_rng(0)).random()", "FIXED + world_rng.random()"),
        ("", "bool(tempfile.mktemp()) + world_rng.random()"),
    ],
)
def test_a_generator_that_does_no_harm_is_allowed(toy, top, factor):
    write(toy, top, factor=factor)
    assert toy.judge().seeds.tolist() == [12, 12]


def test_identical_seeds_count_as_one(toy):
    write(toy, factor="1 + np.random.default_rng(0).random()")
    claim = toy.judge().loc[0]
    assert claim.seeds == 1 and "All 12 seeds gave the same numbers" in claim.warnings[-1]
