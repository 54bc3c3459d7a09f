"""Timing trials before a run. The plug-in sleeps, so that a busy machine can only slow it."""

import logging
import re
import threading

from regretlab.pipeline.engine import notices
from regretlab.pipeline.engine.measuring import measure, worth_timing
from regretlab.pipeline.engine.requests import Requests
from regretlab.pipeline.store.costs import estimate_cost
from regretlab.pipeline.study.plan import Timing

UNDECLARED = ("    seconds: 0.01\n", "")


def blocks(work, stage):
    return [job.name.rpartition("/")[2] for job in work.pending if job.stage == stage]


def test_slow_and_large_draws_are_found_out(toy):
    toy.edit(
        'return {"level"',
        "__import__('time').sleep(1e-5 * self.size)\n"
        '        return {"noise": rng.random(4 * self.size), "level"',
        toy.code,
    )
    toy.edit("power: 1}", "power: 1, fault: raise}")
    work, said = toy.prepare(), []
    # With many seeds, one of them is timed at every size.
    timings = measure(
        toy.prepare(seeds=1000).graph.plan, worth_timing(work), toy.out, 1, said.append
    )
    assert timings["toy.growth"].seconds > 0.05
    assert re.search("toy.growth/bad could not be timed.* a planted fault", said[-1])

    toy.run(until=["generate"])
    (draws,) = (job for job in work.timed(timings, toy.folder).pending if job.stage == "generate")
    written = (toy.out / draws.outputs[0]).stat().st_size / 1e6
    assert written > 1 and 0.5 < estimate_cost([draws]).disk_megabytes / written < 2


def test_measured_times_cut_the_blocks_unless_the_study_gives_seconds(toy):
    timings = dict.fromkeys(["toy.growth", "toy.growth/good"], Timing(0, 2.5, 1000, 0))
    declared = toy.prepare().timed(timings, toy.out)
    assert blocks(declared, "generate") == ["0-5", "6-11"]
    assert blocks(declared, "simulate") == ["0-11", "0-11"]
    # The request follows the measurement all the same.
    good = declared.graph.job("simulate", "toy.growth/good/0-11")
    request = Requests(declared.graph).of(good)
    assert request["runtime"] * 60 > 4 * 30 and request["mem_mb"] > 2000
    toy.edit(*UNDECLARED)
    assert blocks(toy.prepare().timed(timings, toy.out), "simulate") == ["0-5", "6-11", "0-11"]


def test_a_local_run_times_only_what_could_be_cut_better(toy):
    assert worth_timing(toy.prepare(), local_cores=16) == []
    toy.edit(*UNDECLARED)
    assert worth_timing(toy.prepare(), local_cores=2) == []
    assert len(worth_timing(toy.prepare(), local_cores=16)) == 2
    assert len(worth_timing(toy.prepare(seeds=1000), local_cores=2)) == 2


def test_only_a_job_that_is_still_running_is_named_as_late(toy, monkeypatch):
    said, heard = [], threading.Event()
    monkeypatch.setattr(notices, "notify", lambda text: (said.append(text), heard.set()))
    monkeypatch.setattr(notices, "_GRACE_SECONDS", -1000)
    jobs, logger = list(toy.prepare().pending), logging.getLogger("snakemake.logging")
    with notices.naming_overruns(jobs):
        for number, job in enumerate(jobs[:2]):
            logger.error("", extra={"event": "job_info", "jobid": number, "log": [job.log]})
        logger.error("", extra={"event": "job_finished", "job_id": 0})
        assert heard.wait(60)
    assert said[-1].startswith("simulate toy.growth/good/0-11 has run for ")
