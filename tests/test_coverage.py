"""The pages on the talks name only what exists, and the map leaves out no claim of a talk."""

import json
import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[1] / "docs"
PAGES = ["coverage.md", "talks.md"]


def named_claims(page):
    return set(re.findall(r"`([a-z]+\.[a-z-]+)`", (DOCS / page).read_text()))


def test_named_claims_exist_and_none_from_a_talk_is_left_out(regretlab):
    origins = {
        entry["claim"]: entry["origin"] for entry in json.loads(regretlab("list", "--json").stdout)
    }
    for page in PAGES:
        assert named_claims(page) - origins.keys() == set()
    from_talks = {claim for claim, origin in origins.items() if origin != "ours"}
    assert from_talks - named_claims("coverage.md") == set()


@pytest.mark.parametrize("page", PAGES)
def test_named_tests_exist(page):
    text = (DOCS / page).read_text()
    links = re.findall(r"\[`(test_\w+)`\]\((\S+?)\)", text)
    assert 0 < len(links) == text.count("`test_")
    assert [name for name, path in links if f"def {name}(" not in (DOCS / path).read_text()] == []
