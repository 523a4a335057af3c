#pragma once

#include <cstdint>

#include "engines/landmarks/graph/precedence.hpp"

namespace keyway::detail::routing {

/// A part of the board that a play can enter and leave only by one cell, or a single thing.
struct Subtree {
  Subtree(Cell at, Budget& budget) : cell(at), children(budget), legs(budget), apart(budget) {}

  [[nodiscard]] bool is_leaf() const { return children.empty(); }
  /// The row and column of `cell` in `legs` and `apart`, after those of the children.
  [[nodiscard]] Id entrance() const { return count_of(children); }

  Cell cell;
  std::int64_t price = 0;  ///< The keys that a leaf takes; it is a door if there are any.
  std::int64_t keys = 0;   ///< All that lie within.
  Id ends = 0;             ///< The leaves within where a play may end.
  bool required = false;
  bool has_doors = false;
  Vec<Id> children;
  Matrix<Steps> legs;   ///< Steps by a way that passes no door.
  Matrix<Steps> apart;  ///< Steps with every door open.
};

/// Splits an abstraction at its cut vertices. It keeps the doors and keys of one spent kind, and
/// the necessary facts. Other doors stand open, so every play of the abstraction is a play of this.
class BlockCutTree {
 public:
  /// A set of children is one word.
  static constexpr Id most_children = 32;

  BlockCutTree(const Abstraction& abstraction, const Precedence& precedence);

  /// False if there is no kind to keep, or the board does not split into small enough blocks.
  [[nodiscard]] bool is_useful() const { return is_useful_; }
  /// Children come before their parent, and the last is the whole board, entered at the start.
  [[nodiscard]] const Vec<Subtree>& subtrees() const { return subtrees_; }
  [[nodiscard]] std::int64_t held() const { return board_.task().held[kind_]; }

  /// Extends `path` to `to` by a shortest way that passes no door.
  void walk(Cell to, Path& path);

 private:
  void choose_kind();
  void add_leaves(Cell at, const Precedence& precedence, Vec<Id>& loose);
  void split(const Precedence& precedence);
  void join(Cell at, std::span<const Id> children);
  void measure(Subtree& subtree);
  /// Breadth first until `done(cell, steps)`; it leaves each cell's predecessor in `before_`.
  template <class Done>
  void search_from(Cell from, const Done& done);

  const Abstraction& abstraction_;
  const Board& board_;
  Budget& budget_;
  Kind kind_ = no_kind;
  bool is_useful_ = false;
  Vec<Subtree> subtrees_;
  Vec<bool> is_door_;
  Vec<Cell> before_;
  Vec<Cell> met_;
};

}  // namespace keyway::detail::routing
