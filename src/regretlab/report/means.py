"""Tables of mean ± standard error as Markdown, LaTeX and CSV. Users' text stays text in each."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from regretlab.core.wording import printable, readable
from regretlab.report.pages import markdown_text, spreadsheet_cell, tex_text

_MOST_FLOATING_ROWS = 40


class Mean(NamedTuple):
    """One algorithm on one instance at one size. The mean is of the runs that did not fail."""

    instance: str
    algorithm: str
    tuning: str
    size: float
    mean: float
    standard_error: float
    runs: int
    failed_runs: int
    is_best: bool

    @property
    def heading(self) -> str:
        return self.algorithm + f" ({self.tuning})" * bool(self.tuning)


class Means(NamedTuple):
    """The table of one metric."""

    experiment: str
    metric: str
    axis: str
    sign: int
    """1 if the least is the best, -1 if the largest is, and 0 if that is not known."""
    means: Sequence[Mean]


def as_markdown(tables: Sequence[Means]) -> str:
    pages = []
    for table in tables:
        rows = _rows(table, lambda text: markdown_text(printable(text)), _markdown_cell)
        widths = [max(4, *map(len, column)) for column in zip(*rows, strict=True)]
        rules = ["-" * (width - 1) + ":" for width in widths]
        if table.means[0].instance:
            rules[0] = "-" * widths[0]
        lines = [
            "| " + " | ".join(map(str.rjust, row, widths)) + " |"
            for row in (rows[0], rules, *rows[1:])
        ]
        pages.append("\n".join([markdown_text(printable(_caption(table))), "", *lines, ""]))
    return "\n".join(pages)


def as_latex(tables: Sequence[Means]) -> str:
    """A float, which needs no package; or a longtable, if it would not fit a page."""
    lines = []
    for table in tables:
        headings, *rows = _rows(table, lambda text: tex_text(printable(text)), _latex_cell)
        has_instances = bool(table.means[0].instance)
        columns = "l" * has_instances + "r" * (len(headings) - has_instances)
        caption = rf"\caption{{{tex_text(printable(_caption(table)))}}}"
        head = [r"\hline", " & ".join(headings) + r" \\"]
        body = [
            r"\hline " * (not index or (has_instances and bool(row[0]))) + " & ".join(row) + r" \\"
            for index, row in enumerate(rows)
        ]
        if len(rows) <= _MOST_FLOATING_ROWS:
            lines += [r"\begin{table}", r"\centering\footnotesize\tabcolsep=4pt", caption]
            lines += [rf"\begin{{tabular}}{{{columns}}}", *head, *body, r"\hline"]
            lines += [r"\end{tabular}", r"\end{table}"]
        else:
            lines += [r"% This table needs \usepackage{longtable}."]
            lines += [
                rf"{{\footnotesize\tabcolsep=4pt\begin{{longtable}}{{{columns}}}",
                rf"{caption} \\",
            ]
            lines += [*head, r"\endfirsthead", *head, r"\hline\endhead", *body]
            lines += [r"\hline", r"\end{longtable}}"]
    return "\n".join([*lines, ""])


def as_csv(tables: Sequence[Means]) -> str:
    """One row for each mean, with all its digits."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["experiment", "metric", *Mean._fields])
    for table in tables:
        for mean in table.means:
            writer.writerow(map(spreadsheet_cell, (table.experiment, table.metric, *mean)))
    return text.getvalue()


FORMATS = {"markdown": as_markdown, "latex": as_latex, "csv": as_csv}


def _rows(
    table: Means, plain: Callable[[str], str], cell: Callable[[Mean], str]
) -> list[list[str]]:
    """The headings, then a row for each instance and size, with a column for each algorithm."""
    headings = list(dict.fromkeys(mean.heading for mean in table.means))
    cells: dict[tuple[str, float], dict[str, str]] = {}
    for mean in table.means:
        failed = f" ({mean.failed_runs:,} failed)" * bool(mean.failed_runs)
        text = cell(mean) + failed if mean.runs else "all failed"
        cells.setdefault((mean.instance, mean.size), {})[mean.heading] = text
    rows, above = [list(map(plain, ["instance", table.axis, *headings]))], ""
    for (instance, size), row in cells.items():
        name = plain(instance) if instance != above else ""
        rows.append([name, readable(size, 6), *(row.get(each, "") for each in headings)])
        above = instance
    return rows if above else [row[1:] for row in rows]


def _caption(table: Means) -> str:
    counts = sorted({mean.runs + mean.failed_runs for mean in table.means})
    seeds = " to ".join(dict.fromkeys(f"{count:,}" for count in (counts[0], counts[-1])))
    how = "one run at each size" if counts == [1] else f"mean ± standard error of {seeds} seeds"
    parts = [f"{table.metric} in {table.experiment}: {how}."]
    if len({mean.heading for mean in table.means}) > 1:
        test = "" if counts == [1] else ", where paired t-tests against all others support it at 5%"
        best = f"Bold is the {'least' if table.sign > 0 else 'largest'} of a row{test}."
        parts.append(best if table.sign else "None is marked as the best.")
    if any(mean.tuning == "tuned" for mean in table.means):
        parts.append("Tuned values were chosen for each row, on other seeds.")
    if any(mean.failed_runs for mean in table.means):
        parts.append("A mean leaves out failed runs, so it is biased and its row has no best.")
    return " ".join(parts)


def _numbers(mean: Mean) -> str:
    """The error has two significant digits, and the mean is rounded at the same place."""
    if not mean.standard_error > 0:
        return readable(mean.mean, 4) + " ± 0" * (mean.standard_error == 0)
    decimals = 1 - int(f"{mean.standard_error:.1e}".partition("e")[2])
    if decimals > 7 or abs(mean.mean) >= 1e12:
        return f"{mean.mean:z.4g} ± {mean.standard_error:.2g}"
    return " ± ".join(f"{each:z,.{max(decimals, 0)}f}" for each in (mean.mean, mean.standard_error))


def _markdown_cell(mean: Mean) -> str:
    return f"**{_numbers(mean)}**" if mean.is_best else _numbers(mean)


def _latex_cell(mean: Mean) -> str:
    text = _numbers(mean).replace(",", "{,}").replace("±", r"\pm")
    text = re.sub(r"e([+-]\d+)", lambda power: rf" \times 10^{{{int(power[1])}}}", text)
    return rf"{{\boldmath${text}$}}" if mean.is_best else f"${text}$"
