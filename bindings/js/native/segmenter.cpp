// JavaScript in Emscripten's macro, which clang-format and clang-tidy cannot read.

#include <emscripten/em_js.h>

// clang-format off
EM_JS(bool, are_two_graphemes, (int first, int second), {
  return [...new Intl.Segmenter().segment(String.fromCodePoint(first, second))].length > 1;
})
// clang-format on
