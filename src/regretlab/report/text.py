"""Text for a figure: typeset where it is a formula, and wrapped to a measured width.

A string is *marked up* once Matplotlib may read its dollar signs. Users' text is marked up by
`prose` alone, so a stray dollar sign or a faulty formula is shown as it is written. Matplotlib's
own wrapping is not used, because it breaks a line inside a formula, which then cannot be set.
"""

import functools
import re
import unicodedata

from matplotlib.cbook import is_math_text
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

_LETTER = "A-Za-zα-ω"
_INSIDE = f"[{_LETTER}0-9 .,/+−-]"
_GROUP = rf"\((?:{_INSIDE}|\({_INSIDE}+\))+\)"
_NOTATION = re.compile(
    rf"(?P<sign>√|(?<=[\w)])\^|(?<=\b[α-ω])_)(?P<operand>{_GROUP}|\d+(?:\.\d+)?|[{_LETTER}]\b)"
)
_SMALL_DIGITS = re.compile("(?P<low>[₀-₉]+)|[⁰¹²³⁴-⁹]+")
# As in Pandoc, no space stands just inside the signs and no digit after them: "$5 or $6" is text.
_OWN_FORMULA = re.compile(r"(?<!\\)(\$(?=\S)[^$]+(?<![\s\\])\$)(?!\d)")
_COMMANDS = {"√": r"\sqrt", "^": "^", "_": "_"}
_WORD = re.compile(r"(?:\\\$|\$[^$]*\$|[^ ])+")
TIE = "\N{NO-BREAK SPACE}"


def prose(text: str) -> str:
    """Mark up plain text. Mathtext is typeset, and so are √(kT), T^(2/3), μ_l and O~."""
    text = " ".join(filter(None, re.split(r"[^\S\xa0]", text)))
    parts = _OWN_FORMULA.split(text)
    marked_up = "".join(
        part if index % 2 and _can_be_set(part) else _mark_up(part)
        for index, part in enumerate(parts)
    )
    return re.sub(r"(?<!\\)\$\$", "", marked_up)


def _can_be_set(formula: str) -> bool:
    try:
        width_of(formula, FontProperties())
    except (ValueError, RecursionError):
        return False
    return True


def _mark_up(text: str) -> str:
    text = re.sub(r"\bO~", "Õ", text)
    if "$" in text or "\\" in text:
        return text.replace("$", r"\$")
    # Few fonts have all the small digits, and a line with a formula cannot borrow them.
    text = _SMALL_DIGITS.sub(_typeset_digits, _NOTATION.sub(_typeset, text))
    text = re.sub(r"(?<=\(\w) ", TIE, text)
    return re.sub(r" ([=+−≤≥±]) ", rf"{TIE}\1{TIE}", text)


def wrap(marked_up: str, font: FontProperties, inches: float) -> list[str]:
    """Break text into lines that fit. A line is never broken inside a formula."""
    # Measuring is slow, and most labels fit even if all their signs are wide.
    signs = len(re.sub(r"\\mathdefault|\\mathrm|[${}^_]", "", marked_up))
    if 0 < 0.7 * signs * font.get_size_in_points() / 72 < inches:
        return [marked_up.replace(TIE, " ")]
    space = width_of("n n", font) - width_of("nn", font)
    lines: list[list[str]] = []
    used = inches
    for tied in _WORD.findall(marked_up):
        word = tied.replace(TIE, " ")
        used += space + (width := width_of(word, font))
        if used > inches:
            lines.append([])
            used = width
        lines[-1].append(word)
    return [" ".join(line) for line in lines]


def wrap_evenly(marked_up: str, font: FontProperties, inches: float) -> list[str]:
    """As few lines as `wrap` gives, without a lone word on the last."""
    lines = wrap(marked_up, font, inches)
    while len(lines) > 1 and inches > 0.5:
        inches *= 0.93
        if len(narrower := wrap(marked_up, font, inches)) > len(lines):
            break
        lines = narrower
    return lines


@functools.lru_cache(maxsize=4096)
def width_of(marked_up: str, font: FontProperties) -> float:
    """In inches, with a little to spare, because a raster's letters snap to its pixels."""
    is_formula = is_math_text(marked_up)
    return 1.03 * text_to_path.get_text_width_height_descent(marked_up, font, is_formula)[0] / 72


def _typeset(match: re.Match[str]) -> str:
    operand = match["operand"]
    inside = operand[1:-1] if operand.startswith("(") else operand
    # Mathtext sets its own spaces around signs.
    inside = re.sub(" ?([/+−,-]) ?", r"\1", inside).replace(" ", r"\ ")
    return rf"$\mathdefault{{{_COMMANDS[match['sign']]}{{{inside}}}}}$"


def _typeset_digits(match: re.Match[str]) -> str:
    digits = unicodedata.normalize("NFKC", match[0])
    return rf"$\mathdefault{{{'_' if match['low'] else '^'}{{{digits}}}}}$"
