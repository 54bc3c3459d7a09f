"""A first study for each family, and the JSON Schema that gives editors completion."""

import json
from pathlib import Path

from regretlab.core.errors import InputError, unknown_name
from regretlab.pipeline.study.bundle import workflow_folder
from regretlab.pipeline.study.schema import StudyFile

SCHEMA_NAME = "study.schema.json"


def json_schema() -> str:
    schema = StudyFile.model_json_schema()
    # What an experiment or a claim extends supplies these.
    for kind in (schema["$defs"][name] for name in ("Experiment", "Claim")):
        kind["anyOf"] = [{"required": kind.pop("required")}, {"required": ["extends"]}]
    return json.dumps(schema, indent=1) + "\n"


def write_starter(family: str, folder: Path) -> list[Path]:
    """Write the family's starter files, unless one of them is in the way."""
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
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in contents.items():
        path.write_bytes(content)
    return list(contents)
