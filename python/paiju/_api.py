"""The commands as functions. A keyword is the flag of the same name, and `None` leaves it out."""

from __future__ import annotations

import itertools
import json
import time
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import tomli
from tqdm.auto import tqdm

from paiju._bots import Function
from paiju._command import call
from paiju._errors import BadInputError
from paiju._flags import Assignments, Bots, Programs, Words, each, flags, functions_of
from paiju._progress import Progress
from paiju._results import Results, Review, Solution, StrPath, Tuning, read_review, read_solution

if TYPE_CHECKING:
    from distributed import Client

Count = int | float | str
Precision = float | str | Mapping[str, float | str]

_YES = ("true", "yes", "on", "1")


def run(
    *games: str,
    deals: Count | None = None,
    seed: int | None = None,
    set: Assignments | None = None,
    bot: Bots | None = None,
    rotate: bool = False,
    grid: Assignments | None = None,
    hand: Assignments | None = None,
    metric: Assignments | None = None,
    given: Words | None = None,
    by: Words | None = None,
    rows: bool = False,
    where: Words | None = None,
    precision: Precision | None = None,
    program: Programs | None = None,
    protocol: Assignments | None = None,
    move_timeout: float | None = None,
    out: StrPath | None = None,
    force: bool = False,
    xlsx: bool = False,
    lang: str | None = None,
    threads: int | None = None,
    quiet: bool = False,
) -> Results:
    """Play many deals of each game named, or of all but `mahjong-official`, as `paiju run` does.

    >>> paiju.run("pig-kill", deals=100_000, set={"pigs": range(2, 11)}).summary

    The same call with the same `out` continues where the last one stopped.
    """
    words = flags(deals=deals, seed=seed, set=set, bot=bot, rotate=rotate, precision=precision)
    words += flags(by=by, rows=rows, where=where, program=program, move_timeout=move_timeout)
    words += flags(grid=grid, hand=hand, metric=metric, given=given, protocol=protocol)
    words += flags(force=force, xlsx=xlsx, lang=lang, threads=threads)
    return Results(_play("run", words, games, out, quiet))


def compare(
    game: str,
    *bots: str | Function,
    deals: Count | None = None,
    seed: int | None = None,
    set: Assignments | None = None,
    against: Bots | None = None,
    place: str | int | Iterable[str | int] | None = None,
    until_decided: bool = False,
    less_luck: bool | int = False,
    field: bool = False,
    duplicate: bool | str = False,
    margin: float | str | None = None,
    grid: Assignments | None = None,
    hand: Assignments | None = None,
    metric: Assignments | None = None,
    given: Words | None = None,
    by: Words | None = None,
    rows: bool = False,
    where: Words | None = None,
    precision: Precision | None = None,
    program: Programs | None = None,
    protocol: Assignments | None = None,
    move_timeout: float | None = None,
    out: StrPath | None = None,
    force: bool = False,
    xlsx: bool = False,
    lang: str | None = None,
    threads: int | None = None,
    quiet: bool = False,
) -> Results:
    """Find which bot is better, as `paiju compare` does. The first bot is the baseline.

    >>> paiju.compare("baohuang", "team", "counter", place="crown").compare
    """
    words = flags(deals=deals, seed=seed, set=set, against=against, place=place)
    words += flags(until_decided=until_decided, precision=precision, by=by, rows=rows, where=where)
    words += flags(program=program, move_timeout=move_timeout, force=force, threads=threads)
    words += flags(grid=grid, hand=hand, metric=metric, given=given, less_luck=less_luck)
    words += flags(field=field, duplicate=duplicate, margin=margin, protocol=protocol)
    words += flags(xlsx=xlsx, lang=lang)
    return Results(_play("compare", words, [game, *bots], out, quiet))


