#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "keyway/expectations.hpp"
#include "keyway/state.hpp"

namespace keyway {

/// Begin on the level's one start.
struct LevelStart {};
/// Begin on any cell of a ring of floor, one cell wide, around the grid.
struct Outside {};

enum class Collect : std::uint8_t {
  none,
  keys,  ///< Every item that does not give breaks.
  loot,
  all,  ///< Keys and loot.
};

/// Ties go to the lower cost.
enum class Minimize : std::uint8_t {
  steps,
  breaks,  ///< The budget is unlimited unless the query gives one: see `break_budget`.
  cost,    ///< The same as `steps` on a level without costs or diagonals.
  moves,   ///< A slide is one move.
  pushes,
};

/// Items held at the start. A kind that the level never names has no effect but a note.
struct Holding {
  std::string kind{};
  int count = 1;
};

/// Added to a cell's cost.
struct ExtraCost {
  Point at{};
  double cost = 0;
};

/// How far a running search has come.
struct Progress {
  std::chrono::duration<double> elapsed{};
  std::uint64_t work = 0;
  std::uint64_t memory_bytes = 0;
};

/// When a search gives up and answers `unknown`.
struct Limits {
  std::optional<std::chrono::duration<double>> timeout{};
  /// Scratch memory; the level and the returned result are not counted.
  std::uint64_t memory_bytes = std::uint64_t{2048} << 20;
  /// In the units of `Result::work`. Unlike a timeout, it gives the same result on every run.
  std::optional<std::uint64_t> work{};
  /// Set it from any thread to stop the search. It must outlive the call.
  const std::atomic<bool>* cancel = nullptr;
  /// Called about ten times a second, on the searching thread.
  std::function<void(const Progress&)> on_progress{};
  /// Leave to use a second thread, which a route among walls does once it has proved hard. It must
  /// run the first job on the calling thread and the second on another, and return when both have
  /// ended. Neither throws. The result is the same as without it.
  std::function<void(const std::function<void()>&, const std::function<void()>&)> parallel_invoke{};
};

/// What is asked of a level. Name the fields that you set: `{.to = Point{4, 2}, .breaks = 1}`.
struct Query {
  /// A `State` brings its own inventory, so `breaks` and `held` are then not used.
  std::variant<LevelStart, Point, Outside, State> from{};
  /// Where the play ends; by default, any exit. With `collect` and neither, at the last pick-up.
  std::optional<Point> to{};
  Collect collect = Collect::none;
  /// Breaks held at the start.
  std::optional<int> breaks{};
  std::vector<Holding> held{};
  Minimize minimize = Minimize::cost;
  /// Turn off to get the status and counts sooner, without paths, events or explanations.
  bool details = true;
  Limits limits{};

  /// A walker begins on each of the level's starts. Only with `from` left as it is.
  bool all_starts = false;
  /// More cells that will do as well as `to`.
  std::vector<Point> goals{};
  /// Cells that are rock for this query alone, except where a walker begins.
  std::vector<Point> blocked{};
  std::vector<ExtraCost> extra_costs{};
  /// Gives an `impossible` route a best play to the cell nearest the goal that can be reached.
  bool nearest = false;
  /// `distances` leaves out the cells that cost more than this.
  std::optional<double> radius{};
  /// For tests: the engine that must answer. "general" can answer anything.
  std::string engine{};
  Expectations expect{};  ///< For `check` and `repair`.
  bool needs = false;     ///< `check` also tells what the winning plays have in common.
};

/// The breaks that a query's walker begins with: those of its `State`, or `breaks` and any in
/// `held`. Nothing means unlimited, which is so when it minimizes breaks and names none.
[[nodiscard]] std::optional<std::int64_t> break_budget(const Query& query);

}  // namespace keyway
