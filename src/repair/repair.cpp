// Iterative deepening over sets of edits. Any repair of a faulty level must change one of the cells
// that its counterexample hangs on, so only edits of those are branched on.

#include "keyway/repair.hpp"

#include <algorithm>
#include <climits>
#include <map>
#include <new>
#include <set>
#include <utility>

#include "keyway/level_builder.hpp"
#include "repair/counterexamples.hpp"
#include "repair/edits.hpp"
#include "repair/groups.hpp"

namespace keyway {
namespace repairing {
namespace {

using Group = std::vector<Edit>;

/// The first edit of a group, standing for all.
Edit merged(const Group& group) {
  Edit edit = group.front();
  for (const Edit& other : std::span(group).subspan(1)) edit.also.push_back(other.at);
  return edit;
}

class Search {
 public:
  Search(LimitedSolver& solver, const Level& level, const Query& query,
         const RepairOptions& options, const Route& route, std::vector<Repair>& found)
      : solver_(solver),
        level_(level),
        query_(query),
        found_(found),
        lister_(level, options),
        counterexamples_(solver, query) {
    for (std::size_t step = 0; step < route.path.size(); ++step) {
      route_steps_.try_emplace(route.path[step], step);
    }
  }

  /// Finds repairs of `count` edits, given that fewer will not do. Returns false if every branch
  /// ran out of edits early, so that more will not do either.
  bool run(int count) {
    went_deep_ = false;
    extend(level_, count);
    return went_deep_;
  }

 private:
  void extend(const Level& level, int left) {
    constexpr std::uint64_t bytes_per_cell = 32;
    solver_.require_memory(bytes_per_cell * area(level.bounds()));
    const std::vector<Point> cells = counterexamples_.cells_to_change(level);
    solver_.require_memory(cells.size() * (lister_.kinds() + 1) * 2 * sizeof(Edit));
    std::vector<Edit> edits = lister_.list(level, cells);
    solver_.spend(4 * edits.size());
    if (left == 1) went_deep_ = true;
    if (left > 1) {
      branch(level, groups_of(level, std::move(edits)), left);
    } else if (is_reversible(level, query_)) {
      for (const Group& group : groups_of(level, std::move(edits))) {
        if (std::ranges::any_of(group, [&](const Edit& edit) { return is_done(edit); })) continue;
        if (is_repaired_by(level, group.front())) offer(merged(group));
      }
    } else {
      for (const Group& group : groups_of(level, std::move(edits))) try_each(level, group);
    }
  }

  void branch(const Level& level, const std::vector<Group>& groups, int left) {
    const bool reversible = is_reversible(level, query_);
    std::vector<EditKey> done_here;
    for (const Group& group : groups) {
      const bool as_one = reversible && group.front().what == Edit::What::add_item;
      const std::size_t found_before = found_.size();
      const Edit* searched = nullptr;
      for (const Edit& edit : group) {
        if (has_enough()) break;
        if (is_done(edit)) continue;
        // Once one of a group has a repair, the others would only give variations on it.
        if (found_.size() == found_before && !(as_one && searched != nullptr)) {
          chosen_.push_back(as_one && &edit == &group.front() ? merged(group) : edit);
          const Level next = edited(level, {&edit, 1});
          if (reversible && left == 2 && searched != nullptr) {
            try_beside(next, edit.at, searched->at);
          } else {
            extend(next, left - 1);
            searched = &edit;
          }
          chosen_.pop_back();
        }
        done_here.push_back(*done_.insert(key_of(edit)).first);
      }
    }
    for (const EditKey& key : done_here) done_.erase(key);
  }

  /// Two digs of one group differ only for a last edit on or beside either.
  void try_beside(const Level& level, Point dug, Point searched) {
    std::set<Point> near{dug, searched};
    for (const Point by : straight_offsets) near.insert({shifted(dug, by), shifted(searched, by)});
    std::vector<Point> cells(near.begin(), near.end());
    std::erase_if(cells, [&](Point cell) { return !level.bounds().contains(cell); });
    for (const Edit& edit : lister_.list(level, cells)) try_each(level, {edit});
  }

  void try_each(const Level& level, const Group& group) {
    Group passed;
    try {
      for (const Edit& edit : group) {
        if (!is_done(edit) && is_repaired_by(level, edit)) passed.push_back(edit);
      }
    } catch (const Stop&) {
      if (!passed.empty()) offer(merged(passed));
      throw;
    }
    if (!passed.empty()) offer(merged(passed));
  }

  bool is_repaired_by(const Level& level, const Edit& edit) {
    if (has_enough()) return false;
    solver_.spend(area(level.bounds()) / 64 + level.items().size() + level.doors().size());
    if (!counterexamples_.is_sound(edited(level, {&edit, 1}))) return false;
    // The count is settled now, and more repairs only give a better choice.
    if (!last_work_) last_work_ = 2 * solver_.work() + 40 * side_work(level);
    return true;
  }

  void offer(Edit last) {
    Repair repair{.edits = chosen_};
    for (Edit& edit : repair.edits) {
      std::erase(edit.also, last.at);
      for (const Edit& other : chosen_) std::erase(edit.also, other.at);
    }
    repair.edits.push_back(std::move(last));
    found_.push_back(std::move(repair));
  }

