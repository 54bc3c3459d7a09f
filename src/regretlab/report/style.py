"""The one style of all figures: page layout, colours, and how a figure is saved."""

import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from regretlab.core.errors import InputError, unknown_name
from regretlab.core.files import replacing
from regretlab.report.marks import MARK

INK, GREY, FAINT = "#1a1a1a", "#595959", "#e3e3e3"

_NARROWEST_PANEL = 2.6
_DOTS_PER_INCH = 130

# Dates are left out, so that the same data give the same bytes.
_METADATA: dict[str, dict[str, str | None]] = {
    "pdf": {"Creator": MARK, "CreationDate": None},
    "svg": {"Creator": MARK, "Date": None},
}


@dataclass(frozen=True)
class Style:
    """The settings of figures; the width is in inches and the font size in points."""

    width: float = 8.0
    font: str = "DejaVu Sans"
    font_size: float = 9.0


class Pen(NamedTuple):
    """Colours are Okabe and Ito's. Markers and dashes tell curves apart in grey as well."""

    color: str
    marker: str
    linestyle: Any = "-"


PENS = (
    Pen("#0072B2", "o"),
    Pen("#D55E00", "s"),
    Pen("#009E73", "^"),
    Pen("#CC79A7", "D"),
    Pen("#E69F00", "v"),
    Pen("#56B4E9", "P"),
    Pen("#000000", "X"),
)
CONTROL_PENS = tuple(pen._replace(linestyle=(0, (1.2, 1.4))) for pen in PENS[1:])


def plain(text: str) -> str:
    """Text that Matplotlib will show as it is, never as a formula."""
    return text.replace("$", r"\$")


def require_font(font: str) -> None:
    """Refuse a font that is not installed, which Matplotlib would silently replace."""
    known = {*font_manager.get_font_names(), *font_manager.font_family_aliases}
    if font.lower() not in map(str.lower, known):
        raise InputError(unknown_name("font", font, known))


@contextmanager
def styled(style: Style) -> Iterator[None]:
    """Draw in regretlab's style, whatever the user's own Matplotlib settings are."""
    size = style.font_size
    with mpl.rc_context():
        mpl.rcdefaults()
        mpl.rcParams.update(
            {
                "font.family": [style.font, "DejaVu Sans"],
                "font.size": size,
                "mathtext.fontset": "dejavusans" if "Sans" in style.font else "stix",
                "axes.titlesize": size,
                "axes.titlelocation": "left",
                "axes.titlecolor": GREY,
                "axes.edgecolor": GREY,
                "axes.spines.top": False,
                "axes.spines.right": False,
                "axes.grid": True,
                "axes.axisbelow": True,
                "axes.formatter.use_mathtext": True,
                "axes.formatter.limits": (-4, 6),
                "axes.formatter.useoffset": False,
                "grid.color": FAINT,
                "grid.linewidth": 0.6,
                "xtick.labelsize": 0.9 * size,
                "ytick.labelsize": 0.9 * size,
                "lines.linewidth": 1.4,
                "lines.markersize": 4,
                "legend.frameon": False,
                "legend.fontsize": 0.9 * size,
            }
        )
        yield


class Page:
    """A title, a grid of panels, a key with one line for each curve, and a caption."""

    def __init__(self, style: Style, panels: int) -> None:
        self.style = style
        most = int(style.width * 9 / style.font_size / _NARROWEST_PANEL)
        columns = max(1, min(most, 3 if panels % 3 == 0 else 2, panels))
        rows = -(-panels // columns)
        self._panel_height = min(3.4, max(2.5, 0.72 * style.width / columns))
        self._panels_height = rows * self._panel_height
        self.figure = Figure()
        grid = self.figure.add_gridspec(rows, columns)
        self.axes: list[Axes] = [
            self.figure.add_subplot(grid[divmod(index, columns)]) for index in range(panels)
        ]

    def wrap(self, text: str, relative_size: float = 1.0) -> str:
        """Plain text, broken into lines that fit the page."""
        letters = int(
            (self.style.width - 0.3) * 72 / (0.535 * self.style.font_size * relative_size)
        )
        lines = [line for part in text.splitlines() for line in textwrap.wrap(part, letters)]
        return plain("\n".join(lines))

    def axis_label(self, text: str) -> str:
        """Plain text, broken into lines no longer than a panel is tall."""
        letters = int((self._panel_height - 0.6) * 72 / (0.535 * self.style.font_size))
        return plain("\n".join(textwrap.wrap(text, letters)))

    def finish(self, title: str, key: Sequence[tuple[Any, str]], caption: str) -> Figure:
        """Add the text, and make the page as tall as it needs."""
        size, margin = self.style.font_size, 0.12
        title, caption = self.wrap(title, 1.32), self.wrap(caption, 0.88)
        title_height = _height(title, 1.2 * size) + 1.5 * margin
        caption_height = _height(caption, 0.88 * size) + margin

        inches = self.figure.dpi_scale_trans
        key_height = 0.0
        if key:
            longest = max(len(label) for _, label in key)
            legend = self.figure.legend(
                *zip(*key, strict=True),
                loc="lower left",
                bbox_to_anchor=(margin, caption_height + margin / 2),
                bbox_transform=inches,
                borderaxespad=0,
                borderpad=0,
                handlelength=2.8,
                ncols=max(1, int(self.style.width * 72 / (size * (6 + 0.6 * longest)))),
                fontsize=size,
            )
            key_height = legend.get_window_extent().height / self.figure.dpi + margin
        below = caption_height + key_height
        height = below + self._panels_height + title_height
        self.figure.set_size_inches(self.style.width, height)
        self.figure.text(
            margin,
            height - margin,
            title,
            transform=inches,
            va="top",
            size=1.2 * size,
            weight="bold",
        )
        self.figure.text(
            margin, margin, caption, transform=inches, va="bottom", size=0.88 * size, color=GREY
        )
        band = (0.005, below / height, 0.985, self._panels_height / height)
        self.figure.set_layout_engine(ConstrainedLayoutEngine(rect=band, wspace=0.05))
        return self.figure


def save_figure(figure: Figure, path: Path, style: Style | None = None) -> None:
    """Write a PNG, a PDF with embedded fonts or an SVG, as the path's ending says."""
    kind = path.suffix.lower().removeprefix(".")
    if kind not in ("png", *_METADATA):
        raise InputError(f"{path}: a figure's name must end in .png, .pdf or .svg")
    with (
        styled(style or Style()),
        mpl.rc_context({"pdf.fonttype": 42, "svg.hashsalt": "regretlab"}),
        replacing(path) as scratch,
    ):
        if kind == "png":
            _save_png(figure, scratch)
        else:
            figure.savefig(scratch, format=kind, metadata=_METADATA[kind])


def _save_png(figure: Figure, path: Path) -> None:
    """A palette of 256 colours looks the same, at a third of the size."""
    figure.set_dpi(_DOTS_PER_INCH)
    pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    image = Image.frombytes("RGBA", size, pixels).convert("RGB").quantize(dither=Image.Dither.NONE)
    text = PngInfo()
    text.add_text("Software", MARK)
    image.save(path, "png", pnginfo=text, dpi=(_DOTS_PER_INCH, _DOTS_PER_INCH))


def _height(text: str, font_size: float) -> float:
    return len(text.splitlines()) * font_size * 1.25 / 72
