from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._query import Cell, CellLike, Diagonals, Query, spell_out
from ._results import Check, Distances, Edit, Reach, Repairs, Route, Thing, Winnable, record

if TYPE_CHECKING:
    from typing_extensions import Unpack

# A function and its arguments that make the level again. It is what a pickle holds.
Source = tuple[Callable[..., "Level"], tuple[Any, ...]]


EditLike = Edit | Mapping[str, Any]


class _Questions:
    """Each takes the keyword arguments of `keyway.Query`."""

    _handle: _native.Level | _native.Game
    shape: tuple[int, int]
    """Rows, then columns."""
    origin: Cell
    """The top left cell. Only an editor's map may have it elsewhere than (0, 0)."""

    def _plain(self, query: Mapping[str, Any]) -> Mapping[str, Any]:
        has_arrays = "blocked" in query or "extra_costs" in query
        return spell_out(query, self.shape, self.origin) if has_arrays else query

    def _ask(self, question: str, query: Mapping[str, Any]) -> _native.Answer:
        return self._handle.ask(question, self._plain(query))

    def route(self, **query: Unpack[Query]) -> Route:
        """A best play that meets the goal."""
        return Route(self._ask("route", query))

    def reach(self, **query: Unpack[Query]) -> Reach:
        """What some play gets to, and why not the rest."""
        return Reach(self._ask("reach", query))

    def check(self, **query: Unpack[Query]) -> Check:
        """Whether the level can be finished, and whether it can strand the player."""
        return Check(self._ask("check", query))

    def can_win(self, **query: Unpack[Query]) -> Winnable:
        """Whether any play meets the goal. It is cheaper than `route`."""
        return Winnable(self._ask("can_win", query))

    def distances(self, **query: Unpack[Query]) -> Distances:
        """The way from every cell to the nearest goal."""
        return Distances(self._ask("distances", query))

    def repair(
        self, *, edits: int = 2, only: Iterable[str] = (), **query: Unpack[Query]
    ) -> Repairs:
        """The fewest edits, up to `edits` and of the sorts in `only`, that make it pass `check`."""
        return Repairs(self._ask("repair", {**query, "edits": edits, "only": only}))


