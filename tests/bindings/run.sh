# run.sh PREFIX: the turn loop in C++, C and C#, and those bindings' answers against the schema, with
# the package that is installed in PREFIX. Python's and JavaScript's own tests do the same.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
source "$root/scripts/common.sh"

need mono-mcs mono-runtime libmono-system-core4.0-cil python3-jsonschema
need_conda dotnet dotnet-sdk=8
prefix=$(realpath "$1") here=$root/tests/bindings loop=$root/examples/turn-loop
wrapper=$prefix/share/keyway/csharp/Keyway.cs
away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
cd "$away"

with_library() { LD_LIBRARY_PATH=$prefix/lib "$@"; }
expect_loop() {
  "$@" | diff - "$loop/expected.txt"
  echo "the turn loop works: ${*: -1}"
}
validate() { /usr/bin/python3 -B "$here/validate.py"; }

strict=(-Wall -Wextra -Wpedantic -Werror -I"$prefix/include" -L"$prefix/lib")
c++ -std=c++20 "${strict[@]}" "$loop/loop.cpp" -lkeyway_core -o loop-cpp
cc -std=c99 "${strict[@]}" "$loop/loop.c" -lkeyway_c -o loop-c
mcs -warnaserror -out:loop.exe "$loop/Loop.cs" "$wrapper"
expect_loop ./loop-cpp
expect_loop with_library ./loop-c
expect_loop with_library mono loop.exe

levels=("$root"/examples/{faults,mechanics,games}/*.txt "$root"/examples/tiled/*.tmx)
cc -std=c99 "${strict[@]}" "$here/results.c" -lkeyway_c -o results
with_library ./results "${levels[@]}" | validate
mcs -warnaserror -out:test.exe "$here/WrapperTest.cs" "$wrapper"
with_library mono test.exe "$root/examples" | validate

# Under Unity the wrapper must not clash with its Terrain, and on iOS it is linked in.
echo 'using Keyway; using UnityEngine; namespace UnityEngine { class Terrain {} }
  class Game { public Terrain Hill = null; public Ground Cell = Ground.Wall; }' >unity.cs
mcs -warnaserror -target:library -d:UNITY_5_3_OR_NEWER -d:UNITY_IOS unity.cs "$wrapper"
grep -q __Internal unity.dll

# Under Godot the library is found in the project's folder, and on no path.
export DOTNET_ROOT=$root/build/tools/dotnet/lib/dotnet DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
csc=("$DOTNET_ROOT/dotnet" "$DOTNET_ROOT"/sdk/*/Roslyn/bincore/csc.dll -nologo -warnaserror)
for reference in "$DOTNET_ROOT"/packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll; do csc+=("-r:$reference"); done
"${csc[@]}" -out:godot.dll "$here/Godot.cs"
"${csc[@]}" -out:game.dll -d:GODOT -r:godot.dll "$loop/Loop.cs" "$wrapper"
echo '{"runtimeOptions": {"framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"}}}' \
  >godot.runtimeconfig.json
GODOT_PROJECT=$prefix/lib expect_loop "$DOTNET_ROOT/dotnet" godot.dll game.dll
