"""What release 0.1.0 stored, from `regretlab reproduce olp.couriers`, opens whole."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

from regretlab import load_results


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(Path(__file__).with_name("release-0.1.0"), tmp_path / "old")


def test_every_value_and_column_is_there(old):
    results = load_results(old)
    stored = pd.read_parquet(old / "results/tables/olp.parcels.parquet")
    assert results.tables["olp.parcels"].equals(stored) and stored.seed.nunique() == 20
    verdicts = pd.read_parquet(old / "results/verdicts.parquet")
    assert verdicts.verdict.tolist() == ["tight", "violated"]
    pd.testing.assert_frame_equal(results.verdicts[verdicts.columns], verdicts)
    assert "1 of 1 claim and 1 of 1 control as expected" in repr(results)


def test_it_can_be_drawn_and_compared(old, regretlab):
    assert regretlab("figures", "--out", old, "--format", "pdf").returncode == 0
    assert (old / "figures/olp.couriers.pdf").exists()
    assert load_results(old).figure("olp.couriers").axes
    compared = regretlab("compare", old, old)
    assert compared.returncode == 0 and "2 verdicts" in compared.stdout


def test_a_new_run_in_its_folder_keeps_its_tables_and_calls_none_of_it_current(old, toy):
    table = (old / "results/tables/olp.parcels.parquet").read_bytes()
    toy.run(old)
    assert (old / "results/tables/olp.parcels.parquet").read_bytes() == table
    verdicts = pd.read_parquet(old / "results/verdicts.parquet")
    assert set(verdicts.claim[verdicts.status == "current"]) == {"toy.root"}
