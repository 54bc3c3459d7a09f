import numpy as np
import pytest
from numpy.testing import assert_allclose

from regretlab import InputError, choice

SHARES, SCALES = np.array([[1, 0], [0.5, 0.5], [0, 1]]), np.array([0.5, 0.25])


def overlapping(x, scale=1.0):
    return (((SHARES * x[:, None]) ** (1 / SCALES)).sum(axis=0) ** (SCALES / scale)).sum()


@pytest.mark.parametrize("scale", [0.5, 1, 3])
@pytest.mark.parametrize("utilities", [[0, 0.5, 1], [900, 600, 601], [1, -np.inf, -np.inf]])
def test_a_nested_generating_function_gives_the_nested_model(scale, utilities):
    model = choice.GeneralizedExtremeValue(lambda x: overlapping(x, scale), 3, scale, 3 / scale)
    nested = choice.GeneralizedNestedLogit(SHARES, SCALES, scale)
    for method in ("probabilities", "surplus", "hessian"):
        assert_allclose(getattr(model, method)(utilities), getattr(nested, method)(utilities), 1e-7)
    assert_allclose(model.shock_means(), nested.shock_means())
    assert model.convexity() == pytest.approx(nested.talk_convexity())


@pytest.mark.parametrize(
    ("function", "bound", "message"),
    [
        (lambda x: (x**2).sum(), None, "degree seems to be 2"),
        (lambda x: np.abs(x).sum(), None, "keep imaginary parts"),
        (lambda x: x, None, "one positive number"),
        (lambda x: x[0] + x[1], None, r"increase in x\[2\]"),
        (lambda x: np.sqrt(x).sum() ** 2, None, "positive mixed derivative"),
        (overlapping, 0.1, "curvature_bound must be at least"),
        (overlapping, None, "needs curvature_bound"),
    ],
)
def test_a_function_that_breaks_the_conditions_is_refused(function, bound, message):
    with pytest.raises(InputError, match=message):
        choice.GeneralizedExtremeValue(function, 3, curvature_bound=bound).convexity()
