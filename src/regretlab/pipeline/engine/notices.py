"""Lines that a user must see while jobs run, even where a progress bar hides Snakemake's output."""

import logging
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from regretlab.pipeline.store.costs import duration, expected_need
from regretlab.pipeline.store.jobs import Job

_LOGGER = logging.getLogger("snakemake.logging")
_OVERRUN_FACTOR = 4
# A job may have to compile first.
_GRACE_SECONDS = 60
_POLL_SECONDS = 1


def notify(text: str) -> None:
    _LOGGER.warning(text, extra={"is_notice": True})


@contextmanager
def listening(listener: logging.Filter) -> Iterator[None]:
    # Snakemake replaces its logger's handlers as it starts, but leaves the filters.
    _LOGGER.addFilter(listener)
    try:
        yield
    finally:
        _LOGGER.removeFilter(listener)


class _Overruns(logging.Filter):
    def __init__(self, jobs: Iterable[Job]) -> None:
        super().__init__()
        self._by_log = {job.log: job for job in jobs}
        self._running: dict[int, tuple[Job, float, float]] = {}
        """By Snakemake's number: when each began, and after how long it is to be named."""

    def filter(self, record: logging.LogRecord) -> bool:
        fields = vars(record)
        if (event := fields.get("event")) == "job_info":
            for job in filter(None, map(self._by_log.get, fields["log"])):
                limit = _OVERRUN_FACTOR * expected_need(job).seconds + _GRACE_SECONDS
                self._running[fields["jobid"]] = job, time.monotonic(), limit
        elif event in ("job_finished", "job_error"):
            self._running.pop(fields["job_id" if event == "job_finished" else "jobid"], None)
        return True

    def watch(self, stop: threading.Event) -> None:
        named: dict[tuple[Job, float], int] = {}
        while not stop.wait(_POLL_SECONDS):
            for job, began, limit in self._running.copy().values():
                # It is named again each time that its time has doubled.
                if (spent := time.monotonic() - began) > limit * 2 ** named.get((job, began), 0):
                    named[job, began] = named.get((job, began), 0) + 1
                    notify(
                        f"{job.stage} {job.name} has run for {duration(spent)}, against an "
                        f"estimate of {duration(expected_need(job).seconds)}; "
                        f"log: {Path(job.log).resolve()}"
                    )


@contextmanager
def naming_overruns(jobs: Iterable[Job]) -> Iterator[None]:
    """Inside, a local job that runs far beyond its estimate is named."""
    overruns, stop = _Overruns(jobs), threading.Event()
    threading.Thread(target=overruns.watch, args=(stop,), daemon=True).start()
    try:
        with listening(overruns):
            yield
    finally:
        stop.set()
