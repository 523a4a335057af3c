"""Times built-in mechanics beside the same in a game's own rules: `bench/rewritten.py PROGRAM`.

The levels are random, with a fifth rock, a key and its door. Times are the CPU time of the whole
process, summed over the seeds.
"""

import itertools
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

RULES = Path(__file__).parent.parent / "examples/rewritten"
# The share of the floor that has each. Every cell of crumbling floor doubles the states.
MECHANICS = {"ice": ("_", 0.2), "conveyor": ("}", 0.05), "one-way": (")", 0.05)}
MECHANICS |= {"crumble": ("%", 0), "gate": ("|", 0.05)}


def level_of(side: int, symbol: str, share: float, seed: int) -> str:
    random = Random(seed)
    cells = random.choices(["*", symbol, "."], [0.2, share, 0.8 - share], k=side * side)
    things = "@>aA" + symbol * 6 + ("!!" if symbol == "|" else "")
    for index, thing in zip(random.sample(range(len(cells)), len(things)), things, strict=True):
        cells[index] = thing
    return "".join("".join(cells[y * side : (y + 1) * side]) + "\n" for y in range(side))


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(command: list[str]) -> tuple[float, object]:
    before = children_seconds()
    answer = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    return children_seconds() - before, (answer["status"], answer.get("steps"))


def main() -> None:
    print("mechanic  side  question  built-in ms  own ms  ratio")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "level.txt"
        for name, side, question in itertools.product(MECHANICS, (32, 256), ("route", "check")):
            built_in = own = 0.0
            for seed in range(5):
                file.write_text(level_of(side, *MECHANICS[name], seed))
                command = [sys.argv[1], question, str(file), "--json", "--timeout", "10", "--rules"]
                first, expected = timed([*command, str(RULES / "built-in.toml")])
                second, answer = timed([*command, str(RULES / "own.toml")])
                if answer != expected:
                    sys.exit(f"{name}, side {side}, seed {seed}: {answer}, and not {expected}")
                built_in, own = built_in + first, own + second
            times = f"{built_in * 1e3:11.0f}{own * 1e3:8.0f}{own / built_in:7.1f}"
            print(f"{name:9}{side:5}  {question:10}{times}", flush=True)


if __name__ == "__main__":
    main()
