import re

import pytest

from regretlab.core.errors import InputError
from regretlab.formulas.expressions import parse_expression
from regretlab.pipeline.store.work import prepare
from regretlab.pipeline.study.catalogue import Catalogue
from regretlab.pipeline.study.schema.claims import Claim
from regretlab.pipeline.study.settings import read_settings
from regretlab.pipeline.study.variables import passed_on

MISTAKES = [
    ("seeds: 12", "seedz: 12", "line 10: experiments > toy.growth > seedz", "did you mean 'seeds'"),
    ("seeds: 12", "seeds: many", "line 10", "expected a valid integer, not 'many'"),
    ("seeds: 12", "seeds: yes", "line 10", "whole number"),
    ("seeds: 12", "seeds: 1e9", "seeds", "1000000"),
    ("seeds: 12", "seeds: 12\n    seeds: 13", "line 11", "given twice"),
    ("seeds: 12", "seeds: 4", "claims > toy.root", "seeds"),
    ("seeds: 12", "seeds: [12", "not valid YAML", "line"),
    ("points: 9", "points: 4", "claims > toy.root", "cannot decide"),
    ("points: 9", "pionts: 9", "sweep > n > pionts", "did you mean 'points'"),
    ("from: 16", "from: 0", "sweep > n", "positive"),
    ("{from: 16, to: 4096, points: 9}", "[4, 8, 2^2]", "sweep > n", "4 comes twice"),
    ("{n: {", "{seed: {", "sweep > seed", "reserved"),
    ("size: $n", "size: $nn", "line 6: experiments > toy.growth > instance > size", "'n'"),
    ("size: $n", "size: $n/0", "instance > size", "inf"),
    ("size: $n", "sise: $n", "instance > sise", "did you mean 'size'"),
    (", size: $n", "", "instance", "needs the parameter 'size'"),
    ("power: 0.5", "power: half", "line 8", "expected a valid number, not 'half'"),
    (".World", ".Wrld", "instance > use", "did you mean 'World'"),
    (".trial", ".trail", "line 4", "did you mean 'trial'"),
    ("trial: toy", "trial: boy", "trial", "did you mean 'toy_"),
    ("good.regret", "good.regert", "line 17: claims > toy.root > value", "did you mean 'regret'"),
    ("good.regret", "god.regret", "value", "did you mean 'good'"),
    ("good.regret", "regret", "value", "did you mean"),
    ("bad.regret", "bad.loss", "line 19: claims > toy.root > control > value", "unknown metric"),
    ("experiment: toy.growth", "experiment: toy.growht", "line 16", "did you mean 'toy.growth'"),
    ("O(sqrt(n))", "O(sqrt(m))", "line 18", "unknown name 'm'"),
    ("O(sqrt(n))", "O(__import__('os'))", "line 18", "rate"),
    ("    rate: O(sqrt(n))\n", "", "claims > toy.root", "exactly one of"),
    ("rate: O(sqrt(n))", "limit: 1", "claims > toy.root", "tolerance"),
    (
        "    statement: Regret grows like the square root.\n",
        "",
        "line 13",
        "'statement' is missing",
    ),
    ("toy.root:", "../root:", "claims", "letters, digits"),
    ("toy.root:", "pricing.private-joint:", "line 13", "taken in pricing-1"),
    ("    seeds: 12", "    extends: pricing.jiont", "extends", "did you mean 'pricing.joint'"),
    ("tags: [mine]", "source: 2024-13-45", "line 15", "no valid date; put it in quotes"),
    ("seeds: 12", "seeds: !!int many", "line 10", "no valid int"),
    ("seeds: 12", "? [a, b]\n    : 1", "line 10", "a key must be a name"),
    ("seeds: 12", "seeds: 12\n    paper: {let: {m: 2}}", "paper > let > m", "reaches neither"),
    ("claims:", "  b: {extends: toy.growth, let: {m: 16}}\nclaims:", "let > m", "reaches neither"),
    ("claims:", "  b: {extends: pricing.horizon, let: {L: 3}}\nclaims:", "let > L", "reaches"),
    ("claims:", "  b: {extends: olp.small-stock, let: {M: 3}}\nclaims:", "let > M", "reaches"),
    ("size: $n", "size: {file: absent.csv}", "instance > size", "cannot read"),
]


@pytest.mark.parametrize(("old", "new", "place", "cause"), MISTAKES)
def test_a_mistake_is_named_with_its_place_before_anything_is_written(toy, old, new, place, cause):
    toy.edit(old, new)
    with pytest.raises(InputError) as error:
        toy.prepare()
    message = str(error.value)
    assert "study.yaml" in message and place in message and cause in message, message
    assert "\n" not in message
    assert not toy.out.exists()


def test_an_unknown_claim_gets_a_suggestion(toy):
    with pytest.raises(InputError, match=r"did you mean 'toy\.root'"):
        toy.prepare(select=["toy.rot"])


def test_a_plug_in_that_cannot_be_imported_is_reported_with_its_line(toy):
    toy.edit("import numpy as np", "import numpy as np\nnp.nothing", toy.code)
    with pytest.raises(InputError, match=r"AttributeError.*toy_\w+\.py, line 3"):
        toy.prepare()


