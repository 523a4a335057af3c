# ./dev python [test]: builds a wheel in build/python; then checks its source, and tests it as
# installed outside the checkout, from the wheel and from a git URL.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/common.sh"

need "${program_packages[@]}" git
need_conda python python=3.12 pip numpy scikit-build-core nanobind mypy pytest jsonschema
python=$root/build/tools/python/bin/python
# Everything that pip would fetch is in that environment already.
offline=(--quiet --no-build-isolation --no-deps --no-index --no-cache-dir)
export CMAKE_BUILD_PARALLEL_LEVEL=$jobs PIP_ROOT_USER_ACTION=ignore

# build_wheel FOLDER [PIP_OPTION...]
build_wheel() {
  rm -f "$1"/*.whl
  "$python" -m pip wheel "${offline[@]}" --wheel-dir "$1" "${@:2}" "$root"
}

if [[ ${1:-} != test ]]; then
  build_wheel "$root/build/python" -C build-dir=build/python/cmake
  say "built $(cd "$root" && echo build/python/*.whl)"
  exit
fi

need ccache clang-tidy
cd "$root"
"$python" -m mypy --no-error-summary --no-warn-unused-configs --cache-dir build/python-test/mypy bindings/python/keyway bench/python.py \
  bench/matrix examples/turn-loop/loop.py
headers=("$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')"
  "$("$python" -m nanobind --include_dir)")
python3 -B scripts/tidy.py --flags="${headers[*]/#/-isystem}" bindings/python/native/*.cpp

# The other builds try the optimiser. These try the packaging and the bindings.
# The second build finds the first one's objects in ccache, as its paths within the tree are the same.
quickly=(-C cmake.define.CMAKE_CXX_FLAGS_RELEASE=-DNDEBUG -C build-dir=build/python-test/cmake
  -C cmake.define.KEYWAY_JOIN_ENGINES=ON -C cmake.define.CMAKE_CXX_COMPILER_LAUNCHER=ccache)
export CCACHE_BASEDIR=/ CCACHE_DIR=$root/build/python-test/ccache
build_wheel "$root/build/python-test" "${quickly[@]}"
away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
cd "$away"

"$python" -m venv --system-site-packages from-wheel
from-wheel/bin/python -m pip install "${offline[@]}" "$root"/build/python-test/*.whl
from-wheel/bin/python -B -m pytest --quiet -p no:cacheprovider "$root/tests/python"

"$python" -m venv --system-site-packages from-git
from-git/bin/python -m pip install "${offline[@]}" "${quickly[@]}" "git+file://$root"
from-git/bin/python -B -m pytest --quiet -p no:cacheprovider "$root/tests/python" -k judge
