#pragma once

// The fewest edits that make a level pass `check`. docs/repair.md has the rules.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "keyway/query.hpp"
#include "keyway/result.hpp"

namespace keyway {

/// One change to a level. A bare cell has no other role, and no link begins or ends on it.
struct Edit {
  enum class What : std::uint8_t {
    add_item,       ///< Puts one item of `kind` on bare floor.
    remove_door,    ///< Makes a door floor, in all its cells.
    remove_oneway,  ///< Lets the cell be crossed in any direction.
    remove,         ///< Takes `role` from the cell; with no role, the forced link that leaves it.
    dig,            ///< Makes bare wall or rock floor.
  };

  What what = What::add_item;
  Point at{};
  Kind kind = break_kind;  ///< Of the item added, or the first that the door needed.
  std::optional<Role> role{};
  /// Other cells that would do for `at`, with the repair's other edits left where they are.
  std::vector<Point> also{};

  friend bool operator==(const Edit&, const Edit&) = default;
};

/// Edits after which `check` says `ok`.
struct Repair {
  std::vector<Edit> edits{};  ///< In order: an item may go where an earlier edit made floor.
  std::int64_t steps = -1;  ///< Of the cheapest route afterwards; -1 if that was too hard to find.
  double cost = -1;
  /// That route passes the same doors and gates as the one before, in the same order. False unless
  /// both routes are known.
  bool keeps_locks = false;
};

struct Repairs : Result {
  enum class Status : std::uint8_t {
    ok,  ///< The level needs none.
    repaired,
    none,  ///< Proved, for the edits that the options allow.
    unknown,
    invalid,
  };

  Status status = Status::unknown;
  int edits = -1;       ///< The fewest that will do; -1 if no repair was found.
  int lower_bound = 0;  ///< Fewer than this will not do.
  /// The least intrusive first. With `unknown`, those found so far, which may not be ranked.
  std::vector<Repair> repairs{};
  std::int64_t steps = -1;  ///< Of the cheapest route before any edit; -1 if none is known.
  double cost = -1;
  std::optional<Status> assumed{};  ///< See `Result::doubts`.
};

struct RepairOptions {
  int edits = 2;                   ///< The most that one repair may have.
  std::vector<Edit::What> only{};  ///< Empty allows every kind.
  std::size_t repairs = 10;        ///< The most to return; at least 1.
};

/// `query` is as for `check`, and its limits cover the whole call. At worst it checks the level
/// once for each choice of that many edits.
[[nodiscard]] Repairs repair(const Level& level, const Query& query = {},
                             const RepairOptions& options = {});

/// The level after `edits`; its kinds and flags keep their numbers. Removing what is not there does
/// nothing. Throws `InputError` for a cell off the grid, or a kind that the level lacks.
[[nodiscard]] Level edited(const Level& level, std::span<const Edit> edits);

}  // namespace keyway
