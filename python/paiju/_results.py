"""Results folders, as Python objects."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from paiju import _tables
from paiju._errors import BadInputError, PaijuError, warn
from paiju._files import MANIFEST, TREE, read_json, warn_if_changed

StrPath = str | os.PathLike[str]

_REPORT = "report.html"
_REVIEW = "review.csv"
_WORKBOOK = "results.xlsx"
# `paiju report` changes these keys of the manifest, and no figure.
_IGNORED_KEYS = dict.fromkeys(["derived", "checksum"])


def _report(folder: Path) -> Path:
    if not (folder / _REPORT).exists():
        raise BadInputError(f"{folder} has no {_REPORT}: to get one, run `paiju report` on it")
    return folder / _REPORT


def _workbook(folder: Path) -> Path:
    if not (folder / _WORKBOOK).exists():
        raise BadInputError(
            f"{folder} has no {_WORKBOOK}: pass xlsx=True, or run `paiju report --xlsx` on it"
        )
    return folder / _WORKBOOK


def _read_manifest(folder: Path) -> dict[str, Any]:
    return read_json(folder / MANIFEST, "complete", "experiment", "files")


class Results:
    """The folder of a run, a comparison or a sweep. Each table is read when it is first used."""

    def __init__(self, folder: StrPath, *, _manifest: dict[str, Any] | None = None) -> None:
        self.folder = Path(folder).absolute()
        self._manifest = _manifest or _read_manifest(self.folder)
        self.complete: bool = self._manifest["complete"]
        self.experiment: list[dict[str, Any]] = self._manifest["experiment"]
        if not self.complete:
            warn(f"the results in {folder} are partial: repeat the call or command to finish them")

    def __repr__(self) -> str:
        state = "" if self.complete else ", partial"
        return f"<paiju.{type(self).__name__} in {self.folder}{state}>"

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row for each configuration and numeric metric."""
        return self._figures("summary")

    @cached_property
    def histograms(self) -> pd.DataFrame:
        """A row for each value that a metric took. `value` is text, as some values are labels."""
        return self._figures("histograms")

    @cached_property
    def places(self) -> pd.DataFrame:
        """Wins and payoffs for each role, side or seat."""
        return self._figures("places")

    @cached_property
    def compare(self) -> pd.DataFrame:
        """A row for each pair of bots and place."""
        return self._figures("compare", "compare bots")

    @cached_property
    def ratings(self) -> pd.DataFrame:
        """A row for each bot of a comparison that rates them, the best first."""
        return self._figures("ratings", "compare bots with field=True or duplicate=True")

    @cached_property
    def summary_by(self) -> pd.DataFrame:
        """The summary within each group that `by` makes."""
        return self._figures("summary-by", "pass by=METRIC")

    @cached_property
    def histograms_by(self) -> pd.DataFrame:
        """The histograms within each group that `by` makes."""
        return self._figures("histograms-by", "pass by=METRIC")

    @cached_property
    def places_by(self) -> pd.DataFrame:
        """The places within each group that `by` makes."""
        return self._figures("places-by", "pass by=METRIC")

    @cached_property
    def compare_by(self) -> pd.DataFrame:
        """The comparisons within each group that `by` makes."""
        return self._figures("compare-by", "compare bots with by=METRIC")

    @cached_property
    def ratings_by(self) -> pd.DataFrame:
        """The ratings within each group that `by` makes."""
        return self._figures("ratings-by", "rate bots with by=METRIC")

    @property
    def report(self) -> Path:
        """The page of charts, to open in a browser."""
        return _report(self.folder)

    @property
    def workbook(self) -> Path:
        """The file that `xlsx=True` writes for Excel."""
        return _workbook(self.folder)

    def games(self, name: str) -> pd.DataFrame:
        """A row for each game of `name` that `rows` or `where` kept."""
        game, files = name.lower().replace("_", "-"), self._manifest["files"]
        file = f"games-{game}.csv"
        if file not in files:
            kept = [Path(other).stem[6:] for other in files if other.startswith("games-")]
            advice = f"choose from {', '.join(kept)}" if kept else "play with rows=True"
            raise BadInputError(f"{self.folder} has no rows of {name}: {advice}")
        # A label may look like a number. It has a histogram, but no mean.
        counted, averaged = (
            _tables.metrics(self._path(table), game) for table in ("histograms.csv", "summary.csv")
        )
        return _tables.games(self._path(file), files[file]["bytes"], labels=counted - averaged)

    def _figures(self, name: str, remedy: str | None = None) -> pd.DataFrame:
        return _tables.figures(self._path(f"{name}.csv", remedy))

    def _path(self, name: str, remedy: str | None = None) -> Path:
        """The path of a file that is about to be read, after checking it."""
        manifest = _read_manifest(self.folder)
        if manifest | _IGNORED_KEYS != self._manifest | _IGNORED_KEYS:
            raise PaijuError(f"{self.folder} has been written since: open it again with paiju.load")
        if not (self.folder / name).exists():
            remedy = remedy if remedy and self.complete else "repeat the call or command"
            raise BadInputError(f"{self.folder} has no {name}: to get one, {remedy}")
        warn_if_changed(self.folder / name, manifest)
        return self.folder / name


