# ./dev fuzz [SECONDS] [NAME...]: runs libFuzzer on each reader. Finds land in build/fuzz/NAME.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/common.sh"
cd "$root"

seconds=600
if [[ ${1:-} =~ ^[0-9]+$ ]]; then seconds=$1 && shift; fi
names=("$@")
((${#names[@]} > 0)) || mapfile -t names < <(basename -s .cpp fuzz/*.cpp)

need "${program_packages[@]}"
need_clang
build fuzz "${names[@]/#/fuzz_}"

fuzz_one() {
  local seconds=$1 name=$2 folder=build/fuzz/$2
  local options=(-max_total_time="$seconds" -timeout=20 -artifact_prefix="$folder/")
  [[ -f fuzz/$name.dict ]] && options+=(-dict="fuzz/$name.dict")
  mkdir -p "$folder/corpus"
  if "build/fuzz/fuzz_$name" "${options[@]}" "$folder/corpus" "fuzz/seeds/$name" >"$folder/log" 2>&1; then
    echo "$name: $(tail -n 1 "$folder/log"), no finding"
  else
    tail -n 40 "$folder/log"
    echo "$name: FAILED; keep the input in fuzz/regressions/$name once it is fixed"
    return 1
  fi
}
export -f fuzz_one
printf '%s\n' "${names[@]}" | xargs -P "$jobs" -n 1 bash -c 'fuzz_one "$@"' fuzz "$seconds"
