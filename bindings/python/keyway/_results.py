"""Answers. Their details are read from the library's JSON when they are first asked for."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._query import Cell


@dataclass(frozen=True)
class Event:
    """Something that a step did besides moving. `step` is an index in the path."""

    step: int
    at: Cell
    what: str
    item: str | None = None
    count: int = field(default=0, repr=False)
    to: Cell | None = field(default=None, repr=False)
    flag: str | None = field(default=None, repr=False)
    on: bool | None = field(default=None, repr=False)
    state: int | None = field(default=None, repr=False)
    spent: dict[str, int] = field(default_factory=dict, repr=False, compare=False)


@dataclass(frozen=True)
class Finding:
    """A fault. A softlock has a `path`, and the move that begins at its `fatal_step` loses."""

    kind: str
    severity: str
    at: Cell
    message: str
    path: NDArray[np.int32] | None = field(default=None, repr=False, compare=False)
    events: tuple[Event, ...] = field(default=(), repr=False)
    fatal_step: int | None = field(default=None, repr=False)
    key: str | None = field(default=None, repr=False)
    choices: list[dict[str, Any]] | None = field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        return f"{self.severity}: {self.message}"


@dataclass(frozen=True)
class Thing:
    """Something on a level: `what` is its role. One that is out of reach says why."""

    at: Cell
    what: str
    item: str | None = None
    why: str | None = None
    message: str | None = field(default=None, repr=False)
    count: int = field(default=0, repr=False)
    to: Cell | None = field(default=None, repr=False)
    direction: str | None = field(default=None, repr=False)
    flag: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Edit:
    """One change to a level. In a repair, the cells in `also` would do as well as `at`."""

    what: str
    at: Cell
    item: str | None = None
    role: str | None = None
    also: tuple[Cell, ...] = field(default=(), repr=False)
    count: int | None = field(default=None, repr=False)
    cost: float | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Repair:
    """Edits after which a check says "ok". Give them to `Level.edited`."""

    edits: tuple[Edit, ...] = field(repr=False)
    message: str
    steps: int | None


def record(sort: type[Any], data: dict[str, Any]) -> Any:
    """One of those classes, from its JSON."""
    readers: dict[str, Callable[[Any], object]] = {
        "at": tuple,
        "to": tuple,
        "path": lambda path: np.array(path, np.int32),
        "also": lambda cells: tuple(map(tuple, cells)),
        "events": lambda events: tuple(record(Event, each) for each in events),
        "edits": lambda edits: tuple(record(Edit, each) for each in edits),
    }
    own = {each.name: data[each.name] for each in fields(sort) if each.name in data}
    return sort(**own | {name: read(own[name]) for name, read in readers.items() if name in own})


def _field(name: str) -> Any:
    """An attribute that is a field of the result's JSON, or None."""
    return property(lambda result: result.json.get(name))


def _records(sort: type[Any], name: str) -> Any:
    return cached_property(lambda result: [record(sort, x) for x in result.json.get(name, ())])


class Result:
    """What every answer has. It is true for a proved yes, and false for a proved no.

    An "unknown" one is neither, and `bool` raises: look at `status` where you set a limit.
    """

    _yes: ClassVar[tuple[str, ...]] = ("found",)
    _shown: ClassVar[tuple[str, ...]] = ()
    _pickled: ClassVar[tuple[str, ...]] = ()

    def __init__(self, answer: _native.Answer) -> None:
        self._answer = answer
        self.status = answer.status()

    @cached_property
    def json(self) -> dict[str, Any]:
        """All of it, as the command line's `--json` gives it."""
        return dict(json.loads(self._answer.json()))

    limit: str | None = _field("limit")
    """Which limit made the status "unknown": "time", "memory" or "work"."""

    @property
    def doubts(self) -> list[str]:
        """What the level's files leave open. With any, the status is "unknown"."""
        return [doubt["message"] for doubt in self.json.get("doubts", ())]

    assumed: str | None = _field("assumed")
    """With doubts: the status if what they assume is so. The rest of the answer is for that."""

    @property
    def notes(self) -> list[str]:
        """The parts of the query that had no effect."""
        return list(self.json.get("notes", ()))

    def picture(self, format: str) -> str:
        """The level with this answer on it, as "text", "svg" or "html". It is not pickled."""
        if not hasattr(self, "_answer"):
            raise ValueError("a result that was pickled has no picture; ask the level again")
        return self._answer.picture(format)

    def svg(self) -> str:
        return self.picture("svg")

    def _repr_svg_(self) -> str | None:
        return self.svg() if hasattr(self, "_answer") else None

    def __bool__(self) -> bool:
        if self.status == "unknown":
            why = self.doubts[0] if self.doubts else f"limit: {self.limit}"
            raise ValueError(f"the answer is unknown ({why}); look at .status")
        return self.status in self._yes

    def __repr__(self) -> str:
        parts = [self.status]
        for name in ("limit", "doubts") if self.status == "unknown" else self._shown:
            value = getattr(self, name)
            if value is not None and (name != "doubts" or value):
                parts.append(f"{name}={len(value) if isinstance(value, list) else value}")
        return f"<{type(self).__name__} {' '.join(parts)}>"

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("status", "json", *self._pickled)}


