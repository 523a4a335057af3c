#include "engines/landmarks/subtrees/block_cut_tree.hpp"

#include <algorithm>
#include <cstdlib>

namespace keyway::detail::routing {
namespace {

constexpr std::int64_t most_keys = 1 << 20;  // So that keys times their price cannot overflow.

}  // namespace

BlockCutTree::BlockCutTree(const Abstraction& abstraction, const Precedence& precedence)
    : abstraction_(abstraction),
      board_(abstraction.board()),
      budget_(board_.budget()),
      subtrees_(budget_),
      is_door_(budget_),
      before_(budget_),
      met_(budget_) {
  choose_kind();
  if (kind_ == no_kind || board_.starts().size() != 1) return;
  is_door_.resize(board_.size());
  split(precedence);
  const auto is_small = [](const Subtree& one) { return one.children.size() <= most_children; };
  is_useful_ = subtrees_.back().ends > 0 && std::ranges::all_of(subtrees_, is_small);
  if (!is_useful_) return;
  before_ = filled(board_.size(), no_id, budget_);
  for (Subtree& subtree : subtrees_) {
    if (!subtree.is_leaf()) measure(subtree);
  }
}

/// The spent kind with the most doors.
void BlockCutTree::choose_kind() {
  std::int64_t most_doors = 0;
  for (Kind kind = 0; kind < std::ssize(board_.task().held); ++kind) {
    std::int64_t doors = 0;
    std::int64_t keys = board_.task().held[kind];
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
void BlockCutTree::add_leaves(Cell at, const Precedence& precedence, Vec<Id>& loose) {
  const auto add = [&](Subtree leaf) {
    loose.push_back(count_of(subtrees_));
    subtrees_.push_back(std::move(leaf));
  };
  if (board_.has(at, Board::goal)) {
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
  leaf.ends = board_.ends_anywhere() && leaf.required ? 1 : 0;
  is_door_[at] = leaf.has_doors = leaf.price > 0;
  if (leaf.required || leaf.keys > 0 || leaf.price > 0) add(std::move(leaf));
}

/// Hopcroft and Tarjan's depth-first search for blocks, over steps taken in either direction.
void BlockCutTree::split(const Precedence& precedence) {
  struct Frame {
    Cell at;
    Id low;
    Id first_loose;
    Id first_neighbour;
  };
  Vec<Id> order = filled(board_.size(), no_id, budget_);
  Vec<Frame> frames(budget_);
  Vec<Cell> neighbours(budget_);
  Vec<Id> loose(budget_);  // Subtrees that have no parent yet.
  Id entered = 0;
  const auto enter = [&](Cell at) {
    order[at] = entered++;
    frames.push_back({at, order[at], count_of(loose), count_of(neighbours)});
    add_leaves(at, precedence, loose);
    const auto note = [&](Cell next) {
      if (!board_.has(next, Board::wall)) neighbours.push_back(next);
    };
    board_.for_each_next(at, note);
    board_.for_each_previous(at, note);
  };
  const auto is_worth_a_visit = [&](Id id) {
    return subtrees_[id].required || subtrees_[id].keys > 0 || subtrees_[id].ends > 0;
  };

  for (enter(board_.starts().front());;) {
    budget_.spend();
    const Frame frame = frames.back();
    if (neighbours.size() > frame.first_neighbour) {
      const Cell next = neighbours.back();
      neighbours.pop_back();
      frames.back().low = std::min(frame.low, order[next]);
      if (order[next] == no_id) enter(next);
      continue;
    }
    frames.pop_back();
    if (frames.empty()) break;
    Frame& parent = frames.back();
    parent.low = std::min(parent.low, frame.low);
    if (frame.low < order[parent.at]) continue;
    const std::span<const Id> block = std::span(loose).subspan(frame.first_loose);
    if (std::ranges::none_of(block, is_worth_a_visit)) {
      loose.resize(frame.first_loose);
    } else if (block.size() > 1) {
      join(parent.at, block);
      loose.resize(frame.first_loose);
      loose.push_back(count_of(subtrees_) - 1);
    }
  }
  join(board_.starts().front(), loose);
}

void BlockCutTree::join(Cell at, std::span<const Id> children) {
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
void BlockCutTree::search_from(Cell from, const Done& done) {
  for (const Cell at : met_) before_[at] = no_id;
  met_.assign(1, from);
  before_[from] = from;
  Steps steps = 0;
  for (std::size_t next = 0, layer_end = 1; next < met_.size(); ++next) {
    budget_.spend();
    if (next == layer_end) {
      ++steps;
      layer_end = met_.size();
    }
    const Cell at = met_[next];
    if (done(at, steps)) return;
    if (is_door_[at] && at != from) continue;
    board_.for_each_next(at, [&](Cell to) {
      if (before_[to] != no_id || board_.has(to, Board::wall)) return;
      before_[to] = at;
      met_.push_back(to);
    });
  }
}

void BlockCutTree::measure(Subtree& subtree) {
  const Id size = subtree.entrance() + 1;
  Vec<Cell> cells(budget_);
  for (const Id child : subtree.children) cells.push_back(subtrees_[child].cell);
  cells.push_back(subtree.cell);
  // What lies under a door of this block is reached by way of that door.
  const auto is_under_door = [&](Id place) {
    return cells[place] != subtree.cell && is_door_[cells[place]] &&
           subtrees_[subtree.children[place]].price == 0;
  };
  subtree.legs = Matrix<Steps>(size, size, never, budget_);
  for (Id from = 0; from < size; ++from) {
    Id unmet = size;
    search_from(cells[from], [&](Cell at, Steps steps) {
      for (Id to = 0; to < size; ++to) {
        if (cells[to] != at) continue;
        --unmet;
        if (steps == 0 || !is_under_door(to)) subtree.legs[from][to] = steps;
      }
      return unmet == 0;
    });
  }
  Matrix<Steps>& apart = subtree.apart = subtree.legs;
  budget_.spend(std::size_t{size} * size * size / 8);
  for (Id via = 0; via < size; ++via) {
    for (Id from = 0; from < size; ++from) {
      for (Id to = 0; to < size; ++to) {
        apart[from][to] = std::min(apart[from][to], apart[from][via] + apart[via][to]);
      }
    }
  }
}

void BlockCutTree::walk(Cell to, Path& path) {
  const Cell from = path.back();
  search_from(from, [&](Cell at, Steps) { return at == to; });
  const auto first = std::ssize(path);
  for (Cell at = to; at != from; at = before_[at]) path.push_back(at);
  std::reverse(path.begin() + first, path.end());
}

}  // namespace keyway::detail::routing
