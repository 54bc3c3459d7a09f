"""A first study for each family, and the JSON Schema that gives editors completion."""

import json
from pathlib import Path

from regretlab.core.errors import InputError, unknown_name
from regretlab.pipeline.study.bundle import workflow_folder
from regretlab.pipeline.study.pinning import pinned_requirement
from regretlab.pipeline.study.schema.files import StudyFile

SCHEMA_NAME = "study.schema.json"

_IGNORED = ".snakemake/\n.venv/\n__pycache__/\n/results/\n"
_README = """\
# Experiments

`study.yaml` declares the experiments and the claims about them. To reproduce them, run this in a
copy of this folder, with Python 3.11 or later:

```sh
python3 -m venv .venv && .venv/bin/pip install -r requirements.txt && .venv/bin/regretlab reproduce --study study.yaml
```

The verdicts and figures are then in `figures/README.md` and `results/report.html`.
`requirements.txt` pins the regretlab that they were made with.
"""  # noqa: E501


def json_schema() -> str:
    schema = StudyFile.model_json_schema()
    # What an experiment or a claim extends supplies these.
    for kind in (schema["$defs"][name] for name in ("Experiment", "Claim")):
        kind["anyOf"] = [{"required": kind.pop("required")}, {"required": ["extends"]}]
    return json.dumps(schema, indent=1) + "\n"


def write_starter(family: str, folder: Path) -> tuple[list[Path], dict[Path, str]]:
    """Write the family's starter files, unless one of them is in the way.

    A repository's own files are kept. Return what was written, and what each kept file should say.
    """
    starters = {path.name: path for path in (workflow_folder() / "config/starters").iterdir()}
    if family not in starters:
        raise InputError(unknown_name("family", family, starters))
    contents = {
        folder / path.name: path.read_bytes()
        for path in sorted(starters[family].iterdir())
        if path.is_file()
    }
    contents[folder / SCHEMA_NAME] = json_schema().encode()
    for path in contents:
        if path.exists():
            raise InputError(f"{path} exists already; choose another folder")
    requirement, vendored = pinned_requirement()
    contents |= {folder / name: content for name, content in vendored.items()}
    lines = {".gitignore": _IGNORED, "requirements.txt": f"{requirement}\n"}
    contents |= {folder / name: text.encode() for name, text in lines.items()}
    contents[folder / "README.md"] = _README.encode()
    kept = {path: " ".join(lines.get(path.name, "").split()) for path in contents if path.exists()}
    written = [path for path in contents if path not in kept]
    for path in written:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents[path])
    return written, kept
