"""Every kind of CSV file keeps its values in LibreOffice Calc, and in pandas with no options."""

import csv
import math
import re
import shlex
import subprocess
from pathlib import Path

import pandas as pd
import pytest
from conftest import FIRST_LEGAL, Scratch

GAMES = ("pig-kill", "cat-fishing", "1a2b", "mahjong", "baohuang")
TABLES = ("summary", "histograms", "places")
AWKWARD = (
    '=1+1,+1,-x,@x,2026-12-25,1/2,12:30,0123,NA,None,nan,50%,$5,(5),Dec-25,1e3x,保皇,a"b,'
    "12345678901234567891"
)
# For each command, the files that it must write.
EXPERIMENTS = {
    "games": (
        "run -n 300 --seed 999999999999999 --rows --bot random --by guard_rank --by seating",
        [*TABLES, *(f"{name}-by" for name in TABLES), *(f"games-{game}" for game in GAMES)],
    ),
    "wins": ("run mahjong -n 2000 --rotate --rows --bot 1=useful", [*TABLES, "games-mahjong"]),
    "race": ("run 1a2b -n 50 --bot random --set race=off,equal --set repeats=false,true", TABLES),
    "rare": ("run baohuang -n 200k --set play=false", ["summary", "histograms"]),
    "text": (f"run pig-kill -n 2 --bot {shlex.quote('mine:note=' + AWKWARD)}", TABLES),
    "duel": ("compare baohuang random team -n 3000 --by case", ["compare", "compare-by"]),
    "tree": ("solve --set length=3 --set symbols=16 --strategy first", ["secrets"]),
}
HANDS = [
    "(5555p)[123m]789s1122z",
    "123m23p456789s117z",
    "1112345678999m5m",
    # These wait on 1p and on 12p, which could be taken for times of day.
    "123456789m123s1p",
    "123456789m1122p",
]
FILES = [f"{name}-{file}.csv" for name, (_, files) in EXPERIMENTS.items() for file in files]
FILES.append("judge.csv")
# A code such as 0123 is not a number: it would lose its zero.
NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?(e-?\d+)?")
COMMAS_QUOTES_UTF8 = "Text - txt - csv (StarCalc):44,34,76"


@pytest.fixture(scope="module")
def written(tmp_path_factory) -> Path:
    folder = tmp_path_factory.mktemp("written")
    for name, (command, _) in EXPERIMENTS.items():
        scratch = Scratch(tmp_path_factory.mktemp(name))
        bot = scratch.write("bot.py", FIRST_LEGAL)
        scratch.run(command, bot=bot if "mine" in command else None)
        for file in (scratch.folder / "out").glob("*.csv"):
            (folder / f"{name}-{file.name}").write_bytes(file.read_bytes())
    judged = subprocess.check_output(["paiju", "judge", "mahjong"], input="\n".join(HANDS).encode())
    (folder / "judge.csv").write_bytes(judged)
    return folder


@pytest.fixture(scope="module")
def from_calc(written, tmp_path_factory) -> Path:
    """The files, saved as workbooks and then as CSV again."""
    folder = tmp_path_factory.mktemp("calc")
    # With a profile of its own, it has the default settings and leaves an open Calc alone.
    calc = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    originals = [written / file for file in FILES]
    workbooks = [(folder / file).with_suffix(".xlsx") for file in FILES]
    # The last option asks for the cells' values, not for the digits that fit on the screen.
    as_values = f"csv:{COMMAS_QUOTES_UTF8},1,,0,false,true,false"
    for words in (
        [f"--infilter={COMMAS_QUOTES_UTF8}", "--convert-to", "xlsx", *originals],
        ["--convert-to", as_values, *workbooks],
    ):
        subprocess.run([*calc, *words], cwd=folder, check=True, timeout=600)
    return folder


def cells(path: Path) -> list[list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file))


def is_same(written: str, read: str) -> bool:
    if written in ("true", "false"):
        return read.lower() == written
    if NUMBER.fullmatch(written) and read:
        # A reader may round the last bit of a decimal. This still tells 15-digit numbers apart.
        return math.isclose(float(written), float(read), rel_tol=5e-16)
    return written == read


def assert_same(path: Path, read: list[list[str]]) -> None:
    rows = cells(path)
    assert len(rows) > 1
    changed = {
        (column, before, after)
        for row, other in zip(rows, read, strict=True)
        for column, before, after in zip(rows[0], row, other, strict=True)
        if not is_same(before, after)
    }
    assert not changed


@pytest.mark.parametrize("file", FILES)
def test_calc_keeps_every_value(file, written, from_calc):
    assert_same(written / file, cells(from_calc / file))


@pytest.mark.parametrize("file", FILES)
def test_pandas_keeps_every_value(file, written):
    table = pd.read_csv(written / file)
    rows = [
        ["" if pd.isna(cell) else str(cell) for cell in row] for row in table.astype(object).values
    ]
    assert_same(written / file, [list(table.columns), *rows])
