#include "engines/regions/graph/region_graph.hpp"

#include <algorithm>
#include <tuple>

#include "base/state_store.hpp"
#include "graph/components.hpp"

namespace keyway::detail::regions {
namespace {

/// Numbers the classes of nodes from which the same labels can be met in the same orders, where a
/// step between equal labels is not seen (stuttering equivalence, by signature refinement). So the
/// modes of a block that is in nobody's way become one. Unless `refines`, it merges only cycles.
Vec<Id> equivalent_nodes(const AdjacencyLists<Node>& edges, const Vec<Id>& labels, bool refines,
                         Budget& budget) {
  Vec<Id> cycle_of = strong_components(count_of(labels), budget, [&](Node node, const auto& add) {
    for (const Node next : edges[node]) {
      if (labels[next] == labels[node]) add(next);
    }
  });
  if (!refines) return cycle_of;
  const Id cycles = std::ranges::max(cycle_of) + 1;
  Vec<Id> class_of(cycles, 0, budget);
  AdjacencyLists<Id> successors(budget);
  successors.fill(cycles, [&](const auto& add) {
    for (Node node = 0; node < labels.size(); ++node) {
      class_of[cycle_of[node]] = labels[node];
      for (const Node next : edges[node]) {
        if (cycle_of[next] != cycle_of[node]) add(cycle_of[node], cycle_of[next]);
      }
    }
  });
  // A signature is a class, and the others that can be entered after steps within it. Those steps
  // go to lower numbers, whose signatures are made first.
  Vec<Word> signature(budget);
  Vec<Id> refined = class_of;
  for (Id classes = 0;; class_of.swap(refined)) {
    StateStore signatures(budget);
    for (Id cycle = 0; cycle < cycles; ++cycle) {
      signature.assign(1, class_of[cycle]);
      for (const Id next : successors[cycle]) {
        const Word other = class_of[next];
        const auto exits =
            other == signature[0] ? signatures[refined[next]].subspan(1) : std::span(&other, 1);
        signature.insert(signature.end(), exits.begin(), exits.end());
      }
      budget.spend(signature.size());
      std::sort(signature.begin() + 1, signature.end());
      signature.erase(std::unique(signature.begin() + 1, signature.end()), signature.end());
      refined[cycle] = signatures.intern(signature).id;
    }
    if (std::exchange(classes, signatures.size()) == signatures.size()) break;
  }
  for (Id& node : cycle_of) node = refined[node];
  return cycle_of;
}

class Builder {
 public:
  Builder(RegionGraph& graph, bool has_walls) : graph_(graph) {
    if (has_walls && moves_.wall_count() > 0) {
      walls_are_free_ = moves_.kinds()[break_kind].held >= moves_.wall_count();
      walls_are_locks_ = !walls_are_free_;
    }
  }

  void build(bool minimizes, bool merges_alike) {
    add_nodes();
    AdjacencyLists<Node> sources(budget_);
    sources.fill(graph_.size(), [&](const auto& add) {
      for_each_edge([&](Node from, Node to) { add(to, from); });
    });
    transpose(sources, graph_.edges_out);
    if (minimizes) minimize(merges_alike && moves_.modes() > 1);
    weigh_locks();
    add_groups();
    if (moves_.has_links() || !moves_.singles().empty()) find_one_way_edges();
    IdSet starts(graph_.size(), budget_);
    for (const Vertex start : moves_.starts()) starts.insert(graph_.node_of[start]);
    graph_.starts.assign(starts.begin(), starts.end());
    graph_.goal_flags = goal_flags();
  }

 private:
  [[nodiscard]] bool is_unclaimed(Vertex vertex) const {
    return graph_.node_of[vertex] == unlabelled;
  }

  Node add_node(Id lock) {
    graph_.lock_of.push_back(lock);
    return graph_.size() - 1;
  }

  void claim(Vertex vertex, Node node) {
    budget_.spend();
    graph_.node_of[vertex] = node;
    singles_.push_back(vertex);
  }

