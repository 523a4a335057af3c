# ./dev lint: clang-format and clang-tidy on C++, ruff on Python, mypy on all but its tests,
# and actionlint. What needs another toolchain is left to that toolchain's script.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/common.sh"
cd "$root"

# Git still lists a file whose deletion is not staged.
files() { git ls-files --cached --others --exclude-standard -- "$@" | grep -vxFf <(git ls-files --deleted); }

need "${program_packages[@]}" "${test_packages[@]}" "${bench_packages[@]}" git clang-format \
  clang-tidy mypy
# Debian has no ruff before its release 13.
command -v ruff >/dev/null || need_conda ruff ruff
command -v actionlint >/dev/null || need_conda actionlint actionlint
PATH=$PATH:$root/build/tools/ruff/bin:$root/build/tools/actionlint/bin

# bench/baseline.cpp and the others named here are yardsticks, and stay as they were adopted.
adopted=(':!bench/baseline.cpp' ':!bench/octile.cpp' ':!bench/workloads.py' ':!bench/cliffs.py')

failed=()
files '*.cpp' '*.hpp' '*.c' '*.h' "${adopted[@]}" | xargs clang-format --dry-run --Werror || failed+=(clang-format)
files '*.py' '*.pyi' "${adopted[@]}" | xargs ruff format --check --quiet || failed+=("ruff format")
files '*.py' '*.pyi' "${adopted[@]}" | xargs ruff check --quiet || failed+=("ruff check")
files '*.py' ':!tests' ':!bindings' ':!bench/python.py' ':!bench/matrix' ':!examples/turn-loop' "${adopted[@]}" | xargs mypy --no-error-summary ||
  failed+=(mypy)
actionlint || failed+=(actionlint)

# This brings the compile commands up to date, and compiles nothing.
build lint build.ninja
clang-tidy --quiet examples/turn-loop/*.c -- -Iinclude || failed+=(clang-tidy)
files '*.cpp' ':!*/windows/*' ':!*/macos/*' ':!bindings/python' ':!*/segmenter.cpp' "${adopted[@]}" |
  xargs python3 -B scripts/tidy.py --jobs "$jobs" || failed+=(clang-tidy)

((${#failed[@]} == 0)) || { say "failed: ${failed[*]}" && exit 1; }
say "format and lint are clean"
