# Has the newest GCC, and Clang with a libc++ as old as Xcode 16's, read every source and test.
# These are what the workflow's Windows and macOS jobs use. No code is made, which is most of the time.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source "$root/scripts/common.sh"
cd "$root"

need clang "${program_packages[@]}" "${test_packages[@]}"
need_conda gcc gxx=16
need_conda clang clangxx=19 libcxx-devel=18
configure compilers
for compiler in "$root/build/tools/gcc/bin/g++" \
  "$root/build/tools/clang/bin/clang++ -nostdinc++ -isystem $root/build/tools/clang/include/c++/v1"; do
  # Each has a system root of its own, without the other libraries' headers.
  ninja -C build/compilers -t commands |
    sed -n "s|^.*/clang++ \(.*\) -MD .* -c \(.*\)|$compiler \1 -fsyntax-only -idirafter /usr/include \2|p" |
    grep . | xargs --delimiter='\n' --max-args=1 --max-procs="$jobs" sh -c
done
