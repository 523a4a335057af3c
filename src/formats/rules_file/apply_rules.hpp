#pragma once

#include <string>
#include <vector>

#include "formats/common/canvas.hpp"
#include "formats/rules_file/rules.hpp"
#include "keyway/formats.hpp"

namespace keyway::formats {

/// A cell whose role is link.
struct LinkEnd {
  Point at{};
  const Rule* rule = nullptr;
  std::vector<std::string> to{};    ///< Places. Not used if the rule has no `to`.
  std::string character{};          ///< Without `to`, the ends of one rule and character all meet.
  std::vector<Point> more_cells{};  ///< Of a wide forced link: each forces it as `at` does.
};

/// The maps of one file, with their cells filled in.
struct Drafts {
  std::vector<LoadedLevel> levels{};
  std::vector<std::vector<LinkEnd>> link_ends{};  ///< For each level, or empty.
  std::vector<OwnCells> own_cells{};              ///< The same.
  std::vector<std::string> warnings{};
  Doubts doubts{};       ///< Those of all the levels.
  bool partial = false;  ///< The file has levels that were left out.
};

/// Doubts that one remedy settles become one.
void add_doubts(Level& level, const Doubts& doubts);

/// The kinds for which it matters whether they are spent: more than one thing takes them.
std::vector<std::string> kinds_needed_twice(const Level& level);

/// Adds all of the rules but the legend: links, spent and held items, the start and the goal.
std::vector<LoadedLevel> apply_rules(const Rules& rules, Drafts drafts);

/// A warning for each rule or setting that could change no answer, as it is seldom what was meant.
/// `Legend` warns of rules that match nothing.
std::vector<std::string> warn_of_no_effect(const Rules& rules, const Drafts& drafts);

}  // namespace keyway::formats