  void add_nodes() {
    for (const GraphLock& lock : moves_.locks()) graph_.locks.push_back({lock});
    graph_.first_wall = count_of(graph_.locks);
    const unsigned shut = walls_are_free_ ? 0 : MoveGraph::wall;
    budget_.spend(moves_.size() / 8);
    std::ranges::transform(moves_.flags(), graph_.node_of.begin(), [&](unsigned flags) {
      return flags != 0 && (flags & shut) == 0 ? unlabelled : no_id;
    });
    const auto add_single = [&](Vertex vertex) {
      if (is_unclaimed(vertex)) claim(vertex, add_node(moves_.lock_at(vertex)));
    };
    std::ranges::for_each(moves_.singles(), add_single);
    for (const Vertex spot : moves_.spots()) {
      if (graph_.is_fine && !moves_.prizes_at(spot).empty()) add_single(spot);
    }
    if (graph_.is_fine) std::ranges::for_each(moves_.goals(), add_single);
    for (const Vertex spot : moves_.spots()) {
      if (is_unclaimed(spot) && moves_.lock_at(spot) != no_id) add_door(spot);
    }
    if (walls_are_locks_) add_walls();
    first_region_ = graph_.size();
    label_regions(graph_.node_of, moves_.stride(), budget_,
                  [&](Vertex) { return add_node(no_id); });
  }

  void add_door(Vertex first) {
    const Node node = add_node(moves_.lock_at(first));
    std::size_t next = singles_.size();
    for (claim(first, node); next < singles_.size(); ++next) {
      moves_.for_each_step(singles_[next], [&](Vertex part) {
        if (is_unclaimed(part) && moves_.lock_at(part) == graph_.lock_of[node]) claim(part, node);
      });
    }
  }

  void add_walls() {
    Vec<Id> lock_at = filled(moves_.size() > moves_.cells() ? moves_.cells() : 0, no_id, budget_);
    singles_.reserve(singles_.size() + moves_.wall_count());
    graph_.locks.reserve(graph_.locks.size() + moves_.wall_count());
    for (Vertex vertex = 0; vertex < moves_.size(); ++vertex) {
      if (vertex % 64 == 0) budget_.spend(8);
      if (!moves_.has(vertex, MoveGraph::wall)) continue;
      Id own = no_id;
      Id& lock = lock_at.empty() ? own : lock_at[moves_.cell_of(vertex)];
      if (lock == no_id) {
        lock = count_of(graph_.locks);
        graph_.locks.emplace_back();
      }
      claim(vertex, add_node(lock));
    }
    graph_.wall_count = count_of(graph_.locks) - graph_.first_wall;
  }

  [[nodiscard]] bool is_region(Node node) const { return node != no_id && node >= first_region_; }

  /// Whether one region runs along both of two neighbouring walls. The step between them then adds
  /// nothing, and without it the walls between two rooms look alike to the searches.
  [[nodiscard]] bool has_bypass(Vertex wall, Direction direction) const {
    const Vertex other = moves_.beside(wall, direction);
    const auto across = static_cast<Direction>(static_cast<unsigned>(direction) ^ 1U);
    return std::ranges::any_of(std::array{across, opposite(across)}, [&](Direction side) {
      const Node region = graph_.node_of[moves_.beside(wall, side)];
      return is_region(region) && region == graph_.node_of[moves_.beside(other, side)] &&
             moves_.may_go(wall, side) && moves_.may_go(moves_.beside(other, side), opposite(side));
    });
  }

