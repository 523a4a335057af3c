#include "engines/sokoban/push_search.hpp"

#include <algorithm>
#include <tuple>

#include "base/queues.hpp"

namespace keyway::detail::sokoban {
namespace {

/// What a search from one end has met. It begins with the states of that end.
struct Half {
  Half(const Puzzle& puzzle, const LoneDistances& distances, Way its_way, Budget& its_budget)
      : way(its_way),
        budget(its_budget),
        position(puzzle, budget),
        bound(distances, way),
        states(position.key_words(), budget) {
    if (way == Way::push) states.intern(position.key());
    for (Cell walker = 1; way == Way::pull && walker < puzzle.size(); ++walker) {
      position.set(puzzle.targets, walker);
      if (position.is_free(walker)) states.intern(position.key());
    }
  }

  /// Calls `visit(shifts left at least)` in each next position that is not seen to be lost.
  void expand(Id state, const auto& visit) {
    position.load(states[state]);
    budget.spend(4 * position.blocks().size());
    if (bound.of(position) == no_id) return;
    position.for_each_shift(way, [&](const Shift& shift) {
      if (const Id left = bound.after(position, shift); left != no_id) visit(left);
    });
  }

  Way way;
  Budget& budget;
  Position position;
  PushBound bound;
  StateStore states;
};

/// Breadth-first heuristic search: it leaves out the states that no play within a limit passes.
struct Layers : Half {
  Layers(const Puzzle& puzzle, const LoneDistances& distances, Way its_way, Budget& its_budget)
      : Half(puzzle, distances, its_way, its_budget), ends({0, states.size()}, its_budget) {}

  [[nodiscard]] Id depth() const { return static_cast<Id>(ends.size() - 2); }
  [[nodiscard]] Id width() const { return ends.back() - ends[depth()]; }

  /// With `wanted`, the layer keeps only states that are among those.
  void add_layer(Id limit, const StateStore* wanted) {
    for (Id state = ends[depth()]; state < ends.back(); ++state) {
      expand(state, [&](Id left) {
        if (depth() + 1 + left > limit) {
          is_whole = false;
          return;
        }
        const Position::Key key = position.key();
        if (wanted == nullptr || wanted->find(key) != no_id) states.intern(key);
      });
    }
    is_whole &= wanted == nullptr;
    ends.push_back(states.size());
  }

  /// Adds the states of every shortest way from this end to `layer`, which is in the last layer.
  void trace_back(Vec<Id> layer, Id total, Plays& plays) {
    IdSet traced(states.size(), budget);
    for (Id at = depth(); !layer.empty(); --at) {
      Vec<Id> earlier(budget);
      for (const Id state : layer) {
        plays.add(states[state], way == Way::push ? at : total - at);
        position.load(states[state]);
        position.for_each_shift(reversed(way), [&](const Shift&) {
          budget.spend();
          const Id before = states.find(position.key());
          if (before < ends[at] && traced.insert(before)) earlier.push_back(before);
        });
      }
      layer.swap(earlier);
    }
  }

  Vec<Id> ends;          ///< Layer `d` is the states from `ends[d]` up to `ends[d + 1]`.
  bool is_whole = true;  ///< Whether the limit has left nothing out.
};

/// Every best play crosses both last layers at once, so the first meeting finds them all.
bool meet(Layers& forward, Layers& backward, Id limit, Plays& plays) {
  for (;;) {
    Layers& narrow = forward.width() <= backward.width() ? forward : backward;
    Layers& wide = &narrow == &forward ? backward : forward;
    Vec<Id> in_narrow(narrow.budget);
    Vec<Id> in_wide(narrow.budget);
    for (Id state = narrow.ends[narrow.depth()]; state < narrow.ends.back(); ++state) {
      narrow.budget.spend();
      const Id same = wide.states.find(narrow.states[state]);
      if (same == no_id) continue;
      in_narrow.push_back(state);
      in_wide.push_back(same);
    }
    const Id total = forward.depth() + backward.depth();
    if (!in_narrow.empty()) {
      narrow.trace_back(in_narrow, total, plays);
      wide.trace_back(in_wide, total, plays);
      return true;
    }
    if (narrow.width() == 0 || total == limit) return false;
    narrow.add_layer(limit, total + 1 == limit ? &wide.states : nullptr);
  }
}

/// Greedy best-first search. Every other turn goes to the oldest state, to get out of hollows.
struct Greedy : Half {
  Greedy(const Puzzle& puzzle, const LoneDistances& distances, Way its_way, Budget& its_budget)
      : Half(puzzle, distances, its_way, its_budget),
        parents(states.size(), no_id, its_budget),
        expanded(states.size(), 0, its_budget),
        queue(its_budget) {}

