"""Trials of the models themselves: their convexity, their bounds and their sampler."""

from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.choice.claims import instances
from regretlab.choice.claims.instances import NESTED_MODELS
from regretlab.choice.convexity import measure_convexity
from regretlab.choice.models.cross_moment import CrossMoment
from regretlab.choice.models.generating import GeneralizedExtremeValue, generating_curvature
from regretlab.choice.models.independent import IndependentShocks, Probit
from regretlab.choice.models.nestings import nested_logit
from regretlab.core.arrays import Floats, as_checkpoints, as_count
from regretlab.core.trials import Drawn, Metrics, reports

_POINTS = 20


class Models:
    """The sizes at which a trial builds its models. What is random comes from the world's seed."""

    def __init__(
        self, alternatives: int, nest_scale: float | None = None, draws: ArrayLike = 1
    ) -> None:
        self.alternatives = as_count("alternatives", alternatives, least=2, most=10_000)
        self.nest_scale = nest_scale
        self.draws = as_checkpoints("draws", draws)

    def draw(self, rng: Generator) -> Drawn:
        return {}


@reports(*NESTED_MODELS[1:], "convexity", "talk_convexity")
def nested_trial(
    instance: Models, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """The measured modulus of each nested model, beside the largest values claimed for any."""
    models = {
        name: instances.nested_example(name, instance.alternatives, instance.nest_scale)
        for name in NESTED_MODELS[1:]
    }
    return {name: measure_convexity(model) for name, model in models.items()} | {
        "convexity": max(model.convexity() for model in models.values()),
        "talk_convexity": max(model.talk_convexity() for model in models.values()),
    }


@reports("measured", "convexity", "talk_convexity")
def probit_trial(
    instance: Models, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """The measured modulus, beside the general theorem and its corollary."""
    return _moduli(Probit(), instance.alternatives)


@reports("measured", "convexity", "talk_convexity")
def laplace_trial(
    instance: Models, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """`probit_trial` for Laplace shocks, whose density has a kink and heavier tails."""
    from scipy import stats

    return _moduli(IndependentShocks(stats.laplace()), instance.alternatives)


@reports("measured", "convexity")
def dependent_trial(
    instance: Models, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """The measured modulus of a logit with nests of two, beside the general theorem.

    Two shocks differ by a logistic of their nest's scale, or of scale 1 across nests.
    """
    nests, nest_scale = np.arange(instance.alternatives) // 2, instance.nest_scale or 0.3
    peaks = 1 / (4 * np.where(np.equal.outer(nests, nests), nest_scale, 1))
    return {
        "measured": measure_convexity(nested_logit(nests, nest_scale)),
        "convexity": 1 / (2 * (peaks.sum() - peaks.trace())),
    }


@reports("measured", "talk_convexity", "largest_scale")
def tree_trial(
    instance: Models, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """A generating function with a nest inside a nest, beside the theorem for GEV models.

    The first two alternatives share the inner nest, and all but the last the outer one.
    """
    outer = world_rng.uniform(0.5, 1)
    inner = outer * world_rng.uniform(0.2, 0.5)

    def generate(x: Any) -> Any:
        pair = (x[:2] ** (1 / inner)).sum() ** (inner / outer)
        return (pair + (x[2:-1] ** (1 / outer)).sum()) ** outer + x[-1]

    size = as_count("alternatives", instance.alternatives, least=3)
    model = GeneralizedExtremeValue(generate, size, curvature_bound=1 / inner - 1)
    return {
        "measured": measure_convexity(model),
        "talk_convexity": model.convexity(),
        "largest_scale": outer,
    }


def _moduli(model: Probit | IndependentShocks, size: int) -> Metrics:
    return {
        "measured": measure_convexity(model, size),
        "convexity": model.convexity(size),
        "talk_convexity": model.talk_convexity(size),
    }


@reports("measured", "convexity")
def cross_moment_trial(
    instance: Models, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """The Euclidean modulus for a random covariance."""
    model = CrossMoment(instances.random_covariance(world_rng, instance.alternatives))
    measured = measure_convexity(model, norm="l2")
    return {"measured": measured, "convexity": model.euclidean_convexity()}


@reports(
    *("measured", "convexity", "talk_convexity", "curvature", "scale", "least_scale"),
    *("largest_scale", "miss", "miss_without_means"),
)
def random_nests_trial(
    instance: Models, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """Three random overlapping nests, at random points, at the centre and at the vertices.

    `curvature` is the largest sum x_i^2 G_ii / G. `miss` is how far E* passes or stays short of
    its bounds, -E(0) and -p.(mean shocks). `miss_without_means` takes those means as 0.
    """
    size = instance.alternatives
    model = instances.random_nests(world_rng, size, nests=3)
    bounds, means = model.bounds(), model.shock_means()
    points = np.vstack([world_rng.dirichlet(np.ones(size), _POINTS), bounds.centre, np.eye(size)])
    values = np.asarray(model.conjugate(points))
    utilities = world_rng.normal(0, model.scale, (5 * _POINTS, size))

    def miss(values: Floats) -> float:
        below, above = (bounds.lower - values).max(), (values + points @ means).max()
        return float(max(abs(below), abs(above), abs(values.max() - bounds.upper)))

    return {
        "measured": measure_convexity(model),
        "convexity": model.convexity(),
        "talk_convexity": model.talk_convexity(),
        "curvature": max(generating_curvature(model, model.scale, row) for row in utilities),
        "scale": model.scale,
        "least_scale": model.nest_scales.min(),
        "largest_scale": model.nest_scales.max(),
        "miss": miss(values),
        "miss_without_means": miss(values + points @ means),
    }


@reports("error", "score", "independent_error", "independent_score")
def sampling_trial(
    instance: Models, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """Frequencies of choices under sampled shocks against P, over the five nested models.

    `error` is their root-mean-square error, and `score` the largest z-score. The other two are for
    independent Gumbel shocks in place of the nested logit's.
    """
    size, draws = instance.alternatives, np.array(instance.draws)
    utilities = np.linspace(0, 0.5, size)
    models = {name: instances.nested_example(name, size) for name in NESTED_MODELS}

    def compare(name: str, shocks: Floats) -> tuple[Floats, Floats]:
        choices = np.argmax(utilities + shocks, axis=1)
        counts = np.array([np.bincount(choices[:stop], minlength=size) for stop in draws])
        chances = models[name].probabilities(utilities)
        errors = counts / draws[:, None] - chances
        scores = errors * np.sqrt(draws[:, None] / (chances * (1 - chances)))
        return (errors**2).mean(axis=1), np.abs(scores).max(axis=1)

    shocks = (model.sample_shocks(world_rng, draws[-1]) for model in models.values())
    squares, scores = zip(*map(compare, models, shocks), strict=True)
    wrong_squares, wrong_scores = compare("nested", world_rng.gumbel(size=(draws[-1], size)))
    return {
        "error": np.sqrt(np.mean(squares, axis=0)),
        "score": np.max(scores, axis=0),
        "independent_error": np.sqrt(wrong_squares),
        "independent_score": wrong_scores,
    }
