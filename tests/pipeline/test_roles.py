"""Findings, open claims and idle learners, and how the scoreboard counts them."""

import pytest
from matplotlib.text import Text

from regretlab import load_results
from regretlab.pipeline.engine.outcome import exit_status
from regretlab.pipeline.store.evidence import read_rows

CONTROL = "    control: {statement: A linear policy, value: bad.regret}\n"
MORE = """    origin: talk
    idle: bad
  toy.cited: {extends: toy.root, origin: cited, rate: O(n), attained: false}
  toy.fails: {extends: toy.root, rate: O(log n), finding: The wording is too wide.}
  toy.unknown: {extends: toy.root, open: It needs larger sizes.}
"""


def test_each_kind_is_counted_apart_and_an_idle_pass_confirms_nothing(toy):
    toy.edit(CONTROL, MORE)
    toy.run()
    rows = read_rows(toy.out / "results/verdicts.parquet")
    assert [(row.claim, row.role) for row in rows if not row.as_expected] == [
        ("toy.cited", "control")
    ]
    assert [row.verdict for row in rows if row.role == "finding"] == ["violated"]
    assert exit_status(rows) == 1 and exit_status(r for r in rows if r.claim != "toy.cited") == 0
    page = (toy.out / "figures/README.md").read_text()
    assert (
        "| toy | 1 of 2 | 1 | 0 of 1 | none | [toy.fails](#toyfails) | [toy.unknown](#toyunknown) "
        "| [toy.cited](#toycited) |"
    ) in page
    assert "2 of 2 claims, 1 of 1 open claim, 1 of 1 finding and 3 of 4 controls" in page
    texts = [text.get_text() for text in load_results(toy.out).figure("toy.fails").findobj(Text)]
    assert all(words in " ".join(" ".join(texts).split()) for words in ("FINDING", "too wide"))


@pytest.mark.parametrize(
    ("keys", "is_expected"),
    [
        ("rate: O(sqrt(n))\n    finding: It fails.", False),
        ("rate: O(log n)\n    open: Too small.", False),
    ],
)
def test_a_finding_that_holds_and_an_open_claim_that_fails_are_unexpected(toy, keys, is_expected):
    toy.edit("rate: O(sqrt(n))", keys)
    assert toy.judge().as_expected[0] == is_expected
