// The least that a solution can do: start, map its input, and look at each byte.

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <span>

int main() {
  struct stat file {};
  if (fstat(STDIN_FILENO, &file) != 0) return 1;
  const auto size = static_cast<std::size_t>(file.st_size);
  const void* const bytes =
      mmap(nullptr, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, STDIN_FILENO, 0);
  if (bytes == MAP_FAILED) return 1;
  unsigned char sum = 0;
  for (const unsigned char byte : std::span(static_cast<const unsigned char*>(bytes), size))
    sum += byte;
  std::printf("%d\n", sum);
}
