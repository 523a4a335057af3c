#include "engines/landmarks/breaks/shared_prices.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace keyway::detail::routing {
namespace {

constexpr double highest_price = 1 << 15;

}  // namespace

SharedPrices::SharedPrices(const Phases& phases, Id breaks, double price)
    : phases_(phases),
      budget_(phases.moves().budget()),
      breaks_(breaks),
      wanted_price_(std::min(price * scale, highest_price)),
      price_(static_cast<Length>(wanted_price_)),
      kept_(budget_),
      share_(filled(phases.size(), no_id, budget_)),
      behind_(share_),
      ahead_(share_),
      next_in_bucket_(share_),
      buckets_(budget_),
      levels_(budget_) {
  const MoveGraph& moves = phases.moves();
  for (Vertex at = 0; at < moves.size(); ++at) {
    budget_.spend();
    for (Id phase = 0; phase < phases.count(); ++phase) {
      kept_.push_back(phases.node(phase, at));
      share_[kept_.back()] =
          moves.has(at, MoveGraph::wall) ? static_cast<Id>(price_ / phases.count()) : 0;
    }
  }
}

Length SharedPrices::improve(Length to_beat) {
  if (rounds_++ > 0) reprice();
  const Length most = (to_beat - 1) * scale + price_ * breaks_;
  for (const Id node : kept_) behind_[node] = ahead_[node] = no_id;
  // A node is of use only if the cheapest way through it leaves room under `to_beat`.
  dijkstra(
      behind_, [&](const auto& meet) { phases_.for_each_start(meet); },
      [&](Id node, const auto& meet) {
        if (behind_[node] <= most) phases_.for_each_next(node, meet);
      });
  dijkstra(
      ahead_,
      [&](const auto& meet) {
        for (const Id node : kept_) {
          if (phases_.is_goal(node)) meet(node);
        }
      },
      [&](Id node, const auto& meet) {
        if (through(node) <= most) phases_.for_each_previous(node, meet);
      });
  Length least = never;
  std::erase_if(kept_, [&](Id node) {
    const Length cost = through(node);
    if (cost <= most) least = std::min(least, cost);
    if (cost > most) share_[node] = behind_[node] = ahead_[node] = no_id;
    return cost > most;
  });
  return least == never ? never : (least - price_ * breaks_ + scale - 1) / scale;
}

/// With Dial's buckets. A cost depends only on the node entered, so its first is its last.
template <class Sources, class Neighbours>
void SharedPrices::dijkstra(Vec<Id>& costs, const Sources& for_each_source,
                            const Neighbours& for_each_neighbour) {
  buckets_.assign(std::bit_ceil(static_cast<Id>(price_ + scale + 1)), no_id);
  const Id mask = count_of(buckets_) - 1;
  Id waiting = 0;
  Id cost = 0;
  const auto meet = [&](Id node) {
    if (costs[node] != no_id || share_[node] == no_id) return;
    costs[node] = cost + share_[node];
    next_in_bucket_[node] = std::exchange(buckets_[costs[node] & mask], node);
    ++waiting;
  };
  for_each_source(meet);
  for (Id now = 0; waiting > 0; ++now) {
    if (now % 16 == 0) budget_.spend();
    cost = now + scale;
    for (Id node = std::exchange(buckets_[now & mask], no_id); node != no_id; --waiting) {
      budget_.spend();
      for_each_neighbour(node, meet);
      node = next_in_bucket_[node];
    }
  }
}

/// The price rises if a cheapest way pays for more walls than the budget has, and falls if fewer.
void SharedPrices::reprice() {
  Id at = no_id;
  const auto nearest = [&](Id node) {
    if (at == no_id || ahead_[node] < ahead_[at]) at = node;
  };
  Length paid = 0;
  for (phases_.for_each_start(nearest); !phases_.is_goal(at); phases_.for_each_next(at, nearest)) {
    paid += share_[at];
  }
  const double over = static_cast<double>(paid) / static_cast<double>((price_ + 1) * breaks_) - 1;
  wanted_price_ *= 1 + std::clamp(over, -0.5, 0.5) * 0.3 * cooling();
  wanted_price_ = std::clamp(wanted_price_, 4.0, highest_price);
  price_ = static_cast<Length>(wanted_price_);
  Vertex last = no_id;
  for (const Id node : kept_) {
    const Vertex cell = phases_.cell(node);
    if (std::exchange(last, cell) != cell && phases_.moves().has(cell, MoveGraph::wall))
      reshare(cell);
  }
}

/// Aims to make the cheapest way through the wall as dear in one phase as in another, by filling
/// the lowest first. Other walls move at the same time, so it goes only part of the way.
void SharedPrices::reshare(Vertex wall) {
  budget_.spend(phases_.count());
  const Id first = phases_.node(0, wall);
  const Id end = first + phases_.count();
  levels_.clear();
  Length before = 0;
  for (Id node = first; node < end; ++node) {
    if (is_dropped(node)) continue;
    levels_.push_back(through(node) - share_[node]);
    before += share_[node];
  }
  std::ranges::sort(levels_);
  Length sum = price_;
  Length level = never;
  for (Length count = 1; const Length floor : levels_)
    level = std::min(level, (sum += floor) / count++);
  const double rescale =
      static_cast<double>(price_) / static_cast<double>(std::max<Length>(before, 1));
  const double rate = 0.5 * cooling();
  for (Id node = first; node < end; ++node) {
    if (is_dropped(node)) continue;
    const auto aim =
        static_cast<double>(std::max<Length>(level - (through(node) - share_[node]), 0));
    share_[node] = static_cast<Id>(aim * rate + share_[node] * rescale * (1 - rate));
  }
}

}  // namespace keyway::detail::routing
