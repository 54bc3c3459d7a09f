"""The search stage, on a problem whose worst case is known."""

import json
import math

import pandas as pd
import pytest

from regretlab.core.errors import InputError, PolicyError
from regretlab.pipeline.showing import lines_about
from regretlab.pipeline.stages import judge
from regretlab.pipeline.stages.envelopes import with_continuation
from regretlab.report.rows import Row
from regretlab.verdicts.judging import judge_rate

# A gap g costs n g exp(-g n^(1 - power)), which peaks at g = n^(power - 1), with n^power / e.
CODE = """
import math

SEEN = []


class Gap:
    def __init__(self, size, gap, colour="green"):
        self.size, self.gap, self.colour = size, gap, colour

    def draw(self, rng):
        return {"level": rng.uniform(0.99, 1.01)}


class Learner:
    def __init__(self, setting, rng, power, dislikes=""):
        self.power, self.dislikes, self.luck = power, dislikes, rng.random()


def trial(instance, drawn, start, world_rng, policy_rng):
    policy, size, gap = start(None, policy_rng), instance.size, instance.gap
    SEEN.append((float(drawn["level"]), world_rng.random(), policy.luck))
    if instance.colour in policy.dislikes:
        raise ZeroDivisionError("a planted fault")
    return {"regret": drawn["level"] * size * gap * math.exp(-gap * size ** (1 - policy.power))}
"""
STUDY = """
experiments:
  toy.growth:
    trial: MODULE.trial
    sweep: {n: {from: 16, to: 4096, points: 6}}
    instances:
      plain: {use: MODULE.Gap, size: $n, gap: $1 / n}
      worst:
        search:
          use: MODULE.Gap
          size: $n
          gap: {search: small}
          colour: {search: option, of: [red, blue]}
        maximise: good.regret
        candidates: 16
        seeds_per_candidate: 1
    algorithms:
      good: {use: MODULE.Learner, power: 0.5}
      bad: {use: MODULE.Learner, power: 0.75}
    seeds: 10
claims:
  toy.root:
    statement: Regret grows like the square root.
    experiment: toy.growth
    value: good.regret
    rate: O(sqrt(n))
"""
CONTROL = "    control: {statement: A slower learner, value: bad.regret}\n"


@pytest.fixture
def gaps(toy):
    toy.code.write_text(CODE)
    toy.study.write_text(STUDY.replace("MODULE", toy.module))
    return toy


def test_the_known_worst_is_found_and_a_control_searches_for_itself(gaps):
    gaps.append(CONTROL)
    rows = gaps.judge()
    assert rows[["role", "instance", "verdict"]].to_numpy().tolist() == [
        ["claim", "worst", "tight"],
        ["instance", "plain", "slack"],
        ["instance", "worst", "tight"],
        ["control", "worst", "violated"],
    ]
    assert rows.curve_values[0][-1] == pytest.approx(64 / math.e, rel=0.05)
    assert "nothing worse was found with 16 starting points" in rows.reason[0]
    assert "gap from 1/size to 1, colour red or blue" in rows.reason[0]
    assert "shrink as n^(-0.25)" in rows.reason[3]
    assert not (gaps.out / "results/counterexamples").exists()
    table = gaps.simulate()
    assert set(table[table.instance == "worst"].algorithm) == {"good", "bad"}
    assert "bounds: gap from" in "\n".join(lines_about("toy.root", gaps.study, gaps.out))


def test_no_stream_that_chose_an_instance_measures_it(gaps):
    gaps.run(until=("search",))
    seen = __import__(gaps.module).SEEN
    choosing = {number for trial in seen for number in trial}
    seen.clear()
    gaps.simulate()
    measuring = {number for trial in seen for number in trial}
    assert (len(choosing), len(measuring)) == (3 * (8 + 4 + 8 + 2), 3 * 24)
    assert choosing.isdisjoint(measuring)


def test_only_what_was_searched_makes_it_search_again(gaps):
    gaps.judge()
    gaps.edit("O(sqrt(n))", "O(n)")
    gaps.edit("seeds: 10", "seeds: 11")
    gaps.edit("power: 0.75", "power: 0.8")
    assert "search" not in {stage for stage, _ in gaps.pending()}
    gaps.judge()
    gaps.edit("power: 0.5", "power: 0.6")
    assert {("search", "toy.growth@worst"), ("simulate", "toy.growth@worst/bad/0-10")} <= {
        *gaps.pending()
    }
    assert ("simulate", "toy.growth@plain/bad/0-10") not in gaps.pending()


def test_tables_are_the_same_bytes_whatever_the_blocks(gaps):
    gaps.simulate()
    gaps.simulate(other := gaps.out.with_name("other"), block_seconds=0.4)
    path = "results/tables/toy.growth.parquet"
    assert (gaps.out / path).read_bytes() == (other / path).read_bytes()


