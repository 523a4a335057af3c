// The command line's rival. Usage: plain route|reach|check STYLE FILE

#include "plain.hpp"

#include <cstdio>

int main(int /*count*/, char** words) {
  using namespace keyway::bench;
  std::FILE* const file = std::fopen(words[3], "rb");
  if (file == nullptr) return 2;
  std::string text;
  for (std::array<char, 65536> block{}; std::feof(file) == 0 && std::ferror(file) == 0;)
    text.append(block.data(), std::fread(block.data(), 1, block.size(), file));
  const PlainGrid grid(text);
  const std::string question = words[1];
  if (question == "check") std::puts(passes_check(grid, words[2]) ? "ok" : "not ok");
  if (question == "reach") {
    const std::vector<int> distance = explore(grid, words[2], -1).distance;
    std::printf("%td\n", std::ssize(distance) - std::ranges::count(distance, -1));
  }
  if (question != "route") return 0;
  for (const int state : search(grid, words[2], grid.size() - 1).path())
    std::printf("%d,%d\n", state % grid.side, state % grid.size() / grid.side);
}
