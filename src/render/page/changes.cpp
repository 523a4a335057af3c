#include "render/page/changes.hpp"

#include <numeric>
#include <optional>
#include <utility>

#include "base/concat.hpp"
#include "base/points.hpp"
#include "keyway/play.hpp"
#include "model/level_data.hpp"

namespace keyway::render {

using Target = Change::Target;

ChangeMaker::ChangeMaker(const LoadedLevel& loaded, Drawing& drawing)
    : level_(loaded.level), drawing_(drawing) {
  std::size_t piece = drawing.first_door;
  for (const Door& door : level_.doors()) door_pieces_.emplace(door.id, piece++);
  add_counters(loaded.query);
}

void ChangeMaker::add_counters(const Query& query) {
  SpriteSheet& sprites = drawing_.sprites;
  std::vector<Pickup> pickups(level_.kinds().size());
  for (const Item& item : level_.items()) pickups[item.kind] = item.pickup;
  for (Kind kind = 0; kind < std::ssize(pickups); ++kind) {
    const bool counts = is_counter(level_, kind);
    counters_.push_back({sprites.item(kind, 1, pickups[kind]),
                         {key_title(level_, kind) + (counts ? " = " : " ×"), ""},
                         0,
                         counts});
  }
  for (const Holding& holding : query.held) {
    if (const auto kind = level_.find_kind(holding.kind)) counters_[*kind].value += holding.count;
  }
  const std::optional<std::int64_t> breaks = break_budget(query);
  counters_[break_kind].value = breaks.value_or(0);
  breaks_are_free_ = !breaks;

  counters_.push_back({sprites.plain(look_of(BaseRole::loot), Topic::things),
                       {"loot ", detail::concat(" of ", level_.loot().size())}});
  counters_.push_back({sprites.plain(looks::broken_wall, Topic::ground), {"", " broken"}});
  for (Flag flag = 0; flag < std::ssize(drawing_.flags); ++flag) {
    counters_.push_back({sprites.fixture({.role = Role::floor_switch, .flag = flag}, true),
                         {sprites.flag_name(flag) + " is on"},
                         drawing_.flags[flag] ? 1 : 0});
  }
}

void ChangeMaker::restart() {
  values_.clear();
  for (const Counter& counter : counters_) values_.push_back(counter.value);
  blocks_ = drawing_.blocks;
  spare_blocks_.resize(drawing_.first_figure - drawing_.first_spare);
  std::iota(spare_blocks_.begin(), spare_blocks_.end(), drawing_.first_spare);
  worn_.clear();
  events_ = 0;
}

void ChangeMaker::set(Target target, std::size_t index, std::size_t value) {
  changes_.push_back({target, index, static_cast<std::int64_t>(value)});
}

void ChangeMaker::add_to_counter(std::size_t counter, std::int64_t amount) {
  if (counter == break_kind && breaks_are_free_) return;
  changes_.push_back({Target::counter, counter, values_[counter] += amount});
}

void ChangeMaker::fade(std::size_t piece, std::string_view what) {
  const auto [entry, is_new] = faded_.try_emplace(drawing_.pieces[piece].sprite);
  if (is_new) entry->second = drawing_.sprites.faded(entry->first, what);
  set(Target::piece_sprite, piece, entry->second);
}

void ChangeMaker::retile(const Event& event) {
  auto& [wear, state] = worn_[event.at];
  if (event.what == Event::What::set_state) {
    state = event.count;
  } else {
    wear = event.what == Event::What::break_wall ? TileSet::Wear::broken : TileSet::Wear::used;
  }
  set(Target::tile, detail::index_in(drawing_.stage.bounds, event.at),
      drawing_.tiles.at(event.at, wear, state).tile);
}

/// Without a cell, it hides the piece.
void ChangeMaker::show(std::size_t piece, std::optional<Point> cell) {
  if (!cell) return changes_.push_back({Target::piece_sprite, piece, -1});
  set(Target::piece_cell, piece, detail::index_in(drawing_.stage.bounds, *cell));
  set(Target::piece_sprite, piece, drawing_.pieces[piece].sprite);
}

/// The piece last taken away is the next to be put down, so a block that moves is seen to.
void ChangeMaker::put_block(Point cell, bool there) {
  if (there && !spare_blocks_.empty()) {
    show(blocks_[cell] = spare_blocks_.back(), cell);
    spare_blocks_.pop_back();
  } else if (const auto block = blocks_.extract(cell)) {
    show(spare_blocks_.emplace_back(block.mapped()), std::nullopt);
  }
}

void ChangeMaker::pick_up(const Event& event) {
  if (event.what == Event::What::loot) {
    add_to_counter(loot_counter(), 1);
    for (const Point& cell : detail::things_at(level_.loot(), event.at)) {
      fade(drawing_.first_loot + (&cell - level_.loot().data()), "taken");
    }
    return;
  }
  add_to_counter(event.kind, event.count);
  for (const Item& item : detail::things_at(level_.items(), event.at)) {
    if (item.kind != event.kind) continue;
    fade(drawing_.first_item + (&item - level_.items().data()), "taken");
  }
}

void ChangeMaker::open(Point cell) {
  for (const Door& door : detail::things_at(level_.doors(), cell)) {
    const auto [first, end] = door_pieces_.equal_range(door.id);
    for (auto entry = first; entry != end; ++entry) fade(entry->second, "open");
  }
}

void ChangeMaker::set_flag(Flag flag, bool on) {
  set(Target::counter, flag_counter(flag), on ? 1 : 0);
  for (const auto& [fixture, sprite] : drawing_.fixture_sprites) {
    if (fixture.flag != flag || !flag_roles.has(fixture.role)) continue;
    set(Target::shown_as, sprite, drawing_.sprites.fixture(fixture, on == fixture.open));
  }
}

void ChangeMaker::follow(const Event& event) {
  for (const Amount& spent : spent_by(level_, event)) add_to_counter(spent.kind, -spent.count);
  switch (event.what) {
    case Event::What::pick_up:
    case Event::What::loot:
      pick_up(event);
      break;
    case Event::What::open:
      open(event.at);
      break;
    case Event::What::break_wall:
      add_to_counter(broken_counter(), 1);
      retile(event);
      break;
    case Event::What::set_flag:
      set_flag(event.flag, event.on);
      break;
    case Event::What::push:
      put_block(event.at, false);
      put_block(event.to, true);
      break;
    case Event::What::fill:
      put_block(event.at, false);
      [[fallthrough]];
    case Event::What::crumble:
    case Event::What::set_state:
      retile(event);
      break;
    case Event::What::set_count:
      add_to_counter(event.kind, event.count - values_[event.kind]);
      break;
    case Event::What::set_block:
      put_block(event.at, event.on);
      break;
    case Event::What::link:
    case Event::What::jump:
      break;
  }
}

std::vector<Change> ChangeMaker::changes_of(const Play& play, const Row& row) {
  while (events_ < row.events) follow(play.events[events_++]);
  for (std::size_t piece = drawing_.first_figure; const std::optional<Point> cell : row.figures)
    show(piece++, cell);
  return std::exchange(changes_, {});
}

}  // namespace keyway::render
