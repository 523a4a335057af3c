#pragma once

#include <array>
#include <tuple>

#include "base/queues.hpp"
#include "engines/general/components/block_guide.hpp"
#include "engines/general/components/component_graph.hpp"

namespace keyway::detail::general {

/// Orders the nodes of a search that ends early if it is lucky (best-first width search). Novel
/// ones come first, so that it tries each new door before it tries every arrangement of the blocks.
/// Where the blocks have somewhere to go, every other turn goes to the fewest pushes left.
class Frontier {
 public:
  Frontier(const ComponentGraph& graph, BlockGuide& guide)
      : graph_(graph),
        guide_(guide),
        queues_{Queue(graph.space().budget), Queue(graph.space().budget)},
        arrivals_(graph.space().budget) {}

  void push(Id node) {
    if (node == ComponentGraph::stranded) return;
    const auto arrival = static_cast<Id>(arrivals_.size());
    const Id stale = graph_.is_novel(node) ? 0 : 1;
    const Id order = stale == 0 ? no_id - arrival : arrival;
    const Id pushes = guide_.pushes_left(node);
    queues_[0].push({stale, pushes, order, arrival});
    if (guide_.is_useful()) queues_[1].push({pushes, stale, order, arrival});
    arrivals_.push_back(node);
  }
  Id pop() {
    Queue& queue = queues_[guide_.is_useful() ? popped_ % 2 : 0];
    ++popped_;
    Id node = no_id;
    while (node == no_id) std::swap(node, arrivals_[std::get<3>(queue.pop())]);
    return node;
  }
  [[nodiscard]] bool empty() const { return popped_ == arrivals_.size(); }

 private:
  using Queue = MinQueue<std::tuple<Id, Id, Id, Id>>;

  const ComponentGraph& graph_;
  BlockGuide& guide_;
  std::array<Queue, 2> queues_;
  Vec<Id> arrivals_;  ///< `no_id` once popped.
  std::size_t popped_ = 0;
};

}  // namespace keyway::detail::general
