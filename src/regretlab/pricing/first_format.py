"""Pricers that were saved in format version 1, which listed their settings and changing arrays."""

from pathlib import Path
from typing import Any

import numpy as np

from regretlab.core.errors import InputError
from regretlab.pricing import laws


def migrated(kind: Any, record: dict[str, Any], path: Path) -> Any:
    """A pricer of this class, made anew and brought to the state in `record`."""
    pricer = kind(
        law=getattr(laws, record["law"])(**record["law_parameters"]), **record["settings"]
    )
    pricer._is_private, pricer._rounds = record["is_private"], record["rounds"]
    pricer._stream.key, pricer._stream.draws = bytes.fromhex(record["key"]), record["draws"]
    pricer._offer = record["offer"] and (np.array(record["offer"][0]), record["offer"][1])
    for name, value in record["state"].items():
        holder, _, attribute = name.rpartition(".")
        owner = getattr(pricer._policy, holder) if holder else pricer._policy
        shape = np.shape(getattr(owner, attribute))
        if np.shape(value) != shape:
            raise InputError(f"{path} is damaged")
        setattr(owner, attribute, np.array(value, float) if shape else value)
    return pricer
