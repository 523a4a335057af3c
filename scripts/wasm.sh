# Builds the engine as WebAssembly, and the npm package around it in bindings/js.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/common.sh"
cd "$root"

need cmake ninja-build
need_conda emscripten emscripten=4.0.9
# The Binaryen that comes with this Emscripten is too old for its optimised link.
need_conda binaryen binaryen=121
need_sources
need_node_modules .

(
  export PATH=$root/build/tools/emscripten/bin:$PATH
  export EM_BINARYEN_ROOT=$root/build/tools/binaryen EMCC_CORES=$jobs BINARYEN_CORES=$jobs
  [[ -f build/wasm/build.ninja ]] || emcmake cmake -S bindings/js -B build/wasm -G Ninja \
    -DCMAKE_BUILD_TYPE=Release --log-level=WARNING "${bundle_options[@]}"
  cmake --build build/wasm --parallel "$jobs"
) </dev/null >&2

rm -rf bindings/js/dist
# The results' types. The schema's root is left out, as the generator would keep only what it names.
node -p 'JSON.stringify({ type: "object", $defs: require("./docs/schema.json").$defs })' |
  npx json2ts --unreachableDefinitions --no-additionalProperties --style.printWidth=100 \
    --bannerComment '// Made from docs/schema.json by scripts/wasm.sh.' >bindings/js/src/results.ts
npx tsc --project bindings/js
cp build/wasm/{module.js,module.wasm,keyway/NOTICES.txt} bindings/js/src/module.d.ts LICENSE bindings/js/dist
say "built the npm package in bindings/js"
