"""A seeded subset of benchmarks/verdicts.py. The gates allow for its sampling error."""

import pytest

from regretlab.verdicts.calibration.cases import DESIGNS, TUNING
from regretlab.verdicts.calibration.special import SPECIAL
from regretlab.verdicts.calibration.suite import by_log_log_slope, run_suite, score


def test_error_rates():
    rulings = list(run_suite(TUNING, tables=2, seed=0))
    overall = score(rulings)
    assert max(overall.false_confirmations, overall.false_refutations) <= 0.02
    assert overall.decisive >= 0.74
    for design in DESIGNS:
        assert max(score([each for each in rulings if each.design == design.name])[:2]) <= 0.05


def test_the_suite_exposes_the_log_log_slope():
    usual = score(list(run_suite(TUNING, tables=1, seed=0, judge=by_log_log_slope)))
    assert usual.false_confirmations > 0.05
    assert usual.false_refutations > 0.3


@pytest.mark.parametrize("case", SPECIAL, ids=lambda case: case.name)
def test_special_claims(case):
    tally = case.tally(tables=10, seed=0)
    holds = tally["tight"] + tally["holds"] + tally["slack"]
    right, wrong = (holds, tally["violated"]) if case.is_true else (tally["violated"], holds)
    assert wrong <= 1
    is_undecidable = case.name.startswith(("norm of mean 0", "mean at 100%"))
    assert right >= 5 or is_undecidable
