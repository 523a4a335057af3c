#include "engines/subgoals/pivot_bounds.hpp"

namespace keyway::detail::subgoals {
namespace {

constexpr std::uint64_t out_of_reach = StepWeights::limit;
/// Longer distances count as this much, which keeps the bound valid and every sum exact.
constexpr std::uint64_t longest_distance = std::uint64_t{1} << 52;

}  // namespace

Vec<std::uint64_t> PivotBounds::distances_from(SubgoalGraph& graph, Id source,
                                               BucketQueue& queue) const {
  Vec<std::uint64_t> distances = filled(graph.size(), out_of_reach, budget_);
  Vec<std::uint16_t> onward(graph.size(), all_sectors, budget_);
  queue.reset(graph.weights().straight, BucketQueue::Order::by_bucket);
  distances[source] = 0;
  queue.push(0, source);
  for (BucketQueue::Entry entry{}; queue.pop(entry);) {
    if (entry.key != distances[entry.id]) continue;
    budget_.spend();
    for (const Edge& edge :
         graph.edges(entry.id, onward[entry.id], [](const Edge&) { return true; })) {
      const std::uint64_t distance = entry.key + graph.weight(edge);
      if (distance >= distances[edge.to]) continue;
      distances[edge.to] = distance;
      onward[edge.to] = edge.onward;
      queue.push(distance, edge.to);
    }
  }
  return distances;
}

Id PivotBounds::choose(SubgoalGraph& graph, Id seed, BucketQueue& queue) const {
  const auto nearest_pivot = [&](Id node) {
    const auto& distances = rows_[node].distances;
    return *std::min_element(distances.begin(), distances.begin() + count_);
  };
  const bool has_pivot = count_ > 0 && nearest_pivot(seed) != out_of_reach;
  const Vec<std::uint64_t> from_seed =
      has_pivot ? Vec<std::uint64_t>(budget_) : distances_from(graph, seed, queue);
  Id farthest = seed;
  double longest = 0;
  for (Id node = 0; node < graph.size(); ++node) {
    const double distance = has_pivot ? nearest_pivot(node) : static_cast<double>(from_seed[node]);
    if (distance <= longest || distance == out_of_reach) continue;
    farthest = node;
    longest = distance;
  }
  return farthest;
}

void PivotBounds::add(SubgoalGraph& graph, Id seed, BucketQueue& queue) {
  const Vec<std::uint64_t> distances = distances_from(graph, choose(graph, seed, queue), queue);
  if (count_ == 0) rows_.assign(graph.size(), Row{});
  for (Id node = 0; node < graph.size(); ++node) {
    const std::uint64_t distance = distances[node];
    rows_[node].distances[count_] = static_cast<double>(
        distance == out_of_reach ? out_of_reach : std::min(distance, longest_distance));
  }
  ++count_;
}

bool PivotBounds::aim(const SubgoalGraph& graph, Id start, std::span<const Edge> from_goal) {
  if (count_ == 0) return true;
  Row goal;
  goal.distances.fill(out_of_reach);
  for (const Edge& edge : from_goal) {
    const auto weight = static_cast<double>(static_cast<std::int64_t>(graph.weight(edge)));
    const Row& row = rows_[edge.to];
    for (std::size_t pivot = 0; pivot < most; ++pivot) {
      const double distance = row.distances[pivot] + weight;
      double& least = goal.distances[pivot];
      least = least < distance ? least : distance;
    }
  }
  for (std::size_t pivot = 0; pivot < most; ++pivot) {
    const double distance = goal.distances[pivot];
    if ((distance == out_of_reach) != (rows_[start].distances[pivot] == out_of_reach)) {
      return false;
    }
    goal_.distances[pivot] = pivot >= count_ ? 0
                             : distance == out_of_reach
                                 ? distance
                                 : std::min<double>(distance, longest_distance);
  }
  return true;
}

}  // namespace keyway::detail::subgoals
