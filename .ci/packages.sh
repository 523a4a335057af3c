# Tries each way of getting Keyway, from a folder outside the checkout.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/common.sh"

need git file clang
away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
cp -r "$root/examples/embed" "$root/examples/vault.txt" "$away"
cd "$away"

quietly() { "$@" >log 2>&1 || { cat log && return 1; }; }

# try_embed FOLDER RUNNER CMAKE_OPTION...
try_embed() {
  local folder=$1 runner=$2
  shift 2
  quietly cmake -S embed -B "$folder" -G Ninja -DCMAKE_BUILD_TYPE=Release "$@"
  quietly cmake --build "$folder" --parallel "$jobs"
  "$runner" "$folder/embed" >said
  grep -q 'takes 3 steps' said
  grep -q 'At 1,0 the player can no longer win' said
  echo "embed works: $folder"
}

try_program() {
  "$1" route vault.txt --json >said
  grep -q '"status":"found"' said
  echo "the program works: $1"
}

# The manual's two steps, before anything else is built in that folder.
rm -rf "$root/build/release"
quietly "$root/dev" build
quietly cmake --install "$root/build/release" --prefix installed
try_program installed/bin/keyway
try_embed installed-clang env -DCMAKE_PREFIX_PATH="$away/installed" -DCMAKE_CXX_COMPILER=clang++

quietly "$root/dev" package linux
tar -xzf "$root"/build/release/keyway-*.tar.gz --one-top-level=tarball --strip-components=1
file tarball/bin/keyway | grep -q 'statically linked'
try_program tarball/bin/keyway
for holder in 'Arseny Kapoulkine' 'Mark Gillard' 'Mark Adler' 'Yann Collet' 'Milo Yip' 'Cosmin Truta' \
  'Public Software Group'; do
  grep -q "$holder" tarball/share/doc/keyway/NOTICES.txt
done
dpkg-deb --extract "$root"/build/release/keyway_*.deb deb
try_program deb/usr/bin/keyway
try_embed from-deb env -DCMAKE_PREFIX_PATH="$away/deb/usr"


library=$away/tarball/lib
others=$(nm --dynamic --defined-only "$library/libkeyway_c.so" | grep -v ' keyway_' || true)
[[ -z $others ]] || { echo "libkeyway_c.so exports more than its own symbols: $others" && exit 1; }
bash "$root/tests/bindings/run.sh" tarball

mkdir loader
cat >loader/CMakeLists.txt <<'EOF'
cmake_minimum_required(VERSION 3.22)
project(loader LANGUAGES CXX)
find_package(keyway 1.0 REQUIRED COMPONENTS formats)
add_executable(loader main.cpp)
target_link_libraries(loader PRIVATE keyway::formats)
EOF
cp "$root/tests/release/1.0/api.cpp" loader/main.cpp
quietly cmake -S loader -B loader/build -G Ninja -DCMAKE_PREFIX_PATH="$away/installed"
quietly cmake --build loader/build
(cd "$root/tests/release/1.0" && "$away/loader/build/loader")
echo "a program for release 1.0 works with the installed package"

git init --quiet --bare keyway.git
git -C keyway.git fetch --quiet --update-shallow "$root" HEAD:refs/heads/main
git -C keyway.git symbolic-ref HEAD refs/heads/main
# Searching only an empty folder shows that the core asks for no other package.
mkdir nothing
fetched=(-DKEYWAY_GIT_URL="file://$away/keyway.git" -DKEYWAY_WERROR=ON
  -DCMAKE_CXX_FLAGS_RELEASE=-O0 -DKEYWAY_JOIN_ENGINES=ON
  -DCMAKE_FIND_ROOT_PATH="$away/nothing" -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY}=ONLY)
# For another processor, where there is an emulator.
if [[ $(uname -m) == x86_64 ]]; then
  need g++-aarch64-linux-gnu qemu-user
  try_embed fetched-aarch64 qemu-aarch64 "${fetched[@]}" -DCMAKE_SYSTEM_NAME=Linux \
    -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_CXX_COMPILER=clang++ \
    -DCMAKE_CXX_COMPILER_TARGET=aarch64-linux-gnu -DCMAKE_EXE_LINKER_FLAGS=-static
else
  try_embed fetched env "${fetched[@]}"
fi
