"""Times each call through each interface, beside plain code. docs/performance.md has the method."""

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import cycle
from pathlib import Path
from typing import Any

import keyway
import levels
import numpy as np
import plain
from scipy.sparse.csgraph import breadth_first_order, dijkstra

HERE = Path(__file__).parent
INTERFACES = ["C++", "Command line", "C", "Python", "JavaScript"]

Calls = dict[str, Callable[[], float]]
# A level, who was timed, the call, its seconds, and a number that stands for its answer.
Row = tuple[str, str, str, float, float]


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def measure(call: Callable[[], float]) -> tuple[float, float]:
    """The CPU time of one call in the quickest of three batches, and the answer."""
    times: list[float] = []
    count = 1
    while len(times) < 3:
        began = cpu_seconds()
        for _ in range(count):
            answer = call()
        seconds = cpu_seconds() - began
        if seconds < 0.003:
            count *= 3
        else:
            times += [seconds / count] * (3 if seconds > 0.2 else 1)
    return min(times), float(answer)


def time_calls(stem: Path, who: str, ours: Calls, theirs: Calls) -> Iterator[Row]:
    rivals = {call: measure(call) for call in set(theirs.values())}
    yield from ((stem.name, who, name, *measure(call)) for name, call in ours.items())
    yield from ((stem.name, "plain", name, *rivals[call]) for name, call in theirs.items())


def python_calls(stem: Path, style: str) -> tuple[Calls, Calls]:
    text, rules, extra = (
        stem.with_suffix(x).read_text() for x in (".txt", ".keyway.toml", ".extra")
    )
    level, rows = keyway.parse(text, rules=rules), text.split()
    side = len(rows)
    end, centre = (side - 1, side - 1), side // 2 + 1
    play, cells = level.play(), cycle([(1, 0), (0, 0)])

    def length(of: keyway.Level, **query: Any) -> float:
        route = of.route(minimize="moves", **query) if style == "ice" else of.route(**query)
        return ((route.moves if style == "ice" else route.cost) or 0) if len(route.path) else 0

    def cost_at(found: keyway.Distances, x: int, y: int) -> float:
        return float((found.costs if style == "costs" else found.steps)[y, x])

    ours: Calls = {
        "route": lambda: length(level),
        "short route": lambda: length(level, to=(8, 1)),
        "reach": lambda: bool(level.reach()),
        "can_win": lambda: bool(level.can_win()),
        "check": lambda: bool(level.check()),
        "distances": lambda: cost_at(level.distances(), 0, 0),
        "radius 12": lambda: cost_at(
            level.distances(to=(centre, centre), radius=12), centre - 1, centre
        ),
        "parse, route": lambda: length(keyway.parse(text, rules=rules)),
        "edit, route": lambda: length(level.edited([{"what": "add-floor", "at": (1, 1)}])),
        "apply": lambda: bool(play.apply(next(cells))),
    }
    if style in ("keys", "gates", "ice"):
        theirs: Calls = dict.fromkeys(
            ("route", "parse, route", "edit, route"), lambda: plain.play(rows, end)[0]
        )
        theirs["short route"] = lambda: plain.play(rows, (8, 1))[0]
        theirs["reach"] = theirs["can_win"] = lambda: plain.play(rows, end)[0] >= 0
        theirs["check"] = theirs["reach"] if style == "keys" else lambda: plain.is_sound(rows, end)
        return ours, theirs

    codes = np.frombuffer("".join(rows).encode(), np.uint8).reshape(side, side)
    walls = codes == ord("#")
    costs = np.where((codes >= ord("2")) & (codes <= ord("9")), codes - ord("0"), 1.0)
    given = costs if style == "costs" else None
    extra_costs = {(int(x), int(y)): 5.0 for x, y in map(str.split, extra.splitlines())}
    dearer = costs.copy()
    for x, y in extra_costs:
        dearer[y, x] += 5
    graph, dearer_graph = plain.graph_of(walls, costs), plain.graph_of(walls, dearer)
    reverse, last, middle = graph.T.tocsr(), walls.size - 1, centre * side + centre

    def search(over: object, start: int, goal: int) -> float:
        if style == "costs":
            return float(dijkstra(over, indices=start)[goal])
        # It gives no distances, so the answer is not compared.
        breadth_first_order(over, start)
        return np.nan

    ours |= {
        "array": lambda: keyway.Level.from_array(walls, costs=given).shape[0],
        "array, route": lambda: length(keyway.Level.from_array(walls, costs=given)),
        "extra costs": lambda: length(level, extra_costs=extra_costs),
    }
    if style == "costs":
        fractions = costs + np.random.default_rng(1).random(costs.shape)
        ours["fractions"] = lambda: keyway.Level.from_array(walls, costs=fractions).shape[0]
    theirs = dict.fromkeys(("route", "edit, route"), lambda: search(graph, 0, last))
    theirs |= dict.fromkeys(
        ("parse, route", "array, route"), lambda: search(plain.graph_of(walls, costs), 0, last)
    )
    theirs |= dict.fromkeys(
        ("reach", "can_win", "check"), lambda: breadth_first_order(graph, 0)[1][last] >= 0
    )
    return ours, theirs | {
        "short route": lambda: plain.play(rows, (8, 1))[0],
        "distances": lambda: search(reverse, last, 0),
        "radius 12": lambda: dijkstra(reverse, indices=middle, limit=12)[middle - 1],
        "extra costs": lambda: dijkstra(dearer_graph, indices=0)[last],
    }