  /// Regions never touch, so every straight step between nodes begins or ends on one of `singles_`.
  template <class Add>
  void for_each_edge(const Add& add) const {
    for (const Vertex vertex : singles_) {
      const Node node = graph_.node_of[vertex];
      for (const Direction direction : directions) {
        const Vertex next = moves_.beside(vertex, direction);
        const Node other = graph_.node_of[next];
        if (other == no_id || other == node) continue;
        if (moves_.may_go(vertex, direction) &&
            !(graph_.is_wall(node) && graph_.is_wall(other) && has_bypass(vertex, direction))) {
          add(node, other);
        }
        if (is_region(other) && moves_.may_go(next, opposite(direction))) add(other, node);
      }
    }
    for (Vertex vertex = 0; moves_.has_links() && vertex < moves_.size(); ++vertex) {
      moves_.for_each_link(vertex, [&](Vertex next) {
        const Node from = graph_.node_of[vertex];
        const Node to = graph_.node_of[next];
        if (from != no_id && to != no_id && from != to) add(from, to);
      });
    }
  }

  /// Turns every edge round, which also sorts the lists and drops repeats.
  void transpose(const AdjacencyLists<Node>& edges, AdjacencyLists<Node>& turned) const {
    Vec<Node> last(budget_);
    turned.fill(graph_.size(), [&](const auto& add) {
      last.assign(graph_.size(), no_id);
      for (Node node = 0; node < graph_.size(); ++node) {
        for (const Node other : edges[node]) {
          if (std::exchange(last[other], node) != node) add(other, node);
        }
      }
    });
  }

  [[nodiscard]] Vec<std::uint8_t> goal_flags() const {
    Vec<std::uint8_t> flags(graph_.size(), moves_.ends_anywhere() ? 1 : 0, budget_);
    for (const Vertex goal : moves_.goals()) {
      if (graph_.node_of[goal] != no_id) flags[graph_.node_of[goal]] = 1;
    }
    return flags;
  }

  /// The graph must be fine, so that a node with prizes is one vertex.
  void minimize(bool refines) {
    const Vec<std::uint8_t> is_goal = goal_flags();
    Vec<Vertex> spot_of = filled(graph_.size(), no_id, budget_);
    for (const Vertex spot : moves_.spots()) spot_of[graph_.node_of[spot]] = spot;
    StateStore distinct(budget_);
    Vec<Id> labels(budget_);
    Vec<Word> label(budget_);
    for (Node node = 0; node < graph_.size(); ++node) {
      label.assign(1, Word{graph_.lock_of[node]} << 1 | is_goal[node]);
      if (spot_of[node] != no_id)
        std::ranges::copy(moves_.prizes_at(spot_of[node]), std::back_inserter(label));
      labels.push_back(distinct.intern(label).id);
    }
    const Vec<Id> class_of = equivalent_nodes(graph_.edges_out, labels, refines, budget_);
    const Vec<Id> locks =
        std::exchange(graph_.lock_of, filled(std::ranges::max(class_of) + 1, no_id, budget_));
    AdjacencyLists<Node> sources(budget_);
    sources.fill(graph_.size(), [&](const auto& add) {
      for (Node node = 0; node < class_of.size(); ++node) {
        graph_.lock_of[class_of[node]] = locks[node];
        for (const Node next : graph_.edges_out[node]) {
          if (class_of[next] != class_of[node]) add(class_of[next], class_of[node]);
        }
      }
    });
    transpose(sources, graph_.edges_out);
    budget_.spend(moves_.size() / 8);
    for (Node& node : graph_.node_of) node = node == no_id ? no_id : class_of[node];
  }

  void weigh_locks() {
    IdSet used(graph_.locks.size(), budget_);
    bool shares_a_wall = false;
    for (const Id id : graph_.lock_of) {
      if (id == no_id) continue;
      NodeLock& lock = graph_.locks[id];
      lock.shared = lock.shared || !used.insert(id);
      graph_.enough[lock.kind] =
          lock.spent ? INT64_MAX : std::max(graph_.enough[lock.kind], lock.count);
      graph_.has_spent_doors |= lock.spent && (id < graph_.first_wall || lock.shared);
      shares_a_wall |= id >= graph_.first_wall && lock.shared;
    }
    // The rules for walls count the walls on a way by its nodes.
    if (shares_a_wall) graph_.wall_count = 0;
  }

