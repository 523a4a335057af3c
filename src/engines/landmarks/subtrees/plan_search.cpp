// A* with Pareto labels. A state is a place in the block, the children not yet visited, and the
// visits still due to those whose plan is begun. A label adds the steps and the subtree's own
// visits so far.

#include "engines/landmarks/subtrees/plan_search.hpp"

#include <algorithm>
#include <array>

#include "base/queues.hpp"
#include "base/state_store.hpp"

namespace keyway::detail::routing {
namespace {

class PlanSearch {
 public:
  PlanSearch(const BlockCutTree& tree, Id subtree, bool ends, Length most_priced,
             SolvedSubtrees& solved)
      : tree_(tree),
        subtree_(tree.subtrees()[subtree]),
        ends_(ends),
        most_priced_(most_priced),
        keys_outside_(tree.held() + tree.subtrees().back().keys - subtree_.keys),
        solved_(solved),
        found_(solved.plans[subtree]),
        budget_(found_.get_allocator().budget()),
        table_(tree, subtree_, solved.costs, ends, solved.most_toured, budget_) {
    for (Id child = 0; child < subtree_.entrance(); ++child) {
      if (child_at(child).required) required_ |= Word{1} << child;
      for (const Plan& plan : plans_of(child)) first_dues_[child].push_back(list_dues(plan));
    }
    find_ways_past();
  }

  void run() {
    const Word all = (Word{1} << subtree_.entrance()) - 1;
    push({.place = subtree_.entrance(), .unvisited = all}, {}, std::array{Visit{0, 0}});
    while (!open_.empty()) {
      const Id id = open_.pop().second;
      if (is_dominated(id)) {
        budget_.note("dominated plan");
        continue;
      }
      labels_[id].older = std::exchange(last_kept_[labels_[id].state], id);
      if (labels_[id].is_finished) {
        found_.push_back(trace(id));
      } else {
        expand(id);
      }
    }
  }

 private:
  /// The next visit of a child's plan, as the walker outside it sees it.
  struct Due {
    std::int64_t needs;
    std::int64_t gains;
    Id next;  ///< Or `no_id`.
    bool ends;
  };
  struct Begun {
    Id child;
    Id due;
  };
  struct Label {
    Id place = 0;
    Word unvisited = 0;
    Length length = 0;
    Length priced =
        0;  ///< Less the least cost of each child that is begun, which the table counts.
    Id parent = no_id;
    bool visits_child = false;
    bool is_finished = false;
    Id plan = no_id;  ///< The child's plan, if this is its first visit.
    Id state = no_id;
    Id older = no_id;  ///< The label kept before this one in the same state.
    Id first_visit = 0;
    Id visit_count = 0;
  };

  [[nodiscard]] const Subtree& child_at(Id child) const {
    return tree_.subtrees()[subtree_.children[child]];
  }
  [[nodiscard]] const Vec<Plan>& plans_of(Id child) const {
    return solved_.plans[subtree_.children[child]];
  }
  [[nodiscard]] Length least_cost(Id child, bool ends) const {
    return solved_.costs[subtree_.children[child]].of(ends);
  }
  [[nodiscard]] std::span<const Visit> visits_of(const Label& label) const {
    return std::span(visit_pool_).subspan(label.first_visit, label.visit_count);
  }

  /// Plans that end alike share the end of their list, so that their states merge.
  Id list_dues(const Plan& plan) {
    Id next = no_id;
    for (std::size_t i = plan.visits.size(); i-- > 0;) {
      const std::int64_t before = i == 0 ? 0 : plan.visits[i - 1].balance;
      const Due due{plan.visits[i].debt + before, plan.visits[i].balance - before, next, plan.ends};
      const auto [id, is_new] = due_ids_.intern(std::array{
          static_cast<Word>(due.needs), static_cast<Word>(due.gains), Word{next}, Word{due.ends}});
      if (is_new) dues_.push_back(due);
      next = id;
    }
    return next;
  }

