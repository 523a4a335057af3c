#include "keyway/solver.hpp"

#include <optional>
#include <string>
#include <utility>

#include "base/concat.hpp"
#include "rules/replay.hpp"
#include "solver/check_level.hpp"
#include "solver/explain/describe_reach.hpp"
#include "solver/find_route.hpp"

namespace keyway {

using detail::concat;
using detail::Engine;
using detail::Inquiry;
using detail::Question;
using detail::Task;

namespace {

std::optional<std::string> prepare_task(const Level& level, const Query& query, Question question,
                                        Task& task) {
  if (auto fault = detail::prepare(level, query, question, task)) return fault;
  if (task.starts.empty() || (task.features & detail::feature::any_role) == 0) return std::nullopt;
  return detail::obstruction_fault(task.data(), task.state_at(task.starts[0]));
}

void note_what_is_unused(const Level& level, const Query& query, Question question,
                         Result& result) {
  const auto note_if = [&](bool unused, std::string_view field, std::string_view why) {
    if (unused) result.notes.push_back(concat('`', field, "` is not used: ", why));
  };
  const bool route = question == Question::route;
  const bool map = question == Question::distances;
  note_if(!route && query.minimize != Minimize::cost, "minimize", "it is for routes");
  note_if(!route && query.nearest, "nearest", "it is for routes");
  note_if(!map && query.radius, "radius", "it is for distances");
  note_if(!route && !map && !query.extra_costs.empty(), "extra_costs", "costs do not matter here");
  note_if(map && query.collect != Collect::none, "collect", "a map's walker picks nothing up");
  note_if(map && std::holds_alternative<Point>(query.from), "from",
          "a map leads from every cell to the goal, and a start only adds the items on that cell");
  if (std::holds_alternative<State>(query.from)) {
    note_if(query.breaks.has_value(), "breaks", "a state has its own");
    note_if(!query.held.empty(), "held", "a state has its own");
    return;
  }
  for (const Holding& item : query.held) {
    if (level.find_kind(item.kind)) continue;
    result.notes.push_back(concat("`", item.kind, "` is held, but the level has no such kind"));
  }
}

}  // namespace

struct Solver::Scratch {
  detail::Workspace workspace;
  Task task;

  template <class Answer, class Search>
  Answer answer(const Level& level, const Query& query, Question question, Search search) {
    using Verdict = decltype(Answer::status);
    // What earlier queries left must not crowd this one out.
    if (workspace.budget.memory() > query.limits.memory_bytes / 4) workspace.release();
    workspace.budget.start(query.limits);
    ++workspace.queries;
    const Inquiry inquiry(workspace, query.engine);
    Answer result;
    const auto refuse = [&](Verdict status, std::string_view error) {
      const std::string_view engine = result.engine;
      result = {};
      result.engine = engine;
      result.status = status;
      result.error = error;
    };
    inquiry.attempt(result, [&] {
      try {
        if (auto fault = prepare_task(level, query, question, task)) {
          refuse(Verdict::invalid, *fault);
        } else {
          search(inquiry, result);
        }
      } catch (const detail::NoEngine&) {
        refuse(Verdict::invalid, concat("no engine named `", query.engine, "` answers this"));
      } catch (const detail::InternalError& error) {
        refuse(Verdict::unknown, concat("internal error: ", error.what, "; please report it"));
      }
      note_what_is_unused(level, query, question, result);
    });
    task.level = {};
    detail::withhold_verdict(level, result);
    return result;
  }
};

Solver::Solver() : scratch_(std::make_unique<Scratch>()) {}
Solver::Solver(Solver&&) noexcept = default;
Solver& Solver::operator=(Solver&&) noexcept = default;
Solver::~Solver() = default;

Route Solver::route(const Level& level, const Query& query) {
  Task& task = scratch_->task;
  const auto search = [&](const Inquiry& inquiry, Route& route) {
    // Memory can run out in the replay, and a path that was not replayed must not stay.
    Route found;
    detail::find_route(inquiry, task, found);
    route = std::move(found);
    // Without blocks, the engine bounded the cost in place of the pushes.
    if (query.minimize == Minimize::pushes && task.minimize != query.minimize)
      route.lower_bound = 0;
    if (query.nearest && route.status == Status::impossible && !task.goals.empty()) {
      detail::approach_goal(inquiry, task, route);
    }
  };
  return scratch_->answer<Route>(level, query, Question::route, search);
}

Reach Solver::reach(const Level& level, const Query& query) {
  Task& task = scratch_->task;
  const auto search = [&](const Inquiry& inquiry, Reach& reach) {
    reach.loot_total = std::ssize(task.level.loot());
    bool has_rounds = false;
    const bool complete = inquiry.attempt(
        reach, [&] { has_rounds = inquiry.ask(&Engine::reach, task, reach).is_whole_reach; });
    if (task.details) {
      detail::add_ring(task);
      if (!has_rounds) detail::number_rounds(task, reach.rounds);
      detail::describe_reach(inquiry, task, complete, reach);
    }
    if (complete) reach.status = Reach::Status::complete;
  };
  return scratch_->answer<Reach>(level, query, Question::reach, search);
}

Check Solver::check(const Level& level, const Query& query) {
  Task& task = scratch_->task;
  const auto search = [&](const Inquiry& inquiry, Check& check) {
    detail::check_level(inquiry, task, query, check);
  };
  return scratch_->answer<Check>(level, query, Question::check, search);
}

Winnable Solver::can_win(const Level& level, const Query& query) {
  const auto search = [&](const Inquiry& inquiry, Winnable& winnable) {
    inquiry.ask(&Engine::can_win, scratch_->task, winnable);
  };
  return scratch_->answer<Winnable>(level, query, Question::check, search);
}

Distances Solver::distances(const Level& level, const Query& query) {
  Task& task = scratch_->task;
  const auto search = [&](const Inquiry& inquiry, Distances& distances) {
    detail::add_ring(task);
    task.starts.clear();
    inquiry.ask(&Engine::distances, task, distances);
    distances.status = Status::found;
  };
  return scratch_->answer<Distances>(level, query, Question::distances, search);
}

double Distances::cost(Point cell) const {
  const std::int32_t count = steps.at(cell);
  if (count == CellMap::none || costs.empty()) return count;
  return costs[detail::index_in(steps.bounds, cell)];
}

}  // namespace keyway
