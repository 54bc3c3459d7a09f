"""The contract between the pipeline and a family.

    Instance(**parameters)              cheap; checks its parameters
    instance.draw(rng) -> Drawn         the generate stage, once for each sweep point and seed
    Policy(setting, rng, **parameters)  also how a user starts one by hand
    trial(instance, drawn, start, world_rng, policy_rng) -> Metrics

`start(setting, rng)` is the study's algorithm with its parameters filled in, or None in an
experiment without algorithms. The setting holds only what the policy's model lets it know.
"""

from collections.abc import Callable, Mapping
from typing import Any, Protocol, TypeAlias, TypeVar

from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

Drawn: TypeAlias = Mapping[str, NDArray[Any]]
"""What all algorithms face in one trial. A long stream is kept as its seed, not as rows."""

Metrics: TypeAlias = Mapping[str, ArrayLike]
"""A number or a vector for each name; with `along: true`, one of them for each checkpoint."""

Trial = TypeVar("Trial", bound=Callable[..., Metrics])


class Instance(Protocol):
    """What the world does."""

    def draw(self, rng: Generator) -> Drawn: ...


def reports(*metrics: str) -> Callable[[Trial], Trial]:
    """Declare the metrics that a trial may return, so that a study is checked before it runs."""

    def declare(trial: Trial) -> Trial:
        trial.metrics = metrics  # type: ignore[attr-defined]
        return trial

    return declare
