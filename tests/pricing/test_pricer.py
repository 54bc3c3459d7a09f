import copy
import os
import pickle
import random
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from regretlab.core.errors import InputError
from regretlab.pricing import Logistic, Normal, Pricer
from regretlab.pricing.secret_stream import SecretStream

BOUNDS = {"context_bound": 1, "weight_bound": 1}
POLICIES = ["wary-filter", "filter", "leader"]


def start(**changes):
    return Pricer(
        **{"epsilon": 1, "horizon": 80, "dimension": 2, "law": Normal()} | BOUNDS | changes
    )


def sell(pricer, rounds):
    prices = []
    for _ in range(rounds):
        prices.append(pricer.price([0.6, 0.8 * (-1) ** pricer.rounds]))
        pricer.learn(pricer.rounds % 3 == 0)
    return prices


@pytest.mark.parametrize("policy", POLICIES)
def test_noise_is_fresh_unless_a_simulation_seed_is_given(policy):
    def prices(**changes):
        random.seed(0)
        np.random.seed(0)
        return sell(start(policy=policy, **changes), 70)

    assert prices() != prices()
    assert prices(simulation_seed=0) == prices(simulation_seed=0) != prices(simulation_seed=1)
    assert start().is_private and "NOT PRIVATE" in repr(start(simulation_seed=0))


def test_the_secret_stream_has_the_right_laws():
    stream = SecretStream(b"key")
    uniforms = [stream.random() for _ in range(3000)]
    stream.standard_normal(out=(normals := np.empty(3000)))
    gammas = [stream.standard_gamma(3) for _ in range(3000)]
    for draws, law in ((uniforms, stats.uniform), (normals, stats.norm), (gammas, stats.gamma(3))):
        assert stats.kstest(draws, law.cdf).pvalue > 0.01


@pytest.mark.parametrize("policy", POLICIES)
def test_refusals_change_nothing(policy):
    careful, careless = (start(policy=policy, simulation_seed=4, horizon=3) for _ in range(2))
    with pytest.raises(InputError, match="no price awaits"):
        careless.learn(True)
    for context, cause in (([1, 1], "context_bound"), ([0, np.nan], "finite"), ([1], "shape")):
        with pytest.raises(InputError, match=cause):
            careless.price(context)
    assert careless.price([0.6, 0.8]) == careful.price([0.6, 0.8])
    with pytest.raises(InputError, match="awaits its answer"):
        careless.price([0.6, 0.8])
    for answer in (0.731, 2, "yes", None):
        with pytest.raises(InputError, match=r"^sold must be True or False$"):
            careless.learn(answer)
    careless.learn(np.True_)
    careful.learn(1)
    with pytest.raises(InputError, match="given once"):
        careless.learn(True)
    assert sell(careless, 2) == sell(careful, 2)
    with pytest.raises(InputError, match="horizon of 3"):
        careless.price([0.6, 0.8])


@pytest.mark.parametrize("epsilon", [0, -1, np.inf, np.nan])
def test_privacy_cannot_be_switched_off(epsilon):
    with pytest.raises(InputError, match="epsilon"):
        start(epsilon=epsilon)


@pytest.mark.parametrize("policy", POLICIES)
def test_a_restored_pricer_goes_on_with_the_same_noise(policy, tmp_path):
    pricer, path = start(policy=policy, law=Normal(0.3, weight_cap=5)), tmp_path / "state.json"
    sell(pricer, 13)
    pricer.save(path)
    pricer.price([0.1, 0.2])
    previous = os.umask(0)
    try:
        pricer.save(path)
    finally:
        os.umask(previous)
    assert path.stat().st_mode & 0o777 == 0o600 and list(tmp_path.iterdir()) == [path]
    restored = Pricer.restore(path)
    for each in (pricer, restored):
        each.learn(False)
    assert restored.is_private and sell(restored, 66) == sell(pricer, 66)
    with pytest.raises(InputError, match="horizon"):
        restored.price([0.1, 0.2])


@pytest.mark.parametrize("policy", ["filter", "leader"])
def test_a_file_of_format_version_one_still_opens(policy, tmp_path):
    fresh = start(policy=policy, simulation_seed=1, horizon=12, law=Logistic())
    expected = sell(fresh, 12)[5:]
    path = shutil.copy(Path(__file__).with_name(f"saved-{policy}-1.json"), tmp_path)
    restored = Pricer.restore(path)
    assert sell(restored, 3) == pytest.approx(expected[:3])
    restored.save(path)
    assert sell(Pricer.restore(path), 4) == pytest.approx(expected[3:])


def test_wrong_files_are_refused_without_showing_their_contents(tmp_path):
    path = tmp_path / "state.json"
    start().save(path)
    text = path.read_text()
    key = re.search(r'"bytes", "(.+?)"', text)[1]
    changed = {
        text[:-9]: "damaged",
        text.replace('"draws": 0', '"draws": 1'): "damaged",
        text.replace('"version": 2', '"version": 7'): "format version 7",
        "my notes": "not a saved policy",
    }
    for content, cause in changed.items():
        path.write_text(content)
        with pytest.raises(InputError, match=cause) as error:
            Pricer.restore(path)
        assert key not in str(error.value) and error.value.__context__ is None
    with pytest.raises(InputError, match="not a saved policy"):
        start().save(path)
    assert path.read_text() == "my notes"


def test_saving_replaces_only_an_earlier_state_of_the_same_pricer(tmp_path):
    pricer, path, link = start(), tmp_path / "state.json", tmp_path / "link.json"
    link.symlink_to(path)
    pricer.save(link)
    behind = Pricer.restore(path)
    sell(pricer, 3)
    pricer.save(link)
    for other, cause in ((start(), "another pricer"), (behind, "later state")):
        with pytest.raises(InputError, match=cause):
            other.save(path)
    assert link.is_symlink() and Pricer.restore(path).rounds == 3


def test_a_forked_pricer_refuses_to_serve(monkeypatch):
    pricer = start()
    monkeypatch.setattr(os, "getpid", lambda: -1)
    with pytest.raises(InputError, match="process"):
        pricer.price([0.1, 0.2])


def test_nothing_secret_shows_or_can_be_copied():
    first, second = start(), start()
    sell(first, 9), sell(second, 9)
    assert repr(first) == repr(second) == str(first)
    for duplicate in (pickle.dumps, copy.copy, copy.deepcopy):
        with pytest.raises(TypeError, match="save"):
            duplicate(first)
