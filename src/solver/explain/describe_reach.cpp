#include "solver/explain/describe_reach.hpp"

#include <cstdint>
#include <vector>

#include "solver/explain/explainer.hpp"

namespace keyway::detail {
namespace {

bool is_earlier(std::int32_t round, std::int32_t other) {
  return round != CellMap::none && (other == CellMap::none || round < other);
}

Round& round_at(Reach& reach, std::int32_t round) {
  if (round >= std::ssize(reach.order)) reach.order.resize(round + 1);
  return reach.order[round];
}

void add_doors(const LevelData& level, Reach& reach) {
  std::vector<const Door*> first_entered(level.door_count);
  for (const Door& door : level.doors) {
    const Door*& first = first_entered[door.id];
    const std::int32_t so_far = first == nullptr ? CellMap::none : reach.rounds.at(first->at);
    if (is_earlier(reach.rounds.at(door.at), so_far)) first = &door;
  }
  for (const Door* door : first_entered) {
    if (door != nullptr) round_at(reach, reach.rounds.at(door->at)).doors.push_back(*door);
  }
}

}  // namespace

void number_rounds(const Task& task, CellMap& rounds) {
  if (task.data().doors.empty() || rounds.values.empty()) return;
  Budget unlimited;
  const RelaxedGraph graph(task.data(), task.supply(break_kind) > 0, unlimited);
  const Vec<std::int32_t> numbers =
      flood_in_rounds(task, graph, cells_stood_on(graph, rounds, unlimited), unlimited);
  for (int y = rounds.bounds.y; y < rounds.bounds.y + rounds.bounds.height; ++y) {
    const Point first{rounds.bounds.x, y};
    std::copy_n(&numbers[graph.cell(first)], rounds.bounds.width,
                &rounds.values[index_in(rounds.bounds, first)]);
  }
}

void describe_reach(const Inquiry& inquiry, const Task& task, bool complete, Reach& reach) {
  // The lists are the result, so they are made whole whatever is left of the budget.
  Budget unlimited;
  Vec<Sought> things = list_sought(task.data(), unlimited);
  reach.order.clear();
  reach.unreached.clear();
  if (!reach.rounds.values.empty()) {
    round_at(reach, 0);
    add_doors(task.data(), reach);
  }
  std::size_t missed = 0;
  for (const Sought& sought : things) {
    const std::int32_t round =
        reach.rounds.values.empty() ? CellMap::none : round_of(reach.rounds, sought);
    if (round == CellMap::none) {
      things[missed++] = sought;
    } else {
      round_at(reach, round).things.push_back(sought.thing);
    }
  }
  things.resize(missed);
  reach.unreached.reserve(missed);
  for (const Sought& sought : things) reach.unreached.push_back({.thing = sought.thing});
  if (things.empty()) return;

  Explainer explainer(inquiry, task, reach.rounds, complete);
  for (std::size_t i = 0; i < missed; ++i) reach.unreached[i].cause = explainer.explain(things[i]);
}

}  // namespace keyway::detail
