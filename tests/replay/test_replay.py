import itertools
import sys

import numpy as np
import pandas as pd
import pytest

BUYERS = "budget,apples,pears\n5,2,1\n8,3,1\n"
BIDS = "north,south\n8,2\n4,6\n4,4\n"
LIKES = "tea,coffee,juice\n1,0,0\n0,1,0\n0,1,1\n0,0,1\n1,0,1\n0,1,0\n"


@pytest.fixture
def replay(regretlab, tmp_path):
    def run(problem, table, *options):
        path = tmp_path / "table.csv"
        path.write_text(table if isinstance(table, str) else table.to_csv(index=False))
        result = regretlab("replay", problem, path, "--out", tmp_path / "out", *options)
        result.read = lambda name: pd.read_csv(tmp_path / "out" / f"{name}.csv")
        return result

    return run


def hindsight(result):
    assert result.returncode == 0, result.stderr
    return result.read("summary")["mean"][0]


def test_buyers_spend_their_budgets_beside_the_known_optimum(replay, tmp_path):
    result = replay("buyers", BUYERS, "--stock", "1")
    assert hindsight(result) == pytest.approx(8.864060866160)
    rows = result.read("revealed-preference")
    bundles = rows[["bought of apples", "bought of pears"]].to_numpy()
    spent = (rows[["price of apples", "price of pears"]].to_numpy() * bundles).sum(axis=1)
    np.testing.assert_allclose(spent, [5, 8])
    np.testing.assert_allclose(rows.welfare, spent * np.log((bundles * [[2, 1], [3, 1]]).sum(1)))
    assert rows.row.tolist() == [2, 3] and (tmp_path / "out/curves.png").exists()


@pytest.mark.parametrize(
    "table",
    [
        "\ufeffSales, week 3\n\nID;Name;Budget;Apples;Pears\n1;a;5,0;2;1\n\n2;b;8,0;3;1\n",
        "pears\tbudget\tapples\n1\t5\t2\n1\t8\t3\n",
        "name,budget,apples,pears\na,5,2,1\nb,8,3,1\nTotal,13,5,2\n",
    ],
)
def test_a_table_as_people_save_it_gives_the_clean_result(replay, table):
    options = ("--stock", "apples=1", "--stock", "1", "--policy", "static")
    assert hindsight(replay("buyers", table, *options)) == pytest.approx(8.864060866160)


def test_orders_never_oversell_and_stand_beside_the_known_optimum(replay):
    table = "reward,steel,hours\n5,1,2\n4,2,1\n3.5,1,1\n6,3,1\n4.5,1,3\n7,2,2\n"
    orders = np.array([line.split(",") for line in table.split()[1:]], float)
    names = "planner subgradient action-history geometric dynamic-learning primal-rounding"
    policies = (f"--policy={name}" for name in names.split())
    result = replay("orders", table, "--stock", "hours=4.5", "--stock", "steel=5", *policies)
    assert hindsight(result) == pytest.approx(16)
    summary = result.read("summary").set_index("policy")["mean"][1:]
    assert len(summary) == 7 and summary["first-come"] == 12.5
    for policy, revenue in summary.items():
        totals = result.read(policy).accepted.to_numpy() @ orders
        assert totals[0] == revenue and (totals[1:] <= [5, 4.5]).all()


def test_reserves_keep_the_tables_units_whether_wide_or_long(replay):
    result = replay("bids", BIDS, "--levels", "4")
    assert hindsight(result) == 16
    bids, rows = np.array([[8, 2], [4, 6], [4, 4]]), result.read("uniform")
    for row, reserves, revenue in zip(
        bids, rows.iloc[:, 2:4].to_numpy(), rows.revenue, strict=True
    ):
        left = np.where(row >= reserves, row, -1)
        assert revenue == (max(reserves[left.argmax()], left.min()) if left.max() >= 0 else 0)
    long = "auction,bidder,bid\na,north,8\na,south,2\nb,south,6\nb,north,4\nc,north,4\nc,south,4\n"
    assert replay("bids", long, "--levels", "4").read("uniform").revenue.equals(rows.revenue)


@pytest.mark.parametrize(
    "table",
    [
        "AuctionID,north,south\n907,8,2\n13,4,6\n55,4,4\n",
        "auction_id,bidder_id,amount\n1,1,8\n1,2,2\n2,1,4\n2,2,6\n3,1,4\n3,2,4\n",
    ],
)
def test_identifiers_are_never_read_as_bids(replay, table):
    assert hindsight(replay("bids", table, "--levels", "4", "--policy", "uniform")) == 16


def test_a_raised_bid_counts_and_a_column_of_totals_does_not(replay):
    options = ("--levels", "4", "--policy", "uniform")
    long = "sale,who,x\na,p,3\na,q,2\na,p,8\nb,q,6\nb,p,4\nb,q,1\nc,p,4\nc,q,4\n"
    names = ("--arrival", "sale", "--item", "who", "--value", "x")
    assert hindsight(replay("bids", long, *options, *names)) == 16
    assert hindsight(replay("bids", "north,south,Total\n8,2,10\n4,6,10\n4,4,8\n", *options)) == 16


