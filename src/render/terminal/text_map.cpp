#include "render/terminal/terminal.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <set>
#include <utility>
#include <vector>

#include "base/concat.hpp"
#include "base/points.hpp"
#include "keyway/play.hpp"
#include "model/kind_names.hpp"
#include "model/roles.hpp"
#include "render/picture/drawing.hpp"
#include "render/report/overlay.hpp"
#include "render/terminal/view.hpp"

namespace keyway::render {
namespace {

using detail::concat;

// What only the terminal shows. The other looks are in model/looks.hpp and model/roles.hpp.
constexpr int black = 16;
constexpr Look bare_floor{"", {".", 239}};
constexpr Look outside_ring{"outside the grid", {"◦", 66, 232}};
constexpr Look clutter{"partly blocked", {":", 243, 237}};
constexpr Look cost_digits{"cost", {"0123456789", 137}};
constexpr Look moved_block{"where a block ends", {"□", 179}};
constexpr Look named_floor{"floor", bare_floor.terminal};
constexpr Look landing{"landing", {"○", 231}};
/// By the way that a jump goes, in three rows of three; and the same from the start.
constexpr std::array<std::string_view, 18> jump_arrows{"↖", "↑", "↗", "←", "", "→", "↙", "↓", "↘",
                                                       "⇖", "⇑", "⇗", "⇐", "", "⇒", "⇙", "⇓", "⇘"};
constexpr std::string_view open_gate_text = "-";
constexpr std::string_view covering_block_text = "▣";
constexpr TerminalLook other_key{"?"};
constexpr TerminalLook other_door{"∏", black, 252};

constexpr TerminalLook route_look{"─", 231};
/// By the sides that the route touches: one bit for each `Direction`.
constexpr std::array<std::string_view, 16> straight_lines{"·", "╵", "╶", "└", "╷", "│", "┌", "├",
                                                          "╴", "┘", "─", "┴", "┐", "┤", "┬", "┼"};
/// By the corners: north-west, north-east, south-west and south-east.
constexpr std::array<std::string_view, 16> slanted_lines{"·", "╲", "╱", "∨", "╱", "╳", "╱", "╳",
                                                         "╲", "╲", "╳", "╳", "∧", "╳", "╳", "╳"};

/// The lines of a route in one character.
struct Strokes {
  unsigned sides = 0;
  unsigned slants = 0;

  void add(Point from, Point to) {
    const Point by{to.x - from.x, to.y - from.y};
    if (std::abs(by.x) == 1 && std::abs(by.y) == 1) slants |= 1U << ((by.x + 1) / 2 + by.y + 1);
    for (const Direction direction : detail::directions) {
      if (detail::neighbour(from, direction) == to) sides |= 1U << static_cast<unsigned>(direction);
    }
  }
  [[nodiscard]] bool goes_east() const {
    return (sides >> static_cast<unsigned>(Direction::east) & 1U) != 0;
  }
  [[nodiscard]] std::string_view text() const {
    return sides != 0 ? straight_lines[sides] : slanted_lines[slants];
  }
};

constexpr Look edit_look{"the first repair", {"✚", 231, 28}};
constexpr Look other_edit_look{"would do as well", {"∘", 71}};

constexpr TerminalLook changed_cell{"◊", 16, 180};

TerminalLook terminal_look(const OwnLook& own) {
  TerminalLook look = own.look->terminal.facing(Direction::north);
  if (!own.letter.empty()) look.text = own.letter;
  return look;
}

class MapDrawer {
 public:
  MapDrawer(const Subject& subject, const Report& report, const TerminalView& view, bool colour)
      : loaded_(subject.loaded),
        level_(subject.loaded.level),
        report_(report),
        symbols_(subject.judge ? &subject.judge->symbols : nullptr),
        view_(view),
        colour_(colour),
        grid_(view.screen(), colour) {}

