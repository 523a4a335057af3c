"""What is asked, and the errors for asking wrongly."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

Cell = tuple[int, int]
CellLike = Sequence[int] | NDArray[np.integer]
Place = CellLike | str
Diagonals = Literal["never", "no-corners", "one-corner", "always"]


class InputError(ValueError):
    """A bad file, level or saved state. `line` and `column` count from 1, and 0 means unknown."""

    def __init__(self, message: str, file: str = "", line: int = 0, column: int = 0) -> None:
        super().__init__(message)
        self.file = file
        self.line = line
        self.column = column


class QueryError(ValueError):
    """The query does not fit the level, as when it starts in rock or has no goal."""


class Query(TypedDict, total=False):
    """The keyword arguments of every question. What is left out, or None, is as the rules have it.

    start: a cell, the name of a thing, "outside", or "all" for a walker on each start.
    to: a cell or a name, or several, any of which will do. By default, any exit.
    breaks: how many walls may be broken.
    keys: what is held at the start, as in "abc", ["red"] or {"small": 2}.
    collect: what must be picked up on the way.
    minimize: what a route has least of.
    blocked: cells that are rock for this query alone, or a mask of bools in the level's shape.
    extra_costs: added to the costs of cells, as a dict or an array in the level's shape.
    diagonals, diagonal_cost: as in a rules file.
    expect: what `check` and `repair` hold the level to, in place of the rules' `[expect]`.
    allow: with "softlock", softlocks are not looked for.
    needs: `check` also tells what every winning play needs.
    nearest: an impossible route leads as near the goal as it can.
    radius: `distances` leaves out the cells that cost more.
    details: False gives the status and counts alone, sooner.
    explain: an impossible route has `findings` that say why.
    layers: pictures of a route or a reach show the search, layer by layer.
    timeout, max_memory, max_work: in seconds, MiB and states. Past one, the status is "unknown".
    """

    start: Place | None
    to: Place | Iterable[Place] | None
    breaks: int | None
    keys: Iterable[str] | Mapping[str, int] | None
    collect: Literal["none", "keys", "loot", "all"] | None
    minimize: Literal["cost", "steps", "moves", "pushes", "breaks"] | None
    blocked: Iterable[CellLike] | NDArray[np.bool_] | None
    extra_costs: Mapping[Cell, float] | NDArray[np.number] | None
    diagonals: Diagonals | None
    diagonal_cost: float | None
    expect: Mapping[str, Any] | None
    allow: Literal["softlock"] | None
    needs: bool | None
    nearest: bool | None
    radius: float | None
    details: bool | None
    explain: bool | None
    layers: bool | None
    timeout: float | None
    max_memory: float | None
    max_work: int | None


def cells(where: ArrayLike, origin: Cell = (0, 0)) -> NDArray[np.int32]:
    """Rows of x, y, from a mask of bools or from the (row, column) pairs of `np.argwhere`."""
    pairs = np.asarray(where)
    pairs = np.argwhere(pairs) if pairs.dtype == bool else pairs
    return np.ascontiguousarray(pairs[..., ::-1] + origin, np.int32)


def spell_out(query: Mapping[str, Any], shape: tuple[int, int], origin: Cell) -> dict[str, Any]:
    """The same query, with its masks and its dict of costs as the library's lists."""
    plain = dict(query)
    blocked, costs = query.get("blocked"), query.get("extra_costs")
    is_mask = isinstance(blocked, np.ndarray) and blocked.dtype == bool
    for name, mask in (("blocked", blocked if is_mask else None), ("extra_costs", costs)):
        if isinstance(mask, np.ndarray) and mask.shape != shape:
            raise QueryError(f"{name} has the shape {mask.shape}, and the level {shape}")
    if is_mask:
        plain["blocked"] = cells(query["blocked"], origin)
    if isinstance(costs, np.ndarray):
        plain["extra_costs"] = [{"at": cells(costs != 0, origin), "cost": costs[costs != 0]}]
    elif isinstance(costs, Mapping):
        plain["extra_costs"] = [{"at": list(costs), "cost": list(costs.values())}]
    return plain
