#pragma once

#include <optional>

#include "engines/landmarks/breaks/phases.hpp"

namespace keyway::detail::routing {

/// Lower bounds on the plays of some `Phases` that break at most `breaks` walls.
///
/// A wall has a price, which the phases share out among them. A best play crosses it at most once
/// in each phase, so it pays no more than the price for any wall. Its steps are therefore at least
/// the cheapest way, less the price of the budget (Lagrangian relaxation).
class SharedPrices {
 public:
  /// Costs are in fractions of a step.
  static constexpr Length scale = 16;

  /// `price` is a first guess, in steps.
  SharedPrices(const Phases& phases, Id breaks, double price);

  /// Moves the price and the shares towards a better bound, and drops each node that no play of
  /// fewer than `to_beat` steps can use. Returns the bound for the shares that it leaves. `to_beat`
  /// must be under 2^24.
  Length improve(Length to_beat);

  [[nodiscard]] Length price() const { return price_; }
  [[nodiscard]] bool is_dropped(Id node) const { return share_[node] == no_id; }
  [[nodiscard]] Length share(Id node) const { return share_[node]; }
  /// The cheapest way on from a node that is not dropped.
  [[nodiscard]] Length cost_ahead(Id node) const { return ahead_[node] - share_[node]; }

 private:
  template <class Sources, class Neighbours>
  void dijkstra(Vec<Id>& costs, const Sources& for_each_source,
                const Neighbours& for_each_neighbour);
  [[nodiscard]] double cooling() const { return 20.0 / (20 + rounds_); }
  void reprice();
  void reshare(Vertex wall);
  [[nodiscard]] Length through(Id node) const {
    return Length{behind_[node]} + ahead_[node] - share_[node];
  }

  const Phases& phases_;
  Budget& budget_;
  Id breaks_;
  int rounds_ = 0;
  double wanted_price_;
  Length price_ = 0;
  Vec<Id> kept_;  ///< The nodes not dropped, in order.
  // By node. Costs include the node's own share.
  Vec<Id> share_;
  Vec<Id> behind_;
  Vec<Id> ahead_;
  Vec<Id> next_in_bucket_;
  Vec<Id> buckets_;
  Vec<Length> levels_;
};

}  // namespace keyway::detail::routing
