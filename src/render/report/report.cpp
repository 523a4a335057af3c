#include "render/report/report.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/concat.hpp"
#include "base/numbers.hpp"
#include "base/points.hpp"
#include "keyway/names.hpp"
#include "keyway/solver.hpp"
#include "render/report/story.hpp"

namespace keyway::render {

using detail::concat;

std::string Subject::title() const {
  if (judge && judge->count > 1) {
    return concat(loaded.file, " (case ", judge->number, " of ", judge->count, ')');
  }
  return loaded.name.empty() ? loaded.file : concat(loaded.file, " (", loaded.name, ')');
}

std::string Subject::place(Point cell) const {
  std::string name = place_name(loaded, cell);
  if (!judge) return name;
  return concat(name, " = (", cell.y + judge->first_index, ", ", cell.x + judge->first_index, ')');
}

std::string thing_name(const LoadedLevel& level, Point cell) {
  for (const Label& thing : level.things) {
    if (thing.bounds.contains(cell)) return thing.name;
  }
  return {};
}

namespace {

using detail::counted;
using detail::listed;

std::string thing_text(const LoadedLevel& level, const Thing& thing) {
  if (thing.what == Thing::What::item) return key_text(level.level, thing.kind);
  const std::string name = thing_name(level, thing.at);
  return name.empty() ? std::string(name_of(thing.what)) : name;
}

std::string round_text(const LoadedLevel& level, Round round) {
  const auto door_at = [&](const Door& door) {
    return concat(detail::is_plain(level.level.lock(door.at)) ? door_text(level.level, door.kind)
                                                              : "the door",
                  " at ", place_name(level, door.at));
  };
  const auto thing_at = [&](const Thing& thing) {
    return concat(thing_text(level, thing), " at ", place_name(level, thing.at));
  };
  // Keys and exits tell the story, so loot is what a long list leaves out.
  std::stable_partition(round.things.begin(), round.things.end(),
                        [](const Thing& thing) { return thing.what != Thing::What::loot; });
  const std::string things =
      round.things.empty() ? "nothing new" : listed(round.things, 5, ", ", thing_at);
  return round.doors.empty() ? things
                             : concat("past ", listed(round.doors, 3, ", ", door_at), ": ", things);
}

Report begin_report(const Subject& subject, const Result& result) {
  Report report;
  if (!subject.loaded.rules_file.empty()) {
    report.remarks.push_back(concat("Rules: ", subject.loaded.rules_file));
  }
  if (std::holds_alternative<Outside>(subject.loaded.query.from)) {
    report.remarks.emplace_back("A play starts anywhere on the ring of floor around the grid.");
  }
  if (result.limit == Limit::time) {
    report.remarks.emplace_back("The time limit came first; raise it with --timeout.");
  } else if (result.limit == Limit::memory) {
    report.remarks.emplace_back(
        "The memory ran out first; if the machine has more, raise --max-memory.");
  } else if (result.limit == Limit::cancelled) {
    report.remarks.emplace_back("The search was interrupted.");
  }
  if (!result.error.empty()) report.remarks.push_back(concat("Error: ", result.error, '.'));
  for (const std::string& note : result.notes)
    report.remarks.push_back(concat("Note: ", note, '.'));
  if (subject.judge && !subject.judge->answer.empty()) {
    report.remarks.push_back(
        concat("As ", subject.judge->problem, " counts it: ", subject.judge->answer, '.'));
  }
  return report;
}

/// "12 steps, 1 break": what was minimized, then each other measure that says something more.
std::string measures(const LoadedLevel& loaded, const Route& route, bool first_alone = false) {
  const bool priced = detail::is_priced(loaded.level);
  const Minimize first =
      loaded.query.minimize == Minimize::cost && !priced ? Minimize::steps : loaded.query.minimize;
  std::string text;
  const auto add = [&](Minimize measure, bool telling, const std::string& amount) {
    if (measure == first) {
      text.insert(0, amount);
    } else if (telling && !first_alone) {
      text += ", " + amount;
    }
  };
  add(Minimize::steps, true, counted(route.steps, "step"));
  add(Minimize::cost, priced, detail::cost_text(route.cost));
  add(Minimize::moves, route.moves >= 0 && route.moves != route.steps,
      counted(route.moves, "move"));
  add(Minimize::pushes, route.pushes > 0,
      concat(route.pushes, route.pushes == 1 ? " push" : " pushes"));
  add(Minimize::breaks, route.breaks > 0, counted(route.breaks, "break"));
  return text;
}

/// The first of `measures` for a route that is as good as the bound.
std::string bound_text(const LoadedLevel& loaded, std::int64_t bound) {
  Route best;
  best.steps = best.breaks = best.moves = best.pushes = bound;
  best.cost = static_cast<double>(bound);
  return measures(loaded, best, true);
}

std::string ends_text(const Subject& subject, const Route& route) {
  if (!route.walkers.empty()) {
    std::string text = "Walkers:";
    for (int walker = 0; walker <= std::ranges::max(route.walkers); ++walker) {
      const auto last = std::find(route.walkers.rbegin(), route.walkers.rend(), walker);
      text += concat(walker == 0 ? " " : "; ", walker, " from ",
                     subject.place(route.path[static_cast<std::size_t>(walker)]), " to ",
                     subject.place(route.path.rbegin()[last - route.walkers.rbegin()]));
    }
    return text + '.';
  }
  return concat("From ", subject.place(route.path.front()), " to ",
                subject.place(route.path.back()),
                subject.judge ? ", as x,y = (row, column)." : ".");
}

/// What an unfinished check did settle.
void add_progress(Report& report, const LoadedLevel& loaded, const Check& check) {
  if (check.proved == Check::Proved::winnable) {
    report.remarks.emplace_back("The goal can be met; whether a play can lose it is not settled.");
  } else if (check.proved == Check::Proved::sound) {
    report.remarks.emplace_back(
        "The goal can be met and no play can lose it; only the warnings are unfinished.");
  }
  if (check.hard.empty()) return;
  const auto place = [&](Point cell) { return place_name(loaded, cell); };
  report.remarks.push_back(
      concat("The choices were too many at ", listed(check.hard, 8, ", ", place), '.'));
}

bool is_goal_out_of_reach(const LoadedLevel& loaded, const Reach& reach) {
  if (reach.status != Reach::Status::complete) return false;
  const auto is_unreached = [&](Point cell) {
    return reach.rounds.bounds.contains(cell) && reach.rounds.at(cell) == CellMap::none;
  };
  if (loaded.query.to)
    return is_unreached(*loaded.query.to) && std::ranges::all_of(loaded.query.goals, is_unreached);
  const auto is_exit = [](const Unreached& entry) { return entry.thing.what == Thing::What::exit; };
  const auto exits = loaded.level.exits();
  return !exits.empty() && std::ranges::count_if(reach.unreached, is_exit) == std::ssize(exits);
}

Report plain_report(const Subject& subject, Route route, std::size_t /*most_notes*/) {
  Report report = begin_report(subject, route);
  const LoadedLevel& loaded = subject.loaded;
  if (route.status == Status::found) {
    report.verdict = Report::Verdict::yes;
    report.headline = measures(loaded, route);
  } else if (route.status == Status::impossible) {
    report.verdict = Report::Verdict::no;
    report.headline = "no route";
  } else {
    report.headline = route.path.empty() ? "unknown: no route found yet, and none ruled out"
                                         : concat("unknown: a route of ", measures(loaded, route),
                                                  ", not proved shortest");
    report.remarks.push_back(
        concat("Any route needs at least ", bound_text(loaded, route.lower_bound), '.'));
  }
  if (route.path.empty()) return report;
  report.remarks.push_back(ends_text(subject, route));
  report.plays.push_back({.path = std::move(route.path),
                          .events = std::move(route.events),
                          .walkers = std::move(route.walkers),
                          .choices = std::move(route.choices)});
  return report;
}

Report plain_report(const Subject& subject, Reach reach, std::size_t most_notes) {
  Report report = begin_report(subject, reach);
  report.partial = reach.status != Reach::Status::complete;
  if (!report.partial) report.verdict = Report::Verdict::yes;
  report.headline = report.partial ? "unknown: at least " : "";
  if (reach.loot_total > 0) {
    report.headline += concat(reach.loot_reached, " of ", reach.loot_total, " loot and ");
  }
  report.headline += counted(reach.cells, "cell") + " in reach";
  if (is_goal_out_of_reach(subject.loaded, reach)) {
    report.verdict = Report::Verdict::no;
    report.headline += subject.loaded.query.to ? ", but not the goal" : ", but no exit";
  }
  for (Round& round : reach.order) {
    report.order.push_back(round_text(subject.loaded, std::move(round)));
  }
  add_notes(report, subject, reach.unreached, reach.limit, most_notes);
  report.rounds = std::move(reach.rounds);
  return report;
}

Report plain_report(const Subject& subject, Check check, std::size_t most_notes) {
  Report report = begin_report(subject, check);
  report.headline = name_of(check.status);
  if (check.status == Check::Status::unknown) {
    add_progress(report, subject.loaded, check);
  } else {
    report.verdict = check.passes() ? Report::Verdict::yes : Report::Verdict::no;
  }
  const std::size_t warnings = subject.loaded.warnings.size() +
                               static_cast<std::size_t>(std::ranges::count(
                                   check.findings, Finding::Severity::warning, &Finding::severity));
  add_notes(report, subject, std::move(check.findings), check.limit, most_notes);
  if (warnings > 0) report.headline += ", " + counted(warnings, "warning");
  return report;
}

Report plain_report(const Subject& subject, const Repairs& repairs, std::size_t /*most_notes*/) {
  Report report = begin_report(subject, repairs);
  const std::string found = concat(counted(repairs.edits, "edit"), " can repair it");
  if (repairs.status == Repairs::Status::none) {
    report.verdict = Report::Verdict::no;
    report.headline = "no repair within the edits allowed";
    report.remarks.push_back(concat("It would take more than ",
                                    counted(repairs.lower_bound - 1, "edit"),
                                    ", or other kinds; see --edits and --only."));
  } else if (repairs.status != Repairs::Status::unknown) {
    report.verdict = Report::Verdict::yes;
    report.headline = repairs.repairs.empty() ? "ok, and needs no repair" : found;
  } else if (!repairs.repairs.empty()) {
    report.headline = concat("unknown: ", found, ", but there may be gentler repairs");
  } else {
    report.headline = "unknown: no repair found yet";
    if (repairs.lower_bound > 0) {
      report.remarks.push_back(
          concat("Any repair needs at least ", counted(repairs.lower_bound, "edit"), '.'));
    }
  }
  add_notes(report, subject, repairs);
  return report;
}

/// For `can_win` and `distances`.
template <class Answer>
Report plain_report(const Subject& subject, const Answer& answer, std::size_t /*most_notes*/) {
  Report report = begin_report(subject, answer);
  report.headline = name_of(answer.status);
  return report;
}

template <class Answer>
Report report_with_doubts(const Subject& subject, Answer answer, std::size_t most_notes) {
  const std::vector<Doubt> doubts = std::move(answer.doubts);
  const bool is_assumed = answer.assumed.has_value();
  answer.status = answer.assumed.value_or(answer.status);
  Report report = plain_report(subject, std::move(answer), most_notes);
  if (const std::string counts = last_counts(subject.loaded, report.first_play()); !counts.empty())
    report.remarks.push_back(concat("At the end of the play, ", counts, '.'));
  if (doubts.empty()) return report;
  std::vector<std::string> first;
  first.reserve(doubts.size() + 1);
  for (const Doubt& doubt : doubts) first.push_back("Doubt: " + doubt.message());
  if (is_assumed) first.push_back(concat("On those assumptions: ", report.headline, '.'));
  report.remarks.insert(report.remarks.begin(), first.begin(), first.end());
  report.verdict = Report::Verdict::unknown;
  report.headline = "unknown, " + counted(doubts.size(), "doubt");
  return report;
}

}  // namespace

bool Play::is_leap(const Event& event) const {
  if (event.what != Event::What::jump || choices.empty())
    return event.what == Event::What::link || event.what == Event::What::jump;
  const Point from = detail::cell_before(*this, static_cast<std::size_t>(event.step));
  return std::abs(event.at.x - from.x) > 1 || std::abs(event.at.y - from.y) > 1;
}

std::int64_t Play::steps_at(std::int64_t index) const {
  std::int64_t starts = 1;
  while (starts < std::ssize(walkers) && walkers[static_cast<std::size_t>(starts)] == starts)
    ++starts;
  return std::max<std::int64_t>(index - (starts - 1), 0);
}

Report make_report(const Subject& subject, AnyResult result, std::size_t most_notes) {
  return std::visit(
      [&](auto& each) { return report_with_doubts(subject, std::move(each), most_notes); }, result);
}

}  // namespace keyway::render
