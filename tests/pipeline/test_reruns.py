import json
import os
import shutil

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from regretlab import load_results
from regretlab.core.errors import InputError, RegretlabError

SECOND_CLAIM = """
  toy.linear: {statement: Linear., experiment: toy.growth, value: bad.regret, rate: O(n)}
"""


def stages(pending):
    return {stage for stage, _ in pending}


def simulated(pending):
    return {
        name.split("/", 1)[1]: why for (stage, name), why in pending.items() if stage == "simulate"
    }


def test_file_times_and_location_play_no_part(toy):
    toy.run()
    assert toy.pending() == {}
    os.utime(toy.code, (2e9, 2e9))
    copy = shutil.copytree(toy.out, toy.out.with_name("copy"), copy_function=shutil.copy)
    assert toy.pending() == toy.pending(out=copy) == {}


@pytest.mark.parametrize("file", ["code", "helper"])
def test_an_edit_to_a_plug_in_or_its_helper_reruns_it(toy, file):
    toy.simulate()
    toy.edit("return", "return ", getattr(toy, file))
    assert simulated(toy.pending()) == dict.fromkeys(
        ["good/0-11", "bad/0-11"], f"{getattr(toy, file).name} changed"
    )


def test_an_edit_to_a_data_file_reruns_what_reads_it(toy):
    data = toy.folder / "data.csv"
    data.write_text("1")
    toy.edit("power: 1}", "power: 1, fault: {file: data.csv}}")
    toy.simulate()
    data.write_text("2")
    assert list(simulated(toy.pending())) == ["bad/0-11"]


def test_a_parameter_reruns_only_its_algorithm(toy):
    toy.simulate()
    toy.edit("power: 1}", "power: 0.9}")
    assert simulated(toy.pending()) == {"bad/0-11": "its settings changed (calls)"}


def test_wording_style_and_estimates_rerun_no_simulation(toy):
    toy.run()
    assert stages(toy.pending(figure={"width": 5})) == {"plot", "report"}
    toy.edit("seconds: 0.01", "seconds: 9")
    assert toy.pending() == {}
    toy.edit("square root", "root")
    assert stages(toy.pending()) == {"judge", "plot", "report"}


def test_more_seeds_reuse_the_finished_blocks(toy):
    toy.simulate(block_seconds=0.55)
    toy.edit("seeds: 12", "seeds: 18")
    assert set(simulated(toy.pending(block_seconds=0.55))) == {"good/12-17", "bad/12-17"}
    assert toy.simulate(block_seconds=0.55).equals(toy.simulate(toy.out.with_name("clean")))


def test_asking_for_more_seeds_repeats_none_and_going_back_runs_none(toy):
    toy.simulate()
    assert set(simulated(toy.pending(seeds=40))) == {"good/12-39", "bad/12-39"}
    assert toy.simulate(seeds=40).seed.nunique() == 40
    assert simulated(toy.pending()) == {}


def test_draws_are_made_by_block_and_added_seeds_draw_only_themselves(toy):
    def drawn(**changes):
        return [name for stage, name in toy.pending(**changes) if stage == "generate"]

    # What a draw leaves in its instance must not reach the next.
    toy.edit('return {"level": ', 'self.size += 3\n        return {"level": self.size + ', toy.code)
    whole = toy.simulate(toy.out.with_name("whole"), seeds=18)
    toy.edit("seeds: 12", "seeds: 12\n    draw_seconds: 0.3")
    assert drawn() == ["toy.growth/0-4", "toy.growth/5-9", "toy.growth/10-11"]
    toy.simulate()
    assert drawn(seeds=18) == ["toy.growth/12-16", "toy.growth/17-17"]
    assert toy.simulate(seeds=18).equals(whole)
    assert drawn(seeds=11) == []

    toy.edit("draw_seconds: 0.3", "draw_seconds: 0")
    toy.edit("size: $n", "size: $n + 3")
    toy.simulate(seeds=18)
    assert len(pd.read_parquet(toy.out / "results/instances/toy.growth")) == 18 * 9


def test_code_edited_during_a_job_is_never_stored_as_the_old_code(toy):
    toy.edit("    return 1", "    open(__file__, 'a').write('#')\n    return 1", toy.helper)
    with pytest.raises(RegretlabError, match=f"{toy.helper.name} was edited during the run"):
        toy.simulate()
    assert not list(toy.out.glob("results/runs/*/*/*"))


def test_a_truncated_file_is_made_again(toy):
    expected = toy.simulate()
    for path in toy.out.rglob("*.parquet"):
        path.write_bytes(path.read_bytes()[:-50])
    assert toy.pending()["aggregate", "toy.growth"] == "its file is damaged"
    assert toy.simulate().equals(expected)


