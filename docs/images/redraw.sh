#!/usr/bin/env bash
# Redraws the SVG pictures in this folder: docs/images/redraw.sh [PATH_TO_KEYWAY]
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
keyway=$(realpath "${1:-$root/build/release/keyway}")
cd "$root"

"$keyway" route examples/vault.txt --collect loot --output docs/images/vault.svg >/dev/null
for level in examples/mechanics/*.txt; do
  "$keyway" route "$level" --output "docs/images/$(basename "$level" .txt).svg" >/dev/null
done
for level in examples/recipes/*.txt; do
  name=$(basename "$level" .txt)
  "$keyway" route "$level" --rules "src/formats/init/presets/$name.toml" \
    --output "docs/images/$name.svg" >/dev/null
done
for name in skipped-key keys-out-of-order; do
  "$keyway" check "examples/faults/$name.txt" --output "docs/images/$name.svg" >/dev/null || (($? == 1))
done
"$keyway" route examples/layers.txt --breaks 1 --layers --output docs/images/layers.svg >/dev/null
