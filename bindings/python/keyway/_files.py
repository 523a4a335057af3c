"""Levels from text and from files."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Mapping, Sequence
from pathlib import Path

from . import _native
from ._errors import InputError
from ._level import Level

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
    name_of = _name_on_disk if files is None else _name_of
    request = (name_of(path), format, None if rules is None else name_of(rules), str(level))
    if files is None:
        read, natives = _open_on_disk(request)
    else:
        read = {_name_of(name): _bytes_of(content) for name, content in files.items()}
        natives = _open_in_memory(request, read)
    return [Level(each, (_reopen, (request, read, index))) for index, each in enumerate(natives)]


def judge(problem: str, text: str | bytes) -> str:
    """What a judge wants printed for this input, as in `judge("boj-2206", "1 2\\n00\\n")`."""
    return _native.judge(problem, _bytes_of(text))


def _bytes_of(text: str | bytes) -> bytes:
    if not isinstance(text, str | bytes):
        raise TypeError(f"the text must be str or bytes, not {type(text).__name__}")
    return text.encode() if isinstance(text, str) else text


def _name_of(path: PathLike) -> bytes:
    return os.fsencode(posixpath.normpath(Path(path).as_posix()))


def _name_on_disk(path: PathLike) -> bytes:
    """The library drops each `..` with the name before it, which is wrong if that is a link."""
    file = Path(path)
    file.open("rb").close()  # For Python's own FileNotFoundError and the like.
    folder = file.parent.resolve()
    return _name_of(file if folder == Path(os.path.abspath(file.parent)) else folder / file.name)


def _open_on_disk(request: Request) -> tuple[dict[bytes, bytes], Sequence[_native.Level]]:
    """Also returns the files that were read, so that a pickle needs none of them on disk."""
    read: dict[bytes, bytes] = {}

    def read_file(name: bytes) -> bytes | None:
        if name not in read and os.path.isfile(name):
            read[name] = Path(os.fsdecode(name)).read_bytes()
        return read.get(name)

    def list_folder(folder: bytes) -> list[bytes]:
        try:
            return [entry.name for entry in os.scandir(folder) if entry.is_file()]
        except OSError:
            return []

    return read, _native.open(*request, read_file, list_folder)


def _open_in_memory(request: Request, files: dict[bytes, bytes]) -> Sequence[_native.Level]:
    def list_folder(folder: bytes) -> list[bytes]:
        return [name for name in files if (posixpath.dirname(name) or b".") == folder]

    return _native.open(*request, files.get, list_folder)


def _parse(text: bytes, rules: str | None, format: str) -> Level:
    return Level(_native.parse(text, rules, format), (_parse, (text, rules, format)))


def _reopen(request: Request, files: dict[bytes, bytes], index: int) -> Level:
    return Level(_open_in_memory(request, files)[index], (_reopen, (request, files, index)))
