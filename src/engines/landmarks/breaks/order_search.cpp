// With the order fixed, choosing the walls to break is a problem of fixed-charge network design,
// whose Lagrangian bound is nearly tight. A* closes the gap. Its states hold only those broken
// walls that a later phase may still use, which the bound has made few.

#include "engines/landmarks/breaks/order_search.hpp"

#include <algorithm>
#include <array>

#include "base/queues.hpp"
#include "engines/landmarks/breaks/shared_prices.hpp"

namespace keyway::detail::routing {
namespace {

constexpr Id most_phases = 8;
// A node and the breaks left share 32 bits.
constexpr std::size_t most_nodes = std::size_t{1} << 22;
constexpr Id most_breaks = 1023;

/// A* over the nodes of some `Phases`, with the breaks left and the walls paid for ahead.
class PrepaidSearch {
 public:
  /// Unless `exact`, states that differ only in their prepaid walls count as one.
  PrepaidSearch(const Phases& phases, const SharedPrices& prices, Length to_beat, bool exact)
      : phases_(phases),
        prices_(prices),
        budget_(phases.moves().budget()),
        most_((to_beat - 1) * SharedPrices::scale),
        exact_(exact),
        sets_(budget_),
        seen_(1, budget_),
        labels_(budget_),
        open_(budget_),
        set_(budget_) {}

  /// Returns whether it ended within `work`.
  bool run(Id breaks, std::uint64_t work) {
    sets_.intern(set_);
    phases_.for_each_start([&](Id node) { reach(node, {no_id, no_id, 0, breaks, 0, 0}, no_id); });
    for (const std::uint64_t until = budget_.work() + work; !open_.empty();) {
      if (budget_.work() > until) return false;
      budget_.spend(12);
      const Label label = open_.pop().label;
      const Word set = exact_ ? label.prepaid : 0;
      if (!seen_.intern(std::array{set << 32 | Word{label.breaks} << 22 | label.node}).is_new)
        continue;
      labels_.push_back(label);
      if ((found_ = phases_.is_goal(label.node))) break;
      phases_.for_each_next(label.node,
                            [&](Id next) { reach(next, label, count_of(labels_) - 1); });
    }
    return true;
  }

  [[nodiscard]] std::optional<Path> path() const {
    if (!found_) return std::nullopt;
    Path path = trace(count_of(labels_) - 1, budget_, [&](Id at) { return labels_[at].parent; });
    for (Vertex& at : path) at = phases_.cell(labels_[at].node);
    return path;
  }

 private:
  struct Label {
    Id node;
    Id parent;
    Id cells;    ///< On the way here.
    Id breaks;   ///< Left.
    Id prepaid;  ///< In `sets_`: the nodes ahead whose wall is broken.
    Id credit;   ///< The sum of their shares.
  };
  struct Entry {
    Length bound;
    Label label;
    bool operator<(const Entry& other) const {
      return bound != other.bound ? bound < other.bound : label.cells > other.label.cells;
    }
  };

  void reach(Id node, Label label, Id parent) {
    if (prices_.is_dropped(node)) return;
    const Id phase = phases_.phase(node);
    const bool is_wall = phases_.moves().has(phases_.cell(node), MoveGraph::wall);
    const bool edits = is_wall || (label.prepaid != 0 && phase != phases_.phase(label.node));
    if (edits) {
      set_.assign(sets_[label.prepaid].begin(), sets_[label.prepaid].end());
      if (is_wall && std::erase(set_, node) == 0) {
        if (label.breaks-- == 0) return;
        for (Id later = node + 1; later < node - phase + phases_.count(); ++later)
          set_.push_back(later);
      }
      const std::size_t forgotten = std::erase_if(set_, [&](Word other) {
        return prices_.is_dropped(static_cast<Id>(other)) ||
               phases_.phase(static_cast<Id>(other)) < phase;
      });
      budget_.note("forgotten wall", forgotten);
      label.credit = 0;
      for (const Word other : set_)
        label.credit += static_cast<Id>(prices_.share(static_cast<Id>(other)));
    }
    const Length bound = label.cells * SharedPrices::scale + prices_.cost_ahead(node) -
                         prices_.price() * label.breaks - label.credit;
    if (std::max(bound, label.cells * SharedPrices::scale) > most_) {
      budget_.note("shared label");
      return;
    }
    if (edits) {
      budget_.spend(8);
      std::ranges::sort(set_);
      label.prepaid = sets_.intern(set_).id;
    }
    // At the goal the breaks left over are worth nothing.
    open_.push({phases_.is_goal(node) ? label.cells * SharedPrices::scale : bound,
                {node, parent, label.cells + 1, label.breaks, label.prepaid, label.credit}});
  }

