#pragma once

#include <span>
#include <vector>

#include "keyway/query.hpp"
#include "model/roles.hpp"
#include "render/report/subject.hpp"

namespace keyway::render {

/// An answer, as it is drawn over its level: `{.path = route.path}`, `{.rounds = &reach.rounds}`.
struct Overlay {
  std::span<const Point> path{};
  const CellMap* rounds = nullptr;  ///< `Reach::rounds`, to show what is out of reach.
  bool partial = false;  ///< A limit came first, so what `rounds` leaves out is only undecided.
  std::vector<Point> faults{};
  std::span<const int> walkers{};   ///< As in a `Route`.
  std::span<const Event> events{};  ///< To show where blocks end up.
  std::vector<Point> edits{};
  std::span<const Point> other_edits{};  ///< Cells that would do as well.
  const Symbols* symbols = nullptr;      ///< In place of Keyway's own.
};

/// Where a query puts the walker and the goal.
struct Stage {
  Rect bounds{};  ///< With the ring, for a start outside.
  std::vector<Point> starts{};
  std::vector<Point> goals{};  ///< Those that are not exits.

  Stage(const Level& level, const Query& query, std::span<const Point> path);
};

/// The fixtures that stand on the ground, with their cells, from the lowest up.
std::vector<std::pair<Point, const Fixture*>> standing_fixtures(const Level& level);

/// What the ground of one cell looks like.
struct Ground {
  Terrain terrain = Terrain::floor;  ///< The ring is floor.
  int round = 0;                     ///< From 1; 0 if not known.
  bool out_of_reach = false;         ///< Floor only.

  Ground(const Level& level, const CellMap* rounds, Point cell);
};

}  // namespace keyway::render
