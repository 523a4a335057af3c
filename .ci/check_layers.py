"""Holds each folder to its row in a table of allowed includes, to a size, and to portable C++."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

ROOT = Path(__file__).resolve().parent.parent
MOST_FILES = 25

# What a folder of src, or a binding, may include besides its own files and the public API. A name
# covers its subfolders, and a folder follows the longest name that covers it. The subfolders of one
# engine, format or medium count as its own.
MAY_INCLUDE: dict[str, list[str]] = {
    "base": [],
    "model": ["model", "base"],
    "rules": ["rules", "model", "base"],
    "graph": ["base"],
    "analysis": ["analysis", "graph", "rules", "model", "base"],
    "engines": ["analysis", "graph", "model", "base"],
    "engines/general": ["analysis", "graph", "rules", "model", "base"],
    "engines/tables": ["analysis", "rules", "model", "base"],
    "solver": ["solver", "engines", "analysis", "graph", "rules", "model", "base"],
    "repair": ["base"],
    "wording": ["model", "base"],
    "os": ["os", "model", "base"],
    "formats": ["formats", "model", "base"],
    "render": ["render", "wording", "model", "base"],
    "contest": ["contest/input", "contest/problems", "model", "base"],
    "contest/input": ["model", "base"],
    "contest/programs": ["contest", "os", "model", "base"],
    "contest/custom": ["contest", "formats", "render/terminal", "os", "model", "base"],
    "contest/stress": ["contest", "app", "render", "os", "model", "base"],
    "app": ["contest/problems", "render", "formats", "model", "base"],
    "cli": ["app", "contest", "render", "formats", "os", "model", "base"],
    "bindings/c": ["c", "app"],
    "bindings/python": ["app"],
    # The playground's operations open a designer's files, and draw them.
    "bindings/js": ["js/native", "app", "formats", "render", "model/text"],
}
CORE = ["base", "model", "rules", "graph", "analysis", "engines", "solver", "repair", "wording"]
MAY_OPEN_FILES = [
    "os",
    "formats/load",
    "contest/programs",
    "contest/custom",
    "contest/stress",
    "cli",
]
INTRINSICS = ["immintrin.h", "wasm_simd128.h"]
SYSTEM_HEADER = re.compile(r"sys/.*|(unistd|fcntl|signal|spawn|poll|malloc|termios|windows)\.h")
SYSTEM_MACRO = re.compile(r"\b(_WIN32|_WIN64|__MINGW\w+|__APPLE__|__linux__|__unix__)\b")
# What MSVC lacks. `long` is there, but has 32 bits; and its iterators are never pointers.
EXTENSION = re.compile(
    r"\b(__attribute__|__builtin_\w+|__u?int128\w*|__restrict__|__typeof__|__asm__|gnu::\w+"
    r"|__PRETTY_FUNCTION__|ssize_t|M_PI|M_SQRT2|pragma (GCC|clang)|(?<!long )long(?! long))\b"
    r"|auto\* (const )?\w+ = std::(ranges::)?(find|\w+_element|\w+_bound)"
)
GNU_CONDITION = re.compile(r"#\s*if(def|\s).*\b(__GNUC__|__clang__|KEYWAY_X86_VECTORS)\b")
COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])'""", re.DOTALL
)


def within(folder: PurePosixPath, names: list[str]) -> bool:
    return any(folder.is_relative_to(name) for name in names)


def includes(file: Path) -> list[tuple[str, str]]:
    text = file.read_text(encoding="utf-8")
    return re.findall(r'^\s*#\s*include\s*([<"])([^>"]+)', text, re.MULTILINE)


def source_faults(file: Path) -> Iterator[str]:
    folder = PurePosixPath(file.parent.relative_to(ROOT).as_posix().removeprefix("src/"))
    rows = [name for name in MAY_INCLUDE if folder.is_relative_to(name)]
    if not rows:
        yield f"{folder} has no row in .ci/check_layers.py"
        return
    own = "/".join(folder.parts[:2])
    allowed = ["keyway", own, *MAY_INCLUDE[max(rows, key=len)]]
    for quote, header in includes(file):
        if quote == '"' or (ROOT / "src" / header).is_file():
            if ".." in header or not within(PurePosixPath(header).parent, allowed):
                yield f"{folder} may not include {header}"
            elif header == "keyway/formats.hpp" and within(folder, CORE):
                yield f"{header} is not part of the core"
        elif within(folder, CORE) and "." in header and header not in INTRINSICS:
            yield f"{header} is not in the standard library"
        elif SYSTEM_HEADER.fullmatch(header) and not within(folder, ["os"]):
            yield f"{header} belongs in src/os"
        elif header == "fstream" and not within(folder, MAY_OPEN_FILES):
            yield f"{folder} may not open files"


def public_faults(file: Path) -> Iterator[str]:
    for _, header in includes(file):
        if "." in header and not header.startswith("keyway/"):
            yield f"a public header may not include {header}"


def portability_faults(file: Path) -> Iterator[str]:
    if file.is_relative_to(ROOT / "src" / "os"):
        return
    code = COMMENT_OR_LITERAL.sub("", file.read_text(encoding="utf-8"))
    for macro in SYSTEM_MACRO.findall(code):
        yield f"{macro} belongs in src/os"
    hidden_from_msvc: list[bool] = []  # For each conditional that is open.
    for line in code.splitlines():
        if line.startswith("#if"):
            hidden_from_msvc.append(GNU_CONDITION.match(line) is not None)
        elif line.startswith(("#else", "#elif")):
            hidden_from_msvc[-1] = False
        elif line.startswith("#endif"):
            hidden_from_msvc.pop()
        elif not any(hidden_from_msvc) and (found := EXTENSION.search(line)):
            yield f"`{found[0]}` is not portable to MSVC"


def faults() -> Iterator[str]:
    for top in ("include", "src", "bindings"):
        check = public_faults if top == "include" else source_faults
        for file in sorted((ROOT / top).rglob("*.[ch]pp")):
            for fault in (*check(file), *portability_faults(file)):
                yield f"{file.relative_to(ROOT)}: {fault}"
    sizes = Counter(file.parent for file in (ROOT / "src").rglob("*") if file.is_file())
    for folder, size in sorted(sizes.items()):
        if size > MOST_FILES:
            yield f"{folder.relative_to(ROOT)}: {size} files, and the most is {MOST_FILES}"


def main() -> None:
    if found := list(faults()):
        sys.exit("\n".join(found))
    print(f"each folder includes only what it may, is portable, and has at most {MOST_FILES} files")


if __name__ == "__main__":
    main()
