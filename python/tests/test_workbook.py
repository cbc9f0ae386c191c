"""`results.xlsx`, read back by pandas and by LibreOffice Calc."""

import csv
import shutil
import subprocess
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from conftest import FIRST_LEGAL, Scratch

NOTES = ["激进", "=1+1", "0123"]
# UTF-8, every sheet to a file of its own, and values in full rather than as they are shown.
EVERY_SHEET = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,false,false,false,false,-1"


@pytest.fixture(scope="module")
def folder(tmp_path_factory: pytest.TempPathFactory) -> Path:
    scratch = Scratch(tmp_path_factory.mktemp("workbook"))
    bot = scratch.write("bot.py", FIRST_LEGAL)
    bots = f"'mine:note={','.join(NOTES)}'"
    scratch.run(f"compare pig-kill script {bots} -n 20 --by lord_strikes --rows --xlsx", bot=bot)
    return scratch.folder / "out"


def rows_of(file: Path) -> list[list[str]]:
    with file.open(encoding="utf-8", newline="") as opened:
        return list(csv.reader(opened))


def assert_same(rows: list[list[object]], file: Path) -> None:
    """A cell has the CSV's text less its guard, or the number that this text spells."""
    for row, written in zip(rows, rows_of(file), strict=True):
        for cell, text in zip(row, written, strict=True):
            if cell != text.removeprefix("'"):
                assert float(cell) == pytest.approx(float(text), rel=1e-14), file.name


def test_pandas_reads_every_table(folder):
    workbook = folder / "results.xlsx"
    sheets = pd.read_excel(workbook, None, header=None, dtype=object, na_filter=False)
    assert set(sheets) == {file.stem for file in folder.glob("*.csv")}
    for name, sheet in sheets.items():
        assert_same(sheet.to_numpy().tolist(), folder / f"{name}.csv")
    assert pd.read_excel(workbook, "summary")["mean"].dtype == float


def test_calc_reads_every_table(folder, tmp_path):
    calc = shutil.which("localc")
    assert calc, "this test needs LibreOffice Calc on PATH"
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = [calc, profile, "--headless", "--convert-to", EVERY_SHEET, folder / "results.xlsx"]
    subprocess.run(convert, cwd=tmp_path, check=True, capture_output=True)
    for file in folder.glob("*.csv"):
        assert_same(rows_of(tmp_path / f"results-{file.name}"), file)
    cells = {cell for row in rows_of(tmp_path / "results-summary.csv") for cell in row}
    assert set(NOTES) <= cells


def test_text_stays_text_under_a_frozen_header(folder):
    assert zipfile.ZipFile(folder / "results.xlsx").testzip() is None
    workbook = openpyxl.load_workbook(folder / "results.xlsx")
    assert {sheet.freeze_panes for sheet in workbook} == {"A2"}
    cells = [cell for row in workbook["summary"] for cell in row]
    assert {cell.value for cell in cells if cell.data_type == "s"} >= set(NOTES)
    assert not [cell for cell in cells if cell.data_type == "f"]
