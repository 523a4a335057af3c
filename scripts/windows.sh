# ./dev windows [test]: builds build/windows/keyway.exe with MinGW-w64, and tests it under Wine.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/common.sh"
cd "$root"

need cmake ninja-build python3 g++-mingw-w64-x86-64-posix
need_sources
configure windows "${bundle_options[@]}"
if [[ ${1:-} != test ]]; then
  build windows keyway keyway_c
  say "built build/windows/keyway.exe"
  exit
fi

# Without the preloader, a process's heap now and then lands on an address that Windows fixes,
# and Wine fails to start it.
need wine wine64 wine64-preloader clang-tidy "${program_packages[@]}" "${test_packages[@]}"
gcc=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-libgcc-file-name)")
python3 -B scripts/tidy.py --jobs "$jobs" src/os/windows/*.cpp tests/windows/{,programs/}*.cpp \
  --flags="--target=x86_64-w64-mingw32 -isystem$gcc/include/c++ -isystem$gcc/include/c++/x86_64-w64-mingw32
           -isystem$root/build/sources/googletest/googletest/include
           -DKEYWAY_PROGRAM=\"\" -DKEYWAY_CONTESTANT=\"\" -DKEYWAY_UNRULY=\"\""
build windows
build dev cli_tests

# Wine takes the encoding of file names from the locale. It would offer to download .NET and Gecko.
export LC_ALL=C.UTF-8 WINEPREFIX=$root/build/tools/wine WINEDEBUG=-all
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
mkdir -p "$WINEPREFIX" build/windows/path
trap 'wineserver -k || true' EXIT
# With the server kept up, a program starts in a tenth of the time.
wineserver --persistent=600 </dev/null &>/dev/null || true
wineboot --init </dev/null &>/dev/null
KEYWAY_TEST_DIVISOR=100 ctest --test-dir build/windows --parallel "$jobs" --output-on-failure \
  -E GeneralEngine

# The command line's tests run in a POSIX shell, in which `keyway` now means keyway.exe. Those left
# out need POSIX's signals, links, devices or programs; tests/windows has their counterparts.
printf '#!/bin/sh\nexec wine %q "$@"\n' "$root/build/windows/keyway.exe" >build/windows/path/keyway
chmod +x build/windows/path/keyway
posix_only='CtrlC|ASignal|StressPassesWords|ColourIsFor|AFilesName|AFullDisk|AFailedPicture|ThroughLinks'
KEYWAY_TEST_PATH=$root/build/windows/path ctest --preset dev --parallel "$jobs" -L '^cli$' -E "$posix_only"
python3 -B tests/windows/console_test.py build/windows/path/keyway
