# ./dev bench [NAME...]: the benchmarks behind docs/performance.md. Run them on an idle machine.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/common.sh"
cd "$root"

names=("$@")
((${#names[@]} > 0)) || names=(judge shapes problems keys routes check dungeons mixtures rewritten scenarios spin library)
need "${program_packages[@]}" python3 time
build release keyway

install_wheel() {
  ./dev python
  build/tools/python/bin/python -m pip install --quiet --no-deps --no-index --upgrade \
    --root-user-action ignore --target build/python/site build/python/*.whl
  export PYTHONPATH=build/python/site
}

status=0
for name in "${names[@]}"; do
  say "benchmark: $name"
  case $name in
    judge) python3 -B bench/compare.py build/release/keyway ;;
    problems) python3 -B bench/judge.py build/release/keyway || status=1 ;;
    races) python3 -B bench/compare.py build/release/keyway --textbook ;;
    shapes) python3 -B bench/compare.py build/release/keyway --shapes ;;
    keys | routes | check | dungeons | mixtures | rewritten | scenarios) python3 -B "bench/$name.py" build/release/keyway || status=1 ;;
    spin)
      need spin
      python3 -B bench/spin.py build/release/keyway
      ;;
    library)
      need "${bench_packages[@]}"
      build bench library_benchmarks
      build/bench/bench/library_benchmarks
      ;;
    python)
      install_wheel
      build/tools/python/bin/python -B bench/python.py
      ;;
    matrix)
      need "${bench_packages[@]}"
      need_conda scipy python=3.12 numpy scipy
      need_node_modules .
      build bench keyway matrix_native matrix_plain
      install_wheel
      bash scripts/wasm.sh
      build/tools/scipy/bin/python -B bench/matrix/run.py build/bench
      ;;
    wasm) bash scripts/wasm.sh && python3 -B bench/wasm.py build/release/keyway ;;
    playground)
      ./dev playground build
      need chromium chromium-driver python3-selenium
      KEYWAY_BROWSER=chromium PYTHONPATH=tests/playground:tests/browser /usr/bin/python3 -B bench/playground.py
      ;;
    *) say "no benchmark is named $name; see ./dev help" && exit 2 ;;
  esac
done
exit "$status"
