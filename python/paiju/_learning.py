"""The games as arrays: their layout, an environment to learn in, and recordings to learn from."""

from __future__ import annotations

import itertools
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from paiju import _native
from paiju._checks import action_numbers, whole
from paiju._errors import BadInputError
from paiju._flags import Assignments, bots, each, functions_of

if TYPE_CHECKING:
    from paiju._pettingzoo import PettingZooEnv

Places = str | int | Iterable[str | int]

_MAX_BYTES = 2**31
# The size of a recording is foretold once so many deals are in.
_SAMPLE = 30
# The engine cannot be interrupted while it records, so it is given about this much work at a time.
_SECONDS = 0.1


@dataclass(frozen=True, eq=False)
class Layout:
    """What the cells of a game's observations and the numbers of its actions mean."""

    game: str
    version: int
    size: int
    """The number of cells in an observation."""
    fields: Mapping[str, slice] = field(repr=False)
    """Where each part of an observation is: `obs[:, layout.fields["hand"]]`."""
    high: NDArray[np.uint8] = field(repr=False)
    """The largest value of each cell, so that `obs / layout.high` lies between 0 and 1."""
    actions: tuple[str, ...] = field(repr=False)
    """The name of each action, by its number."""


def layout(game: str) -> Layout:
    """The layout of a game's arrays, which is the same under all its options."""
    name, version, parts, actions = _native.layout(game)
    names, lengths, highs = zip(*parts, strict=True)
    spans = itertools.starmap(slice, itertools.pairwise([0, *itertools.accumulate(lengths)]))
    high = np.repeat(np.array(highs, dtype=np.uint8), lengths)
    return Layout(name, version, len(high), dict(zip(names, spans, strict=True)), high, (*actions,))


@dataclass
class Games:
    """Which games are meant, as the native module takes it."""

    game: str
    seed: int
    set: list[str]
    hand: list[str]
    bot: list[str]
    place: list[str]
    threads: int | None


def games(game: str, seed: object, threads: object = 1, **flags: object) -> Games:
    given = {name: value for name, value in flags.items() if value is not None}
    set, hand, place = (each(given.get(name, [])) for name in ("set", "hand", "place"))
    bot = bots(given.get("bot", []))
    if functions_of(bot):
        raise BadInputError("only built-in bots can play here: name one, and call yours yourself")
    count = None if threads is None else whole("threads", threads, 1)
    return Games(game, whole("seed", seed, 0), set, hand, bot, place, count)


@dataclass(frozen=True, eq=False)
class Step:
    """How each game of a `VectorEnv` stands, in a row of each array.

    Where a game is `done`, `reward` and `ended_index` are of that game, and the rest of the next one.
    """

    obs: NDArray[np.uint8]
    mask: NDArray[np.bool_]
    """Which actions are legal. It is read-only."""
    seat: NDArray[np.int64]
    """The seat that is asked, from 1."""
    index: NDArray[np.int64]
    """The deal, as `paiju replay --index` takes it."""
    reward: NDArray[np.float32]
    """Each seat's payoff, with seat 1 in column 0. It is 0 until the game is done."""
    done: NDArray[np.bool_]
    ended_index: NDArray[np.int64]
    """The deal that is done, or else -1."""


class VectorEnv:
    """`n` games, in which you choose the moves of `place`, or with none of every seat.

    >>> env = paiju.VectorEnv("baohuang", n=1024, place="crown", others="counter")
    >>> step = env.reset()
    >>> step = env.step(step.mask.argmax(axis=1))

    `others` plays the rest, by default the game's default bot. The deals are those of `seed`, from `index` on.
    """

    def __init__(
        self,
        game: str,
        n: int = 1,
        *,
        seed: int = 1,
        index: int = 0,
        place: Places | None = None,
        others: Assignments | None = None,
        set: Assignments | None = None,
        hand: Assignments | None = None,
        threads: int | None = 1,
    ) -> None:
        if others is not None and place is None:
            raise BadInputError("you are asked for every seat, so there are no others: give place=")
        self.n = whole("n", n, 1, _native.MAX_OPEN_GAMES)
        self.layout = layout(game)
        self._first = whole("index", index, 0)
        meant = games(game, seed, threads, set=set, hand=hand, bot=others, place=place)
        self._games = _native.Environment(meant, self.n)
        self.seats = self._games.seats()

    def reset(self, index: int | None = None) -> Step:
        """Start all the games afresh, from deal `index` or else from the environment's first."""
        return Step(*self._games.reset(self._first if index is None else whole("index", index, 0)))

    def step(self, actions: ArrayLike) -> Step:
        """Take one action in each game. If any is not legal, none is taken."""
        return Step(*self._games.step(action_numbers(actions, self.n), True))

    @property
    def skipped(self) -> int:
        """How many deals since the reset have ended without a question for you."""
        return self._games.progress()[1]