  /// Prizes that are always picked up together, those of one node alone, make one group.
  void add_groups() {
    AdjacencyLists<Node>::Pairs finds(budget_);
    for (const Vertex spot : moves_.spots()) {
      budget_.spend();
      for (const Id prize : moves_.prizes_at(spot)) {
        if (graph_.node_of[spot] != no_id) finds.emplace_back(prize, graph_.node_of[spot]);
      }
    }
    if (!std::ranges::is_sorted(finds)) std::ranges::sort(finds);
    finds.erase(std::unique(finds.begin(), finds.end()), finds.end());
    const AdjacencyLists<Node> nodes_of(moves_.prizes().size(), finds, budget_);
    Vec<Id> own_group = filled(graph_.size(), no_id, budget_);
    AdjacencyLists<Id>::Pairs places(budget_);
    Vec<std::tuple<Id, Kind, int>> parts(budget_);
    for (Id id = 0; id < moves_.prizes().size(); ++id) {
      const Prize& prize = moves_.prizes()[id];
      const bool is_useful =
          prize.kind != no_kind && moves_.kinds()[prize.kind].held < graph_.enough[prize.kind];
      if (!is_useful && !prize.required) continue;
      Id alone = no_id;
      Id& group = nodes_of[id].size() == 1 ? own_group[nodes_of[id][0]] : alone;
      if (group == no_id) {
        group = count_of(graph_.groups);
        graph_.groups.push_back({.shared = nodes_of[id].size() > 1});
        for (const Node node : nodes_of[id]) places.emplace_back(node, group);
      }
      graph_.groups[group].required |= prize.required;
      if (is_useful) parts.emplace_back(group, prize.kind, prize.count);
    }
    std::ranges::sort(parts);
    AdjacencyLists<Gain>::Pairs gains(budget_);
    for (const auto& [group, kind, count] : parts) {
      if (gains.empty() || gains.back().first != group || gains.back().second.kind != kind) {
        gains.emplace_back(group, Gain{.kind = kind});
      }
      gains.back().second.count += count;
    }
    graph_.required = std::ranges::count_if(graph_.groups, &ItemGroup::required);
    graph_.groups_at = {graph_.size(), places, budget_};
    graph_.gains = {graph_.groups.size(), gains, budget_};
  }

  void find_one_way_edges() {
    transpose(graph_.edges_out, graph_.edges_in);
    for (Node node = 0; node < graph_.size() && graph_.symmetric; ++node) {
      graph_.symmetric = std::ranges::equal(graph_.edges_out[node], graph_.edges_in[node]);
    }
    if (graph_.symmetric) return;
    graph_.scc_of = strong_components(graph_.size(), budget_, [&](Node node, const auto& add) {
      for (const Node next : graph_.out(node)) {
        if (graph_.lock(next) == nullptr) add(next);
      }
    });
    for (Node from = 0; from < graph_.size(); ++from) {
      budget_.spend(1 + graph_.out(from).size());
      for (const Node to : graph_.out(from)) {
        if (!graph_.can_undo(from, to)) graph_.one_way_edges.emplace_back(from, to);
      }
    }
  }

  RegionGraph& graph_;
  const MoveGraph& moves_ = graph_.moves;
  Budget& budget_ = graph_.memory;
  bool walls_are_free_ = false;
  bool walls_are_locks_ = false;
  Node first_region_ = 0;
  Vec<Vertex> singles_{budget_};  ///< The vertices of every node but the regions.
};

}  // namespace

RegionGraph::RegionGraph(const MoveGraph& move_graph, RegionOptions options) : moves(move_graph) {
  const bool minimizes = !moves.task().uses_only(MoveGraph::listed_features);
  is_fine = options.fine || minimizes;
  Builder(*this, options.walls).build(minimizes, options.merges_alike);
  backtracks.resize(size());
}

}  // namespace keyway::detail::regions
