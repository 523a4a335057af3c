#include "render/terminal/terminal.hpp"

#include <algorithm>
#include <cstdint>
#include <set>
#include <utility>

#include "base/concat.hpp"
#include "base/points.hpp"
#include "model/level_data.hpp"
#include "model/text/text.hpp"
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

/// One layer's name and rows, all equally wide.
std::vector<std::string> layer_lines(const Subject& subject, const Report& report,
                                     std::size_t layer, std::size_t digits,
                                     const Terminal& terminal) {
  const Layers& layers = report.layers.value();
  const Level& level = subject.loaded.level;
  const std::vector<KindStyle> styles = kind_styles(level);
  std::set<Point> route;
  for (std::size_t index = 0; index < layers.of_route.size(); ++index) {
    if (layers.of_route[index] == layer) route.insert(report.first_play().path[index]);
  }
  const std::string name = safe_text(layers.all[layer].name);
  const std::size_t grid_width = (digits + 2) * static_cast<std::size_t>(layers.bounds.width);
  const std::size_t width = std::max(grid_width, detail::count_characters(name)) + 3;
  std::vector<std::string> lines{name + std::string(width - detail::count_characters(name), ' ')};
  detail::for_each_cell(layers.bounds, [&](Point cell) {
    if (cell.x == layers.bounds.x) lines.emplace_back();
    const double distance = layers.all[layer].distances[detail::index_in(layers.bounds, cell)];
    const Terrain terrain = Ground(level, nullptr, cell).terrain;
    std::string text = distance >= 0               ? distance_text(distance)
                       : terrain == Terrain::floor ? "."
                       : terrain == Terrain::wall  ? "#"
                                                   : "*";
    if (const auto door = detail::things_at(level.doors(), cell); distance < 0 && !door.empty())
      text = styles[door.front().kind].door.substr(0, 1);
    text.insert(0, digits - text.size(), ' ');
    const auto is_here = [&](const Note& note) { return !note.mark.empty() && note.at == cell; };
    const bool is_marked = std::ranges::any_of(report.notes, is_here);
    const bool is_on_route = route.contains(cell);
    text = concat(is_on_route ? '[' : ' ', text, is_marked ? '!' : is_on_route ? ']' : ' ');
    lines.back() +=
        is_marked || is_on_route ? paint(terminal, is_marked ? red : green, text) : text;
    if (cell.x + 1 == layers.bounds.x + layers.bounds.width)
      lines.back().append(width - grid_width, ' ');
  });
  return lines;
}

}  // namespace

std::string text_layers(const Subject& subject, const Report& report, const Terminal& terminal) {
  if (!report.layers) return {};
  const Layers& layers = *report.layers;
  std::size_t digits = 1;
  for (const Layer& layer : layers.all) {
    for (const double distance : layer.distances)
      digits = std::max(digits, distance < 0 ? 0 : distance_text(distance).size());
  }
  std::vector<std::string> lines;
  std::size_t used = SIZE_MAX / 2;  // Of the terminal's width, by the last band of layers.
  for (std::size_t layer = 0; layer < layers.all.size(); ++layer) {
    const std::vector<std::string> own = layer_lines(subject, report, layer, digits, terminal);
    const std::size_t width = detail::count_characters(own.front());
    if (used + width > static_cast<std::size_t>(std::min(terminal.columns, 160))) {
      lines.resize(lines.size() + own.size() + 1);
      used = 0;
    }
    used += width;
    for (std::size_t row = 0; row < own.size(); ++row)
      lines[lines.size() - own.size() + row] += own[row];
  }
  std::string text;
  for (const std::string& line : lines)
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  text += concat("Each number is ", layers.meaning, ".\n",
                 layers.of_route.empty() ? "" : "[ ] route  ", ". not reached  # wall  * rock",
                 subject.loaded.level.doors().empty() ? "" : "  A-Z shut door");
  for (const Note& note : report.notes) text += note.mark.empty() ? "" : concat("  ! ", note.mark);
  text += '\n';
  for (std::size_t step = 1; step < layers.of_route.size(); ++step) {
    if (layers.of_route[step] == layers.of_route[step - 1]) continue;
    text +=
        safe_text(concat("Step ", step, " crosses to \"", layers.all[layers.of_route[step]].name,
                         "\" at ", subject.place(report.first_play().path[step]))) +
        ".\n";
  }
  return text;
}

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

  text += '\n' + text_map(subject, report, terminal) + text_layers(subject, report, terminal);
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
