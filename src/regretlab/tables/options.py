"""Naming an option as its user would type it: a flag in a terminal, an argument in Python."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_IS_COMMAND_LINE = ContextVar("is_command_line", default=False)


@contextmanager
def on_command_line() -> Iterator[None]:
    token = _IS_COMMAND_LINE.set(True)
    try:
        yield
    finally:
        _IS_COMMAND_LINE.reset(token)


def option(name: str, value: str | int | None = None) -> str:
    """`--kind average` or `kind='average'`, `--no-header` or `header=False`."""
    if not _IS_COMMAND_LINE.get():
        return f"{name}={'' if value is None else repr(value)}"
    flag = f"--{'no-' if value is False else ''}{name.replace('_', '-')}"
    if value is None or isinstance(value, bool):
        return flag
    return f"{flag} {shlex.quote(str(value))}"
