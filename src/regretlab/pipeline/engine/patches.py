"""Every use of Snakemake's internals, as they are in version 9.27.

tests/pipeline/test_patches.py fails if one of them goes, or is no longer needed.
"""

import dataclasses
from collections.abc import Callable, Iterable
from typing import Any


def force(workflow: Any, outputs: Iterable[str]) -> None:
    """Have the job with these outputs run. A rule has no way to say that it is stale."""
    workflow.dag.forcefiles.update(outputs)


def is_forced(workflow: Any, outputs: tuple[str, ...]) -> bool:
    """Whether an option such as --forcerun names this job, or its rule under any name."""
    dag = workflow.dag
    by_rule = any(rule.is_producer(outputs[0]) for rule in dag.forcerules)
    return by_rule or not dag.forcefiles.isdisjoint(outputs)


def has_prefix(workflow: Any) -> bool:
    """Whether the rules are imported by a `module` that moves their files."""
    return bool(workflow.modifier.path_modifier.modify("results") != "results")


def add_handlers(
    workflow: Any,
    on_start: Callable[[], None],
    on_success: Callable[[], None],
    on_error: Callable[[], None],
    on_return: Callable[[], None],
) -> None:
    """Run these before the main Snakefile's own handlers, and `on_return` even if no job ran.

    Snakemake ignores the handlers of a `module`, and keeps only the last one of each kind.
    """
    execute = workflow.execute

    def before(ours: Callable[[], None], theirs: Callable[[Any], None]) -> Callable[[Any], None]:
        def both(log: Any) -> None:
            ours()
            theirs(log)

        return both

    def execute_with_handlers(*arguments: Any, **options: Any) -> Any:
        workflow._onstart = before(on_start, workflow._onstart)
        workflow._onsuccess = before(on_success, workflow._onsuccess)
        workflow._onerror = before(on_error, workflow._onerror)
        result = execute(*arguments, **options)
        on_return()
        return result

    workflow.execute = execute_with_handlers


def before_execution(workflow: Any, action: Callable[[str, bool], type | None]) -> None:
    """Call `action` before the DAG is built, with the executor's name and whether it is local.

    A Snakefile is read before the executor is known. The action may return a class to replace it.
    """
    execute = workflow.execute

    def execute_after_action(*, executor_plugin: Any, **options: Any) -> Any:
        if replacement := action(executor_plugin.name, executor_plugin.common_settings.local_exec):
            executor_plugin = dataclasses.replace(executor_plugin, executor=replacement)
        return execute(executor_plugin=executor_plugin, **options)

    workflow.execute = execute_after_action


def executor_of(workflow: Any) -> Any:
    return workflow.scheduler._executor


def set_cores(workflow: Any, cores: int) -> None:
    """The SLURM plugin 2.8 starts a group with `--cores all`, whatever it was allotted."""
    workflow.register_resource("_cores", cores)


def lift_default_rate_limit(workflow: Any) -> None:
    """Under a limit on jobs per second, each job that ends leaves a timer that wakes the scheduler
    every second, and a few hundred of them keep a core busy. No option removes the limit.
    """
    limit = workflow.scheduling_settings.max_jobs_per_timespan
    if limit and (limit.max_jobs, limit.timespan) == (100, 1):
        workflow.scheduler.job_rate_limiter = None


def choose_among_few(workflow: Any) -> None:
    """Whenever a job ends, the scheduler weighs all that are ready, which takes quadratic time.

    Its option for a sample cannot follow the number of cores, and too small a one leaves them idle.
    """
    if not workflow.scheduler.subsample:
        workflow.scheduler.subsample = 32 + 2 * workflow.scheduler.resources["_cores"]
