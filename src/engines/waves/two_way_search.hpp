#pragma once

// A search from each end. The two halves take a turn of some microseconds each, and then compare
// what they have found. A turn looks only at its own half, so the two can run on two threads, and
// since turns are counted in work, the result is the same on one.

#include <algorithm>
#include <array>
#include <atomic>
#include <exception>
#include <span>
#include <thread>
#include <utility>

#include "base/budget.hpp"
#include "engines/waves/path_query.hpp"

namespace keyway::detail {

template <class Half>
class TwoWaySearch {
 public:
  explicit TwoWaySearch(Budget& budget, auto... options)
      : budget_(budget),
        near_(budget, options...),
        far_budget_(&budget),
        far_(far_budget_, options...) {}

  /// Its memory may serve a search from the start alone.
  Half& near_half() { return near_; }

  /// Searches until `gives_up(effort, has_met)`, or until it fills `route`. A
  /// second thread, if the limits allow one, starts once the search has cost `hard`.
  void run(const PathQuery& query, std::uint64_t hard, Route& route, const auto& gives_up) {
    queries_ = {query, query};
    std::swap(queries_[1].start, queries_[1].goal);
    near_.reset_with(far_, queries_, query.breaks_on_the_way());
    best_ = {};
    far_turn_ = FarTurn::done;
    bool is_decided = false;
    bool is_over = false;
    const auto search = [&](std::uint64_t most) {
      for (Effort effort; !is_over && effort.cost < most;) {
        take_turns();
        const std::uint32_t bound = near_.meet(far_, best_);
        is_decided = bound >= best_.steps;
        if (!is_decided) raise_bound(route, bound);
        effort = {near_.effort().cost + far_.effort().cost,
                  near_.effort().cells + far_.effort().cells};
        is_over = is_decided || gives_up(effort, best_.steps != UINT32_MAX);
      }
    };
    search(budget_.may_use_threads() ? hard : UINT64_MAX);
    if (!is_over) with_helper([&] { search(UINT64_MAX); });
    if (is_decided) conclude(query, route);
  }

 private:
  enum class FarTurn : std::uint8_t { done, offered, taken, no_more };

  /// This thread takes the far turn too unless a helper has, so a busy machine costs little.
  void take_turns() {
    const std::uint64_t far_work = far_budget_.work();
    far_turn_ = FarTurn::offered;
    near_.take_turn(best_.steps);
    help();
    wait_while(FarTurn::taken);
    if (far_fault_) std::rethrow_exception(std::exchange(far_fault_, nullptr));
    budget_.spend(far_budget_.work() - far_work);
  }

  /// A wait is shorter than a turn as a rule, and to yield on a busy machine loses milliseconds.
  void wait_while(FarTurn state) const {
    for (std::uint64_t spins = 0; far_turn_ == state; ++spins) {
      if (spins > 200'000) std::this_thread::yield();
    }
  }

  void help() {
    if (FarTurn offered = FarTurn::offered;
        !far_turn_.compare_exchange_strong(offered, FarTurn::taken))
      return;
    try {
      far_.take_turn(best_.steps);
    } catch (...) {
      far_fault_ = std::current_exception();
    }
    FarTurn taken = FarTurn::taken;
    far_turn_.compare_exchange_strong(taken, FarTurn::done);
  }

  void with_helper(const auto& search) {
    std::exception_ptr fault;
    const auto lead = [&] {
      try {
        search();
      } catch (...) {
        fault = std::current_exception();
      }
      far_turn_ = FarTurn::no_more;
    };
    budget_.limits().parallel_invoke(lead, [&] {
      for (; far_turn_ != FarTurn::no_more; help()) {
        wait_while(FarTurn::taken);
        wait_while(FarTurn::done);
      }
    });
    far_fault_ = nullptr;
    if (fault) std::rethrow_exception(fault);
  }

  void conclude(const PathQuery& query, Route& route) const {
    const auto& [at, ways, steps] = best_;
    if (steps == UINT32_MAX) {
      route.status = Status::impossible;
      return;
    }
    if (query.wants_path) {
      route.path.resize(std::size_t{steps} + 1);
      const std::span<Point> back = std::span(route.path).last(ways[1].steps + 1);
      far_.trace(at, ways[1].breaks, back);
      std::ranges::reverse(back);
      near_.trace(at, ways[0].breaks, std::span(route.path).first(ways[0].steps + 1));
    }
    route.status = Status::found;
    route.lower_bound = route.steps = steps;
    route.breaks = ways[0].breaks + ways[1].breaks + (query.is_wall(at) ? 1 : 0) +
                   (at != query.goal && query.is_wall(query.goal) ? 1 : 0);
  }

  // What each thread writes has cache lines of its own.
  Budget& budget_;
  std::array<PathQuery, 2> queries_{};
  Meeting best_;
  alignas(64) Half near_;
  alignas(64) Budget far_budget_;
  Half far_;
  std::exception_ptr far_fault_;
  alignas(64) std::atomic<FarTurn> far_turn_ = FarTurn::done;
};

}  // namespace keyway::detail
