#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "keyway/level.hpp"
#include "keyway/query.hpp"
#include "model/roles.hpp"
#include "render/report/report.hpp"

namespace keyway::render {

struct Hue {
  std::string_view word;  ///< A kind whose name holds this word gets this hue.
  std::string_view rgb;
  std::string_view ink;  ///< For a label on top of it.
  int terminal;          ///< The nearest of a terminal's 256 colours.
};

/// What ties a key to its doors in every drawing. Hues repeat; labels do not.
struct KindStyle {
  std::string key;   ///< `a` to `z`, then `a2` and so on; `+` for breaks.
  std::string door;  ///< The same in capitals.
  Hue hue;
};

/// By `Kind`. A kind named by one letter keeps that letter.
std::vector<KindStyle> kind_styles(const Level& level);

/// By `Flag`: what ties switches, levers and plates to their gates.
std::vector<KindStyle> flag_styles(const Level& level);

/// The kinds in the order for a legend: breaks, then `a`, `b` and so on.
std::vector<Kind> by_label(const std::vector<KindStyle>& styles);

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
