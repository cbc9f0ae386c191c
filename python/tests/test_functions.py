"""Python functions as bots, and programs that answer in batches."""

import json
import os
import signal
import sys
import threading
import time
import traceback
from collections import Counter
from pathlib import Path

import numpy as np
import paiju
import pytest

BATCH_PROGRAM = """
import json, sys

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print(json.dumps({"type": "ready", "tables": json.loads(sys.argv[1])}), flush=True)
        continue
    acts = [each for each in message["messages"] if each["type"] == "act"]
    with open("batches.jsonl", "a") as log:
        log.write(json.dumps([[m["type"], m["table"], m["seat"]] for m in message["messages"]]) + "\\n")
    actions = [act["legal"][(act["seed"] + len(act["events"])) % len(act["legal"])] for act in acts]
    FAULT
    print(json.dumps({"actions": actions}), flush=True)
"""
PROGRAM = """
import paiju
paiju.serve(lambda act: act["legal"][(act["seed"] + len(act["events"])) % len(act["legal"])])
"""


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def choose(act):
    return act["legal"][(act["seed"] + len(act["events"])) % len(act["legal"])]


def choose_all(acts):
    return map(choose, acts)


def first_legal(obs, mask):
    return mask.argmax(axis=1)


def batch_program(tables, fault="pass"):
    source = BATCH_PROGRAM.replace("FAULT", fault)
    return {"mine": [sys.executable, "-c", source, json.dumps(tables)]}


def csv_files(results):
    files = {path.name: path.read_bytes() for path in results.folder.glob("*.csv")}
    assert files
    return files


def notes(raised, capsys):
    """What a user is shown of an exception. Python 3.10 has no notes, so they are printed there."""
    return "".join(traceback.format_exception(raised.value)) + capsys.readouterr().err


@pytest.mark.parametrize(
    ("game", "keywords"),
    [
        ("pig-kill", {"set": {"pigs": [3, 5]}}),
        ("baohuang", {"set": {"rules": "rizhao"}, "place": "crown"}),
        ("mahjong", {"duplicate": True}),
    ],
)
def test_a_strategy_gives_the_same_bytes_however_it_is_brought(game, keywords):
    def files(bot="mine", **more):
        results = paiju.compare(game, "random", bot, deals=12, rows=True, **keywords, **more)
        return csv_files(results)

    expected = files(program={"mine": [sys.executable, "-c", PROGRAM]})
    assert files(paiju.Bot(choose)) == expected
    for batch, threads in [(1, 2), (5, 3), (256, 1)]:
        assert files(paiju.Bot(choose_all, batch=batch), threads=threads) == expected
    assert files(program=batch_program(5)) == expected


def test_a_bot_plays_1a2b_and_a_policy_cannot():
    bot = paiju.Bot(lambda acts: ["01" if act["seed"] % 2 else "10" for act in acts], batch=4)
    assert paiju.run("1a2b", deals=9, set={"length": 2, "symbols": 2}, bot=bot).complete
    with pytest.raises(paiju.BadInputError, match="1a2b has no observations"):
        paiju.run("1a2b", deals=9, bot=paiju.Policy(first_legal))


@pytest.mark.parametrize(("batch", "most_open"), [(None, 1), (8, 8 * 3)])
def test_a_function_is_called_here_and_never_has_a_deal_open_twice(batch, most_open):
    asked, ends, sizes, open_counts = {}, Counter(), [], []

    def one(act):
        assert threading.current_thread() is threading.main_thread()
        key, number = (act["table"], act["seat"]), int(act["id"].rpartition(".")[2])
        assert number == asked.get(key, 0) + 1
        asked[key] = number
        open_counts.append(len({table for table, _ in asked}))
        return choose(act)

    def several(acts):
        sizes.append(len(acts))
        return [one(act) for act in acts]

    def end(message):
        asked.pop((message["table"], message["seat"]), None)
        ends[message["options"]["strikes"]] += 1

    bot = paiju.Bot(several if batch else one, batch=batch, end=end)
    paiju.run("pig-kill", deals=30, set={"strikes": range(20, 26)}, bot=bot, threads=3)
    assert ends == dict.fromkeys(range(20, 26), 30 * 5) and not asked
    assert max(open_counts) <= most_open and max(sizes, default=None) == batch


def test_a_program_gets_full_batches_and_every_end():
    paiju.run("mahjong", deals=40, bot={2: "mine"}, program=batch_program(16), threads=1)
    batches = [json.loads(line) for line in Path("batches.jsonl").read_text().splitlines()]
    assert max(sum(kind == "act" for kind, *_ in batch) for batch in batches) == 16
    ends = [table for batch in batches for kind, table, _ in batch if kind == "end"]
    assert sorted(ends) == list(range(40))


