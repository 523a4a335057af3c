#include "render/terminal/view.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "base/concat.hpp"
#include "base/points.hpp"
#include "model/text/text.hpp"
#include "render/report/report.hpp"

namespace keyway::render {
namespace {

using detail::concat;

/// A window of this size around the path and the faults, if they fit in one.
std::optional<Rect> crop(Rect bounds, const Report& report, int columns, int rows) {
  std::vector<Point> cells = report.first_play().path;
  for (const Note& note : report.notes) {
    if (!note.mark.empty()) cells.push_back(note.at);
  }
  if (cells.empty()) return std::nullopt;
  const auto [west, east] = std::ranges::minmax(cells, {}, &Point::x);
  const auto [north, south] = std::ranges::minmax(cells, {}, &Point::y);
  Rect window{.width = std::min(columns, bounds.width), .height = std::min(rows, bounds.height)};
  const Point spare{window.width - (east.x - west.x + 1), window.height - (south.y - north.y + 1)};
  if (spare.x < 0 || spare.y < 0) return std::nullopt;
  window.x = std::clamp(west.x - spare.x / 2, bounds.x, bounds.x + (bounds.width - window.width));
  window.y =
      std::clamp(north.y - spare.y / 2, bounds.y, bounds.y + (bounds.height - window.height));
  return window;
}

}  // namespace

TerminalView choose_view(Rect bounds, const Report& report, const Terminal& terminal) {
  const int columns = std::max(terminal.columns, 8);
  const int rows = std::max(terminal.rows - 2, 8);
  if (bounds.width <= columns && bounds.height <= rows) return {.cells = bounds};
  if (const auto window = crop(bounds, report, columns, rows)) return {.cells = *window};
  TerminalView view{bounds, (bounds.width - 1) / columns + 1, (bounds.height - 1) / rows + 1};
  view.across = std::max(view.across, view.down / 2);  // A character is twice as tall as wide.
  return view;
}

std::string view_note(const TerminalView& view, Rect bounds) {
  if (view.cells == bounds && !view.scaled()) return {};
  const std::string size = concat("The ", bounds.width, 'x', bounds.height, " map is ");
  if (view.scaled()) {
    return concat(size, "scaled to fit: a character is ", view.across, 'x', view.down, " cells.\n");
  }
  const Rect part = view.cells;
  return concat(size, "cropped to fit: ", Point{part.x, part.y}, " to ",
                Point{part.x + part.width - 1, part.y + part.height - 1}, " is shown.\n");
}

namespace {

std::string colour_code(const TerminalLook& look) {
  return concat("\x1b[38;5;", look.ink, ";48;5;", look.paper, 'm');
}

}  // namespace

CharacterGrid::CharacterGrid(Rect screen, bool colour)
    : screen_(screen), colour_(colour), slots_(detail::area(screen)) {}

CharacterGrid::Slot& CharacterGrid::operator[](Point place) {
  return slots_[detail::index_in(screen_, place)];
}

std::size_t CharacterGrid::meaning(const std::string& text, std::vector<TerminalLook> samples) {
  const auto [entry, is_new] = entry_of_.try_emplace(text, entries_.size());
  if (is_new) entries_.push_back({safe_text(text), std::move(samples)});
  return entry->second;
}

std::string CharacterGrid::rows(bool wide) const {
  std::string text;
  for (int y = 0; y < screen_.height; ++y) {
    TerminalLook pen{"", -1, -1};
    for (int x = 0; x < screen_.width; ++x) {
      const Slot& slot = slots_[detail::index_in(screen_, {x, y})];
      if (colour_ && (pen.ink != slot.look.ink || pen.paper != slot.look.paper)) {
        pen = slot.look;
        text += colour_code(pen);
      }
      text += slot.look.text;
      if (wide) text += slot.filler.empty() ? " " : slot.filler;
    }
    text += colour_ ? "\x1b[0m\n" : "\n";
  }
  return text;
}

std::string CharacterGrid::legend(int columns) const {
  std::vector<const Slot*> first_shown(entries_.size());
  for (const Slot& slot : slots_) {
    if (first_shown[slot.meaning] == nullptr) first_shown[slot.meaning] = &slot;
  }
  std::string text;
  std::size_t used = 0;
  for (std::size_t index = entries_.size() - 1; index > 0; --index) {
    if (first_shown[index] == nullptr) continue;
    Entry entry = entries_[index];
    if (entry.samples.empty()) entry.samples.push_back(first_shown[index]->look);
    const std::size_t width = entry.samples.size() + 1 + detail::count_characters(entry.text);
    if (used > 0 && used + 2 + width > static_cast<std::size_t>(columns)) used = 0;
    if (!text.empty()) text += used == 0 ? "\n" : "  ";
    used += width + (used == 0 ? 0 : 2);
    for (const TerminalLook& look : entry.samples) {
      text += colour_ ? concat(colour_code(look), look.text, "\x1b[0m") : std::string(look.text);
    }
    text += ' ' + entry.text;
  }
  return text.empty() ? text : text + '\n';
}

}  // namespace keyway::render
