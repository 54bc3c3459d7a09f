"""The study of `regretlab search`. A few trials tell its cost, and whether it is random."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pydantic import ValidationError

from regretlab.core.errors import InputError, PolicyError, unknown_name
from regretlab.core.sources import PACKAGE
from regretlab.formulas.rates import parse_rate
from regretlab.jit.compiling import BLUEPRINTS
from regretlab.jit.timing import timed
from regretlab.pipeline.stages.randomness import GLOBAL_GENERATORS, state_of
from regretlab.pipeline.stages.trials import Outcome, Runner
from regretlab.pipeline.study.documents import first_problem, read_value
from regretlab.pipeline.study.plan import Case
from regretlab.pipeline.study.plugins import allow_imports_beside, resolve
from regretlab.pipeline.study.references import check_case
from regretlab.pipeline.study.schema.experiments import Experiment
from regretlab.pipeline.study.spaces import call_of, space_at
from regretlab.pipeline.study.sweeps import resolve_cases

ALGORITHM = "policy"

_SEEDS = 100
_PILOT_POINTS = 3


class _Defaults(NamedTuple):
    space: str
    ordinary: str
    """An instance that the figure shows beside the envelope. It is not judged."""
    parameters: dict[str, Any]
    metrics: tuple[str, ...] = ("regret",)
    """The first that the policy's trials report is taken."""
    size: str = "horizon"


_FAMILIES = {
    "choice": _Defaults("MatrixSpace", "Ladder", {"qualities": 3}, ("gap",), "steps"),
    "fisher": _Defaults("TypeSpace", "FiniteTypes", {"types": "tied"}, ("adjusted_regret",)),
    "games": _Defaults("PhaseSpace", "Switch", {"changes": 0, "actions": 2}),
    "greedy": _Defaults(
        "TypeSpace", "ladder", {"items": 8, "slots": 3}, ("stage_error", "gamma_regret")
    ),
    "olp": _Defaults("TypeSpace", "Secretary", {}),
    "pricing": _Defaults("ContextSpace", "Sphere", {"dimension": 2}),
}


@dataclass(frozen=True)
class Request:
    family: str
    policy: str
    rate: str
    value: str | None
    parameters: list[str]
    bounds: list[str]
    """KEY=VALUE for the parameters of the policy, and for those of the space."""
    largest: int | None


def study_for(request: Request, modules: Path) -> tuple[dict[str, Any], Case]:
    """The study, and the case of its envelope. A user's policy is looked for in `modules`."""
    if (defaults := _FAMILIES.get(request.family)) is None:
        raise InputError(unknown_name("family", request.family, _FAMILIES))
    names = parse_rate(request.rate).formula.names
    axis = next((each for each in ("n", "T", "k") if each in names), "n")
    for name in names - {axis}:
        raise InputError(f"--rate may hold only the size, as n or T, and it has {name!r}")
    allow_imports_beside(str(modules / "search.yaml"))
    largest = request.largest or (2**14 if resolve(request.policy) in BLUEPRINTS else 2**11)
    home, metrics = f"{PACKAGE.name}.{request.family}", [request.value or "", *defaults.metrics]
    space = {"use": f"{home}.{defaults.space}", defaults.size: f"${axis}"}
    worst = {
        "search": space | _parsed("--space", request.bounds),
        "maximise": f"{ALGORITHM}.{metrics[-1]}",
    }
    halvings = min(8, int(math.log2(largest / 8)))
    policy = resolve(request.policy)
    is_bandit = request.family == "greedy" and not hasattr(policy, "learn")
    experiment: dict[str, Any] = {
        "trial": f"{home}.bandit_trial"
        if is_bandit and hasattr(policy, "observe")
        else f"{home}.trial",
        "sweep": {axis: [round(largest / 2**power) for power in range(halvings, -1, -1)]},
        "instances": {"worst": worst},
        "algorithms": {ALGORITHM: {"use": request.policy} | _parsed("--with", request.parameters)},
    }
    name = f"search.{request.family}"
    case = _case_of(name, experiment, modules)
    outcomes, is_random = _first_trials(case)
    reported = {metric for each in outcomes for _, metric in each.values}
    scalars = {metric.partition("[")[0] for metric in reported}
    metric = request.value or next(each for each in defaults.metrics if each in scalars)
    if metric not in scalars:
        raise InputError(f"--value: {unknown_name('metric', metric, scalars)}")
    worst["maximise"] = f"{ALGORITHM}.{metric}"
    experiment |= {"seeds": _SEEDS} if is_random else {}
    experiment["seconds"] = _seconds(case)
    ordinary = {"use": f"{home}.{defaults.ordinary}", defaults.size: f"${axis}"}
    experiment["instances"]["ordinary"] = ordinary | defaults.parameters
    label, over = metric.replace("_", " "), {} if metric in reported else {"over": "norm"}
    panel = {"label": label, "instances": ["ordinary"], "curves": {ALGORITHM: worst["maximise"]}}
    claim = {
        "statement": f"The {label} of {request.policy} is {request.rate}.",
        "experiment": name,
        "instances": ["worst"],
        "value": worst["maximise"],
        "rate": request.rate,
        **over,
        "beside": [panel | over],
    }
    study = {"experiments": {name: experiment}, "claims": {name: claim}}
    is_own = not request.policy.startswith(f"{PACKAGE.name}.")
    return ({"modules": str(modules)} if is_own else {}) | study, case