@pytest.mark.parametrize(
    ("tables", "fault", "message"),
    [
        (0, "pass", "asked for 0 tables: ask for 1 to 65,536"),
        ("many", "pass", 'asked for "many" tables'),
        (4, "actions += ['pass']", "2 actions for a batch of 1 question"),
        (4, "actions = 'pass'", "not an answer like"),
        (4, "len(acts) > 1 and sys.exit(3)", "exited"),
        (4, "print(json.dumps({'actions': actions}))", "answers"),
    ],
)
def test_a_batch_that_goes_wrong_stops_the_run_under_any_rules(tables, fault, message):
    program = batch_program(tables, fault)
    with pytest.raises(paiju.PaijuError, match=message):
        paiju.run("mcr", deals=20, set={"faults": "penalty"}, bot={1: "mine"}, program=program)


@pytest.mark.filterwarnings("ignore::paiju.PaijuWarning")
def test_an_illegal_move_in_a_batch_costs_only_its_own_game():
    def cheat(acts):
        return ["win" if act["table"] % 4 == 1 else choose(act) for act in acts]

    results = paiju.run(
        "mcr", deals=20, set={"faults": "penalty"}, bot={1: paiju.Bot(cheat, batch=8)}, rows=True
    )
    assert list(results.games("mahjong-official").query("fault == 1")["index"]) == [1, 5, 9, 13, 17]


def test_a_seeded_policy_repeats_with_any_batch_size():
    def any_legal(obs, mask, seed):
        picks = seed % mask.sum(axis=1).astype(np.uint64)
        return (mask.cumsum(axis=1) > picks[:, None].astype(np.int64)).argmax(axis=1)

    def files(batch, seed=1):
        policy = paiju.Policy(any_legal, batch=batch, seeded=True)
        return csv_files(paiju.run("mahjong", deals=30, bot=policy, rows=True, seed=seed))

    assert files(1) == files(7) == files(2000) != files(7, seed=2)


@pytest.mark.filterwarnings("ignore:.*cut off")
def test_batches_may_be_larger_than_a_block_of_deals():
    sizes = []
    policy = paiju.Policy(lambda obs, mask: sizes.append(len(obs)) or mask.argmax(1), batch=3000)
    paiju.run("pig-kill", deals=4000, set={"max_turns": 20, "pigs": 2}, bot=policy, threads=1)
    assert max(sizes) == 3000


@pytest.mark.parametrize("batch", [None, 4])
def test_an_exception_comes_out_with_its_deal_and_the_run_continues(batch, capsys):
    def fragile(act):
        return choose(act) if act["table"] != broken else 1 / 0

    bot = paiju.Bot((lambda acts: map(fragile, acts)) if batch else fragile, batch=batch)
    keywords = {"deals": 120, "bot": {1: bot}, "threads": 1, "rows": True}
    broken = 119
    with pytest.raises(ZeroDivisionError) as raised:
        paiju.run("mahjong", out="out", **keywords)
    shown = notes(raised, capsys)
    assert "in fragile" in shown and "119" in shown.partition("The bot mine failed in")[2]
    with pytest.warns(paiju.PaijuWarning, match="partial"):
        assert 0 < paiju.load("out").summary["n"].max() < 120
    broken = None
    continued = paiju.run("mahjong", out="out", **keywords)
    assert csv_files(continued) == csv_files(paiju.run("mahjong", **keywords))


def test_force_keeps_the_old_results_if_the_function_fails_at_once():
    old = csv_files(paiju.run("mahjong", deals=5, out="out"))
    with pytest.raises(KeyError):
        paiju.run("mahjong", deals=5, bot=paiju.Bot(lambda act: act["x"]), out="out", force=True)
    assert csv_files(paiju.load("out")) == old


@pytest.mark.parametrize(
    ("bot", "error", "message"),
    [
        (paiju.Bot(lambda act: None), TypeError, "action's text, not None"),
        (paiju.Bot(lambda act: "fold"), paiju.PaijuError, "deal 0.*'fold', which is not legal"),
        (paiju.Bot(lambda acts: "pass", batch=2), TypeError, "a list of actions"),
        (paiju.Bot(lambda acts: [], batch=2), paiju.PaijuError, "1 requests, and returned 0"),
        (paiju.Bot(choose, end=lambda message: 1 / 0), ZeroDivisionError, "division"),
        (paiju.Policy(lambda obs, mask: mask), paiju.PaijuError, r"\(1, 269\), and need \(1,\)"),
        (paiju.Policy(lambda obs, mask: [0.0]), paiju.PaijuError, "float64, and must be integers"),
        (
            paiju.Policy(lambda obs, mask: [0] * len(obs)),
            paiju.PaijuError,
            r"deal 0.*0 \(pass\) is masked",
        ),
        (
            paiju.Policy(lambda obs, mask: [-1] * len(obs)),
            paiju.PaijuError,
            "there is no action -1",
        ),
        (paiju.Policy(lambda obs, mask: (obs, mask)), paiju.PaijuError, "a tuple of arrays"),
        (paiju.Bot(choose, name="random"), paiju.BadInputError, "random"),
        (paiju.Bot(choose, name="my bot"), paiju.BadInputError, "cannot name a bot"),
        ([paiju.Bot(choose), paiju.Bot(len)], paiju.BadInputError, "two bots are called mine"),
    ],
)
def test_a_wrong_answer_or_bot_is_named(bot, error, message):
    with pytest.raises(error, match=message) as raised:
        paiju.run("mahjong", deals=3, bot=bot, threads=1)
    assert "paiju replay" not in str(raised.value)


