#include "base/budget.hpp"

#include <algorithm>
#include <utility>

namespace keyway::detail {
namespace {

constexpr std::uint64_t work_between_polls = 4096;
constexpr std::chrono::milliseconds time_between_reports{100};

}  // namespace

void Budget::start(const Limits& limits) {
  limits_ = &limits;
  work_ = 0;
  next_poll_ = 0;
  interlude_at_ = UINT64_MAX;
  memory_limit_ = limits.memory_bytes;
  if (limits.timeout || limits.on_progress) started_ = reported_ = Clock::now();
}

/// A container that doubles copies itself without a poll, at about a gigabyte a second.
void Budget::check_time_to_fill(std::size_t bytes) const {
  if (limits_ == nullptr || !limits_->timeout) return;
  const std::chrono::duration<double> copying(static_cast<double>(bytes) / 2e9);
  if (Clock::now() - started_ + copying >= *limits_->timeout) throw LimitReached{Limit::time};
}

void Budget::poll() {
  if (work_ >= allowance_) throw AllowanceSpent{};
  if (work_ >= interlude_at_) {
    const std::uint64_t left = std::exchange(allowance_, UINT64_MAX) - work_;
    interlude_at_ = UINT64_MAX;
    std::exchange(interlude_, nullptr)();
    allowance_ = work_ + std::min(left, UINT64_MAX - work_);
  }
  next_poll_ = allowance_;
  if (limits_ == nullptr) return;
  const Limits& limits = *limits_;
  if (limits.work && work_ > *limits.work) throw LimitReached{Limit::work};
  if (limits.cancel != nullptr && limits.cancel->load(std::memory_order_relaxed)) {
    throw LimitReached{Limit::cancelled};
  }
  if (limits.timeout || limits.on_progress) {
    const Clock::time_point now = Clock::now();
    if (limits.timeout && now - started_ >= *limits.timeout) throw LimitReached{Limit::time};
    if (limits.on_progress && now - reported_ >= time_between_reports) {
      reported_ = now;
      limits.on_progress({.elapsed = now - started_, .work = work_, .memory_bytes = memory_});
    }
  }
  next_poll_ = std::min(work_ + work_between_polls, allowance_);
  if (limits.work) next_poll_ = std::min(next_poll_ - 1, *limits.work) + 1;
}

}  // namespace keyway::detail
