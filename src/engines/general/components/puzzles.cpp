#include "engines/general/components/puzzles.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace keyway::detail::general {
namespace {

/// Enough for two blocks that roam a room of 200 cells.
constexpr std::uint64_t most_work = 30'000'000;

/// Whether the puzzle would surely take too long if its blocks went everywhere. In a track they do
/// not, so small puzzles are always tried.
bool is_hopeless(const PuzzleMap& map) {
  double work = static_cast<double>(map.size()) * map.environments();
  for (std::size_t block = 0; block < map.blocks.size(); ++block) {
    work *= static_cast<double>(map.size() - block) / static_cast<double>(block + 1);
  }
  return map.size() > 64 && work > most_work;
}

}  // namespace

Puzzles::Puzzles(const StateSpace& space, const Areas& areas,
                 const std::function<bool(Point)>& is_asked)
    : Puzzles(space.budget) {
  Budget& budget = space.budget;
  BitAllocator bits;
  unsigned used = 0;
  for (PuzzleMap& map : map_puzzles(space)) {
    if (is_hopeless(map) || !budget.within(most_work, [&] {
          puzzles_.emplace_back(std::move(map), is_asked, budget);
        })) {
      continue;
    }
    const Id last_class = puzzles_.back().classes() - 1;
    const auto width = static_cast<unsigned>(std::bit_width(last_class));
    if (used + width > 32) {
      puzzles_.pop_back();
      continue;
    }
    used += width;
    fields_.push_back(bits.field(last_class));
  }
  inside_ = filled<std::uint8_t>(areas.size(), 0, budget);
  ports_.fill(areas.size(), [&](const auto& add) {
    for (Id puzzle = 0; puzzle < size(); ++puzzle) {
      const PuzzleMap& map = puzzles_[puzzle].map();
      for (Id spot = 0; spot < map.size(); ++spot) {
        const Id area = areas.of(space.sites.cell(map.spots[spot].at));
        if (spot >= map.ports || map.spots[spot].takes_blocks) inside_[area] = 1;
        if (spot < map.ports) add(area, Port{puzzle, spot});
      }
    }
  });
}

void Puzzles::hide_blocks(Game& game) const {
  for (const Puzzle& puzzle : puzzles_) {
    for (const Id spot : puzzle.map().blocks) {
      if (std::ranges::count(puzzle.map().watched, spot) > 0) continue;
      game.set_block(puzzle.map().spots[spot].at, false);
    }
  }
  if (!empty()) game.derive();
}

bool Puzzles::arrive(Game& game, Id puzzle, Puzzle::Entrance entrance) const {
  const PuzzleMap& map = puzzles_[puzzle].map();
  // The game has room for only so many blocks, so they go before they come.
  for (const bool there : {false, true}) {
    for (std::size_t index = 0; index < map.watched.size(); ++index) {
      if (((entrance.covered >> index & 1) != 0) != there) continue;
      game.set_block(map.spots[map.watched[index]].at, there);
    }
  }
  const Point port = map.spots[entrance.port].at;
  game.place(0, port);
  if (!map.watched.empty()) game.derive();
  // The puzzle has seen to the step's direction, and a link has none.
  return game.arrive_on(port) == Outcome::at_rest;
}

}  // namespace keyway::detail::general
