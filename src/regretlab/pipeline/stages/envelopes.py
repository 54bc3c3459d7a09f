"""The verdict on a searched instance, from its envelope and its continuation."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from regretlab.formulas.rates import parse_rate
from regretlab.pipeline.stages.counterexamples import study_of
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.jobs import Job
from regretlab.pipeline.store.winners import Found, read_found
from regretlab.pipeline.study.cases import continuation_of
from regretlab.pipeline.study.descriptions import describe_budget
from regretlab.pipeline.study.plan import Case, Check
from regretlab.report.rows import Row
from regretlab.verdicts.outcomes import PASSES, Verdict

_CURVE = ("curve_sizes", "curve_values", "curve_lower", "curve_upper", "curve_claimed")
_RISE = 1.2


def judge_search(
    job: Job, check: Check, envelope: Case, folder: Path, judge: Callable[..., Row]
) -> tuple[Row, dict[str, Any] | None]:
    """The row and, if it is violated, a study that shows so without searching."""
    assert envelope.search is not None
    row, witnesses = judge(envelope), [envelope]
    larger = continuation_of(envelope, job.plan.experiments[envelope.experiment])
    is_upper_rate = check.kind == "rate" and parse_rate(check.formula).kind in ("O", "O~")
    if larger and is_upper_rate:
        later = judge(larger)
        joined = judge(envelope, larger) if check.over == "mean" else later
        if later.verdict == "violated":
            witnesses = [larger]
        elif row.verdict != "violated" and joined.verdict == "violated":
            witnesses.append(larger)
        row = with_continuation(row, later, joined)

    witness = witnesses[0]
    found, faults = read_found(witness, folder), read_found(envelope, folder, "fault")
    words = [row.reason]
    if faults:
        fault = faults[0]
        words.insert(0, f"The policy failed {_place(fault, envelope)} ({fault.error}).")
    elif row.failed_runs:
        words.insert(0, f"The causes of failures are in {layout.RUNS}/{envelope.name}*.")
    if row.verdict in (*PASSES, "vacuous") and (faults or row.failed_runs):
        row = replace(row, verdict="inconclusive", decided_by="data")
        words = [*words[:-1], "A failed run prevents a pass."]
    elif row.verdict == "violated":
        shown = read_found(larger, folder) if larger and check.kind == "rate" else found
        words.append(_counterexample(shown, witness, row))
    elif row.verdict in PASSES:
        touched = max(found, key=lambda each: each.size).touched
        words.append(
            f"This means that nothing worse was found with {describe_budget(envelope.search)}, "
            f"within these bounds: {found[0].bounds}."
        )
        words += [f"The largest winner lies on the bounds of: {touched}."] if touched else []
    row = replace(row, reason=" ".join(words), setup=f"{row.setup}; bounds: {found[0].bounds}")
    is_violated = row.verdict == "violated"
    return row, study_of(job, check, witnesses, folder, words[-1]) if is_violated else None


def with_continuation(envelope: Row, later: Row, joined: Row) -> Row:
    """An envelope in the light of larger sizes, alone and `joined` to it as one curve.

    A fault that starts at a large size puts a kink in the envelope, and burn-in can make a true
    claim look false. The larger sizes tell these apart. They have fewer seeds, so often only the
    joined curve can decide.
    """
    envelope = replace(envelope, failed_runs=envelope.failed_runs + later.failed_runs)
    verdicts, start = (later.verdict, joined.verdict), f"{later.smallest_size:,.0f}"
    is_conflict = later.verdict in PASSES and joined.verdict == "violated"

    def decided(verdict: Verdict, by_later: bool, opening: str = "") -> Row:
        row = later if by_later else joined
        where = f"From {later.against} = {start} on" if by_later else "With larger sizes"
        earlier = sum(size < later.smallest_size for size in envelope.curve_sizes)
        curves = {name: getattr(envelope, name)[:earlier] + getattr(later, name) for name in _CURVE}
        return replace(
            row,
            verdict=verdict,
            reason=f"{opening}{where}: {row.reason}",
            setup=envelope.setup,
            failed_runs=envelope.failed_runs,
            **curves,
        )

    has_risen = _has_risen(envelope, later)
    if "violated" in verdicts and not is_conflict and (has_risen or envelope.verdict == "violated"):
        return decided("violated", later.verdict == "violated")
    if envelope.verdict not in ("violated", "inconclusive"):
        return envelope
    if set(verdicts) & set(PASSES) and not is_conflict:
        opening = f"It holds only at larger sizes, and is {envelope.verdict} up to {start}. "
        return decided("holds", later.verdict in PASSES, opening)
    if envelope.verdict == "inconclusive":
        return envelope
    if is_conflict or not has_risen:
        opening = f"It is violated up to {start}, but larger sizes do not bear it out. "
        return decided("inconclusive", is_conflict, opening)
    reason = f"{envelope.reason} It is not confirmed at larger sizes: {later.reason}"
    return replace(envelope, reason=reason)


def _has_risen(envelope: Row, later: Row) -> bool:
    """Whether the value over the rate ends clearly above where the envelope left it.

    An instance that only catches up with the envelope also grows faster than the rate for a while.
    """
    before, after = (max(row.curve_values[-1], 0) for row in (envelope, later))
    return after * envelope.curve_claimed[-1] > _RISE * before * later.curve_claimed[-1]


def _counterexample(found: list[Found], case: Case, row: Row) -> str:
    if case.search and case.search.envelope:
        decay = found[0].decay
        shrinking = f" Its small numbers shrink as {case.axis}^(-{decay:g})." if decay > 0 else ""
        return f"Counterexample, {_place(found[0], case)}.{shrinking}"
    if found[0].kind == "carried":
        return (
            f"Counterexample, {_place(found[0], case)}. Each size has its own; this is simplified."
        )
    ordered, sign = sorted(found, key=lambda each: each.size), -1 if row.kind == "at_least" else 1
    shown = ordered[-1]
    if row.kind in ("at_most", "at_least") and row.against == case.axis:
        pairs = zip(ordered, row.curve_values, row.curve_claimed, strict=True)
        shown = max(pairs, key=lambda each: sign * (each[1] - each[2]))[0]
    return f"Counterexample, {_place(shown, case)}. Each size has its own."


def _place(found: Found, case: Case) -> str:
    return f"at {case.axis} = {found.size:,.12g}: {found.words}"
