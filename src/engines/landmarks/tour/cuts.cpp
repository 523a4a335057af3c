#include "engines/landmarks/tour/cuts.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace keyway::detail::routing {
namespace {

constexpr double most_loss = 0.4;  // Cuts that are barely broken only clutter the program.
constexpr double tiny = 1e-5;

/// Merges nodes two by two, in an order that passes through a minimum cut. The start and the goal
/// are one node, the last.
class MinimumCuts {
 public:
  MinimumCuts(std::span<const TourEdge> edges, std::span<const double> values,
              Vec<Constraint>& cuts)
      : edges_(edges),
        cuts_(cuts),
        budget_(cuts.get_allocator().budget()),
        targets_(count_of(values) - count_of(edges)),
        weight_(targets_ + 1, targets_ + 1, 0, budget_),
        degree_(targets_ + 1, 0, budget_),
        group_(targets_ + 1, 0, budget_),
        alive_(budget_) {
    std::iota(group_.begin(), group_.end(), 0);
    alive_ = group_;
    for (Id edge = 0; edge < edges.size(); ++edge) {
      const Id a = edges[edge].a;
      const Id b = std::min(edges[edge].b, targets_);
      weight_[a][b] = weight_[b][a] += values[edge];
      degree_[a] += values[edge];
      degree_[b] += values[edge];
      if (b < targets_ && values[edge] > 1 - tiny)
        add_cut([&](Id node) { return node == a || node == b; });
    }
  }

  void run() {
    while (alive_.size() > 2) {
      budget_.spend(alive_.size() * alive_.size() / 8 + 1);
      const std::size_t before = alive_.size();
      for (std::size_t i = before; i-- > 0 && alive_.size() > 2;) {
        // A node with half its weight on one edge may as well be on the side of that edge's end.
        const Id node = alive_[i];
        const Id other = std::ranges::max(alive_, {}, [&](Id to) { return weight_[node][to]; });
        if (other != node && 2 * weight_[node][other] > degree_[node] - tiny) merge(node, other);
      }
      if (alive_.size() == before) merge_last_two();
    }
  }

 private:
  /// A phase of Stoer and Wagner: if each node in turn is the one most tied to those before it, no
  /// cut between the last two is less than the last one's own.
  void merge_last_two() {
    Vec<double> ties(targets_ + 1, 0, budget_);
    for (auto next = alive_.begin(); next != alive_.end(); ++next) {
      std::iter_swap(next, std::ranges::max_element(next, alive_.end(), {},
                                                    [&](Id node) { return ties[node]; }));
      for (auto other = next; other != alive_.end(); ++other)
        ties[*other] += weight_[*next][*other];
    }
    merge(alive_.back(), alive_.end()[-2]);
  }

  void merge(Id node, Id into) {
    std::erase(alive_, node);
    degree_[into] += degree_[node] - 2 * weight_[node][into];
    for (const Id other : alive_) {
      if (other != into) weight_[other][into] = weight_[into][other] += weight_[node][other];
    }
    std::ranges::replace(group_, node, into);
    if (degree_[into] > 2 + tiny) return;
    const bool has_ends = group_[targets_] == into;
    add_cut([&](Id other) { return (group_[other] == into) != has_ends; });
  }

  /// A tour walks fewer edges within a set than it pays visits to it.
  template <class Inside>
  void add_cut(Inside inside) {
    budget_.spend(edges_.size() / 8 + 1);
    Constraint cut{Vec<Term>(budget_), -1};
    for (Id edge = 0; edge < edges_.size(); ++edge) {
      const auto [a, b, backward] = edges_[edge];
      if (b < targets_ && inside(a) && inside(b)) cut.terms.push_back({edge, 1});
    }
    for (Id target = 0; target < targets_; ++target) {
      if (!inside(target)) continue;
      cut.terms.push_back({count_of(edges_) + target, -1});
      ++cut.most;
    }
    cuts_.push_back(std::move(cut));
  }

