"""Runs the `paiju` command that is on the path, in an empty folder."""

import csv
import os
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import paiju
import pytest

ROOT = Path(__file__).resolve().parents[2]
# A bot for any game, which takes any parameters.
FIRST_LEGAL = "import paiju\npaiju.serve(lambda request: request['legal'][0])"


@dataclass
class Scratch:
    folder: Path

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.write_text(text, encoding="utf-8")
        return path

    def run(
        self, line: str, bot: Path | None = None, status: int = 0
    ) -> subprocess.CompletedProcess[str]:
        """Run paiju with its results in `out`, and with the Python file `bot` as `mine`."""
        words = ["paiju", *shlex.split(line), "--out", "out", "--force"]
        if bot:
            words += ["--program", "mine=" + shlex.join([sys.executable, str(bot)])]
        # Bots import the package that the tests do, and buffer their output as Python usually does.
        package = Path(paiju.__file__).resolve().parents[1]
        env = os.environ | {"PYTHONPATH": str(package), "PYTHONUNBUFFERED": ""}
        ran = subprocess.run(
            words, cwd=self.folder, env=env, capture_output=True, encoding="utf-8", check=False
        )
        assert ran.returncode == status, ran.stderr
        return ran

    def rows(self, name: str) -> list[dict[str, str]]:
        """A CSV file of the latest results."""
        with (self.folder / "out" / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))


@pytest.fixture
def scratch(tmp_path: Path) -> Scratch:
    return Scratch(tmp_path)
