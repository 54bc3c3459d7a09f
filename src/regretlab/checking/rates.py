"""Rates on one sweep, with the guards that a table of unknown origin needs."""

import re
from dataclasses import dataclass, replace

import numpy as np

from regretlab.checking.grids import Grid
from regretlab.checking.records import ValueKind
from regretlab.checking.results import Survey
from regretlab.core.arrays import Floats
from regretlab.core.errors import InputError
from regretlab.formulas.expressions import parse_expression
from regretlab.formulas.rates import Kind, Rate
from regretlab.tables.options import option
from regretlab.verdicts import signs
from regretlab.verdicts.gate import FEWEST_SEEDS, thin
from regretlab.verdicts.judging import judge_rate
from regretlab.verdicts.outcomes import Judgement
from regretlab.verdicts.ratio import THRESHOLD
from regretlab.verdicts.resampling import resample

USUAL_RATES = (
    *("n^(-2)", "1/n", "n^(-1/2)", "n^(-1/4)", "1", "log(n)", "log(n)^2", "n^(1/4)", "n^(1/3)"),
    *("sqrt(n)", "n^(2/3)", "n^(3/4)", "n", "n*log(n)", "n^(3/2)", "n^2"),
)


@dataclass(frozen=True)
class Options:
    kind: ValueKind | None
    deterministic: bool
    doubled_margins: bool
    short_range: bool
    uneven: bool
    minus: float | None
    threshold: float = THRESHOLD


def judge_grid(
    grid: Grid, claimed: Floats, kind: Kind, options: Options, has_seeds: bool, log_factor: float
) -> Judgement:
    """Judge a rate. One value for each size is exact, unless the table calls it a seed."""
    values = grid.values
    is_repeated = len(values) > 1 and bool((values.min(axis=0) == values.max(axis=0)).all())
    if is_repeated or options.deterministic:
        if len(values) > 1 and not is_repeated:
            raise InputError("the seeds differ, so the table is not deterministic")
        values = np.asarray(values.max(axis=0))[None]
    judgement = judge_rate(
        grid.sizes,
        values,
        claimed,
        kind,
        doubled_margins=options.doubled_margins,
        short_range=options.short_range,
        log_factor=log_factor,
        threshold=options.threshold,
    )
    if len(grid.values) == 1 and not options.deterministic:
        judgement = _one_run(judgement, has_seeds)
    return judgement


def guard_kind(judgement: Judgement, values: Floats, kind: ValueKind | None) -> Judgement:
    """Catch the usual mistake: an average or a per-round value passes any growing rate."""
    sizes, claimed = judgement.curve.sizes, judgement.curve.claimed
    if kind in ("average", "per-round") and claimed[-1] < claimed[0]:
        raise InputError(
            f"{option('kind', kind)} turns the values into totals, but this rate falls; "
            "leave it out to judge the values as they are"
        )
    is_mistakable = judgement.verdict in ("slack", "holds", "violated") and judgement.estimate < 0
    if kind or not is_mistakable or claimed[-1] <= claimed[0]:
        return judgement
    kept = thin(sizes)
    sample = resample(sizes[kept], values[:, kept])
    if signs.falls(sample) and signs.ends_positive(sample) and not signs.rises(sample):
        finding = "The values fall while the rate grows, as averages and per-round values do"
        reason = f"{finding}; {_say_which()}."
        return replace(judgement, verdict="inconclusive", reason=reason, decided_by="data")
    if signs.rises(sample):
        return judgement
    warning = f"The values level off, as the average of a linear total does; {_say_which()}."
    return replace(judgement, warnings=(*judgement.warnings, warning))


def survey_rates(
    grid: Grid, axis: str, options: Options, has_seeds: bool
) -> tuple[Survey, Rate, Judgement]:
    """Test each usual rate as Theta. Also return the nearest one, with its judgement."""
    judgements = {}
    for text in USUAL_RATES:
        claimed = parse_expression(text).evaluate({"n": grid.sizes})
        name = text.replace("n", axis if re.fullmatch("[A-Za-df-z]", axis) else "n")
        judgements[name] = judge_grid(grid, claimed, "Theta", options, has_seeds, 1.0)
    survey = Survey(
        *(
            tuple(name for name, judgement in judgements.items() if judgement.verdict == verdict)
            for verdict in ("tight", "inconclusive", "violated")
        )
    )
    nearest = min(
        survey.fits or survey.undecided or survey.excluded,
        key=lambda name: np.nan_to_num(abs(judgements[name].estimate), nan=np.inf),
    )
    judgement = judgements[nearest]
    if survey.fits:
        reason = f"The data fit {' and '.join(survey.fits)}, with order {judgement.order:z.2f}."
        judgement = replace(judgement, reason=reason)
    elif not survey.undecided:
        order = "" if np.isnan(judgement.order) else f"; the order is about {judgement.order:z.2f}"
        reason = f"None of the usual rates fits{order}." if order else judgement.reason
        judgement = replace(judgement, verdict="inconclusive", reason=reason)
    return survey, Rate("Theta", parse_expression(nearest)), judgement


def _say_which() -> str:
    average, per_round, total = (option("kind", kind) for kind in ("average", "per-round", "total"))
    return f"pass {average} or {per_round}, or {total} if they are totals"


def _one_run(judgement: Judgement, has_seeds: bool) -> Judgement:
    if not has_seeds:
        warning = (
            "There is one value for each size, which was taken as exact. "
            "If it is random, give each run's values for a safer verdict."
        )
        return replace(judgement, warnings=(*judgement.warnings, warning))
    order = "" if np.isnan(judgement.order) else f", of order roughly {judgement.order:z.2f}"
    reason = (
        f"There is only one seed{order}; run at least {FEWEST_SEEDS}, "
        f"or pass {option('deterministic', True)} if nothing is random."
    )
    return replace(judgement, verdict="inconclusive", reason=reason, decided_by="data")
