#pragma once

// The parts of a rules file that are a game's own rules: docs/custom-rules.md.

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/canvas.hpp"
#include "formats/rules_file/rules.hpp"
#include "formats/tree/tree.hpp"
#include "keyway/level_builder.hpp"

namespace keyway::formats {

inline constexpr std::string_view cell_rule_keys = "id state solid enter leave push looks";

Expression read_expression(Node node);

/// Reads those keys of a `[[legend]]` entry, if it has any.
void read_cell_rule(Node entry, Rule& rule);

/// Reads `[let]`, `[[move]]`, `[turn]` and `[[figure]]`.
void read_own_rules(Node root, Rules& rules);

/// Calls `visit` with each expression of a cell rule.
void for_each_expression(auto& rule, const auto& visit) {
  visit(rule.solid);
  for (auto* cases : {&rule.enter, &rule.leave, &rule.push}) {
    for (auto& one : *cases) {
      visit(one.when);
      visit(one.effect);
      for (int part = 0; one.then && part < 2; ++part) visit((*one.then)[part]);
    }
  }
}

/// Whether an expression of the file has this name in it.
bool is_mentioned(const Rules& rules, std::string_view name);

/// Gives a level the file's own rules, with the kinds and flags that they name even if this level
/// has no such thing.
void add_own_rules(const Rules& rules, const OwnCells& cells, const Level& level,
                   LevelBuilder& builder);

}  // namespace keyway::formats
