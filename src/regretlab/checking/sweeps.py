"""Finding sweeps in a table with several axes: one along each, and one along all together."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from regretlab.checking.records import Records
from regretlab.core.arrays import Flags, Floats
from regretlab.verdicts.gate import gate_failure

_TENDING_TO_ZERO = ("eps", "epsilon", "ε", "delta", "δ", "gap")


class Path(NamedTuple):
    """The records of one sweep."""

    axis: str
    fixed: str
    records: Records
    sizes: Floats
    log_factor: float = 1.0
    """The product of the axes that are held fixed."""


def find_paths(records: Records) -> tuple[list[Path], list[str]]:
    """Return the sweeps, and warnings about what they cannot show."""
    names = [name for name, axis in records.axes.items() if np.ptp(axis) > 0]
    names = names or list(records.axes)[:1]
    powers = {name: -1 if _tends_to_zero(name, records.axes[name]) else 1 for name in names}
    if len(names) == 1:
        return [_path(records, powers)], []

    point_of = pd.DataFrame(records.axes).groupby(names, sort=False).ngroup().to_numpy()
    firsts = np.unique(point_of, return_index=True)[1]
    points = pd.DataFrame({name: records.axes[name][firsts] ** powers[name] for name in names})
    if _is_chain(points):
        warning = f"{', '.join(names)} only change together, so their powers are not told apart."
        return [_path(records, powers)], [warning]

    paths, is_used = [], np.zeros(len(points), dtype=bool)
    for name in names:
        is_on_line = _longest_line(points, name)
        line = records.keep(is_on_line[point_of])
        others = points[is_on_line].drop(columns=name).iloc[0]
        fixed = ", ".join(f"{other} = {line.axes[other][0]:g}" for other in others.index)
        path = _path(line, {name: powers[name]})
        paths.append(path._replace(fixed=fixed, log_factor=float(others.prod())))
        is_used |= is_on_line
    for is_joint in (~is_used, _diagonal(points)):
        joint = points[is_joint]
        if _is_chain(joint) and not gate_failure(joint.prod(axis=1), None):
            return [*paths, _path(records.keep(is_joint[point_of]), powers)], []
    return paths, [f"No sweep grows {', '.join(names)} together, so that was not tested."]


def _tends_to_zero(name: str, axis: Floats) -> bool:
    return bool(name.casefold() in _TENDING_TO_ZERO or axis.max() <= 1)


def _path(records: Records, powers: dict[str, int]) -> Path:
    above = "*".join(name for name, power in powers.items() if power > 0) or "1"
    axis = "/".join([above, *(name for name, power in powers.items() if power < 0)])
    sizes = np.ones_like(records.values)
    for name, power in powers.items():
        sizes *= records.axes[name] ** power
    return Path(axis, "", records, sizes)


def _is_chain(points: pd.DataFrame) -> bool:
    """Whether no axis falls while another rises."""
    ordered = points.sort_values(list(points)).to_numpy()
    return bool((np.diff(ordered, axis=0) >= 0).all())


def _longest_line(points: pd.DataFrame, name: str) -> Flags:
    """The most points that differ only in `name`; among equals, those with the largest others."""
    others = points.drop(columns=name)
    lines = others.groupby(list(others)).ngroup().to_numpy()
    best = np.lexsort((others.prod(axis=1), np.bincount(lines)[lines]))[-1]
    is_on_line: Flags = lines == lines[best]
    return is_on_line


def _diagonal(points: pd.DataFrame) -> Flags:
    """The points of a full grid that climb every axis at an even pace."""
    levels = {name: np.unique(points[name]) for name in points}
    pace = np.linspace(0, 1, min(map(len, levels.values())))
    diagonal = [axis[np.rint(pace * (len(axis) - 1)).astype(int)] for axis in levels.values()]
    return np.asarray(pd.MultiIndex.from_frame(points).isin(list(zip(*diagonal, strict=True))))
