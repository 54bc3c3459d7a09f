import json
import re
import warnings
from pathlib import Path

import jsonschema
import pytest

from regretlab import RegretlabWarning, load_results
from regretlab.jit import rounds
from regretlab.pipeline.study.documents import Document
from regretlab.pipeline.study.pinning import lasting_address
from regretlab.testing import check_study

ROOT = Path(__file__).parents[2]
FAMILIES = sorted(path.name for path in ROOT.glob("config/starters/*"))


@pytest.mark.parametrize("family", FAMILIES)
def test_a_starter_compiles_as_it_is_and_ends_with_a_verdict(regretlab, toy, family, monkeypatch):
    folder = toy.folder / family
    assert regretlab("new", family, folder).returncode == 0
    assert "exists already" in regretlab("new", family, folder).stderr
    toy.study = folder / "study.yaml"
    (code,) = folder.glob("*.py")
    code.write_text(re.sub(r"# (from regretlab|@compiled)", r"\1", code.read_text()))

    layouts, layout_of = [], rounds.layout_of
    with monkeypatch.context() as patch:
        patch.setattr(
            rounds, "layout_of", lambda run: layouts.append(layout_of(run)) or layouts[-1]
        )
        toy.run()
    assert layouts and None not in layouts
    verdicts = load_results(toy.out).verdicts
    roles = [role for role in verdicts.role if role != "instance"]
    assert verdicts.as_expected.all() and roles == ["claim", "control"]
    assert (toy.out / "figures/mine.comparison.png").exists()
    check_study(toy.study)


@pytest.mark.parametrize(
    ("origin", "address"),
    [
        ({"url": "https://a.test/r", "vcs_info": {"vcs": "git", "commit_id": "c0"}}, "git+{}@c0"),
        ({"url": "https://a.test/r", "archive_info": {"hashes": {"sha256": "d1"}}}, "{}#sha256=d1"),
        ({"url": "https://a.test/r", "archive_info": {}}, None),
        ({"url": "file:///r", "vcs_info": {"vcs": "git", "commit_id": "c0"}}, None),
        ({}, None),
    ],
)
def test_only_an_address_that_others_can_reach_and_trust_is_pinned(origin, address):
    assert lasting_address(origin) == (address and address.format(origin["url"]))


def test_a_repositorys_own_files_are_kept(regretlab, tmp_path):
    (tmp_path / "requirements.txt").write_text("mine\n")
    assert "it should list: ./vendor/regretlab-" in regretlab("new", "olp", tmp_path).stdout
    assert (tmp_path / "requirements.txt").read_text() == "mine\n"
    assert "/results/" in (tmp_path / ".gitignore").read_text()


def test_the_json_schema_accepts_our_studies_and_refuses_a_wrong_key(regretlab):
    validator = jsonschema.Draft202012Validator(json.loads(regretlab("schema").stdout))
    for path in ROOT.glob("config/st*/**/*.yaml"):
        validator.validate(Document(path).data)
    assert not validator.is_valid({"claims": {"a": {"statment": "A."}}})


def test_the_new_problem_in_the_docs_runs(toy):
    page = (ROOT / "docs/extending.md").read_text().partition("## A new problem")[2]
    code, study = (re.search(f"(?s)```{kind}\n(.*?)```", page)[1] for kind in ("python", "yaml"))
    assert len((code + study).splitlines()) < 70
    (toy.folder / "bandit.py").write_text(code)
    toy.study.write_text(study)
    with warnings.catch_warnings(action="error", category=RegretlabWarning):
        assert toy.judge("bandit.regret").as_expected.tolist() == [True, True]
        check_study(toy.study)
