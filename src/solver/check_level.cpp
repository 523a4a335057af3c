#include "solver/check_level.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "analysis/skippable_doors.hpp"
#include "analysis/sought.hpp"
#include "solver/expectations.hpp"
#include "solver/explain/warnings.hpp"
#include "solver/replay_answers.hpp"

namespace keyway::detail {
namespace {

/// Replays the softlock. Returns the state that it leaves.
State accept_softlock(const Task& task, Finding& softlock) {
  std::optional<State> lost = replay_softlock(task, softlock);
  if (!lost) throw InternalError{"the rules refuse the softlock that was found"};
  softlock.at = softlock.path.back();
  const auto door = things_at(task.data().doors, softlock.at);
  if (!door.empty() && task.data().kinds[door[0].kind].spent) softlock.kind = door[0].kind;
  return std::move(*lost);
}

void explain_softlock(const Inquiry& inquiry, const Task& task, const State& lost,
                      Finding& softlock) {
  if (softlock.endless) return;
  inquiry.budget().spend(softlock.path.size());
  const Task left = task_after(task, lost);
  ReachedThings(inquiry, left, effort_for_wording(task)).explain_loss(softlock);
}

bool is_needed_to_win(const Task& task, const Thing& thing) {
  if (thing.what == Thing::What::exit) return task.goals.size() == 1 && task.goals[0] == thing.at;
  return thing.what == Thing::What::loot ? task.collect_loot
                                         : task.requires_item({.kind = thing.kind});
}

/// A task in which a door is sealed by making it rock, for any engine.
class EditedLevel final : public SealedLevel {
 public:
  EditedLevel(const Inquiry& inquiry, const Task& task, bool has_walls)
      : inquiry_(inquiry), task_(task), level_(task.data()) {
    if (!has_walls) std::ranges::fill(level_.planes.wall, 0);
    set_sealed({}, false);
  }

  void set_sealed(const Door& door, bool sealed) override {
    LevelData edited = level_;
    for (const Door& part : level_.doors) {
      if (sealed && part.id == door.id) edited.planes.set(part.at, Terrain::rock);
    }
    put_things_in_order(edited);
    task_.move_to(LevelAccess::adopt(std::move(edited)));
  }

  bool can_win() override {
    Winnable winnable;
    inquiry_.ask(&Engine::can_win, task_, winnable);
    return winnable.status == Status::found;
  }

  void keep(Vec<Sought>& things, bool reached) override {
    const CellMap rounds = search_cells(inquiry_, task_, any_effort).rounds;
    std::erase_if(things, [&](const Sought& one) {
      return (round_of(rounds, one) != CellMap::none) != reached;
    });
  }