  const Phases& phases_;
  const SharedPrices& prices_;
  Budget& budget_;
  Length most_;
  bool exact_;
  bool found_ = false;
  StateStore sets_;
  StateStore seen_;
  Vec<Label> labels_;
  MinQueue<Entry> open_;
  Vec<Word> set_;
};

class OrderSearch {
 public:
  OrderSearch(const Abstraction& abstraction, Id breaks, Length to_beat, Incumbent& incumbent)
      : abstraction_(abstraction),
        budget_(abstraction.moves().budget()),
        breaks_(breaks),
        to_beat_(std::min<Length>(to_beat, most_nodes)),
        incumbent_(incumbent),
        no_counts_({}, budget_),
        fact_sets_(abstraction, no_counts_),
        orders_(budget_) {}

  std::optional<Path> run() {
    Vec<Id> first(1, 0, budget_);
    list_orders(first);
    const Rect bounds = abstraction_.moves().bounds();
    const double price = static_cast<double>(bounds.width + bounds.height) / (breaks_ + 1);
    for (Order& order : orders_) {
      const Phases phases(abstraction_, fact_sets_, order.fact_sets);
      order.bound = SharedPrices(phases, breaks_, price).improve(to_beat_);
    }
    std::ranges::stable_sort(orders_, {}, &Order::bound);
    for (const Order& order : orders_) {
      incumbent_.prove_length(std::min(order.bound, to_beat_));
      if (order.bound < to_beat_) solve(Phases(abstraction_, fact_sets_, order.fact_sets), price);
    }
    return std::move(best_);
  }

 private:
  struct Order {
    Length bound;
    Vec<Id> fact_sets;
  };

  /// Lists those that begin with `order`.
  void list_orders(Vec<Id>& order) {
    if (fact_sets_.has_all_required(order.back())) orders_.push_back({0, order});
    Vec<Id> tried(1, order.back(), budget_);
    for (Id landmark = 0; landmark < abstraction_.landmarks().size(); ++landmark) {
      budget_.spend();
      const Id facts = fact_sets_.after(order.back(), 0, landmark);
      if (facts == no_id || std::ranges::count(tried, facts) > 0) continue;
      tried.push_back(facts);
      order.push_back(facts);
      list_orders(order);
      order.pop_back();
    }
  }

  /// Tuning the prices takes turns with the searches, which get more work each time.
  void solve(const Phases& phases, double price) {
    SharedPrices prices(phases, breaks_, price);
    const std::uint64_t before = budget_.work();
    for (int rounds = 12;; rounds += rounds / 2) {
      for (int round = 0; round < rounds; ++round) {
        if (prices.improve(to_beat_) < to_beat_) continue;
        budget_.note("priced order");
        return;
      }
      for (const bool exact : {false, true}) {
        PrepaidSearch search(phases, prices, to_beat_, exact);
        const bool ended = search.run(breaks_, (budget_.work() - before) / 2);
        if (std::optional<Path> path = search.path()) {
          incumbent_.offer(*path);
          to_beat_ = std::ssize(*path) - 1;
          best_ = std::move(path);
        }
        if (ended && exact) return;
      }
    }
  }

  const Abstraction& abstraction_;
  Budget& budget_;
  Id breaks_;
  Length to_beat_;
  Incumbent& incumbent_;
  std::optional<Path> best_;
  WallCounts no_counts_;
  FactSets fact_sets_;
  Vec<Order> orders_;
};

}  // namespace

std::uint64_t work_to_search_orders(const Abstraction& abstraction, Id breaks) {
  const Id phases = count_of(abstraction.facts()) + 1;
  if (!abstraction.moves().is_unit() || abstraction.tracks_breaks() || phases > most_phases ||
      breaks > most_breaks || abstraction.moves().size() > most_nodes / most_phases) {
    return UINT64_MAX;
  }
  std::uint64_t work = abstraction.moves().size();
  for (Id factor = 2; factor <= phases; ++factor) work *= factor;
  return work;
}

std::optional<Path> search_orders(const Abstraction& abstraction, Id breaks, Length to_beat,
                                  Incumbent& incumbent) {
  return OrderSearch(abstraction, breaks, to_beat, incumbent).run();
}

}  // namespace keyway::detail::routing
