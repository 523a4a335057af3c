#include "engines/sokoban/step_search.hpp"

#include <algorithm>
#include <tuple>

#include "base/lists.hpp"
#include "base/queues.hpp"

namespace keyway::detail::sokoban {

Walks::Walks(const Puzzle& puzzle, Budget& budget)
    : puzzle_(puzzle), steps_(puzzle.size(), no_id, budget), queue_(budget) {}

void Walks::measure(const Position& position) {
  for (const Cell cell : queue_) steps_[cell] = no_id;
  queue_.assign(1, position.walker());
  steps_[position.walker()] = 0;
  for (std::size_t next = 0; next < queue_.size(); ++next) {
    const Cell from = queue_[next];
    for (const Direction direction : directions) {
      const Cell to = puzzle_.next(from, direction);
      if (steps_[to] != no_id || !position.is_free(to)) continue;
      steps_[to] = steps_[from] + 1;
      queue_.push_back(to);
    }
  }
}

void Walks::append(const Shift& push, std::vector<Point>& path) const {
  const auto first = std::ssize(path);
  path.push_back(puzzle_.point(push.walker_to));
  for (Cell cell = push.walker_from; steps_[cell] != 0;) {
    path.push_back(puzzle_.point(cell));
    cell = puzzle_.next(cell, *std::ranges::find_if(directions, [&](Direction direction) {
                          return steps_[puzzle_.next(cell, direction)] == steps_[cell] - 1;
                        }));
  }
  std::reverse(path.begin() + first, path.end());
}

namespace {

class StepSearch {
 public:
  StepSearch(const Puzzle& puzzle, const LoneDistances& distances, const Plays* among,
             Budget& budget)
      : puzzle_(puzzle),
        among_(among),
        budget_(budget),
        position_(puzzle, budget),
        bound_(distances, Way::push),
        walks_(puzzle, budget),
        states_(position_.key_words(), budget),
        nodes_(budget),
        queue_(budget),
        total_pushes_(among != nullptr ? std::ranges::max(among->pushes) : 0) {}

  std::optional<Solution> run(std::int64_t& lower_bound) {
    offer({.steps = 0, .pushes = 0, .parent = no_id}, bound_.of(position_));
    while (!queue_.empty()) {
      const auto [estimate, left, state] = queue_.pop();
      if (estimate - left != nodes_[state].steps) continue;
      lower_bound = std::max<std::int64_t>(lower_bound, estimate);
      position_.load(states_[state]);
      if (position_.is_solved()) return trace(state);
      expand(state);
    }
    return std::nullopt;
  }

 private:
  struct Node {
    Id steps;
    Id pushes;
    Id parent;
  };

  void offer(Node node, Id left) {
    if (left == no_id) return;
    const StateStore::Entry entry = states_.intern(position_.exact_key());
    if (entry.is_new) {
      nodes_.push_back(node);
    } else if (node.steps < nodes_[entry.id].steps) {
      nodes_[entry.id] = node;
    } else {
      return;
    }
    queue_.push({node.steps + left, left, entry.id});
  }

  Id pushes_left_among(Id pushes) {
    const Id state = among_->states.find(position_.key());
    return state != no_id && among_->pushes[state] == pushes ? total_pushes_ - pushes : no_id;
  }

  void expand(Id state) {
    budget_.spend(4 * position_.blocks().size() + puzzle_.size() / 16);
    const Node from = nodes_[state];
    walks_.measure(position_);
    if (among_ == nullptr) bound_.of(position_);
    position_.for_each_shift(Way::push, [&](const Shift& push) {
      const Node to{from.steps + walks_.steps_to(push.walker_from) + 1, from.pushes + 1, state};
      offer(to, among_ != nullptr ? pushes_left_among(to.pushes) : bound_.after(position_, push));
    });
  }

  Solution trace(Id last) {
    Vec<Id> chain(budget_);
    for (Id state = last; state != no_id; state = nodes_[state].parent) chain.push_back(state);
    Solution solution{{puzzle_.point(puzzle_.start)}, std::ssize(chain) - 1};
    for (std::size_t index = chain.size() - 1; index > 0; --index) {
      position_.load(states_[chain[index]]);
      walks_.measure(position_);
      position_.for_each_shift(Way::push, [&](const Shift& push) {
        if (std::ranges::equal(position_.exact_key(), states_[chain[index - 1]])) {
          walks_.append(push, solution.path);
        }
      });
    }
    return solution;
  }

  const Puzzle& puzzle_;
  const Plays* among_;
  Budget& budget_;
  Position position_;
  PushBound bound_;
  Walks walks_;
  StateStore states_;
  SegmentedVector<Node> nodes_;
  MinQueue<std::tuple<Id, Id, Id>> queue_;
  Id total_pushes_;
};

}  // namespace

std::optional<Solution> find_fewest_steps(const Puzzle& puzzle, const LoneDistances& distances,
                                          const Plays* among, Budget& budget,
                                          std::int64_t& lower_bound) {
  return StepSearch(puzzle, distances, among, budget).run(lower_bound);
}

}  // namespace keyway::detail::sokoban