class Route(Result):
    """A best play: "found", "impossible" or "unknown". Without a play, its counts are None."""

    _shown = ("steps", "breaks", "cost")
    _pickled = ("steps", "breaks", "cost", "moves", "pushes", "path")

    def __init__(self, answer: _native.Answer) -> None:
        self._answer = answer
        self.status = answer.status()
        self.steps, self.breaks, self.cost, self.moves, self.pushes = answer.numbers()

    @cached_property
    def path(self) -> NDArray[np.int32]:
        """A row of x, y for each walker's start, and then for each step."""
        return self._answer.path()

    @cached_property
    def walkers(self) -> NDArray[np.int32]:
        """Whose each row of `path` is."""
        return np.array(self.json.get("walkers", [0] * len(self.path)), np.int32)

    events: list[Event] = _records(Event, "events")
    choices: list[dict[str, Any]] | None = _field("choices")
    """On a level with its own moves: the `name` and `by` of each, as `expect` takes a play."""
    lower_bound: int | None = _field("lower_bound")
    """With "unknown": no route does better than this many of what was minimized."""
    findings: list[Finding] = _records(Finding, "findings")
    """With `explain=True`: why it is impossible."""


class Winnable(Result):
    """Whether any play meets the goal: "found", "impossible" or "unknown"."""


class Check(Result):
    """A verdict: "ok", "winnable", "unsolvable", "softlock", "unmet" or "unknown"."""

    _yes = ("ok", "winnable")
    _shown = ("findings",)

    findings: list[Finding] = _records(Finding, "findings")
    """Errors first."""
    needs: dict[str, Any] | None = _field("needs")
    """With `needs=True`: the `required`, `order` and `optional` kinds, and `toml` to paste in."""


class _Mapped(Result):
    _pickled = ("_map",)

    @cached_property
    def _map(self) -> tuple[Cell, NDArray[np.int32], NDArray[np.float64] | None]:
        return self._answer.map()

    @property
    def origin(self) -> Cell:
        """The cell at [0, 0] of the arrays. It is the level's own `origin`."""
        return self._map[0]


class Reach(_Mapped):
    """What some play gets to: "complete", or "unknown" with what was proved so far."""

    _yes = ("complete",)
    _shown = ("cells", "loot", "unreached")

    cells: int = _field("cells")

    @property
    def loot(self) -> int:
        """How much of the loot can be had."""
        return int(self.json["loot"]["reached"])

    @property
    def rounds(self) -> NDArray[np.int32]:
        """For each cell, how many rounds of doors lie before it; -1 if it is out of reach."""
        return self._map[1]

    unreached: list[Thing] = _records(Thing, "unreached")


class Distances(_Mapped):
    """The way from every cell to the nearest goal, for what is held at the start."""

    @property
    def steps(self) -> NDArray[np.int32]:
        """Of a cheapest way; -1 where there is none."""
        return self._map[1]

    @cached_property
    def costs(self) -> NDArray[np.float64]:
        """Of that way; infinite where there is none."""
        _, steps, costs = self._map
        return np.where(steps < 0, np.inf, steps if costs is None else costs)


class Repairs(Result):
    """The fewest edits that make a level sound: "ok", "repaired", "none" or "unknown"."""

    _yes = ("ok", "repaired")
    _shown = ("edits", "repairs")

    edits: int | None = _field("edits")
    lower_bound: int | None = _field("lower_bound")
    """Without a repair: fewer edits than this will not do."""

    repairs: list[Repair] = _records(Repair, "repairs")
    """The least intrusive first."""