  const CharacterGrid& draw(const Query& query, const Stage& stage) {
    draw_ground();
    draw_route();
    if (!is_crowded()) {
      draw_fixtures(begin_play(level_, query).value_or(State{}));
      draw_things();
      draw_own_things();
    }
    for (const Point exit : level_.exits()) put_thing(exit, look_of(BaseRole::exit));
    for (const Point goal : stage.goals) put(goal, looks::goal);
    for (const Point start : stage.starts) put_thing(start, look_of(BaseRole::start));
    draw_jumps(stage);
    for (const Note& note : report_.notes) {
      if (!note.mark.empty() && note.play.value_or(0) == 0)
        put(note.at, looks::fatal_step.terminal, grid_.meaning(std::string(note.mark)));
    }
    if (!report_.notes.empty() && report_.notes.front().tone == Note::Tone::repair) {
      const Note& best = report_.notes.front();
      for (const Point cell : best.also) put(cell, other_edit_look);
      for (const Point cell : best.blamed) put(cell, edit_look);
      put(best.at, edit_look);
    }
    return grid_;
  }

 private:
  /// What has no background of its own keeps that of the ground.
  void put(Point cell, TerminalLook look, std::size_t meaning) {
    if (!view_.cells.contains(cell)) return;
    CharacterGrid::Slot& slot = grid_[view_.place(cell)];
    const bool on_floor = !view_.scaled() && (level_.terrain(cell) == Terrain::floor);
    if (look.paper == TerminalLook::floor_paper && on_floor) look.paper = ground_paper(cell);
    slot = {look, meaning, slot.filler == route_look.text ? slot.filler : ""};
  }
  void put(Point cell, const Look& look, Direction direction = Direction::north) {
    put(cell, look.terminal.facing(direction), grid_.meaning(std::string(look.name)));
  }

  /// The input's character for a cell; empty if there is none, or it is not of the sort wanted.
  [[nodiscard]] std::string_view symbol_at(Point cell, bool of_thing) const {
    if (symbols_ == nullptr || symbols_->cells.size() != detail::area(level_.bounds()) ||
        !level_.bounds().contains(cell))
      return {};
    const char& symbol = symbols_->cells[detail::index_in(level_.bounds(), cell)];
    return {&symbol, of_thing && symbols_->ground.find(symbol) != std::string::npos ? 0U : 1U};
  }
  void keep_symbol(Point cell) {
    if (const auto symbol = symbol_at(cell, true); !symbol.empty() && view_.cells.contains(cell))
      grid_[view_.place(cell)].look.text = symbol;
  }
  void put_thing(Point cell, const Look& look) {
    put(cell, look);
    keep_symbol(cell);
  }

  /// An arrow where each jump begins, even on the start, since a lone jump has no other cell to
  /// show in.
  void draw_jumps(const Stage& stage) {
    for (const Event& event : play_.events) {
      if (event.what != Event::What::jump || !play_.is_leap(event) || !play_.walkers.empty())
        continue;
      const Point from = play_.path[event.step - 1];
      const auto third = [](int by) { return by < 0 ? 0 : by == 0 ? 1 : 2; };
      const bool start = std::ranges::count(stage.starts, from) > 0;
      TerminalLook look = start ? look_of(BaseRole::start).terminal : route_look;
      look.text = jump_arrows[(start ? 9 : 0) + 3 * third(event.at.y - from.y) +
                              third(event.at.x - from.x)];
      put(from, look, grid_.meaning(start ? "jump from the start" : "jump"));
    }
  }

  [[nodiscard]] int ground_paper(Point cell) const {
    if (Ground(level_, &report_.rounds, cell).out_of_reach) return looks::unreached.terminal.paper;
    const Fixture* const cover = ground_fixture(cell);
    return cover == nullptr ? TerminalLook::floor_paper : look_of(cover->role).terminal.paper;
  }

  [[nodiscard]] const Fixture* ground_fixture(Point cell) const {
    for (const Fixture& fixture : level_.fixtures(cell)) {
      if (info_of(fixture.role).height == 0) return &fixture;
    }
    return nullptr;
  }

