"""A result as a few lines of text, and as HTML for a notebook."""

from html import escape
from typing import TYPE_CHECKING

from regretlab.core.wording import printable, readable

if TYPE_CHECKING:
    from regretlab.checking.results import Check


def summary(check: "Check") -> list[str]:
    """The verdict, and indented under it all but the notes."""
    lines = [f"{check.claim}: {check.verdict}", f"  {check.reason}"]
    if check.survey:
        parts = check.survey._asdict().items()
        lines = [check.reason]
        lines += [f"  {name + ':':11}{', '.join(rates)}" for name, rates in parts if rates]
    for sweep in check.sweeps:
        judgement, sizes = sweep.judgement, sweep.judgement.curve.sizes
        runs = f"{judgement.seeds:,} seeds" if judgement.seeds > 1 else "one run"
        scope = f"{sizes[0]:,.10g} to {sizes[-1]:,.10g}, {len(sizes)} sizes, {runs}"
        if len(check.sweeps) == 1:
            lines.append(f"  {sweep.axis} from {scope}.")
        else:
            lines.append(f"  {judgement.verdict} {sweep.title} ({scope})")
            lines.append(f"    {judgement.reason}")
    lines += [f"  {check.untested}."] * bool(check.untested)
    return lines + [f"  Warning: {warning}" for warning in check.warnings]


def as_text(check: "Check") -> str:
    return "\n".join(map(printable, [*summary(check), *(f"  {note}" for note in check.notes)]))


def as_html(check: "Check") -> str:
    heading, *lines = (escape(line.strip()) for line in as_text(check).split("\n"))
    means = check.means.to_html(index=False, float_format=readable, border=0)
    details = f"<details><summary>Means by size</summary>{means}</details>" * bool(check.sweeps)
    # The classes keep a notebook from typesetting what stands between dollar signs.
    return (
        '<div class="tex2jax_ignore mathjax_ignore">'
        f"<p><strong>{heading}</strong><br>{'<br>'.join(lines)}</p>{details}</div>"
    )
