#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "keyway/query.hpp"
#include "keyway/result.hpp"

namespace keyway::detail {

/// Unwinds a search to the `Solver`, which turns it into `unknown`. A search therefore writes what
/// it has proved into its result as it goes.
struct LimitReached {
  Limit limit;
};

/// A fault of Keyway's own, such as an engine's path that the rules refuse.
struct InternalError {
  std::string_view what;
};

/// Holds a search to its `Limits`: loops report work, and containers allocate through `Metered`.
class Budget {
 public:
  Budget() = default;
  /// For a second thread. It charges memory to `parent`, and only counts work.
  explicit Budget(Budget* parent) : parent_(parent) {}
  Budget(const Budget&) = delete;
  Budget& operator=(const Budget&) = delete;

  /// Begins a query. `limits` must outlive it. Memory still held from earlier queries counts.
  void start(const Limits& limits);

  /// One unit is about one state, cell or tile. Throws `LimitReached`.
  void spend(std::uint64_t work = 1) {
    work_ += work;
    if (work_ >= next_poll_) poll();
  }

  /// Runs `search`, but gives it up after `work` more. Returns whether it finished.
  template <class Search>
  bool within(std::uint64_t work, const Search& search) {
    const std::uint64_t outer = allowance_;
    allowance_ = std::min(outer, work_ + std::min(work, UINT64_MAX - work_));
    next_poll_ = std::min(next_poll_, allowance_);
    try {
      search();
    } catch (const AllowanceSpent&) {
      allowance_ = outer;
      if (work_ >= outer) throw;
      return false;
    } catch (...) {
      allowance_ = outer;
      throw;
    }
    allowance_ = outer;
    return true;
  }

  /// Has `interlude` called once, from whatever search is running when `work()` comes to `work`.
  /// What it spends counts toward the limits, but toward no `within`.
  void schedule(std::uint64_t work, std::function<void()> interlude) {
    interlude_ = std::move(interlude);
    interlude_at_ = work;
    next_poll_ = std::min(next_poll_, work);
  }

  /// Tells the listener, which only tests set, that a pruning rule fired. Returns true.
  bool note(std::string_view rule, std::uint64_t times = 1) const {
    if (listener) listener(rule, times);
    return true;
  }
  std::function<void(std::string_view, std::uint64_t)> listener;

  /// Throws `LimitReached` before the memory is taken.
  void charge(std::size_t bytes) {
    if (parent_ != nullptr) return parent_->charge(bytes);
    if (bytes > memory_limit_ || memory_ > memory_limit_ - bytes) throw LimitReached{Limit::memory};
    if (bytes >= large_block) check_time_to_fill(bytes);
    memory_ += bytes;
  }
  void refund(std::size_t bytes) noexcept {
    (parent_ != nullptr ? parent_ : this)->memory_ -= bytes;
  }

  [[nodiscard]] std::uint64_t work() const { return work_; }
  [[nodiscard]] std::uint64_t memory() const { return memory_; }
  [[nodiscard]] bool may_use_threads() const {
    return limits_ != nullptr && limits_->parallel_invoke;
  }
  [[nodiscard]] const Limits& limits() const { return *limits_; }
  [[nodiscard]] bool has_work_limit() const { return limits_ != nullptr && limits_->work; }

 private:
  struct AllowanceSpent {};
  using Clock = std::chrono::steady_clock;
  static constexpr std::size_t large_block = std::size_t{16} << 20;

  void poll();
  void check_time_to_fill(std::size_t bytes) const;

  Budget* parent_ = nullptr;
  const Limits* limits_ = nullptr;
  std::uint64_t work_ = 0;
  std::uint64_t next_poll_ = UINT64_MAX;
  std::uint64_t allowance_ = UINT64_MAX;  ///< Where the innermost `within` gives up.
  std::uint64_t interlude_at_ = UINT64_MAX;
  std::function<void()> interlude_;
  std::atomic<std::uint64_t> memory_ = 0;
  std::uint64_t memory_limit_ = UINT64_MAX;
  Clock::time_point started_{};
  Clock::time_point reported_{};
};

/// An allocator that charges a `Budget`. It has no default, so no container can forget to.
template <class T>
class Metered {
 public:
  using value_type = T;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  Metered(Budget& budget) : budget_(&budget) {}
  template <class U>
  Metered(const Metered<U>& other) : budget_(&other.budget()) {}

  T* allocate(std::size_t count) {
    budget_->charge(bytes(count));
    try {
      return std::allocator<T>().allocate(count);
    } catch (...) {
      budget_->refund(bytes(count));
      throw;
    }
  }
  void deallocate(T* memory, std::size_t count) noexcept {
    std::allocator<T>().deallocate(memory, count);
    budget_->refund(bytes(count));
  }

  [[nodiscard]] Budget& budget() const { return *budget_; }
  friend bool operator==(const Metered&, const Metered&) = default;

 private:
  // NOLINTNEXTLINE(bugprone-sizeof-expression): hash tables allocate arrays of pointers.
  static std::size_t bytes(std::size_t count) { return count * sizeof(T); }
  Budget* budget_;
};

/// `Vec<int> empty(budget);` or `Vec<int> filled(size, value, budget);`
template <class T>
using Vec = std::vector<T, Metered<T>>;

}  // namespace keyway::detail
