// The program's operator new, which asks for large pages. In a library it would replace a game's.

#include <cstdlib>
#include <new>

#include "os/environment.hpp"

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  void* const block = std::malloc(size > 0 ? size : 1);
  if (block != nullptr) keyway::os::prefer_large_pages(block, size);
  return block;
}

void* operator new(std::size_t size) {
  if (void* const block = operator new(size, std::nothrow)) return block;
  throw std::bad_alloc();
}

void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }
