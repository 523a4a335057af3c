#pragma once

// A play as it is listed, and how the things of a game's own rules look.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/looks.hpp"
#include "render/report/report.hpp"

namespace keyway::render {

/// Where each of the rules' figures is, as `figure_cells` gives them.
using Figures = std::vector<std::optional<Point>>;

Figures first_figures(const LoadedLevel& loaded);

/// One row of the list: a built-in event, or all that a game's own rules did in a step.
struct Row : Event {
  bool is_routine = false;  ///< It may come with every step, so marking each would bury the map.
  std::size_t events = 0;   ///< How many of the play's events have happened by now.
  std::string own_text{};
  Figures figures{};  ///< After it, if they have moved.

  /// "pick up key a", "dig left (digs = 1): brick becomes dug brick": it does not say where.
  [[nodiscard]] std::string text(const LoadedLevel& loaded) const;
};

/// With `joins_runs`, routine moves of one name that follow each other share a row.
std::vector<Row> rows_of(const LoadedLevel& loaded, const Play& play, bool joins_runs = false);

/// Whether a kind is a number for the game's own rules rather than a key.
bool is_counter(const Level& level, Kind kind);

/// "hp = 3, digs = 0" after the last move; empty if the level has no counters.
std::string last_counts(const LoadedLevel& loaded, const Play& play);

/// What a designer calls a thing, and the look that a word of that name suggests.
struct OwnLook {
  std::string name;
  const Look* look = nullptr;  ///< Null for bare floor.
  std::string_view letter{};   ///< On a look that has no character of its own.

  /// `words` must outlive it.
  explicit OwnLook(std::string_view words);
  explicit OwnLook(const Figure& figure);
  /// Of the first of a cell's rules that has a look in that state.
  OwnLook(const Level& level, Point cell, int state);
};

}  // namespace keyway::render