class Tuning(Results):
    """The folder of `tune`. Its tables of `Results` are those of the confirmation."""

    @cached_property
    def tuned(self) -> pd.DataFrame:
        """A row for each parameter or option, with its `start` and its tuned `value` as text."""
        return _tables.tuned(self._path("tuned.csv"))

    @cached_property
    def trials(self) -> pd.DataFrame:
        """A row for each setting that the search tried."""
        return _tables.trials(self._path("trials.csv"))

    @property
    def bot(self) -> str | None:
        """The tuned bot, as `compare` takes it. `None` if the rules were tuned."""
        words = self._words()
        return None if words[0] == "--set" else words[0]

    @property
    def options(self) -> list[str]:
        """The tuned options and any that were set, as `set` takes them. Empty for a bot."""
        return self._words()[1::2]

    def _words(self) -> list[str]:
        tuned = self._manifest["tuning"]["tuned"]
        if tuned is None:
            raise BadInputError(f"the search in {self.folder} is not over: repeat the call")
        return list(tuned["words"])


@dataclass(frozen=True, eq=False)
class Solution:
    """A 1A2B guess tree, with the figures of its `tree.json`."""

    folder: Path
    total: int
    worst: int
    histogram: list[int]
    proven: bool
    lower_bound: int | None
    tree: dict[str, Any] = field(repr=False)
    secrets: pd.DataFrame = field(repr=False)

    @property
    def report(self) -> Path:
        """The page on which to follow the tree, to open in a browser."""
        return _report(self.folder)

    @property
    def workbook(self) -> Path:
        """The file that `xlsx=True` writes for Excel."""
        return _workbook(self.folder)


def read_solution(folder: Path) -> Solution:
    keys = ("total", "worst", "histogram", "proven", "lower_bound")
    content, secrets = read_json(folder / TREE, "root", *keys), folder / "secrets.csv"
    if not secrets.exists():
        raise BadInputError(f"{folder} has no {secrets.name}: solve again")
    return Solution(
        folder=folder.absolute(),
        tree=content["root"],
        secrets=_tables.secrets(secrets),
        **{key: content[key] for key in keys},
    )


@dataclass(frozen=True, eq=False)
class Review:
    """The folder of a review. `moves` has a row for each move that was judged."""

    folder: Path
    moves: pd.DataFrame = field(repr=False)

    @property
    def report(self) -> Path:
        """The page with the totals and the costliest positions, to open in a browser."""
        return self.folder / _REPORT

    @property
    def workbook(self) -> Path:
        """The file that `xlsx=True` writes for Excel."""
        return _workbook(self.folder)


def read_review(folder: Path) -> Review:
    return Review(folder.absolute(), _tables.moves(folder / _REVIEW))


def load(folder: StrPath) -> Results | Solution | Review:
    """Open a folder that paiju wrote, from Python or from the command line."""
    if Path(folder, MANIFEST).exists():
        manifest = _read_manifest(Path(folder).absolute())
        return (Tuning if "tuning" in manifest else Results)(folder, _manifest=manifest)
    if Path(folder, TREE).exists():
        return read_solution(Path(folder))
    if Path(folder, _REVIEW).exists():
        return read_review(Path(folder))
    raise BadInputError(f"{folder} has no {MANIFEST} or {TREE}: name a folder that paiju wrote")
