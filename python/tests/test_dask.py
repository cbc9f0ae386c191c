"""Sweeps on a real Dask cluster, which listens on loopback only."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import paiju
import psutil
import pytest
from distributed import Client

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
"""
SMALL = '[[run]]\ngame = "pig-kill"\ndeals = 3000\nrows = true\n'


@contextmanager
def dask(folder, *words):
    """A scheduler or a worker, in a folder that holds none of the client's files."""
    env = os.environ | {"PYTHONPATH": str(Path(paiju.__file__).resolve().parents[1])}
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


@pytest.fixture(scope="module")
def client(cluster):
    with ExitStack() as stack:
        stack.enter_context(dask(cluster, "scheduler", "--port", "0"))
        stack.enter_context(worker(cluster))
        wait_until((cluster / "address.json").exists)
        client = stack.enter_context(Client(scheduler_file=str(cluster / "address.json")))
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
        return any(child.name() == "paiju" for child in process.children())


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
