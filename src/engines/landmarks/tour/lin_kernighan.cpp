#include "engines/landmarks/tour/lin_kernighan.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace keyway::detail::routing {
namespace {

constexpr Id most_neighbours = 8;
/// How many ways to go on are tried at each depth of a chain. On grids, more kicks beat deeper
/// chains.
constexpr std::array breadth{5, 3};

}  // namespace

LinKernighan::LinKernighan(const Tour& tour, Budget& budget)
    : tour_(tour),
      budget_(budget),
      nearest_(tour.nodes(), std::min(most_neighbours, tour.size), 0, budget),
      order_(tour.nodes(), 0, budget),
      place_(order_),
      to_try_(order_),
      kept_(budget),
      best_(budget) {
  const auto nearer = [&](Id from) {
    return [&tour, from](Id a, Id b) {
      return std::tuple(a == from, tour.apart[from][a], a) <
             std::tuple(b == from, tour.apart[from][b], b);
    };
  };
  std::iota(to_try_.begin(), to_try_.end(), 0);
  for (Id node = 0; node < tour.nodes(); ++node) {
    budget.spend(tour.size / 2);
    std::ranges::partial_sort_copy(to_try_, nearest_[node], nearer(node));
  }
  // The nearest neighbour each time makes a first tour.
  std::iota(order_.begin() + 1, order_.end(), 0);
  order_.front() = tour.start();
  order_.back() = tour.goal();
  for (auto next = order_.begin() + 1; next + 1 != order_.end(); ++next) {
    std::iter_swap(next, std::min_element(next, order_.end() - 1, nearer(next[-1])));
  }
  for (Id i = 0; i < order_.size(); ++i) place_[order_[i]] = i;
  for (Id i = 1; i < order_.size(); ++i) length_ += tour.apart[order_[i - 1]][order_[i]];
  descend();
}

void LinKernighan::improve(std::uint64_t work) {
  for (const std::uint64_t until = budget_.work() + work; budget_.work() < until;) {
    kick();
    descend();
  }
}

/// Goes to a local optimum, and stays there if it is no worse than the last, or now and
/// then if it is nearly as good as the best.
void LinKernighan::descend() {
  while (!to_try_.empty()) {
    const Id node = to_try_.back();
    to_try_.pop_back();
    for (const Id place : {place_[node] - 1, place_[node] + 1}) {
      if (place >= order_.size()) continue;
      if (extend_chain(node, order_[place], tour_.apart[node][order_[place]], 0)) break;
    }
  }
  budget_.spend(order_.size() / 8 + 1);
  if (length_ < best_length_) {
    best_ = order_;
    best_length_ = length_;
  }
  const bool wanders =
      length_ <= best_length_ + 2 * best_length_ / tour_.size && random_() % 3 == 0;
  if (length_ <= kept_length_ || wanders) {
    kept_ = order_;
    kept_length_ = length_;
    return;
  }
  order_ = kept_;
  length_ = kept_length_;
  for (Id i = 0; i < order_.size(); ++i) place_[order_[i]] = i;
}

/// The edge from `anchor` to `loose` is to go, and `gain` counts it as gone.
bool LinKernighan::extend_chain(Id anchor, Id loose, Length gain, std::size_t depth) {
  const Id forward = place_[loose] - place_[anchor];
  int tries = breadth[depth];
  for (const Id joined : nearest_[loose]) {
    const Id place = place_[joined] - forward;
    if (gain <= tour_.apart[loose][joined] || tries == 0) break;
    if (joined == anchor || place >= order_.size() || order_[place] == loose) continue;
    --tries;
    const Id freed = order_[place];
    const Length total = gain - tour_.apart[loose][joined] + tour_.apart[joined][freed];
    const bool gains = total > tour_.apart[anchor][freed];
    if (!gains && depth + 1 == breadth.size()) continue;
    const bool ahead = (place_[joined] > place_[loose]) == (forward == 1);
    const Id first = place_[ahead ? loose : anchor];
    const Id last = place_[ahead ? freed : joined];
    reverse(first, last);
    if (gains) length_ -= total - tour_.apart[anchor][freed];
    if (gains || extend_chain(anchor, freed, total, depth + 1)) {
      to_try_.insert(to_try_.end(), {loose, joined, freed, anchor});
      return true;
    }
    reverse(first, last);
  }
  return false;
}

void LinKernighan::reverse(Id first, Id last) {
  if (first > last) std::swap(first, last);
  budget_.spend(2 + (last - first) / 8);
  for (; first < last; ++first, --last) {
    std::swap(order_[first], order_[last]);
    std::swap(place_[order_[first]], place_[order_[last]]);
  }
}

void LinKernighan::kick() {
  // Three places that are near on the map, however far apart in the tour.
  std::array<Id, 3> places{};
  auto node = static_cast<Id>(random_() % tour_.nodes());
  for (Id& place : places) {
    for (int hop = 0; hop < 3; ++hop) node = nearest_[node][random_() % nearest_[node].size()];
    place = std::max(place_[node], Id{1});
  }
  std::ranges::sort(places);
  const auto [first, middle, end] = places;
  if (first == middle || middle == end) return;
  const auto edge_before = [&](Id place) { return tour_.apart[order_[place - 1]][order_[place]]; };
  for (const Id place : {first, middle, end}) {
    length_ -= edge_before(place);
    to_try_.insert(to_try_.end(), {order_[place - 1], order_[place]});
  }
  reverse(first, middle - 1);
  reverse(middle, end - 1);
  reverse(first, end - 1);
  for (const Id place : {first, first + end - middle, end}) length_ += edge_before(place);
}

}  // namespace keyway::detail::routing
