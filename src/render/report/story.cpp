#include "render/report/story.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "keyway/play.hpp"
#include "model/opening.hpp"
#include "model/text/text.hpp"

namespace keyway::render {
namespace {

using detail::concat;

/// What the rules make of a play's moves, by index in its path.
struct Replayed {
  std::map<std::int64_t, std::string_view> names;  ///< Of the game's own moves.
  std::map<std::int64_t, Figures> figures;         ///< Where any has moved.
  State state;

  Replayed(const LoadedLevel& loaded, const Play& play) {
    if (loaded.level.rules().is_empty() || play.path.empty()) return;
    const Level level = detail::with_blocked_cells(loaded.level, loaded.query);
    state = begin_play(level, loaded.query).value_or(State{});
    Figures before = first_figures(loaded);
    state.at = play.path.front();  // From outside, a play begins anywhere on the ring.
    std::int64_t last = std::ssize(state.others);
    for (const Move& move : play.choices.empty()
                                ? verify(level, loaded.query, play.path, play.walkers).moves
                                : play.choices) {
      const Applied applied = apply(level, state, move);
      if (!applied.legal) break;
      if (move.how == Move::How::own) names[last + 1] = detail::move_name(level, move);
      last += std::ssize(applied.path);
      if (Figures now = figure_cells(level, state); now != before)
        figures[last] = before = std::move(now);
    }
  }
};

/// Gathers what a game's own rules do in a step, or in a run of steps.
struct OwnRow {
  Row row{};
  std::string_view name{};
  int moves = 1;
  std::map<std::string, std::string> values{};  ///< Of counters and flags, by name.
  std::string changes{};                        ///< To cells. The last is at `row.at`.

  void change(const LoadedLevel& loaded, Point cell, const std::string& what) {
    changes += (changes.empty() ? "" : concat(" at ", place_name(loaded, row.at), ", ")) + what;
    row.at = cell;
    row.is_routine = false;
  }

