"""The matrix's levels. Play runs from the top left cell to the bottom right."""

from pathlib import Path
from random import Random

import keyway

STYLES = ["plain", "maze", "costs", "keys", "gates", "ice"]
RULES = {
    "costs": "".join(f'[[legend]]\nchar = "{n}"\nis = "floor"\ncost = {n}\n' for n in range(2, 10)),
    "gates": '[[legend]]\nchar = "?"\nis = "switch"\nflag = "power"\n'
    '[[legend]]\nchar = "="\nis = "gate"\nflag = "power"\n',
    "ice": '[[legend]]\nchar = "_"\nis = "ice"\n',
}
GROUND = {"costs": ".23456789##", "ice": "......___##"}


def maze(rng: Random, side: int) -> list[list[str]]:
    grid = [["#"] * side for _ in range(side)]
    trail = [(0, 0)]
    while trail:
        x, y = trail[-1]
        grid[y][x] = "."
        near = [(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)]
        if fresh := [(u, v) for u, v in near if 0 <= u < side > v >= 0 and grid[v][u] == "#"]:
            trail.append(rng.choice(fresh))
            grid[(y + trail[-1][1]) // 2][(x + trail[-1][0]) // 2] = "."
        else:
            trail.pop()
    return grid


def draw(rng: Random, style: str, side: int) -> list[list[str]]:
    if style == "maze":
        grid = maze(rng, side)
    else:
        grid = [rng.choices(GROUND.get(style, "...#"), k=side) for _ in range(side)]
    middle = side // 2 + 1
    grid[0][:9] = grid[1][:9] = "." * 9  # For the short route, the edit and the moves.
    grid[middle][middle - 1 : middle + 1] = grid[-1][-2:] = ".."
    # Three walls cross the level. Each has a door or a gate, with its key or a switch above it.
    for band in range(3 if style in ("keys", "gates") else 0):
        y = (band + 1) * side // 4
        grid[y] = ["#"] * side
        grid[y][rng.randrange(side)] = "ABC"[band] if style == "keys" else "="
        above = rng.randrange(band * side // 4 + 1, y)
        x = 9 if above < 2 else rng.randrange(side)
        grid[above][x] = "abc"[band] if style == "keys" else "?"
    grid[0][0], grid[-1][-1] = "@", ">"
    return grid


def write(folder: Path, style: str, side: int, seed: int) -> Path:
    """A level that can be won, its rules, and 50 cells for extra costs, 5 on a best route."""
    rng = Random(f"{style} {side} {seed}")
    rules = "letters = true\n" + RULES.get(style, "")
    while True:
        grid = draw(rng, style, side)
        text = "".join("".join(row) + "\n" for row in grid)
        if route := keyway.parse(text, rules=rules).route():
            break
    on_route = [(x, y) for x, y in route.path.tolist() if grid[y][x] == "."]
    floor = [(x, y) for y in range(side) for x in range(side) if grid[y][x] == "."]
    cells = {*rng.choices(on_route, k=5), *rng.choices(floor, k=45)}
    stem = folder / f"{style}-{side}"
    stem.with_suffix(".txt").write_text(text)
    stem.with_suffix(".keyway.toml").write_text(rules)
    stem.with_suffix(".extra").write_text("\n".join(f"{x} {y}" for x, y in sorted(cells)))
    return stem
