"""Where a guess could change a number, the reader stops and asks."""

import numpy as np
import openpyxl
import pandas as pd
import pytest

from regretlab.core.errors import InputError
from regretlab.tables import read_table
from regretlab.tables.totals import without_totals

pytestmark = pytest.mark.filterwarnings("error")
TOP = "name,gain,use\na,7,1\nb,11,2\nc,5,2\n"
ROWS = TOP + "d,20,1\ne,3,4\n"


@pytest.fixture
def read(tmp_path):
    def run(text, skip=(), keep=(), **options):
        (tmp_path / "table.csv").write_text(text)
        table = read_table(tmp_path / "table.csv", **options)
        return without_totals(table, table.columns, skip, keep)

    return run


@pytest.mark.parametrize(
    "text",
    [
        ROWS + "Total gain,46,\n",
        ROWS + "SUM:,46,10\nAverage,9.2,2\n",
        TOP + "North subtotal,23,5\nd,20,1\ne,3,4\nSouth subtotal,23,5\nGrand total,46,10\n",
        ROWS.replace("use\n", "use\nTotal,46,10\n"),
    ],
)
def test_a_total_by_name_and_by_arithmetic_is_set_aside(read, text):
    assert read(text).numbers("gain").tolist() == [7, 11, 5, 20, 3]


@pytest.mark.parametrize(
    ("text", "row"),
    [
        (ROWS + ",46,\n", 7),
        (ROWS + "all,46,3\n", 7),
        (ROWS + ",9.2,2\n", 7),
        (ROWS + "Total,99,99\n", 7),
        (TOP + "north,23,5\nd,20,1\ne,3,4\n", 5),
    ],
)
def test_a_total_by_one_sign_is_asked_about(read, text, row):
    with pytest.raises(InputError, match=f"row {row}: .* skip_row={row}.* keep_row={row}"):
        read(text)
    assert read(text, skip=[row]).numbers("gain").sum() == 46
    assert len(read(text, keep=[row]).frame) == 6


def test_ordinary_tables_are_seldom_asked_about():
    rng, asked = np.random.default_rng(0), 0
    for _ in range(100):
        table = read_table(pd.DataFrame(rng.integers(1, 30, (20, 2)), columns=["gain", "use"]))
        try:
            without_totals(table, table.columns, (), ())
        except InputError:
            asked += 1
    assert asked <= 1


@pytest.mark.parametrize(
    "text",
    [
        "run0,4,9,15\nrun1,5,8,16\n",
        "ann,40,90,150\nbob,45,80,160\n",
        "a.txt,ucb,0,64\na.txt,ts,1,9\n",
    ],
)
def test_a_first_row_like_the_others_is_no_header(read, text):
    with pytest.raises(InputError, match=r"row 1: no header.*header=True"):
        read(text)
    assert len(read(text, header=True).frame) == 1


def test_a_space_within_cells_separates_nothing(read):
    assert read("the buyer,item\nann,Model 3\nbob,Mark 2\n").columns == ["the buyer", "item"]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [("#DIV/0!", "row 2, column 'use': '#DIV/0!' is a spread"), ("=1+1", "cell B2: the formula")],
)
def test_a_workbooks_cell_without_a_value_is_named(tmp_path, cell, cause):
    book = openpyxl.Workbook()
    for row in (["gain", "use"], [1, cell], [2, 3]):
        book.active.append(row)
    book.save(tmp_path / "table.xlsx")
    with pytest.raises(InputError, match=cause):
        read_table(tmp_path / "table.xlsx").numbers("use")
