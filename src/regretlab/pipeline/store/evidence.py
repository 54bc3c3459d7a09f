"""A verdict as a row of verdicts.parquet. The row holds its curve, so figures need nothing else."""

from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa

from regretlab.pipeline.store.parquet import open_table
from regretlab.verdicts.outcomes import Curve, Judgement

Row: TypeAlias = dict[str, Any]

_TEXT, _NUMBER, _COUNT = pa.string(), pa.float64(), pa.int64()
SCHEMA = pa.schema(
    {
        **dict.fromkeys(["claim", "family", "role", "origin", "statement"], _TEXT),
        **dict.fromkeys(["verdict", "reason"], _TEXT),
        "as_expected": pa.bool_(),
        "status": _TEXT,
        "quantity": _TEXT,
        **dict.fromkeys(["estimate", "interval_low", "interval_high", "order"], _NUMBER),
        "strength": _NUMBER,
        "decided_by": _TEXT,
        "not_excluded": pa.list_(_TEXT),
        **dict.fromkeys(["smallest_size", "largest_size"], _NUMBER),
        **dict.fromkeys(["seeds", "failed_runs"], _COUNT),
        **dict.fromkeys(["experiment", "value", "label", "against", "over"], _TEXT),
        **dict.fromkeys(["kind", "formula", "shown_as"], _TEXT),
        "tolerance": _NUMBER,
        **dict.fromkeys(["source", "note", "untested"], _TEXT),
        **dict.fromkeys(["tags", "warnings"], pa.list_(_TEXT)),
        **{f"curve_{name}": pa.list_(_NUMBER) for name in Curve._fields},
    }
)


def judgement_columns(judgement: Judgement) -> Row:
    return {
        "verdict": judgement.verdict,
        "reason": judgement.reason,
        "quantity": judgement.quantity,
        "estimate": judgement.estimate,
        "interval_low": judgement.interval[0],
        "interval_high": judgement.interval[1],
        "order": judgement.order,
        "strength": judgement.strength,
        "decided_by": judgement.decided_by,
        "not_excluded": list(judgement.not_excluded),
        "smallest_size": judgement.curve.sizes[0],
        "largest_size": judgement.curve.sizes[-1],
        "seeds": judgement.seeds,
        "warnings": list(judgement.warnings),
        **{f"curve_{name}": part.tolist() for name, part in judgement.curve._asdict().items()},
    }


def judgement_in(row: Row) -> Judgement:
    return Judgement(
        verdict=row["verdict"],
        reason=row["reason"],
        quantity=row["quantity"],
        estimate=row["estimate"],
        interval=(row["interval_low"], row["interval_high"]),
        order=row["order"],
        seeds=row["seeds"],
        curve=Curve(*(np.array(row[f"curve_{name}"], float) for name in Curve._fields)),
        warnings=tuple(row["warnings"]),
        # Results of release 0.1.0 lack these columns.
        strength=row.get("strength") or np.nan,
        decided_by=row.get("decided_by") or "",
        not_excluded=tuple(row.get("not_excluded") or ()),
    )


def read_rows(path: Path) -> list[Row]:
    """A column that an earlier release did not have is None."""
    return [dict.fromkeys(SCHEMA.names) | row for row in open_table(path).read().to_pylist()]
