"""A run's settings: config/config.yaml, and what the command line changes."""

import functools
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from regretlab.core.errors import InputError
from regretlab.pipeline.study.bundle import workflow_folder
from regretlab.pipeline.study.documents import Document, first_problem
from regretlab.pipeline.study.plan import Scale
from regretlab.pipeline.study.schema.fields import Seeds, Strict

Word = Annotated[str, Field(pattern=r"^[\w.,-]+$", coerce_numbers_to_str=True)]


class FigureSettings(Strict):
    width: float = Field(ge=3, le=30)
    font: str
    font_size: float = Field(ge=4, le=30)
    bare: bool


class Settings(Strict):
    """config/README.md describes each key."""

    select: Annotated[
        list[str], BeforeValidator(lambda names: names.split() if isinstance(names, str) else names)
    ]
    study: Annotated[Path, AfterValidator(Path.absolute)] | None
    scale: Scale
    seed: int = Field(ge=0, lt=2**63)
    seeds: Seeds | None
    set: Annotated[
        list[str], BeforeValidator(lambda each: [each] if isinstance(each, str) else each)
    ]
    block_seconds: float | None = Field(gt=0, allow_inf_nan=False)
    account: Word | None
    partition: Word | None
    figure: FigureSettings


def read_settings(*changes: Mapping[str, Any]) -> Settings:
    """The defaults, with each set of changes in turn. None changes nothing."""
    defaults = Document(workflow_folder() / "config" / "config.yaml").data
    values = functools.reduce(_updated, changes, defaults)
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        keys, message = first_problem(error)
        raise InputError(f"setting {' > '.join(map(str, keys))}: {message}") from None


def _updated(defaults: Any, changes: Any) -> Any:
    if not (isinstance(defaults, Mapping) and isinstance(changes, Mapping)):
        return defaults if changes is None else changes
    return {key: _updated(defaults.get(key), changes.get(key)) for key in {**defaults, **changes}}
