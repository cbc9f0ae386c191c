"""Sweeps on a real Dask cluster, which listens on loopback only."""

import io
import os
import re
import signal
import subprocess
import sys
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import paiju
import psutil
import pytest
from distributed import Client, Future
from paiju import _dask, _shards

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
SWEEP = """
deals = 9000

[[run]]
game = "pig-kill"
set = { pigs = [3, 5] }
by = "lord_win"
rows = true

[[compare]]
game = "baohuang"
bots = ["greedy", "team"]
place = "crown"
hand = { 2 = "2x2" }
metric = { rich = "emperor_twos>3" }
given = "emperor_jokers>1"
by = "rich:case"

[[run]]
game = "pig-kill"
bot = "careful"
grid = { "careful.patience" = "1..3/2" }
set = { strikes = "20..30/10" }
given = "lord_peaches=2"
"""
SMALL = '[[run]]\ngame = "pig-kill"\ndeals = 3000\nrows = true\n'


@contextmanager
def dask(folder, *words, **variables):
    """A scheduler or a worker, in a folder that holds none of the client's files."""
    env = os.environ | {"PYTHONPATH": str(Path(paiju.__file__).resolve().parents[1])} | variables
    command = [sys.executable, "-m", "dask", *words, *LOOPBACK, "--scheduler-file", "address.json"]
    with psutil.Popen(command, cwd=folder, env=env, stdin=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()


def worker(folder):
    return dask(folder, "worker", "--nthreads", "1", "--no-nanny", "--local-directory", ".")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    return tmp_path_factory.mktemp("cluster")


@contextmanager
def scheduler(folder, **variables):
    """A client of a new scheduler, which has `variables` in its environment."""
    with dask(folder, "scheduler", "--port", "0", **variables):
        wait_until((folder / "address.json").exists)
        with Client(scheduler_file=str(folder / "address.json")) as client:
            yield client


@pytest.fixture(scope="module")
def client(cluster):
    with worker(cluster), scheduler(cluster) as client:
        client.wait_for_workers(1, timeout=120)
        yield client


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("small.toml").write_text(SMALL)


def wait_until(holds):
    deadline = time.monotonic() + 120
    while not (found := holds()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return found


def csv_files(folder):
    files = {path.name: path.read_bytes() for path in Path(folder).glob("*.csv")}
    assert "summary.csv" in files
    return files


def stored():
    """Each shard that has arrived, and when."""
    return {path.name: path.stat().st_mtime_ns for path in Path("out/dask-shards").glob("*.zip")}


def is_playing(process):
    with suppress(psutil.NoSuchProcess):
        return any("sweep" in child.cmdline() for child in process.children())


def test_a_killed_worker_changes_no_byte(client, cluster):
    Path("sweep.toml").write_text(SWEEP)
    with worker(cluster) as victim, ThreadPoolExecutor() as pool:
        client.wait_for_workers(2, timeout=120)
        sweep = pool.submit(paiju.sweep, "sweep.toml", out="out", client=client, shards=9)
        wait_until(lambda: sweep.done() or (stored() and is_playing(victim)))
        victim.kill()
        arrived = len(stored())
        results = sweep.result(timeout=300)
    assert 0 < arrived < 9 and results.complete
    assert csv_files("out") == csv_files(paiju.sweep("sweep.toml").folder)
    assert {"compare.csv", "summary-by.csv", "games-pig-kill.csv"} < set(csv_files("out"))


def test_the_merge_writes_the_workbook_and_takes_the_language(client):
    Path("keys.toml").write_text('xlsx = true\nlang = "zh"\n' + SMALL)
    local = paiju.sweep("keys.toml")
    by_keys = paiju.sweep("keys.toml", client=client, shards=1)
    by_keywords = paiju.sweep("small.toml", client=client, shards=1, xlsx=True, lang="zh")
    for results in (by_keys, by_keywords):
        assert results.workbook.read_bytes() == local.workbook.read_bytes()
        assert '<html lang="zh' in results.report.read_text(encoding="utf-8")


def test_a_shard_that_dask_gives_up_costs_no_other(tmp_path_factory):
    folder = tmp_path_factory.mktemp("strict")
    Path("sweep.toml").write_text(SWEEP)
    paiju.run("mahjong", deals=5, out="out")
    strict = scheduler(folder, DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES="0")
    with ThreadPoolExecutor() as pool, worker(folder) as victim, strict as client:
        asked = {"out": "out", "client": client, "shards": 9}
        sweep = pool.submit(paiju.sweep, "sweep.toml", force=True, **asked)
        wait_until(lambda: sweep.done() or is_playing(victim))
        victim.kill()
        with worker(folder):
            with pytest.raises(paiju.PaijuError, match="kept dying.*out='out'") as raised:
                sweep.result(timeout=300)
            lost = re.search("in shard (.*) of 9", str(raised.value))[1].split(", ")
            before = stored()
            assert before and set(before) == {f"{n}-of-9.zip" for n in "123456789" if n not in lost}
            paiju.sweep("sweep.toml", **asked)
    assert before.items() < stored().items()
    assert csv_files("out") == csv_files(paiju.sweep("sweep.toml").folder)


def test_a_scheduler_without_paiju_is_explained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bare")
    (folder / "paiju.py").write_text("raise ModuleNotFoundError('paiju')")
    with (
        scheduler(folder, PYTHONPATH=str(folder)) as client,
        pytest.raises(paiju.PaijuError, match=r"scheduler and every worker.*paiju\[dask\]"),
    ):
        paiju.sweep("small.toml", client=client, shards=2)


@pytest.mark.parametrize(("room", "most"), [(0.5, 1), (2.5, 2)])
def test_continuing_sends_only_so_much_at_once(client, monkeypatch, room, most):
    paiju.sweep("small.toml", out="out", client=client, shards=4, deals=4096)
    size = Path("out/dask-shards/1-of-4.zip").stat().st_size
    monkeypatch.setattr(_dask, "_MAX_SENT_BYTES", room * size)
    submit, release, held, counts = client.submit, Future.release, set(), []

    def count_and_submit(*words, **keywords):
        future = submit(*words, **keywords)
        held.add(future.key)
        counts.append(len(held))
        return future

    def forget_and_release(future):
        held.discard(future.key)
        release(future)

    monkeypatch.setattr(client, "submit", count_and_submit)
    monkeypatch.setattr(Future, "release", forget_and_release)
    paiju.sweep("small.toml", out="out", client=client, deals=5000)
    assert (len(counts), max(counts)) == (4, most)
    assert csv_files("out") == csv_files(paiju.sweep("small.toml", deals=5000).folder)


def test_a_damaged_shard_is_played_again(client):
    paiju.sweep("small.toml", out="out", client=client, shards=2)
    files, shard = csv_files("out"), Path("out/dask-shards/2-of-2.zip")
    with shard.open("r+b") as file:
        file.seek(shard.stat().st_size // 2)
        file.write(bytes(100))
    paiju.sweep("small.toml", out="out", client=client)
    assert csv_files("out") == files


def test_a_users_files_among_the_shards_are_left_alone(client):
    Path("out/dask-shards").mkdir(parents=True)
    own = [Path("out/dask-shards", name) for name in ("1-of-2.draft", "copy-of-3.zip")]
    for path in own:
        path.write_text("mine")
    for force in (False, True):
        paiju.sweep("small.toml", out="out", client=client, shards=2, force=force)
        assert [path.read_text() for path in own] == ["mine", "mine"]


def test_a_shard_travels_with_only_the_files_that_its_manifest_lists():
    folder = paiju.sweep("small.toml").folder
    for name in ("games-pig-kill.edited.csv", "games-mine.csv", ".paiju-1.tmp"):
        (folder / name).write_text("stray")
    with zipfile.ZipFile(io.BytesIO(_shards.pack(folder, b""))) as archive:
        assert sorted(archive.namelist()) == ["games-pig-kill.csv", "run.json", "tallies.jsonl"]


def test_the_most_shards_fit_on_a_windows_command_line(monkeypatch):
    store, calls = _shards.Store(Path("out")), []
    store.folder.mkdir(parents=True)
    for number in range(1, 1001):
        with zipfile.ZipFile(store.path(number, 1000), "w") as archive:
            archive.writestr("run.json", '{"format": 2, "experiment": []}')
    monkeypatch.setattr(_shards, "call", lambda words, **_: calls.append(words))
    store.merge(1000, [], [])
    assert 1000 < len(subprocess.list2cmdline(calls[0])) < 32_000


def test_a_repeated_call_plays_only_what_is_missing(client):
    paiju.sweep("small.toml", out="out", client=client, shards=3)
    before, files = stored(), csv_files("out")
    Path("out/dask-shards/2-of-3.zip").unlink()
    Path("out/summary.csv").unlink()
    paiju.sweep("small.toml", out="out", client=client)
    assert [name for name, when in stored().items() if when != before[name]] == ["2-of-3.zip"]
    assert csv_files("out") == files

    paiju.sweep("small.toml", out="out", client=client, deals=5000)
    assert csv_files("out") == csv_files(paiju.sweep("small.toml", deals=5000).folder)


def test_another_experiments_shards_are_never_merged(client):
    paiju.sweep("small.toml", out="out", client=client, shards=2)
    Path("out/dask-shards/1-of-2.zip").unlink()
    before, files = stored(), csv_files("out")
    Path("small.toml").write_text(SMALL + "seed = 2\n")
    with pytest.raises(paiju.BadInputError, match=r"^out/dask-shards/2-of-2.zip holds.*seed"):
        paiju.sweep("small.toml", out="out", client=client)
    with pytest.raises(paiju.BadInputError, match="shards=2"):
        paiju.sweep("small.toml", out="out", client=client, shards=3)
    assert (stored(), csv_files("out")) == (before, files)

    paiju.sweep("small.toml", out="out", client=client, shards=3, force=True)
    assert csv_files("out") == csv_files(paiju.sweep("small.toml").folder) != files


def test_local_results_are_not_replaced_unasked(client):
    files = csv_files(paiju.run("mahjong", deals=5, out="out").folder)
    with pytest.raises(paiju.BadInputError, match="force=True"):
        paiju.sweep("small.toml", out="out", client=client, shards=2)
    assert csv_files("out") == files


def test_the_workers_errors_and_warnings_arrive(client):
    with pytest.raises(paiju.BadInputError, match=r"^small\.toml: .*shard"):
        paiju.sweep("small.toml", client=client, shards=2, precision=0.01)
    with pytest.raises(paiju.BadInputError, match="1 to 1000"):
        paiju.sweep("small.toml", client=client, shards=0)
    with pytest.warns(paiju.PaijuWarning, match="^skipping") as caught:
        paiju.sweep("small.toml", client=client, shards=2, set={"rebels": [1, 9]})
    assert len(caught) == 1


def test_an_interrupt_stops_the_workers(client):
    Path("endless.toml").write_text('[[run]]\ngame = "pig-kill"\ndeals = "1e11"\n')
    workers = [psutil.Process(pid) for pid in client.run(os.getpid).values()]

    def interrupt():
        wait_until(lambda: any(map(is_playing, workers)))
        os.kill(os.getpid(), signal.SIGINT)

    # A shell starts its background jobs with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with ThreadPoolExecutor() as pool, pytest.raises(KeyboardInterrupt):
        pool.submit(interrupt)
        paiju.sweep("endless.toml", out="out", client=client, shards=2)
    wait_until(lambda: not any(process.children() for process in workers))
    assert paiju.sweep("small.toml", out="out", client=client, shards=1).complete
