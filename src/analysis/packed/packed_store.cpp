#include "analysis/packed/packed_store.hpp"

#include <bit>

#include "analysis/relaxed/relaxed_pushes.hpp"

namespace keyway::detail {

PackedStore::PackedStore(const Task& task, const SiteTable& sites, const StateLayout& layout,
                         Budget& budget)
    : task_(task),
      level_(task.data()),
      sites_(sites),
      layout_(layout),
      budget_(budget),
      has_costs_((task.features & (feature::costs | feature::extra_costs)) != 0),
      row_(layout.words, 0, budget),
      collected_(budget),
      positions_(1 + task.rest.others.size(), Point{}, budget),
      checkpoint_row_(budget) {
  for (const Item& item : level_.items) {
    if (task.requires_item(item)) {
      mark(mechanics::Items::mark_of(item.pickup), item.at);
    }
  }
  for (const Point loot : level_.loot) {
    if (task.collect_loot) mark(Mark::taken, loot);
  }
  collected_ = row_;
}

void PackedStore::reset(Point start) {
  const State& rest = task_.rest;
  std::ranges::fill(row_, 0);
  positions_[0] = start;
  std::ranges::copy(rest.others, positions_.begin() + 1);
  for (Kind kind = 0; kind < std::ssize(task_.held); ++kind) add_held(kind, task_.held[kind]);
  for (Flag flag = 0; flag < std::ssize(level_.flags); ++flag)
    set_flag(flag, task_.first_value(flag));
  for (const Point cell : rest.opened) {
    if (level_.bounds().contains(cell)) write(layout_.cells(Mark::opened), cell, true);
  }
  for (const Point cell : rest.used) {
    if (level_.bounds().contains(cell)) mark(Mark::used, cell);
  }
  for (const Point block : task_.blocks()) set_block(block, true);
  for (const auto& [cell, value] : rest.states) {
    if (contains(cell)) set_state(cell, site(cell), value);
  }
  write(layout_.ticks, static_cast<Word>(rest.moves) % layout_.period);
}

bool PackedStore::has_collected() const {
  for (std::size_t word = 0; word < row_.size(); ++word) {
    if ((collected_[word] & ~row_[word]) != 0) return false;
  }
  return true;
}

bool PackedStore::is_emptied(Point at) const {
  const State& rest = task_.rest;
  if (rest.taken.contains(at) || rest.touched.contains(at) || rest.broken.contains(at)) return true;
  if (!site(at).has(feature::items)) return false;
  if (unlisted_ != nullptr && !layout_.lists_cell(at) &&
      things_at(level_.items, at).size() + things_at(level_.loot, at).size() > 0)
    unlisted_->watch(at);
  return layout_.cells(Mark::taken).contains(row_.data(), sites_.cell(at)) ||
         layout_.cells(Mark::touched).contains(row_.data(), sites_.cell(at));
}

/// A cell that the layout does not track counts as emptied once its items would add nothing.
bool PackedStore::gives_nothing(Mark mark, Point at) const {
  return std::ranges::all_of(things_at(level_.items, at), [&](const Item& item) {
    return mechanics::Items::mark_of(item.pickup) != mark ||
           held(item.kind) >= layout_.held[item.kind].most;
  });
}

/// Brent's cycle detection: each step is compared with the last one whose number is a power of two.
bool PackedStore::has_looped(const Step& step) {
  budget_.spend();
  if (tally_.cost.straight > max_total_cost / 4 || tally_.cost.diagonal > max_total_cost / 4) {
    throw LimitReached{Limit::work};
  }
  if (std::has_single_bit(static_cast<Word>(tally_.steps))) {
    checkpoint_ = step;
    checkpoint_row_ = row_;
    return false;
  }
  return step.to == checkpoint_.to && step.from == checkpoint_.from &&
         step.how == checkpoint_.how && row_ == checkpoint_row_;
}

}  // namespace keyway::detail
