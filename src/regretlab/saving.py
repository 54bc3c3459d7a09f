"""Saving a policy of any family in mid-run, and going on from the file."""

import os
from pathlib import Path
from typing import Any

from regretlab.core.errors import InputError
from regretlab.pricing import Pricer
from regretlab.states.decoding import decode
from regretlab.states.encoding import encode
from regretlab.states.files import PRICER, read_record, write_record


def save(policy: object, path: str | os.PathLike[str]) -> None:
    """Write all that `policy` holds, with its generator, to a `path` that only its owner can read.

    The file appears whole or not at all, and replaces only a saved policy of the same class. That
    of a private seller gives away its noise, so keep it secret. Policies that share a generator
    are saved together, as a list.
    """
    if isinstance(policy, Pricer):
        policy.save(path)
        return
    if isinstance(policy, type | str | os.PathLike):
        raise InputError(f"save takes a policy that has been started, not {policy!r:.80}")
    path, name = Path(path).resolve(), type(policy).__name__
    # A class of the user's must not pass for a pricer.
    kind = f"own {name}" if name == PRICER else name
    if path.exists() and (held := read_record(path)["kind"]) != kind:
        raise InputError(f"{path} holds a {held}, not a {name}; choose another path")
    write_record(path, kind, encode(policy, name))


def restore(path: str | os.PathLike[str], *own: Any) -> Any:
    """The policy saved at `path`, which goes on with the decisions that the saved one would make.

    Pass as `own` each class or function of yours that it is or holds. The file only names them, and
    nothing else of yours is imported or run.
    """
    record = read_record(Path(path))
    if record["kind"] == PRICER:
        return Pricer.restore(path)
    return decode(record["state"], Path(path), own)
