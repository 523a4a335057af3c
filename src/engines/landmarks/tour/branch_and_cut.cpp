// The graphical travelling salesman problem: a tour may walk an edge again and come back
// to a target, so an edge that passes another target is not needed. A linear program with the
// degrees gives a bound, and cuts tighten it. Then each length in turn, from that bound up, is met
// or ruled out by branching.

#include "engines/landmarks/tour/branch_and_cut.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace keyway::detail::routing {
namespace {

// Grids are full of ties, so a bound often stands still for many rounds of cuts and then rises.
constexpr int most_idle_rounds = 30;
constexpr int rounds_before_branching = 20;
constexpr std::size_t cuts_in_a_round = 30;
constexpr std::size_t branches_tried = 3;

using Range = LinearProgram::Range;

/// A variable's range, parted at its value.
std::array<Range, 2> halves(const LinearProgram& program, Id variable) {
  const auto [low, high] = program.range(variable);
  const int split = std::clamp(static_cast<int>(program.values()[variable]), low, high - 1);
  return {Range{low, split}, Range{split + 1, high}};
}

}  // namespace

BranchAndCut::BranchAndCut(const Tour& tour, Length unit, Budget& budget)
    : tour_(tour), budget_(budget), unit_(unit), edges_(budget), root_(formulate()) {}

bool BranchAndCut::is_needed(TourEdge edge) const {
  budget_.spend(tour_.size / 16 + 1);
  const Id from = edge.is_backward ? edge.b : edge.a;
  const Id to = edge.a + edge.b - from;
  if (tour_.is_directed && (from == tour_.goal() || to == tour_.start())) return false;
  for (Id via = 0; via < tour_.size; ++via) {
    const auto [near, far] = std::minmax(tour_.ahead[from][via], tour_.ahead[via][to]);
    if (near > 0 && near + far <= length_of(edge)) return false;
  }
  return length_of(edge) < Tour::far;
}

/// A directed tour has a variable for each direction of an edge, and it leaves each target as often
/// as it comes to it. The cuts are the same.
LinearProgram BranchAndCut::formulate() {
  const bool directed = tour_.is_directed;
  Vec<Length> costs(budget_);
  Vec<Range> ranges(budget_);
  Vec<Constraint> degrees(tour_.size, {Vec<Term>(budget_), 2, true}, budget_);
  degrees.resize(tour_.nodes(), {Vec<Term>(budget_), 1, true});
  Vec<Constraint> balances(directed ? tour_.size : 0, {Vec<Term>(budget_), 0, true}, budget_);
  const int most_uses = directed ? static_cast<int>(tour_.size) : 2;
  const std::span<const Length> depth = tour_.apart[tour_.start()];
  for (Id a = 0; a < tour_.size; ++a) {
    for (Id b = a + 1; b < tour_.nodes(); ++b) {
      if (b < tour_.size && (tour_.apart[a][b] + depth[a] + depth[b]) % 2 != 0)
        is_bipartite_ = false;
      for (const TourEdge edge : {TourEdge{a, b, false}, TourEdge{a, b, true}}) {
        if ((edge.is_backward && !directed) || !is_needed(edge)) continue;
        for (const Id node : {a, b}) {
          degrees[node].terms.push_back({count_of(edges_), 1});
          if (node < balances.size())
            balances[node].terms.push_back(
                {count_of(edges_), (node == a) == edge.is_backward ? 1 : -1});
        }
        edges_.push_back(edge);
        costs.push_back(length_of(edge));
        ranges.push_back({0, b < tour_.size ? most_uses : 1});
      }
    }
  }
  for (Id target = 0; target < tour_.size; ++target) {
    ranges.push_back({0, directed ? most_uses : static_cast<int>(degrees[target].terms.size())});
    degrees[target].terms.push_back({count_of(costs), -2});
    costs.push_back(0);
  }
  LinearProgram program(costs, ranges, budget_);
  for (Constraint& degree : degrees) program.add(std::move(degree));
  for (Constraint& balance : balances) program.add(std::move(balance));
  return program;
}

std::optional<Vec<Id>> BranchAndCut::advance(Length to_beat) {
  if (idle_rounds_ < most_idle_rounds) {
    const double bound = root_.solve(static_cast<double>(never));
    idle_rounds_ = bound > root_bound_ + 0.05 * static_cast<double>(unit_) ? 0 : idle_rounds_ + 1;
    if (idle_rounds_ == 0) root_bound_ = bound;
    bound_ = std::max(bound_, static_cast<Length>(std::ceil(bound)));
    if (!add_cuts(root_)) idle_rounds_ = most_idle_rounds;
    return std::nullopt;
  }
  most_ = std::min(bound_ + unit_ / 2, to_beat - 1);
  LinearProgram program = root_;
  // On a grid the last target fixes the parity of a tour's length, and shorter tours are ruled out
  // already.
  for (Id edge = 0; is_bipartite_ && edge < edges_.size(); ++edge) {
    const TourEdge last = edges_[edge];
    if (last.b == tour_.goal() &&
        (tour_.apart[last.a][tour_.start()] + length_of(last) + bound_) % 2 != 0) {
      program.set_range(edge, {0, 0});
      budget_.note("tour parity");
    }
  }
  if (!search(program, 0)) bound_ = most_ + 1;
  return std::exchange(found_, std::nullopt);
}

