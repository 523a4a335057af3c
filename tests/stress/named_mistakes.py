"""Writes each modelled mistake of three problems as a program, and sees that `stress` names it.

Usage: named_mistakes.py KEYWAY SEEDS. A program with a mistake that has no model gets no name.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

WALLS = """
from collections import deque
n, m, k = (*map(int, input().split()), 1)[:3]
g = [input() for _ in range(n)]
d = [[[0] * (k + 2) for _ in range(m)] for _ in range(n)]
d[0][0][0] = 1
def search():
    q = deque([(0, 0, 0)])
    while q:
        y, x, b = q.popleft()
        if (y, x) == (n - 1, m - 1):
            return d[y][x][b]
        for v, u in (y, x - 1), (y + 1, x), (y, x + 1), (y - 1, x),:
            if 0 <= v < n and 0 <= u < m:
                c = b + int(g[v][u])
                if c <= k and not d[v][u][c]:
                    d[v][u][c] = d[y][x][b] + 1
                    q.append((v, u, c))
    return -1
print(search())
"""
RECURSIVE = """
import sys
sys.setrecursionlimit(10**6)
n, m, k = (*map(int, input().split()), 1)[:3]
g = [input() for _ in range(n)]
seen, found = set(), []
def go(y, x, b, d):
    if (y, x) == (n - 1, m - 1):
        return found.append(d)
    seen.add((y, x, b))
    for v, u in (y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1):
        if 0 <= v < n and 0 <= u < m and (c := b + int(g[v][u])) <= k and (v, u, c) not in seen:
            go(v, u, c, d + 1)
go(0, 0, 0, 1)
print(min(found, default=-1))
"""
GOAL = "(y, x) == (n - 1, m - 1):"
LATE_GOAL = f"q.append((v, u, c))\n{' ' * 20}if (v, u) == (n - 1, m - 1): return d[v][u][c]"
BREAKS = [
    ("one-visit", {"not d[v][u][c]": "not any(d[v][u])"}),
    ("depth-first", {"popleft": "pop"}),
    ("depth-first", {WALLS: RECURSIVE}),
    ("never-up", {" (y - 1, x),": ""}),
    ("never-left", {" (y, x - 1),": ""}),
    ("down-and-right", {" (y, x - 1),": "", " (y - 1, x),": ""}),
    ("wraps", {"if 0 <= v": "v, u = divmod(v * m + u, m)\n            if 0 <= v"}),
    ("never-fails", {"return -1": "return 0"}),
    ("never-fails", {"return -1": "return None"}),
    ("single-cell", {GOAL: "False:", "q.append((v, u, c))": LATE_GOAL}),
    ("one-too-many", {"c <= k": "c <= k + 1"}),
    ("one-too-few", {"c <= k": "c < k"}),
    ("spends-all", {GOAL: "(y, x, b) == (n - 1, m - 1, k):"}),
    ("swapped", {"n, m, k =": "m, n, k ="}),
    (None, {"return d[y][x][b]": "return d[y][x][b] - 1"}),
    (None, {"return d[y][x][b]": "return d[y][x][b] + (b > 0)"}),
    (None, {"0 <= v < n and 0 <= u < m": "-1 <= v < n and -1 <= u < m"}),
    (None, {"(y - 1, x),": "(y - 1, x), (y + 1, x + 1),"}),
    (None, {"not d[v][u][c]": "not any(d[v][u])", " (y - 1, x),": ""}),
]
COUNTED_BREAKS = [
    ("flag-for-count", {"not d[v][u][c]": "not (any(d[v][u][1:]) if c else d[v][u][0])"}),
    ("no-two-walls", {"c <= k": "c <= k and g[y][x] + g[v][u] != '11'"}),
    ("layer-short", {"(k + 2)": "10"}),
    ("layer-short", {"(k + 2)": "k"}),
    (None, {"c <= k": "c <= min(k, 2)"}),
]

BUILDING = """
from collections import deque
keys = set()
for _ in range(int(input())):
    n, m = map(int, input().split())
    g = [list(row) for row in ["." * (m + 2), *(f".{input()}." for _ in range(n)), "." * (m + 2)]]
    keys = set(input())
    q, seen, waiting, count = deque([(0, 0)]), {(0, 0)}, {}, 0
    while q:
        y, x = q.popleft()
        for v, u in (y, x - 1), (y + 1, x), (y, x + 1), (y - 1, x),:
            if not (0 <= v < n + 2 and 0 <= u < m + 2) or (v, u) in seen or g[v][u] == "*":
                continue
            seen.add((v, u))
            c = g[v][u]
            if c.isupper() and c.lower() not in keys:
                waiting.setdefault(c.lower(), []).append((v, u))
                continue
            count += c == "$"
            if c.islower() and c not in keys:
                keys.add(c)
                q += waiting.get(c, [])
            q.append((v, u))
    print(count)
