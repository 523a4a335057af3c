#pragma once

#include <algorithm>

#include "engines/general/components/areas.hpp"
#include "engines/general/components/puzzle.hpp"

namespace keyway::detail::general {

/// The puzzles that a search treats by class. It keeps all their classes in one number, and of
/// their blocks its game has only those on watched cells.
class Puzzles {
 public:
  struct Port {
    Id puzzle;
    Id spot;
  };

  /// None.
  explicit Puzzles(Budget& budget)
      : puzzles_(budget), fields_(budget), inside_(budget), ports_(budget) {}
  /// Each that is understood and small enough.
  Puzzles(const StateSpace& space, const Areas& areas, const std::function<bool(Point)>& is_asked);

  [[nodiscard]] bool empty() const { return puzzles_.empty(); }
  [[nodiscard]] Id size() const { return static_cast<Id>(puzzles_.size()); }
  [[nodiscard]] Id most_ports() const {
    Id most = 0;
    for (const Puzzle& puzzle : puzzles_) most = std::max(most, puzzle.map().ports);
    return most;
  }
  Puzzle& operator[](Id puzzle) { return puzzles_[puzzle]; }
  [[nodiscard]] Point point(Port port) const {
    return puzzles_[port.puzzle].map().spots[port.spot].at;
  }

  /// Only the puzzle's results lead into or out of such an area.
  [[nodiscard]] bool contain(Id area) const { return !empty() && inside_[area] != 0; }
  [[nodiscard]] std::span<const Port> ports(Id area) const {
    return empty() ? std::span<const Port>() : ports_[area];
  }

  [[nodiscard]] Id class_of(Id puzzle, Id classes) const {
    const Word all = classes;
    return static_cast<Id>(fields_[puzzle].get(&all));
  }
  [[nodiscard]] Id with_class(Id puzzle, Id classes, Id its_class) const {
    Word all = classes;
    fields_[puzzle].set(&all, its_class);
    return static_cast<Id>(all);
  }

  /// Takes the blocks that are not watched out of a game in its first state.
  void hide_blocks(Game& game) const;
  /// Has the walker come out of a puzzle, if the port lets it.
  bool arrive(Game& game, Id puzzle, Puzzle::Entrance entrance) const;

 private:
  Vec<Puzzle> puzzles_;
  Vec<Field> fields_;
  Vec<std::uint8_t> inside_;
  AdjacencyLists<Port> ports_;
};

}  // namespace keyway::detail::general