bool BranchAndCut::add_cuts(LinearProgram& program) {
  Vec<Constraint> known(budget_);
  find_subtour_cuts(edges_, program.values(), known);
  const auto is_broken = [&](const Constraint& cut) { return cut.slack(program.values()) < -1e-3; };
  Vec<Constraint> cuts(budget_);
  std::ranges::copy_if(known, std::back_inserter(cuts), is_broken);
  if (cuts.empty()) {
    known.insert(known.end(), program.constraints().begin(), program.constraints().end());
    cuts = find_parity_cuts(known, program.values(), ++rounds_, budget_);
    budget_.note("parity cut", cuts.size());
  }
  if (cuts.empty()) return false;
  // Short cuts tend to be strong, and are cheap to keep.
  std::ranges::stable_sort(cuts, {}, [](const Constraint& cut) { return cut.terms.size(); });
  const auto same = [](const Constraint& a, const Constraint& b) { return a.terms == b.terms; };
  cuts.erase(std::unique(cuts.begin(), cuts.end(), same), cuts.end());
  program.drop_slack_constraints();
  for (std::size_t i = 0; i < std::min(cuts.size(), cuts_in_a_round); ++i)
    program.add(std::move(cuts[i]));
  return true;
}

/// Whether the ranges allow a tour within `most_`. If not, it leaves them as they were.
bool BranchAndCut::search(LinearProgram& program, int depth) {
  const auto most = static_cast<double>(most_);
  Vec<std::pair<Id, Range>> undo(budget_);
  const auto narrow = [&](Id variable, Range range) {
    undo.emplace_back(variable, program.range(variable));
    program.set_range(variable, range);
  };
  for (int round = 0;; ++round) {
    const double least = program.solve(most);
    if (least > most) break;
    // Reduced-cost fixing: a variable may move only as far as the room under the bound pays for.
    for (Id variable = 0; variable < program.size(); ++variable) {
      const auto [low, high] = program.range(variable);
      const double cost = program.reduced_cost(variable);
      if (cost * (high - low) <= most - least) continue;
      narrow(variable, {low, low + static_cast<int>((most - least) / cost)});
      budget_.note("tour edge");
    }
    if (depth == 0) program.drop_zero_variables();
    Vec<Id> doubts = fractional_variables(program);
    const int rounds = depth == 0 ? 10 * rounds_before_branching : rounds_before_branching;
    if ((doubts.empty() || round < rounds) && add_cuts(program)) continue;
    if (doubts.empty()) {
      found_ = euler_path(program.values());
      return true;
    }
    const Id variable = choose_variable(program, doubts, least);
    const auto [lower, upper] = halves(program, variable);
    narrow(variable, upper);
    if (search(program, depth + 1)) return true;
    program.set_range(variable, lower);
    round = -1;
  }
  budget_.note("tour node");
  for (; depth > 0 && !undo.empty(); undo.pop_back())
    program.set_range(undo.back().first, undo.back().second);
  return false;
}

/// The few that are most in doubt.
Vec<Id> BranchAndCut::fractional_variables(const LinearProgram& program) const {
  Vec<std::pair<double, Id>> ranked(budget_);
  for (Id id = 0; id < program.size(); ++id) {
    const double doubt = std::abs(program.values()[id] - std::round(program.values()[id]));
    if (doubt < 1e-4 || program.range(id).low == program.range(id).high) continue;
    const Length length = id < edges_.size() ? length_of(edges_[id]) / unit_ : 2;
    ranked.emplace_back(-doubt * std::sqrt(static_cast<double>(length + 1)), id);
  }
  std::ranges::sort(ranked);
  Vec<Id> first(budget_);
  for (std::size_t i = 0; i < std::min(ranked.size(), branches_tried); ++i)
    first.push_back(ranked[i].second);
  return first;
}

/// Strong branching: the variable whose two subproblems rise the most above `bound`.
Id BranchAndCut::choose_variable(const LinearProgram& program, std::span<const Id> doubts,
                                 double bound) const {
  std::pair best{0.0, doubts[0]};
  for (const Id variable : doubts) {
    double score = 1;
    for (const Range range : halves(program, variable)) {
      LinearProgram child = program;
      child.set_range(variable, range);
      const double least = child.solve(static_cast<double>(most_));
      if (least > static_cast<double>(most_)) return variable;
      score *= least - bound + 0.02 * static_cast<double>(unit_);
    }
    best = std::max(best, {score, variable});
  }
  return best.second;
}

/// The nodes in the order in which an Euler path from the start first comes to them (Hierholzer).
Vec<Id> BranchAndCut::euler_path(std::span<const double> values) const {
  Vec<TourEdge> left(budget_);
  for (Id edge = 0; edge < edges_.size(); ++edge) {
    left.insert(left.end(), static_cast<std::size_t>(std::round(std::abs(values[edge]))),
                edges_[edge]);
  }
  IdSet order(tour_.nodes(), budget_);
  for (Vec<Id> trail(1, tour_.goal(), budget_); !trail.empty();) {
    const Id at = trail.back();
    const auto edge = std::ranges::find_if(left, [&](TourEdge next) {
      return (next.a == at && (next.is_backward || !tour_.is_directed)) ||
             (next.b == at && !next.is_backward);
    });
    if (edge == left.end()) {
      order.insert(at);
      trail.pop_back();
    } else {
      trail.push_back(edge->a + edge->b - at);
      left.erase(edge);
    }
  }
  return {order.begin(), order.end(), budget_};
}

}  // namespace keyway::detail::routing
