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
    """Write the whole state of `policy`, with its generator, to the file `path`.

    Only the file's owner can read it. It appears whole or not at all, and replaces only a saved
    policy of the same class. A private seller's file gives away its noise, so keep it secret.
    Policies that share a generator are saved together, as a list.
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
    """Read the policy that `save` wrote to `path`. It goes on as the saved one would have.

    If the policy is of a class of yours, or holds your classes or functions, pass them as `own`.
    The file only names them, and nothing else of yours is imported or run.
    """
    record = read_record(Path(path))
    if record["kind"] == PRICER:
        return Pricer.restore(path)
    return decode(record["state"], Path(path), own)