def test_buyers_without_budgets_are_equal_whether_wide_or_long(replay):
    options = ("--stock", "1", "--policy", "static")
    wide = replay("buyers", "name,a,b\nann,3,1\nbob,1,2\n", *options)
    assert hindsight(wide) == pytest.approx(np.log(6)) and "equal budgets" in wide.stdout
    long = "buyer,good,worth\nann,a,3\nbob,b,2\nann,b,1\nbob,a,1\n"
    assert hindsight(replay("buyers", long, *options)) == pytest.approx(np.log(6))


def test_an_order_with_options_is_sold_once(replay):
    options = ("--stock", "9", "--policy", "first-come")
    result = replay("orders", "query,advertiser,bid\na,p,5\na,q,3\nb,q,2\n", *options)
    assert hindsight(result) == pytest.approx(7)
    assert result.read("first-come")["row accepted"].tolist() == [2, 4]
    by_column = "ad_id,reward,p,q\na,5,5,0\na,3,0,3\nb,2,0,2\n"
    assert hindsight(replay("orders", by_column, *options, "--arrival", "ad_id")) == pytest.approx(
        7
    )
    assert "--arrival 'ad_id'" in replay("orders", by_column, *options).stderr


def test_a_column_named_like_a_label_can_be_kept(replay):
    options = ("--slots", "1", "--policy", "uniform", "--keep", "T")
    assert hindsight(replay("likes", "S,T\n1,0\n0,1\n0,1\n", *options)) == 2


def test_valuations_need_no_features(replay):
    table = "valuation\n" + "9\n11\n10\n" * 20
    assert hindsight(replay("valuations", table, "--policy", "private-filter")) == 9 * 60


def test_assortments_sell_to_those_who_like_them(replay):
    likes = pd.DataFrame([line.split(",") for line in LIKES.split()[1:]]).astype(int).to_numpy()
    best = max(likes[:, pair].max(axis=1).sum() for pair in itertools.combinations(range(3), 2))
    result = replay("likes", LIKES.replace("tea", "=tea"), "--slots", "2")
    assert hindsight(result) == best == 5
    rows, names = result.read("uniform"), ["'=tea", "coffee", "juice"]
    for liked, (_, row) in zip(likes, rows.iterrows(), strict=True):
        assert row.sales == max(liked[names.index(row[slot])] for slot in ("slot 1", "slot 2"))
    words = LIKES.replace("1", "Yes").replace("0", "no")
    assert hindsight(replay("likes", words, "--slots", "2", "--policy", "uniform")) == best
    long = "customer,item\n" + "".join(f"c{row},i{item}\n" for row, item in np.argwhere(likes))
    assert hindsight(replay("likes", long, "--slots", "2", "--policy", "uniform")) == best


def test_the_default_seller_learns_unscaled_valuations(replay):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"area": rng.uniform(30, 200, 6000), "floor": rng.integers(9, size=6000)})
    table["valuation"] = 9e4 + 2500 * table.area - 4000 * table.floor + rng.normal(0, 3e4, 6000)
    result = replay("valuations", table, "--epsilon", "2", "--policy", "private-filter")
    rows = result.read("private-filter")
    assert rows.sold.eq(rows.price <= table.valuation).all()
    assert 0.9 < rows.revenue.sum() / hindsight(result) < 1
    assert "not private" in result.stdout


def test_results_are_sorted_with_the_oversold_last_and_the_baseline_always_runs(replay):
    table = "budget,apples,pears\n" + "5,2,1\n8,3,1\n" * 5
    summary = replay("buyers", table, "--stock", "1", "--policy", "paced").read("summary")[1:]
    assert summary.policy.tolist() == ["paced", "static"]
    assert summary.note.tolist() == ["default", "baseline, oversold"]
    assert summary["mean"].is_monotonic_increasing


def test_the_default_policies_for_reserves_ignore_the_unit_of_money(replay):
    bids = pd.DataFrame(np.random.default_rng(0).lognormal(size=(300, 2)), columns=["a", "b"])
    names = ("--policy", "guarded-leader", "--policy", "optimistic")
    plain, cents = (replay("bids", unit * bids, *names).read("summary") for unit in (1, 100))
    assert cents["mean"].tolist() == pytest.approx(100 * plain["mean"])
    assert plain["mean"][1:].is_monotonic_decreasing


