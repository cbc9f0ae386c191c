"""Every kind of CSV file and of sheet keeps its values in LibreOffice Calc, and in pandas."""

import csv
import math
import re
import shlex
import subprocess
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from conftest import FIRST_LEGAL, Scratch

GAMES = ("pig-kill", "cat-fishing", "1a2b", "mahjong", "baohuang")
TABLES = ("summary", "histograms", "places")
AWKWARD = (
    '=1+1,+1,-x,@x,2026-12-25,1/2,12:30,0123,NA,None,nan,50%,$5,(5),Dec-25,1e3x,激进,a"b,'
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
    "sure": ("compare mahjong random useful --duplicate -n 1500", ["compare", "ratings"]),
    "tune": (
        "tune pig-kill --vary arrows=0..4 --target turns=min -n 1000",
        ["trials", "tuned"],
    ),
    "moves": ("review 1a2b --set length=3 --set symbols=6 --bot random -n 5", ["review"]),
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
SHEETS = [(name, table) for name, (_, tables) in EXPERIMENTS.items() for table in tables]
FILES = [*(f"{name}-{table}.csv" for name, table in SHEETS), "judge.csv"]
# A code such as 0123 is not a number: it would lose its zero.
NUMBER = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?(e-?\d+)?")
COMMAS_QUOTES_UTF8 = "Text - txt - csv (StarCalc):44,34,76"


@pytest.fixture(scope="module")
def written(tmp_path_factory) -> Path:
    folder = tmp_path_factory.mktemp("written")
    for name, (command, _) in EXPERIMENTS.items():
        scratch = Scratch(tmp_path_factory.mktemp(name))
        bot = scratch.write("bot.py", FIRST_LEGAL)
        scratch.run(f"{command} --xlsx", bot=bot if "mine" in command else None)
        (scratch.folder / "out/results.xlsx").rename(folder / f"book-{name}.xlsx")
        for file in (scratch.folder / "out").glob("*.csv"):
            (folder / f"{name}-{file.name}").write_bytes(file.read_bytes())
    judged = subprocess.check_output(["paiju", "judge", "mahjong"], input="\n".join(HANDS).encode())
    (folder / "judge.csv").write_bytes(judged)
    return folder


@pytest.fixture(scope="module")
def from_calc(written, tmp_path_factory) -> Path:
    """Each sheet as CSV: those of paiju's workbooks, and those that Calc makes of the CSV files."""
    folder = tmp_path_factory.mktemp("calc")
    # With a profile of its own, it has the default settings and leaves an open Calc alone.
    calc = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    originals = [written / file for file in FILES]
    workbooks = [(folder / file).with_suffix(".xlsx") for file in FILES]
    workbooks += written.glob("*.xlsx")
    # The ninth option asks for the cells' values, not for the digits that fit on the screen, and
    # the last for a file of each sheet.
    as_values = f"csv:{COMMAS_QUOTES_UTF8},1,,0,false,true,false,false,false,-1"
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


def unguarded(path: Path) -> list[list[str]]:
    return [[cell.removeprefix("'") for cell in row] for row in cells(path)]


def texts(table: pd.DataFrame) -> list[list[str]]:
    rows = table.astype(object).values
    return [list(table), *(["" if pd.isna(cell) else str(cell) for cell in row] for row in rows)]


def assert_same(rows: list[list[str]], read: list[list[str]]) -> None:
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
    # Calc calls a CSV file's sheet after the file, in at most 31 characters.
    name = Path(file).stem
    assert_same(cells(written / file), cells(from_calc / f"{name}-{name[:31]}.csv"))


@pytest.mark.parametrize("file", FILES)
def test_pandas_keeps_every_value(file, written):
    assert_same(cells(written / file), texts(pd.read_csv(written / file)))


@pytest.mark.parametrize(("name", "table"), SHEETS)
def test_calc_reads_a_sheet_with_the_values_of_its_file(name, table, written, from_calc):
    read = cells(from_calc / f"book-{name}-{table}.csv")
    assert_same(unguarded(written / f"{name}-{table}.csv"), read)


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_pandas_reads_a_workbook_with_the_values_of_its_files(name, written):
    # Left to itself, pandas takes the text NA for a missing value in a workbook too.
    sheets = pd.read_excel(written / f"book-{name}.xlsx", None, dtype=object, na_filter=False)
    files = {f"{name}-{table}.csv": sheet for table, sheet in sheets.items()}
    assert set(files) == {file.name for file in written.glob(f"{name}-*.csv")}
    for file, sheet in files.items():
        if file == "rare-places.csv":
            # Nothing was played, so there is only a header.
            assert cells(written / file) == texts(sheet)
        else:
            assert_same(unguarded(written / file), texts(sheet))


def columns(path: Path, table: str) -> dict[str, list[object]]:
    """The cells of a sheet, with the types that it gives them. None of them may be a formula."""
    sheet = openpyxl.load_workbook(path)[table]
    assert sheet.freeze_panes == "A2"
    assert {cell.data_type for row in sheet for cell in row} == {"n", "s"}
    return {name: values for name, *values in sheet.iter_cols(values_only=True)}


def test_a_parameter_stays_the_text_that_was_typed(written):
    summary = columns(written / "book-text.xlsx", "summary")
    assert set(summary["note"]) == set(AWKWARD.split(","))


def test_numbers_are_numbers_and_labels_are_text(written):
    book = written / "book-games.xlsx"
    rows = columns(book, "games-baohuang")
    assert {type(cell) for cell in rows["turns"]} == {int}
    assert set(rows["guard_seat"]) == {"1", "2", "3", "4", "5", None}
    histograms = pd.DataFrame(columns(book, "histograms"), dtype=object).set_index("metric")
    assert {type(cell) for cell in histograms["value"]["turns"]} == {int}
    assert {type(cell) for cell in histograms["value"]["guard_rank"]} == {str}
    assert set(histograms["seed"]) == {999_999_999_999_999}
    places = columns(book, "places-by")
    assert "10" in places["by_value"]
    assert "1" in columns(written / "book-wins.xlsx", "places")["place"]
    assert {type(cell) for cell in places["mean"]} == {int, float}


def test_what_a_sheet_cannot_hold_is_noted_in_the_workbook(scratch):
    long = "x" * 33_000
    scratch.run(f"run pig-kill -n 1 --rows --bot mine:note={long}", scratch.write("b", FIRST_LEGAL))
    scratch.write("out/histograms.csv", "changed")
    said = subprocess.run(
        ["paiju", "report", "out", "--xlsx"], cwd=scratch.folder, capture_output=True, check=True
    )
    sheets = pd.read_excel(scratch.folder / "out/results.xlsx", None)
    assert list(sheets) == ["summary", "places", "games-pig-kill", "notes"]
    assert set(sheets["summary"]["bots"]) == {f"mine:note={long}"[:32_767]}
    cut, left_out, _ = notes = sheets["notes"]["note"]
    assert "summary.csv is cut short" in cut and "histograms.csv is left out" in left_out
    assert all(note.encode() in said.stderr for note in notes)
