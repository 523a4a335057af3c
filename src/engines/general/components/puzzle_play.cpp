#include "engines/general/components/puzzle_play.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace keyway::detail::general {

PuzzlePlay::PuzzlePlay(PuzzleMap map, Budget& budget)
    : map_(std::move(map)),
      arrangements_(budget),
      contents_(map_.size(), nothing, budget),
      entries_(budget),
      changed_(budget) {
  for (const Id spot : map_.blocks) changed_.push_back(entry(spot, block));
  for (Id spot = 0; spot < map_.size(); ++spot) {
    if (map_.spots[spot].is_pit) changed_.push_back(entry(spot, hole));
  }
  std::ranges::sort(changed_);
  arrangements_.intern(changed_);
}

void PuzzlePlay::load(Id arrangement) {
  if (std::exchange(loaded_, arrangement) == arrangement) return;
  for (const Word one : entries_) contents_[one >> 2] = nothing;
  entries_.assign(arrangements_[arrangement].begin(), arrangements_[arrangement].end());
  pressed_ = 0;
  for (const Word one : entries_) {
    contents_[one >> 2] = static_cast<Content>(one & 3);
    if ((one & 3) == block) pressed_ |= map_.spots[one >> 2].presses;
  }
}

Id PuzzlePlay::unfinished() const {
  const auto holes = std::ranges::count_if(entries_, [](Word one) { return (one & 3) == hole; });
  return static_cast<Id>(holes + std::ssize(map_.watched) - std::popcount(covered()));
}

Word PuzzlePlay::covered() const {
  Word covered = 0;
  for (std::size_t index = 0; index < map_.watched.size(); ++index) {
    if (contents_[map_.watched[index]] == block) covered |= Word{1} << index;
  }
  return covered;
}

std::optional<PuzzlePlay::Place> PuzzlePlay::step(Id environment, Id from, Direction direction) {
  const Word on = environment | pressed_ | map_.spots[from].presses;
  const auto open_spot_after = [&](Id spot) {
    const Id next = map_.spots[spot].next[static_cast<std::size_t>(direction)];
    if (next == no_id) return no_id;
    const PuzzleMap::Spot& there = map_.spots[next];
    return (there.needs_on & ~on) == 0 && (there.needs_off & on) == 0 ? next : no_id;
  };
  const Id to = open_spot_after(from);
  if (to == no_id || contents_[to] == hole) return std::nullopt;
  if (contents_[to] == nothing) return Place{loaded_, to};
  const Id end = open_spot_after(to);
  if (end == no_id || !map_.spots[end].takes_blocks || contents_[end] == block) return std::nullopt;
  changed_ = entries_;
  std::erase(changed_, entry(to, block));
  if (std::erase(changed_, entry(end, hole)) == 0) {
    changed_.insert(std::ranges::lower_bound(changed_, entry(end, block)), entry(end, block));
  }
  return Place{arrangements_.intern(changed_).id, to};
}

}  // namespace keyway::detail::general