class Level(_Questions):
    """A grid and the things on it. It never changes, so threads may share it.

    Make one with `Level.from_array`, `keyway.parse` or `keyway.load`.
    """

    _handle: _native.Level

    def __init__(self, native: _native.Level, source: Source) -> None:
        self._handle = native
        self._source = source
        self._about = json.loads(native.json())
        x, y, width, height = self._about["bounds"].values()
        self.shape, self.origin = (height, width), (x, y)
        self.warnings: list[str] = self._about["warnings"]
        """From reading its files, of things that cannot change an answer."""
        self.doubts: list[str] = self._about["doubts"]
        """What its files leave open, and how to settle it. With any, every status is "unknown"."""

    @staticmethod
    def from_array(
        walls: ArrayLike,
        *,
        start: CellLike | None = None,
        exits: Iterable[CellLike] | None = None,
        loot: Iterable[CellLike] = (),
        items: Mapping[Cell, str] | None = None,
        doors: Mapping[Cell, str] | None = None,
        spent: Iterable[str] = (),
        costs: ArrayLike | None = None,
        diagonals: Diagonals = "never",
    ) -> Level:
        """From rows of 0 or False for floor, 1 or True for wall, and 2 for unbreakable rock.

        `items` and `doors` name the kind that each gives or needs, and doors use up the kinds in
        `spent`. With neither `start` nor `exits`, play runs from the top left to the bottom right.
        """
        terrain = _terrain_of(walls)
        prices = np.zeros((0, 0)) if costs is None else np.array(costs, np.float64, order="C")
        if costs is not None and prices.shape != terrain.shape:
            raise ValueError(f"costs has the shape {prices.shape}, and walls {terrain.shape}")
        if start is None and exits is None:
            start, exits = (0, 0), [(terrain.shape[1] - 1, terrain.shape[0] - 1)]
        places = {"start": None if start is None else [start], "exit": exits, "loot": loot}
        edits: list[dict[str, Any]] = [{"what": "set-diagonals", "diagonals": diagonals}]
        for role, cells in places.items():
            edits += [{"what": f"add-{role}", "at": at} for at in (() if cells is None else cells)]
        for role, kinds in (("item", items or {}), ("door", doors or {})):
            edits += [{"what": f"add-{role}", "at": at, "item": kinds[at]} for at in kinds]
        for kind in [spent] if isinstance(spent, str) else spent:
            edits.append({"what": "spend", "item": kind})
        return _from_array(terrain, prices, edits)

    def edited(self, edits: Iterable[EditLike]) -> Level:
        """A new level, with these edits made. Each is an `Edit`, or a dict with any edit's keys."""
        plain = _plain_edits(edits)
        return Level(self._handle.edited(plain), (Level.edited, (self, plain)))

    def play(self, saved: str | None = None, **query: Unpack[Query]) -> Play:
        """Begins a play, or goes on with one that `Play.save` wrote."""
        return Play(self, saved, query)

    @property
    def terrain(self) -> NDArray[np.uint8]:
        """0 for floor, 1 for wall and 2 for rock."""
        return np.frombuffer(self._handle.terrain(), np.uint8).reshape(self.shape)

    def things(self, role: str = "") -> list[Thing]:
        """All that is on its terrain, or only what has this role, such as "gate"."""
        return [record(Thing, each) for each in json.loads(self._handle.things(role))]

    @property
    def starts(self) -> list[Cell]:
        return [thing.at for thing in self.things("start")]

    @property
    def exits(self) -> list[Cell]:
        return [thing.at for thing in self.things("exit")]

    @property
    def loot(self) -> list[Cell]:
        return [thing.at for thing in self.things("loot")]

    @property
    def items(self) -> list[tuple[Cell, str, int]]:
        """Where each lies, its kind and its count."""
        return [(thing.at, str(thing.item), thing.count) for thing in self.things("item")]

    @property
    def doors(self) -> list[tuple[Cell, str, int]]:
        """Each cell of each, with the first kind that it needs and how many."""
        return [(thing.at, str(thing.item), thing.count) for thing in self.things("door")]

    def text(self) -> str:
        """A character for each cell. `keyway.parse` reads back a level with no other mechanics."""
        return self._handle.picture("text")

    def svg(self) -> str:
        return self._handle.picture("svg")

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        height, width = self.shape
        counts = f"items={len(self.items)} doors={len(self.doors)}"
        return f"<Level {self._about['title']!r} width={width} height={height} {counts}>"

    def __reduce__(self) -> Source:
        return self._source


def _cells(name: str) -> Any:
    return property(lambda play: [tuple(cell) for cell in play.json[name]])


class Move(NamedTuple):
    """One choice of the player. `how` is "step", "link", "jump", "lever", "wait" or "own".

    One of the game's own moves has its `name`, and `rule` is its place among them.
    """

    to: Cell
    how: str = "step"
    walker: int = 0
    jump: int = 0
    rule: int = 0
    name: str = ""