def test_bad_arguments_are_refused_in_this_process_too():
    with pytest.raises(paiju.BadInputError, match=r"'-5'.*whole number[^\n]*\Z"):
        paiju.run("pig-kill", deals=-5, bot=paiju.Bot(choose))
    with pytest.raises(paiju.BadInputError, match="batch cannot be 65537"):
        paiju.Policy(first_legal, batch=65537)
    with pytest.raises(TypeError, match="takes a function"):
        paiju.Bot("script")
    for value in (None, float("inf"), {"a": 1}, [1, None]):
        with pytest.raises(TypeError, match="a parameter is text"):
            paiju.Bot(choose, params={"x": value})
    with pytest.raises(paiju.BadInputError, match="where it is seated"):
        paiju.run("mahjong", bot="mine", program={"mine": paiju.Bot(choose, params={"x": 1})})


def test_numpy_values_arrive_as_plain_ones():
    heard, params = [], {"on": np.False_, "heat": np.float32(0.5)}
    bot = paiju.Bot(choose, params=params, end=lambda end: heard.append(end["params"]))
    paiju.run("mahjong", deals=1, bot={1: bot})
    assert heard == [{"on": False, "heat": 0.5}]


@pytest.mark.skipif(sys.platform == "win32", reason="there the signal ends the process")
def test_ctrl_c_ends_the_playouts_that_it_abandons():
    timer = threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT])
    bot = paiju.Bot(choose, end=lambda end: timer.ident or timer.start())
    with pytest.raises(KeyboardInterrupt):
        paiju.review("mahjong", bot={1: bot}, playouts=2_000_000, threads=2)
    time.sleep(0.2)
    start = time.process_time()
    time.sleep(0.5)
    assert time.process_time() - start < 0.1


@pytest.mark.skipif(sys.platform == "win32", reason="there the signal ends the process")
@pytest.mark.parametrize("is_stuck", [False, True])
def test_ctrl_c_saves_the_work(is_stuck):
    def interrupted(act):
        if act["table"] == 50 and not timer.ident:
            timer.start()
            threading.Event().wait(60 if is_stuck else 0)
        return choose(act)

    timer = threading.Timer(0.05, os.kill, [os.getpid(), signal.SIGINT])
    with pytest.raises(KeyboardInterrupt, match="results in out are partial"):
        paiju.run("mahjong", deals="1e9", bot={1: paiju.Bot(interrupted)}, out="out", threads=1)
    with pytest.warns(paiju.PaijuWarning, match="partial"):
        assert paiju.load("out").summary["n"].max() > 0


def test_parameters_reach_functions_in_grids_and_in_tune():
    def keen(obs, mask, eagerness):
        last = mask.shape[1] - 1 - mask[:, ::-1].argmax(axis=1)
        return last if eagerness > 5 else mask.argmax(axis=1)

    grid = paiju.Policy(keen, params={"eagerness": [0, 9]})
    wins = paiju.run("pig-kill", deals=200, bot={"rebels": grid}).summary
    low, high = wins.query("metric == 'rebel_win'").sort_values("eagerness")["mean"]
    assert low < high
    start = paiju.Policy(keen, params={"eagerness": 0})
    tuned = paiju.tune(
        "pig-kill",
        start,
        vary={"eagerness": range(10)},
        against="script",
        place="rebels",
        games=2000,
    )
    assert int(tuned.bot.removeprefix("mine:eagerness=")) > 5


def test_functions_play_in_reviews_sweeps_and_with_less_luck(scratch, capfd):
    bot = paiju.Bot(choose_all, batch=8)
    keywords = {"place": 1, "deals": 2, "playouts": 8}
    moves = paiju.review("mahjong", bot={1: bot}, **keywords).moves
    folder = paiju.run("mahjong", bot={1: bot}, deals=2).folder
    assert len(moves) > 5 and moves.equals(
        paiju.review(folder, program={"mine": bot}, **keywords).moves
    )
    file = scratch.write("s.toml", 'deals = 5\n[[run]]\ngame = "mahjong"\nbot = "net"\n')
    assert paiju.sweep(file, program={"net": paiju.Policy(first_legal)}).complete
    luck = paiju.compare("mahjong", "useful", bot, less_luck=4, deals=3, place=1).compare
    assert luck["diff"].iloc[-1] < 0
    assert capfd.readouterr().out == ""


def test_an_edited_function_continues_with_a_warning():
    paiju.run("mahjong", deals=3, bot={1: paiju.Bot(choose)}, out="out")
    with pytest.warns(paiju.PaijuWarning, match="an earlier version played 3 of the deals"):
        paiju.run("mahjong", deals=6, bot={1: paiju.Bot(lambda act: choose(act))}, out="out")
