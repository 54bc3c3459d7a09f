"""What SLURM's commands say about requests and jobs."""

import getpass
import re
import shutil
import subprocess
import time
from collections.abc import Collection, Sequence
from typing import NamedTuple

from regretlab.core.errors import InputError, RegretlabError

ENDED = {
    *("COMPLETED", "FAILED", "TIMEOUT", "OUT_OF_MEMORY", "DEADLINE", "REVOKED", "SPECIAL_EXIT"),
    *("CANCELLED", "PREEMPTED", "NODE_FAIL", "BOOT_FAIL"),
}
_SUBMIT_LIMIT = "SubmitJob"
_TEMPORARY = re.compile(f"{_SUBMIT_LIMIT}|timed out|Unable to contact|temporarily|[Tt]ry again")
# A pending job with such a reason will not start, however long it waits.
_HOPELESS = re.compile(
    r"Partition(TimeLimit|NodeLimit|Config)|MaxMemPerLimit|(Assoc|QOS)(Max\w+Per(Job|Node)|Min)|BadConstraints"
    r"|Invalid(Account|QOS)|(Account|QOS)NotAllowed|launch.failed"
)
_TIMEOUT_SECONDS = 60
_CHECK_SECONDS = 8
_CLEARING_SECONDS = 30


class SchedulerError(RegretlabError):
    """A command failed. The message is in its own words."""


class Status(NamedTuple):
    state: str
    reason: str = ""
    nodes: str = ""
    limit: str = ""

    @property
    def is_hopeless(self) -> bool:
        return self.state == "PENDING" and bool(_HOPELESS.match(self.reason))


def require_commands() -> None:
    for name in ("sbatch", "squeue", "scancel", "sinfo", "scontrol"):
        if not shutil.which(name):
            raise InputError(
                f"{name}: command not found; run this on a SLURM cluster's login node, "
                "or leave out --profile"
            )


def require_accepted(command: Sequence[str], minutes: int, megabytes: int) -> None:
    """Have SLURM test an `sbatch` command that asks for so much. Nothing is submitted."""
    refusal = f"SLURM refuses a job of {minutes} min and {megabytes} MB"
    try:
        answer = _run([*command, "--test-only", "--wrap", "true"], _CHECK_SECONDS).stderr
    except SchedulerError as error:
        if _SUBMIT_LIMIT in str(error):  # The run waits for room.
            return
        raise InputError(f"{refusal}: {error}") from None
    # By default SLURM takes a job beyond its partition's limits, and never starts it. A quality of
    # service may lift them, and another cluster has its own.
    chosen = re.search(r"in partition (\S+)", answer)
    is_plain = not any(word.startswith(("--qos", "--clusters")) for word in command)
    if chosen and is_plain and (limit := _limit_passed(chosen[1], minutes, megabytes)):
        raise InputError(
            f"{refusal}: the partition {chosen[1]} has {limit}; "
            "choose another --partition, or lower --block-seconds"
        )


def is_temporary(message: str) -> bool:
    """Whether a refusal may pass by itself."""
    return bool(_TEMPORARY.search(message))


def in_one_line(message: str) -> str:
    lines = (re.sub(r"^(\w+: error: )+", "", line.strip()) for line in message.splitlines())
    return "; ".join(dict.fromkeys(filter(None, lines)))


class Queue:
    """The jobs of one run, which all have its name."""

    def __init__(self, name: str, clusters: Collection[str] = ()) -> None:
        self._name = f"--name={name}"
        self._where = [f"--clusters={','.join(clusters)}"] if clusters else []

    def statuses(self, wanted: Collection[str]) -> dict[str, Status]:
        """A job that SLURM has forgotten is left out."""
        found = self._listed(self._name, "--states=all")
        # The controller drops a job some minutes after its end, and the accounts may keep it.
        if (missing := set(wanted) - found.keys()) and shutil.which("sacct"):
            columns = "--format=JobID,State,Reason,NodeList,Timelimit"
            command = ["sacct", "-X", "--noheader", "--parsable2", columns, *self._where]
            try:
                found |= _parsed(_run([*command, f"--jobs={','.join(missing)}"]).stdout)
            except SchedulerError:
                return found
        # The accounts lag behind, but a job that has left the controller has ended.
        return {
            job: each for job, each in found.items() if job not in missing or each.state in ENDED
        }

    def has_jobs_of_user(self) -> bool:
        return bool(self._listed(f"--user={getpass.getuser()}"))

    def cancel(self, job: str) -> None:
        _run(["scancel", *self._where, job])

    def clear(self) -> None:
        """Cancel every job, and give those that run a moment to end."""
        deadline = time.monotonic() + _CLEARING_SECONDS
        _run(["scancel", *self._where, self._name])
        while self._listed(self._name) and time.monotonic() < deadline:
            time.sleep(0.5)

    def _listed(self, *choice: str) -> dict[str, Status]:
        options = ["--all", "--array", "--noheader", "--format=%i|%T|%r|%N|%l"]
        return _parsed(_run(["squeue", *options, *self._where, *choice]).stdout)


def _limit_passed(partition: str, minutes: int, megabytes: int) -> str | None:
    shown = _run(["scontrol", "--all", "show", "partition", partition], _CHECK_SECONDS).stdout
    if longest := re.search(r"\bMaxTime=(?:(\d+)-)?(\d+):(\d+):\d+", shown):
        days, hours, rest = map(int, longest.groups("0"))
        if minutes > (24 * days + hours) * 60 + rest:
            return longest[0]
    largest = re.search(r"\bMaxMemPerNode=(\d+)", shown)
    return largest[0] if largest and megabytes > int(largest[1]) else None


def _parsed(table: str) -> dict[str, Status]:
    rows = (line.split("|") for line in table.splitlines() if line.count("|") == 4)
    # sacct writes "CANCELLED by 0".
    return {job.strip(): Status(state.split()[0], *rest) for job, state, *rest in rows}


def _run(
    command: Sequence[str], seconds: float = _TIMEOUT_SECONDS
) -> subprocess.CompletedProcess[str]:
    try:
        # In a session of its own, a second Ctrl-C cannot stop it.
        ended = subprocess.run(
            command, capture_output=True, text=True, timeout=seconds, start_new_session=True
        )
    except subprocess.TimeoutExpired:
        raise SchedulerError(f"{command[0]} gave no answer in {seconds} s") from None
    if ended.returncode:
        raise SchedulerError(in_one_line(ended.stderr or ended.stdout))
    return ended
