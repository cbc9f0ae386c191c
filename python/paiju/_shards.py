"""Keeps the shards of a sweep on Dask, and merges them.

A shard travels, and is stored, as one zip of the files that `paiju merge` needs. The zip's comment
is a stamp of what was asked for.
"""

import io
import json
import os
import re
import tempfile
import uuid
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from paiju._command import call
from paiju._errors import BadInputError
from paiju._files import MANIFEST, read_json

_SHARD_NAME = re.compile(r"[0-9]+-of-([0-9]+)\.zip")


def pack(folder: Path, stamp: bytes) -> bytes:
    """The zip of a finished shard: its manifest, the tallies and rows that this lists, and any faults."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.comment = stamp
        for name in (MANIFEST, *read_json(folder / MANIFEST, "files")["files"]):
            archive.write(folder / name, name)
        for faults in folder.glob("faults.txt"):
            archive.write(faults, faults.name)
    return packed.getvalue()


class Store:
    """The shards that have arrived, inside the results folder."""

    def __init__(self, out: Path) -> None:
        self.out, self.folder = out, out / "dask-shards"
        # The experiments whose results may be replaced unasked: those merged from here, and one
        # that was in the way of a call with `force`.
        self._replaceable = self.folder / "merged.jsonl"

    def path(self, number: int, of: int) -> Path:
        return self.folder / f"{number}-of-{of}.zip"

    def count(self) -> int | None:
        """How many shards the stored ones are a part of."""
        return next(iter(self._stored().values()), None)

    def stamp(self, number: int, of: int) -> bytes | None:
        """`None` for a shard that is missing, or is damaged and must be played again."""
        if self.path(number, of).exists():
            packed = io.BytesIO(self.path(number, of).read_bytes())
            # Each of these is how `zipfile` reports damage to some part of a zip.
            damage = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError)
            with suppress(*damage), zipfile.ZipFile(packed) as archive:
                return None if archive.testzip() else archive.comment
        return None

    def put(self, path: Path, packed: bytes) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        # A file from `tempfile` would be readable by its owner alone.
        temporary = self.folder / f".paiju-{uuid.uuid4().hex}.tmp"
        try:
            with temporary.open("xb") as file:
                file.write(packed)
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)

    def check_out(self) -> None:
        """Refuse a folder whose results a merge would destroy."""
        if not (self.out / MANIFEST).exists():
            return
        known = self._replaceable.read_text("utf-8") if self._replaceable.exists() else ""
        if _experiment(self.out) not in known.splitlines():
            raise BadInputError(
                f"{self.out} holds results that were not played on a cluster: "
                "choose another out, or replace them with force=True"
            )

    def start_afresh(self) -> None:
        """Discard the shards. If this call fails, a later one continues it without `force`."""
        for path in (*self._stored(), self._replaceable):
            path.unlink(missing_ok=True)
        with suppress(BadInputError):
            self._allow_replacing(_experiment(self.out))

    def merge(self, of: int, flags: list[str], warnings: list[str]) -> None:
        # Relative names let 1,000 shards fit on a Windows command line.
        parts = [self.path(number, of).stem for number in range(1, of + 1)]
        with tempfile.TemporaryDirectory(".tmp", ".paiju-", self.folder.absolute()) as scratch:
            for number, part in enumerate(parts, 1):
                with zipfile.ZipFile(self.path(number, of)) as archive:
                    archive.extractall(Path(scratch, part))
            self._allow_replacing(_experiment(Path(scratch, parts[0])))
            words = ["merge", *parts, *flags, f"--out={self.out.absolute()}", "--force", "--quiet"]
            call(words, warn=warnings.append, cwd=Path(scratch))

    def _stored(self) -> dict[Path, int]:
        """Each shard's file, and how many shards it is one of."""
        names = ((path, _SHARD_NAME.fullmatch(path.name)) for path in self.folder.glob("*.zip"))
        return {path: int(name[1]) for path, name in names if name}

    def _allow_replacing(self, experiment: str) -> None:
        self.folder.mkdir(exist_ok=True)
        with self._replaceable.open("a", encoding="utf-8") as file:
            print(experiment, file=file)


def _experiment(folder: Path) -> str:
    return json.dumps(read_json(folder / MANIFEST, "experiment")["experiment"])
