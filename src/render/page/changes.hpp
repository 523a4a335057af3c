#pragma once

// Turns events into assignments to what the page shows, so that its scripts need know no rule.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "render/picture/drawing.hpp"

namespace keyway::render {

/// Sets one number in one of the page's arrays.
struct Change {
  /// In the order of `Grid.state` in assets/grid.js.
  enum class Target : std::uint8_t { counter, tile, piece_sprite, piece_cell, shown_as };

  Target target = Target::counter;
  std::size_t index = 0;
  std::int64_t value = 0;
};

/// A line of the inventory, shown while its value is above 0.
struct Counter {
  SpriteId sprite = 0;
  std::vector<std::string> text{};  ///< The value goes between these.
  std::int64_t value = 0;
  bool is_always_shown = false;
};

class ChangeMaker {
 public:
  /// Adds sprites and tiles to `drawing` as events call for them.
  ChangeMaker(const LoadedLevel& loaded, Drawing& drawing);

  /// At the start: one for each kind, the loot, the walls broken, and one for each flag.
  [[nodiscard]] const std::vector<Counter>& counters() const { return counters_; }

  /// Goes back to the start, for another play.
  void restart();
  /// What the play's next row changes.
  std::vector<Change> changes_of(const Play& play, const Row& row);

 private:
  void add_counters(const Query& query);
  void set(Change::Target target, std::size_t index, std::size_t value);
  void add_to_counter(std::size_t counter, std::int64_t amount);
  void fade(std::size_t piece, std::string_view what);
  void retile(const Event& event);
  void show(std::size_t piece, std::optional<Point> cell);
  void put_block(Point cell, bool there);
  void follow(const Event& event);
  void pick_up(const Event& event);
  void open(Point cell);
  void set_flag(Flag flag, bool on);

  [[nodiscard]] std::size_t loot_counter() const { return level_.kinds().size(); }
  [[nodiscard]] std::size_t broken_counter() const { return loot_counter() + 1; }
  [[nodiscard]] std::size_t flag_counter(Flag flag) const { return broken_counter() + 1 + flag; }

  const Level& level_;
  Drawing& drawing_;
  std::vector<Counter> counters_;
  std::multimap<int, std::size_t> door_pieces_;  ///< By `Door::id`.
  std::map<SpriteId, SpriteId> faded_;
  bool breaks_are_free_ = false;

  // As the play goes on.
  std::vector<std::int64_t> values_;
  std::map<Point, std::size_t> blocks_;
  std::vector<std::size_t> spare_blocks_;
  std::map<Point, std::pair<TileSet::Wear, std::optional<int>>> worn_;  ///< And their states.
  std::size_t events_ = 0;  ///< How many have been followed.
  std::vector<Change> changes_;
};

}  // namespace keyway::render
