#include "render/terminal/terminal.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/concat.hpp"
#include "render/report/story.hpp"

namespace keyway::render {
namespace {

using detail::concat;

constexpr std::size_t max_rows = 40;
constexpr std::string_view green = "1;32";
constexpr std::string_view red = "1;31";
constexpr std::string_view yellow = "1;33";

std::string paint(const Terminal& terminal, std::string_view colour, std::string_view text) {
  return terminal.colour ? concat("\x1b[", colour, 'm', text, "\x1b[0m") : std::string(text);
}

std::string_view colour_of(Note::Tone tone) {
  return tone == Note::Tone::error ? red : tone == Note::Tone::repair ? green : yellow;
}

/// `row(i)` for the first of `count` rows, and how many are left out.
template <class Row>
std::string rows(std::size_t count, std::size_t most, Row row) {
  std::string text;
  for (std::size_t i = 0; i < std::min(count, most); ++i) text += concat("  ", row(i), '\n');
  if (count > most) text += concat("  and ", count - most, " more; --all lists them\n");
  return text;
}

std::string all_places(const Subject& subject, const Note& note) {
  // A repair's message names none of its other places.
  if (note.also.size() <= (note.tone == Note::Tone::repair ? 1 : Note::named_places)) return {};
  std::string text = "\n    " + safe_text(place_name(subject.loaded, note.at));
  for (const Point cell : note.also) text += "  " + safe_text(place_name(subject.loaded, cell));
  return text;
}

std::string play_rows(const Subject& subject, const Play& play, bool is_of_note, std::size_t most) {
  const std::int64_t last = std::ssize(play.path) - 1;
  const auto row = [&](std::int64_t index, std::string_view what, Point cell) {
    const std::string number = concat(play.steps_at(index));
    const std::string gap(concat(play.steps_at(last)).size() - number.size(), ' ');
    const std::string walker =
        play.walkers.empty()
            ? ""
            : concat("walker ", play.walkers[static_cast<std::size_t>(index)], ": ");
    return concat("step ", gap, number, "  ", walker,
                  safe_text(concat(what, " at ", subject.place(cell))));
  };
  std::vector<Row> told = rows_of(subject.loaded, play, true);
  std::erase_if(told, [&](const Event& event) {  // The clock's, which come with every move.
    return event.what == Event::What::set_flag && !detail::control_of(subject.loaded.level, event);
  });
  std::string events = rows(told.size(), most, [&](std::size_t i) {
    return row(told[i].step, told[i].text(subject.loaded), told[i].at);
  });
  if (!is_of_note) return events;
  return concat(play.fatal ? "The losing play:\n  " : "The play that shows it:\n  ",
                row(0, "start", play.path.front()), '\n', events, "  ",
                row(last, play.fatal ? "the fatal move ends" : "it ends", play.path.back()), '\n');
}

}  // namespace

std::string summary(const Subject& subject, const Report& report, const Terminal& terminal,
                    SummaryOptions options) {
  const std::size_t most = options.all ? SIZE_MAX : max_rows;
  const std::string_view colour = report.verdict == Report::Verdict::yes  ? green
                                  : report.verdict == Report::Verdict::no ? red
                                                                          : yellow;
  std::string text =
      concat(safe_text(subject.title()), ": ", paint(terminal, colour, report.headline), '\n');
  for (const std::string& remark : report.remarks) text += concat("  ", safe_text(remark), '\n');
  text += rows(report.note_count, most, [&](std::size_t i) {
    const Note& note = report.notes[i];
    return concat(paint(terminal, colour_of(note.tone), note.tone_name()), ": ",
                  safe_text(note.message), options.all ? all_places(subject, note) : "");
  });
  const auto is_cut_short = [](const Note& note) { return note.also.size() > Note::named_places; };
  if (!options.all && std::ranges::any_of(report.notes, is_cut_short)) {
    text += "  --all lists every place.\n";
  }
  if (!options.map) return text;

  text += '\n' + text_map(subject, report, terminal);
  std::string story = rows(report.order.size(), most, [&](std::size_t i) {
    return concat("round ", i + 1, "  ", safe_text(report.order[i]));
  });
  const bool is_of_note =
      std::ranges::count(report.notes, std::optional<std::size_t>(0), &Note::play) > 0;
  if (!report.plays.empty()) story += play_rows(subject, report.plays.front(), is_of_note, most);
  if (!story.empty()) text += '\n' + story;
  for (Note note : report.notes) {
    if (note.play.value_or(0) == 0) continue;
    const Play& play = report.plays[*std::exchange(note.play, 0)];
    text += concat('\n', paint(terminal, red, note.tone_name()), ": ", safe_text(note.message),
                   "\n\n", text_map(subject, {.plays = {play}, .notes = {note}}, terminal), '\n',
                   play_rows(subject, play, true, most));
  }
  return text;
}

}  // namespace keyway::render
