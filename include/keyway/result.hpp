#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "keyway/doubt.hpp"

namespace keyway {

/// Which of the query's `Limits` stopped a search.
enum class Limit : std::uint8_t { none, time, memory, work, cancelled };

/// What every answer carries besides its status.
struct Result {
  Limit limit = Limit::none;  ///< Why the status is `unknown`.
  std::string error{};        ///< Why the status is `invalid`, or an internal error; in English.
  /// Roughly the states and tiles visited. With `Limits::work` set, the same query costs the same
  /// on every run of one version of the library.
  std::uint64_t work = 0;
  std::string_view engine{};         ///< Which search answered. The text never goes away.
  std::vector<std::string> notes{};  ///< Parts of the query that had no effect, in English.
  /// The level's. With any, the status is `unknown`, and all else in the answer holds only if what
  /// they assume is so. The answer's `assumed` has the status for that case.
  std::vector<Doubt> doubts{};
};

}  // namespace keyway
