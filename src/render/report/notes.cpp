// A report's notes. Findings that differ only in their place become one note.

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "base/concat.hpp"
#include "base/numbers.hpp"
#include "keyway/names.hpp"
#include "model/level_data.hpp"
#include "render/report/report.hpp"

namespace keyway::render {
namespace {

using detail::concat;

/// Equal for two findings if one message would do for both. `unique` is a number not used before.
auto likeness(const Finding& finding, std::size_t unique) {
  const Cause& cause = finding.cause;
  const bool stands_alone =
      finding.type == Finding::Type::softlock || finding.type == Finding::Type::skippable_door;
  return std::tuple(
      finding.type, finding.severity, finding.kind, finding.whole_goal, finding.thing.what,
      finding.thing.kind, cause.why, cause.kind, cause.needed, cause.door ? cause.door->id : -1,
      cause.obstacle ? std::optional(cause.obstacle->at) : std::nullopt, finding.flag, finding.role,
      stands_alone ? finding.at : Point{}, finding.type == Finding::Type::expectation ? unique : 0);
}

std::vector<Point> blamed_cells(const Finding& finding) {
  std::vector<Point> cells;
  const auto add = [&](Point cell) {
    if (cell != finding.at && std::ranges::find(cells, cell) == cells.end()) cells.push_back(cell);
  };
  const Cause& cause = finding.cause;
  if (cause.door) add(cause.door->at);
  for (const Point key : cause.keys) add(key);
  if (cause.key_door) add(cause.key_door->at);
  if (cause.obstacle) add(cause.obstacle->at);
  if (cause.control) add(cause.control->at);
  const bool names_thing =
      finding.type == Finding::Type::skippable_door || cause.why != Cause::Why::undecided;
  if (names_thing && !finding.whole_goal) add(finding.thing.at);
  return cells;
}

/// The fewest walls that shut in a finding's thing or its key, if a short search can tell.
void blame_walls(const LoadedLevel& loaded, const Finding& finding, std::vector<Point>& cells) {
  const Cause& cause = finding.cause;
  const bool is_key = cause.key_why == Cause::Why::walled && !cause.keys.empty();
  if ((!is_key && cause.why != Cause::Why::walled) || !finding.path.empty()) return;
  Query query{.from = loaded.query.from,
              .to = is_key ? cause.keys.front() : finding.thing.at,
              .minimize = Minimize::breaks};
  query.limits.work = 1'000'000;
  for (const ItemKind& kind : loaded.level.kinds().subspan(break_kind + 1))
    query.held.push_back({kind.name, kind.max.value_or(1'000)});
  for (const Event& event : Solver().route(loaded.level, query).events) {
    if (event.what == Event::What::break_wall) cells.push_back(event.at);
  }
}

/// What the cell of a finding with a play is called.
std::string_view mark_of(const Finding& finding) {
  constexpr std::array<std::string_view, 5> by_key{"skipped", "taken too soon",
                                                   "where the play ends", "where `never` holds",
                                                   "where the play stops"};
  return finding.type == Finding::Type::expectation
             ? by_key[static_cast<std::size_t>(finding.unmet.key)]
             : looks::fatal_step.name;
}

}  // namespace

std::string_view Note::tone_name() const {
  if (tone == Tone::repair) return "repair";
  return tone == Tone::error ? "error" : tone == Tone::warning ? "warning" : "unreached";
}

void add_notes(Report& report, const Subject& subject, std::vector<Finding> findings, Limit limit,
               std::size_t most_notes) {
  constexpr std::size_t most_with_walls = 8;
  std::map<decltype(likeness(Finding{}, 0)), std::size_t> note_of;
  for (Finding& finding : findings) {
    const auto [entry, is_new] =
        note_of.try_emplace(likeness(finding, note_of.size()), note_of.size());
    if (entry->second >= most_notes) continue;
    if (!is_new) {
      report.notes[entry->second].also.push_back(finding.at);
      continue;
    }
    const bool error = finding.severity == Finding::Severity::error;
    report.notes.push_back({.tone = error ? Note::Tone::error : Note::Tone::warning,
                            .at = finding.at,
                            .message = message(subject.loaded, finding, limit),
                            .blamed = blamed_cells(finding),
                            .kind = finding.type});
    if (report.notes.size() <= most_with_walls)
      blame_walls(subject.loaded, finding, report.notes.back().blamed);
    if (finding.path.empty()) continue;
    report.notes.back().mark = mark_of(finding);
    for (const Item& item : subject.loaded.level.items()) {
      if (finding.unmet.key == Unmet::Key::order && item.kind == finding.unmet.earlier)
        report.notes.back().blamed.push_back(item.at);
    }
    report.notes.back().play = report.plays.size();
    report.plays.push_back({.path = std::move(finding.path),
                            .events = std::move(finding.events),
                            .fatal = finding.type == Finding::Type::softlock,
                            .walkers = std::move(finding.walkers),
                            .fatal_step = finding.fatal_step,
                            .choices = std::move(finding.choices)});
  }
  report.note_count = note_of.size();
  const auto place = [&](Point cell) { return place_name(subject.loaded, cell); };
  for (Note& note : report.notes) {
    if (!note.also.empty())
      note.message +=
          ". The same at " + detail::listed(note.also, Note::named_places, " and ", place, "place");
  }
}

void add_notes(Report& report, const Subject& subject, const std::vector<Unreached>& unreached,
               Limit limit, std::size_t most_notes) {
  std::vector<Finding> findings;
  findings.reserve(unreached.size());
  for (const auto& [thing, cause] : unreached) {
    findings.push_back(
        {.type = Finding::Type::unreached, .at = thing.at, .thing = thing, .cause = cause});
  }
  add_notes(report, subject, std::move(findings), limit, most_notes);
  for (Note& note : report.notes) note.tone = Note::Tone::unreached;
}

// Repairs in a designer's words.

void add_notes(Report& report, const Subject& subject, const Repairs& repairs) {
  const std::span<const Door> doors = subject.loaded.level.doors();
  for (const Repair& repair : repairs.repairs) {
    Note note{.tone = Note::Tone::repair,
              .at = repair.edits.front().at,
              .message = repair_text(subject.loaded, repairs, repair)};
    for (const Edit& edit : repair.edits) {
      note.also.insert(note.also.end(), edit.also.begin(), edit.also.end());
      note.blamed.push_back(edit.at);
      if (edit.what != Edit::What::remove_door) continue;
      const int id = detail::things_at(doors, edit.at).front().id;
      for (const Door& door : doors) {
        if (door.id == id && door.at != edit.at) note.blamed.push_back(door.at);
      }
    }
    std::erase(note.blamed, note.at);
    report.notes.push_back(std::move(note));
  }
  report.note_count = report.notes.size();
}

}  // namespace keyway::render
