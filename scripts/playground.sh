# ./dev playground [build | test [unittest's arguments]]: builds playground/dist, and serves it; or
# lints and tests the npm package and the site.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/common.sh"
cd "$root"

need_node_modules .
bash scripts/wasm.sh
npx vite build playground --logLevel warn
cat bindings/js/dist/{LICENSE,NOTICES.txt} >>playground/dist/NOTICES.txt
say "built playground/dist, which any static host can serve"
case ${1:-serve} in
  build) ;;
  serve) exec npx vite preview playground ;;
  test)
    ./dev build
    npm run --silent lint
    KEYWAY=$root/build/release/keyway node --test bindings/js/test/*.test.js
    source tests/browser/browsers.sh
    run_in_browsers tests/playground "$root/build/release/keyway" "${@:2}"
    ;;
  *) say "usage: ./dev playground [build | test]" && exit 2 ;;
esac