class Play(_Questions):
    """A level being played under Keyway's rules. `Level.play` begins one.

    Its questions are asked of the world as it is now. With `start` they are for another walker,
    such as a monster, who holds only the `keys` and `breaks` given. Without `start` they are for
    the player, and any `keys` or `breaks` given take the place of the player's own.
    """

    _handle: _native.Game

    def __init__(self, level: Level, saved: str | None, query: Query) -> None:
        self.level, self.shape, self.origin = level, level.shape, level.origin
        self._query = self._plain(query)
        self._handle = level._handle.play(self._query, saved)

    @property
    def at(self) -> Cell:
        """Where the first walker stands."""
        return self._handle.at()

    @property
    def held(self) -> dict[str, int]:
        return self._handle.held()

    @property
    def won(self) -> bool:
        return self._handle.won()

    @property
    def json(self) -> dict[str, Any]:
        return dict(json.loads(self._handle.json()))

    @property
    def flags(self) -> dict[str, bool]:
        return dict(self.json["flags"])

    @property
    def states(self) -> dict[Cell, int]:
        """The cells whose state a game's own rules have changed."""
        return {tuple(each["at"]): each["state"] for each in self.json["states"]}

    walkers: list[Cell] = _cells("walkers")
    blocks: list[Cell] = _cells("blocks")
    opened: list[Cell] = _cells("opened")
    """Every cell of each open door."""
    broken: list[Cell] = _cells("broken")
    taken: list[Cell] = _cells("taken")
    """The cells whose items and loot are gone."""

    def moves(self) -> list[Move]:
        """Every move that the rules allow."""
        return [Move(*each) for each in self._handle.moves()]

    def apply(self, move: Move | CellLike) -> Route:
        """Makes a move, or steps to a cell. The result has the steps that this forced.

        It is false, and nothing has changed, if the rules forbid the move.
        """
        return Route(self._handle.apply(move._asdict() if isinstance(move, Move) else move))

    def edit(self, edits: Iterable[EditLike]) -> None:
        """Changes `level` under the play. A door or an item that is put anywhere is a new one."""
        plain, source = _plain_edits(edits), (self.level, self.save(), self._query)
        self.level = Level(self._handle.edit(plain), (_edit_in_play, (source, plain)))

    def save(self) -> str:
        """Versioned text, for `Level.play(saved)`."""
        return self._handle.save()

    def __repr__(self) -> str:
        return f"<Play at={self.at} held={self.held}{' won' if self.won else ''}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Play, (self.level, self.save(), self._query)


def check_all(
    levels: Iterable[Level], *, workers: int | None = None, **query: Unpack[Query]
) -> list[Check]:
    """Checks each level, on all cores or on `workers` threads. Limits hold for each by itself."""
    levels = list(levels)
    if others := [each for each in levels if not isinstance(each, Level)]:
        raise TypeError(f"levels must hold Level objects, not {type(others[0]).__name__}")
    if workers is not None and workers < 1:
        raise ValueError("workers must be 1 or more")
    threads = workers or os.cpu_count() or 1
    natives, queries = [each._handle for each in levels], [each._plain(query) for each in levels]
    return [Check(answer) for answer in _native.check_all(natives, threads, queries)]


def _terrain_of(walls: ArrayLike) -> NDArray[np.uint8]:
    """A copy, so that a later change to the array cannot reach a pickle."""
    cells = np.asarray(walls)
    if cells.dtype.kind not in "biuf":
        raise TypeError(f"walls must hold bools or numbers, not {cells.dtype}")
    if cells.ndim != 2 or cells.size == 0:
        raise ValueError(f"walls must have rows and columns, but its shape is {cells.shape}")
    with np.errstate(invalid="ignore"):
        terrain = cells.astype(np.uint8, order="C")
    # The library refuses a byte above 2. What narrowing to a byte would hide is looked for here.
    if cells.dtype.kind == "f":
        is_exact = np.array_equal(terrain, cells)
    else:
        is_exact = cells.itemsize == 1 or cells.view(cells.dtype.str.replace("i", "u")).max() < 256
    if not is_exact:
        y, x = np.argwhere(terrain != cells)[0]
        raise ValueError(
            f"the cell at {x},{y} is {cells[y, x]}, and not 0 (floor), 1 (wall) or 2 (rock)"
        )
    return terrain


def _plain_edits(edits: Iterable[EditLike]) -> list[dict[str, Any]]:
    return [dict(vars(edit) if isinstance(edit, Edit) else edit) for edit in edits]


def _edit_in_play(source: tuple[Level, str, Query], edits: list[EditLike]) -> Level:
    play = Play(*source)
    play.edit(edits)
    return play.level


def _from_array(terrain: NDArray[np.uint8], costs: NDArray[np.float64], edits: object) -> Level:
    return Level(_native.from_array(terrain, costs, edits), (_from_array, (terrain, costs, edits)))
