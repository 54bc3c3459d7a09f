"""Every use of the SLURM plugin's internals, as they are in version 2.8.

The plugin writes each `sbatch` command and submits it. Its options cannot make it do the rest:

- It waits for ever for a job that is "CANCELLED by 0", pre-empted, forgotten or unable to start,
  and it loses all its jobs when a status query fails.
- It spends a retry on each refusal by a submit limit, and reports no error in submitting a group.
- On Ctrl-C it misses the jobs that it is submitting or asking about.
- It refuses any account on a cluster without accounting.

tests/pipeline/test_slurm_plugin.py fails if an internal goes, or a change is no longer needed.
"""

import asyncio
import re
import shlex
import threading
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import snakemake_executor_plugin_slurm as plugin
from snakemake_executor_plugin_slurm.submit_string import get_submit_command
from snakemake_interface_executor_plugins.executors.base import SubmittedJobInfo

from regretlab.core.wording import count_of
from regretlab.pipeline.engine.notices import notify
from regretlab.pipeline.engine.slurm import commands
from regretlab.pipeline.engine.slurm.commands import Queue, SchedulerError, Status
from regretlab.pipeline.store.logs import add_cause, cause_in, is_explained

# These ends say nothing about the job, so it goes back unchanged, and no retry is spent.
_INTERRUPTIONS = ("CANCELLED", "PREEMPTED", "NODE_FAIL", "BOOT_FAIL")
_MOST_INTERRUPTIONS = 10
_MOST_FUTILE_POLLS = 30
_QUIET_POLLS = 6
_REMINDER_SECONDS = 600
_THEN = "; at the last try, "


