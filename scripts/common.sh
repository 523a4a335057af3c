# What ./dev, its scripts and CI share. Source it under pipefail, with `root` set to the checkout.
# Messages go to standard error and nothing reads standard input: both are the program's.

program_packages=(g++ cmake ninja-build libcli11-dev libtomlplusplus-dev libpugixml-dev
  zlib1g-dev libzstd-dev libpng-dev rapidjson-dev libutf8proc-dev)
test_packages=(libgtest-dev nlohmann-json3-dev python3)
# The languages that `keyway stress` is tried on, besides C, C++ and Python.
stress_packages=(default-jdk-headless nodejs rustc)
bench_packages=(libbenchmark-dev libtcod-dev)
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

say() { printf 'dev: %s\n' "$*" >&2; }

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]; }

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    say "this needs root, and there is no sudo. As root, run: $*"
    exit 2
  fi
}

# need PACKAGE...: installs those of these Debian packages that are missing.
need() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    # Other systems name them otherwise, so the list is shown only if the build fails.
    unchecked_packages+=("$@")
    return
  fi
  local package missing=()
  for package in "$@"; do is_installed "$package" || missing+=("$package"); done
  ((${#missing[@]} > 0)) || return 0
  say "installing missing packages: ${missing[*]}"
  # CI runs two scripts at once, and apt waits for only some of its own locks.
  local in_turn=(flock /var/lib/apt)
  as_root "${in_turn[@]}" apt-get update -qq </dev/null >&2 ||
    say "could not refresh the package lists; trying anyway"
  as_root "${in_turn[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
    --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}" </dev/null >&2
}

# need_conda NAME PACKAGE...: installs these conda-forge packages in build/tools/NAME.
need_conda() {
  local prefix=$root/build/tools/$1
  shift
  [[ $(cat "$prefix/.packages" 2>/dev/null) != "$*" ]] || return 0
  if ! command -v micromamba >/dev/null; then
    say "install micromamba, which will fetch these from conda-forge: $*"
    exit 2
  fi
  say "installing in ${prefix#"$root/"}: $*"
  rm -rf "$prefix"
  mkdir -p "$root/build/tools"
  flock "$root/build/tools" micromamba create --yes --quiet --prefix "$prefix" --override-channels \
    --channel conda-forge "$@" </dev/null >&2
  echo "$*" >"$prefix/.packages"
}

# need_sources: sets `bundle_options` to CMake's options for compiling the other libraries from
# source. On Debian their source packages are unpacked in build/sources; elsewhere CMake fetches them.
need_sources() {
  local sources=$root/build/sources
  bundle_options=(-DKEYWAY_BUNDLE_DEPENDENCIES=ON)
  grep -qsx ID=debian /etc/os-release || return 0
  bundle_options+=(-DKEYWAY_SOURCES="$sources")
  [[ ! -f $sources/utf8proc/debian/copyright ]] || return 0
  need dpkg-dev libtomlplusplus-dev rapidjson-dev libcli11-dev nlohmann-json3-dev googletest
  say "unpacking the other libraries' sources in build/sources"
  rm -rf "$sources" "$sources.new"
  mkdir -p "$sources.new/apt/lists/partial"
  (
    cd "$sources.new/apt"
    # The system's own archives, asked for sources, with lists of our own so that no root is needed.
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) main' |
      grep -F " $(. /etc/os-release && echo "$VERSION_CODENAME") " | sort -u >sources.list
    apt=(apt-get -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=/dev/null
      -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)")
    "${apt[@]}" update || say "could not read every list of sources; trying anyway"
    for pair in pugixml utf8proc zlib zstd=libzstd libpng=libpng1.6; do
      "${apt[@]}" source --download-only --only-source "${pair#*=}" >/dev/null
      dpkg-source -q --no-check --no-copy --extract "${pair#*=}"_*.dsc "../${pair%=*}" >/dev/null
    done
  ) </dev/null >&2
  rm -r "$sources.new/apt"
  # The rest are headers alone. A cross compiler must see them without the rest of /usr/include.
  local pair
  for pair in tomlplusplus=toml++ rapidjson cli11=CLI json=nlohmann; do
    mkdir -p "$sources.new/${pair%=*}/include"
    cp -r "/usr/include/${pair#*=}" "$sources.new/${pair%=*}/include"
  done
  for pair in tomlplusplus=libtomlplusplus rapidjson cli11=libcli11; do
    # An image that leaves out manuals still keeps these.
    install -Dm644 "/usr/share/doc/${pair#*=}-dev/copyright" "$sources.new/${pair%=*}/debian/copyright"
  done
  cp -r /usr/src/googletest "$sources.new"
  mv "$sources.new" "$sources"
}

# need_node_modules FOLDER: installs what that folder's package-lock.json lists.
need_node_modules() {
  # Vite needs Node 20.19, and Debian 12 has 18.
  if ! command -v npm >/dev/null || ! printf 'v20.19\n%s\n' "$(node --version)" | sort -CV; then
    need_conda node nodejs
    PATH=$root/build/tools/node/bin:$PATH
  fi
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] ||
    npm ci --prefix "$1" --no-audit --no-fund </dev/null >&2
}

need_clang() {
  need clang
  local major
  major=$(clang++ -dumpversion | cut -d. -f1)
  # Older releases keep the sanitizers' runtime in a package that clang already depends on.
  if apt-cache show "libclang-rt-$major-dev" >/dev/null 2>&1; then need "libclang-rt-$major-dev"; fi
}

name_unchecked_packages() {
  [[ -z ${unchecked_packages[*]:-} ]] ||
    say "install what your system has for these Debian packages: ${unchecked_packages[*]}"
}

# configure PRESET [CMAKE_OPTION...]
configure() {
  local folder=$root/build/$1 options=("${@:2}")
  if [[ -f $folder/build.ninja ]]; then
    # A build folder that was copied or moved with the checkout still points at the old place.
    if ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$folder/CMakeCache.txt"; then
      rm -rf "$folder/CMakeCache.txt" "$folder/build.ninja"
    elif [[ $folder/configure.log -nt $root/CMakePresets.json ]]; then
      return
    fi
  fi
  mkdir -p "$folder"
  command -v ccache >/dev/null && options=(-DCMAKE_{C,CXX}_COMPILER_LAUNCHER=ccache "${options[@]}")
  if ! cmake -S "$root" --preset "$1" --no-warn-unused-cli "${options[@]}" </dev/null >"$folder/configure.log" 2>&1; then
    cat "$folder/configure.log" >&2
    rm "$folder/configure.log"
    name_unchecked_packages
    exit 2
  fi
  say "set up build/$1; the first time takes a few minutes"
}

# build PRESET [TARGET...]: says nothing when all is up to date.
build() {
  local preset=$1
  shift
  configure "$preset"
  if ! cmake --build "$root/build/$preset" --parallel "$jobs" --target "${@:-all}" </dev/null 2>&1 |
    { grep --line-buffered -v -e 'no work to do' -e 'Re-checking globbed' >&2 || true; }; then
    name_unchecked_packages
    exit 2
  fi
}
