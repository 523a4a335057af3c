"""Checks lines of `Name JSON` against docs/schema.json. No field may be missing from the schema."""

import json
import sys
from pathlib import Path

from jsonschema import Draft202012Validator

SCHEMA = json.loads((Path(__file__).parents[2] / "docs/schema.json").read_text())
# What others extend must stay open.
for name, shape in SCHEMA["$defs"].items():
    if name not in ("Result", "Thing") and ("allOf" in shape or "properties" in shape):
        shape["unevaluatedProperties"] = False


def validate(name, value):
    Draft202012Validator({"$defs": SCHEMA["$defs"], "$ref": f"#/$defs/{name}"}).validate(value)


def fields_of(name):
    shape = SCHEMA["$defs"][name]
    return set(shape.get("allOf", [shape])[-1]["properties"])


if __name__ == "__main__":
    lines = [line.split(" ", 1) for line in sys.stdin if line.strip()]
    for name, text in lines:
        validate(name, json.loads(text))
    assert {name for name, _ in lines} >= {"Route", "Reach", "Check", "Winnable", "Repairs"}
    print(f"{len(lines)} answers fit the schema")