class Executor(plugin.Executor):  # type: ignore[misc]
    def __init__(self, workflow: Any, logger: Any) -> None:
        # The plugin starts its threads before it returns.
        self._submitting = threading.RLock()
        self._closed = threading.Event()
        self._held_back: list[Any] = []
        self._refusal = ""
        self._futile_polls = self._pending_polls = 0
        self._interruptions: Counter[Any] = Counter()
        self._causes: dict[Any, str] = {}
        self._said: dict[str, float] = {}
        super().__init__(workflow, logger)

    def require_accepted(self) -> None:
        """Test the longest and the largest request of each kind, before any is submitted."""
        dag = self.dag
        kinds: dict[str, list[Any]] = {}
        for job in {
            dag.get_job_group(job) or job for job in dag.needrun_jobs() if not job.is_local
        }:
            words = {key: each for key, each in job.resources.items() if isinstance(each, str)}
            kinds.setdefault(repr(sorted(words.items())), []).append(job)
        for jobs in kinds.values():
            for job in {_most(jobs, "runtime"), _most(jobs, "mem_mb")}:
                self._require_accepted(job)

    def get_account_arg(self, job: Any) -> Iterator[str]:
        """SLURM judges the account itself, and knows the user's default one."""
        account = str(job.resources.get("slurm_account") or "").partition(",")[0]
        yield f" -A {shlex.quote(account)}" if account else ""

    def run_job(self, job: Any) -> None:
        with self._submitting:
            if self._held_back:
                self._held_back.append(job)
            else:
                self._submit(job)

    def report_job_error(self, job_info: Any, msg: str | None = None, **details: Any) -> None:
        if job_info.external_jobid is None:  # It was not submitted.
            quoted = re.search(r"message was '(.*)'\.\n    sbatch call", msg or "", re.DOTALL)
            words = commands.in_one_line(quoted[1] if quoted else msg or "")
            if commands.is_temporary(words):
                with self._submitting:
                    self._refusal = words
                    self._held_back.append(job_info.job)
                return
            msg = f"SLURM refused it: {words}"
        self._fail(job_info, msg or "", is_final=job_info.external_jobid is None)

    def handle_job_error(self, job: Any) -> None:
        """Put SLURM's cause in the log, unless the job has left its own."""
        super().handle_job_error(job)
        logs = _logs_of(job)
        unfinished = [log for log in logs if not log.exists() or cause_in(log)] or logs[-1:]
        if not any(log.exists() and is_explained(log) for log in unfinished):
            cause = self._causes.get(job, "its files did not appear within --latency-wait")
            shared = f" (one SLURM job for all of {job.groupid})" if len(logs) > 1 else ""
            add_cause(unfinished[0], cause + shared)
        for log in unfinished:  # The rest of a group never started.
            if log.exists() and not log.stat().st_size:
                log.unlink()

    async def check_active_jobs(self, active_jobs: list[Any]) -> AsyncIterator[Any]:
        try:
            ids = [info.external_jobid for info in active_jobs]
            statuses = self._queue().statuses(ids) if ids else {}
        except SchedulerError as error:
            self._remind("silent", f"SLURM does not answer, so the run waits: {error}")
            for info in active_jobs:
                yield info
            return
        for info in active_jobs:
            status = statuses.get(info.external_jobid)
            if status and status.state not in commands.ENDED and not status.is_hopeless:
                yield info
            else:
                self._settle(info, status)
        self._explain_waiting([statuses[each] for each in ids if each in statuses])
        self._submit_held_back()

    async def sleep(self) -> None:
        seconds = self.workflow.remote_execution_settings.seconds_between_status_checks
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and not self._closed.is_set():
            await asyncio.sleep(0.2)

    def cancel_jobs(self, active_jobs: list[Any]) -> None:
        self._closed.set()
        with self._submitting:
            try:
                self._queue().clear()
            except SchedulerError as error:
                notify(f"Jobs may be left ({error}); run: scancel --name {self.run_uuid}")

    def shutdown(self) -> None:
        if not (self._closed.is_set() or self.workflow.remote_execution_settings.immediate_submit):
            self.cancel_jobs([])
        super().shutdown()

    def _queue(self) -> Queue:
        return Queue(self.run_uuid, self._submitted_job_clusters)

    def _require_accepted(self, job: Any) -> None:
        fields = {
            "run_uuid": self.run_uuid,
            "slurm_logfile": "/dev/null",
            "comment_str": "test",
            "account": next(self.get_account_arg(job)),
            "partition": self.get_partition_arg(job),
            "workdir": None,
        }
        command = get_submit_command(job, fields, self.workflow.executor_settings)
        minutes, megabytes = (job.resources.get(key) or 0 for key in ("runtime", "mem_mb"))
        commands.require_accepted(shlex.split(command), minutes, megabytes)

    def _submit(self, job: Any) -> None:
        if self._closed.is_set():
            return
        try:
            for log in _logs_of(job):
                log.unlink(missing_ok=True)
            super().run_job(job)
        except Exception as error:  # The plugin's handler reads `job.rule`, which a group lacks.
            self.report_job_error(SubmittedJobInfo(job), str(error.__context__ or error))

    def _submit_held_back(self) -> None:
        with self._submitting:
            jobs, self._held_back = self._held_back, []
            for job in jobs:
                self.run_job(job)
            is_futile = len(self._held_back) == len(jobs) > 0
            with suppress(SchedulerError):
                is_futile = is_futile and not self._queue().has_jobs_of_user()
            self._futile_polls = self._futile_polls + 1 if is_futile else 0
            if self._held_back:
                self._remind("held", f"SLURM takes no more jobs for now: {self._refusal}")
            if self._futile_polls >= _MOST_FUTILE_POLLS:
                jobs, self._held_back = self._held_back, []
                for job in jobs:
                    cause = f"SLURM kept refusing it: {self._refusal}"
                    self._fail(SubmittedJobInfo(job), cause, is_final=True)

    def _settle(self, info: Any, status: Status | None) -> None:
        """Act on a job that has ended, or will never start."""
        job, number, own_log = info.job, info.external_jobid, info.aux["slurm_logfile"]
        if status is None and all(log.exists() and not cause_in(log) for log in _logs_of(job)):
            status = Status("COMPLETED")
        if status and status.state == "COMPLETED":
            if not self.workflow.executor_settings.keep_successful_logs:
                own_log.unlink(missing_ok=True)
            self._causes.pop(job, None)
            self.report_job_success(info)
            return
        with suppress(SchedulerError):  # It may be pending, or about to be requeued.
            self._queue().cancel(number)
        cause = _cause(number, status, own_log)
        if status and status.state not in _INTERRUPTIONS:
            self._fail(info, cause, is_final=status.is_hopeless)
        elif self._interruptions[job] == _MOST_INTERRUPTIONS:
            self._fail(info, f"{cause}, after {_MOST_INTERRUPTIONS} such ends", is_final=True)
        elif not self._closed.is_set():
            self._interruptions[job] += 1
            notify(f"{_name_of(job)}: {cause}; it is submitted again")
            self.run_job(job)

    def _fail(self, info: Any, cause: str, is_final: bool = False) -> None:
        # A retry may be refused for asking more, so the first cause stays in front.
        first = self._causes.get(info.job, "").partition(_THEN)[0]
        self._causes[info.job] = f"{first}{_THEN}{cause}" if first else cause
        if is_final:  # Asking for more would not help.
            info.job.attempt = info.job.restart_times + 1
        elif info.job.attempt <= info.job.restart_times:
            notify(f"{_name_of(info.job)}: {cause}; it is tried with twice the time and memory")
        super().report_job_error(info, msg=f"{cause}. ")

    def _explain_waiting(self, statuses: list[Status]) -> None:
        is_idle = bool(statuses) and all(each.state == "PENDING" for each in statuses)
        self._pending_polls = self._pending_polls + 1 if is_idle else 0
        if self._pending_polls >= _QUIET_POLLS:
            reasons = ", ".join(sorted({each.reason for each in statuses}))
            self._remind("pending", f"{count_of(len(statuses), 'job')} pending in SLURM: {reasons}")

    def _remind(self, topic: str, text: str) -> None:
        if topic not in self._said or time.monotonic() - self._said[topic] > _REMINDER_SECONDS:
            self._said[topic] = time.monotonic()
            notify(text)


def _members(job: Any) -> list[Any]:
    return list(job) if job.is_group() else [job]


def _logs_of(job: Any) -> list[Path]:
    return [Path(log) for member in _members(job) for log in member.log]


def _name_of(job: Any) -> str:
    return str(job.groupid) if job.is_group() else " ".join([job.name, *job.wildcards])


def _most(jobs: list[Any], resource: str) -> Any:
    return max(jobs, key=lambda job: job.resources.get(resource) or 0)


def _cause(number: str, status: Status | None, own_log: Path) -> str:
    if status is None:
        return f"SLURM has no record of job {number}"
    if status.is_hopeless:
        return f"SLURM cannot start job {number}, of time limit {status.limit}: {status.reason}"
    cause = f"SLURM job {number} ended as {status.state}"
    if status.state == "TIMEOUT":
        return f"{cause}, at its time limit of {status.limit}"
    if status.state == "FAILED":
        return f"{cause} ({status.reason}), see {own_log}"
    return f"{cause} on {status.nodes}" if status.nodes else cause