@pytest.mark.parametrize(
    "text",
    [
        "claims: " + "[" * 200 + "]" * 200,
        "a0: &a0 [x, x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(60)),
        "a: &a [*a]",
        "#" * 3_000_000,
        "a0: &a0 [x]\n" + "".join(f"a{i + 1}: &a{i + 1} [*a{i}]\n" for i in range(400)),
    ],
    ids=["deep", "aliases", "cycle", "long", "chain"],
)
def test_an_oversized_study_is_refused(toy, text):
    toy.study.write_text(text)
    with pytest.raises(InputError, match="limit"):
        toy.prepare()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_study_saved_on_windows_gives_the_same_plan(toy, encoding):
    expected = toy.prepare().graph.plan
    toy.study.write_text(toy.study.read_text(), encoding=encoding, newline="\r\n")
    assert toy.prepare().graph.plan == expected


def test_numbers_are_read_as_people_write_them(toy):
    toy.edit("{from: 16, to: 4096, points: 9}", "{from: 1e1, to: 10^6, points: 6}")
    toy.edit("power: 1}", "power: 1e0}")
    experiment = toy.prepare().graph.plan.experiments["toy.growth"][0]
    assert [point["n"] for point in experiment.points] == [10**k for k in range(1, 7)]
    assert experiment.methods["bad"].calls[0]["power"] == 1.0


def test_scales_change_seeds_and_sizes(toy):
    toy.edit("seeds: 12", "seeds: 12\n    paper: {sweep: {n: {from: 16, to: 2^14, points: 11}}}")
    shapes = {}
    for scale in ("smoke", "default", "paper"):
        experiment = toy.prepare(scale=scale).graph.plan.experiments["toy.growth"][0]
        shapes[scale] = experiment.seeds, experiment.points[-1]["n"]
    assert shapes == {"smoke": (3, 64), "default": (12, 4096), "paper": (120, 16384)}


def test_an_extension_adds_algorithms_to_a_built_in_experiment(toy):
    toy.study.write_text(
        "experiments:\n  mine:\n    extends: pricing.horizon\n    let: {eps: 2}\n"
        "    algorithms: {stiff: {use: regretlab.pricing.PrivateLeader, epsilon: $eps, ridge: 9}}"
    )
    experiment = toy.prepare().graph.plan.experiments["mine"][0]
    assert {"private", "stiff"} <= set(experiment.methods)
    assert experiment.methods["private"].calls[0]["epsilon"] == 2


def test_an_override_reaches_the_built_in_instance(toy):
    toy.study.write_text("experiments: {mine: {extends: olp.long-packing, let: {m: 16}}}")
    assert toy.prepare().graph.plan.experiments["mine"][0].instances[0]["resources"] == 16


def test_built_in_experiments_pass_on_every_constant_that_they_declare():
    for name, experiment in Catalogue().experiments.items():
        constants = {
            key for key, text in experiment.let.items() if not parse_expression(text).names
        }
        assert constants <= passed_on(experiment), name


def test_what_an_extension_sets_holds_at_every_scale(toy):
    toy.study.write_text("experiments: {mine: {extends: pricing.epsilon, let: {T: 50}}}")
    assert toy.prepare(scale="paper").graph.plan.experiments["mine"][0].points[0]["T"] == 50


@pytest.mark.parametrize("name", ["queue", "time"])
def test_a_plug_in_hidden_by_another_module_is_named(toy, name):
    toy.code.rename(toy.code.with_stem(name))
    toy.study.write_text(toy.study.read_text().replace(toy.module, name))
    with pytest.raises(InputError, match=f"already has a module named '{name}'"):
        toy.prepare()


def test_names_select_claims_families_and_tags(toy):
    for name in ("toy.root", "toy", "mine"):
        assert toy.prepare(select=[name]).graph.plan.selected_entries == ["toy.root"]


@pytest.mark.parametrize("scale", ["default", "paper"])
def test_every_built_in_claim_passes_the_checks_and_has_a_control(tmp_path, scale):
    entries = prepare(read_settings({"scale": scale}), tmp_path).graph.plan.entries
    assert entries
    assert [
        name for name, entry in entries.items() if len(entry.checks) == 1 and not entry.finding
    ] == []


def test_every_built_in_upper_bound_on_regret_is_tried_with_an_idle_learner():
    unchecked = []
    for name, entry in Catalogue().entries.items():
        if isinstance(entry, Claim) and not (entry.idle or entry.finding):
            check = entry.checks()[0]
            is_upper = check.kind == "at_most" or check.formula.startswith(("O(", "O~", "Theta"))
            metrics = "regret|stage_error" + "|gap" * name.startswith("choice.")
            if is_upper and re.search(rf"\b\w*({metrics})\b", check.value):
                unchecked.append(name)
    # Two say that regret is large, which an idle learner cannot disprove. The third recomputes it.
    assert unchecked == ["greedy.gamma-tight", "greedy.not-robust", "pricing.benchmark"]
