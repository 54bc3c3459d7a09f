"""From the two sides of a rate to a verdict, its reason and, if need be, advice."""

import math
from typing import NamedTuple

from regretlab.formulas.rates import Kind
from regretlab.verdicts.hypotheses import CLAIMED
from regretlab.verdicts.orders import Description
from regretlab.verdicts.outcomes import Ground, Verdict
from regretlab.verdicts.ratio import Ratios
from regretlab.verdicts.resampling import Sample
from regretlab.verdicts.sides import Side

NOISY = 0.04
"""Above this relative standard error, seeds are worth adding as well as sizes."""
_LOGS = {0.5: "√log n", 1: "log n", 2: "log² n"}


class Conclusion(NamedTuple):
    """The fields of a judgement that say what was decided."""

    verdict: Verdict
    reason: str
    strength: float
    decided_by: Ground


def conclude(
    upper: Side, lower: Side, kind: Kind, sample: Sample, described: Description
) -> Conclusion:
    """The claim needs its own sides. The other side only tells `tight` from `slack`."""
    needed = {"Omega": [lower], "Theta": [upper, lower]}.get(kind, [upper])
    weakest = min(
        needed,
        key=lambda side: (
            (False, None, True).index(side.holds),
            side.ground == "ratio",
            side.strength,
        ),
    )
    strength = min(side.strength for side in needed)
    numbers = in_numbers(described)
    evidence = f" (evidence {odds(strength)}{'; ' * bool(numbers)}{numbers})"
    verdict: Verdict
    if weakest.holds is None:
        verdict = "inconclusive"
        reason = _advice(weakest.ground, sample, described, evidence)
    elif not weakest.holds:
        movement = "outgrow" if weakest is upper else "fall behind"
        verdict, reason = "violated", f"Over these sizes, the data {movement} the rate{evidence}."
    elif upper.holds and lower.holds:
        logs = ", up to logarithms" if kind == "O~" else ""
        verdict, reason = "tight", f"The data follow the rate{logs}{evidence}."
    elif False in (upper.holds, lower.holds):
        movement = "outgrow" if kind == "Omega" else "fall behind"
        verdict, reason = "slack", f"The data {movement} the rate{evidence}."
    elif kind == "Omega":
        verdict, reason = "holds", f"The data keep up with the rate, and may outgrow it{evidence}."
    else:
        finding = "The data do not outgrow the rate, and may fall behind it"
        verdict, reason = "holds", f"{finding}{evidence}."
    return Conclusion(verdict, reason, strength, weakest.ground)


def not_excluded(ratios: Ratios, threshold: float, verdict: Verdict) -> tuple[str, ...]:
    """The outermost logarithms and powers times the claim that no other rate clearly beats.

    Once the claim's own rate is excluded, the order describes the powers better than a list does.
    """
    near = [
        rival
        for rival, share in ratios.rivals.items()
        if share > 1 / threshold and rival.side != CLAIMED and not rival.is_plain
    ]
    logs = _outermost([rival.logs for rival in near])
    powers = [] if verdict in ("violated", "slack") else _outermost([each.power for each in near])
    return (
        *(f"rate {'×' if each > 0 else '/'} {_LOGS[abs(each)]}" for each in logs),
        *(f"rate {'×' if each > 0 else '/'} n^{abs(each):g}" for each in powers),
    )


def odds(strength: float) -> str:
    """A likelihood ratio in words, such as "35:1 for" or "over 1,000:1 against"."""
    times = max(strength, 1 / strength)
    # Rounded down, so that a ratio under the threshold never reads as if it had reached it.
    shown = f"{math.floor(times)}" if times >= 10 else f"{math.floor(10 * times) / 10:g}"
    return f"{'over 1,000' if times > 1000 else shown}:1 {'for' if strength >= 1 else 'against'}"


def in_numbers(described: Description) -> str:
    if math.isnan(described.estimate):
        return ""
    quantity, estimate, (low, high), _ = described
    hint = "; order 0 is logarithmic growth" if quantity == "order" else ""
    return f"{quantity} {estimate:+z.2f}, interval {low:+z.2f} to {high:+z.2f}{hint}"


def _outermost(exponents: list[float]) -> list[float]:
    return [each for each in (min([0, *exponents]), max([0, *exponents])) if each]


def _advice(ground: Ground, sample: Sample, described: Description, evidence: str) -> str:
    larger = f"try sizes up to about {_round(16 * sample.sizes[-1])}"
    if ground in ("rising", "falling"):
        finding = f"The order is still {ground} at the largest sizes"
        return f"{finding}, so the verdict is withheld{evidence}; {larger}."
    if ground == "tail":
        finding = "The order is still rising: the last step is steeper than the one before"
        return f"{finding}, so the verdict is withheld{evidence}; {larger}."
    order = f"The order is about {described.order:z.2f}, but"
    if sample.seeds == 1:
        return f"{order} noise or a term of lower order leaves the rate open{evidence}; {larger}."
    error = math.sqrt(((sample.standard_errors / sample.mean)[-3:] ** 2).mean())
    seeds = _round(sample.seeds * max(4, (error / NOISY) ** 2))
    if error > NOISY:
        return f"{order} noise leaves the rate open{evidence}; {larger}, and about {seeds} seeds."
    return f"{order} these sizes leave the rate open{evidence}; {larger}, or else {seeds} seeds."


def _round(number: float) -> str:
    return f"{float(f'{number:.2g}'):,.12g}"
