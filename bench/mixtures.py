"""Times every command of `mixed.py`: `python3 bench/mixtures.py build/release/keyway`."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MOST_GAP = 0.02  # How far above its bound a route through the 240 dots may be.


def run(program: str, arguments: list[str]) -> tuple[float, bool]:
    """The seconds that a command takes, and whether its answer is good enough."""
    before = time.perf_counter()
    done = subprocess.run([program, *arguments, "--json"], capture_output=True, check=False)
    seconds = time.perf_counter() - before
    answer = json.loads(done.stdout)
    if answer["status"] != "unknown":
        return seconds, answer["status"] != "invalid"
    is_tour = arguments[0] == "route" and "pacman" in arguments[-3]
    cost = answer.get("cost")
    return seconds, is_tour and cost is not None and cost <= answer["lower_bound"] * (1 + MOST_GAP)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the keyway program")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3, 4, 5])
    options = parser.parse_args()

    worst: dict[tuple[str, str], float] = {}
    missed: list[str] = []
    count = 0
    for seed in options.seeds:
        with tempfile.TemporaryDirectory() as folder:
            script = [sys.executable, "-B", str(Path(__file__).with_name("mixed.py"))]
            for line in subprocess.check_output(
                [*script, folder, str(seed)], text=True
            ).splitlines():
                arguments = line.split()[1:]
                name = Path(arguments[-3]).stem
                seconds, is_good = run(options.program, arguments)
                row = (name.split("--")[0], arguments[0])
                worst[row] = max(worst.get(row, 0), seconds)
                missed += [] if is_good else [f"{arguments[0]} {name}, seed {seed}"]
                count += 1
    print("family           question  worst seconds")
    for (family, question), seconds in worst.items():
        print(f"{family:16} {question:9} {seconds:13.3f}")
    print(f"{count - len(missed)} of {count} commands are decided", *missed, sep="\nMISSED: ")
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
