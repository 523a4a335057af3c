"""Levels from text and from files."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path

from . import _native
from ._level import Level
from ._query import InputError

PathLike = str | os.PathLike[str]
# The path, the format, the rules file and the level's name, as the library takes them.
Request = tuple[bytes, str, bytes | None, str]


def parse(text: str | bytes, *, rules: str | None = None, format: str = "") -> Level:
    """Reads one level. `rules` is the text of a rules file, and `format` is as for `load`.

    . floor   # wall   * rock   @ start   > exit   $ loot   a-z keys   A-Z their doors
    """
    return _parse(_bytes_of(text), rules, format)


def load(
    path: PathLike,
    *,
    rules: PathLike | None = None,
    format: str = "",
    level: str | int = "",
    files: Mapping[str, str | bytes] | None = None,
) -> Level:
    """Reads a text, Sokoban, Moving AI, Tiled, LDtk or CSV file, with its rules file.

    `format` may also be a judge problem, such as "boj-2206". `level` picks one of several. With
    `files`, every file comes from that mapping, and none from the disk.
    """
    first, *others = load_all(path, rules=rules, format=format, level=level, files=files)
    if others:
        cause = f"it holds {len(others) + 1} levels; pick one with level=, or use load_all"
        raise InputError(f"{os.fspath(path)}: {cause}", os.fspath(path))
    return first


def load_all(
    path: PathLike,
    *,
    rules: PathLike | None = None,
    format: str = "",
    level: str | int = "",
    files: Mapping[str, str | bytes] | None = None,
) -> list[Level]:
    """As `load`, for every level of a collection or a world, or every case of a judge's input."""
    request = (os.fsencode(path), format, None if rules is None else os.fsencode(rules), str(level))
    names: list[bytes] = []
    if files is None:
        open(path, "rb").close()  # For Python's own FileNotFoundError and the like.
        natives = _native.open(*request, None, names.append)
        # A pickle holds the files that were read, so that it needs none of them on disk.
        read = {name: Path(os.fsdecode(name)).read_bytes() for name in names}
    else:
        read = {os.fsencode(name): _bytes_of(content) for name, content in files.items()}
        natives = _native.open(*request, read, names.append)
    return [Level(each, (_reopen, (request, read, index))) for index, each in enumerate(natives)]


def judge(problem: str, text: str | bytes) -> str:
    """What a judge wants printed for this input, as in `judge("boj-2206", "1 2\\n00\\n")`."""
    if (output := _native.judge(problem, _bytes_of(text))) is None:
        raise MemoryError("the search hit its memory limit")
    return output


def _bytes_of(text: str | bytes) -> bytes:
    if not isinstance(text, str | bytes):
        raise TypeError(f"the text must be str or bytes, not {type(text).__name__}")
    return text.encode() if isinstance(text, str) else text


def _parse(text: bytes, rules: str | None, format: str) -> Level:
    return Level(_native.parse(text, rules, format), (_parse, (text, rules, format)))


def _reopen(request: Request, files: dict[bytes, bytes], index: int) -> Level:
    return Level(_native.open(*request, files, len)[index], (_reopen, (request, files, index)))
