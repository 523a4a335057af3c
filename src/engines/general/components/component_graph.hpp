#pragma once

// The graph for questions that count no steps. A walker crosses passive cells at will, so a node is
// a configuration and, for each walker, the connected component of passive cells that it is in. An
// edge is a move that leaves a component, or changes the configuration.
//
//     @ . a        With the key still there, the four floor cells are one node, and stepping onto
//     . . A >      `a` is its one edge. After that, `a` and `A` are passive too.
//
// With several walkers, only cells that are passive for good count, since one walker could shut a
// gate on another or push a block its way. A goal cell never counts, because a play ends there.
//
// With puzzles, a node has each puzzle's class too, and the walker is never between a puzzle's
// ports: crossing from one to the next is one edge, or part of the flood if it can be undone.

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engines/general/components/puzzles.hpp"
#include "engines/general/cover_bound.hpp"

namespace keyway::detail::general {

class ComponentGraph {
 public:
  /// Where an endless move leads.
  static constexpr Id stranded = 0;

  /// A node from which one of `eager` can be picked up has that as its only edge.
  ComponentGraph(StateSpace& space, const Areas& areas, Puzzles& puzzles,
                 std::span<const Cell> eager);

  [[nodiscard]] StateSpace& space() const { return space_; }
  [[nodiscard]] bool has_puzzles() const { return !puzzles_.empty(); }
  /// Nodes are numbered as they are met.
  [[nodiscard]] Id size() const { return nodes_.size(); }
  /// The node of each of the task's starts.
  [[nodiscard]] const Vec<Id>& first_nodes() const { return first_nodes_; }
  [[nodiscard]] Id configuration(Id node) const { return static_cast<Id>(nodes_[node][0]); }

  [[nodiscard]] bool meets_goal(Id node) const { return (traits_[node] & won) != 0; }
  /// True only if no play from the node meets the goal; it does not tell all such nodes.
  [[nodiscard]] bool is_dead(Id node) const { return estimates_[node] == no_id; }
  /// A lower bound on the pushes or the steps left; `no_id` if the node is dead.
  [[nodiscard]] Id estimate(Id node) const { return estimates_[node]; }
  [[nodiscard]] bool has_estimates() const {
    return cover_ || (space_.task.needs_targets && !space_.task.data().targets.empty());
  }
  /// Adds up `Puzzle::effort`.
  [[nodiscard]] Id effort_in_puzzles(Id node) const;
  /// Adds what the game leaves out of the node last loaded, as some equivalent state has it.
  void give_example(Vec<Point>& blocks, Vec<Point>& filled_pits) const;
  /// Puts the game in the node's state, with each walker somewhere in its component.
  void load(Id node);

  /// Where the node's edges lead, perhaps with repeats. Valid until the next call.
  std::span<const Id> successors(Id node);

  /// On a level with its own moves: whether every play from the node ends in a death.
  bool is_doomed(Id node);

  /// The areas that a walker has been in or passed, in any node or edge met so far.
  [[nodiscard]] const IdSet& visited() const { return visited_; }
  /// Whether the node was the first with one of those areas, or with some bit of a configuration.
  [[nodiscard]] bool is_novel(Id node) const { return (traits_[node] & novel) != 0; }

  /// The moves of a play through these nodes from a start, each reached by a shortest walk. With
  /// `wins`, only the last node is lost, and the play ends with the move that loses.
  std::vector<Move> moves_through(Point start, std::span<const Id> path,
                                  const std::function<bool(Id)>& wins = {});

 private:
  class Walk;
  enum Trait : std::uint8_t {
    novel = 1,
    won = 2,
    may_die = 4,
    may_stay = 8,
    doomed = 16,
    lives = 32,
    in_doubt = 64
  };

  /// A configuration in the low half, and the puzzles' classes in the high half.
  using Setting = Word;

  /// A move and the cell that it is made from, or else a way into a puzzle and where it leads.
  struct Exit {
    Point from{};
    Move move{};
    Puzzles::Port port{no_id, no_id};
    Puzzle::Result result{};

    [[nodiscard]] bool enters_puzzle() const { return port.puzzle != no_id; }
  };
  /// The last flood that came to an area.
  struct Flooded {
    std::uint64_t flood = 0;
    Setting setting = ~Setting{0};
    Id least = no_id;  ///< The component's first area, which names it; `no_id` just outside one.
  };

  [[nodiscard]] Id area_at(Point cell) const { return areas_.of(space_.sites.cell(cell)); }
  [[nodiscard]] Id class_in(Id puzzle) const { return puzzles_.class_of(puzzle, classes_); }
  [[nodiscard]] Id environment(Id puzzle) const {
    return puzzles_[puzzle].map().environment(game_);
  }
  [[nodiscard]] bool is_passive(Id area) const;
  [[nodiscard]] bool is_in_last_flood(Id area) const {
    return area != no_id && flooded_[area].flood == floods_ && flooded_[area].least != no_id;
  }
  /// Whether no port like it has been used since `ports_used_` was cleared.
  bool use_port(Puzzles::Port port, Id environment);
  void flood(Setting setting, Id area);
  /// Loads the node, and floods a walker's component.
  void enter(Id node, int walker);
  void list_steps(int walker);
  void list_puzzle_exits();
  void list_exits(Id node);
  /// The node that an exit leads to, or `no_id`.
  Id take(Id node, const Exit& exit);
  Id cross_puzzle(Id node, const Exit& exit);
  Id save();

  StateSpace& space_;
  Game& game_;
  const Areas& areas_;
  Puzzles& puzzles_;
  Id classes_ = 0;    ///< Of the puzzles, in the state that the game has.
  StateStore nodes_;  ///< A setting, then each walker's component.
  Vec<Id> first_nodes_;
  Vec<Flooded> flooded_;
  std::uint64_t floods_ = 0;
  Vec<Id> inside_;    ///< The last flood's areas.
  Vec<Id> border_;    ///< The areas beside them.
  IdSet ports_used_;  ///< By spot, then puzzle.
  Vec<Exit> exits_;
  Vec<Id> successors_;
  Vec<Word> key_;
  Vec<Point> trail_;
  IdSet visited_;
  Vec<Word> bits_seen_;
  Id class_bits_seen_ = 0;
  Vec<std::uint8_t> traits_;  ///< By node.
  Vec<Id> estimates_ = filled(1, no_id, space_.budget);
  IdSet eager_{areas_.size(), space_.budget};
  std::optional<CoverBound> cover_;
};

}  // namespace keyway::detail::general
