"""Exact routes and level checks on grids with keys, doors and wall breaks.

>>> import keyway
>>> keyway.parse("a#@A>").route(breaks=1).steps
6

A cell is `(x, y)`: its column, then its row. Arrays are indexed `[y, x]`.
"""

from . import _native
from ._files import judge, load, load_all, parse
from ._level import Level, Move, Play, check_all
from ._query import Cell, InputError, Query, QueryError, cells
from ._results import (
    Check,
    Distances,
    Edit,
    Event,
    Finding,
    Reach,
    Repair,
    Repairs,
    Result,
    Route,
    Thing,
    Winnable,
)

__version__ = ".".join(map(str, _native.version))

__all__ = [
    "Cell",
    "Check",
    "Distances",
    "Edit",
    "Event",
    "Finding",
    "InputError",
    "Level",
    "Move",
    "Play",
    "Query",
    "QueryError",
    "Reach",
    "Repair",
    "Repairs",
    "Result",
    "Route",
    "Thing",
    "Winnable",
    "cells",
    "check_all",
    "judge",
    "load",
    "load_all",
    "parse",
]
