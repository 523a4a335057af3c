#pragma once

// The naive twin of the rules and of the general engine: docs/mechanics.md and docs/custom-rules.md
// written out again, over a model of its own. It shares no code with Keyway.

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "support/twin_rules.hpp"

namespace keyway::testing::twin {

inline constexpr int kinds = 4;  ///< Kind 0 is the break.
using Price = std::array<int, kinds>;

struct Spot {
  int x = 0;
  int y = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads it.
  friend auto operator<=>(const Spot&, const Spot&) = default;
};

enum class Action : std::uint8_t { toggle, on, off };

struct Square {
  bool rock = false;
  bool wall = false;
  double cost = 1;
  int item = -1;
  int item_count = 1;
  bool touch = false;
  bool loot = false;
  bool goal = false;
  int door = -1;               ///< Squares with one number are one door.
  std::vector<Price> needs{};  ///< Of the door.
  std::optional<Spot> one_way{};
  std::vector<Spot> links{};
  std::optional<Spot> forced_link{};
  bool ice = false;
  std::optional<Spot> conveyor{};
  bool hazard = false;
  bool crumble = false;
  bool pit = false;
  bool block = false;
  bool target = false;
  int switch_flag = -1;
  int lever_flag = -1;
  Action action = Action::toggle;
  std::vector<Price> lever_needs{};
  int plate_flag = -1;
  int gate_flag = -1;
  bool gate_open = true;
  std::vector<int> rules{};
};

/// At most 64 squares, with the ring if there is one.
struct World {
  int width = 0;
  int height = 0;
  bool has_ring = false;  ///< The outermost squares are the ring, and each is a start.
  std::vector<Square> squares{};
  std::vector<Spot> walkers{};
  Price held{};
  std::array<bool, kinds> spent{true};
  int corners = -1;  ///< How many must be clear; -1 without diagonals.
  double diagonal_cost = 1;
  std::vector<std::pair<Spot, int>> jumps{};  ///< With the kind needed, or -1.
  unsigned flags = 0;
  int clock_flag = -1;
  std::vector<bool> cycle{};
  bool collect_keys = false;
  bool collect_loot = false;

  std::array<std::optional<int>, kinds> max{};
  std::vector<CellRule> rules{};
  std::vector<std::pair<Spot, RuleCase>> moves{};
  std::vector<Statement> turn{};
  Term lose{.value = 0};
  std::optional<Term> win{};

  [[nodiscard]] bool has(Spot at) const {
    return at.x >= 0 && at.y >= 0 && at.x < width && at.y < height;
  }
  [[nodiscard]] std::uint64_t bit(Spot at) const {
    return std::uint64_t{1} << (at.y * width + at.x);
  }
  const Square& operator[](Spot at) const { return squares[at.y * width + at.x]; }
  Square& operator[](Spot at) { return squares[at.y * width + at.x]; }
  [[nodiscard]] std::vector<Spot> spots() const;
  [[nodiscard]] int first_state(Spot at) const;
};

struct Position {
  std::array<Spot, 3> walkers{};
  Price held{};
  std::uint64_t taken = 0;
  std::uint64_t opened = 0;
  std::uint64_t broken = 0;
  std::uint64_t used = 0;
  std::uint64_t blocks = 0;
  std::uint64_t loot = 0;
  unsigned flags = 0;
  int tick = 0;
  bool stranded = false;
  std::array<std::uint8_t, 64> states{};

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads it.
  friend auto operator<=>(const Position&, const Position&) = default;
};

struct Edge {
  int to = 0;
  double cost = 0;
  int steps = 0;
  int pushes = 0;
  int breaks = 0;
  std::uint64_t passed = 0;
  std::array<int, kinds> picked_at{};  ///< One more than the step that first picks up each kind.
};

/// Every position that a play can come to. Plays go on past the goal.
struct Graph {
  std::vector<Position> positions;  ///< The first `starts` are those that plays begin in.
  int starts = 0;
  std::vector<std::vector<Edge>> edges;
  std::vector<bool> meets_goal;
  std::vector<bool> may_die;  ///< Only where the world has its own moves.
  std::uint64_t stood = 0;
};

/// Nothing if there are more than `most` positions.
std::optional<Graph> explore(const World& world, std::size_t most);

/// For the first walker.
bool holds(const World& world, const Position& position, const Term& term);

enum class Objective : std::uint8_t { steps, breaks, cost, moves, pushes };

/// The least of the objective, and the least cost with it.
std::optional<std::pair<double, double>> best_play(const Graph& graph, Objective objective);

/// For each position, whether some play from it meets the goal.
std::vector<bool> winning_positions(const Graph& graph);

/// Whether a play that has not met the goal can come to a position that does not win, and is not
/// doomed.
bool can_lose(const Graph& graph);

}  // namespace keyway::testing::twin
