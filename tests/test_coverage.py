"""The pages on the talks name only claims and tests that exist."""

import json
import re
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"
TEXT = (DOCS / "coverage.md").read_text() + (DOCS / "talks.md").read_text()


def test_named_claims_exist(regretlab):
    claims = {entry["claim"] for entry in json.loads(regretlab("list", "--json").stdout)}
    named = set(re.findall(r"`([a-z]+\.[a-z-]+)`", TEXT))
    assert named
    assert named - claims == set()


def test_named_tests_exist():
    links = re.findall(r"\[`(test_\w+)`\]\((\S+?)\)", TEXT)
    assert 0 < len(links) == TEXT.count("`test_")
    assert [name for name, path in links if f"def {name}(" not in (DOCS / path).read_text()] == []
