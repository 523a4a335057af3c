#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "base/ids.hpp"
#include "base/queues.hpp"
#include "keyway/level.hpp"

namespace keyway::detail::regions {

/// Ids, the one with the least amount first.
using LeastFirst = MinQueue<std::pair<std::int64_t, Id>>;

/// Doors that a flood has met and cannot pay for yet, so that it never floods again for a key.
class WaitingDoors {
 public:
  WaitingDoors(std::size_t kinds, Budget& budget)
      : by_kind_(kinds, LeastFirst(budget), budget), used_(kinds, budget) {}

  void add(Kind kind, std::int64_t count, Id door) {
    used_.insert(static_cast<Id>(kind));
    by_kind_[kind].push({count, door});
  }
  /// Hands `open` each door of the kind that `play` can pay for. `open` may pay.
  template <class Play, class Open>
  void release(Kind kind, const Play& play, const Open& open) {
    LeastFirst& doors = by_kind_[kind];
    while (!doors.empty() && doors.top().first <= play.held(kind)) open(doors.pop().second);
  }
  void clear() {
    for (const Id kind : used_) by_kind_[kind].clear();
    used_.clear();
  }

 private:
  Vec<LeastFirst> by_kind_;
  IdSet used_;
};

}  // namespace keyway::detail::regions