 private:
  const Inquiry& inquiry_;
  Task task_;
  LevelData level_;
};

void add_warnings(const Inquiry& inquiry, Task& task, Check& check) {
  Budget& budget = inquiry.budget();
  warn_of_unmatched_keys(task, budget, check.findings);
  warn_of_unmatched_flags(task, budget, check.findings);
  const bool is_unsolvable = check.status == Check::Status::unsolvable;
  // What a win needs is known to be reached. If that is all, a search could serve only the wording.
  const bool has_doubts = std::ranges::any_of(
      list_sought(task.data(), budget),
      [&](const Sought& one) { return is_unsolvable || !is_needed_to_win(task, one.thing); });
  if (has_doubts || is_unsolvable) {
    ReachedThings reached(inquiry, task, has_doubts ? any_effort : effort_for_wording(task));
    if (is_unsolvable) {
      Finding& error = check.findings[0];
      reached.explain_loss(error);
      if (!error.whole_goal) error.at = error.thing.at;
      error.kind = error.cause.kind;
    }
    warn_of_unreached(task, reached, budget, check.findings);
  }
  const LevelData& level = task.data();
  if (level.doors.empty() || task.supply(break_kind) == 0 || level.planes.count_walls() == 0) {
    return;
  }
  const std::string_view engine = check.engine;
  inquiry.attempt(check, [&] {
    if (inquiry.try_to_ask(&Engine::skippable_doors, task, check) != nullptr) return;
    EditedLevel without_breaks(inquiry, task, false);
    EditedLevel with_breaks(inquiry, task, true);
    warn_of_skippable_doors(task, without_breaks, with_breaks, budget, check);
  });
  check.engine = engine;
}

void find_verdict(const Inquiry& inquiry, Task& task, bool allows_softlocks, Check& check) {
  check.findings.clear();
  if (!allows_softlocks) return void(inquiry.ask(&Engine::check, task, check));
  Winnable winnable;
  check.engine = inquiry.ask(&Engine::can_win, task, winnable).name;
  check.status =
      winnable.status == Status::found ? Check::Status::winnable : Check::Status::unsolvable;
  if (winnable.status == Status::found) check.proved = Check::Proved::winnable;
}

/// Each of several stages first has a short turn, so that a hard one hides no failure of another.
void run_stages(const Inquiry& inquiry, std::vector<std::function<void()>>& stages, Check& check) {
  if (stages.size() > 1) {
    std::erase_if(stages, [&](const auto& stage) {
      bool is_done = true;
      inquiry.attempt(check, [&] { is_done = inquiry.budget().within(20'000'000, stage); });
      return is_done;
    });
  }
  for (const auto& stage : stages) inquiry.attempt(check, stage);
}

const Expectations no_expectations;

}  // namespace

void check_level(const Inquiry& inquiry, Task& task, const Query& query, Check& check) {
  const bool has_expectations =
      !query.expect.is_empty() && !std::holds_alternative<State>(query.from);
  if (const auto fault = has_expectations ? expectations_fault(task, query.expect) : std::nullopt) {
    check.status = Check::Status::invalid;
    check.error = *fault;
    return;
  }
  add_ring(task);
  // Memory can run out in the replay, and a path that was not replayed must not stay.
  Check verdict;
  std::vector<Finding> unmet;
  std::vector<std::function<void()>> stages{
      [&] { find_verdict(inquiry, task, query.expect.allows_softlocks, verdict); }};
  for (const auto& test :
       list_tests(inquiry, task, has_expectations ? query.expect : no_expectations)) {
    stages.emplace_back([&, test] {
      if (verdict.status == Check::Status::unsolvable ||
          (!task.details && (!unmet.empty() || verdict.status == Check::Status::softlock)))
        return;
      if (std::optional<Finding> finding = test()) unmet.push_back(std::move(*finding));
    });
  }
  run_stages(inquiry, stages, verdict);
  std::optional<State> lost;
  if (!verdict.findings.empty()) lost = accept_softlock(task, verdict.findings[0]);
  if (task.details && verdict.status == Check::Status::unsolvable) {
    const Point at = task.goals.empty() ? task.starts.front() : task.goals.front();
    verdict.findings.push_back({.type = Finding::Type::unsolvable, .at = at, .whole_goal = true});
  }
  check = std::move(verdict);
  const bool is_unsolvable = check.status == Check::Status::unsolvable;
  if (check.status == Check::Status::ok) check.proved = Check::Proved::sound;
  if (!unmet.empty() && !is_unsolvable && check.status != Check::Status::softlock)
    check.status = Check::Status::unmet;
  if (task.details && !is_unsolvable) std::ranges::move(unmet, std::back_inserter(check.findings));

  // A limit never lets a level pass, even if it cuts short only the warnings.
  const Check::Status status = check.status;
  if (check.passes()) check.status = Check::Status::unknown;
  if (check.limit != Limit::none) return;
  if (lost) explain_softlock(inquiry, task, *lost, check.findings[0]);
  if (task.details) add_warnings(inquiry, task, check);
  if (query.needs && !is_unsolvable) check.needs = find_needs(inquiry, task);
  if (check.limit == Limit::none) check.status = status;
}

}  // namespace keyway::detail