def process(*words: object) -> Callable[[], float]:
    command = [str(word) for word in words]
    return lambda: subprocess.run(command, stdout=subprocess.DEVNULL).returncode > 1


def printed(*words: object) -> list[list[str]]:
    lines = subprocess.check_output([str(word) for word in words], text=True).splitlines()
    return [line.split("\t") for line in lines]


def time_interface(who: str, stems: list[Path], build: Path) -> Iterator[Row]:
    if who == "JavaScript":
        for name, timed, call, seconds, answer in printed("node", HERE / "node.js", *stems):
            yield name, timed, call, float(seconds), float(answer)
        return
    for stem in stems:
        style, file = stem.name.split("-")[0], stem.with_suffix(".txt")
        if who == "C++":  # And C.
            for timed, call, seconds, answer in printed(build / "bench/matrix_native", stem, style):
                yield stem.name, timed, call, float(seconds), float(answer)
        elif who == "Python":
            yield from time_calls(stem, who, *python_calls(stem, style))
        elif who == "Command line":
            questions = ("route", "reach", "check")
            ours = {q: process(build / "keyway", q, "--json", file) for q in (*questions, "repair")}
            if style == "ice":
                ours["route"] = process(
                    build / "keyway", "route", "--json", "--minimize=moves", file
                )
            theirs = {q: process(build / "bench/matrix_plain", q, style, file) for q in questions}
            yield from time_calls(stem, who, ours, theirs)


def spell(seconds: float) -> str:
    return f"{seconds * 1e3:.4g} ms" if seconds > 9.99e-4 else f"{seconds * 1e6:.3g} µs"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder of the preset `bench`")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sides", type=int, nargs="+", default=[10, 80, 256, 1024])
    parser.add_argument("--styles", nargs="+", default=levels.STYLES)
    parser.add_argument("--interfaces", nargs="+", default=INTERFACES)
    options = parser.parse_args()

    # The time and the ratio, by call, level and interface.
    table: dict[str, dict[str, dict[str, tuple[float, float | None]]]] = {}
    with tempfile.TemporaryDirectory() as folder:
        stems = [
            levels.write(Path(folder), style, side, options.seed)
            for style in options.styles
            for side in options.sides
        ]
        for interface in options.interfaces:
            rows = list(time_interface(interface, stems, options.build))
            rivals = {(name, call): rest for name, who, call, *rest in rows if who == "plain"}
            for name, who, call, seconds, answer in (row for row in rows if row[1] != "plain"):
                rival, wanted = rivals.get((name, call), (None, answer))
                if abs(answer - wanted) > 1e-6 or (who == "Command line" and answer):
                    sys.exit(f"{who} answers {answer} and not {wanted} to {call} on {name}")
                by_level = table.setdefault(call, {}).setdefault(name, {})
                by_level[who] = seconds, rival and rival / seconds

    print(f"{'':24}" + "".join(f"{who:>19}" for who in INTERFACES))
    for call, by_name in table.items():
        for name, cells in by_name.items():
            texts = {
                who: spell(t) + (f"{r:8.2f}x" if r else " " * 9) for who, (t, r) in cells.items()
            }
            print(
                f"{call:13}{name:11}" + "".join(f"{texts.get(who, ''):>19}" for who in INTERFACES)
            )

    print("\nRatios on sides from 80: the geometric mean, then the worst and its level.\n")
    print("| Call | " + " | ".join(INTERFACES) + " |\n|---" + "|---" * len(INTERFACES) + "|")
    for call, by_name in table.items():
        summary = []
        for who in INTERFACES:
            ratios = {
                name: ratio
                for name, cells in by_name.items()
                if (ratio := cells.get(who, (0, None))[1]) and int(name.split("-")[1]) >= 80
            }
            worst = min(ratios, key=ratios.__getitem__, default="")
            mean = statistics.geometric_mean(ratios.values() or [1])
            summary.append(worst and f"{mean:.1f}; {ratios[worst]:.1f} {worst}")
        if any(summary):
            print(f"| {call} | " + " | ".join(summary) + " |")


if __name__ == "__main__":
    main()
