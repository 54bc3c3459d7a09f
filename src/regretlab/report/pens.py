"""How curves are told apart: colour and marker say which algorithm, the line says in what role."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

# Okabe and Ito's colours, and two of Tol's. Markers and lines do the same job in grey.
COLOURS = ("#0072B2", "#009E73", "#CC79A7", "#E69F00", "#332288", "#56B4E9", "#999933", "#D55E00")
CONTROL_COLOUR = COLOURS[-1]
OWN_COLOURS = ("#C8003C", "#6A00A8", "#7A4A00")
"""For a user's own algorithms, whose lines are also thicker and on top."""
MARKERS = ("o", "s", "^", "D", "v", "P", "<", "X", ">", "p", "h", "*", "d", "H")

_DOTS = (0, (1.2, 1.4))
_LINES = ("-", (0, (4, 1.5)), (0, (5, 1.5, 1, 1.5)), (0, (8, 2)))
_CONTROL_FILLS = ("none", "left", "bottom", "right", "top")


class Look(NamedTuple):
    """What an algorithm keeps in every figure."""

    colour: str
    marker: str


class Algorithm(NamedTuple):
    """`variant` tells apart the tunings of one algorithm that share a figure."""

    look: Look
    variant: str


class Pen(NamedTuple):
    """The arguments of a Matplotlib line."""

    color: str
    marker: str
    linestyle: Any = "-"
    fillstyle: str = "full"
    linewidth: float = 1.4
    zorder: float = 2.2


WRONG_FORMULA = Algorithm(Look(CONTROL_COLOUR, "x"), "")


def deal_looks(figures: Sequence[Mapping[str, bool]], own: Collection[str] = ()) -> dict[str, Look]:
    """Give each algorithm a colour and a marker that no other has in any figure that they share.

    A figure says of each of its algorithms whether it is there only as a control. Those that
    always are get the controls' colour if it is free. The first to appear choose first.
    `own` are the user's algorithms.
    """
    rivals: dict[str, set[str]] = {}
    for figure in figures:
        for name in figure:
            rivals.setdefault(name, set()).update(figure)
    in_earnest = {name for figure in figures for name in figure if not figure[name]}
    looks: dict[str, Look] = {}
    for name in rivals:
        taken = [looks[rival] for rival in rivals[name] if rival in looks]
        family = [look for other, look in looks.items() if _package(other) == _package(name)]
        looks[name] = _free_look(taken, name not in in_earnest, family)
        free = [each for each in OWN_COLOURS if all(look.colour != each for look in taken)]
        if free and name in own and name in in_earnest:
            looks[name] = looks[name]._replace(colour=free[0])
    return looks


class PenCase:
    """The pens of one figure. No two curves get the same one unless they are the same variant."""

    def __init__(self, algorithms: Iterable[Algorithm | None]) -> None:
        self._looks = [algorithm.look for algorithm in algorithms if algorithm]
        self._variants: dict[Look, list[str]] = {}
        self._controls: Counter[Look] = Counter()

    def spare(self, is_control: bool = False) -> Algorithm:
        """A look for a curve that shows no one algorithm."""
        self._looks.append(_free_look(self._looks, is_control))
        return Algorithm(self._looks[-1], str(len(self._looks)))

    def pen(self, algorithm: Algorithm) -> Pen:
        """A solid line for the first variant, and dashes for the others."""
        variants = self._variants.setdefault(algorithm.look, [])
        if algorithm.variant not in variants:
            variants.append(algorithm.variant)
        turn, line = divmod(variants.index(algorithm.variant), len(_LINES))
        pen = Pen(*algorithm.look, _LINES[line], ("full", "left", "bottom")[turn % 3])
        return pen._replace(linewidth=2.3, zorder=2.5) if pen.color in OWN_COLOURS else pen

    def control_pen(self, algorithm: Algorithm) -> Pen:
        """Controls, and nothing else, have dotted lines and open markers."""
        fill = _CONTROL_FILLS[self._controls[algorithm.look] % len(_CONTROL_FILLS)]
        self._controls[algorithm.look] += 1
        return Pen(*algorithm.look, _DOTS, fill, zorder=2)


def _free_look(taken: Sequence[Look], is_control: bool, avoided: Sequence[Look] = ()) -> Look:
    """The colour and the marker that are least taken, and then least avoided."""
    colours, markers = (Counter(look[part] for look in taken) for part in (0, 1))
    worn = Counter(look.colour for look in avoided)
    colour = min(
        COLOURS,
        key=lambda each: (colours[each], (each == CONTROL_COLOUR) != is_control, worn[each]),
    )
    marker = min(
        MARKERS,
        key=lambda each: (
            Look(colour, each) in taken,
            markers[each],
            Look(colour, each) in avoided,
        ),
    )
    return Look(colour, marker)


def _package(algorithm: str) -> list[str]:
    return algorithm.split(".")[:2]
