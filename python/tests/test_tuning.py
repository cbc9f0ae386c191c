"""Ratings and tuning from Python, and the tuning of a program."""

import sys
from pathlib import Path

import paiju
import pytest

# It passes with a chance that grows as `greed` leaves 0.7, and with any `mood` but `calm`.
MOODY = """
import random
import paiju

def choose(request):
    params, legal = request["params"], request["legal"]
    assert isinstance(params.get("greed", 0.0), float)
    slip = abs(params.get("greed", 0.1) - 0.7) + 0.4 * (params.get("mood") != "calm")
    fits = request["view"]["question"]["type"] != "turn" and request["view"]["seat"] == 1
    willing = fits and random.Random(request["seed"]).random() >= slip
    return next(move for move in legal if (move != "pass") == willing)

paiju.serve(choose)
"""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(paiju.__file__).resolve().parents[1]))


def test_ratings_agree_with_pandas_on_the_rows():
    bots = ["useful-claim", "useful", "shanten-claim", "shanten"]
    results = paiju.compare("mahjong", *bots, duplicate="all", margin=0.5, deals=50, rows=True)
    scores = results.games("mahjong").melt(["config", "index"], var_name="score")
    seats = results.places.query("metric == 'payoff'")
    seats = seats.assign(score="seat_" + seats["place"] + "_score")
    played = scores.merge(seats[["config", "score", "bot"]]).astype({"value": float})
    deals = played.pivot_table("value", "index", "bot")
    leads = deals.sub(deals.mean(axis=1), axis=0)
    ratings = results.ratings.set_index("bot").loc[leads.columns]
    assert list(ratings["rating"]) == pytest.approx(list(leads.mean()))
    assert list(ratings["se"]) == pytest.approx(list(leads.sem()))
    assert list(results.ratings["rank"]) == [1, 2, 3, 4]
    assert set(results.compare["margin"]) == {0.5}


def test_several_opponents_make_a_grid_or_a_field():
    opponents = ["careful:patience=9", "random"]
    grid = paiju.compare("pig-kill", "script", "careful", against=opponents, deals=20)
    field = paiju.compare("pig-kill", "script", "careful", against=opponents, field=True, deals=20)
    assert list(grid.compare["against"].unique()) == opponents
    assert set(field.ratings["against"]) == {"|".join(opponents)}


def test_a_program_is_tuned_over_real_and_listed_values():
    Path("bot.py").write_text(MOODY, encoding="utf-8")
    tuning = paiju.tune(
        "pig-kill",
        "mine",
        vary={"greed": "0.0..1.0", "mood": ["wild", "calm", "=odd"]},
        set={"pigs": 2},
        place="lord-side",
        against="script",
        program={"mine": [sys.executable, "bot.py"]},
        games=8000,
    )
    assert tuning.bot.startswith("mine:greed=0.") and tuning.options == []
    assert set(tuning.trials["mood"]) == {"wild", "calm", "=odd"}
    assert str(tuning.trials["greed"].dtype) == "Float64"
    assert tuning.tuned["start"].isna().all() and set(tuning.compare["bot"]) == {tuning.bot}


def test_tuned_options_can_be_played():
    vary, fixed = {"arrows": range(11)}, {"pigs": 4}
    paiju.tune("pig-kill", vary=vary, set=fixed, target={"turns": "min"}, games=5000, out="out")
    tuning = paiju.load("out")
    assert isinstance(tuning, paiju.Tuning) and tuning.bot is None
    again = paiju.run("pig-kill", set=tuning.options, deals=tuning.summary["n"][0])
    assert again.summary.equals(tuning.summary)
    assert tuning.trials["mean.turns"].dtype == "float64"