  /// A child without doors only adds keys. If it must be visited or costs nothing, then to pass it
  /// by is no better than to visit it now.
  void find_ways_past() {
    const auto is_free = [&](Id child) {
      if (child == subtree_.entrance()) return false;
      const Subtree& one = child_at(child);
      return !one.has_doors && one.ends == 0 && (one.required || one.is_leaf());
    };
    const Matrix<Length>& legs = subtree_.legs;
    const Id places = subtree_.entrance() + 1;
    passed_ = Matrix<Word>(places, places, 0, budget_);
    for (Id via = 0; via < places; ++via) {
      budget_.spend(places * places / 16 + 1);
      for (Id to = 0; to < places && is_free(via); ++to) {
        if (legs[via][to] == 0 && is_free(to) && to <= via) continue;
        for (Id from = 0; from < places; ++from) {
          if (legs[from][via] + legs[via][to] == legs[from][to])
            passed_[from][to] |= Word{1} << via;
        }
      }
    }
  }

  void push(Label label, std::span<const Begun> begun, std::span<const Visit> visits) {
    budget_.spend(2);
    Word left = label.unvisited;
    for (const Begun one : begun) left |= Word{1} << one.child;
    const Length rest = label.is_finished ? 0 : table_.at(label.place, left);
    if (rest == never) return;
    if (label.priced + rest > most_priced_) {
      solved_.is_exhaustive = false;
      budget_.note("priced plan");
      return;
    }
    budget_.spend(8);
    row_.assign(1, label.is_finished ? no_id : label.unvisited << 32 | label.place);
    for (const Begun one : begun) row_.push_back(Word{one.child} << 32 | one.due);
    std::sort(row_.begin() + 1, row_.end());
    label.state = states_.intern(row_).id;
    last_kept_.resize(states_.size(), no_id);
    label.first_visit = count_of(visit_pool_);
    label.visit_count = count_of(visits);
    visit_pool_.insert(visit_pool_.end(), visits.begin(), visits.end());
    open_.push({label.priced + rest, count_of(labels_)});
    labels_.push_back(label);
  }

  bool is_dominated(Id id) {
    const Label& label = labels_[id];
    const bool last_stays = ends_ || !label.is_finished;
    for (Id other = last_kept_[label.state]; other != no_id; other = labels_[other].older) {
      budget_.spend();
      if (labels_[other].length <= label.length &&
          can_replace(visits_of(labels_[other]), visits_of(label), last_stays)) {
        return true;
      }
    }
    return false;
  }

  void expand(Id id) {
    const Label from = labels_[id];
    visits_.assign(visits_of(from).begin(), visits_of(from).end());
    begun_.clear();
    for (const Word word : states_[from.state].subspan(1)) {
      begun_.push_back({static_cast<Id>(word >> 32), static_cast<Id>(word)});
    }
    for (Id place = 0; place <= subtree_.entrance(); ++place) {
      const Length leg = subtree_.legs[from.place][place];
      if (leg == never) continue;
      if ((passed_[from.place][place] & from.unvisited) != 0) {
        budget_.note("passed child");
        continue;
      }
      const Label moved{place, from.unvisited, from.length + leg, from.priced + leg, id};
      if (place == subtree_.entrance() && place == from.place) {
        leave(moved);
      } else if (((from.unvisited >> place) & 1) != 0) {
        begin_plans(moved);
      } else if (const auto one = std::ranges::find(begun_, place, &Begun::child);
                 one != begun_.end()) {
        visit_child(moved, one->due);
      } else if (place == subtree_.entrance() || (child_at(place).price > 0 && leg > 0)) {
        push(moved, begun_, visits_);
      }
    }
  }

  void begin_plans(const Label& moved) {
    const Id child = moved.place;
    for (Id index = 0; index < plans_of(child).size(); ++index) {
      const Plan& plan = plans_of(child)[index];
      if (plan.ends && !ends_) continue;
      Label label = moved;
      label.unvisited ^= Word{1} << child;
      label.length += plan.length;
      label.priced += plan.priced(solved_.key_price) - least_cost(child, plan.ends);
      label.plan = index;
      visit_child(label, first_dues_[child][index]);
    }
  }

