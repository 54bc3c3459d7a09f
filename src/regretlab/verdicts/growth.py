"""The verdict on a mean that ends positive or rising: which sizes count, and what they show."""

from dataclasses import replace

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.formulas.rates import Kind
from regretlab.verdicts import signs
from regretlab.verdicts.fitting import fit_order
from regretlab.verdicts.gate import FEWEST_WEIGHED, gate_failure, range_warnings, thin, top_window
from regretlab.verdicts.hypotheses import POWERS, Rules, is_logarithmic
from regretlab.verdicts.orders import describe, rough_order
from regretlab.verdicts.outcomes import Judgement
from regretlab.verdicts.reasons import conclude, in_numbers, not_excluded
from regretlab.verdicts.resampling import Sample, interval
from regretlab.verdicts.sides import weigh


def judge_growth(
    blank: Judgement,
    sample: Sample,
    claimed: Floats,
    kind: Kind,
    rules: Rules,
    threshold: float,
    is_squared: bool,
) -> Judgement:
    """Fill in `blank`. If `is_squared`, the sample is that of a squared norm."""
    # Under a claim of decay, a climb is evidence against it, and no new regime.
    dip = signs.end_of_dip(sample) if claimed[-1] >= claimed[0] else 0
    if dip and gate_failure(sample.sizes[dip:], None, short_range=True):
        failure = (
            f"the mean dips until size {sample.sizes[dip]:g}, and too few sizes follow to "
            "judge its climb; add larger sizes"
        )
        return with_rough_order(blank, sample.at(slice(dip, None)), is_squared, failure)
    defined = len(claimed) - int(np.argmin(np.append(claimed[::-1] > 0, False)))
    start = max(dip, defined, signs.start_of_positive(sample, is_squared))
    if len(claimed) - start < FEWEST_WEIGHED:
        after_dip = sample.at(slice(dip, None))
        return _without_logarithm(blank, after_dip, claimed[dip:], kind, rules, is_squared)

    sample, claimed = sample.at(slice(start, None)), claimed[start:]
    sample = sample.root() if is_squared else sample
    upper, lower, ratios = weigh(sample, claimed, rules, threshold)
    described = describe(sample, claimed)
    judgement = replace(
        blank,
        **conclude(upper, lower, kind, sample, described)._asdict(),
        **described._asdict(),
        warnings=range_warnings(sample.sizes),
    )
    # No shape in the family has a steeper tail, so the family's favourites say nothing about one.
    is_tail = judgement.decided_by == "tail"
    neighbours = () if is_tail else not_excluded(ratios, threshold, judgement.verdict)
    reason = judgement.reason + f" Not excluded: {', '.join(neighbours)}." * bool(neighbours)
    warnings = (*judgement.warnings, *_cautions(judgement, sample, claimed, kind))
    return replace(judgement, reason=reason, not_excluded=neighbours, warnings=warnings)


def with_rough_order(blank: Judgement, sample: Sample, is_squared: bool, failure: str) -> Judgement:
    """Decline to judge, but still give the order if the sizes determine one."""
    order = np.nan
    if len(sample.sizes) >= 3 and sample.sizes[0] > 0:
        order = rough_order(sample.at(thin(sample.sizes)).rescaled()) / (1 + is_squared)
    if np.isnan(order):
        return replace(blank, reason=f"{failure[0].upper()}{failure[1:]}.")
    return replace(blank, reason=f"The order is roughly {order:z.2f}, but {failure}.", order=order)


def _without_logarithm(
    blank: Judgement, sample: Sample, claimed: Floats, kind: Kind, rules: Rules, is_squared: bool
) -> Judgement:
    """A mean such as n/50 - 2000 has no ratio, but its order can still refute an upper bound."""
    if kind != "Omega" and not is_squared and signs.rises(sample):
        logs = np.log(sample.sizes * max(rules.log_factor, 2 / sample.sizes[0]))
        allowed = claimed * logs**3 if rules.hides_logs else claimed
        windows = (slice(None), top_window(len(claimed)))
        fits = [fit_order(sample.at(window), allowed[window]) for window in windows]
        # Order 0 is a logarithm, so anything clearly above it outgrows a bounded claim too.
        excess = min(interval(fit.draws)[0] - max(fit.claimed_order, 0) for fit in fits)
        if excess > POWERS[0] * (1 + rules.doubled_margins):
            described = describe(sample, claimed)
            numbers = in_numbers(described)
            reason = "Over these sizes, the data outgrow the rate" + f" ({numbers})" * bool(numbers)
            found = replace(blank, **described._asdict(), decided_by="order")
            return replace(found, verdict="violated", reason=f"{reason}.")
    reason = (
        f"The mean is not clearly positive at {FEWEST_WEIGHED} sizes in a row up to the largest, "
        "so noise or an offset hides its rate; add larger sizes, or more seeds."
    )
    return replace(blank, reason=reason, decided_by="sign")


def _cautions(judgement: Judgement, sample: Sample, claimed: Floats, kind: Kind) -> list[str]:
    """The two ways in which a confirmation is known to mislead on real processes."""
    if judgement.verdict in ("inconclusive", "violated"):
        return []
    if np.ptp(claimed) == 0 and kind in ("O", "Theta") and signs.rises(sample):
        return ["The mean still rises, and growth as slow as log log n can pass for a constant."]
    if judgement.verdict == "tight" and is_logarithmic(sample.sizes, claimed):
        return ["Over any usual range, one power of a logarithm can pass for another."]
    return []
