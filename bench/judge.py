"""Races `keyway judge` against plain C++ solutions, at each statement's largest size.

Usage: judge.py KEYWAY [PROBLEM...]. Times are CPU milliseconds of the whole process, the best of
five runs, summed over six generated inputs; the worst ratio of any one input is beside them.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent / "tests"
PROBLEMS = """boj-16933 boj-16946 boj-2665 boj-17836 boj-1600 boj-4485 boj-9376 leetcode-1091
leetcode-505 leetcode-1263 abc311-d abc420-d aoc-2019-18-part2""".split()


def timed(command: list[str], file: Path) -> tuple[float, bytes]:
    with file.open("rb") as source, tempfile.TemporaryFile() as output:
        child = subprocess.Popen(command, stdin=source, stdout=output)
        _, child.returncode, usage = os.wait4(child.pid, 0)
        output.seek(0)
        return 1000 * (usage.ru_utime + usage.ru_stime), output.read()


def race(keyway: str, plain: Path, problem: str, file: Path) -> None:
    pairs = []
    for seed in range(6):
        make = [keyway, "gen", problem, "--size", "max", "--seed", str(seed)]
        file.write_bytes(subprocess.run(make, capture_output=True, check=True).stdout)
        ours, answer = min(timed([keyway, "judge", problem], file) for _ in range(5))
        theirs, expected = min(timed([str(plain), problem], file) for _ in range(5))
        if answer != expected:
            sys.exit(f"the answers differ on: {' '.join(make)}")
        pairs.append((ours, theirs))
    ours, theirs = (sum(column) for column in zip(*pairs, strict=True))
    worst = max(pairs, key=lambda pair: pair[0] / pair[1])
    totals = f"{problem:18} {ours:8.1f} {theirs:8.1f} {theirs / ours:6.2f}x"
    print(f"{totals}   {worst[0]:.1f} / {worst[1]:.1f}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder) / "plain"
        sources = [
            TESTS / "stress/programs" / f"{name}.cpp" for name in ("contestant", "walls", "keys")
        ]
        sources += sorted(TESTS.glob("judge/plain/*.cpp"))
        subprocess.run(
            ["c++", "-std=c++20", "-O2", "-static", f"-I{TESTS}", "-o", plain, *sources], check=True
        )
        print(f"{'problem':18} {'keyway':>8} {'plain':>8} {'gain':>7}   worst")
        for problem in sys.argv[2:] or PROBLEMS:
            race(sys.argv[1], plain, problem, Path(folder) / "input")


if __name__ == "__main__":
    main()
