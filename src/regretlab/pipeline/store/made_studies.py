"""Studies that regretlab writes: that of a search, and that of its counterexample."""

import os
from pathlib import Path
from typing import Any

import yaml

from regretlab.core.files import replacing
from regretlab.pipeline.store.folders import require_replaceable
from regretlab.report.marks import MARK, is_marked

_LONGEST_LINE = 90


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_dict(self, data: Any) -> yaml.MappingNode:
        """A long block has a line for each key."""
        node = super().represent_dict(data)
        node.flow_style = node.flow_style and len(str(data)) < _LONGEST_LINE
        return node


_Dumper.add_representer(dict, _Dumper.represent_dict)


def write_study(study: dict[str, Any] | None, path: Path) -> None:
    """None removes one that was written before. `modules` is stored relative to the file."""
    if study is None:
        if is_marked(path):
            path.unlink()
        return
    require_replaceable(path)
    if "modules" in study:
        study = study | {"modules": os.path.relpath(study["modules"], path.parent.resolve())}
    text = yaml.dump(
        study,
        None,
        _Dumper,
        sort_keys=False,
        default_flow_style=None,
        allow_unicode=True,
        width=100,
    )
    with replacing(path) as scratch:
        scratch.write_text(f"# {MARK}\n{text}", encoding="utf-8")