  void draw_ground() {
    for (const Look* look :
         {&outside_ring, &clutter, &look_of(BaseRole::rock), &look_of(BaseRole::wall)}) {
      grid_.meaning(std::string(look->name));  // These end the legend.
    }
    const Rect screen = view_.screen();
    for (int y = 0; y < screen.height; ++y) {
      for (int x = 0; x < screen.width; ++x) {
        CharacterGrid::Slot& slot = grid_[{x, y}] = ground({x, y});
        const auto symbol =
            view_.scaled() ? "" : symbol_at({view_.cells.x + x, view_.cells.y + y}, false);
        if (!symbol.empty() && last_ground_ != &looks::unreached)
          slot = {{symbol, slot.look.ink, slot.look.paper}, slot.meaning};
      }
    }
  }

  /// Sums up the block of cells behind one character, from a sample if the block is large.
  CharacterGrid::Slot ground(Point place) {
    const auto slot = [&](const Look& look, bool fills) -> CharacterGrid::Slot {
      if (std::exchange(last_ground_, &look) != &look) {
        const bool undecided = &look == &looks::unreached && report_.partial;
        last_meaning_ = grid_.meaning(undecided ? "undecided" : std::string(look.name));
      }
      return {look.terminal, last_meaning_, fills ? look.terminal.text : ""};
    };
    const Rect all = view_.cells;
    const Point first{all.x + place.x * view_.across, all.y + place.y * view_.down};
    if (!view_.scaled() && !level_.bounds().contains(first)) return slot(outside_ring, false);
    std::array<int, 3> terrains{};
    int unreached = 0;
    for (int y = first.y; y < std::min(first.y + view_.down, all.y + all.height);
         y += (view_.down / 8) | 1) {
      for (int x = first.x; x < std::min(first.x + view_.across, all.x + all.width);
           x += (view_.across / 8) | 1) {
        const Ground cell(level_, &report_.rounds, {x, y});
        ++terrains[static_cast<std::size_t>(cell.terrain)];
        unreached += cell.out_of_reach ? 1 : 0;
      }
    }
    const auto [floors, walls, rocks] = terrains;
    if (walls + rocks > 2 * floors)
      return slot(walls >= rocks ? look_of(BaseRole::wall) : look_of(BaseRole::rock), true);
    if (!level_.rules_at(first).empty()) {
      if (const OwnLook own(level_, first, cell_state(level_, {}, first)); own.look != nullptr) {
        const bool fills =
            own.look->glyph.layers[0].path == looks::square || own.look == &looks::shelf;
        return {terminal_look(own), grid_.meaning(own.name), fills ? terminal_look(own).text : ""};
      }
    }
    if (const Fixture* const cover = ground_fixture(first)) {
      const RoleRow& row = info_of(cover->role);
      CharacterGrid::Slot covered = slot(row.look, row.keys.empty() && !row.is_shunned);
      covered.look = covered.look.facing(cover->direction);
      if (!row.is_shunned) covered.look.paper = ground_paper(first);
      return covered;
    }
    if (2 * unreached > floors) return slot(looks::unreached, true);
    if (3 * (walls + rocks) > floors) return slot(clutter, false);
    const std::string_view symbol = view_.scaled() ? "" : symbol_at(first, false);
    if (level_.cost(first) == 1)
      return slot(symbol == "0" || (symbol == "1" && symbol_at(first, true).empty()) ? named_floor
                                                                                     : bare_floor,
                  false);
    CharacterGrid::Slot priced = slot(cost_digits, false);
    priced.look.text = priced.look.text.substr(
        static_cast<std::size_t>(std::min(std::lround(level_.cost(first)), 9L)), 1);
    return priced;
  }

