#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include "keyway/describe.hpp"
#include "keyway/formats.hpp"
#include "wording/wording.hpp"

namespace keyway::render {

/// How an input writes a level's cells, for its pictures to keep.
struct Symbols {
  std::string cells{};   ///< One byte for each, row by row.
  std::string ground{};  ///< Those that are no more than floor, wall or rock.
};

/// Which case of a judge's input a level is, and how that judge speaks of it.
struct JudgeCase {
  std::string problem{};
  int number = 1;
  int count = 1;
  int first_index = 1;   ///< What the judge calls the first row and column.
  std::string answer{};  ///< "15 cells"; empty if it is not known, or the question is another.
  Symbols symbols{};
};

/// A level that a question is asked of, with the whole query and where it came from.
struct Subject {
  LoadedLevel loaded{};
  std::optional<JudgeCase> judge{};

  /// The file, and which of its levels or cases.
  [[nodiscard]] std::string title() const;
  /// `place_name`, and the judge's way of writing the cell beside it.
  [[nodiscard]] std::string place(Point cell) const;
};

/// The editor's name for the thing on `cell`; empty if it has none.
std::string thing_name(const LoadedLevel& level, Point cell);

/// The level's own names for its places and things. `limit` is that of the result being described.
inline DescribeOptions names_in(const LoadedLevel& level, Limit limit = Limit::none) {
  return {.limit = limit,
          .place_name = [&](Point cell) { return place_name(level, cell); },
          .thing_name = [&](Point cell) { return thing_name(level, cell); }};
}

/// `describe` for a `Finding` or an `Unreached`, with those names.
template <class Entry>
std::string message(const LoadedLevel& level, const Entry& entry, Limit limit) {
  return describe(level.level, entry, names_in(level, limit));
}

inline std::string event_text(const LoadedLevel& level, const Event& event) {
  return detail::event_text(level.level, event, names_in(level));
}

inline std::string repair_text(const LoadedLevel& level, const Repairs& all, const Repair& repair) {
  return detail::repair_text(level.level, all, repair, names_in(level));
}

}  // namespace keyway::render