"""
RETRY = "q += waiting.get(c, [])"
SEEDS = "q = deque((y + 1, x + 1) for y in range(n) for x in range(m) if (y in (0, n - 1) or x in (0, m - 1)) and {})\n    seen = set(q)\n    while q:"  # noqa: E501
INSIDE = {"0 <= v < n + 2 and 0 <= u < m + 2": "0 < v <= n and 0 < u <= m"}
KEYS = [
    ("border-missed", {"while q:": SEEDS.format("g[y + 1][x + 1] == '.'"), **INSIDE}),
    ("border-missed", {"while q:": SEEDS.format("g[y + 1][x + 1] != '*'"), **INSIDE}),
    ("no-retry", {RETRY: "pass"}),
    ("no-retry", {RETRY: "pass", "waiting.setdefault(c.lower(), []).append": "seen.remove"}),
    ("counted-twice", {RETRY: "seen.clear()"}),
    ("stale-state", {"keys = set(input())": "keys |= set(input())"}),
    ("stale-state", {"keys = set()": "waiting = {}", "waiting, count": "_, count"}),
    ("zero-is-a-key", {"set(input())": "{chr(97 + (ord(c) - 97) % 32) for c in input()}"}),
    (
        "zero-is-a-key",
        {"set(input())": "{chr(96 + (1 << ord(c) - 97).bit_length()) for c in input()}"},
    ),  # noqa: E501
    ("held-keys-ignored", {"set(input())": "set(input()[:0])"}),
    ("doors-open", {"c.isupper() and": "False and"}),
    ("doors-shut", {"c.lower() not in keys": "True", RETRY: "pass"}),
    ("never-up", {" (y - 1, x),": ""}),
    ("swapped", {"n, m = map": "m, n = map"}),
    (None, {"waiting.get(c, [])": "waiting.get(c, [])[:1]"}),
    (None, {"c.islower() and": "'a' <= c < 'z' and"}),
    (None, {"(y - 1, x),": "(y - 1, x), (y + 1, x + 1),"}),
    (None, {"print(count)": "print(min(count, 3))"}),
]


def named(keyway, problem, source, seed):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "main.py").write_text(source, encoding="utf-8")
        command = [keyway, "stress", problem, "main.py", "--seed", str(seed), "--json"]
        done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    return json.loads(done.stdout).get("mistake") if done.returncode == 1 else "not found"


def main():
    faults = 0
    for problem, right, mistakes in (
        ("boj-2206", WALLS, BREAKS),
        ("boj-14442", WALLS, BREAKS + COUNTED_BREAKS),
        ("boj-9328", BUILDING, KEYS),
    ):
        for name, changes in mistakes:
            source = right
            for old, new in changes.items():
                assert old in source, old
                source = source.replace(old, new)
            for seed in range(1, int(sys.argv[2]) + 1):
                found = named(Path(sys.argv[1]).resolve(), problem, source, seed)
                faults += found != name
                print(problem, name, "" if found == name else f"FAULT: {found}", flush=True)
    sys.exit(f"{faults} faults" if faults else 0)


if __name__ == "__main__":
    main()