def test_a_policy_in_the_current_folder_meets_the_default_and_the_baseline(
    replay, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", sys.dont_write_bytecode)
    (tmp_path / "idea.py").write_text(
        "class Four:\n"
        "    def __init__(self, setting, rng): pass\n"
        "    def choose(self): return [0.5, 0.5]\n"
        "    def observe(self, reward): pass\n"
    )
    result = replay("bids", BIDS, "--policy", "idea.Four")
    totals = result.read("summary")[1:].set_index("policy")["mean"]
    assert len(totals) == 3 and totals["idea.Four"] == 12 and totals["no-reserves"] == 10
    assert "did you mean 'Four'" in replay("bids", BIDS, "--policy", "idea.Fuor").stderr
    assert "another family" in replay("bids", BIDS, "--policy", "regretlab.games.Hedge").stderr


def test_a_sorted_table_is_told_from_a_shuffled_one(replay):
    table = pd.DataFrame({"reward": np.linspace(1, 9, 400), "steel": 1})
    options = ("--stock", "100", "--policy", "first-come")
    assert "order of the rows matters" in replay("orders", table, *options).stdout
    assert (
        "no clear difference"
        in replay("orders", table.sample(400, random_state=1), *options).stdout
    )


def test_shuffles_are_seeded_and_keep_each_arrivals_row(replay):
    def rows(seed):
        options = ("--slots", "1", "--policy", "uniform", "--shuffle", "3", "--seed", seed)
        return replay("likes", LIKES, *options).read("uniform").row.tolist()

    assert rows(1) == rows(1) != rows(2) and sorted(rows(2)) == list(range(2, 8))


@pytest.mark.parametrize(
    ("problem", "table", "options", "message"),
    [
        ("buyers", BUYERS, [], "needs --stock"),
        ("buyers", BUYERS, ["--stock", "apples=1"], "'pears' has no stock"),
        ("buyers", BUYERS, ["--stock", "aples=1"], "did you mean 'apples'"),
        ("buyers", BUYERS, ["--stock", "-1"], "must be positive"),
        ("buyers", BUYERS + "-1,1,1\n", ["--stock", "1"], "row 4: 'budget' must be positive"),
        ("buyers", BUYERS + ",1,1\n", ["--stock", "1"], "row 4: 'budget' is empty"),
        ("buyers", BUYERS + "1,0,0\n", ["--stock", "1"], "row 4: this buyer values no good"),
        ("buyers", BUYERS + "1,two,1\n", ["--stock", "1"], "'two' is not a number"),
        ("buyers", BUYERS, ["--stock", "1", "--policy", "statik"], "did you mean 'static'"),
        ("bids", BIDS, ["--slots", "1"], "--slots does not apply"),
        ("bids", "k,a\n" + "".join(f"{k},1\n" for k in range(12)), [], "like a row number"),
        ("bids", "a,b\n1,no bid\n2,no bid\n3,7\n", [], "row 2, column 'b': 'no bid'"),
        (
            "bids",
            "k,a,b\n" + "".join(f"{900 - k * k},{k % 3},7\n" for k in range(6)),
            [],
            "'k' may",
        ),
        ("bids", "a,b,c\n1,2,3\n9,4,13\n5,1,6\n4,4,8\n", [], "'c' may be a total"),
        ("bids", "sale,who,x\n1,a,5\n1,b,3\n2,a,1\n", [], "--arrival 'sale'"),
        ("buyers", BUYERS.replace("budget", "budgte"), ["--stock", "1"], "may be the budget"),
        ("likes", "user,item\na,tea\nb,tea.\n", ["--slots", "1"], "may be the same"),
        ("bids", "1,2\n3,4\n", [], "no header"),
        ("likes", "a,b\nyes,no\nyse,no\n", ["--slots", "1"], "row 3, column 'a': 'yse'"),
        ("orders", "gain,steel\n1,2\n", ["--stock", "1"], "with --value"),
        ("orders", "reward\tsteel\n1.240\t1\n980\t1\n", ["--stock", "1"], "with --decimal"),
        ("bids", "lot_id,who,x\n1,a,5\n1,b,3\n", [], "'lot_id' repeats"),
        ("orders", "reward,time\n1,2 h\n2,3 h\n", ["--stock", "1"], "quantities such as '2 h'"),
        ("likes", "S,T\n1,0\n0,1\n0,1\n", ["--slots", "1"], "'T' may be a label or data"),
        ("likes", LIKES + "0,5,0\n", ["--slots", "1"], "row 8: 'coffee' must be 0 or 1"),
        ("likes", LIKES, ["--slots", "4"], "only 3 items"),
        ("likes", "customer,item,stars\na,b,1\n", ["--slots", "1"], "whatever its 'stars'"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(
    replay, tmp_path, problem, table, options, message
):
    result = replay(problem, table, *options)
    assert result.returncode == 2 and message in result.stderr, result.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ["summary.csv", "static.csv", "curves.png"])
def test_a_file_of_someone_else_is_left_alone(replay, tmp_path, name):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / name).write_text("mine")
    assert replay("buyers", BUYERS, "--stock", "1").returncode == 2
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["mine"]
