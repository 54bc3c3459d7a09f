from pathlib import Path

import numpy as np
import pytest

from regretlab import compiled, pricing
from regretlab.core.errors import FailedRunError, PolicyError, RegretlabWarning
from regretlab.testing import check_policy, check_study

STUDIES = sorted(Path(__file__).parents[1].glob("config/studies/*.yaml"))


@pytest.mark.parametrize("study", STUDIES, ids=lambda path: path.stem)
def test_every_built_in_algorithm_keeps_the_contract(study):
    check_study(study)


class Fixed:
    def __init__(self, setting, rng):
        self.estimate = np.zeros(setting.dimension)

    def price(self, context):
        return 0.3

    def learn(self, context, price, sold):
        pass


class UsesGlobalGenerator(Fixed):
    def price(self, context):
        return np.random.rand()


class RemembersOtherRuns(Fixed):
    calls = 0

    def price(self, context):
        RemembersOtherRuns.calls += 1
        return 1 / self.calls


@compiled
class Overflows(Fixed):
    def __init__(self, setting, rng):
        super().__init__(setting, rng)
        self.large = 2**62

    def price(self, context):
        return 0.3 if sum([self.large, self.large]) > 0 else 0.9


@pytest.mark.parametrize(
    ("policy", "problem"),
    [
        (UsesGlobalGenerator, "not repeatable"),
        (RemembersOtherRuns, "not repeatable"),
        (Overflows, "differs when interpreted"),
    ],
)
def test_a_breach_of_the_contract_is_caught(policy, problem):
    check_policy(Fixed, pricing.trial, pricing.Sphere(20, 2))
    with pytest.raises(AssertionError, match=f"{policy.__name__}.* {problem}"):
        check_policy(policy, pricing.trial, pricing.Sphere(20, 2))


def test_a_policy_whose_runs_all_fail_does_not_pass_in_silence():
    class GivesUp(Fixed):
        def price(self, context):
            raise FailedRunError("no price")

    with pytest.warns(RegretlabWarning, match="every run of GivesUp failed"):
        check_policy(GivesUp, pricing.trial, pricing.Sphere(20, 2))


def test_each_study_is_checked_with_its_own_modules(regretlab, tmp_path):
    for name in ("sound", "broken"):
        regretlab("new", "pricing", tmp_path / name)
    code = tmp_path / "broken/my_pricing.py"
    code.write_text(code.read_text().replace("return self.law.price", "return math.nan * abs"))
    check_study(tmp_path / "sound/study.yaml")
    with pytest.raises(PolicyError, match="NaN"):
        check_study(tmp_path / "broken/study.yaml")


class Remembers(Fixed):
    def __init__(self, setting, rng):
        super().__init__(setting, rng)
        self.previous, self.moves = np.zeros(setting.dimension), 0

    def learn(self, context, price, sold):
        self.moves += context[1] != self.previous[1]
        self.previous = context


@pytest.mark.parametrize("policy", [Remembers, compiled(type("Marked", (Remembers,), {}))])
def test_a_policy_may_keep_what_it_is_shown(policy):
    market = pricing.Sphere(50, 3)
    seller = policy(market.setting, None)
    pricing.trial(market, market.draw(None), lambda *_: seller, np.random.default_rng(0), None)
    assert seller.moves == 50


def test_a_study_is_checked_with_the_modules_that_it_names(regretlab, tmp_path):
    regretlab("new", "pricing", tmp_path / "code")
    study = tmp_path / "study.yaml"
    study.write_text("modules: code\n" + (tmp_path / "code/study.yaml").read_text())
    check_study(study)
    code = tmp_path / "code/my_pricing.py"
    code.write_text(code.read_text().replace("return self.law.price", "return math.nan * abs"))
    with pytest.raises(PolicyError, match="NaN"):
        check_study(study)
