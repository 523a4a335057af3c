#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "formats/rules_file/legend.hpp"
#include "keyway/formats.hpp"
#include "keyway/level_builder.hpp"
#include "model/level_data.hpp"

namespace keyway::formats {

/// Numbers from 0, in sets that can be merged. A set goes by its least member.
class Partition {
 public:
  explicit Partition(std::size_t size) : parents_(size) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  std::size_t find(std::size_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  void merge(std::size_t a, std::size_t b) {
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<std::size_t> parents_;
};

/// Cells side by side in one row.
struct Span {
  int x = 0;
  int y = 0;
  int length = 1;
};

/// The cells that have each of a game's own rules, by the legend's entry and its filled-in text.
using OwnCells =
    std::map<std::pair<const Rule*, std::string>, std::pair<CellRule, std::vector<Span>>>;

template <class Visit>
void for_each_cell(std::span<const Span> spans, Visit visit) {
  for (const Span span : spans) {
    for (int x = span.x; x < span.x + span.length; ++x) visit(Point{x, span.y});
  }
}

/// Turns things into a `Level`. Where they share a cell, in whatever order they come, rock goes
/// over wall over door over floor, a conveyor over ice, and the rest lie on top. A cell costs what
/// the earliest rule says.
class Canvas {
 public:
  /// All rock, and of a size that `size_fault` passes. Errors name `file`.
  Canvas(Rect bounds, std::string_view file);

  /// Call before `cover`. Cells given to this and the calls below must be within the bounds.
  void lay_floor(Rect area);
  /// Lays a thing's ground: its terrain, its cost, and fixtures such as ice. O(length / 8).
  void cover(Span span, const Meaning& meaning);
  /// Puts down all else that one thing is, but for its links.
  void put(const Meaning& meaning, std::span<const Span> cells, Point centre);
  /// One cell's worth of a thing for each cell of `span`, terrain included.
  void repeat(const Meaning& meaning, Span span);

  [[nodiscard]] Terrain terrain(Point cell) const;

  struct Finished {
    Level level;
    std::vector<Point> buried_doors;       ///< Wholly in wall or rock.
    std::vector<Point> clashing_doors;     ///< Lost under a door that needs something else.
    std::vector<Point> buried_fixtures;    ///< Gates, switches, plates, blocks and targets in rock.
    std::vector<Point> clashing_fixtures;  ///< Lost under another of its role; one-way cells too.
    OwnCells own_cells;
  };
  [[nodiscard]] Finished finish() &&;

 private:
  struct DoorCell {
    Door door;
    const Lock* lock;  ///< In `locks_`.
    const Rule* joined_by;
  };

  Kind kind_of(const std::string& name);
  Lock lock_of(const Meaning& meaning);
  Flag flag_of(const std::string& name, Role role, const Rule& rule);
  void add_fixtures(Span span, const Meaning& meaning, Extent extent);
  void add_own_rule(std::span<const Span> cells, const Meaning& meaning);
  void add_mechanics(Finished& finished) const;
  void add_fixtures_to(LevelBuilder& builder, Finished& finished) const;
  void find_clashes(std::span<const OneWay> one_ways, Finished& finished) const;
  void settle_doors(Finished& finished);
  void join_doors();

  std::string file_;
  detail::LevelData level_;
  std::unordered_map<std::string, Kind> kinds_;
  std::vector<DoorCell> doors_;
  std::set<Lock> locks_;
  OwnCells own_cells_;

  struct FlagUse {
    Flag flag = 0;
    const Rule* plate = nullptr;
    const Rule* setter = nullptr;  ///< A switch or a lever.
  };
  std::map<std::string, FlagUse> flags_;
  std::map<Fixture, std::vector<Span>> fixtures_;
  /// By their rule, the last first, and then by cost: the order in which they are laid.
  std::map<std::pair<std::pair<int, int>, double>, std::vector<Span>> costs_;
};

/// Like `find_place`, but nothing for a name or an area that the level does not have.
std::optional<Point> look_up_place(const LoadedLevel& level, std::string_view place);

/// Why `look_up_place` found nothing in any of `levels`, with the nearest name that they have.
std::string unknown_place(std::span<const LoadedLevel> levels, std::string_view place);

}  // namespace keyway::formats