  void draw_route() {
    const std::span<const Point> path = play_.path;
    const Rect screen = view_.screen();
    std::vector<Strokes> strokes(detail::area(screen));
    for (const Step& step : steps_of(play_)) {
      const Point from = view_.place(step.from);
      const Point to = view_.place(step.to);
      strokes[detail::index_in(screen, from)].add(from, to);
      strokes[detail::index_in(screen, to)].add(to, from);
    }
    const std::size_t broken = grid_.meaning(std::string(looks::broken_wall.name));
    const std::size_t route = grid_.meaning(std::string(looks::route.name), {route_look});
    for (const Point cell : path) {
      const Strokes& lines = strokes[detail::index_in(screen, view_.place(cell))];
      put(cell, {lines.text(), route_look.ink}, route);
      if (lines.goes_east()) grid_[view_.place(cell)].filler = route_look.text;
    }
    for (const Point cell : path) {
      if (level_.terrain(cell) == Terrain::wall) put(cell, looks::broken_wall.terminal, broken);
    }
    for (const Event& event : play_.events) {
      if (event.what == Event::What::jump && play_.is_leap(event)) put(event.at, landing);
    }
  }

  /// Whether the things on a scaled map would bury the route.
  [[nodiscard]] bool is_crowded() const {
    if (!view_.scaled()) return false;
    const std::size_t things = pieces_.size() + level_.items().size() + level_.doors().size() +
                               level_.loot().size() + level_.one_ways().size() +
                               level_.links().size();
    return things > detail::area(view_.screen()) / 8;
  }

  void draw_fixtures(const State& start) {
    for (const auto& [cell, fixture] : pieces_) draw_piece(cell, *fixture, start);
    for (const Point cell : block_ends(play_)) {
      const auto is_piece = [](const Fixture& fixture) { return info_of(fixture.role).height > 0; };
      if (std::ranges::none_of(level_.fixtures(cell), is_piece)) put(cell, moved_block);
    }
  }

  void draw_piece(Point cell, const Fixture& fixture, const State& start) {
    constexpr std::size_t distinct_hues = 7;
    // A rule that the input has no character for, such as the night, would hide the ground.
    if (symbol_at(cell, true) != symbol_at(cell, false)) return;
    const RoleRow& row = info_of(fixture.role);
    TerminalLook look = row.look.terminal;
    std::string meaning(row.look.name);
    for (const Role under : {Role::plate, Role::target}) {
      if (fixture.role != Role::block || !detail::has_role(level_, cell, under)) continue;
      look.text = covering_block_text;
      meaning = concat("block on a ", look_of(under).name);
    }
    if (flag_roles.has(row.role)) {
      const auto flag = static_cast<std::size_t>(fixture.flag);
      const bool on = flag < start.flags.size() ? start.flags[flag] : level_.flags()[flag].on;
      if (row.has_key("open") && on == fixture.open) {
        look.text = open_gate_text;
        meaning = "open " + meaning;
      }
      look.ink = flag_styles_[flag].hue.terminal;
      if (colour_ && flag_styles_.size() <= distinct_hues)
        meaning += concat(" (", level_.flags()[flag].name, ')');
    }
    put(cell, look, grid_.meaning(meaning));
    keep_symbol(cell);
  }

  void draw_things() {
    for (const OneWay& way : level_.one_ways())
      put(way.at, look_of(BaseRole::oneway), way.direction);
    for (const Link& link : level_.links()) put(link.to, look_of(BaseRole::link));
    for (const Link& link : level_.links()) {
      if (!link.forced) put(link.from, look_of(BaseRole::link));
    }
    for (const Link& link : level_.links()) {
      if (link.forced) put(link.from, looks::forced_link);
    }
    for (const Point loot : level_.loot()) put(loot, look_of(BaseRole::loot));

    std::vector<std::size_t> meanings(kind_styles_.size());
    for (const Kind kind : by_label(kind_styles_))
      meanings[static_cast<std::size_t>(kind)] = explain(kind);
    for (const Item& item : level_.items()) {
      put(item.at, key_look(item.kind), meanings[static_cast<std::size_t>(item.kind)]);
      keep_symbol(item.at);
    }
    for (const Door& door : level_.doors()) {
      if (!view_.cells.contains(door.at)) continue;
      if (const Lock lock = level_.lock(door.at); !detail::is_plain(lock)) {
        put(door.at, other_door, grid_.meaning("door for " + detail::lock_text(level_, lock)));
      } else {
        put(door.at, door_look(door.kind), meanings[static_cast<std::size_t>(door.kind)]);
      }
    }
  }

