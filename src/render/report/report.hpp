#pragma once

// Any result, put into words and marks once, for the summary and both pictures to lay out.
// Its text is raw: each output escapes it its own way.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "keyway/describe.hpp"
#include "keyway/formats.hpp"
#include "keyway/repair.hpp"
#include "keyway/solver.hpp"
#include "model/text/escape.hpp"
#include "wording/wording.hpp"

namespace keyway::render {

/// How an input writes a level's cells, for its pictures to keep.
struct Symbols {
  std::string cells{};   ///< One byte for each, row by row.
  std::string ground{};  ///< Those that are no more than floor, wall or rock.
};

/// Which case of a judge's input a level is, and how that judge speaks of it.
struct JudgeCase {
  std::string problem{};
  int number = 1;
  int count = 1;
  int first_index = 1;   ///< What the judge calls the first row and column.
  std::string answer{};  ///< "15 cells"; empty if it is not known, or the question is another.
  Symbols symbols{};
};

/// A level that a question is asked of, with the whole query and where it came from.
struct Subject {
  LoadedLevel loaded{};
  std::optional<JudgeCase> judge{};

  /// The file, and which of its levels or cases.
  [[nodiscard]] std::string title() const;
  /// `place_name`, and the judge's way of writing the cell beside it.
  [[nodiscard]] std::string place(Point cell) const;
};

/// The editor's name for the thing on `cell`; empty if it has none.
std::string thing_name(const LoadedLevel& level, Point cell);

/// The level's own names for its places and things. `limit` is that of the result being described.
inline DescribeOptions names_in(const LoadedLevel& level, Limit limit = Limit::none) {
  return {.limit = limit,
          .place_name = [&](Point cell) { return place_name(level, cell); },
          .thing_name = [&](Point cell) { return thing_name(level, cell); }};
}

/// `describe` for a `Finding` or an `Unreached`, with those names.
template <class Entry>
std::string message(const LoadedLevel& level, const Entry& entry, Limit limit) {
  return describe(level.level, entry, names_in(level, limit));
}

inline std::string event_text(const LoadedLevel& level, const Event& event) {
  return detail::event_text(level.level, event, names_in(level));
}

inline std::string repair_text(const LoadedLevel& level, const Repairs& all, const Repair& repair) {
  return detail::repair_text(level.level, all, repair, names_in(level));
}

/// A route, or a play whose last move loses the level.
struct Play {
  std::vector<Point> path{};
  std::vector<Event> events{};
  bool fatal = false;
  std::vector<int> walkers{};   ///< As in a `Route`.
  std::int64_t fatal_step = 0;  ///< The index in `path` of the fatal move's first step.
  std::vector<Move> choices{};  ///< As in a `Route`.

  /// Whether an event is a link or a jump. A game's own diagonal step is part of a line instead.
  [[nodiscard]] bool is_leap(const Event& event) const;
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

  Finding::Type kind = Finding::Type::unreached;
  std::string_view mark{};  ///< What a terminal's legend calls `at`, if its map marks that cell.

  static constexpr std::size_t named_places = 3;

  [[nodiscard]] std::string_view tone_name() const;
};

/// One grid of a search: that of a count of breaks, a set of keys, or a round.
struct Layer {
  std::string name{};
  std::vector<double> distances{};  ///< Over `Layers::bounds`; -1 where the search did not come.
};

struct Layers {
  Rect bounds{};
  bool are_rounds = false;
  std::vector<Layer> all{};
  std::vector<std::size_t> of_route{};  ///< The layer of each cell of the route.
  std::string_view meaning{};           ///< Of the distances.

  // Pictures lay them side by side as one large map, each under a row for its name.
  Point pitch{};
  int columns = 1;

  [[nodiscard]] Rect spread() const;
  [[nodiscard]] Point place(std::size_t layer, Point cell) const;
  /// The level's cell that is at a place; nothing between the layers.
  [[nodiscard]] std::optional<Point> source(Point place) const;
};

std::string distance_text(double distance);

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
  std::optional<Layers> layers{};

  static constexpr std::size_t max_notes = 500;

  /// The one to draw. Its path is empty if there is none.
  [[nodiscard]] const Play& first_play() const {
    static const Play none;
    return plays.empty() ? none : plays.front();
  }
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

/// To the report of a route or a reach; or else a remark that says why not.
void add_layers(Report& report, const Subject& subject);

using detail::door_text;
using detail::key_text;
using detail::key_title;
using detail::lock_text;

using detail::safe_lines;
using detail::safe_text;

/// `safe_text`, for the content or a quoted attribute of SVG or HTML.
std::string markup_text(std::string_view text);

}  // namespace keyway::render
