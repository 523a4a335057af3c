#pragma once

// The graph for questions of cost. A node is a configuration and the cell of the walker that is
// moving, and an edge is one move.
//
// Several walkers take turns: where the others stand is part of the configuration. A step between
// two cells that are passive for good can be put off without changing anything, so the turn passes
// only after another sort of move, or on a goal. The others are then found only on cells that
// matter, not on every cell (partial-order reduction).

#include <bit>

#include "analysis/packed/state_space.hpp"
#include "base/lists.hpp"

namespace keyway::detail::general {

struct Position {
  Id configuration = 0;
  Point at{};

  friend bool operator==(const Position&, const Position&) = default;
};

class PositionGraph {
 public:
  explicit PositionGraph(StateSpace& space)
      : space_(space), game_(space.game), several_(game_.walkers() > 1) {}

  /// Calls `visit(position)` for each that a play from `start` begins in.
  void for_each_first(Point start, const auto& visit) {
    space_.begin(start);
    for_each_turn(visit);
  }

  /// Puts the game in a position. Returns the walker that is moving.
  int load(const Position& position) {
    space_.load(position.configuration);
    int mover = 0;
    if (several_) {
      const Word* row = game_.row().data();
      for (int walker = 0; walker < game_.walkers(); ++walker) {
        const auto cell = static_cast<Cell>(space_.layout.positions[walker].get(row));
        game_.place(walker, space_.sites.point(cell));
      }
      mover = static_cast<int>(space_.layout.mover.get(row));
    }
    game_.place(mover, position.at);
    return mover;
  }

  bool meets_goal(const Position& position) {
    if (!space_.is_complete(position.configuration) || !space_.task.is_goal_cell(position.at)) {
      return false;
    }
    load(position);
    for (int walker = 0; walker < game_.walkers(); ++walker) {
      if (!space_.task.is_goal_cell(game_.position(walker))) return false;
    }
    return space_.wins();
  }

  bool is_sought(const Position& position) {
    load(position);
    return game_.is_sought();
  }

  /// Calls `visit(move, position, tally)` for each legal move that ends at rest. `visit` may load
  /// other positions.
  void for_each_move(const Position& from, const auto& visit) {
    const SiteTable& sites = space_.sites;
    const int walker = several_ ? load(from) : 0;
    const auto try_move = [&](const Move& move) {
      load(from);
      const Outcome outcome = game_.play(move);
      if (outcome != Outcome::at_rest &&
          !(outcome == Outcome::endless && space_.task.seeks_in_endless_moves && game_.is_sought()))
        return;
      const Tally tally = game_.tally();
      for_each_turn([&](const Position& to) { visit(move, to, tally); });
    };
    const bool is_free = game_.has_steps() && is_passive(from.configuration, from.at);
    for (const Direction direction : directions) {
      const Move move{.to = neighbour(from.at, direction), .walker = walker};
      if (!game_.has_steps() || sites.has(sites.cell(move.to), SiteTable::rock)) continue;
      if (is_free && is_passive(from.configuration, move.to) &&
          !(several_ && !space_.task.goals.empty() && space_.task.is_goal_cell(move.to))) {
        visit(move, Position{from.configuration, move.to},
              Tally{.steps = 1, .cost = {game_.cost_of(move.to)}});
      } else {
        try_move(move);
      }
    }
    if (!sites.has(sites.cell(from.at), SiteTable::has_moves)) return;
    load(from);
    other_moves_.clear();
    game_.offer_other_moves(walker, from.at,
                            [&](const Move& move) { other_moves_.push_back(move); });
    for (const Move& move : other_moves_) try_move(move);
  }

 private:
  bool is_passive(Id configuration, Point cell) {
    if (space_.sites.has(space_.sites.cell(cell), SiteTable::bare)) return true;
    space_.load(configuration);
    return several_ ? space_.is_passive_for_good(cell) : game_.is_passive(cell);
  }

  /// Visits the game's state once for each walker that might move next.
  void for_each_turn(const auto& visit) {
    if (!several_) {
      visit(Position{space_.save(), game_.position(0)});
      return;
    }
    turns_.clear();
    const StateLayout& layout = space_.layout;
    for (int mover = 0; mover < game_.walkers(); ++mover) {
      Word* row = game_.row().data();
      for (int walker = 0; walker < game_.walkers(); ++walker) {
        const Cell cell = walker == mover ? 0 : space_.sites.cell(game_.position(walker));
        layout.positions[walker].set(row, cell);
      }
      layout.mover.set(row, static_cast<Word>(mover));
      turns_.push_back({space_.save_row(), game_.position(mover)});
    }
    for (const Position& turn : turns_) visit(turn);
  }

  StateSpace& space_;
  Game& game_;
  bool several_;
  Vec<Move> other_moves_{space_.budget};
  Vec<Position> turns_{space_.budget};
};

/// A slot for each position, holding `no_id` at first. Slots come in pages of 4×4 cells, so most
/// steps need no hash lookup, and a configuration that reaches few cells takes little room.
class PositionTable {
 public:
  PositionTable(Rect padded, Budget& budget)
      : origin_{padded.x, padded.y},
        row_shift_(static_cast<int>(std::bit_width(static_cast<Id>(padded.width) / 4))),
        pages_(1, budget),
        slots_(budget) {}

  Id slot_of(const Position& position) {
    const auto x = static_cast<Id>(position.at.x - origin_.x);
    const auto y = static_cast<Id>(position.at.y - origin_.y);
    const Word key = Word{position.configuration} << 32 | y / 4 << row_shift_ | x / 4;
    return (key == near_key_ ? near_page_ : page_of(key)) * 16 + y % 4 * 4 + x % 4;
  }
  /// Also makes its neighbours quick to look up.
  Position position_of(Id slot) {
    near_page_ = slot / 16;
    near_key_ = pages_[near_page_][0];
    const auto tile = static_cast<Id>(near_key_);
    const Id x = (tile & ((Id{1} << row_shift_) - 1)) * 4 + slot % 4;
    const Id y = (tile >> row_shift_) * 4 + slot / 4 % 4;
    return {static_cast<Id>(near_key_ >> 32),
            {origin_.x + static_cast<int>(x), origin_.y + static_cast<int>(y)}};
  }
  Id& operator[](Id slot) { return slots_[slot]; }

 private:
  Id page_of(Word key) {
    const StateStore::Entry page = pages_.intern({&key, 1});
    if (page.is_new) {
      if (page.id >= no_id / 16) throw LimitReached{Limit::memory};
      for (int slot = 0; slot < 16; ++slot) slots_.push_back(no_id);
    }
    return page.id;
  }

  Point origin_;
  int row_shift_;
  StateStore pages_;
  SegmentedVector<Id> slots_;
  Word near_key_ = ~Word{0};
  Id near_page_ = 0;
};

}  // namespace keyway::detail::general
