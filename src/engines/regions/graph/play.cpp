#include "engines/regions/graph/play.hpp"

#include <bit>

namespace keyway::detail::regions {

Play::Play(const RegionGraph& graph, Budget& budget)
    : graph_(&graph),
      bits_((graph.groups.size() + graph.locks.size() + 63) / 64, 0, budget),
      held_(budget) {
  restart();
}

void Play::restart() {
  at_ = no_id;
  std::ranges::fill(bits_, 0);
  held_.resize(graph_->kinds());
  std::ranges::transform(graph_->moves.kinds(), held_.begin(), &Stock::held);
  missing_ = graph_->required;
  groups_taken_ = 0;
}

bool Play::gives_key(Node node) const {
  const auto helps = [&](const Gain& gain) { return held(gain.kind) < graph_->enough[gain.kind]; };
  return std::ranges::any_of(graph_->groups_at[node], [&](Id group) {
    return !bit(group) && std::ranges::any_of(graph_->gains[group], helps);
  });
}

bool Play::gives_required(Node node) const {
  return std::ranges::any_of(graph_->groups_at[node], [&](Id group) {
    return !bit(group) && graph_->groups[group].required;
  });
}

void Play::take_group(Id group) {
  set_bit(group);
  ++groups_taken_;
  if (graph_->groups[group].required) --missing_;
  for (const Gain& gain : graph_->gains[group]) held_[gain.kind] += gain.count;
}

void Play::pay_lock(Id lock) {
  set_bit(graph_->groups.size() + lock);
  held_[graph_->locks[lock].kind] -= graph_->locks[lock].count;
}

// After the position, each 64 words of bits are a mask of those that are not empty, then those.
void Play::pack(Vec<std::uint64_t>& words) const {
  words.assign(1, at_);
  std::size_t mask = 0;
  for (std::size_t i = 0; i < bits_.size(); ++i) {
    if (i % 64 == 0) {
      mask = words.size();
      words.push_back(0);
    }
    if (bits_[i] == 0) continue;
    words[mask] |= std::uint64_t{1} << i % 64;
    words.push_back(bits_[i]);
  }
}

void Play::unpack(StateStore::Row words) {
  restart();
  const std::size_t groups = graph_->groups.size();
  auto next = words.begin();
  at_ = static_cast<Node>(*next++);
  for (std::size_t group = 0; next != words.end(); group += 64) {
    for (std::uint64_t mask = *next++; mask != 0; mask &= mask - 1) {
      const std::size_t first = (group + std::countr_zero(mask)) * 64;
      for (std::uint64_t word = *next++; word != 0; word &= word - 1) {
        const std::size_t index = first + std::countr_zero(word);
        if (index < groups) {
          take_group(static_cast<Id>(index));
        } else {
          pay_lock(static_cast<Id>(index - groups));
        }
      }
    }
  }
}

}  // namespace keyway::detail::regions
