#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "keyway/level_builder.hpp"
#include "model/level_data.hpp"

namespace keyway {

/// A level being built: its lists are in no order yet.
struct LevelBuilder::Draft {
  detail::LevelData level;
  std::map<std::string, Kind, std::less<>> kinds_by_name;
  std::map<std::string, Flag, std::less<>> flags_by_name;
  std::map<Point, Point> forced_links;
  /// What a cell's fixtures become when one is added, by their indices in the layer's palette.
  std::map<Fixture, std::map<std::uint32_t, std::uint32_t>> additions;

  /// Set once `level.program` may be out of date.
  std::optional<CustomRules> new_rules;
  detail::CostLayer* own_costs = nullptr;  ///< The last layer of costs that this draft made.

  explicit Draft(detail::LevelData from);

  // Each throws `InputError` for what is not valid.
  [[nodiscard]] Point on_grid(Point cell) const;
  Kind kind_named(std::string_view name);
  void check_kind(Kind kind) const;
  void check_flag(Flag flag) const;
  /// Also adds up a kind that one entry names twice.
  void check_lock(Lock& lock, std::string_view owner) const;
  void check_flag_drivers() const;

  /// The layers, to write to. One that a level shares is copied first.
  detail::CostLayer& costs();
  detail::FixtureLayer& fixtures();
  detail::RuleLayer& rules();
  /// Has the rules compiled again, since a name or a limit that they rest on has changed.
  void outdate_rules();
  /// Gives a copy of the level its program.
  void compile_rules(detail::LevelData& built) const;

  /// Edits a cell as it is once it is in `State::used`.
  void use_up_fixtures(Point cell);

 private:
  detail::FixtureLayer* own_fixtures_ = nullptr;
  detail::RuleLayer* own_rules_ = nullptr;
};

namespace detail {
void require_positive(int count);
}  // namespace detail

}  // namespace keyway
