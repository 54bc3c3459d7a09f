"""The one style of all figures: its settings, fonts and lines, and how a figure is saved."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from regretlab.core.errors import InputError, unknown_name
from regretlab.core.files import replacing
from regretlab.report.marks import MARK

INK, GREY, FAINT = "#1a1a1a", "#595959", "#e3e3e3"

DOTS_PER_INCH = 130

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
    bare: bool = False
    """Whether to leave out the title and the caption, which a paper sets itself."""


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
                "grid.color": FAINT,
                "grid.linewidth": 0.6,
                "xtick.labelsize": 0.9 * size,
                "ytick.labelsize": 0.9 * size,
                "legend.frameon": False,
                "legend.borderpad": 0,
                "legend.borderaxespad": 0,
                "legend.handlelength": 2.8,
                "legend.columnspacing": 1.5,
                "legend.labelspacing": 0.35,
            }
        )
        yield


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
    figure.set_dpi(DOTS_PER_INCH)
    pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    image = Image.frombytes("RGBA", size, pixels).convert("RGB")
    # Choosing the colours is slow, and every third pixel of every third row holds them all.
    sample = image.resize((size[0] // 3, size[1] // 3), Image.Resampling.NEAREST)
    image = image.quantize(palette=sample.quantize(), dither=Image.Dither.NONE)
    # Pillow matches colours coarsely, and would tint the paper.
    image.putpalette([255 if part > 249 else part for part in image.getpalette() or ()])
    text = PngInfo()
    text.add_text("Software", MARK)
    image.save(path, "png", pnginfo=text, dpi=(DOTS_PER_INCH, DOTS_PER_INCH))