def tune(
    game: str,
    tuned: str | Function | None = None,
    /,
    *,
    vary: Assignments,
    games: Count | None = None,
    against: Bots | None = None,
    place: str | int | Iterable[str | int] | None = None,
    target: str | Mapping[str, float | str] | None = None,
    require: Words | None = None,
    bot: Bots | None = None,
    seed: int | None = None,
    set: Assignments | None = None,
    hand: Assignments | None = None,
    metric: Assignments | None = None,
    given: Words | None = None,
    program: Programs | None = None,
    protocol: Assignments | None = None,
    move_timeout: float | None = None,
    out: StrPath | None = None,
    force: bool = False,
    xlsx: bool = False,
    lang: str | None = None,
    threads: int | None = None,
    quiet: bool = False,
) -> Tuning:
    """Tune the bot named after the game, or else the rules, as `paiju tune` does.

    `games` is the budget, the confirmation included.

    >>> paiju.tune("baohuang", "counter", vary={"shed": range(401), "big": "0..400"}).bot
    >>> paiju.tune("pig-kill", vary={"arrows": range(11)}, target={"lord_win": 0.5}).options
    """
    words = flags(vary=vary, games=games, against=against, place=place, bot=bot, seed=seed)
    words += flags(target=target, require=require, set=set, hand=hand, metric=metric, given=given)
    words += flags(program=program, move_timeout=move_timeout, force=force, threads=threads)
    words += flags(protocol=protocol, xlsx=xlsx, lang=lang)
    return Tuning(_play("tune", words, [game] if tuned is None else [game, tuned], out, quiet))


def sweep(
    path: StrPath,
    *,
    client: Client | None = None,
    shards: int | None = None,
    deals: Count | None = None,
    seed: int | None = None,
    set: Assignments | None = None,
    bot: Bots | None = None,
    rotate: bool = False,
    until_decided: bool = False,
    less_luck: bool | int = False,
    field: bool = False,
    duplicate: bool | str = False,
    margin: float | str | None = None,
    grid: Assignments | None = None,
    hand: Assignments | None = None,
    metric: Assignments | None = None,
    given: Words | None = None,
    by: Words | None = None,
    rows: bool = False,
    where: Words | None = None,
    precision: Precision | None = None,
    program: Programs | None = None,
    protocol: Assignments | None = None,
    move_timeout: float | None = None,
    out: StrPath | None = None,
    force: bool = False,
    xlsx: bool = False,
    lang: str | None = None,
    threads: int | None = None,
    quiet: bool = False,
) -> Results:
    """Play a sweep file, as `paiju sweep` does. Keywords win over the file's keys.

    With a Dask `client`, its workers play the sweep in `shards` parts, each on `threads` threads
    (by default 32 parts and one thread). The results are the same bytes.
    """
    if client is None and shards is not None:
        raise BadInputError("shards are for a cluster: pass a Dask client, or leave shards out")
    try:
        source = Path(path).read_bytes()
    except OSError as error:
        raise BadInputError(f"cannot read {path}: {error.strerror}") from None
    out = _top_key(source, "out") if out is None else out
    quiet = quiet or _is_on(source, "quiet")
    words = flags(deals=deals, seed=seed, set=set, bot=bot, rotate=rotate, by=by, rows=rows)
    words += flags(where=where, until_decided=until_decided, precision=precision, program=program)
    words += flags(grid=grid, hand=hand, metric=metric, given=given, less_luck=less_luck)
    words += flags(field=field, duplicate=duplicate, margin=margin, protocol=protocol)
    if client is None:
        words += flags(
            move_timeout=move_timeout, force=force, threads=threads, xlsx=xlsx, lang=lang
        )
        return Results(_play("sweep", words, [Path(path)], out, quiet))

    if functions_of(words):
        raise BadInputError("a function plays only in this process: for Dask, make it a program")

    from paiju import _dask

    # The workers are given `lang` too, so that a wrong one is refused before any shard is played.
    manner = flags(move_timeout=move_timeout, threads=1 if threads is None else threads, lang=lang)
    lang = _top_key(source, "lang") if lang is None else lang
    merging = flags(xlsx=xlsx or _is_on(source, "xlsx"), lang=lang)
    asked = _dask.Sweep(str(path), source, words, manner, merging)
    with _folder("sweep", out) as folder:
        _dask.sweep(client, asked, folder, shards, force, quiet)
    return Results(folder)


