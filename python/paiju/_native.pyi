"""The types of the module that `python/native` builds."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = ["MAX_OPEN_GAMES", "Command", "Environment", "Recorder", "count", "layout", "main"]

MAX_OPEN_GAMES: int

def main(words: Sequence[str]) -> int: ...
def count(text: str) -> int | None: ...
def layout(game: str) -> tuple[str, int, list[tuple[str, int, int]], list[str]]: ...

class _Function(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def _tables(self) -> int: ...
    @property
    def _source(self) -> str: ...
    @property
    def _wants(self) -> list[str]: ...

class _Listener(Protocol):
    def note(self, line: str) -> None: ...
    def done(self, error: BaseException | None) -> None: ...
    def requests(self, name: str, hello: str, acts: list[dict[str, Any]]) -> list[str] | None: ...
    def end(self, name: str, hello: str, message: dict[str, Any]) -> None: ...
    def arrays(
        self,
        name: str,
        hello: str,
        obs: NDArray[np.uint8],
        mask: NDArray[np.bool_],
        index: NDArray[np.uint64],
        seed: NDArray[np.uint64],
    ) -> NDArray[np.int64] | None: ...

@final
class Command:
    def __new__(cls, words: Sequence[str], bots: Sequence[_Function]) -> Command: ...
    def serve(self, listener: _Listener, seconds: float) -> None: ...
    def stop(self) -> None: ...

class _Games(Protocol):
    game: str
    seed: int
    set: list[str]
    hand: list[str]
    bot: list[str]
    place: list[str]
    threads: int | None

_Int64s: TypeAlias = NDArray[np.int64]
_Step: TypeAlias = tuple[
    NDArray[np.uint8],
    NDArray[np.bool_],
    _Int64s,
    _Int64s,
    NDArray[np.float32],
    NDArray[np.bool_],
    _Int64s,
]
_Moves: TypeAlias = tuple[
    NDArray[np.uint8], NDArray[np.bool_], _Int64s, _Int64s, _Int64s, NDArray[np.float32]
]

@final
class Environment:
    def __new__(cls, games: _Games, n: int) -> Environment: ...
    def seats(self) -> int: ...
    def progress(self) -> tuple[int, int]: ...
    def reset(self, first: int) -> _Step: ...
    def step(self, actions: _Int64s, restarts: bool) -> _Step: ...
    def observe(self, row: int, seat: int) -> NDArray[np.uint8]: ...

@final
class Recorder:
    def __new__(cls, games: _Games) -> Recorder: ...
    def add(self, first: int, end: int, max_bytes: int) -> int | None: ...
    def take(self) -> _Moves: ...
