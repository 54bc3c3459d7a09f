"""Each of these fails when the SLURM plugin changes what `engine/slurm/executor.py` relies on.

They need no scheduler. tests/cluster has the same faults on a real one.
"""

import asyncio
import contextlib
import inspect
from pathlib import Path
from unittest.mock import MagicMock

import pytest
import snakemake_executor_plugin_slurm as plugin
import snakemake_executor_plugin_slurm_jobstep as jobstep
from snakemake_interface_common.exceptions import WorkflowError

from regretlab.pipeline.engine.slurm.executor import Executor


@pytest.fixture
def theirs(tmp_path):
    """A stand-in for `self` in the plugin's own methods."""
    made = MagicMock(status_rate_limiter=contextlib.nullcontext(), slurm_logdir=tmp_path)
    made.configure_mock(_status_query_calls=0, _status_query_min_seconds=None)
    made.configure_mock(_status_query_max_seconds=0, _status_query_total_seconds=0)
    made.configure_mock(_preemption_warning=False, next_seconds_between_status_checks=1)
    made.workflow.executor_settings = plugin.ExecutorSettings(status_command="sacct")
    return made


@pytest.mark.parametrize(
    ("answer", "kept"),
    [
        (({"7": "CANCELLED by 0"}, 1), 1),
        (({"7": "PREEMPTED"}, 1), 1),
        (({}, 1), 1),
        ((None, None), 0),
    ],
)
def test_it_still_waits_for_ended_jobs_and_loses_others(theirs, monkeypatch, answer, kept):
    async def query(*_):
        return answer

    async def check():
        job = MagicMock(external_jobid="7", aux={"slurm_logfile": Path()})
        return [each async for each in plugin.Executor.check_active_jobs(theirs, [job])]

    monkeypatch.setattr(plugin, "query_job_status", query)
    monkeypatch.setattr(plugin, "get_min_job_age", lambda: 300)
    assert len(asyncio.run(check())) == kept
    assert not theirs.report_job_error.called and not theirs.report_job_success.called


def test_it_still_reports_no_error_in_submitting_a_group(theirs):
    group = MagicMock(spec=["is_group", "name", "resources"], resources={})
    theirs.get_account_arg.side_effect = WorkflowError("no such account")
    with pytest.raises(AttributeError) as caught:
        plugin.Executor.run_job(theirs, group)
    assert str(caught.value.__context__) == "no such account"


def test_it_still_refuses_an_account_without_accounting(theirs, monkeypatch, tmp_path):
    for name in ("sacctmgr", "sshare"):
        (tmp_path / name).symlink_to("/bin/false")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(WorkflowError, match="sshare"):
        next(plugin.Executor.get_account_arg(theirs, MagicMock()))


def test_its_words_for_a_refusal_are_still_understood(theirs, monkeypatch):
    refusing = "echo 'sbatch: error: AssocMaxSubmitJobLimit' >&2; false"
    monkeypatch.setattr(plugin, "get_submit_command", lambda *_, **__: refusing)
    theirs.configure_mock(_failed_nodes=set(), format_job_exec=lambda job: "")
    plugin.Executor.run_job(theirs, MagicMock(resources={}, wildcards=[]))
    ours = MagicMock(_held_back=[])
    Executor.report_job_error(ours, *theirs._report_job_error_threadsafe.call_args.args)
    assert len(ours._held_back) == 1 and ours._refusal == "AssocMaxSubmitJobLimit"


def test_it_still_gives_a_group_all_the_cores_of_its_node():
    assert jobstep.Executor.cores.fget(None) == "all"


def test_what_is_overridden_and_read_is_still_there():
    overridden = {name for name in vars(Executor) if name[0] != "_"} - {"require_accepted"}
    assert overridden <= set(dir(plugin.Executor))
    source = inspect.getsource(plugin.Executor)
    for name in ("self.run_uuid", "self._submitted_job_clusters", '"slurm_logfile"'):
        assert name in source
