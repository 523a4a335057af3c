"""Races Keyway against SPIN where every state must be listed: `python3 bench/spin.py PROGRAM`.

Each game is one of `examples/games` on a large level whose exit is walled in, and is written again
in Promela with one SPIN state for each of the game's. SPIN's verifier is built with -O2 for safety
properties alone, and neither its build nor Keyway's is timed. Times are the best of three, in CPU.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from random import Random

STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1)]


@dataclass(frozen=True)
class Game:
    side: int  # A multiple of 16.
    rules: str
    variables: str  # In Promela, as are the next two.
    moves: list[tuple[int, int, str, str]]  # An offset, a guard, and statements.
    alive: str = "true"  # After the statements, on `nx` and `ny`.


def chase(side: int) -> Game:
    rules = f"""[let]
sx = "(x > mx) - (x < mx)"
sy = "(y > my) - (y < my)"
across = "0 if solid(mx + sx - x, my - y) else sx"
down = "0 if across or solid(mx - x, my + sy - y) else sy"
[items]
mx = {{ held = {side - 2}, max = {side} }}
my = {{ held = 1, max = {side} }}
[[move]]
by = [[1, 0], [-1, 0], [0, 1], [0, -1], [0, 0]]
if = "x + dx != mx or y + dy != my"
[turn]
do = "mx, my = mx + across, my + down"
lose = "x == mx and y == my"
"""
    turn = """sx = (nx > mx) - (nx < mx); sy = (ny > my) - (ny < my);
        sx = (ROCK(mx + sx, my) -> 0 : sx); sy = (sx || ROCK(mx, my + sy) -> 0 : sy);
        n_mx = mx + sx; n_my = my + sy;"""
    moves = [(a, b, f"(x + {a} != mx || y + {b} != my)", turn) for a, b in [*STEPS, (0, 0)]]
    return Game(side, rules, f"mx = {side - 2}, my = 1", moves, "(nx != n_mx || ny != n_my)")


def die(side: int) -> Game:
    rules = (Path(__file__).parent.parent / "examples/games/die.keyway.toml").read_text()
    rolls = {
        (1, 0): "n_top = 7 - east; n_east = top; n_south = south;",
        (-1, 0): "n_top = east; n_east = 7 - top; n_south = south;",
        (0, 1): "n_top = 7 - south; n_south = top; n_east = east;",
        (0, -1): "n_top = south; n_south = 7 - top; n_east = east;",
    }
    moves = [(a, b, "true", roll) for (a, b), roll in rolls.items()]
    return Game(side, rules, "top = 1, east = 3, south = 2", moves)


def patrol(side: int) -> Game:
    rules = f"""[let]
guard = "t if t < {side // 2} else {side} - t"
[items]
t = {{ max = {side - 1} }}
[[move]]
by = [[1, 0], [-1, 0], [0, 1], [0, -1], [0, 0]]
[turn]
do = "t = (t + 1) % {side}"
lose = "abs(x - {side // 2}) + abs(y - guard) <= 3"
"""
    turn = f"n_t = (t + 1) % {side}; sy = (n_t < {side // 2} -> n_t : {side} - n_t);"
    moves = [(a, b, "true", turn) for a, b in [*STEPS, (0, 0)]]
    return Game(side, rules, "t = 0", moves, f"(ABS(nx - {side // 2}) + ABS(ny - sy) > 3)")


GAMES = {"chase": chase(64), "die": die(272), "patrol": patrol(128)}


def level_of(side: int) -> list[str]:
    random = Random(1)
    inside = range(1, side - 1)
    grid = [
        [
            "." if x in inside and y in inside and random.random() > 0.15 else "*"
            for x in range(side)
        ]
        for y in range(side)
    ]
    for y in range(1, 4):
        grid[y][1:4] = grid[y][-4:-1] = "..."
    grid[1][1], grid[-1][-1] = "@", ">"
    return ["".join(row) for row in grid]


def promela(game: Game, level: list[str]) -> str:
    names = re.findall(r"(\w+) =", game.variables)
    keep = " ".join(f"{name} = n_{name};" for name in names)
    bits = "".join("1" if cell == "*" else "0" for row in level for cell in row)
    # SPIN's parser takes about 5,000 initial values, so each holds 16 cells.
    rock = ", ".join(str(int(bits[at : at + 16][::-1], 2)) for at in range(0, len(bits), 16))
    moves = "\n".join(
        f""":: d_step {{ {guard} && !ROCK(x + {a}, y + {b}) -> nx = x + {a}; ny = y + {b}; {effect}
             if :: {game.alive} -> x = nx; y = ny; {keep} :: else fi;
             assert(x + y != {2 * game.side - 2}) }}"""
        for a, b, guard, effect in game.moves
    )
    return f"""#define ROCK(a, b) ((rock[(b) * {game.side // 16} + ((a) >> 4)] >> ((a) & 15)) & 1)
#define ABS(a) ((a) < 0 -> -(a) : (a))
hidden int rock[{game.side**2 // 16}] = {{ {rock} }};
hidden int nx, ny, sx, sy, {", ".join("n_" + name for name in names)};
short x = 1, y = 1, {game.variables};
active proctype play() {{ end: do
{moves}
od }}
"""


def best_of_three(command: list[str], folder: Path) -> tuple[float, str]:
    times, output = [], ""
    for _ in range(3):
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as child:
            output = child.stdout.read() if child.stdout else ""
            usage = os.wait4(child.pid, 0)[2]
        times.append(usage.ru_utime + usage.ru_stime)
    return min(times), output


def race(program: str, game: Game, folder: Path) -> tuple[int, float, dict[str, float]]:
    """The states, SPIN's seconds, and Keyway's for each question."""
    level = level_of(game.side)
    (folder / "game.txt").write_text("\n".join(level) + "\n")
    (folder / "game.keyway.toml").write_text(game.rules)
    (folder / "game.pml").write_text(promela(game, level))
    subprocess.run(["spin", "-a", "game.pml"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    build = [
        "gcc",
        "-O2",
        "-w",
        "-DSAFETY",
        "-DNOREDUCE",
        "-DNOCLAIM",
        "-DNOBOUNDCHECK",
        "-DNOFAIR",
    ]
    subprocess.run([*build, "-o", "pan", "pan.c"], cwd=folder, check=True)
    spin_seconds, report = best_of_three(["./pan", "-m3000000", "-w22"], folder)
    stored = re.search(r"(\d+) states, stored", report)
    if not stored or "errors: 0" not in report or "depth too small" in report:
        sys.exit(report)
    seconds = {}
    for question, status in ("route", "impossible"), ("check", "unsolvable"):
        seconds[question], answer = best_of_three([program, question, "game.txt", "--json"], folder)
        if json.loads(answer)["status"] != status:
            sys.exit(answer)
    return int(stored[1]), spin_seconds, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the keyway program")
    parser.add_argument("--keep", type=Path, help="a folder to write the games to")
    options = parser.parse_args()
    print("game       states  SPIN s  route s  ratio  check s  ratio")
    with tempfile.TemporaryDirectory() as scratch:
        for name, game in GAMES.items():
            folder = (options.keep or Path(scratch)) / name
            folder.mkdir(parents=True, exist_ok=True)
            states, spin, ours = race(str(options.program.resolve()), game, folder)
            columns = "".join(f"{each:9.3f}{spin / each:7.1f}" for each in ours.values())
            print(f"{name:7}{states:10,}{spin:8.3f}{columns}", flush=True)


if __name__ == "__main__":
    main()
