#pragma once

// Any result, put into words and marks once, for the summary and both pictures to lay out.
// Its text is raw: each output escapes it its own way.

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "keyway/repair.hpp"
#include "keyway/solver.hpp"
#include "render/report/subject.hpp"
#include "wording/wording.hpp"

namespace keyway::render {

/// A route, or a play whose last move loses the level.
struct Play {
  std::vector<Point> path{};
  std::vector<Event> events{};
  bool fatal = false;
  std::vector<int> walkers{};   ///< As in a `Route`.
  std::int64_t fatal_step = 0;  ///< The index in `path` of the fatal move's first step.

  /// How many steps have been made on entering `path[index]`: the path begins with every start.
  [[nodiscard]] std::int64_t steps_at(std::int64_t index) const;
};

/// A finding, a thing out of reach or a repair, with all others that differ from it only in their
/// place.
struct Note {
  enum class Tone : std::uint8_t { error, warning, unreached, repair };

  Tone tone = Tone::error;
  Point at{};
  std::string message{};
  std::optional<std::size_t> play{};  ///< Index in `Report::plays`.
  std::vector<Point> blamed{};        ///< The other cells that the message speaks of.
  std::vector<Point> also{};          ///< Where the others are. The message names the first few.

  static constexpr std::size_t named_places = 3;

  [[nodiscard]] std::string_view tone_name() const;
};

struct Report {
  enum class Verdict : std::uint8_t { yes, no, unknown };

  Verdict verdict = Verdict::unknown;
  std::string headline{};
  std::vector<std::string> remarks{};  ///< Whole sentences.
  std::vector<Play> plays{};           ///< The first is the one to draw.
  std::vector<std::string> order{};    ///< What each round brings.
  std::vector<Note> notes{};           ///< The first `most_notes`.
  std::size_t note_count = 0;
  CellMap rounds{};      ///< As in `Reach`; may be empty.
  bool partial = false;  ///< Cells that `rounds` leaves out are undecided, not out of reach.

  static constexpr std::size_t max_notes = 500;
};

using AnyResult = std::variant<Route, Reach, Check, Winnable, Distances, Repairs>;

/// With doubts, it is the report of what they assume, headed by them.
Report make_report(const Subject& subject, AnyResult result,
                   std::size_t most_notes = Report::max_notes);

/// Turns a result's entries into the report's notes. `limit` is the result's.
void add_notes(Report& report, const Subject& subject, std::vector<Finding> findings, Limit limit,
               std::size_t most_notes);
void add_notes(Report& report, const Subject& subject, const std::vector<Unreached>& unreached,
               Limit limit, std::size_t most_notes);
void add_notes(Report& report, const Subject& subject, const Repairs& repairs);

using detail::door_text;
using detail::key_text;
using detail::key_title;
using detail::lock_text;

}  // namespace keyway::render