  void visit_child(Label label, Id due_id) {
    const Id child = label.place;
    const Due due = dues_[due_id];
    const Visit before = visits_.back();
    Visit after{std::max(before.debt, due.needs - before.balance), before.balance + due.gains};
    if (after.debt > keys_outside_) return;
    label.visits_child = true;
    still_begun_ = begun_;
    std::erase_if(still_begun_, [&](Begun one) { return one.child == child; });
    if (due.next != no_id) {
      still_begun_.push_back({child, due.next});
    } else {
      label.priced += least_cost(child, due.ends);
    }
    if (due.next == no_id && due.ends) {
      if (!still_begun_.empty() || (label.unvisited & required_) != 0) return;
      label.priced += solved_.key_price * (after.balance + after.debt);
      after.balance = -after.debt;
      label.is_finished = true;
    }
    visits_.back() = after;
    push(label, still_begun_, visits_);
    visits_.back() = before;
  }

  /// From the entrance: for good, or to come back.
  void leave(Label label) {
    const Visit last = visits_.back();
    const std::int64_t gains = last.balance - (visits_.size() > 1 ? visits_.end()[-2].balance : 0);
    // A visit that gains nothing can be put off to the next, if the keys that it needs are in hand
    // then. If they are not, and the next pays nothing, that one can be brought forward.
    const std::int64_t spare = last.balance + last.debt;
    if (&subtree_ != &tree_.subtrees().back() && (gains > 0 || spare > (ends_ ? 0 : 1))) {
      visits_.push_back({-last.balance, last.balance});
      push(label, begun_, visits_);
      visits_.pop_back();
    }
    if (ends_ || !begun_.empty() || (label.unvisited & required_) != 0) return;
    label.is_finished = true;
    push(label, {}, visits_);
  }

  Plan trace(Id last) const;

  const BlockCutTree& tree_;
  const Subtree& subtree_;
  bool ends_;
  Length most_priced_;
  std::int64_t keys_outside_;
  SolvedSubtrees& solved_;
  Vec<Plan>& found_;
  Budget& budget_;
  TourTable table_;
  Word required_ = 0;
  Matrix<Word> passed_{budget_};  ///< By the ends of a leg: the free children on it.
  StateStore due_ids_{4, budget_};
  Vec<Due> dues_{budget_};
  Vec<Vec<Id>> first_dues_{subtree_.children.size(), Vec<Id>(budget_), budget_};
  StateStore states_{budget_};
  Vec<Id> last_kept_{budget_};  ///< By state.
  Vec<Label> labels_{budget_};
  Vec<Visit> visit_pool_{budget_};
  MinQueue<std::pair<Length, Id>> open_{budget_};
  // Of the label being expanded, and its successor.
  Vec<Visit> visits_{budget_};
  Vec<Begun> begun_{budget_};
  Vec<Begun> still_begun_{budget_};
  Vec<Word> row_{budget_};
};

Plan PlanSearch::trace(Id last) const {
  const Vec<Id> chain = detail::trace(last, budget_, [&](Id id) { return labels_[id].parent; });
  const std::span<const Visit> visits = visits_of(labels_[last]);
  Plan plan{
      labels_[last].length, ends_, {visits.begin(), visits.end(), budget_}, Vec<Vertex>(budget_)};
  std::array<const Vertex*, BlockCutTree::most_children> next_waypoint{};
  for (const Id id : std::span(chain).subspan(1)) {
    const Label& label = labels_[id];
    if (label.visit_count > labels_[label.parent].visit_count) {
      plan.waypoints.push_back(no_id);
      continue;
    }
    plan.waypoints.push_back(label.place == subtree_.entrance() ? subtree_.cell
                                                                : child_at(label.place).cell);
    if (!label.visits_child) continue;
    const Vertex*& next = next_waypoint[label.place];
    if (label.plan != no_id) next = plans_of(label.place)[label.plan].waypoints.data();
    for (; *next != no_id; ++next) plan.waypoints.push_back(*next);
    ++next;
  }
  plan.waypoints.push_back(no_id);
  budget_.spend(plan.waypoints.size() / 4);
  return plan;
}

}  // namespace

void search_plans(const BlockCutTree& tree, Id subtree, bool ends, Length most_priced,
                  SolvedSubtrees& solved) {
  PlanSearch(tree, subtree, ends, most_priced, solved).run();
}

}  // namespace keyway::detail::routing
