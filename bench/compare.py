"""Races `keyway judge` against hand-tuned programs, as whole processes, and checks the answers.

A ratio is the faster baseline's median time over Keyway's, so above 1 Keyway is ahead. The
race is run again on one core, where Keyway starts no thread. The floor only reads its input.
"""

import argparse
import os
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

import shapes
import workloads
from race import build_baseline, peak_mebibytes, race

METHODS = {"boj-2206": ("bfs", "astar"), "boj-14442": ("bfs", "astar"), "boj-9328": ("flood",)}


def race_on_one_core(commands: list[list[str]], file: Path, runs: int) -> list[float]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        return race(commands, file, runs)
    finally:
        os.sched_setaffinity(0, cores)


def compare(keyway: str, inputs: dict[tuple[str, str], str], runs: int, textbook: bool) -> None:
    ratios: dict[tuple[str, str], list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        baseline = build_baseline(folder)
        floor = build_baseline(folder, "floor")
        taught = build_baseline(folder, "textbook") if textbook else None
        print(
            "problem   workload      floor ms  baseline ms  keyway ms   ratio"
            "  one thread ms   ratio  keyway MiB  baseline MiB"
        )
        for (problem, name), text in inputs.items():
            file = folder / f"{problem}-{name}.in"
            file.write_text(text)
            ours = [keyway, "judge", problem]
            peers = [[baseline, method, problem] for method in METHODS[problem]]
            time, *peer_times = race([ours, *peers], file, runs)
            alone, *peers_alone = race_on_one_core([ours, *peers], file, runs)
            ratio, ratio_alone = min(peer_times) / time, min(peers_alone) / alone
            ratios[problem, "baseline"].append(ratio)
            ratios[problem, "baseline, on one thread"].append(ratio_alone)
            line = (
                f"{problem:9} {name:12} {race([[floor]], file, runs)[0] * 1e3:9.2f}"
                f" {min(peer_times) * 1e3:12.2f} {time * 1e3:10.2f} {ratio:7.2f}"
                f" {alone * 1e3:14.2f} {ratio_alone:7.2f} {peak_mebibytes(ours, file):11.1f}"
                f" {min(peak_mebibytes(peer, file) for peer in peers):13.1f}"
            )
            if taught:
                taught_time, _ = race([[taught, problem], ours], file, 3)
                ratios[problem, "textbook"].append(taught_time / time)
                line += f"   textbook {taught_time * 1e3:7.1f} ms"
            print(line, flush=True)
    for (problem, peer), values in ratios.items():
        mean = statistics.geometric_mean(values)
        print(f"{problem} against the {peer}: mean {mean:.2f}x, worst {min(values):.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("keyway", help="the program to time")
    parser.add_argument("--side", type=int, default=1000, help="3200 is ten times the cells")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runs", type=int, default=15)
    parser.add_argument("--shapes", action="store_true", help="use the maps of shapes.py")
    parser.add_argument("--textbook", action="store_true", help="race the textbook programs too")
    args = parser.parse_args()
    if args.shapes:
        inputs = shapes.varied(args.seed, args.side)
    else:
        inputs = workloads.standard(args.seed, args.side)
    compare(args.keyway, inputs, args.runs, args.textbook)


if __name__ == "__main__":
    main()
