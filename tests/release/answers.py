"""Runs a release's recorded commands on a keyway program, and compares the answers.

Each line of FOLDER/answers.jsonl has a shell command, `run`, and its `exit` code. With `json`, the
output must still have those fields and answers; with `text`, it must be the same. New fields, new
findings, other wording and another path that is as good all pass.

To record, write lines with `run` alone, or with "text": "" too, and give --record.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

WORDING = {"message", "warnings", "notes", "stderr", "sanitizer"}
# Any engine may answer, and with any play that is as good.
SEARCH_CHOICES = {"engine", "path", "events", "walkers", "lurd", "fatal_step", "endless"}
# A counterexample is one of many, and so are the cases tried on the way to it.
STRESS_CHOICES = {"cases", "cells", "input", "expected", "actual", "gen"}


def free_fields(old, command):
    """The fields of this object whose values may change, though not their types."""
    free = WORDING | SEARCH_CHOICES
    if "seed" in old:
        free |= STRESS_CHOICES
    if old.get("kind") == "softlock":
        free |= {"at"}
    if old.get("breaks") and "--minimize breaks" not in command:
        free |= {"breaks"}
    if "pushes" in old:
        minimized = re.search(r"--minimize (\w+)", command)
        free |= {"steps", "moves", "pushes"} - {minimized and minimized[1]}
    if old.get("status") == "unknown":
        free |= set(old) - {"status", "limit", "file"}
    return free


def event_shapes(events):
    return {(event.get("what"), key, type(event[key])) for event in events for key in event}


def stride_lengths(play):
    """For each step that is no link or jump, by its index in the path: how far it goes."""
    leaps = {each.get("step") for each in play["events"] if each.get("what") in ("link", "jump")}
    lengths, last_cells = {}, {}
    for step, (x, y) in enumerate(play["path"]):
        walker = play["walkers"][step] if "walkers" in play else 0
        if walker in last_cells and step not in leaps:
            lengths[step] = abs(x - last_cells[walker][0]) + abs(y - last_cells[walker][1])
        last_cells[walker] = x, y
    return lengths


def play_faults(old, new, where):
    """A path may differ, but must be a walk that agrees with its events and counts."""
    path, events = new["path"], new["events"]
    steps = new.get("steps")
    starts = len(set(new.get("walkers", [0])))
    if (steps is not None and len(path) != steps + starts) or (old["path"] and not path):
        yield f"{where}.path has {len(path)} cells"
    # The old path shows whether the level has levers (0) or diagonals (2).
    allowed = {1, *stride_lengths(old).values()}
    for step, length in stride_lengths(new).items():
        if length not in allowed:
            yield f"{where}.path jumps at step {step}"
    for what, key, _ in event_shapes(old["events"]) - event_shapes(events):
        yield f"{where}.events has no {what} with its {key}"
    for event in events:
        step = event.get("step", -1)
        if not 0 <= step < len(path) or (
            event.get("what") in ("open", "break", "link") and event.get("at") != path[step]
        ):
            yield f"{where}.events has {event}, which is not on the path"
    breaks = sum(event.get("what") == "break" for event in events)
    if new.get("breaks") not in (None, breaks):
        yield f"{where}.breaks is {new['breaks']}, but {breaks} walls are broken"


def object_faults(old, new, command, where):
    free = free_fields(old, command)
    unknown = old.get("status") == "unknown"
    for key, value in old.items():
        if key not in new:
            yield f"{where}.{key} is gone"
        elif key not in free:
            yield from faults(value, new[key], command, f"{where}.{key}")
        elif type(value) is not type(new[key]) and not (unknown and None in (value, new[key])):
            yield f"{where}.{key} was {value!r} and is {new[key]!r}"
    if "path" in old and {"path", "events"} <= new.keys() and not unknown:
        yield from play_faults(old, new, where)


def faults(old, new, command, where="json"):
    if type(old) is not type(new) or (not isinstance(old, dict | list) and old != new):
        yield f"{where} was {old!r} and is {new!r}"
    elif isinstance(old, dict):
        yield from object_faults(old, new, command, where)
    elif isinstance(old, list):
        if len(old) != len(new) and not where.endswith(".findings"):
            yield f"{where} had {len(old)} entries and has {len(new)}"
        elif where != "json" and old and isinstance(old[0], dict):
            # Findings, and the things of a round, come in no promised order.
            for entry in old:
                if all(any(faults(entry, other, command, where)) for other in new):
                    yield f"{where} has nothing like {entry}"
        else:
            for index, pair in enumerate(zip(old, new, strict=True)):
                yield from faults(*pair, command, f"{where}[{index}]")


def answer(case, folder):
    done = subprocess.run(
        ["bash", "-o", "pipefail", "-c", case["run"]],
        cwd=folder,
        # `stress` starts Python hundreds of times, and a version manager's is slow to start.
        env=os.environ | {"PATH": f"{folder / 'bin'}:/usr/bin:{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    result = {"run": case["run"], "exit": done.returncode}
    if "text" in case:
        result["text"] = done.stdout
    elif "--json" in case["run"]:
        result["json"] = [json.loads(line) for line in done.stdout.splitlines()]
    return result, done.stderr


def case_faults(case, result):
    for key in ("exit", "text", "json"):
        if key in case:
            yield from faults(case[key], result[key], case["run"], key)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--record", action="store_true")
    arguments = parser.parse_args()
    record = arguments.folder / "answers.jsonl"
    cases = [json.loads(line) for line in record.read_text(encoding="utf-8").splitlines()]

    with tempfile.TemporaryDirectory() as scratch:
        # Some commands write files, so they run beside copies.
        folder = Path(shutil.copytree(arguments.folder, Path(scratch) / "release"))
        (folder / "bin").mkdir()
        (folder / "bin" / "keyway").symlink_to(arguments.program.resolve())
        answers = [answer(case, folder) for case in cases]

    if arguments.record:
        lines = (json.dumps(result, separators=(",", ":")) + "\n" for result, _ in answers)
        record.write_text("".join(lines), encoding="utf-8")
        return
    failures = [
        "\n  ".join([case["run"], *found, *errors.splitlines()])
        for case, (result, errors) in zip(cases, answers, strict=True)
        if (found := list(case_faults(case, result)))
    ]
    if failures:
        sys.exit("\n".join(failures))
    print(f"{len(cases)} commands answer as they did in release {arguments.folder.resolve().name}")


if __name__ == "__main__":
    main()
