#include "os/environment.hpp"

#include <cstdint>
#include <cstdlib>

#if defined(__linux__) && defined(__GLIBC__)
#include <malloc.h>
#include <sys/mman.h>

namespace keyway::os {
namespace {

constexpr int large_page = 2 << 20;

std::size_t gap_to_large_page(void* block) {
  return -reinterpret_cast<std::uintptr_t>(block) % large_page;
}

}  // namespace

void prefer_large_pages(void* block, std::size_t size) {
  if (size < std::size_t{2} * large_page) return;
  const std::size_t gap = gap_to_large_page(block);
  ::madvise(static_cast<char*>(block) + gap, (size - gap) / large_page * large_page, MADV_HUGEPAGE);
}

void prefer_large_pages() {
  constexpr int reserve = 12 * large_page;
  if (::mallopt(M_MMAP_THRESHOLD, reserve + large_page) == 0) return;  // A sanitizer refuses.
  ::mallopt(M_TRIM_THRESHOLD, 2 * reserve);
  if (void* const block = std::malloc(reserve)) {
    prefer_large_pages(block, reserve);
    // Only the part before the first large page is kept, so later blocks begin in that page.
    [[maybe_unused]] static void* volatile const kept =
        std::realloc(block, gap_to_large_page(block) + 1);
  }
  // Larger blocks go back to the system when freed, which keeps the process near --max-memory.
  ::mallopt(M_MMAP_THRESHOLD, 2 * large_page);
}

void share_heap() { ::mallopt(M_ARENA_MAX, 1); }

}  // namespace keyway::os
#else
void keyway::os::prefer_large_pages(void* /*block*/, std::size_t /*size*/) {}
void keyway::os::prefer_large_pages() {}
void keyway::os::share_heap() {}
#endif
