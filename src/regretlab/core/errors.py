"""The errors that regretlab raises on purpose."""

from collections.abc import Iterable
from difflib import get_close_matches


class RegretlabError(Exception):
    """An error whose message is complete, so the command line shows it without a traceback."""


class InputError(RegretlabError, ValueError):
    """An argument, a study or a file is wrong. The message names the cause and the place."""


class PolicyError(RegretlabError):
    """A policy broke the rules of its protocol, for example with a NaN or a wrong shape."""


class CompileError(RegretlabError):
    """A class marked `@compiled` uses Python that numba cannot compile, or compiles otherwise."""


class SolverError(RegretlabError):
    """A solver could not certify its answer, and so returns none."""


class FailedRunError(RegretlabError):
    """A run ended for a reason of the model, such as a price that reached zero.

    The pipeline records and counts such a run. Any other exception fails the job.
    """


class RegretlabWarning(UserWarning):
    """A warning that changes no result, such as that a `@compiled` class runs as plain Python."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> str:
    """Say that `name` is not one of `known`, and suggest the nearest that is."""
    choices = sorted(set(known))
    by_lower_case = {choice.lower(): choice for choice in choices}
    if nearest := get_close_matches(name.lower(), by_lower_case, n=1):
        return f"unknown {kind} {name!r}; did you mean {by_lower_case[nearest[0]]!r}?"
    if not choices:
        return f"unknown {kind} {name!r}"
    listed = ", ".join(choices[:12]) + (", ..." if len(choices) > 12 else "")
    return f"unknown {kind} {name!r}; choose from {listed}"
