"""Plays a sweep's shards on Dask workers.

A stored shard with another stamp than the sweep's is never merged: it goes back to a worker, where
the command continues it if the sweep has only grown, and otherwise refuses it.
"""

from __future__ import annotations

import hashlib
import io
import json
import tempfile
import zipfile
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from distributed import Client, Future, KilledWorker, Reschedule, as_completed, get_worker
from tqdm.auto import tqdm

from paiju._command import call
from paiju._errors import BadInputError, PaijuError, warn
from paiju._shards import Store, pack

_DEFAULT_SHARDS = 32
_MAX_SHARDS = 1000
# Dask itself replays the tasks of a lost worker. These are for a command that alone was killed.
_RETRIES = 2
# The scheduler holds a task's arguments, a stored shard among them, until the task is released.
_MAX_SENT_BYTES = 512 << 20

# A shard's zip, and the warnings of the command that played it.
Played = tuple[bytes, list[str]]


@dataclass(frozen=True)
class Sweep:
    """All that a worker, and then the merge, must know."""

    name: str
    source: bytes
    flags: list[str]
    # The flags that change no result.
    manner: list[str]
    # The flags of `paiju merge`.
    merging: list[str]

    @property
    def stamp(self) -> bytes:
        return hashlib.sha256(json.dumps(self.flags).encode() + self.source).hexdigest().encode()


def play_shard(sweep: Sweep, shard: str, name: str, earlier: bytes | None) -> Played:
    """On a worker: the zip of a shard that the client calls `name`, and the command's warnings."""
    worker = get_worker()
    key = worker.get_current_task()

    def stop_if_cancelled() -> None:
        # Dask cannot stop a thread. It only marks the task, and may yet want it again.
        task = worker.state.tasks.get(key)
        if task is None or task.state == "cancelled":
            raise Reschedule

    with tempfile.TemporaryDirectory(
        dir=worker.local_directory, ignore_cleanup_errors=True
    ) as scratch:
        file, folder = Path(scratch, "sweep.toml"), Path(scratch, "shard")
        file.write_bytes(sweep.source)
        if earlier:
            with zipfile.ZipFile(io.BytesIO(earlier)) as archive:
                archive.extractall(folder)
        words = ["sweep", str(file), *sweep.flags, *sweep.manner, f"--shard={shard}"]
        warnings: list[str] = []
        try:
            call([*words, f"--out={folder}", "--quiet"], stop_if_cancelled, warnings.append)
        except PaijuError as error:
            # The scratch folder is about to go, so there is nothing in it to name or to continue.
            message = str(error).partition("Finished work is kept")[0].strip()
            message = message.replace(str(file), sweep.name).replace(str(folder), name)
            raise type(error)(message) from None
        return pack(folder, sweep.stamp), warnings


def sweep(
    client: Client, asked: Sweep, out: Path, shards: int | None, force: bool, quiet: bool
) -> None:
    """Leave in `out` what a local sweep would."""
    if shards is not None and shards not in range(1, _MAX_SHARDS + 1):
        raise BadInputError(f"shards cannot be {shards!r}: use a number from 1 to {_MAX_SHARDS}")
    store = Store(out)
    stored = None if force else store.count()
    of = int(shards or stored or _DEFAULT_SHARDS)
    if stored not in (None, of):
        raise BadInputError(
            f"{out} holds a sweep in {stored} shards: pass shards={stored}, or force=True"
        )
    try:
        if force:
            store.start_afresh()
        else:
            store.check_out()
        warnings = _gather(client, asked, store, of, quiet)
        store.merge(of, asked.merging, warnings)
    except OSError as error:
        raise PaijuError(f"{error}. {_how_to_continue(store)}") from error
    for warning in dict.fromkeys(warnings):
        warn(warning)


def _gather(client: Client, asked: Sweep, store: Store, of: int, quiet: bool) -> list[str]:
    """Bring every stored shard up to date, and return the workers' warnings."""
    stamps = {number: store.stamp(number, of) for number in range(1, of + 1)}
    missing = [number for number, stamp in stamps.items() if stamp is None]
    stale = [number for number, stamp in stamps.items() if stamp not in (None, asked.stamp)]
    # A stamp cannot tell that a bot was edited, but the command can, from a shard's first deals.
    if not missing and not stale:
        stale = [1]
    done = of - len(missing) - len(stale)
    with tqdm(desc="sweep", unit=" shards", total=of, initial=done, disable=quiet) as bar:
        # The stale go first, so that a refused sweep adds nothing to another's shards.
        sizes = {number: store.path(number, of).stat().st_size for number in stale}
        warnings = _play(client, asked, store, of, sizes, bar)
        return warnings + _play(client, asked, store, of, dict.fromkeys(missing, 0), bar)


def _play(
    client: Client, asked: Sweep, store: Store, of: int, sizes: dict[int, int], bar: tqdm[NoReturn]
) -> list[str]:
    """Play and store some shards, and return the workers' warnings.

    `sizes` has each shard's number, and the size of the stored zip to continue, or 0 for none.
    """
    waiting, finished = deque(sizes), as_completed(loop=client.loop)
    playing: dict[Future[Played], int] = {}
    warnings, lost, sent = [], [], 0
    try:
        while waiting or playing:
            while waiting and (not playing or sent + sizes[waiting[0]] <= _MAX_SENT_BYTES):
                number = waiting.popleft()
                path = store.path(number, of)
                task = (asked, f"{number}/{of}", str(path))
                earlier = path.read_bytes() if sizes[number] else None
                future = client.submit(play_shard, *task, earlier, pure=False, retries=_RETRIES)
                finished.add(future)
                playing[future] = number
                sent += sizes[number]
            future = next(finished)
            number = playing[future]
            if result := _result(future, store):
                store.put(store.path(number, of), result[0])
                warnings += result[1]
                bar.update()
            else:
                lost.append(number)
            del playing[future]
            future.release()
            sent -= sizes[number]
    finally:
        if playing and client.status == "running":
            client.cancel(list(playing))
    if lost:
        raise PaijuError(
            f"workers kept dying in shard {', '.join(map(str, sorted(lost)))} of {of}: see their "
            f"logs, and check their limits on memory and time. {_how_to_continue(store)}"
        )
    return warnings


def _result(future: Future[Played], store: Store) -> Played | None:
    """`None` for a shard that Dask gave up because its workers died."""
    try:
        return future.result()
    except KilledWorker:
        return None
    except PaijuError:
        raise
    except Exception as error:
        raise PaijuError(
            f"Dask could not play a shard: {error!r}. Check that the scheduler and every worker "
            f"are running, and have the same paiju[dask] as this client. {_how_to_continue(store)}"
        ) from error


def _how_to_continue(store: Store) -> str:
    return (
        "The shards that have arrived are kept: to continue, repeat the call with "
        f"out={str(store.out)!r} and without force"
    )
