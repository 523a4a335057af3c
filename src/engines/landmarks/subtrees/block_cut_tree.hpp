#pragma once

#include <cstdint>
#include <optional>

#include "engines/landmarks/graph/precedence.hpp"

namespace keyway::detail::routing {

/// A part of the move graph that a play can enter and leave only by one cell, or a single thing.
struct Subtree {
  Subtree(Vertex at, Budget& budget) : cell(at), children(budget), legs(budget), apart(budget) {}

  [[nodiscard]] bool is_leaf() const { return children.empty(); }
  /// The row and column of `cell` in `legs` and `apart`, after those of the children.
  [[nodiscard]] Id entrance() const { return count_of(children); }

  Vertex cell;
  std::int64_t price = 0;  ///< The keys that a leaf takes; it is a door if there are any.
  std::int64_t keys = 0;   ///< All that lie within.
  Id ends = 0;             ///< The leaves within where a play may end.
  bool required = false;
  bool has_doors = false;
  Vec<Id> children;
  Matrix<Length> legs;   ///< Steps by a way that passes no door.
  Matrix<Length> apart;  ///< Steps with every door open.
};

/// Splits an abstraction at its cut vertices. It keeps the doors and keys of one spent kind, and
/// the necessary facts. Other doors stand open, so every play of the abstraction is a play of this.
class BlockCutTree {
 public:
  /// A set of children is one word.
  static constexpr Id most_children = 32;

  BlockCutTree(const Abstraction& abstraction, const Precedence& precedence);

  /// False if there is no kind to keep, or the move graph does not split into small enough blocks.
  [[nodiscard]] bool is_useful() const { return is_useful_; }
  /// Children come before their parent, and the last is the whole level, entered at the start.
  [[nodiscard]] const Vec<Subtree>& subtrees() const { return subtrees_; }
  [[nodiscard]] std::int64_t held() const { return moves_.kinds()[kind_].held; }

  [[nodiscard]] Length unit() const { return moves_.unit(); }
  /// Extends `path` to `to` by a shortest way that passes no door.
  void walk(Vertex to, Path& path);

 private:
  void choose_kind();
  void add_leaves(Vertex at, const Precedence& precedence, Vec<Id>& loose);
  void split(const Precedence& precedence);
  void join(Vertex at, std::span<const Id> children);
  void measure(Subtree& subtree);
  /// Nearest first until `done(vertex, length)`, and never past a door.
  template <class Done>
  void search_from(Vertex from, const Done& done);

  const Abstraction& abstraction_;
  const MoveGraph& moves_;
  Budget& budget_;
  Kind kind_ = no_kind;
  bool is_useful_ = false;
  Vec<Subtree> subtrees_;
  Vec<bool> is_door_;
  std::optional<ShortestPaths> ways_;
};

}  // namespace keyway::detail::routing