@pytest.mark.parametrize("change", [{"scale": "smoke"}, {"seed": 1}])
def test_a_folder_holds_one_scale_and_one_seed(toy, change):
    toy.simulate()
    with pytest.raises(InputError, match="--out"):
        toy.prepare(**change)
    with pytest.raises(InputError, match="--out"):
        toy.prepare(select=["pricing.private-joint"], **change)


@pytest.mark.parametrize(
    "name",
    [
        "figures/toy.root.png",
        "figures/README.md",
        "results/report.html",
        "results/verdicts.csv",
        "results/verdicts.tex",
        "results/plan.json",
        "results/tables/toy.growth.parquet",
        "results/verdicts.parquet",
    ],
)
def test_a_file_of_someone_else_is_never_overwritten(toy, name):
    path = toy.out / name
    path.parent.mkdir(parents=True)
    path.write_text("my notes")
    if name.endswith("verdicts.parquet"):
        pq.write_table(pa.table({"mine": [1]}), path)
    with pytest.raises(InputError, match=f"{name} was not written by regretlab"):
        toy.prepare()


def test_an_unknown_format_version_is_refused_by_name(toy):
    toy.simulate()
    path = toy.out / "results/tables/toy.growth.parquet"
    future = {"regretlab": json.dumps({"format_version": 99})}
    pq.write_table(pq.read_table(path).replace_schema_metadata(future), path)
    with pytest.raises(InputError, match=r"toy\.growth\.parquet has format version 99"):
        toy.prepare()


def test_figures_without_results_count_for_nothing(toy):
    everything = toy.pending()
    toy.run()
    shutil.rmtree(toy.out / "results")
    assert toy.pending() == everything


def test_running_one_claim_keeps_the_others_and_marks_them_when_outdated(toy):
    def statuses():
        rows = pd.read_parquet(toy.out / "results/verdicts.parquet")
        return dict(zip(rows.claim, rows.status, strict=True))

    toy.append(SECOND_CLAIM)
    toy.run(select=["toy.root"])
    toy.run(select=["toy.linear"])
    assert statuses() == {"toy.root": "current", "toy.linear": "current"}
    assert toy.pending() == {}
    toy.edit("O(sqrt(n))", "O(log(n))")
    toy.run(select=["toy.linear"])
    assert statuses() == {"toy.root": "outdated", "toy.linear": "current"}
    assert (
        "1 of 1 claim as expected (1 more outdated)" in (toy.out / "figures/README.md").read_text()
    )
    with pytest.warns(UserWarning, match=r"toy\.root are not current"):
        load_results(toy.out)


def test_a_claim_that_is_no_longer_declared_leaves_the_scoreboard(toy):
    toy.append(SECOND_CLAIM)
    toy.run()
    toy.edit(SECOND_CLAIM, "")
    toy.run()
    assert set(pd.read_parquet(toy.out / "results/verdicts.parquet").claim) == {"toy.root"}


def test_only_blocks_that_the_table_has_run_anew_are_deleted(toy):
    def blocks(algorithm="good"):
        return {path.stem for path in (runs / algorithm).iterdir()}

    runs = toy.out / "results/runs/toy.growth"
    toy.simulate(block_seconds=0.55)
    shutil.copy(runs / "good/0-5.parquet", runs / "good/1-2.parquet")
    (runs / "good/3-4.parquet").write_text("my notes")
    toy.edit("seeds: 12", "seeds: 10")
    toy.edit("      bad: {use: MODULE.Power, power: 1}\n".replace("MODULE", toy.module), "")
    toy.edit("bad.regret", "good.regret * n")
    toy.edit("power: 0.5", "power: 0.4")
    toy.run(until=["generate", "simulate"])
    assert "0-5" in blocks()
    toy.simulate()
    assert blocks() == {"0-9", "6-11", "1-2", "3-4"}
    assert blocks("bad") == {"0-5", "6-11"}


def test_runs_alone_keep_a_folder_to_their_scale(toy):
    toy.run(until=["generate", "simulate"])
    shutil.rmtree(toy.out / "results/instances")
    with pytest.raises(InputError, match="--out"):
        toy.prepare(scale="smoke")


def test_a_plug_in_that_exits_as_it_is_imported_is_an_error(toy):
    toy.edit("import numpy", "raise SystemExit(0)\nimport numpy", toy.code)
    with pytest.raises(InputError, match="raised SystemExit"):
        toy.prepare()


def test_a_file_with_a_damaged_footer_is_made_again(toy):
    expected = toy.simulate()
    for path in (toy.out / "results").rglob("*.parquet"):
        whole = path.read_bytes()
        footer = len(whole) - 8 - int.from_bytes(whole[-8:-4], "little")
        path.write_bytes(whole[:footer] + b"\xff" * 40 + whole[footer + 40 :])
    assert toy.simulate().equals(expected)
