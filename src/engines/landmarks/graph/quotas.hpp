#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>

#include "analysis/moves/move_graph.hpp"
#include "base/state_store.hpp"

namespace keyway::detail::routing {

/// A play may break at most `breaks` of the walls in `cells`. Quotas do not overlap, and a wall
/// outside every quota is rock.
struct Quota {
  Rect cells;
  Id breaks;  ///< `no_id`: any number.
};

/// Interns usages, each a count of broken walls for every quota. Usage 0 is all zeros.
class WallCounts {
 public:
  WallCounts(std::span<const Quota> quotas, Budget& budget)
      : quotas_(quotas),
        rows_(quotas.size(), budget),
        row_(quotas.size(), 0, budget),
        successors_(budget),
        totals_(budget) {
    intern_row();
  }

  [[nodiscard]] std::span<const Quota> quotas() const { return quotas_; }
  [[nodiscard]] std::int64_t total(Id usage) const { return totals_[usage]; }

  /// `usage` and one more wall, or `no_id` if that is too many for the quota.
  Id add_wall(Id usage, Id quota) {
    const std::size_t slot = usage * quotas_.size() + quota;
    if (successors_[slot] == 0) {
      std::copy(rows_[usage].begin(), rows_[usage].end(), row_.begin());
      const Id successor = ++row_[quota] > quotas_[quota].breaks ? no_id : intern_row();
      successors_[slot] = successor;
    }
    return successors_[slot];
  }

  /// Whether `a` has no more walls than `b` in any quota.
  [[nodiscard]] bool within(Id a, Id b) const {
    if (a == b || a == 0) return true;
    if (totals_[a] >= totals_[b]) return false;
    return std::equal(rows_[a].begin(), rows_[a].end(), rows_[b].begin(), std::less_equal<>());
  }

  /// The larger count in each quota.
  Id join(Id a, Id b) {
    if (within(b, a)) return a;
    std::transform(rows_[a].begin(), rows_[a].end(), rows_[b].begin(), row_.begin(),
                   [](Word x, Word y) { return std::max(x, y); });
    return intern_row();
  }

 private:
  Id intern_row() {
    const Id usage = rows_.intern(row_).id;
    if (usage == totals_.size()) {
      totals_.push_back(static_cast<Id>(std::accumulate(row_.begin(), row_.end(), Word{0})));
      successors_.resize(successors_.size() + quotas_.size(), 0);
    }
    return usage;
  }

  std::span<const Quota> quotas_;
  StateStore rows_;
  Vec<Word> row_;
  Vec<Id> successors_;  ///< By usage and quota; 0 until asked for.
  Vec<Id> totals_;
};

}  // namespace keyway::detail::routing