  [[nodiscard]] std::string text() const {
    const std::string now = detail::joined(
        values, ", ", [](const auto& value) { return value.first + " = " + value.second; });
    std::string head = concat(name, moves > 1 && !name.empty() ? concat(" ×", moves) : "");
    if (!now.empty()) head += head.empty() ? now : concat(" (", now, ')');
    if (changes.empty()) return head.empty() ? "move" : head;
    return head.empty() ? changes : concat(head, ": ", changes);
  }
};

/// Whether entering the cell, rather than any move at all, is what assigned a counter.
bool is_set_by_cell(const Level& level, const Event& event) {
  return std::ranges::any_of(level.rules_at(event.at), [&](int rule) {
    return std::ranges::any_of(level.rules().cells[rule].enter, [&](const RuleCase& one) {
      return one.effect.text.find(level.kinds()[event.kind].name) != std::string::npos;
    });
  });
}

/// Returns false for a built-in event. `states` holds those that the play has changed.
bool add_own_event(const LoadedLevel& loaded, const Event& event, State& states, OwnRow& own) {
  const Level& level = loaded.level;
  if (event.what == Event::What::set_count) {
    own.values[level.kinds()[event.kind].name] = concat(event.count);
    if (is_set_by_cell(level, event) && own.changes.empty()) own.row.at = event.at;
    own.row.is_routine = own.row.is_routine && !is_set_by_cell(level, event);
  } else if (event.what == Event::What::set_state) {
    const OwnLook before(level, event.at, cell_state(level, states, event.at));
    const OwnLook after(level, event.at, states.states[event.at] = event.count);
    own.change(loaded, event.at, concat(before.name, " becomes ", after.name));
  } else if (event.what == Event::What::set_block) {
    own.change(loaded, event.at, event_text(loaded, event));
  } else if (event.what == Event::What::set_flag && !detail::control_of(level, event) &&
             level.flags()[event.flag].cycle.empty()) {
    own.values[level.flags()[event.flag].name] = event.on ? "on" : "off";
  } else {
    return event.what == Event::What::jump && !own.name.empty();
  }
  return true;
}

const Look* look_called(std::string_view name) {
  for (const std::string& word : detail::words_in(name)) {
    for (const auto& [clues, look] : looks::own_looks) {
      if (is_listed(word, clues)) return look;
    }
    if (is_listed(word, "wall brick")) return &look_of(BaseRole::wall);
    // A mere picture must not be taken for the start or the exit.
    for (const RoleRow& row : role_table) {
      if (row.role == BaseRole::start || row.role == BaseRole::exit) continue;
      if (word != row.name && !is_listed(word, row.clues)) continue;
      if (row.role == BaseRole::floor) return nullptr;
      if (!row.look.terminal.text.empty()) return &row.look;
    }
  }
  return &looks::token;
}

}  // namespace

Figures first_figures(const LoadedLevel& loaded) {
  const std::size_t count = loaded.level.rules().figures.size();
  const std::optional<State> state =
      count == 0 ? std::nullopt : begin_play(loaded.level, loaded.query);
  return state ? figure_cells(loaded.level, *state) : Figures(count);
}

std::string Row::text(const LoadedLevel& loaded) const {
  return own_text.empty() ? event_text(loaded, *this) : own_text;
}

std::vector<Row> rows_of(const LoadedLevel& loaded, const Play& play, bool joins_runs) {
  Replayed replayed(loaded, play);
  std::vector<Row> rows;
  State states;
  OwnRow run;  // The last row, if the step before made it.
  std::size_t next = 0;
  for (std::int64_t step = 0; step < std::ssize(play.path); ++step) {
    const bool has_event = next < play.events.size() && play.events[next].step <= step;
    if (!has_event && !replayed.names.contains(step) && !replayed.figures.contains(step)) {
      run.row.is_routine = false;
      continue;
    }
    OwnRow own{{{step, play.path[step], Event::What::set_count}, true}};
    if (const auto name = replayed.names.find(step); name != replayed.names.end()) {
      own.name = name->second;
      own.row.at = detail::cell_before(play, static_cast<std::size_t>(step));
    }
    for (; next < play.events.size() && play.events[next].step <= step; ++next) {
      const Event& event = play.events[next];
      if (add_own_event(loaded, event, states, own)) continue;
      const bool is_routine = event.what == Event::What::push ||
                              event.what == Event::What::crumble ||
                              (event.what == Event::What::jump && event.count == 0);
      rows.push_back({event, is_routine, next + 1});
      run = {};
    }
    if (const auto moved = replayed.figures.find(step); moved != replayed.figures.end())
      own.row.figures = std::move(moved->second);
    if (own.name.empty() && own.values.empty() && own.changes.empty() && own.row.figures.empty()) {
      run = {};
      continue;
    }
    if (joins_runs && run.row.is_routine && own.row.is_routine && run.name == own.name) {
      own.values.merge(run.values);
      own.moves += run.moves;
      own.row = rows.back();
      rows.pop_back();
    }
    own.row.events = next;
    own.row.own_text = own.text();
    rows.push_back(own.row);
    run = std::move(own);
  }
  return rows;
}

bool is_counter(const Level& level, Kind kind) {
  return kind != break_kind && !level.rules().is_empty() &&
         std::ranges::count(level.doors(), kind, &Door::kind) == 0 &&
         (level.kinds()[kind].max || !detail::is_letter_kind(level, kind));
}

std::string last_counts(const LoadedLevel& loaded, const Play& play) {
  const std::vector<std::int64_t> held = Replayed(loaded, play).state.held;
  std::vector<std::string> counts;
  for (Kind kind = 0; kind < std::ssize(held); ++kind) {
    if (is_counter(loaded.level, kind))
      counts.push_back(concat(loaded.level.kinds()[kind].name, " = ", held[kind]));
  }
  return detail::joined(counts, ", ");
}

OwnLook::OwnLook(std::string_view words)
    : name(words.size() == 1 ? concat('`', words, '`') : words), look(look_called(words)) {
  const bool is_plain = !words.empty() && words[0] > ' ' && words[0] <= '~';
  if (look == &looks::token) letter = is_plain ? words.substr(0, 1) : "?";
}

OwnLook::OwnLook(const Figure& figure) : OwnLook(figure.look.empty() ? figure.name : figure.look) {
  name = figure.name;
  if (look == nullptr) look = &looks::monster;
}

OwnLook::OwnLook(const Level& level, Point cell, int state) : name("floor") {
  int named = 1;  // How many states the name tells apart.
  for (const int index : level.rules_at(cell)) {
    const CellRule& rule = level.rules().cells[index];
    if (look != nullptr || (rule.looks.empty() && rule.id.empty())) continue;
    named = std::max(static_cast<int>(rule.looks.size()), 1);
    *this = OwnLook(rule.looks.empty() ? rule.id : rule.looks[std::min(state, named - 1)]);
  }
  if (state == 0 || named > 1) return;
  name += concat(" in state ", state);
  look = &looks::token;
  letter = std::string_view("0123456789ABCDEF").substr(static_cast<std::size_t>(state), 1);
}

}  // namespace keyway::render
