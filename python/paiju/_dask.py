"""Plays a sweep's shards on Dask workers, and merges them here.

A shard travels, and is stored, as one zip of the files that `paiju merge` needs. The zip's comment
says what was asked for. A shard with another comment is never merged: it goes back to a worker,
where the command continues it if the sweep has only grown, and otherwise refuses it.
"""

from __future__ import annotations

import hashlib
import io
import json
import os
import shutil
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

from distributed import Client, Reschedule, as_completed, get_worker
from tqdm.auto import tqdm

from paiju._command import call
from paiju._errors import BadInputError, PaijuError, warn
from paiju._results import MANIFEST, read_json

_DEFAULT_SHARDS = 32
_MAX_SHARDS = 1000
# Dask itself replays the tasks of a lost worker. These are for a command that alone was killed.
_RETRIES = 2
_NEEDED = (MANIFEST, "tallies.jsonl", "games-*.csv")


@dataclass(frozen=True)
class Sweep:
    """All that a worker must know."""

    name: str
    source: bytes
    flags: list[str]
    # The flags that change no result.
    manner: list[str]

    @property
    def stamp(self) -> bytes:
        return hashlib.sha256(json.dumps(self.flags).encode() + self.source).hexdigest().encode()


def play_shard(
    sweep: Sweep, shard: str, name: str, earlier: bytes | None
) -> tuple[bytes, list[str]]:
    """On a worker: the zip of a shard that the client calls `name`, and the command's warnings."""
    worker = get_worker()
    key = worker.get_current_task()

    def stop_if_cancelled() -> None:
        # Dask cannot stop a thread. It only marks the task, and may yet want it again.
        task = worker.state.tasks.get(key)
        if task is None or task.state == "cancelled":
            raise Reschedule

    with tempfile.TemporaryDirectory(dir=worker.local_directory) as scratch:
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
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.comment = sweep.stamp
            for path in (path for pattern in _NEEDED for path in folder.glob(pattern)):
                archive.write(path, path.name)
    return packed.getvalue(), warnings


class _Store:
    """The shards that have arrived, inside the results folder."""

    def __init__(self, out: Path) -> None:
        self.out, self.folder = out, out / "dask-shards"
        # The experiments that were merged from here, whose results may be replaced unasked.
        self._merged = self.folder / "merged.jsonl"

    def path(self, number: int, of: int) -> Path:
        return self.folder / f"{number}-of-{of}.zip"

    def count(self) -> int | None:
        """How many shards the stored ones are a part of."""
        counts = (path.stem.rpartition("-")[2] for path in self.folder.glob("*-of-*.zip"))
        return next((int(count) for count in counts if count.isdecimal()), None)

    def stamp(self, number: int, of: int) -> bytes | None:
        """`None` for a shard that is missing, or so damaged that it must be played again."""
        try:
            with zipfile.ZipFile(self.path(number, of)) as archive:
                return archive.comment
        except (FileNotFoundError, zipfile.BadZipFile):
            return None

    def put(self, path: Path, packed: bytes) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".draft")
        with draft.open("wb") as file:
            file.write(packed)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)

    def check_out(self) -> None:
        """Refuse a folder whose results a merge would destroy."""
        if not (self.out / MANIFEST).exists():
            return
        merged = self._merged.read_text("utf-8").splitlines() if self._merged.exists() else []
        if _experiment(self.out) not in merged:
            raise BadInputError(
                f"{self.out} holds results that were not played on a cluster: "
                "choose another out, or replace them with force=True"
            )

    def merge(self, of: int, warnings: list[str]) -> None:
        with tempfile.TemporaryDirectory(dir=self.folder.absolute()) as scratch:
            parts = [Path(scratch, f"{number}-of-{of}") for number in range(1, of + 1)]
            for number, part in enumerate(parts, 1):
                with zipfile.ZipFile(self.path(number, of)) as archive:
                    archive.extractall(part)
            with self._merged.open("a", encoding="utf-8") as merged:
                print(_experiment(parts[0]), file=merged)
            words = ["merge", *map(str, parts), f"--out={self.out}", "--force", "--quiet"]
            call(words, warn=warnings.append)


def _experiment(folder: Path) -> str:
    return json.dumps(read_json(folder / MANIFEST, "experiment")["experiment"])


def sweep(
    client: Client, asked: Sweep, out: Path, shards: int | None, force: bool, quiet: bool
) -> None:
    """Leave in `out` what a local sweep would."""
    if shards is not None and shards not in range(1, _MAX_SHARDS + 1):
        raise BadInputError(f"shards cannot be {shards!r}: use a number from 1 to {_MAX_SHARDS}")
    store = _Store(out)
    stored = None if force else store.count()
    of = int(shards or stored or _DEFAULT_SHARDS)
    if stored not in (None, of):
        raise BadInputError(
            f"{out} holds a sweep in {stored} shards: pass shards={stored}, or force=True"
        )
    try:
        if not force:
            store.check_out()
        elif store.folder.exists():
            shutil.rmtree(store.folder)
        warnings = _gather(client, asked, store, of, quiet)
        store.merge(of, warnings)
    except OSError as error:
        raise PaijuError(f"{error}. The shards in {store.folder} are kept") from error
    for warning in dict.fromkeys(warnings):
        warn(warning)


def _gather(client: Client, asked: Sweep, store: _Store, of: int, quiet: bool) -> list[str]:
    """Bring every stored shard up to date, and return the workers' warnings."""
    stamps = {number: store.stamp(number, of) for number in range(1, of + 1)}
    missing = [number for number, stamp in stamps.items() if stamp is None]
    stale = [number for number, stamp in stamps.items() if stamp not in (None, asked.stamp)]
    # A stamp cannot tell that a bot was edited, but the command can, from a shard's first deals.
    if not missing and not stale:
        stale = [1]
    warnings, done = [], of - len(missing) - len(stale)
    with tqdm(desc="sweep", unit=" shards", total=of, initial=done, disable=quiet) as bar:
        # The stale go first, so that a refused sweep adds nothing to another's shards.
        for numbers in (stale, missing):
            paths = {}
            try:
                for number in numbers:
                    path = store.path(number, of)
                    task = (asked, f"{number}/{of}", str(path))
                    earlier = path.read_bytes() if stamps[number] else None
                    future = client.submit(play_shard, *task, earlier, pure=False, retries=_RETRIES)
                    paths[future] = path
                for future in as_completed(list(paths), loop=client.loop):
                    packed, said = future.result()
                    store.put(paths.pop(future), packed)
                    future.release()
                    warnings += said
                    bar.update()
            finally:
                if paths:
                    client.cancel(list(paths))
    return warnings
