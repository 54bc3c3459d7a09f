"""From the two sides of a rate to a verdict, its reason and, if need be, advice."""

import math

from regretlab.verdicts.excess import CONFIRMING_MARGIN
from regretlab.verdicts.outcomes import Verdict
from regretlab.verdicts.rates import Kind
from regretlab.verdicts.resampling import Sample
from regretlab.verdicts.sides import Scale, Sides

MOST_ADVISED_SEEDS = 100_000


def conclude(sides: Sides, kind: Kind, sample: Sample, scale: Scale) -> tuple[Verdict, str]:
    evidence = _evidence(sides, scale)
    if sides.upper is False:
        verdict: Verdict = "slack" if kind == "Omega" else "violated"
        return verdict, f"The data outgrow the rate{evidence}."
    if sides.lower is False:
        verdict = "slack" if kind in ("O", "O~") else "violated"
        return verdict, f"The data fall behind the rate{evidence}."
    if sides.upper and sides.lower:
        logs = ", up to logarithms" if kind == "O~" else ""
        return "tight", f"The data follow the rate{logs}{evidence}."
    if sides.upper and kind in ("O", "O~"):
        return "holds", f"The data do not outgrow the rate, and may fall behind it{evidence}."
    if sides.lower and kind == "Omega":
        return "holds", f"The data keep up with the rate, and may outgrow it{evidence}."
    if sides.obstacle:
        return "inconclusive", sides.obstacle
    order = f"The order is about {sides.order / scale.power:.2f}"
    return "inconclusive", f"{order}, but {_advice(sides, sample, scale, evidence)}."


def _evidence(sides: Sides, scale: Scale) -> str:
    if math.isnan(sides.estimate):
        return ""
    estimate, low, high = (number / scale.power for number in (sides.estimate, *sides.interval))
    hint = "; order 0 is logarithmic growth" if sides.quantity == "order" else ""
    return f" ({sides.quantity} {estimate:+z.2f}, interval {low:+z.2f} to {high:+z.2f}{hint})"


def _advice(sides: Sides, sample: Sample, scale: Scale, evidence: str) -> str:
    larger = f"sizes up to about {_round(16 * sample.sizes[-1])}"
    if sides.is_drifting:
        return f"it still changes with size{evidence}; try {larger}"
    if sample.seeds == 1:
        return f"the curve is not smooth enough to decide{evidence}; try more sizes, and {larger}"
    width = (sides.interval[1] - sides.interval[0]) / (CONFIRMING_MARGIN * scale.margins)
    seeds = sample.seeds * max(2, width**2)
    if seeds > MOST_ADVISED_SEEDS:
        return f"noise hides the trend{evidence}; try {larger} and many more seeds"
    return f"noise leaves it open{evidence}; try about {_round(seeds)} seeds, or {larger}"


def _round(number: float) -> str:
    return f"{float(f'{number:.2g}'):,.12g}"
