"""The layout of a figure: a title, a grid of panels, a key and a caption, measured in inches.

Every text is measured once and given its own room, which is several times quicker than
Matplotlib's layout engines and holds for any font.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D, BboxTransformTo, ScaledTranslation

from regretlab.report.style import GREY, INK, Style
from regretlab.report.text import prose, width_of, wrap, wrap_evenly
from regretlab.report.ticks import place_ticks

_NARROWEST_PANEL = 21
"""In units of the font's size."""
_MARGIN = 0.1
_LEADING = 1.4


class KeyEntry(NamedTuple):
    """A line as it is drawn, or None for a heading, and its marked-up text."""

    line: Line2D | None
    text: str


class Page:
    """Draw on `axes`, with marked-up titles and labels, and then call `finish`."""

    def __init__(self, style: Style, panels: int) -> None:
        self.style = style
        self._em = style.font_size / 72
        most = int(style.width / self._em / _NARROWEST_PANEL)
        self._columns = max(1, min(2 if panels in (4, 8) else 3, most, panels))
        self.figure = Figure()
        self.axes: list[Axes] = [self.figure.add_axes((0, 0, 1, 1)) for _ in range(panels)]
        corner = ScaledTranslation(0, 1, BboxTransformTo(self.figure.bbox))
        self._from_top = Affine2D().scale(1, -1) + self.figure.dpi_scale_trans + corner
        self._depth = _MARGIN
        """How far down the page is filled."""
        self._boxes: list[tuple[float, float, float, float]] = []

    def finish(self, title: str, key: Sequence[Sequence[KeyEntry]], caption: str) -> Figure:
        """Lay out the page. Each row of the key starts a line. Title and caption are plain text."""
        if not self.style.bare:
            self._paragraph(prose(title), self._font(1.15, "bold"), is_even=True)
            self._depth += 0.5 * self._em
        self._panels()
        for row in key:
            self._key_row(row)
        if caption and not self.style.bare:
            self._depth += 0.4 * self._em
            self._paragraph(prose(caption), self._font(0.88), GREY)

        width, height = self.style.width, self._depth + _MARGIN
        self.figure.set_size_inches(width, height)
        for axes, (left, top, across, down) in zip(self.axes, self._boxes, strict=True):
            axes.set_position(
                (left / width, 1 - (top + down) / height, across / width, down / height)
            )
        return self.figure

    def _panels(self) -> None:
        em, columns = self._em, self._columns
        cell = (self.style.width - 2 * _MARGIN) / columns
        tall = min(max(0.56 * cell, 14.5 * em), 19 * em)
        if len(self.axes) > 2 and columns == 1:
            tall = 11 * em  # A stack of four then fits a page.
        # Panels in one column share their left edge.
        insets = [self._label_vertically(axes, tall) for axes in self.axes]
        insets = [max(insets[index % columns :: columns]) for index in range(len(insets))]
        for start in range(0, len(self.axes), columns):
            row = list(zip(self.axes, insets, strict=True))[start : start + columns]
            sides = [cell - inset - 1.3 * em for _, inset in row]
            rooms = [
                self._label_across(axes, side) for (axes, _), side in zip(row, sides, strict=True)
            ]
            self._depth += max(above for above, _ in rooms)
            for column, ((_, inset), side) in enumerate(zip(row, sides, strict=True)):
                self._boxes.append((_MARGIN + column * cell + inset, self._depth, side, tall))
            self._depth += tall + max(below for _, below in rooms)

    def _label_vertically(self, axes: Axes, tall: float) -> float:
        """Set the vertical ticks and label, and return the room that they take."""
        em, font = self._em, self._font()
        parts = axes.get_ylabel().split("\n")
        lines = [line for part in parts for line in wrap_evenly(part, font, tall + 2 * em)]
        ticks = place_ticks(axes.yaxis, tall, self._font(0.9)) + 1.2 * em
        axes.set_ylabel("\n".join(lines), linespacing=_LEADING)
        self._pin(axes, axes.yaxis, (0, 0.5), (-ticks, 0))
        return ticks + _LEADING * em * len(lines) + 0.2 * em * ("$" in axes.get_ylabel())

    def _label_across(self, axes: Axes, wide: float) -> tuple[float, float]:
        """Set the title and the horizontal ticks and label, and return the room above and below."""
        em, font = self._em, self._font()
        title = wrap_evenly(axes.get_title("left"), font, wide + em)
        axes.set_title("\n".join(title), y=1, pad=0.6 * self.style.font_size)
        first, last = axes.dataLim.intervalx
        is_whole = last - first > 3 and first.is_integer() and last.is_integer()
        place_ticks(axes.xaxis, wide, self._font(0.9), is_whole)
        # Powers of ten are taller than plain numbers, so the labels hang from their baseline.
        axes.tick_params("x", pad=1.3 * self.style.font_size)
        for label in axes.get_xticklabels():
            label.set_verticalalignment("baseline")
        lines = wrap_evenly(axes.get_xlabel(), font, wide)
        axes.set_xlabel("\n".join(lines))
        self._pin(axes, axes.xaxis, (0.5, 0), (0, -2.2 * em))
        return (0.6 + 1.3 * len(title) + 0.3 * ("$" in axes.get_title("left"))) * em, (
            2.9 + 1.3 * len(lines)
        ) * em

    def _pin(
        self, axes: Axes, axis: Any, anchor: tuple[float, float], inches: tuple[float, float]
    ) -> None:
        shift = ScaledTranslation(*inches, self.figure.dpi_scale_trans)
        axis.set_label_coords(*anchor, transform=axes.transAxes + shift)

    def _key_row(self, row: Sequence[KeyEntry]) -> None:
        """Entries stand side by side while they fit, and one that is too long is wrapped."""
        em, font = self._em, self._font()
        right, left, top = self.style.width - _MARGIN, _MARGIN, self._depth
        for line, text in row:
            indent = 3.4 * em if line else 0
            needed = indent + width_of(text, font)
            if left > _MARGIN and left + needed > right:
                left, top = _MARGIN, self._depth
            if line:
                middle = (
                    top
                    + (0.7 + _headroom("".join(wrap(text, font, right - left - indent)[:1]))) * em
                )
                sample = Line2D([left, left + 1.4 * em, left + 2.8 * em], [middle] * 3)
                sample.update_from(line)
                sample.set(transform=self._from_top, markevery=[1], clip_on=False)
                self.figure.add_artist(sample)
            self._depth = top
            self._paragraph(text, font, INK if line else GREY, left + indent)
            left += needed + 1.5 * em

    def _paragraph(
        self,
        text: str,
        font: FontProperties,
        colour: str = INK,
        left: float = _MARGIN,
        is_even: bool = False,
    ) -> None:
        size = font.get_size_in_points() / 72
        for line in (wrap_evenly if is_even else wrap)(
            text, font, self.style.width - _MARGIN - left
        ):
            self._depth += _headroom(line) * size
            baseline = self._depth + size
            self.figure.text(
                left, baseline, line, transform=self._from_top, font=font, color=colour
            )
            self._depth += _LEADING * size

    def _font(self, scale: float = 1.0, weight: str = "normal") -> FontProperties:
        return FontProperties(size=scale * self.style.font_size, weight=weight)


def _headroom(line: str) -> float:
    """The room that a root's bar needs above a line, in units of the font's size."""
    return 0.3 * (r"\sqrt" in line)
