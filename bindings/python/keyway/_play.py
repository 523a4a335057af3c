from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._query import Cell, CellLike, Query
from ._results import Distances, Route, Winnable

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._level import Level


class Move(NamedTuple):
    """One choice of the player. `how` is "step", "link", "jump", "lever" or "wait"."""

    to: Cell
    how: str = "step"
    walker: int = 0
    jump: int = 0


class Play:
    """A level being played under Keyway's rules. `Level.play` begins one.

    Its questions are asked of the world as it is now. With `start` they are for another walker,
    such as a monster, who holds only the `keys` and `breaks` given. Without `start` they are for
    the player, and any `keys` or `breaks` given take the place of the player's own.
    """

    def __init__(self, level: Level, saved: str | None, query: Query) -> None:
        self.level = level
        self._query = query
        self._game = _native.Game(level._native, saved, query)

    @property
    def at(self) -> Cell:
        """Where the first walker stands."""
        return self.walkers[0]

    @property
    def walkers(self) -> list[Cell]:
        return self._game.walkers()

    @property
    def held(self) -> dict[str, int]:
        return self._game.held()

    @property
    def won(self) -> bool:
        return self._game.won()

    def moves(self) -> list[Move]:
        """Every move that the rules allow."""
        return [Move(*each) for each in self._game.moves()]

    def apply(self, move: Move | CellLike) -> Route:
        """Makes a move, or steps to a cell. The result has the steps that this forced.

        It is false, and nothing has changed, if the rules forbid the move.
        """
        parts = move if isinstance(move, Move) else (move, "step", 0, 0)
        return Route(self._game.apply(*parts))

    def route(self, **query: Unpack[Query]) -> Route:
        """A best way on from here."""
        return Route(self._game.ask("route", query))

    def can_win(self, **query: Unpack[Query]) -> Winnable:
        return Winnable(self._game.ask("can_win", query))

    def distances(self, **query: Unpack[Query]) -> Distances:
        return Distances(self._game.ask("distances", query))

    def save(self) -> str:
        """Versioned text, for `Level.play(saved)`."""
        return self._game.save()

    def __repr__(self) -> str:
        return f"<Play at={self.at} held={self.held}{' won' if self.won else ''}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Play, (self.level, self.save(), self._query)