  /// The cells that the play changes, and the figures where they begin.
  void draw_own_things() {
    for (const auto& [cell, state] : last_states(play_)) {
      put(cell, changed_cell,
          grid_.meaning(concat(OwnLook(level_, cell, cell_state(level_, {}, cell)).name, ", then ",
                               OwnLook(level_, cell, state).name)));
    }
    const Figures cells = first_figures(loaded_);
    for (const Row& row : cells.empty() ? std::vector<Row>() : rows_of(loaded_, play_)) {
      for (const std::optional<Point> cell : row.figures) {
        if (cell && std::ranges::count(play_.path, *cell) == 0) put(*cell, looks::trail);
      }
    }
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const OwnLook own(level_.rules().figures[index]);
      if (const auto cell = cells[index]) put(*cell, terminal_look(own), grid_.meaning(own.name));
    }
  }

  [[nodiscard]] TerminalLook key_look(Kind kind) const {
    const KindStyle& style = kind_styles_[static_cast<std::size_t>(kind)];
    return style.key.size() == 1 ? TerminalLook{style.key, style.hue.terminal} : other_key;
  }
  [[nodiscard]] TerminalLook door_look(Kind kind) const {
    const KindStyle& style = kind_styles_[static_cast<std::size_t>(kind)];
    return style.key.size() == 1 ? TerminalLook{style.door, black, style.hue.terminal} : other_door;
  }

  /// The legend entry for a kind's keys and doors. Kinds that are their own letters share one.
  std::size_t explain(Kind kind) {
    if (kind == break_kind) return grid_.meaning("breaks");
    const std::string& name = level_.kinds()[static_cast<std::size_t>(kind)].name;
    const std::string& label = kind_styles_[static_cast<std::size_t>(kind)].key;
    if (is_counter(level_, kind)) return grid_.meaning(concat('"', name, '"'));
    if (label.size() > 1) return grid_.meaning("other keys and doors", {other_key, other_door});
    return grid_.meaning(name == label ? "a key and its door" : concat('"', name, '"'),
                         {key_look(kind), door_look(kind)});
  }

  const LoadedLevel& loaded_;
  const Level& level_;
  const Report& report_;
  const Play& play_ = report_.first_play();
  const Symbols* symbols_;  ///< In place of Keyway's own.
  TerminalView view_;
  bool colour_;
  CharacterGrid grid_;
  const Look* last_ground_ = nullptr;  ///< Ground comes in runs, which share one lookup.
  std::size_t last_meaning_ = 0;
  std::vector<std::pair<Point, const Fixture*>> pieces_ = standing_fixtures(level_);
  std::vector<KindStyle> kind_styles_ = kind_styles(level_);
  std::vector<KindStyle> flag_styles_ = flag_styles(level_);
};

}  // namespace

std::string text_map(const Subject& subject, const Report& report, const Terminal& terminal,
                     bool with_legend) {
  const Query& query = subject.loaded.query;
  const Stage stage(subject.loaded.level, query, report.first_play().path);
  const TerminalView view = choose_view(stage.bounds, report, terminal);
  MapDrawer drawer(subject, report, view, terminal.colour);
  const CharacterGrid& grid = drawer.draw(query, stage);
  const bool wide = terminal.colour && !view.scaled() && 2 * view.cells.width <= terminal.columns;
  if (!with_legend) return grid.rows(wide);
  return grid.rows(wide) + grid.legend(std::min(terminal.columns, 100)) +
         view_note(view, stage.bounds);
}

}  // namespace keyway::render
