"""The notebook functions, against the command and the files that it writes."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import paiju
import pandas as pd
import pytest
from paiju._flags import flags

PACKAGE = str(Path(paiju.__file__).resolve().parents[1])
FIRST_LEGAL = "import paiju; paiju.serve(lambda request: request['legal'][0])"
ENDLESS = "import paiju; paiju.run('pig-kill', deals='1e11', out='out', threads=1, quiet=True)"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", PACKAGE)
    monkeypatch.setenv("CLICOLOR_FORCE", "1")  # As in Jupyter.


def csv_files(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("*.csv")}


def types(table, names):
    return [str(table[name].dtype) for name in names.split()]


def wait_until(holds):
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def living(pids=None, parent=None):
    listed = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,stat="], text=True)
    rows = [line.split() for line in listed.splitlines() if "Z" not in line]
    return [pid for pid, ppid, _ in rows if pid in (pids or []) or ppid == str(parent)]


def test_chinese_changes_the_report_and_no_table_or_warning():
    asked = {"deals": 20, "set": {"pigs": [2, 4], "rebels": 2}}
    with pytest.warns(paiju.PaijuWarning):
        english = paiju.run("pig-kill", **asked)
    with pytest.warns(paiju.PaijuWarning):
        chinese = paiju.run("pig-kill", **asked, lang="zh")
    assert '<html lang="en' in english.report.read_text(encoding="utf-8")
    assert '<html lang="zh' in chinese.report.read_text(encoding="utf-8")
    assert csv_files(chinese.folder) == csv_files(english.folder) != {}
    with pytest.raises(paiju.BadInputError, match="zh or en"):
        paiju.run("pig-kill", lang="fr")


@pytest.mark.parametrize(
    ("command", "names", "keywords"),
    [
        (paiju.run, ["pig-kill"], {"deals": 5}),
        (paiju.compare, ["pig-kill", "script", "random"], {"deals": 5}),
        (paiju.tune, ["pig-kill", "random"], {"vary": {"salt": [1, 2]}, "games": 1000}),
        (paiju.sweep, ["sweep.toml"], {}),
        (paiju.solve, [], {"set": {"length": 2, "symbols": 4}}),
        (paiju.review, ["pig-kill"], {"playouts": 4}),
    ],
)
def test_every_call_that_writes_a_folder_takes_xlsx_and_lang(command, names, keywords):
    Path("sweep.toml").write_text('[[run]]\ngame = "pig-kill"\ndeals = 5')
    results = command(*names, **keywords, xlsx=True, lang="zh")
    assert len(pd.read_excel(results.workbook)) > 0
    assert '<html lang="zh' in results.report.read_text(encoding="utf-8")
    results.workbook.unlink()
    with pytest.raises(paiju.BadInputError, match="xlsx=True"):
        _ = results.workbook


def test_keywords_mean_what_the_flags_do(scratch):
    scratch.run(
        "run pig-kill -n 200 --seed 7 --set pigs=3..4 --set strikes=10,30 --bot script,careful"
        " --bot 2=random --rotate --by lord_win --where turns>20 --where survivors=2"
    )
    results = paiju.run(
        "pig-kill",
        deals=2e2,
        seed=7,
        set={"pigs": range(3, 5), "strikes": range(10, 31, 20)},
        bot=["script", "careful", "2=random"],
        rotate=True,
        by="lord_win",
        where=["turns>20", "survivors=2"],
    )
    assert results.folder.parent == Path("results").absolute()
    assert len(csv_files("out")) == 7 and csv_files(results.folder) == csv_files("out")
    assert list(results.summary["mean"]) == [float(r["mean"]) for r in scratch.rows("summary.csv")]


def test_columns_have_their_types():
    results = paiju.run(
        "pig-kill", "baohuang", "mahjong", deals=300, rows=True, by="guard_rank", set={"pigs": 3}
    )
    summary = results.summary
    assert set(types(summary, "config seed pigs n min p99 max_index")) == {"Int64"}
    assert set(types(summary, "mean sd ci_low")) == {"float64"}
    assert set(types(summary, "rotate flowers play")) == {"boolean"}
    assert set(types(summary, "game bots lineup metric")) == {"string"}
    firsts = summary.drop_duplicates("game")
    assert firsts["pigs"].tolist() == [3, pd.NA, pd.NA]
    assert firsts["play"].tolist() == [pd.NA, True, pd.NA]
    assert "10" in set(results.histograms.query("metric == 'guard_rank'")["value"])
    for table in (results.summary_by, results.histograms_by, results.places_by):
        assert {"10", "unreported"} <= set(table["by_value"])

    games = results.games("Baohuang")
    assert games["index"].tolist() == list(range(300))
    assert set(types(games, "config index guard emperor_score")) == {"Int64"}
    assert set(games["emperor_seat"]) == set("12345")
    assert games["guard_seat"].isna().tolist() == (games["guard"] == 0).tolist()


def test_a_table_without_rows_has_its_types_too():
    games = paiju.run("pig-kill", deals=10, where="turns>99999").games("pig-kill")
    assert games.empty and types(games, "index turns seating") == ["Int64", "Int64", "string"]


def test_text_that_looks_like_a_number_stays_text():
    results = paiju.run("mahjong", deals=5)
    assert set(results.places["place"]) == set("1234")
    bot = {"1": "mine:level=0.5,2:tag=NA,inf"}
    program = {"mine": [sys.executable, "-c", FIRST_LEGAL]}
    results = paiju.run("pig-kill", deals=2, bot=bot, program=program, threads=1)
    assert set(results.summary["level"]) == {0.5, 2.0}
    assert set(results.summary["tag"]) == {"NA", "inf"}


def test_a_botzone_bot_plays_as_in_the_command(scratch):
    example = Path(__file__).parents[2] / "examples/botzone.py"
    scratch.run("run mcr -n 3 --bot 2=mine --protocol mine=botzone-simple-long", example)
    results = paiju.run(
        "mcr",
        deals=3,
        bot={"2": "mine"},
        program={"mine": [sys.executable, example]},
        protocol={"mine": "botzone-simple-long"},
    )
    assert csv_files(results.folder) == csv_files("out") != {}


def test_a_comparison(scratch):
    scratch.run("compare baohuang random team --against greedy --place crown --by case -n 200")
    results = paiju.compare(
        "baohuang", "random", "team", against="greedy", place="crown", by="case", deals=200
    )
    assert csv_files(results.folder) == csv_files("out")
    assert set(results.compare["verdict"]) == {"better"}
    assert types(results.compare, "deals bot_config diff") == ["Int64", "Int64", "float64"]
    assert "alone" in set(results.compare_by["by_value"])


def test_a_sweep_goes_where_its_file_says_unless_told_otherwise(scratch):
    file = scratch.write("s.toml", 'out = "there"\ndeals = 10\n[[run]]\ngame = "pig-kill"\n')
    assert paiju.sweep(file).folder == Path("there").absolute()
    assert set(paiju.load("there").summary["n"]) == {10}
    assert set(paiju.sweep(file, out="here", deals=20).summary["n"]) == {20}
    with pytest.raises(paiju.BadInputError, match=r"bad\.toml.*line 1"):
        paiju.sweep(scratch.write("bad.toml", "deals = = 1"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("key", ["out", "OUT", '"ｏｕｔ"'])
def test_a_sweep_files_keys_hold_in_each_encoding(encoding, key, capsys):
    text = f'\ufeff{key} = "结果"\r\nquiet = true\r\n[[run]]\r\ngame = "pig-kill"\r\ndeals = 10'
    Path("s.toml").write_bytes(text.encode(encoding))
    assert paiju.sweep("s.toml").folder == Path("结果").absolute()
    assert capsys.readouterr().err == ""


def test_a_sweep_file_in_an_unknown_encoding_is_refused():
    Path("s.toml").write_bytes('out = "结果"\n[[run]]\ngame = "pig-kill"'.encode("gbk"))
    with pytest.raises(paiju.BadInputError, match="save it as UTF-8"):
        paiju.sweep("s.toml")
    assert os.listdir() == ["s.toml"]


@pytest.mark.parametrize(
    "keywords",
    [
        {"program": {"z": wait_until}},
        {"program": {"z": [sys.executable, json]}},
        {"bot": {"rebels": lambda request: "pass"}},
        {"where": lambda game: True},
    ],
)
def test_a_function_is_a_type_error_that_shows_the_way(keywords):
    with pytest.raises(TypeError, match=r"paiju\.serve"):
        paiju.run("pig-kill", **keywords)
    assert os.listdir() == []


@pytest.mark.parametrize("value", [object(), b"script", len])
def test_a_bot_without_a_text_form_is_a_type_error(value):
    with pytest.raises(TypeError, match="text and numbers"):
        paiju.compare("pig-kill", "random", value)
    assert list(Path().glob("results/*")) == []


def test_names_and_counts_reach_the_command_as_typed():
    words = flags(deals="10万", bot=["ppo_v2", "2=new-1.2"], program={"ppo_v2": [Path("a b"), 2]})
    assert words == ["--deals=10万", "--bot=ppo_v2", "--bot=2=new-1.2", "--program=ppo_v2='a b' 2"]


def test_a_solve_gives_the_published_figures():
    solution = paiju.solve(set={"symbols": 6, "repeats": True}, strategy="minimax", out="knuth")
    assert (solution.total, solution.worst, solution.proven) == (5801, 5, False)
    assert (solution.tree["guess"], sum(solution.histogram)) == ("0011", 1296)
    secrets = paiju.load("knuth").secrets.set_index("secret")
    assert secrets["guesses"].sum() == 5801
    assert secrets.loc["0011", "path"] == "0011=4A0B"


def test_errors_carry_the_commands_message_and_leave_no_folder():
    with pytest.raises(paiju.BadInputError, match=r"^[^\n]*'pig-kil'[^\n]*pig-kill"):
        paiju.run("pig-kil")
    with pytest.raises(ValueError, match=r"'-5'.*whole number[^\n]*\Z"):
        paiju.run("pig-kill", deals=-5)
    with pytest.raises(paiju.BadInputError, match="empty value"):
        paiju.run("pig-kill", set={"pigs": range(0)})
    with pytest.raises(paiju.BadInputError, match="client"):
        paiju.sweep("s.toml", shards=2)
    assert list(Path("results").iterdir()) == []


def test_a_failing_bot_shows_its_own_output(capsys):
    program = {"mine": [sys.executable, "-c", "import sys; sys.exit('error: no ideas')"]}
    with pytest.raises(paiju.PaijuError, match="mine") as raised:
        paiju.run("pig-kill", deals=1, bot="mine", program=program, threads=1)
    assert not isinstance(raised.value, paiju.BadInputError)
    assert "error: no ideas" in capsys.readouterr().err


def test_warnings_point_at_the_call():
    with pytest.warns(paiju.PaijuWarning, match="^skipping") as caught:
        paiju.run("pig-kill", deals=10, set={"pigs": 3, "rebels": [1, 5]})
    assert [warning.filename for warning in caught] == [__file__]


def test_progress_shows_unless_quiet(capsys):
    paiju.run("pig-kill", deals=1500, quiet=True)
    assert capsys.readouterr().err == ""
    paiju.run("pig-kill", deals=1500)
    assert "1.50k/1.50k" in capsys.readouterr().err


def test_what_a_folder_lacks_is_named():
    results = paiju.run("pig-kill", deals=10, out="out")
    with pytest.raises(paiju.BadInputError, match="rows=True"):
        results.games("pig-kill")
    with pytest.raises(paiju.BadInputError, match="by=METRIC"):
        _ = results.summary_by
    paiju.run("pig-kill", deals=20, out="out")
    with pytest.raises(paiju.PaijuError, match="written since"):
        _ = results.summary
    with pytest.raises(paiju.BadInputError, match="nowhere has no run.json"):
        paiju.load("nowhere")
    for text, message in [('{"format": 3}', "upgrade"), ("{", "damaged"), ("[]", "damaged")]:
        Path("out/run.json").write_text(text)
        with pytest.raises(paiju.BadInputError, match=message):
            paiju.load("out")


def test_rows_after_the_last_checkpoint_are_left_out():
    paiju.run("pig-kill", deals=10, rows=True, out="out")
    with open("out/games-pig-kill.csv", "a") as file:
        file.write("1,10,0")
    assert len(paiju.load("out").games("pig-kill")) == 10


@pytest.mark.parametrize("on_sigterm", ["SIG_DFL", "SIG_IGN"])
@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGKILL])
def test_stopping_the_kernel_saves_the_work_and_leaves_no_child(sent, on_sigterm):
    manifest = Path("out/run.json")
    code = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
    code += f"signal.signal(signal.SIGTERM, signal.{on_sigterm}); {ENDLESS}"
    with subprocess.Popen(
        [sys.executable, "-c", code], stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as kernel:
        try:
            wait_until(
                lambda: manifest.exists() and json.loads(manifest.read_text())["progress"]["played"]
            )
            children = living(parent=kernel.pid)
        finally:
            # Jupyter signals the whole group, as a terminal does.
            os.killpg(kernel.pid, sent)
        said = kernel.communicate()[1]
    assert children
    if sent == signal.SIGINT:
        assert "KeyboardInterrupt: the results in out are partial" in said
        assert not living(children)
    wait_until(lambda: not living(children))
    with pytest.warns(paiju.PaijuWarning, match="partial"):
        results = paiju.load("out")
    assert results.summary["n"].max() == json.loads(manifest.read_text())["progress"]["played"]


def test_a_bot_does_not_wait_for_pandas():
    code = "import sys, paiju; paiju.serve; print({'pandas', 'tqdm'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
    assert all(hasattr(paiju, name) and name in dir(paiju) for name in paiju.__all__)
    assert not hasattr(paiju, "walk")


def test_a_question_of_your_own_agrees_with_pandas_on_the_rows(tmp_path):
    results = paiju.run(
        "pig-kill",
        deals=4000,
        hand={2: "KK"},
        metric={"long": "turns>60", "left": "max(survivors,2)"},
        given=["lord_dodges>0", "seat_2_role=rebel"],
        by="long:left",
        rows=True,
        out=tmp_path / "out",
    )
    games = results.games("pig-kill")
    assert (games["lord_dodges"] > 0).all() and (games["seat_2_role"] == "rebel").all()
    expected = games.groupby([games["turns"] > 60, games["survivors"].clip(lower=2)])["lord_win"]
    found = results.summary_by.query("metric == 'lord_win'")
    assert list(found["n"]) == list(expected.size())
    assert list(found["mean"]) == pytest.approx(list(expected.mean()))
    first = found.iloc[0]
    assert list(first[["by_2", "by_value_2", "hand", "dealt"]]) == ["left", "2", "2=KK", 4000]


def test_less_luck_is_a_switch_or_a_count(tmp_path):
    for less_luck, playouts in [(True, 128), (3, 3)]:
        bots, out = ["useful-claim", "useful"], tmp_path / str(playouts)
        table = paiju.compare("mahjong", *bots, deals=5, less_luck=less_luck, out=out).compare
        assert set(zip(table["estimate"], table["playouts"], strict=True)) == {
            ("less_luck", playouts)
        }


def test_a_review_is_a_table_of_moves(tmp_path):
    found = paiju.review(
        "mahjong", bot={2: "echo"}, place=2, deals=3, playouts=16, out=tmp_path / "r"
    )
    assert set(found.moves["index"]) == {0, 1, 2} and set(found.moves["seat"]) == {2}
    assert found.moves["loss"].dtype == "float64" and found.report.exists()
    assert paiju.load(found.folder).moves.equals(found.moves)
    with pytest.raises(paiju.BadInputError, match="no moves to review"):
        paiju.review("cat-fishing", out=tmp_path / "none")