def pettingzoo(
    game: str, *, seed: int = 1, set: Assignments | None = None, hand: Assignments | None = None
) -> PettingZooEnv:
    """A game as a PettingZoo AEC environment, with an agent for each seat."""
    try:
        from paiju._pettingzoo import PettingZooEnv
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(f"{error}: install the extra, paiju[pettingzoo]") from None
    return PettingZooEnv(games(game, seed, set=set, hand=hand))


@dataclass(frozen=True, eq=False)
class Recording:
    """Moves in order of deal and of play, each in a row of every array."""

    obs: NDArray[np.uint8]
    mask: NDArray[np.bool_]
    action: NDArray[np.int64]
    seat: NDArray[np.int64]
    """Who moved, from 1."""
    index: NDArray[np.int64]
    """The deal."""
    payoff: NDArray[np.float32]
    """What that seat got at the end of the game."""


@overload
def record(
    game: str,
    *,
    deals: float | str = ...,
    bot: Assignments | None = ...,
    place: Places | None = ...,
    seed: int = ...,
    index: int = ...,
    set: Assignments | None = ...,
    hand: Assignments | None = ...,
    threads: int | None = ...,
    max_bytes: float = ...,
    piece: None = ...,
) -> Recording: ...
@overload
def record(
    game: str,
    *,
    deals: float | str = ...,
    bot: Assignments | None = ...,
    place: Places | None = ...,
    seed: int = ...,
    index: int = ...,
    set: Assignments | None = ...,
    hand: Assignments | None = ...,
    threads: int | None = ...,
    max_bytes: float = ...,
    piece: int,
) -> Iterator[Recording]: ...
def record(
    game: str,
    *,
    deals: float | str = 1000,
    bot: Assignments | None = None,
    place: Places | None = None,
    seed: int = 1,
    index: int = 0,
    set: Assignments | None = None,
    hand: Assignments | None = None,
    threads: int | None = None,
    max_bytes: float = _MAX_BYTES,
    piece: int | None = None,
) -> Recording | Iterator[Recording]:
    """The moves that built-in bots make in `place`, or with none in every seat, and what they saw.

    >>> data = paiju.record("mahjong", bot="useful", deals=1000)

    With `piece`, it yields a recording for every so many deals. One that would take more than
    `max_bytes` is refused.
    """
    first, count = whole("index", index, 0), whole("deals", deals, 1, 10**12)
    size = count if piece is None else min(count, whole("piece", piece, 1))
    meant = games(game, seed, threads, set=set, hand=hand, bot=bot, place=place)
    recorder, limit = _native.Recorder(meant), whole("max_bytes", max_bytes, 1)
    all_deals = range(first, first + count)
    pieces = (_piece(recorder, all_deals[at : at + size], limit) for at in range(0, count, size))
    # The first is recorded now, so that a piece which is too large is refused by this call.
    recording = next(pieces)
    return recording if piece is None else itertools.chain(iter([recording]), pieces)


def _piece(recorder: _native.Recorder, deals: range, limit: int) -> Recording:
    done, count = 0, 2
    while done < len(deals):
        start, part = time.monotonic(), deals[done : done + count]
        held, done = recorder.add(part.start, part.stop, limit), done + len(part)
        if held is None:
            raise BadInputError(
                f"the moves have passed the limit of {limit:,} bytes by deal {part.stop - 1}: "
                "take fewer deals at a time with piece=, or raise max_bytes"
            )
        if done >= _SAMPLE and (size := held / done * len(deals)) > limit:
            raise BadInputError(
                f"{len(deals):,} deals would take about {size:,.0f} bytes, and the limit is "
                f"{limit:,}: take them in pieces, as with piece={limit * done // held // 2 + 1}, "
                "or raise max_bytes"
            )
        count *= 2 if time.monotonic() - start < _SECONDS / 2 else 1
    return Recording(*recorder.take())
