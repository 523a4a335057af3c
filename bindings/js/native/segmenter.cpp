// Tells which characters combine. It has JavaScript in a macro, which clang-tidy cannot read.

#include <emscripten/em_js.h>

#include <map>

// clang-format off
EM_JS(bool, are_two_graphemes, (int first, int second), {
  return [...new Intl.Segmenter().segment(String.fromCodePoint(first, second))].length > 1;
})
// clang-format on

/// In place of utf8proc's, whose tables would add 75 KB to the download. JavaScript has its own.
extern "C" bool utf8proc_grapheme_break(int first, int second) {
  static std::map<std::pair<int, int>, bool> known;
  const auto [entry, is_new] = known.try_emplace({first, second});
  return is_new ? entry->second = are_two_graphemes(first, second) : entry->second;
}
