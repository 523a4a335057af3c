// Turns a path of nodes back into moves.

#include <algorithm>

#include "engines/general/components/component_graph.hpp"

#include "graph/search.hpp"

namespace keyway::detail::general {

/// A play in the making. It knows what the nodes do not: each walker's cell, and each puzzle's
/// arrangement.
class ComponentGraph::Walk {
 public:
  Walk(ComponentGraph& graph, Point start)
      : graph_(graph),
        puzzles_(graph.puzzles_),
        sites_(graph.space_.sites),
        budget_(graph.space_.budget),
        walkers_(1, start, budget_),
        arrangements_(puzzles_.size(), 0, budget_) {
    for (const Point other : graph.space_.task.rest.others) walkers_.push_back(other);
  }

  /// With `wins`, it stops at the move that loses.
  void follow(Id node, Id next, const std::function<bool(Id)>* wins) {
    graph_.list_exits(node);
    Vec<Exit> exits = graph_.exits_;
    std::erase_if(exits, [&](const Exit& exit) { return graph_.take(node, exit) != next; });
    const int walker = exits[0].move.walker;
    std::erase_if(exits, [&](const Exit& exit) { return exit.move.walker != walker; });
    std::ranges::stable_sort(exits, {}, &Exit::from);
    graph_.enter(node, walker);
    const Exit exit = go_to_nearest(exits, walker);
    if (!exit.enters_puzzle()) {
      moves.push_back(exit.move);
    } else if (wins == nullptr) {
      cross(exit.port, exit.result);
    } else {
      cross_until_lost(node, exit, *wins);
    }
    graph_.take(node, exit);
    walkers_[walker] = graph_.game_.position(walker);
  }

  std::vector<Move> moves;

 private:
  /// How a cell was come to: by a step, or across a puzzle.
  struct Leg {
    Id from = 0;
    Puzzles::Port port{no_id, no_id};
    Id end = no_id;
  };

  /// Breadth first, within the last flood.
  Exit go_to_nearest(const Vec<Exit>& exits, int walker) {
    IdSet cells(sites_.cells(), budget_);
    Vec<Leg> legs(1, Leg{}, budget_);
    const auto offer = [&](Point to, Leg leg) {
      if (graph_.is_in_last_flood(graph_.area_at(to)) && cells.insert(sites_.cell(to))) {
        legs.push_back(leg);
      }
    };
    cells.insert(sites_.cell(walkers_[walker]));
    for (Id index = 0;; ++index) {
      budget_.spend();
      const Point from = sites_.point(cells[index]);
      const auto exit = std::ranges::lower_bound(exits, from, {}, &Exit::from);
      if (exit != exits.end() && exit->from == from) {
        make_legs(cells, legs, index, walker);
        return *exit;
      }
      for (const Direction direction : directions) {
        const Point to = neighbour(from, direction);
        if (!is_in_puzzle(from) && !is_in_puzzle(to)) offer(to, {.from = index});
      }
      for (const Puzzles::Port port : puzzles_.ports(graph_.area_at(from))) {
        if (puzzles_.point(port) != from) continue;
        const Id environment = graph_.environment(port.puzzle);
        for (const Id end :
             puzzles_[port.puzzle].joined(graph_.class_in(port.puzzle), environment, port.spot)) {
          offer(puzzles_.point({port.puzzle, end}), {index, port, end});
        }
      }
    }
  }

  [[nodiscard]] bool is_in_puzzle(Point cell) const {
    return graph_.area_at(cell) != no_id && puzzles_.contain(graph_.area_at(cell));
  }

  void make_legs(const IdSet& cells, const Vec<Leg>& legs, Id last, int walker) {
    const Vec<Id> chain =
        trace(last, budget_, [&](Id index) { return index == 0 ? no_id : legs[index].from; });
    for (const Id index : std::span(chain).subspan(1)) {
      const Leg& leg = legs[index];
      if (leg.end == no_id) {
        moves.push_back({.to = sites_.point(cells[index]), .walker = walker});
      } else {
        cross(leg.port, {Puzzle::Result::What::arrives, graph_.class_in(leg.port.puzzle), leg.end});
      }
    }
  }

  Vec<Puzzle::Place> cross(Puzzles::Port port, const Puzzle::Result& result) {
    Id& arrangement = arrangements_[port.puzzle];
    Vec<Puzzle::Place> places = puzzles_[port.puzzle].walk({arrangement, port.spot},
                                                           graph_.environment(port.puzzle), result);
    for (const Puzzle::Place place : places) {
      moves.push_back({.to = puzzles_.point({port.puzzle, place.spot})});
      arrangement = place.arrangement;
    }
    return places;
  }

  /// A place between ports wins if an arrival from it does. Once lost, a play stays lost.
  void cross_until_lost(Id node, Exit exit, const std::function<bool(Id)>& wins) {
    const Id environment = graph_.environment(exit.port.puzzle);
    const Vec<Puzzle::Place> places = cross(exit.port, exit.result);
    const auto leads_to_win = [&](const Puzzle::Result& arrival) {
      exit.result = arrival;
      const Id next = graph_.take(node, exit);
      return next != no_id && wins(next);
    };
    const auto fatal =
        std::partition_point(places.begin(), places.end() - 1, [&](Puzzle::Place place) {
          return std::ranges::any_of(puzzles_[exit.port.puzzle].arrivals(place, environment),
                                     leads_to_win);
        });
    moves.erase(moves.end() - (places.end() - 1 - fatal), moves.end());
  }

  ComponentGraph& graph_;
  Puzzles& puzzles_;
  const SiteTable& sites_;
  Budget& budget_;
  Vec<Point> walkers_;
  Vec<Id> arrangements_;
};

std::vector<Move> ComponentGraph::moves_through(Point start, std::span<const Id> path,
                                                const std::function<bool(Id)>& wins) {
  Walk walk(*this, start);
  for (std::size_t index = 1; index < path.size(); ++index) {
    walk.follow(path[index - 1], path[index], wins && index + 1 == path.size() ? &wins : nullptr);
  }
  return std::move(walk.moves);
}

}  // namespace keyway::detail::general
