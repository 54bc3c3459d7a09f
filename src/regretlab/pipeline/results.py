"""A run from Python: starting it, and its results as DataFrames and figures."""

import html
import os
import signal
import subprocess
import sys
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from regretlab.core.errors import InputError, RegretlabError, unknown_name
from regretlab.core.wording import count_of
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.evidence import as_table, read_rows, stored_rows
from regretlab.pipeline.store.folders import stored_entries, table_paths
from regretlab.pipeline.store.parquet import read_frame, require_provenance
from regretlab.pipeline.study.plan import Scale
from regretlab.report.scoreboard import overview, summary

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_LINES = 30


@dataclass(frozen=True, repr=False, eq=False)
class Results:
    """What a folder of results holds."""

    folder: Path
    tables: dict[str, pd.DataFrame]
    """Each experiment's table: its algorithms, a column for each variable, seed, metric and value.
    """
    seconds: dict[str, pd.DataFrame]
    """The CPU time of each run, in tables of the same form."""
    verdicts: pd.DataFrame
    """A row for each claim, each of its instances and each control."""

    def figure(self, name: str) -> "Figure":
        """Draw a claim's figure, or a plain figure, as a Matplotlib object of your own."""
        from regretlab.pipeline.stages.drawing import draw, measure_panels
        from regretlab.report.style import Style

        entries = stored_entries(self.folder)
        if name not in entries:
            raise InputError(unknown_name("claim or figure", name, entries))
        record = require_provenance(self.folder / layout.CURVES.format(name=name))
        rows, panels = (
            stored_rows(self.folder).get(name, []),
            measure_panels(entries[name], self.folder),
        )
        return draw(name, entries[name], rows, panels, Style(**record.settings["style"]))

    def __repr__(self) -> str:
        heading, lines = self._overview()
        table = lines.to_string(index=False, max_rows=_MOST_LINES)
        return f"{heading}\n{table}" if len(lines) else heading

    def _repr_html_(self) -> str:
        heading, lines = self._overview()
        return f"<p>{html.escape(heading)}</p>{lines.to_html(index=False, max_rows=_MOST_LINES)}"

    def _overview(self) -> tuple[str, pd.DataFrame]:
        rows = stored_rows(self.folder)
        counted = summary(row for claim in rows.values() for row in claim)
        lines = pd.DataFrame([overview(claim)._asdict() for claim in rows.values()])
        return f"{counted}; {count_of(len(self.tables), 'table')}.", lines


def load_results(folder: str | os.PathLike[str] = ".") -> Results:
    """Read the tables and verdicts of the run whose `--out` was `folder`.

    The result has `tables` and `seconds`, each a dict of DataFrames by experiment, and `verdicts`,
    a DataFrame. Its method `figure(name)` draws a figure again. See docs/results.md.
    """
    folder = Path(folder)
    tables = {name: read_frame(path) for name, path in table_paths(folder).items()}
    timed = {name: folder / layout.SECONDS.format(name=name) for name in tables}
    seconds = {name: read_frame(path) for name, path in timed.items() if path.exists()}
    require_provenance(folder / layout.VERDICTS)
    rows = read_rows(folder / layout.VERDICTS)
    if stale := sorted({row.claim for row in rows if row.status in ("outdated", "failed")}):
        warnings.warn(f"the results behind {', '.join(stale)} are not current", stacklevel=2)
    return Results(folder.resolve(), tables, seconds, as_table(rows).to_pandas())


def reproduce(
    *names: str,
    study: str | os.PathLike[str] | None = None,
    out: str | os.PathLike[str] = ".",
    scale: Scale | None = None,
    seed: int | None = None,
    seeds: int | None = None,
    cores: int | None = None,
    changes: Mapping[str, object] | None = None,
) -> Results:
    """Do what `regretlab reproduce` does, and return what `load_results` returns.

    `names` are claims, families or tags, and `changes` are the keys and values of `--set`. `study`
    is a file of your own, and `out` the folder of the results. `scale` is "smoke", "default" or
    "paper". `seed` is the root seed, `seeds` replaces each experiment's number of seeds, and
    `cores` limits the jobs at once. A violated claim is a result; bad input or a failed job raises
    `RegretlabError`.
    """
    options = {
        "study": study,
        "out": out,
        "scale": scale,
        "seed": seed,
        "seeds": seeds,
        "cores": cores,
    }
    if any(not isinstance(name, str) or name.startswith("-") for name in names):
        raise InputError(f"give each claim, family or tag as a text of its own, not {names!r:.60}")
    # Snakemake needs the signals, the working folder and the event loop, which a notebook holds.
    command = [sys.executable, "-P", "-m", "regretlab", "reproduce", *names]
    command += [f"--{key}={value}" for key, value in options.items() if value is not None]
    command += [f"--set={key}={value}" for key, value in (changes or {}).items()]
    errors: list[str] = []
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as run:
        try:
            for line in run.stderr or ():
                if errors or line.startswith(("error:", "Usage:", "Traceback")):
                    errors.append(line)
                else:
                    print(line, end="", file=sys.stderr)
        except KeyboardInterrupt:
            run.send_signal(signal.SIGINT)
            run.communicate()
            raise
    if run.returncode not in (0, 1, 3):
        raise RegretlabError(
            "".join(errors).strip().removeprefix("error: ") or "the run was stopped"
        )
    return load_results(out)
