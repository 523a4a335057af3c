#include "repair/counterexamples.hpp"

#include <algorithm>
#include <utility>
#include <variant>

#include "repair/edits.hpp"

namespace keyway::repairing {
namespace {

constexpr std::size_t most_plays = 4;
/// A check that takes less costs no more than a replay would.
constexpr std::uint64_t work_worth_saving = 2000;

std::vector<Point> walker_cells(const State& state) {
  std::vector<Point> cells{state.at};
  cells.insert(cells.end(), state.others.begin(), state.others.end());
  return cells;
}

std::vector<Point> cells_where(Rect bounds, const auto& test) {
  std::vector<Point> cells;
  detail::for_each_cell(bounds, [&](Point cell) {
    if (test(cell)) cells.push_back(cell);
  });
  return cells;
}

bool carries_on(const Level& level, Point cell) {
  return has_role(level, cell, Role::ice) || has_role(level, cell, Role::conveyor) ||
         std::ranges::any_of(in_cell(level.links(), cell, &Link::from), &Link::forced);
}

/// The cells that the rules may look at for a move from any of `stands`, legal or not. Slides are
/// followed here, since no reach counts the cells of a fatal one, or of a block's.
std::vector<Point> cells_consulted(const Level& level, std::vector<Point> stands, bool has_blocks) {
  std::vector<Point> around(offsets.begin(),
                            offsets.begin() + (level.diagonals() == Diagonals::never ? 4 : 8));
  for (const Jump& jump : level.jumps()) around.push_back(jump.by);
  for (const Point by : straight_offsets) {
    if (has_blocks) around.push_back(shifted(by, by));
  }
  const Rect bounds = level.bounds();
  std::vector<bool> consulted(area(bounds));
  const auto consult = [&](Point cell) {
    if (!bounds.contains(cell) || consulted[index_in(bounds, cell)]) return;
    consulted[index_in(bounds, cell)] = true;
    if (carries_on(level, cell)) stands.push_back(cell);
  };
  while (!stands.empty()) {
    const Point cell = stands.back();
    stands.pop_back();
    consult(cell);
    for (const Point by : around) consult(shifted(cell, by));
    for (const Link& link : in_cell(level.links(), cell, &Link::from)) consult(link.to);
  }
  return cells_where(bounds, [&](Point cell) -> bool { return consulted[index_in(bounds, cell)]; });
}

}  // namespace

std::uint64_t side_work(const Level& level) { return 500'000 + 16 * area(level.bounds()); }

bool Counterexamples::is_sound(const Level& level) {
  if (known_loss(level)) return false;
  const Check verdict = solver_.ask(&Solver::check, level, query_);
  if (verdict.work >= work_worth_saving) learn(level, verdict);
  return verdict.passes();
}

std::vector<Point> Counterexamples::cells_to_change(const Level& level) {
  const Rect bounds = level.bounds();
  solver_.spend(area(bounds));
  const auto any_cell = [](Point /*cell*/) { return true; };
  const std::optional<Loss> loss = has_own_rules(level) ? std::nullopt : find_loss(level);
  if (!loss) return cells_where(bounds, any_cell);
  Query onward = query_from(loss->state);
  onward.details = true;
  const Reach reach = solver_.ask(&Solver::reach, level, onward, side_work(level));
  if (reach.status != Reach::Status::complete || reach.limit != Limit::none) {
    return cells_where(bounds, any_cell);
  }
  std::vector<Point> stands = cells_where(detail::with_ring(bounds), [&](Point cell) {
    return bounds.contains(cell) ? reach.rounds.at(cell) != CellMap::none : loss->state.outside;
  });
  stands.insert(stands.end(), loss->path.begin(), loss->path.end());
  const bool has_blocks = loss->state.blocks || !level.cells_with(Role::block).empty();
  return cells_consulted(level, std::move(stands), has_blocks);
}

/// An edit may change what the moves do, so nothing is assumed of them: the rules play them, and a
/// search judges where they end.
std::optional<Loss> Counterexamples::replay(const Level& level, const KnownPlay& play) {
  Replay begun = verify(level, query_, play.starts, play.walkers);
  if (!begun.legal || begun.meets_goal) return std::nullopt;
  solver_.spend(4 * play.moves.size());
  Loss loss{play.starts, std::move(begun.state)};
  for (const Move& move : play.moves) {
    const Applied applied = keyway::apply(level, loss.state, move);
    if (!applied.legal || meets_goal(level, query_, loss.state)) return std::nullopt;
    loss.path.insert(loss.path.end(), applied.path.begin(), applied.path.end());
  }
  const Winnable onward =
      solver_.ask(&Solver::can_win, level, query_from(loss.state), side_work(level));
  if (onward.status != Status::impossible) return std::nullopt;
  return loss;
}

std::optional<Loss> Counterexamples::known_loss(const Level& level) {
  for (auto play = plays_.begin(); play != plays_.end(); ++play) {
    if (std::optional<Loss> loss = replay(level, *play)) {
      std::rotate(plays_.begin(), play, play + 1);
      return loss;
    }
  }
  return std::nullopt;
}

std::optional<Loss> Counterexamples::find_loss(const Level& level) {
  if (!query_.blocked.empty()) return std::nullopt;
  if (std::optional<Loss> loss = known_loss(level)) return loss;
  const Check verdict = solver_.ask(&Solver::check, level, query_);
  if (verdict.status == Check::Status::softlock) {
    learn(level, verdict);
    return known_loss(level);
  }
  const std::optional<State> start = begin_play(level, query_);
  if (verdict.status != Check::Status::unsolvable || !start) return std::nullopt;
  return Loss{walker_cells(*start), *start};
}

void Counterexamples::learn(const Level& level, const Check& verdict) {
  // `apply` knows nothing of a query's blocked cells, and a play that is doomed is no softlock.
  if (verdict.status != Check::Status::softlock || !query_.blocked.empty() ||
      !level.rules().moves.empty())
    return;
  Query with_path = query_;
  with_path.details = true;
  // The path comes before the warnings, which the limit may cut short.
  const Check check =
      solver_.ask(&Solver::check, level, with_path, 2 * verdict.work + side_work(level) / 4);
  if (check.status != Check::Status::softlock || check.findings.empty()) return;
  Finding softlock = check.findings.front();
  Replay played = verify(level, query_, softlock.path, softlock.walkers);
  if (!played.legal) return;
  const std::size_t walkers = 1 + played.state.others.size();
  softlock.path.resize(walkers);
  softlock.walkers.resize(std::min(walkers, softlock.walkers.size()));
  if (plays_.size() == most_plays) plays_.pop_back();
  plays_.insert(plays_.begin(), {softlock.path, softlock.walkers, std::move(played.moves)});
}

Query Counterexamples::query_from(const State& state) const {
  Query query = query_;
  query.from = state;
  query.breaks.reset();
  query.held.clear();
  return query;
}

}  // namespace keyway::repairing
