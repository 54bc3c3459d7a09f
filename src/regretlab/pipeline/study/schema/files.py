"""The top of a study file."""

from typing import Self

from pydantic import (
    model_validator,
)

from regretlab.pipeline.study.schema.claims import Claim, Figure
from regretlab.pipeline.study.schema.experiments import Experiment
from regretlab.pipeline.study.schema.fields import Name, Strict


class StudyFile(Strict):
    """A regretlab study."""

    topic: str = ""
    modules: str | None = None
    axis_labels: dict[str, str] = {}
    experiments: dict[Name, Experiment] = {}
    claims: dict[Name, Claim] = {}
    figures: dict[Name, Figure] = {}

    @model_validator(mode="after")
    def _shares_axis_labels(self) -> Self:
        for entry in (*self.claims.values(), *self.figures.values()):
            entry.axis_labels.update(self.axis_labels | entry.axis_labels)
        return self
