import gzip

import numpy as np
import pandas as pd
import pytest

from regretlab.core.errors import InputError
from regretlab.tables import limits, read_table

pytestmark = pytest.mark.filterwarnings("error")
CLEAN = "n,seed,value\n64,0,1.5\n1024,0,-2.25\n2048,1,3000.125\n"
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
EXPECTED = [[64, 1024, 2048], [1.5, -2.25, 3000.125]]


def read(tmp_path, content, name="runs.csv", **options):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_table(path, **options)


def numbers(table):
    return [table.numbers(table.column(name)).tolist() for name in ("n", "value")]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        GERMAN,
        GERMAN.replace("1024", "1.024").replace("3000", "3.000"),
        "sep=;\n" + GERMAN,
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        "# " + CLEAN.replace(",", "   "),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.upper(),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("\n", ",\n"),
        "Regret, March 2024\n\n" + CLEAN,
        "Results,,\nExported,2024,\n" + CLEAN,
        CLEAN.replace("1024", '"1,024"').replace("-", "−"),
        CLEAN.replace("2048", "n,seed,value\n2048"),
    ],
)
def test_text_as_people_save_it(tmp_path, text):
    assert numbers(read(tmp_path, text)) == EXPECTED


def test_other_formats(tmp_path):
    frame = pd.DataFrame({"n": EXPECTED[0], "value": EXPECTED[1]})
    frame.set_index("n").to_parquet(tmp_path / "runs.parquet")
    frame.to_excel(tmp_path / "runs.xlsx", index=False, startrow=2, startcol=1)
    for source in (frame, frame.set_index("n"), tmp_path / "runs.parquet", tmp_path / "runs.xlsx"):
        assert numbers(read_table(source)) == EXPECTED
    assert numbers(read(tmp_path, gzip.compress(CLEAN.encode()), "runs.csv.gz")) == EXPECTED


def test_a_workbook_with_two_tables_needs_a_choice(tmp_path):
    path = tmp_path / "runs.xlsx"
    with pd.ExcelWriter(path) as workbook:
        for sheet, value in (("old", 1), ("new", 2)):
            pd.DataFrame({"n": [1], "value": [value]}).to_excel(workbook, sheet_name=sheet)
    with pytest.raises(InputError, match="old, new with sheet="):
        read_table(path)
    assert numbers(read_table(path, sheet="new")) == [[1], [2]]


def test_notes_say_what_was_set_aside(tmp_path):
    table = read(tmp_path, "Title\n" + GERMAN.replace("\n1024", "\n\n1024"))
    table.numbers("value")
    assert table.notes == [
        "Read text separated by semicolons.",
        "Took row 2 as the header, and set aside the text above it.",
        "Set aside 1 empty row (row 4).",
        "Read commas as decimal marks.",
    ]


def test_an_ambiguous_mark_is_not_guessed(tmp_path):
    text = "n;value\n1.024;3\n2.048;4\n"
    with pytest.raises(InputError, match=r"row 2, column 'n': '1.024' may be a decimal"):
        numbers(read(tmp_path, text))
    assert numbers(read(tmp_path, text, decimal=","))[0] == [1024, 2048]
    assert numbers(read(tmp_path, text, decimal="."))[0] == [1.024, 2.048]


def test_missing_values_and_labels(tmp_path):
    table = read(tmp_path, "name,value\nNA,1\n01 ,n/a\n1,\n01,2\n")
    np.testing.assert_equal(table.numbers("value"), [1, np.nan, np.nan, 2])
    assert list(table.labels("name")) == ["NA", "01", "1", "01"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no rows"),
        ("n,value\n", "no rows"),
        ("a,1.5\nb,2.5\n", "row 1: no header"),
        ("n,n\n1,2\n", "two columns are named 'n'"),
        (CLEAN.replace("-2.25", "oops"), "row 3, column 'value': 'oops' is not a number"),
        (CLEAN.replace("-2.25", "-2,25"), "row 3: more cells"),
        (CLEAN + "1,1,1\n" * 300 + "1,1,1,5\n", "line 305"),
        (GERMAN.replace("-2,25", "-2.25"), "another decimal mark"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (CLEAN.replace("value", "valeu"), "did you mean 'valeu'"),
    ],
    ids=lambda value: repr(value)[:25],
)
def test_errors_name_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        numbers(read(tmp_path, content))


@pytest.mark.parametrize("name", ["runs.parquet", "runs.xlsx", "runs.csv.gz", "runs.xls"])
def test_a_file_that_is_not_what_its_name_says(tmp_path, name):
    with pytest.raises(InputError, match="cannot"):
        read(tmp_path, CLEAN, name)


def test_the_limit_on_cells(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CELLS", 8)
    with pytest.raises(InputError, match="limit of 8 cells"):
        read(tmp_path, CLEAN)