  /// Returns false once no state is left.
  bool advance() {
    while (oldest < states.size() && expanded[oldest] != 0) ++oldest;
    if (oldest == states.size()) return false;
    while (!queue.empty() && expanded[queue.top().second] != 0) queue.pop();
    const Id state = ++turns % 2 == 0 || queue.empty() ? oldest : queue.pop().second;
    expanded[state] = 1;
    expand(state, [&](Id left) {
      const StateStore::Entry next = states.intern(position.key());
      if (!next.is_new) return;
      parents.push_back(state);
      expanded.push_back(0);
      queue.push({left, next.id});
    });
    return true;
  }

  Vec<Id> parents;
  Vec<std::uint8_t> expanded;
  MinQueue<std::pair<Id, Id>> queue;
  Id oldest = 0;
  Id turns = 0;
  Id compared = 0;  ///< The states before this one were looked for in the other half.
};

void join(const Greedy& forward, const Greedy& backward, Position::Key shared, Plays& plays) {
  Vec<Id> first_half(forward.budget);
  for (Id state = forward.states.find(shared); state != no_id; state = forward.parents[state]) {
    first_half.push_back(state);
  }
  std::ranges::reverse(first_half);
  for (const Id state : first_half) plays.add(forward.states[state], plays.states.size());
  for (Id state = backward.states.find(shared); state != no_id; state = backward.parents[state]) {
    plays.add(backward.states[state], plays.states.size());
  }
}

}  // namespace

Plays find_fewest_pushes(const Puzzle& puzzle, const LoneDistances& distances, Budget& budget,
                         std::int64_t& lower_bound) {
  const Position start(puzzle, budget);
  Plays plays(start.key_words(), budget);
  Id limit = PushBound(distances, Way::push).of(start);
  if (limit == no_id) return plays;
  lower_bound = limit;
  // A push changes the colour of its block's cell, so all plays have the parity of the bound. Too
  // high a limit costs only time, so it rises faster while that makes little difference.
  std::uint64_t last_size = 0;
  for (Id rise = 2;; limit += rise) {
    Layers forward(puzzle, distances, Way::push, budget);
    Layers backward(puzzle, distances, Way::pull, budget);
    if (meet(forward, backward, limit, plays)) {
      lower_bound = forward.depth() + backward.depth();
      return plays;
    }
    const auto is_exhausted = [](const Layers& half) { return half.is_whole && half.width() == 0; };
    if (is_exhausted(forward) || is_exhausted(backward)) return plays;
    lower_bound = limit + 2;
    const std::uint64_t size = std::uint64_t{forward.states.size()} + backward.states.size();
    if (size < 2 * last_size) rise = std::min(2 * rise, no_id / 1024 * 2);
    if (size > 8 * last_size) rise = std::max<Id>(rise / 4 * 2, 2);
    last_size = size;
  }
}

Plays find_any_play(const Puzzle& puzzle, const LoneDistances& distances, Budget& budget) {
  Greedy forward(puzzle, distances, Way::push, budget);
  Greedy backward(puzzle, distances, Way::pull, budget);
  Plays plays(forward.position.key_words(), budget);
  for (Greedy *half = &forward, *other = &backward;; std::swap(half, other)) {
    const bool goes_on = half->advance();
    for (; half->compared < half->states.size(); ++half->compared) {
      if (other->states.find(half->states[half->compared]) == no_id) continue;
      join(forward, backward, half->states[half->compared], plays);
      return plays;
    }
    if (!goes_on) return plays;
  }
}

}  // namespace keyway::detail::sokoban