def test_each_value_of_a_grid_is_searched_and_the_counterexample_needs_no_search(gaps):
    gaps.edit("power: 0.5", "power: {grid: [0.5, 0.75]}")
    rows = gaps.judge()
    assert rows.instance.tolist() == ["worst", "plain", "worst"]
    assert (rows.verdict[0], rows.tuning[0]) == ("violated", "power = 0.75")
    assert "Counterexample, at n = 4,096: gap 0.1," in rows.reason[0]
    gaps.study = gaps.out / "results/counterexamples/toy.root.yaml"
    assert "search" not in {stage for stage, _ in gaps.pending()}
    again = gaps.judge("counterexample").loc[0]
    assert again.verdict == "violated"
    assert list(again.curve_values) == list(rows.curve_values[0][-6:])


def test_a_violation_that_only_the_joined_curve_shows_has_a_study_of_all_its_sizes(
    gaps, monkeypatch
):
    def needs_seven_sizes(sizes, *arguments, **options):
        return judge_rate(
            sizes, *arguments, **options | {"threshold": 10 if len(sizes) > 6 else 1e13}
        )

    monkeypatch.setattr(judge, "judge_rate", needs_seven_sizes)
    gaps.edit("power: 0.5", "power: 0.6")
    claim = gaps.judge().loc[0]
    assert claim.verdict == "violated" and claim.reason.startswith("With larger sizes")
    gaps.study = gaps.out / "results/counterexamples/toy.root.yaml"
    again = gaps.judge("counterexample").loc[0]
    assert again.verdict == "violated"
    assert list(again.curve_values) == pytest.approx(list(claim.curve_values), rel=0.1)


def test_a_candidate_that_raises_is_reported_and_prevents_a_pass(gaps):
    gaps.edit("power: 0.5", "power: 0.5, dislikes: blue")
    claim = gaps.judge().loc[0]
    assert claim.verdict == "inconclusive"
    assert "colour blue (ZeroDivisionError: a planted fault)" in claim.reason
    found = pd.read_parquet(gaps.out / "results/worst/toy.growth@worst.parquet")
    colours = found.parameters.map(lambda text: json.loads(text)["colour"])
    assert ((colours == "blue") == (found.kind == "fault")).all()
    gaps.edit("dislikes: blue", "dislikes: blue red")
    with pytest.raises(PolicyError, match="every candidate failed"):
        gaps.judge()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("search: small", "search: smal", "worst > gap: unknown coordinate 'smal'; did you"),
        ("search: small", "search: range", "the key 'between' is missing"),
        ("maximise: good.regret", "maximise: n", "worst > maximise: it must be an expression"),
        ("power: 0.5", "power: {grid: [0.5, 1], minimise: regret}", "give it a plain grid"),
        ("candidates", "candidate", "did you mean 'candidates'"),
    ],
)
def test_a_mistake_is_named_before_any_job(gaps, old, new, message):
    gaps.edit(old, new)
    with pytest.raises(InputError, match=message):
        gaps.prepare()


@pytest.mark.parametrize(
    ("envelope", "later", "joined", "level", "verdict", "mark"),
    [
        ("tight", "violated", "inconclusive", 2, "violated", "From n = 4 on"),
        ("tight", "violated", "violated", 1, "tight", ""),
        ("inconclusive", "inconclusive", "violated", 2, "violated", "With larger sizes"),
        (
            "violated",
            "inconclusive",
            "inconclusive",
            2,
            "violated",
            "not confirmed at larger sizes",
        ),
        (
            "violated",
            "inconclusive",
            "inconclusive",
            1,
            "inconclusive",
            "larger sizes do not bear it out",
        ),
        ("violated", "inconclusive", "violated", 1, "violated", "With larger sizes"),
        ("violated", "tight", "violated", 2, "inconclusive", "larger sizes do not bear it out"),
        ("violated", "tight", "inconclusive", 1, "holds", "only at larger sizes"),
        ("inconclusive", "inconclusive", "tight", 1, "holds", "only at larger sizes"),
        ("inconclusive", "vacuous", "inconclusive", 0, "inconclusive", ""),
    ],
)
def test_larger_sizes_settle_an_envelope(envelope, later, joined, level, verdict, mark):
    def row(outcome, last, **fields):
        names = dict.fromkeys(("claim", "family", "role", "origin", "statement"), "")
        return Row(**names, verdict=outcome, curve_values=[last], curve_claimed=[1], **fields)

    found = with_continuation(
        row(envelope, 1, failed_runs=1),
        row(later, level, against="n", smallest_size=4),
        row(joined, level),
    )
    assert (found.verdict, found.failed_runs) == (verdict, 1) and mark in found.reason


def test_a_fault_beneath_the_honest_worst_case_is_found_at_larger_sizes(gaps):
    gaps.code.write_text(
        CODE.replace('{"regret": drawn', '{"regret": fault or drawn').replace(
            "    SEEN.append",
            '    fault = size / 200 * (instance.colour == "blue")\n    SEEN.append',
        )
    )
    claim = gaps.judge().loc[0]
    assert claim.verdict == "violated" and "colour blue" in claim.reason
    assert claim.curve_values[5] == pytest.approx(4096 / 200)
