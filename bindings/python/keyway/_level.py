from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._play import Play
from ._query import Cell, CellLike, Query
from ._results import Check, Distances, Edit, Reach, Repairs, Route, Winnable

if TYPE_CHECKING:
    from typing_extensions import Unpack

# A function and its arguments that make the level again. It is what a pickle holds.
Source = tuple[Callable[..., "Level"], tuple[Any, ...]]


class Level:
    """A grid and the things on it. It never changes, so threads may share it.

    Make one with `Level.from_array`, `keyway.parse` or `keyway.load`. Each question takes the
    keyword arguments of `keyway.Query`.
    """

    def __init__(self, native: _native.Level, source: Source) -> None:
        self._native = native
        self._source = source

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
        diagonals: Literal["never", "no-corners", "one-corner", "always"] = "never",
    ) -> Level:
        """From rows of 0 or False for floor, 1 or True for wall, and 2 for unbreakable rock.

        `items` and `doors` name the kind that each gives or needs, and doors use up the kinds in
        `spent`. With neither `start` nor `exits`, play runs from the top left to the bottom right.
        """
        terrain = _terrain_of(walls)
        if costs is not None:
            costs = np.array(costs, np.float64, order="C")
            if costs.shape != terrain.shape:
                raise ValueError(f"costs has the shape {costs.shape}, and walls {terrain.shape}")
        if start is None and exits is None:
            start, exits = (0, 0), [(terrain.shape[1] - 1, terrain.shape[0] - 1)]
        kinds = {"items": dict(items or {}), "doors": dict(doors or {})}
        spent = [spent] if isinstance(spent, str) else list(spent)
        for kind in (*kinds["items"].values(), *kinds["doors"].values(), *spent, diagonals):
            if not isinstance(kind, str):
                raise TypeError(f"kinds and diagonals are named by strings, not by {kind!r}")
        things = {
            "starts": [] if start is None else [start],
            "exits": [] if exits is None else list(exits),
            "loot": list(loot),
            "spent": spent,
            "diagonals": diagonals,
            **kinds,
        }
        return _from_array(terrain, costs, things)

    def route(self, **query: Unpack[Query]) -> Route:
        """A best play that meets the goal."""
        return Route(_native.ask(self._native, "route", query))

    def reach(self, **query: Unpack[Query]) -> Reach:
        """What some play gets to, and why not the rest."""
        return Reach(_native.ask(self._native, "reach", query))

    def check(self, **query: Unpack[Query]) -> Check:
        """Whether the level can be finished, and whether it can strand the player."""
        return Check(_native.ask(self._native, "check", query))

    def can_win(self, **query: Unpack[Query]) -> Winnable:
        """Whether any play meets the goal. It is cheaper than `route`."""
        return Winnable(_native.ask(self._native, "can_win", query))

    def distances(self, **query: Unpack[Query]) -> Distances:
        """The way from every cell to the nearest goal."""
        return Distances(_native.ask(self._native, "distances", query))

    def repair(
        self, *, edits: int = 2, only: Iterable[str] = (), **query: Unpack[Query]
    ) -> Repairs:
        """The fewest edits, up to `edits` and of the sorts in `only`, that make it pass `check`."""
        sorts = [only] if isinstance(only, str) else list(only)
        return Repairs(_native.repair(self._native, edits, sorts, query))

    def edited(self, edits: Iterable[Edit]) -> Level:
        """A new level, with these edits made."""
        edits = tuple(edits)
        rows = [(edit.what, edit.at, edit.item or "", edit.role or "") for edit in edits]
        return Level(self._native.edited(rows), (Level.edited, (self, edits)))

    def play(self, saved: str | None = None, **query: Unpack[Query]) -> Play:
        """Begins a play, or goes on with one that `Play.save` wrote."""
        return Play(self, saved, query)

    @property
    def shape(self) -> tuple[int, int]:
        """Rows, then columns."""
        _, _, width, height = self._native.bounds()
        return height, width

    @property
    def origin(self) -> Cell:
        """The top left cell. Only an editor's map may have it elsewhere than (0, 0)."""
        return self._native.bounds()[:2]

    @property
    def terrain(self) -> NDArray[np.uint8]:
        """0 for floor, 1 for wall and 2 for rock."""
        return np.frombuffer(self._native.terrain(), np.uint8).reshape(self.shape)

    @property
    def starts(self) -> list[Cell]:
        return self._native.starts()

    @property
    def exits(self) -> list[Cell]:
        return self._native.exits()

    @property
    def loot(self) -> list[Cell]:
        return self._native.loot()

    @property
    def items(self) -> list[tuple[Cell, str, int]]:
        """Where each lies, its kind and its count."""
        return self._native.items()

    @property
    def doors(self) -> list[tuple[Cell, str, int]]:
        """Each cell of each, with the first kind that it needs and how many."""
        return self._native.doors()

    @property
    def warnings(self) -> list[str]:
        """From reading its files, of things that cannot change an answer."""
        return self._native.warnings()

    @property
    def doubts(self) -> list[str]:
        """What its files leave open, and how to settle it. With any, every status is "unknown"."""
        return self._native.doubts()

    def svg(self) -> str:
        return self._native.svg()

    def _repr_svg_(self) -> str:
        return self.svg()

    def __repr__(self) -> str:
        height, width = self.shape
        counts = f"items={len(self.items)} doors={len(self.doors)}"
        return f"<Level {self._native.title()!r} width={width} height={height} {counts}>"

    def __reduce__(self) -> Source:
        return self._source


def check_all(
    levels: Iterable[Level], *, workers: int | None = None, **query: Unpack[Query]
) -> list[Check]:
    """Checks each level, on all cores or on `workers` threads. Limits hold for each by itself."""
    natives = []
    for level in levels:
        if not isinstance(level, Level):
            raise TypeError(f"levels must hold Level objects, not {type(level).__name__}")
        natives.append(level._native)
    if workers is not None and workers < 1:
        raise ValueError("workers must be 1 or more")
    threads = workers or os.cpu_count() or 1
    return [Check(answer) for answer in _native.check_all(natives, threads, query)]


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


def _from_array(terrain: NDArray[np.uint8], costs: Any, things: dict[str, Any]) -> Level:
    native = _native.from_array(terrain, costs, things)
    return Level(native, (_from_array, (terrain, costs, things)))
