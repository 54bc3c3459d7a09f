"""What was run, in words. They come from the resolved calls, so they match the runs."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from regretlab.pipeline.study.plan import Case, Method, Search

_MOST_ITEMS = 6


def describe(case: Case, methods: Iterable[str]) -> str:
    """The instance and these methods, as in "Packing(horizon=n); mine: Seller(step=2)"."""
    parts = [describe_instance(case)]
    for method in (case.methods[key] for key in methods):
        parts.append((text := describe_method(method, case)) and f"{method.algorithm}: {text}")
    return "; ".join(filter(None, parts))


def describe_instance(case: Case) -> str:
    text = "" if case.instances[0] is None else _text(case.instances, case)
    if search := case.search:
        method = case.methods[search.method]
        target = ", ".join(filter(None, [method.algorithm, method.tuning]))
        text = f"the largest {search.metric} of {target} found in {text}"
        text += ", carried on to larger sizes" if search.envelope else ""
    return f"{case.declared_as}: {text}" if case.instance else text


def describe_budget(search: Search) -> str:
    each = f"{search.candidates:,} starting points at each size, and mutations of the best"
    return f"{search.searches} searches, each with {each}" if search.searches > 1 else each


def describe_method(method: Method, case: Case) -> str:
    if method.goal is None:
        return "" if method.calls[0] is None else _text(method.calls, case)
    first = method.candidates[0]
    calls = [
        {key: value for key, value in (call or {}).items() if key not in first.columns}
        for call in first.calls
    ]
    tunings = " or ".join(candidate.tuning for candidate in method.candidates[:_MOST_ITEMS])
    if len(first.columns) == 1:
        tunings = tunings.replace(f" or {first.tuning.partition(' = ')[0]} = ", " or ")
    more = len(method.candidates) - _MOST_ITEMS
    tunings += f" or {more} more" if more > 0 else ""
    best = "largest" if method.goal.is_maximised else "least"
    return (
        f"{_text(calls, case)} with {tunings}, whichever had the {best} {method.goal.value} at "
        f"each size on {method.goal.seeds} other seeds"
    )


def _text(values: list[Any], case: Case) -> str:
    """One parameter, from its value in each trial."""
    first, points = values[0], case.points[-len(values) :]
    if isinstance(first, dict) and first.keys() == {"file", "sha256"}:
        return Path(first["file"]).name
    if isinstance(first, dict):
        inner = ", ".join(
            f"{key}={_text([each[key] for each in values], case)}" for key in first if key != "use"
        )
        return f"{first['use'].rpartition('.')[2]}({inner})" if "use" in first else f"{{{inner}}}"
    if isinstance(first, list):
        if first == [point[case.axis] for point in case.points]:
            return case.axis
        items = [_text([each[i] for each in values], case) for i in range(len(first))[:_MOST_ITEMS]]
        return f"[{', '.join(items)}{', ...' * (len(first) > _MOST_ITEMS)}]"
    if all(each == first for each in values):
        return f"{first:.4g}" if isinstance(first, float) else str(first)
    if values == [point[case.axis] for point in points]:
        return case.axis
    return f"{_text(values[:1], case)} to {_text(values[-1:], case)}"