def solve(
    *,
    set: Assignments | None = None,
    objective: str | None = None,
    within: int | None = None,
    consistent: bool = False,
    strategy: str | None = None,
    time_limit: float | None = None,
    memory: int | str | None = None,
    out: StrPath | None = None,
    force: bool = False,
    xlsx: bool = False,
    lang: str | None = None,
    threads: int | None = None,
    quiet: bool = False,
) -> Solution:
    """Compute an optimal 1A2B guess tree, as `paiju solve` does.

    An unfinished search in `out` is continued.

    >>> paiju.solve(set={"symbols": 6, "repeats": True}).total
    5625
    """
    words = flags(set=set, objective=objective, within=within, consistent=consistent)
    words += flags(strategy=strategy, time_limit=time_limit, memory=memory)
    words += flags(force=force, xlsx=xlsx, lang=lang, threads=threads)
    return read_solution(_work("solve", "solving", words, [], out, quiet))


def review(
    source: StrPath,
    *,
    deals: Count | None = None,
    index: int | None = None,
    place: str | int | Iterable[str | int] | None = None,
    playouts: int | None = None,
    judge: str | None = None,
    config: int | None = None,
    seed: int | None = None,
    set: Assignments | None = None,
    hand: Assignments | None = None,
    bot: Bots | None = None,
    rotate: bool = False,
    program: Programs | None = None,
    protocol: Assignments | None = None,
    move_timeout: float | None = None,
    out: StrPath | None = None,
    force: bool = False,
    xlsx: bool = False,
    lang: str | None = None,
    threads: int | None = None,
    quiet: bool = False,
) -> Review:
    """Find the moves by which a bot loses most, as `paiju review` does.

    `source` is a game, or a results folder.

    >>> paiju.review("mahjong", bot={1: "useful"}, place=1, deals=100).moves
    """
    words = flags(deals=deals, index=index, place=place, playouts=playouts, judge=judge)
    words += flags(config=config, seed=seed, set=set, hand=hand, bot=bot, rotate=rotate)
    words += flags(protocol=protocol, xlsx=xlsx, lang=lang)
    words += flags(program=program, move_timeout=move_timeout, force=force, threads=threads)
    return read_review(_work("review", "reviewing", words, ["--", *each(source)], out, quiet))


def _work(
    command: str, doing: str, words: list[str], last: list[str], out: StrPath | None, quiet: bool
) -> Path:
    """Run a command that tells its progress in words, and return its folder."""
    with (
        _folder(command, out) as folder,
        tqdm(desc=doing, bar_format="{elapsed} {desc}", disable=quiet) as bar,
    ):
        words = [command, *words, *flags(out=folder, quiet=quiet), *last]
        call(words, tick=bar.refresh, say=bar.set_description_str)
    return folder


def _play(
    command: str, words: list[str], names: Iterable[object], out: StrPath | None, quiet: bool
) -> Path:
    """Run a command that tells its progress in `run.json`, and return its folder."""
    with (
        _folder(command, out) as folder,
        tqdm(desc=command, unit=" deals", unit_scale=True, disable=quiet) as bar,
    ):
        words = [command, *words, *flags(out=folder, quiet=True), "--", *each(names)]
        call(words, tick=(lambda: None) if quiet else Progress(folder, bar).show)
    return folder


@contextmanager
def _folder(command: str, out: StrPath | None) -> Iterator[Path]:
    """`out`, or else a new folder, named as the command would and removed if it stays empty."""
    if out is not None:
        yield Path(out)
        return
    name = time.strftime(f"{command}-%Y%m%d-%H%M%S")
    for number in itertools.count(1):
        folder = Path("results", name if number == 1 else f"{name}-{number}")
        try:
            folder.mkdir(parents=True)
            break
        except FileExistsError:
            continue
        except OSError as error:
            raise BadInputError(f"cannot write to {folder}: {error.strerror}; pass out=") from None
    try:
        yield folder
    except BaseException:
        with suppress(OSError):
            if [file.name for file in folder.iterdir()] == [".lock"]:
                (folder / ".lock").unlink()
            folder.rmdir()
        raise


def _is_on(source: bytes, name: str) -> bool:
    return unicodedata.normalize("NFKC", _top_key(source, name) or "").strip().lower() in _YES


def _top_key(source: bytes, name: str) -> str | None:
    """A key above a sweep file's first table. What is wrong with a file is for the command to say."""
    try:
        # The `json` module's detection goes by the byte-order mark, as the command does.
        keys = tomli.loads(source.decode(json.detect_encoding(source), errors="replace"))
    except ValueError:
        return None
    named = (key for key in keys if unicodedata.normalize("NFKC", key).strip().lower() == name)
    return next((text for key in named for text in each(keys[key])), None)
