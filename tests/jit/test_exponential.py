from decimal import Decimal

import numpy as np

from regretlab.jit.exponential import exponentiate


def test_it_is_within_a_unit_in_the_last_place_down_to_the_smallest_number():
    rng = np.random.default_rng(0)
    exponents = -np.concatenate([rng.uniform(0, 746, 2000), rng.lognormal(-3, 3, 2000)])
    exponents = np.append(exponents, rng.uniform(0, 600, 1000))
    exact = np.array([float(Decimal(exponent).exp()) for exponent in exponents])
    exponentiate(exponents)
    assert (np.abs(exponents - exact) <= np.spacing(exact)).all()


def test_its_ends_are_exact():
    exponentiate(values := np.array([0, -745.1, -745.2, -np.inf, np.nan]))
    assert values.tolist() == [1, 5e-324, 0, 0, 0]
