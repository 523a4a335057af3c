// What a play does behind a cut vertex matters to the rest only by its steps, and by the keys that
// it needs and gains at each visit. So each subtree has a few plans that no other can replace, and
// they are made of its children's.
//
//     @ . k . D k k . D $       Behind the first door: one visit that needs 1 key and gains none;
//         .                     or one that gains 1, and a later one that pays 1.
//
// Lagrangian relaxation keeps the plans few. If each key is worth a price in steps and may be used
// before it is found, the subtrees are independent, and each has a least cost. A play within n
// steps of the bound that this gives is within n of that cost in every subtree.

#include "engines/landmarks/subtrees/subtree_search.hpp"

#include <algorithm>

#include "engines/landmarks/subtrees/plan_search.hpp"

namespace keyway::detail::routing {
namespace {

constexpr Length most_key_price = 1 << 12;
constexpr std::size_t largest_table = 18;  // Children; it takes up to 66 MiB.

Plan leaf_plan(const Subtree& leaf, bool ends, Budget& budget) {
  const Visit visit{leaf.price, (ends ? 0 : leaf.keys) - leaf.price};
  return {0, ends, Vec<Visit>(1, visit, budget), Vec<Vertex>(1, no_id, budget)};
}

}  // namespace

SubtreeSearch::SubtreeSearch(BlockCutTree& tree, Budget& budget, std::size_t most_toured)
    : tree_(tree),
      budget_(budget),
      most_toured_(most_toured),
      relaxed_(tree.subtrees().size(), budget) {
  choose_price();
  bound_ = relaxed_bound_ = relax(key_price_);
}

/// Whether a play can end in a subtree, or can gain by a visit and end elsewhere.
bool SubtreeSearch::may(Id subtree, bool ends) const {
  const Subtree& one = tree_.subtrees()[subtree];
  if (ends) return one.ends > 0;
  return (one.required || one.keys > 0 || one.price > 0) && one.ends < tree_.subtrees().back().ends;
}

Length SubtreeSearch::relax(Length key_price) {
  const std::uint64_t before = budget_.work();
  for (Id id = 0; id < relaxed_.size(); ++id) {
    const Subtree& subtree = tree_.subtrees()[id];
    const auto least = [&](bool ends) {
      if (!may(id, ends)) return never;
      if (subtree.is_leaf()) return leaf_plan(subtree, ends, budget_).priced(key_price);
      return TourTable(tree_, subtree, relaxed_, ends, most_toured_, budget_)
          .at(subtree.entrance(), ~Word{0});
    };
    relaxed_[id] = {least(false), least(true)};
  }
  relax_work_ = budget_.work() - before;
  const Length least = relaxed_.back().ending;
  return least == never ? never : least - key_price * tree_.held();
}

/// Any price gives a bound, and the bound is about concave in it.
void SubtreeSearch::choose_price() {
  Length best = relax(0);
  const auto improves = [&](Length price) {
    const Length bound = price > 0 && price <= most_key_price * tree_.unit() ? relax(price) : best;
    if (bound <= best) return false;
    best = bound;
    key_price_ = price;
    return true;
  };
  Length stride = 8 * tree_.unit();
  while (improves(key_price_ + stride)) stride *= 2;
  while ((stride /= 2) > tree_.unit()) {
    if (!improves(key_price_ + stride)) improves(key_price_ - stride);
  }
}

std::optional<Path> SubtreeSearch::advance(Length to_beat) {
  if (plan_work_ > 8 * relax_work_ && most_toured_ < largest_table) {
    most_toured_ += 2;
    relaxed_bound_ = relax(key_price_);
    bound_ = std::max(bound_, relaxed_bound_);
  }
  const std::uint64_t before = budget_.work();
  const Length most =
      std::min(bound_ + 3 * tree_.unit() + (bound_ - relaxed_bound_) / 4, to_beat - 1);
  const Id count = count_of(relaxed_);
  SolvedSubtrees solved{
      key_price_, most_toured_, {count, Vec<Plan>(budget_), budget_}, {count, {}, budget_}};
  for (Id id = 0; id < count; ++id) {
    const Subtree& subtree = tree_.subtrees()[id];
    for (const bool ends : {false, true}) {
      Length least = relaxed_[id].of(ends);
      if (least == never) continue;
      if (!ends && !subtree.required) least = std::min<Length>(least, 0);
      if (subtree.is_leaf()) {
        solved.plans[id].push_back(leaf_plan(subtree, ends, budget_));
      } else {
        search_plans(tree_, id, ends, least + most - relaxed_bound_, solved);
      }
    }
    for (const Plan& plan : solved.plans[id]) {
      Length& least = plan.ends ? solved.costs[id].ending : solved.costs[id].returning;
      least = std::min(least, plan.priced(key_price_));
    }
  }

  plan_work_ = budget_.work() - before;
  bound_ = solved.is_exhaustive ? to_beat : most + 1;
  const Vec<Plan>& plays = solved.plans.back();
  if (plays.empty()) return std::nullopt;
  const Plan& best = *std::ranges::min_element(plays, {}, &Plan::length);
  bound_ = std::min(bound_, best.length);
  Path path(1, tree_.subtrees().back().cell, budget_);
  for (const Vertex waypoint : best.waypoints) {
    if (waypoint != no_id) tree_.walk(waypoint, path);
  }
  return path;
}

}  // namespace keyway::detail::routing