  std::span<const TourEdge> edges_;
  Vec<Constraint>& cuts_;
  Budget& budget_;
  Id targets_;
  Matrix<double> weight_;
  Vec<double> degree_;
  Vec<Id> group_;  ///< By node: the one that it has been merged into.
  Vec<Id> alive_;
};

/// Half the sum of the constraints whose bits are set from `first` on, rounded down.
Constraint halve_sum(std::span<const Constraint> known, std::span<const Word> bits, Id first,
                     Id variables, Budget& budget) {
  Vec<int> sum(variables, 0, budget);
  Constraint cut{Vec<Term>(budget)};
  for (Id i = 0; i < known.size(); ++i) {
    if (!has_bit(bits, first + i)) continue;
    budget.spend(known[i].terms.size() / 8 + 1);
    for (const Term term : known[i].terms) sum[term.variable] += term.factor;
    cut.most += known[i].most;
  }
  cut.most >>= 1;
  for (Id variable = 0; variable < variables; ++variable) {
    if (sum[variable] >> 1 != 0) cut.terms.push_back({variable, sum[variable] >> 1});
  }
  return cut;
}

}  // namespace

void find_subtour_cuts(std::span<const TourEdge> edges, std::span<const double> values,
                       Vec<Constraint>& cuts) {
  MinimumCuts(edges, values, cuts).run();
}

// Such a cut is broken if the sum's limit is odd, and its slack and the values of its odd terms
// come to less than 1. Gaussian elimination modulo 2 cancels the largest of those first.
Vec<Constraint> find_parity_cuts(std::span<const Constraint> known, std::span<const double> values,
                                 Id seed, Budget& budget) {
  // A row has a bit for each variable, one for each constraint in it, and one for its limit.
  const Id variables = count_of(values);
  const Id odd_limit = variables + count_of(known);
  Vec<double> loss(values.begin(), values.end(), budget);
  Matrix<Word> rows(known.size(), words_for(odd_limit + 1), 0, budget);
  Vec<Id> unused(budget);
  for (Id i = 0; i < known.size(); ++i) {
    budget.spend(known[i].terms.size() / 4 + 1);
    loss.push_back(known[i].slack(values));
    if (known[i].terms.empty() || loss.back() > most_loss) continue;
    for (const Term term : known[i].terms) {
      if (term.factor % 2 != 0) set_bit(rows[i], term.variable);
    }
    set_bit(rows[i], variables + i);
    if (known[i].most % 2 != 0) set_bit(rows[i], odd_limit);
    unused.push_back(i);
  }
  Vec<Id> columns(budget);
  Vec<Word> lossy(words_for(odd_limit + 1), 0, budget);
  for (Id column = 0; column < odd_limit; ++column) {
    if (loss[column] <= tiny) continue;
    columns.push_back(column);
    set_bit(lossy, column);
  }
  const auto shuffled = [&](Id id) { return (id + 1) * (2 * seed + 1) * 2654435761U; };
  std::ranges::sort(unused, {}, shuffled);
  std::ranges::sort(columns, {}, [&](Id id) { return std::pair(-loss[id], shuffled(id)); });

  Vec<Constraint> cuts(budget);
  const auto take_if_broken = [&](Id row) {
    if (!has_bit(rows[row], odd_limit)) return false;
    double lost = 0;
    for (std::size_t i = 0; i < lossy.size(); ++i) {
      for (Word bits = rows[row][i] & lossy[i]; bits != 0; bits &= bits - 1) {
        lost += loss[64 * i + std::countr_zero(bits)];
        if (lost > most_loss) return false;
      }
    }
    cuts.push_back(halve_sum(known, rows[row], variables, variables, budget));
    return true;
  };
  for (const Id column : columns) {
    budget.spend(unused.size());
    const auto pivot =
        std::ranges::find_if(unused, [&](Id row) { return has_bit(rows[row], column); });
    if (pivot == unused.end()) continue;
    const std::span<const Word> source = rows[*pivot];
    unused.erase(pivot);
    std::erase_if(unused, [&](Id row) {
      if (!has_bit(rows[row], column)) return false;
      std::ranges::transform(rows[row], source, rows[row].begin(), std::bit_xor<>());
      return take_if_broken(row);
    });
  }
  return cuts;
}

}  // namespace keyway::detail::routing
