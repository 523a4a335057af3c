#include "engines/landmarks/graph/fact_sets.hpp"

#include <algorithm>

namespace keyway::detail::routing {

FactSets::FactSets(const Abstraction& abstraction, WallCounts& wall_counts)
    : abstraction_(abstraction),
      wall_counts_(wall_counts),
      width_(words_for(abstraction.facts().size()) + (abstraction.tracks_breaks() ? 1 : 0)),
      rows_(width_, abstraction.moves().budget()),
      row_(width_, 0, abstraction.moves().budget()),
      required_(row_),
      payments_(row_) {
  rows_.intern(row_);
  for (Id fact = 0; fact < abstraction.facts().size(); ++fact) {
    if (abstraction.facts()[fact].required) set_bit(required_, fact);
    if (abstraction.facts()[fact].count < 0) set_bit(payments_, fact);
  }
  if (abstraction.tracks_breaks()) payments_.back() = ~Word{0};
}

Id FactSets::after(Id fact_set, Id usage, Id landmark) {
  const std::span<const Word> before = rows_[fact_set];
  bool changed = false;
  const auto edit = [&]() -> Vec<Word>& {
    if (!std::exchange(changed, true)) std::copy(before.begin(), before.end(), row_.begin());
    return row_;
  };

  if (abstraction_.tracks_breaks() && usage != 0) {
    const Id broken = wall_counts_.join(static_cast<Id>(before.back()), usage);
    if (wall_counts_.total(broken) > held(fact_set, break_kind)) return no_id;
    if (broken != before.back()) edit().back() = broken;
  }
  if (landmark != no_id) {
    const Landmark& here = abstraction_.landmarks()[landmark];
    if (here.lock != no_id && (here.opened == no_id || !has_bit(before, here.opened))) {
      const GraphLock& lock = abstraction_.moves().locks()[here.lock];
      if (held(fact_set, lock.kind) < lock.count) return no_id;
    }
    for (const Id fact : abstraction_.facts_at(landmark)) {
      if (!has_bit(before, fact)) set_bit(edit(), fact);
    }
  }
  if (!changed) return fact_set;
  abstraction_.moves().budget().spend(width_ / 4);
  return rows_.intern(row_).id;
}

bool FactSets::covers(Id a, Id b) const {
  const std::span<const Word> more = rows_[a];
  const std::span<const Word> less = rows_[b];
  for (std::size_t i = 0; i < width_; ++i) {
    if (((more[i] ^ less[i]) & (less[i] | payments_[i])) != 0) return false;
  }
  return true;
}

std::int64_t FactSets::held(Id fact_set, Kind kind) const {
  std::int64_t count = abstraction_.moves().kinds()[kind].held;
  abstraction_.moves().budget().spend(abstraction_.facts_of(kind).size() / 8);
  for (const Id fact : abstraction_.facts_of(kind)) {
    if (has_bit(rows_[fact_set], fact)) count += abstraction_.facts()[fact].count;
  }
  return count;
}

}  // namespace keyway::detail::routing
