"""The scoreboard as HTML, Markdown, CSV and LaTeX. Users' text stays text in each."""

import base64
import csv
import math
import re
from dataclasses import fields
from pathlib import Path
from typing import Any

import jinja2

from regretlab.core.files import replacing
from regretlab.formulas.expressions import parse_expression
from regretlab.formulas.rates import parse_rate
from regretlab.report import scoreboard
from regretlab.report.marks import MARK
from regretlab.report.rows import Row
from regretlab.report.scoreboard import Scoreboard
from regretlab.report.tally import tallies
from regretlab.report.wording import in_signs, tex

_TEX_SIGNS = {
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "/": r"/\allowbreak{}",
    "±": r"$\pm$",
    "×": r"$\times$",
    "√": r"$\surd$",
}


def write_html(board: Scoreboard, path: Path) -> None:
    _render("report.html", board, path)


def write_markdown(board: Scoreboard, path: Path) -> None:
    _render("scoreboard.md", board, path)


def write_tex(board: Scoreboard, path: Path) -> None:
    _render("verdicts.tex", board, path)


def write_csv(board: Scoreboard, path: Path) -> None:
    """Every column but the curves. The byte-order mark makes spreadsheets read it as UTF-8."""
    names = [column.name for column in fields(Row) if not column.name.startswith("curve_")]
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(names)
        writer.writerows(
            [spreadsheet_cell(getattr(row, name)) for name in names] for row in board.rows
        )


def spreadsheet_cell(value: Any) -> Any:
    if isinstance(value, list):
        value = "; ".join(value)
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"  # A spreadsheet would run it as a formula.
    return "" if isinstance(value, float) and math.isnan(value) else value


def markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|#$~&!]", r"\\\g<0>", " ".join(text.split()))


def tex_text(text: str) -> str:
    return "".join(
        _TEX_SIGNS.get(sign) or (sign if sign.isascii() else f"U+{ord(sign):04X}")
        for sign in " ".join(text.split())
    )


def _tex_assertion(row: Row) -> str:
    def spell(formula: str) -> str:
        typeset = tex(parse_rate(formula) if row.kind == "rate" else parse_expression(formula))
        # LaTeX may have no glyph for a name outside ASCII, and does not break a line at a slash.
        return (
            re.sub(r"(?<=\))/", r"/\\allowbreak ", typeset)
            if typeset.isascii()
            else tex_text(formula)
        )

    return scoreboard.assertion(row, spell).replace("±", _TEX_SIGNS["±"])


def _embedded(image: Path) -> str:
    return f"data:image/png;base64,{base64.b64encode(image.read_bytes()).decode()}"


def _render(template: str, board: Scoreboard, path: Path) -> None:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("regretlab.report"),
        autoescape=template.endswith(".html"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "markdown": markdown_text,
        "tex": tex_text,
        "embedded": _embedded,
        "summary": scoreboard.summary,
        "assertion": lambda row: scoreboard.assertion(row, in_signs),
        "tex_assertion": _tex_assertion,
        "verdict_of": scoreboard.verdict_of,
        "evidence": scoreboard.evidence,
        "size_range": scoreboard.size_range,
        "control_verdicts": scoreboard.control_verdicts,
    }
    context = {
        "board": board,
        "tallies": tallies(board.entries),
        "mark": MARK,
        "status_notes": scoreboard.STATUS_NOTES,
    }
    with replacing(path) as scratch:
        environment.get_template(template).stream(context).dump(str(scratch), encoding="utf-8")