def _parsed(option: str, pairs: list[str]) -> dict[str, Any]:
    parsed = {}
    for pair in pairs:
        key, sign, text = pair.partition("=")
        if not sign:
            raise InputError(f"{option} {pair}: write KEY=VALUE")
        parsed[key.strip()] = read_value(text, f"{option} {pair}")
    return parsed


def _case_of(name: str, experiment: dict[str, Any], folder: Path) -> Case:
    try:
        case = resolve_cases(name, Experiment.model_validate(experiment), "default", folder)[0]
    except ValidationError as error:
        raise InputError(first_problem(error)[1]) from None
    if list(case.methods) != [ALGORITHM]:
        raise InputError("--with takes single values; a grid needs a study")
    check_case(case)
    return case


def _first_trials(case: Case) -> tuple[list[Outcome], bool]:
    """The trials that finished at the smallest size, and whether anything in them was random."""
    runner, outcomes, is_random = Runner(case, 0, "pilot"), [], False
    for call in _some_instances(case, 0, 4 * _PILOT_POINTS):
        draw = runner.draw(call, 0, 0)
        streams = runner.streams(draw)
        states = [state_of(each) for each in (*streams, *GLOBAL_GENERATORS)]
        outcomes.append(runner.run(call, case.methods[ALGORITHM].calls[0], draw, streams))
        is_random |= states != [state_of(each) for each in (*streams, *GLOBAL_GENERATORS)]
        other = runner.draw(call, 1, 0).drawn
        is_random |= not all(np.array_equal(other[key], draw.drawn[key]) for key in other)
    if not (finished := [each for each in outcomes if each.failure is None]):
        raise PolicyError(f"the policy fails on every instance tried: {outcomes[0].failure}")
    return finished, is_random


def _seconds(case: Case) -> str:
    """A formula a + b n^p for one trial with its draw, through the times at three sizes."""
    runner, times = Runner(case, 0, "pilot"), []
    for point in (0, len(case.points) - 3, len(case.points) - 1):
        laps = []
        for call in _some_instances(case, point, _PILOT_POINTS):
            with timed() as lap:
                runner.run(call, case.methods[ALGORITHM].calls[point], runner.draw(call, 0, point))
            laps.append(lap.seconds)
        times.append(float(np.median(laps)))
    overhead, middle, last = min(times), *(max(each - min(times), 1e-6) for each in times[1:])
    # Below a few milliseconds, the ratio of two times is mostly noise.
    power = min(max(math.log(last / middle, 4), 1), 2) if middle > 2 * overhead else 1
    largest = case.points[-1][case.axis]
    return f"{overhead:.2g} + {last:.2g} * ({case.axis} / {largest})^{power:.2g}"


def _some_instances(case: Case, point: int, count: int) -> list[dict[str, Any]]:
    space = space_at(case, point)
    points = np.random.default_rng(0).random((count, len(space.coordinates)))
    return [call_of(space, case.instances[point], space.parameters(each)) for each in points]
