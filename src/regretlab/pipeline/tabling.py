"""Tables of means from an experiment's stored runs."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.core.errors import InputError, unknown_name
from regretlab.core.wording import some
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.folders import table_paths
from regretlab.pipeline.store.measurements import Measurements, stored_cases
from regretlab.pipeline.study.cases import sizes_of
from regretlab.pipeline.study.plan import FAILED, SECONDS, Case
from regretlab.report.means import Mean, Means
from regretlab.verdicts.ranking import clear_least

_LEAST_IS_BEST = ("regret", "regret_ratio", "violation", "gap", "error", "loss", "cost", SECONDS)
_LARGEST_IS_BEST = ("revenue", "welfare", "reward", "profit", "utility", "efficiency", "accuracy")


def tabulate(
    folder: Path,
    experiment: str,
    metrics: Sequence[str],
    minimised: Sequence[str],
    maximised: Sequence[str],
    sizes: Sequence[float],
) -> list[Means]:
    """A table for each metric that is named in any of the three lists, or else for all."""
    if experiment not in (stored := table_paths(folder)):
        raise InputError(unknown_name("stored experiment", experiment, stored))
    if both := set(minimised) & set(maximised):
        raise InputError(f"give --minimise or --maximise for {some(both)}, not both")
    cases = stored_cases(folder, experiment)
    known = sorted({size for case in cases for size in sizes_of(case, None).tolist()})
    for size in sizes:
        if not np.isclose(size, known, rtol=1e-5, atol=0).any():
            shown = some([f"{each:.10g}" for each in known], 20)
            raise InputError(f"{experiment} has no size {size:.10g}; it has {shown}")
    readers = {
        (case.name, key): Measurements(folder, case, {method.algorithm: key})
        for case in cases
        for key, method in case.methods.items()
    }
    held = {place: reader.metrics() for place, reader in readers.items()}
    names = set().union(*held.values()) - {FAILED}
    asked = list(dict.fromkeys([*metrics, *minimised, *maximised]))
    for name in asked:
        _require_metric(name, names, cases[0], folder)
    if not (chosen := asked or sorted(name for name in names if "[" not in name)):
        raise InputError(f"{experiment} has no metric that is one number, or all its runs failed")

    tables = []
    for metric in chosen:
        sign = 1 if metric in minimised else -1 if metric in maximised else _sign_of(metric)
        # Run times differ from run to run, also where nothing else does.
        is_timed = metric == SECONDS and SECONDS not in names
        means: list[Mean] = []
        for case in cases:
            runs = {
                key: readers[case.name, key].runs(metric)
                for key in case.methods
                if is_timed or held[case.name, key] & {metric, FAILED}
            }
            means += _means(case, runs, sizes, sign, case.seeds is None and not is_timed)
        tables.append(Means(experiment, metric, cases[0].axis, sign, means))
    return tables


def _require_metric(name: str, names: set[str], case: Case, folder: Path) -> None:
    if name in names:
        return
    if f"{name}[0]" in names:
        raise InputError(f"{name} is a vector; name a component, such as {name}[0]")
    if name != SECONDS:
        raise InputError(unknown_name("metric", name, [*names, SECONDS]))
    if case.along:
        raise InputError("only whole runs are timed, so seconds does not go with 'along'")
    if not (folder / layout.SECONDS.format(name=case.experiment)).exists():
        raise InputError(f"{folder} has no run times of {case.experiment}; reproduce it again")


def _sign_of(metric: str) -> int:
    """1 if the least is the best, -1 if the largest is, and 0 unless the name's end says which."""
    for sign, endings in ((1, _LEAST_IS_BEST), (-1, _LARGEST_IS_BEST)):
        if f"_{metric}".endswith(tuple(f"_{ending}" for ending in endings)):
            return sign
    return 0


def _means(
    case: Case, runs: dict[str, Floats], sizes: Sequence[float], sign: int, is_exact: bool
) -> Iterator[Mean]:
    axis = sizes_of(case, None)
    for point in np.argsort(axis) if runs else ():
        if sizes and not np.isclose(axis[point], sizes, rtol=1e-5, atol=0).any():
            continue
        rivals = np.array([values[:, point] for values in runs.values()])
        best = clear_least(sign * rivals, is_exact) if sign else None
        for index, (key, values) in enumerate(zip(runs, rivals, strict=True)):
            method, ended = case.methods[key], values[~np.isnan(values)]
            yield Mean(
                instance=case.instance,
                algorithm=method.algorithm,
                tuning="tuned" if method.goal else method.tuning,
                size=case.points[point][case.axis],
                mean=float(ended.mean()) if len(ended) else math.nan,
                standard_error=_standard_error(ended),
                runs=len(ended),
                failed_runs=len(values) - len(ended),
                is_best=index == best,
            )


def _standard_error(values: Floats) -> float:
    if len(values) < 2:
        return math.nan
    return float(values.std(ddof=1) / math.sqrt(len(values))) if np.ptp(values) else 0.0
