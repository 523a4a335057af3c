"""Runs the README's commands, builds and runs the manual's C++, and follows its links.

In the README, an `sh` block must succeed. In a `console` block each `$` line is run, and must print
the lines under it in that order; `...` stands for lines left out.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RELEASE = ROOT / "build" / "release"
RUN_BY_CI_ALREADY = ("./dev test",)


def blocks(page: Path, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def shell(command: str, folder: Path) -> subprocess.CompletedProcess[str]:
    environment = os.environ | {"PATH": f"{RELEASE}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.run(
        ["bash", "-c", command],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )


def command_faults(page: Path, folder: Path) -> Iterator[str]:
    for command in "".join(blocks(page, "sh")).splitlines():
        if (
            not command.startswith(RUN_BY_CI_ALREADY)
            and (done := shell(command, folder)).returncode
        ):
            yield f"`{command}` failed: {done.stderr}"
    for session in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        command, *shown = session.splitlines()
        done = shell(command, folder)
        printed = iter(line.rstrip() for line in done.stdout.splitlines())
        if not all(line in printed for line in shown if line != "..."):
            yield f"`{command}` printed something else:\n{done.stdout}{done.stderr}"


def code_faults(page: Path, folder: Path) -> Iterator[str]:
    libraries = " ".join(f"'{RELEASE}/libkeyway_{name}.a'" for name in ("formats", "core"))
    for code in blocks(page, "cpp"):
        (folder / "sample.cpp").write_text(code)
        flags = f"-std=c++20 -Wall -Wextra -Werror -I '{ROOT}/include'"
        others = "-lpugixml -lutf8proc -lz -lzstd"
        done = shell(f"g++ {flags} sample.cpp {libraries} {others} && ./a.out", folder)
        if done.returncode:
            yield f"this code failed:\n{code}{done.stderr}"


def link_faults(page: Path) -> Iterator[str]:
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.DOTALL)
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
        if not (page.parent / target).exists():
            yield f"the link to {target} is broken"


def main() -> None:
    readme = ROOT / "README.md"
    pages = [readme, ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
    with tempfile.TemporaryDirectory() as scratch:
        # The commands may write files, so they run beside copies.
        folder = Path(scratch)
        shutil.copytree(ROOT / "examples", folder / "examples")
        shutil.copytree(ROOT / "docs", folder / "docs")
        (folder / "dev").write_text(f"#!/bin/sh\nexec '{ROOT}/dev' \"$@\"\n")
        (folder / "dev").chmod(0o755)
        faults = [f"README.md: {fault}" for fault in command_faults(readme, folder)]
        for page in pages:
            faults += [
                f"{page.name}: {fault}"
                for fault in (*code_faults(page, folder), *link_faults(page))
            ]
    if faults:
        sys.exit("\n".join(faults))
    print(f"the commands, code and links of {len(pages)} pages work")


if __name__ == "__main__":
    main()
