"""Tries `keyway stress custom` on each problem of unknown_problems.txt, from its one sample.

Usage: unknown_problems.py KEYWAY SEEDS CASES [NAME...]. The right program must never get exit
code 1 or 2, and the mistake must get 1 unless it is marked as rare.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path


def problems():
    text = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
    for entry in text.split("\n=== ")[1:]:
        head, reference, right, mistake = (part.split("\n", 1) for part in entry.split("\n--- "))
        old, new = mistake[1].splitlines()[:2]
        assert old in reference[1]
        files = {"sample.in": head[1], "slow.py": reference[1], "right.py": right[1]}
        wrong = {"wrong.py": reference[1].replace(old, new)} if mistake[0] == "mistake" else {}
        yield head[0].split(":")[0], files | wrong


def stress(keyway, folder, source, seed, cases):
    command = [keyway, "stress", "custom", "--like", "sample.in", "--reference", "slow.py", source]
    options = ["--seed", str(seed), "--cases", cases, "--seconds", "600", "--json"]
    done = subprocess.run(command + options, cwd=folder, capture_output=True, check=False)
    report = json.loads(done.stdout or "{}")
    print(f"  {source} exits with {done.returncode} after {report.get('cases')} cases:", end=" ")
    print(report.get("promise", ""), repr(report.get("input", done.stderr.decode())), flush=True)
    return done.returncode


def main():
    keyway, seeds, cases, *names = sys.argv[1:]
    keyway = Path(keyway).resolve()
    faults = []
    for name, files in problems():
        if names and name not in names:
            continue
        print(name)
        with tempfile.TemporaryDirectory() as folder:
            for file, text in files.items():
                Path(folder, file).write_text(text + "\n", encoding="utf-8")
            for seed in range(1, int(seeds) + 1):
                if stress(keyway, folder, "right.py", seed, cases) not in (0, 3):
                    faults.append(f"{name}, seed {seed}: a right program is accused")
                if "wrong.py" in files and stress(keyway, folder, "wrong.py", seed, cases) != 1:
                    faults.append(f"{name}, seed {seed}: the mistake is not found")
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