  [[nodiscard]] std::vector<Group> groups_of(const Level& level, std::vector<Edit> edits) const {
    return group_edits(level, query_, std::move(edits), route_steps_);
  }
  [[nodiscard]] bool is_done(const Edit& edit) const { return done_.contains(key_of(edit)); }
  [[nodiscard]] bool has_enough() const { return last_work_ && solver_.work() > *last_work_; }

  LimitedSolver& solver_;
  const Level& level_;
  const Query& query_;
  std::vector<Repair>& found_;
  EditLister lister_;
  Counterexamples counterexamples_;
  std::map<Point, std::size_t> route_steps_;
  std::vector<Edit> chosen_;
  std::set<EditKey> done_;  ///< Edits that an earlier branch has covered in every combination.
  std::optional<std::uint64_t> last_work_;
  bool went_deep_ = false;
};

/// Checks repairs of another level on this one, and then their other cells. Once one has passed,
/// that gets a fixed amount of work.
void keep_sound(LimitedSolver& solver, const Level& level, const Query& query,
                const std::vector<Repair>& candidates, std::vector<Repair>& kept) {
  std::uint64_t last_work = UINT64_MAX;
  const auto passes = [&](const std::vector<Edit>& edits) {
    return solver.work() <= last_work &&
           solver.ask(&Solver::check, edited(level, edits), query).passes();
  };
  std::vector<const Repair*> origins;
  for (const Repair& candidate : candidates) {
    if (!passes(candidate.edits)) continue;
    last_work = std::min(last_work, solver.work() + 20 * side_work(level));
    origins.push_back(&candidate);
    for (Edit& edit : kept.emplace_back(Repair{.edits = candidate.edits}).edits) edit.also.clear();
  }
  for (std::size_t repair = 0; repair < kept.size(); ++repair) {
    for (std::size_t edit = 0; edit < kept[repair].edits.size(); ++edit) {
      std::vector<Edit> variant = kept[repair].edits;
      for (const Point cell : origins[repair]->edits[edit].also) {
        variant[edit].at = cell;
        if (passes(variant)) kept[repair].edits[edit].also.push_back(cell);
      }
    }
  }
}

void find_repairs(LimitedSolver& solver, const Level& level, const Query& query,
                  const RepairOptions& options, Repairs& result) {
  const Check check = solver.ask(&Solver::check, level, query);
  result.engine = check.engine;
  result.notes = check.notes;
  if (check.status == Check::Status::invalid) {
    result.status = Repairs::Status::invalid;
    result.error = check.error;
    return;
  }
  if (check.passes()) {
    result.status = Repairs::Status::ok;
    result.edits = 0;
    return;
  }
  result.lower_bound = 1;
  // An engine that answers `check` need not answer the other questions.
  Query any_engine = query;
  any_engine.engine.clear();
  Route route;
  if (check.status != Check::Status::unsolvable) route = cheapest_route(solver, level, any_engine);
  if (route.status == Status::found) {
    result.steps = route.steps;
    result.cost = route.cost;
  }
  const auto deepen = [&](const Level& searched, std::vector<Repair>& found) {
    Search search(solver, searched, query, options, route, found);
    while (result.lower_bound <= options.edits) {
      const bool went_deep = search.run(result.lower_bound);
      if (!found.empty()) return;
      result.lower_bound =
          went_deep ? result.lower_bound + 1 : std::min(options.edits, INT_MAX - 1) + 1;
    }
  };
  const std::optional<Level> simpler = without_islands(level, query);
  if (simpler && solver.ask(&Solver::check, *simpler, any_engine).status == check.status) {
    std::vector<Repair> candidates;
    deepen(*simpler, candidates);
    rank(solver, *simpler, any_engine, route, candidates);
    keep_sound(solver, level, query, candidates, result.repairs);
  }
  if (result.repairs.empty()) deepen(level, result.repairs);
  rank(solver, level, any_engine, route, result.repairs);
  result.status = result.repairs.empty() ? Repairs::Status::none : Repairs::Status::repaired;
}

}  // namespace
}  // namespace repairing

Repairs repair(const Level& level, const Query& query, const RepairOptions& options) {
  Repairs result;
  if (options.edits < 0 || options.repairs == 0) {
    result.status = Repairs::Status::invalid;
    result.error = "the options must allow 0 or more edits, and 1 or more repairs";
    return result;
  }
  repairing::LimitedSolver solver(query.limits);
  try {
    Query verdict_only = query;
    verdict_only.details = false;
    verdict_only.minimize = Minimize::cost;
    verdict_only.nearest = verdict_only.needs = false;
    verdict_only.limits = {};
    const Level assumed =
        level.doubts().empty() ? level : LevelBuilder(level).set_doubts({}).build();
    repairing::find_repairs(solver, assumed, verdict_only, options, result);
  } catch (const repairing::Stop& stop) {
    result.limit = stop.limit;
    result.error = stop.error;
  } catch (const std::bad_alloc&) {
    result.limit = Limit::memory;
  }
  result.work = solver.work();
  if (!result.repairs.empty()) result.edits = result.lower_bound;
  result.repairs.resize(std::min(result.repairs.size(), options.repairs));
  detail::withhold_verdict(level, result);
  return result;
}

}  // namespace keyway
