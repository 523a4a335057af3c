// Reading, and each kernel by itself, on maps of a million cells.

#include <benchmark/benchmark.h>

#include <algorithm>

#include "engines/waves/bit_route.hpp"
#include "maps.hpp"
#include "model/text/grid_reader.hpp"

namespace keyway::bench {
namespace {

using detail::VectorTarget;
using Kernel = detail::BitRoute::Kernel;

constexpr int side = 999;

Rows open_map() { return scatter(side, side, 0); }
Rows cluttered_map() { return scatter(side, side, 38); }
Rows maze_map() { return maze(side); }

bool can_run(benchmark::State& state, VectorTarget target) {
  if (target > detail::best_vector_target()) state.SkipWithError("not on this processor");
  return !state.error_occurred();
}

void read_rows(benchmark::State& state, VectorTarget target) {
  if (!can_run(state, target)) return;
  const Rows rows = cluttered_map();
  Level level;
  while (state.KeepRunning()) {
    detail::GridReader reader(detail::default_alphabet, side, side, target);
    for (const std::string& row : rows) benchmark::DoNotOptimize(reader.add_row(row));
    level = std::move(reader).finish();
  }
  std::int64_t walls = 0;
  for (const std::string& row : rows) walls += std::ranges::count(row, '#');
  if (detail::LevelAccess::data(level).planes.count_walls() != walls)
    state.SkipWithError("wrong answer");
  state.SetBytesProcessed(static_cast<std::int64_t>(state.iterations()) * side * side);
}
BENCHMARK_CAPTURE(read_rows, portable, VectorTarget::portable);
BENCHMARK_CAPTURE(read_rows, sse2, VectorTarget::sse2);
BENCHMARK_CAPTURE(read_rows, avx2, VectorTarget::avx2);

Query corner_to_corner(int breaks, bool path) {
  return {.from = Point{0, 0}, .to = Point{side - 1, side - 1}, .breaks = breaks, .details = path};
}

void check_route(benchmark::State& state, const Level& level, const Query& query,
                 const Route& route) {
  if (route.steps != plain_steps(level, {0, 0}, *query.to, *query.breaks) ||
      (query.details && !verify(level, query, route.path).meets_goal)) {
    state.SkipWithError("wrong answer");
  }
  state.counters["steps"] = static_cast<double>(route.steps);
}

void one_kernel(benchmark::State& state, Rows (*map)(), Kernel kernel, VectorTarget target) {
  if (!can_run(state, target)) return;
  const Level level = level_of(map());
  const Query query = corner_to_corner(static_cast<int>(state.range(0)), false);
  detail::Budget budget;
  detail::Task task;
  detail::prepare(level, query, detail::Question::route, task);
  detail::BitRoute search(budget, target);
  Route route;
  while (state.KeepRunning()) benchmark::DoNotOptimize(search.run(task, route = {}, kernel));
  check_route(state, level, query, route);
}

void by_budget(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgName("breaks")->Arg(1)->Arg(10)->Unit(benchmark::kMillisecond);
}
BENCHMARK_CAPTURE(one_kernel, waves_avx2_clutter, cluttered_map, Kernel::split_waves,
                  VectorTarget::avx2)
    ->Apply(by_budget);
BENCHMARK_CAPTURE(one_kernel, waves_portable_clutter, cluttered_map, Kernel::split_waves,
                  VectorTarget::portable)
    ->Apply(by_budget);
BENCHMARK_CAPTURE(one_kernel, cells_clutter, cluttered_map, Kernel::cells, VectorTarget::portable)
    ->Apply(by_budget);
BENCHMARK_CAPTURE(one_kernel, waves_avx2_maze, maze_map, Kernel::split_waves, VectorTarget::avx2)
    ->Apply(by_budget);
BENCHMARK_CAPTURE(one_kernel, cells_maze, maze_map, Kernel::cells, VectorTarget::portable)
    ->Apply(by_budget);

void route(benchmark::State& state, Rows (*map)()) {
  const Level level = level_of(map());
  const Query query = corner_to_corner(static_cast<int>(state.range(0)), state.range(1) != 0);
  Solver solver;
  Route found;
  while (state.KeepRunning()) found = solver.route(level, query);
  check_route(state, level, query, found);
}

void with_and_without_path(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgNames({"breaks", "path"})->Unit(benchmark::kMillisecond);
  for (const int breaks : {1, 10}) benchmark->Args({breaks, 0})->Args({breaks, 1});
}
BENCHMARK_CAPTURE(route, open, open_map)->Apply(with_and_without_path);
BENCHMARK_CAPTURE(route, clutter, cluttered_map)->Apply(with_and_without_path);
BENCHMARK_CAPTURE(route, maze, maze_map)->Apply(with_and_without_path);
BENCHMARK_CAPTURE(route, snake, [] { return snake(side); })->Apply(with_and_without_path);

void key_flood(benchmark::State& state, Rows (*map)()) {
  const Level level = level_of(with_things(map(), 3000));
  const Query query{.from = Outside{}, .details = false};
  Solver solver;
  Reach reach;
  while (state.KeepRunning()) reach = solver.reach(level, query);

  const Reach by_regions =
      solver.reach(level, {.from = Outside{}, .details = false, .engine = "regions"});
  if (reach.cells != by_regions.cells || reach.loot_reached != by_regions.loot_reached) {
    state.SkipWithError("wrong answer");
  }
  state.counters["cells"] = static_cast<double>(reach.cells);
}
BENCHMARK_CAPTURE(key_flood, clutter, cluttered_map)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(key_flood, maze, maze_map)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace keyway::bench
