"""Draw figures again from stored tables and verdicts. Nothing here can start a simulation."""

from collections.abc import Iterator
from pathlib import Path

from regretlab.core.errors import InputError
from regretlab.pipeline.stages.drawing import draw, measure_panels
from regretlab.pipeline.store import layout
from regretlab.pipeline.store.evidence import stored_rows
from regretlab.pipeline.store.folders import require_replaceable, stored_entries
from regretlab.pipeline.store.parquet import require_provenance
from regretlab.pipeline.study.catalogue import Catalogue
from regretlab.pipeline.study.plan import Picture, family_of
from regretlab.pipeline.study.planning import resolve_entry
from regretlab.pipeline.study.schema.claims import Claim
from regretlab.pipeline.study.settings import Settings
from regretlab.report.style import Style, require_font, save_figure


def redraw_figures(settings: Settings, folder: Path, file_format: str) -> Iterator[Path]:
    """Yield each figure's path as it is written. Without names, draw all that has results."""
    style = Style(**settings.figure.model_dump())
    require_font(style.font)
    catalogue = Catalogue(settings.study)
    rows = stored_rows(folder)
    entries = _pictures(catalogue, settings.select, folder)
    paths = {}
    for name, entry in entries.items():
        tables = [folder / layout.TABLE.format(name=each.experiment) for each in entry.panels]
        if (name in rows or not isinstance(catalogue.entries.get(name), Claim)) and all(
            map(Path.exists, tables)
        ):
            paths[name] = (folder / layout.FIGURE.format(name=name)).with_suffix(f".{file_format}")
            require_replaceable(paths[name])
        elif name in settings.select:
            raise InputError(
                f"{folder / layout.RESULTS} has no results for {name}; reproduce it first"
            )
    if not paths:
        hint = " with the same --study" if rows and not settings.select else ""
        raise InputError(
            f"{folder / layout.RESULTS} has no results to draw; run regretlab reproduce first{hint}"
        )
    for name, path in paths.items():
        entry = entries[name]
        figure = draw(name, entry, rows.get(name, []), measure_panels(entry, folder), style)
        save_figure(figure, path, style)
        yield path


def _pictures(catalogue: Catalogue, names: list[str], folder: Path) -> dict[str, Picture]:
    """As the studies declare them now, but an earlier release's as they were stored."""
    held = stored_entries(folder)
    catalogue.add_variants(held.values())
    old = {
        name: picture
        for name, picture in held.items()
        if not require_provenance(folder / layout.CURVES.format(name=name)).stamp
        and (not names or {name, family_of(name), *picture.tags} & {*names})
    }
    rest = [name for name in names if name not in old]
    declared = catalogue.select(rest) if rest or not names else []
    return {name: resolve_entry(catalogue, name) for name in declared} | old
