#include "engines/landmarks/subtrees/block_cut_tree.hpp"

#include <algorithm>
#include <cstdlib>

#include "graph/components.hpp"

namespace keyway::detail::routing {
namespace {

constexpr std::int64_t most_keys = 1 << 20;  // So that keys times their price cannot overflow.

}  // namespace

BlockCutTree::BlockCutTree(const Abstraction& abstraction, const Precedence& precedence)
    : abstraction_(abstraction),
      moves_(abstraction.moves()),
      budget_(moves_.budget()),
      subtrees_(budget_),
      is_door_(budget_) {
  choose_kind();
  if (kind_ == no_kind || moves_.starts().size() != 1 || unit() > most_keys) return;
  is_door_.resize(moves_.size());
  split(precedence);
  const auto is_small = [](const Subtree& one) { return one.children.size() <= most_children; };
  is_useful_ = subtrees_.back().ends > 0 && std::ranges::all_of(subtrees_, is_small);
  if (!is_useful_) return;
  ways_.emplace(moves_.size(), budget_);
  for (Subtree& subtree : subtrees_) {
    if (!subtree.is_leaf()) measure(subtree);
  }
}

/// The spent kind with the most doors.
void BlockCutTree::choose_kind() {
  std::int64_t most_doors = 0;
  for (Kind kind = 0; kind < std::ssize(moves_.kinds()); ++kind) {
    std::int64_t doors = 0;
    std::int64_t keys = moves_.kinds()[kind].held;
    budget_.spend(abstraction_.facts_of(kind).size() / 8 + 1);
    for (const Id fact : abstraction_.facts_of(kind)) {
      doors += abstraction_.facts()[fact].count < 0 ? 1 : 0;
      keys += std::abs(abstraction_.facts()[fact].count);
    }
    if (doors <= most_doors || keys > most_keys) continue;
    most_doors = doors;
    kind_ = kind;
  }
}

/// A fact of several cells could lie in several blocks, so it is relaxed: such a door is free, such
/// a key is had at each cell, and neither is required.
void BlockCutTree::add_leaves(Vertex at, const Precedence& precedence, Vec<Id>& loose) {
  const auto add = [&](Subtree leaf) {
    loose.push_back(count_of(subtrees_));
    subtrees_.push_back(std::move(leaf));
  };
  if (moves_.has(at, MoveGraph::goal)) {
    Subtree goal(at, budget_);
    goal.ends = 1;
    add(std::move(goal));
  }
  const Id landmark = abstraction_.landmark_at(at);
  if (landmark == no_id) return;
  Subtree leaf(at, budget_);
  for (const Id id : abstraction_.facts_at(landmark)) {
    const Fact& fact = abstraction_.facts()[id];
    const bool is_single = abstraction_.landmarks_of(id).size() == 1;
    if (is_single && precedence.is_necessary(id)) leaf.required = true;
    if (fact.kind != kind_) continue;
    if (fact.count > 0) leaf.keys += fact.count;
    if (fact.count < 0 && is_single) leaf.price = -fact.count;
  }
  leaf.ends = moves_.ends_anywhere() && leaf.required ? 1 : 0;
  is_door_[at] = leaf.has_doors = leaf.price > 0;
  if (leaf.required || leaf.keys > 0 || leaf.price > 0) add(std::move(leaf));
}

/// Hopcroft and Tarjan's depth-first search for blocks, over steps taken in either direction.
void BlockCutTree::split(const Precedence& precedence) {
  LowLinks links(moves_.size(), budget_);
  Vec<Id> loose(budget_);        // Subtrees that have no parent yet.
  Vec<Id> first_loose(budget_);  // For each vertex on the search's path.
  const auto enter = [&](Vertex at, const auto& add) {
    first_loose.push_back(count_of(loose));
    add_leaves(at, precedence, loose);
    const auto note = [&](Vertex next) {
      if (!moves_.has(next, MoveGraph::wall)) add(next);
    };
    moves_.for_each_next(at, note);
    moves_.for_each_previous(at, note);
  };
  const auto is_worth_a_visit = [&](Id id) {
    return subtrees_[id].required || subtrees_[id].keys > 0 || subtrees_[id].ends > 0;
  };
  links.search(moves_.starts().front(), enter, [&](Vertex /*at*/, Vertex parent, Id low) {
    const Id first = first_loose.back();
    first_loose.pop_back();
    if (parent == no_id || low < links.order(parent)) return;
    const std::span<const Id> block = std::span(loose).subspan(first);
    if (std::ranges::none_of(block, is_worth_a_visit)) {
      loose.resize(first);
    } else if (block.size() > 1) {
      join(parent, block);
      loose.resize(first);
      loose.push_back(count_of(subtrees_) - 1);
    }
  });
  join(moves_.starts().front(), loose);
}

void BlockCutTree::join(Vertex at, std::span<const Id> children) {
  Subtree parent(at, budget_);
  parent.children.assign(children.begin(), children.end());
  for (const Id child : children) {
    parent.keys += subtrees_[child].keys;
    parent.ends += subtrees_[child].ends;
    parent.required = parent.required || subtrees_[child].required;
    parent.has_doors = parent.has_doors || subtrees_[child].has_doors;
  }
  subtrees_.push_back(std::move(parent));
}

template <class Done>
void BlockCutTree::search_from(Vertex from, const Done& done) {
  ways_->clear();
  ways_->offer(from, 0);
  ways_->run([&](Vertex at, Length so_far) {
    if (done(at, so_far)) return true;
    moves_.for_each_edge(at, [&](Vertex to, Length length) {
      if ((at == from || !is_door_[at]) && !moves_.has(to, MoveGraph::wall))
        ways_->offer(to, so_far + length, at);
    });
    return false;
  });
}

void BlockCutTree::measure(Subtree& subtree) {
  const Id size = subtree.entrance() + 1;
  Vec<Vertex> cells(budget_);
  for (const Id child : subtree.children) cells.push_back(subtrees_[child].cell);
  cells.push_back(subtree.cell);
  // What lies under a door of this block is reached by way of that door.
  const auto is_under_door = [&](Id place) {
    return cells[place] != subtree.cell && is_door_[cells[place]] &&
           subtrees_[subtree.children[place]].price == 0;
  };
  subtree.legs = Matrix<Length>(size, size, never, budget_);
  for (Id from = 0; from < size; ++from) {
    Id unmet = size;
    search_from(cells[from], [&](Vertex at, Length length) {
      for (Id to = 0; to < size; ++to) {
        if (cells[to] != at) continue;
        --unmet;
        if (length == 0 || !is_under_door(to)) subtree.legs[from][to] = length;
      }
      return unmet == 0;
    });
  }
  Matrix<Length>& apart = subtree.apart = subtree.legs;
  budget_.spend(std::size_t{size} * size * size / 8);
  for (Id via = 0; via < size; ++via) {
    for (Id from = 0; from < size; ++from) {
      for (Id to = 0; to < size; ++to) {
        apart[from][to] = std::min(apart[from][to], apart[from][via] + apart[via][to]);
      }
    }
  }
}

void BlockCutTree::walk(Vertex to, Path& path) {
  search_from(path.back(), [&](Vertex at, Length) { return at == to; });
  const Path leg = ways_->path_to(to);
  path.insert(path.end(), leg.begin() + 1, leg.end());
}

}  // namespace keyway::detail::routing
