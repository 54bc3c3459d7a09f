"""`regretlab.measure`: from a function and a rate to a verdict."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from regretlab.checking.calling import Caller
from regretlab.checking.grids import Grid
from regretlab.checking.rates import Options, judge_grid, survey_rates
from regretlab.checking.results import Check, Measurement, Sweep
from regretlab.core.arrays import Floats, as_count, as_number
from regretlab.core.errors import InputError
from regretlab.core.status import status_line
from regretlab.core.wording import count_of, readable
from regretlab.formulas.rates import Rate, parse_rate
from regretlab.verdicts.gate import FEWEST_SEEDS, LARGEST_SIZE, LONGEST_SWEEP, gate_failure
from regretlab.verdicts.growing import Batch, Runs, grow
from regretlab.verdicts.sequential import THRESHOLD, Ending, Planner, Reading, unless_shaky

_ENDINGS: dict[Ending, tuple[str, str]] = {
    "budget": ("The budget allowed no further stage", "raise budget="),
    "limit": ("The limit on sizes was reached", "raise largest= or start="),
    "interrupted": ("It was interrupted", "let it finish"),
}


def measure(
    f: Callable[[int, int], Any],
    rate: str | None = None,
    *,
    start: int = 64,
    budget: float = 30,
    seed: int = 0,
    largest: int = LARGEST_SIZE,
    cores: int = 1,
    cost: Callable[[int], float] | None = None,
    deterministic: bool = False,
    progress: bool = True,
) -> Measurement:
    """Judge whether the mean of `f(size, seed)` grows at `rate`, choosing sizes and seeds for you.

    With no rate, say which of the usual rates fit. Ctrl-C returns the verdict on the runs so far.
    See docs/measure.md.

    - `f`: returns one number, and draws all its random numbers from its seed.
    - `start`, `largest`: sizes double from `start`, and never exceed `largest`.
    - `budget`: the CPU seconds that `f` may use, over all cores.
    - `seed`: the seed from which each run's seed is derived.
    - `cores`: the number of processes that call `f`.
    - `cost`: the cost of one run at a size, in the unit of `budget`. It replaces the clock, so the
      same `seed` then gives the same result on any machine.
    - `deterministic`: nothing is random, so one run at each size is enough.
    - `progress`: whether to show a line of progress.

    For example:

        >>> def walk(size, seed):
        ...     return abs(2 * np.random.default_rng(seed).binomial(size, 0.5) - size)
        >>> measure(walk, "Theta(sqrt(n))", progress=False).verdict
        'tight'
    """
    if not callable(f):
        raise InputError(f"f must be a function of a size and a seed, not {f!r:.60}")
    budget = as_number("budget", budget, "positive")
    sizes = _ladder(as_count("start", start), as_count("largest", largest))
    question = _Question.of(rate, sizes, deterministic)
    caller = Caller(f, sizes, as_count("seed", seed, 0), deterministic, as_count("cores", cores))
    runs = Runs(sizes, None if cost is None else _declared(cost, sizes))

    def read() -> Reading:
        return _reading(question.judge(runs, caller.name))

    planner = Planner(len(sizes), deterministic)
    with status_line() if progress else nullcontext(lambda _: None) as show:
        try:
            ending = grow(runs, planner, budget, caller.make, read, show)
        except InputError as error:
            error.table = _tabulate(runs, caller, question.axis)  # type: ignore[attr-defined]
            raise
    check, table = question.judge(runs, caller.name, ending), _tabulate(runs, caller, question.axis)
    unit = " CPU seconds" if cost is None else ", at the declared cost"
    spending = f"{readable(runs.spent, 2)} of {readable(budget)}{unit}"
    check = replace(
        check,
        warnings=(*check.warnings, *_unfinished(check, ending)),
        notes=(f"{count_of(len(table), 'run')} took {spending}.",),
        tabulate=partial(pd.DataFrame, table),
    )
    design = {size: count for size, count in zip(sizes, runs.counts, strict=True) if count}
    return Measurement(**vars(check), design=design, spent=runs.spent, ending=ending)


@dataclass(frozen=True)
class _Question:
    rate: Rate | None
    axis: str
    claimed: Floats
    options: Options

    @classmethod
    def of(cls, text: str | None, sizes: list[int], deterministic: bool) -> "_Question":
        options = Options(None, deterministic, False, False, True, None, THRESHOLD)
        if text is None:
            return cls(None, "n", np.ones(len(sizes)), options)
        if not isinstance(text, str):
            raise InputError(f"rate must be text, such as 'O(sqrt(n))', not {text!r:.60}")
        rate = parse_rate(text)
        axis, *others = sorted(rate.formula.names) or ["n"]
        if others:
            raise InputError(
                f"the rate is in {', '.join([axis, *others])}, but only one size varies; "
                "write it in that size alone"
            )
        claimed = rate.formula.evaluate({axis: np.array(sizes, float)}) * np.ones(len(sizes))
        if not (is_defined := np.isfinite(claimed) & (claimed >= 0)).all():
            raise InputError(
                f"the rate is negative or undefined at size {sizes[is_defined.argmin()]:,}; "
                f"change {'largest' if is_defined[0] else 'start'}="
            )
        return cls(rate, axis, claimed, options)

    def judge(self, runs: Runs, label: str, ending: Ending | None = None) -> Check:
        """With an `ending`, it is the last word."""
        is_exact = self.options.deterministic
        sizes, values = runs.table(1 if is_exact else FEWEST_SEEDS)
        if not len(sizes):
            return Check.undecided("No size has enough runs.", self.rate, label)
        is_repeated = bool((values.min(axis=0) == values.max(axis=0)).all())
        if is_repeated and not is_exact and not gate_failure(sizes, None):
            raise InputError(
                f"{label} ignores its seed: at every size, all seeds gave the same value; "
                "use the seed or, if nothing is random, pass deterministic=True"
            )
        grid, survey = Grid(sizes, values, np.arange(len(sizes)), [], []), None
        if (rate := self.rate) is None:
            survey, rate, judgement = survey_rates(grid, self.axis, self.options, True)
        else:
            claimed = self.claimed[: len(sizes)]
            judgement = judge_grid(grid, claimed, rate.kind, self.options, True, 1.0)
            judgement = unless_shaky(judgement, runs.readings, ending) if ending else judgement
        sweep = Sweep(self.axis, "", rate, judgement)
        return replace(Check.of(sweep, label), survey=survey)


def _ladder(start: int, largest: int) -> list[int]:
    sizes = [start << place for place in range(LONGEST_SWEEP) if start << place <= largest]
    if failure := gate_failure(sizes, None):
        raise InputError(
            f"sizes double from start={start:,} to largest={largest:,}, but {failure}; "
            "lower the first or raise the second"
        )
    return sizes


def _declared(cost: Callable[[int], float], sizes: list[int]) -> list[float]:
    if not callable(cost):
        raise InputError("cost must be a function of the size, such as lambda n: 1e-7 * n")
    return [as_number(f"cost({size})", cost(size), "positive") for size in sizes]


def _reading(check: Check) -> Reading:
    reading = Reading.of(check.sweeps[0].judgement)
    if (survey := check.survey) is None:
        return reading
    return reading._replace(answer="" if survey.undecided else ", ".join(survey.fits) or "violated")


def _unfinished(check: Check, ending: Ending) -> list[str]:
    if ending == "settled":
        return []
    event, advice = _ENDINGS[ending]
    if check.verdict == "inconclusive":
        return [f"{event} before a verdict; {advice}."]
    return [f"{event} before the verdict had survived further sizes; to be safer, {advice}."]


def _tabulate(runs: Runs, caller: Caller, axis: str) -> pd.DataFrame:
    batches = [Batch(place, range(count)) for place, count in enumerate(runs.counts)]
    return pd.DataFrame(
        {
            axis: np.repeat(runs.sizes, runs.counts),
            "seed": np.array([seed for batch in batches for seed in caller.seeds(batch)], int),
            "value": np.concatenate(runs.values),
        }
    )
