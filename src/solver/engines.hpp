#pragma once

// The table of engines. Each lists the features that it supports, and is offered only tasks within
// that list, in the table's order. The general engine comes last, and supports everything.

#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "keyway/check.hpp"
#include "keyway/play.hpp"
#include "keyway/route.hpp"
#include "model/task.hpp"

namespace keyway::detail {

/// The budget, and the memory that engines keep from one query to the next.
class Workspace {
 public:
  Budget budget;
  std::uint64_t queries = 0;
  /// The one `Memory`, made from the budget when first asked for.
  template <class Memory>
  Memory& kept() {
    static constexpr char key = 0;
    for (const auto& entry : kept_) {
      if (entry.first == &key) return *static_cast<Memory*>(entry.second.get());
    }
    const auto memory = std::make_shared<Memory>(budget);
    kept_.emplace_back(&key, memory);
    return *memory;
  }
  void release() { kept_.clear(); }

 private:
  std::vector<std::pair<const void*, std::shared_ptr<void>>> kept_;
};

/// Returns false to pass the task on. It writes what it has proved into the answer as it goes, so
/// that a `LimitReached` leaves a truthful one.
template <class Answer>
using Search = bool (*)(Workspace&, const Task&, Answer&);

struct Engine {
  std::string_view name;
  Features supports = 0;

  /// Sets `status`, `steps`, `breaks`, `lower_bound`, and with details `path` and `walkers`. It
  /// sets `cost`, `moves` and `pushes` too where they are not `steps`, `steps` and 0, and `choices`
  /// where the path could be read in several ways.
  Search<Route> route = nullptr;
  /// The same for a play that need not be the best. It sets the status only if there is none.
  Search<Route> any_route = nullptr;
  /// Sets `cells`, `loot_reached` and, with details, `rounds`, in which any number will do.
  Search<Reach> reach = nullptr;
  Search<Winnable> can_win = nullptr;
  /// Sets the status, and with details adds a softlock's finding: its path, or its start and
  /// choices.
  Search<Check> check = nullptr;
  /// Adds the doors that guard a thing or the goal without breaks, but not with them.
  Search<Check> skippable_doors = nullptr;
  Search<Distances> distances = nullptr;

  /// Whether `reach` takes a task whose ring is pending, and numbers the rounds itself.
  bool is_whole_reach = false;
  /// Unless 0, it is passed over after this much work and so much for each cell, and when a query
  /// forces it.
  std::uint64_t effort = 0;
  double effort_per_cell = 2;
};

std::span<const Engine> engines();

}  // namespace keyway::detail
