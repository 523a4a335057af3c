#include "rules/set_store.hpp"

#include <algorithm>
#include <array>

#include "model/task.hpp"

namespace keyway::detail {

SetStore::SetStore(const LevelData& level, State& state, Record& record,
                   std::span<const ExtraCost> extra_costs)
    : level_(level),
      state_(state),
      record_(record),
      extra_costs_(extra_costs),
      everywhere_(level.features() & level_wide) {
  while (state.flags.size() < level.flags.size()) {
    state.flags.push_back(level.flags[state.flags.size()].on);
  }
  if (!state.blocks && (!level.blocks.empty() || level.sets_blocks())) {
    state.blocks.emplace(level.blocks.begin(), level.blocks.end());
  }
  if (state.blocks) everywhere_ |= feature_of(Role::block);
}

Site SetStore::site(Point cell) const {
  if (!contains(cell)) return {.rock = true};
  Site site = site_at(level_, cell);
  site.features |= everywhere_;
  return site;
}

void SetStore::add_held(Kind kind, std::int64_t count) {
  if (kind >= std::ssize(state_.held)) state_.held.resize(kind + 1);
  state_.held[kind] = std::min(state_.held[kind], INT64_MAX / 2) + count;
}

void SetStore::set_block(Point cell, bool there) {
  if (there) {
    state_.blocks->insert(cell);
  } else {
    state_.blocks->erase(cell);
  }
}

std::set<Point>& SetStore::cells(Mark mark) const {
  constexpr std::array sets{&State::taken, &State::touched, &State::opened, &State::broken,
                            &State::used};
  return state_.*sets[static_cast<std::size_t>(mark)];
}

void SetStore::take_step(const Step& step) {
  if (!step.forced) arrivals_.clear();
  has_stepped_ = true;
  record_.path.push_back(step.to);
  const std::int64_t cost =
      step.from != step.to ? cost_of(level_, extra_costs_, step.to) : unit_cost;
  std::int64_t& total = step.is_diagonal() ? record_.cost.diagonal : record_.cost.straight;
  total = std::min(total, max_total_cost) + cost;

  if (step.how == Move::How::link) report({.at = step.to, .what = Event::What::link});
  if (step.how == Move::How::jump) {
    const std::optional<Kind> item = step.jump != nullptr ? step.jump->item : std::nullopt;
    report({.at = step.to,
            .what = Event::What::jump,
            .kind = item.value_or(break_kind),
            .count = item ? 1 : 0});
  }
}

void SetStore::report(Event event) {
  event.step = std::max<std::int64_t>(
      static_cast<std::int64_t>(record_.cells()) - (has_stepped_ ? 1 : 0), 0);
  record_.events.push_back(event);
}

bool SetStore::repeats(const Step& step, const Step& next) {
  const Point heading = step.is_walk() ? step.offset() : Point{};
  // A jump forces a link where a link does not, so the two are not the same arrival.
  if (step.how == Move::How::jump) return false;
  const State own =
      level_.program ? State{.held = state_.held, .blocks = state_.blocks, .states = state_.states}
                     : State{};
  return !arrivals_
              .emplace(std::array{step.to, heading, next.to}, marks_made_, state_.flags, own.held,
                       own.states, own.blocks)
              .second;
}

}  // namespace keyway::detail
