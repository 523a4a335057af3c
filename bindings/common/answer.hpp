#pragma once

// Asking any question of a level, and putting the answer into JSON or a picture.

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>

#include "common/levels.hpp"
#include "keyway/solver.hpp"
#include "render/report/report.hpp"

namespace keyway::bindings {

enum class Question : std::uint8_t { route, reach, check, can_win, distances, repair };

/// "route", "can_win" and so on. Throws `QueryError`.
Question question_named(std::string_view name);

/// The query does not fit the level, or one of its values makes no sense.
class QueryError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Answer {
  SharedLevel level{};
  Query query{};  ///< Without its limits.
  std::variant<Route, Reach, Check, Winnable, Distances, Repairs> result{};

  [[nodiscard]] const Result& common() const;
  [[nodiscard]] std::string_view status() const;
  /// The same, if the level's doubts are left aside.
  [[nodiscard]] std::string_view assumed_status() const;
  /// The level under this query, with the judge's answer if the query is the judge's own.
  [[nodiscard]] render::Subject subject() const;
  /// What the command line's `--json` prints.
  [[nodiscard]] std::string json() const;
  /// With what is out of reach, if a short search can tell.
  [[nodiscard]] render::Report report(const Limits& limits = {}) const;
  [[nodiscard]] std::string svg() const;
  /// The level after one of the repairs found.
  [[nodiscard]] SharedLevel repaired(std::size_t index) const;
};

/// Throws `QueryError` in place of answering `invalid`, and for an argument that the question
/// cannot use. A map in the answer has the level's own bounds.
Answer ask(Solver& solver, Question question, SharedLevel level, Query query,
           const RepairOptions& options = {});

/// The start and the goal of a query, replaced whole.
void set_start(Query& query, decltype(Query::from) from, bool all_starts = false);
void set_goals(Query& query, std::span<const Point> goals);

/// An edit as JSON spells it. `item` and `role` are empty where it has none. Throws `QueryError`.
Edit edit_named(const Level& level, std::string_view what, Point at, std::string_view item,
                std::string_view role);

/// The value that `name_of` spells so. Throws `QueryError`, naming `field` and the choices.
template <class Enum>
Enum value_named(std::string_view field, std::string_view name);

}  // namespace keyway::bindings
