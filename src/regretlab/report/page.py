"""The page of a figure: a title, a grid of panels, a key and a caption.

Matplotlib lays out the panels and the keys. It cannot stack keys and a caption, or make a figure as
tall as its content, so that is done here.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.legend import Legend
from matplotlib.lines import Line2D

from regretlab.report.style import DOTS_PER_INCH, GREY, Style
from regretlab.report.text import prose, width_of, wrap, wrap_evenly
from regretlab.report.ticks import set_ticks

_NARROWEST_PANEL = 21
"""In units of the font's size."""
_MARGIN = 0.1


class KeyEntry(NamedTuple):
    """A line as it is drawn, and its marked-up text."""

    line: Line2D
    text: str


class Key(NamedTuple):
    """Entries stand side by side as far as they fit, unless they are sentences."""

    entries: Sequence[KeyEntry]
    heading: str = ""
    has_sentences: bool = False


class Page:
    """Draw on `axes`, with marked-up titles and labels, and then call `finish`."""

    def __init__(self, style: Style, panels: int, columns: int | None = None) -> None:
        self.style = style
        self._em = style.font_size / 72
        self._width = style.width - 2 * _MARGIN
        self._rows = _row_lengths(panels, columns, int(style.width / self._em / _NARROWEST_PANEL))
        self.figure = Figure((style.width, 1), DOTS_PER_INCH)
        FigureCanvasAgg(self.figure)
        # The panels of a short row share its whole width, so that the grid has no hole.
        cells = math.lcm(*self._rows)
        grid = self.figure.add_gridspec(len(self._rows), cells)
        self.axes: list[Axes] = [
            self.figure.add_subplot(grid[row, start : start + cells // length])
            for row, length in enumerate(self._rows)
            for start in range(0, cells, cells // length)
        ]

    def finish(self, title: str, keys: Sequence[Key], caption: str) -> Figure:
        """Lay out the page, from the bottom up. Title and caption are plain text."""
        em, figure = self._em, self.figure
        title, caption = ("", "") if self.style.bare else (title, caption)
        bold, small = self._font(1.15, "bold"), self._font(0.88)
        above = wrap_evenly(prose(title), bold, self._width)
        below = wrap(prose(caption), small, self._width)
        legends = [self._legend(key) for key in keys if key.entries]
        tall = min(max(0.56 * self._width / self._rows[0], 14.5 * em), 19 * em)
        if len(self.axes) > 2 and self._rows[0] == 1:
            tall = 11 * em  # A stack of four then fits a page.
        self._wrap_labels(tall)
        set_ticks(self.axes)

        # A new size makes Matplotlib set every formula again, so the height comes from counting
        # lines, before anything is measured. The panels take up the difference.
        lines = len(above) + 0.8 * len(below) + sum(count for _, count in legends)
        height = len(self._rows) * (tall + 6 * em) + 1.55 * em * lines + 2 * _MARGIN
        figure.set_figheight(height)
        bottom, top = _MARGIN, height - _MARGIN
        if above:
            top -= self._paragraph(above, top, font=bold, va="top") + 0.3 * em
        if below:
            options = {"font": small, "color": GREY, "linespacing": 1.4}
            bottom += self._paragraph(below, bottom, va="bottom", **options) + 0.6 * em
        for legend, _ in reversed(legends):
            legend.set_bbox_to_anchor((_MARGIN, bottom), figure.dpi_scale_trans)
            bottom += _height_of(legend) + 0.5 * em
        # The layout leaves no room for half a tick's label beyond the last panel.
        room = (0, bottom / height, 1 - 1.2 * em / self.style.width, (top - bottom) / height)
        figure.set_layout_engine("constrained", rect=room, w_pad=0.7 * em, h_pad=0.5 * em)
        return figure

    def _paragraph(self, lines: list[str], level: float, **options: Any) -> float:
        """Write the lines at this height in inches, and return the room that they take."""
        inches = self.figure.dpi_scale_trans
        return _height_of(
            self.figure.text(_MARGIN, level, "\n".join(lines), transform=inches, **options)
        )

    def _wrap_labels(self, tall: float) -> None:
        font = self._font()
        widths = [self._width / row - 5 * self._em for row in self._rows for _ in range(row)]
        for axes, wide in zip(self.axes, widths, strict=True):
            parts = axes.get_ylabel().split("\n")
            lines = [line for part in parts for line in wrap_evenly(part, font, tall + self._em)]
            axes.set_ylabel("\n".join(lines))
            axes.set_xlabel("\n".join(wrap_evenly(axes.get_xlabel(), font, wide)))
            # With a given height, Matplotlib does not measure the ticks again to place a title.
            axes.set_title("\n".join(wrap_evenly(axes.get_title("left"), font, wide)), y=1)

    def _legend(self, key: Key) -> tuple[Legend, float]:
        """The legend, and about how many lines it is tall."""
        font, sample = self._font(), 3.6 * self._em
        texts = [wrap(text, font, self._width - sample) for _, text in key.entries]
        columns = 1
        if not key.has_sentences:
            widest = max(width_of(text, font) for _, text in key.entries)
            columns = max(1, int(self._width / (widest + sample + 1.5 * self._em)))
        legend = self.figure.legend(
            [line for line, _ in key.entries],
            list(map("\n".join, texts)),
            title=key.heading or None,
            ncols=columns,
            loc="lower left",
            alignment="left",
        )
        legend.get_title().set_color(GREY)
        return legend, math.ceil(sum(map(len, texts)) / columns) + bool(key.heading)

    def _font(self, scale: float = 1.0, weight: str = "normal") -> FontProperties:
        return FontProperties(size=scale * self.style.font_size, weight=weight)


def _height_of(artist: Artist) -> float:
    return artist.get_window_extent().height / DOTS_PER_INCH


def _row_lengths(panels: int, columns: int | None, fitting: int) -> list[int]:
    """Full rows of `columns` and the rest; or else rows of nearly one length."""
    if columns:
        return [min(columns, panels - start) for start in range(0, panels, columns)]
    rows = math.ceil(panels / min(3, max(1, fitting)))
    return [len(row) for row in np.array_split(range(panels), rows)]
