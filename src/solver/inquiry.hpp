#pragma once

#include <new>
#include <optional>
#include <string_view>

#include "analysis/simplify.hpp"
#include "solver/engines.hpp"

namespace keyway::detail {

/// The engine that the query forces cannot answer.
struct NoEngine {};

/// One query's searches: the main one, and those that explain its answer.
class Inquiry {
 public:
  Inquiry(Workspace& workspace, std::string_view forced) : workspace_(workspace), forced_(forced) {}

  [[nodiscard]] Workspace& workspace() const { return workspace_; }
  [[nodiscard]] Budget& budget() const { return workspace_.budget; }

  /// Simplifies the task, and asks each engine that supports it in turn, until one answers. Returns
  /// that engine, or null if none does.
  template <class Answer>
  const Engine* try_to_ask(Search<Answer> Engine::*question, Task& given, Answer& answer) const {
    std::optional<Task> simpler;
    if (forced_.empty() && Simplifier::may_gain(given))
      simpler = workspace_.kept<Simplifier>().simplify(given);
    Task& task = simpler ? *simpler : given;
    for (const Engine& engine : engines()) {
      if (engine.*question == nullptr || !task.uses_only(engine.supports)) continue;
      if (!forced_.empty() && (engine.name != forced_ || engine.effort > 0)) continue;
      if (!engine.is_whole_reach) add_ring(task);
      answer.engine = engine.name;
      bool has_answered = false;
      const auto search = [&] { has_answered = (engine.*question)(workspace_, task, answer); };
      const auto for_cells = static_cast<std::uint64_t>(
          engine.effort_per_cell * static_cast<double>(area(task.level.bounds())));
      engine.effort > 0 ? void(budget().within(engine.effort + for_cells, search)) : search();
      if (has_answered) return &engine;
    }
    return nullptr;
  }

  template <class Answer>
  const Engine& ask(Search<Answer> Engine::*question, Task& task, Answer& answer) const {
    if (const Engine* engine = try_to_ask(question, task, answer)) return *engine;
    answer.engine = {};
    throw NoEngine{};
  }

  /// Runs one stage of a search, and turns a limit into a value. Returns whether it finished.
  template <class Stage>
  bool attempt(Result& result, const Stage& stage) const {
    Limit limit = Limit::none;
    try {
      stage();
    } catch (const LimitReached& reached) {
      limit = reached.limit;
    } catch (const std::bad_alloc&) {
      limit = Limit::memory;
    }
    if (result.limit == Limit::none) result.limit = limit;
    result.work = budget().work();
    return limit == Limit::none;
  }

 private:
  Workspace& workspace_;
  std::string_view forced_;
};

}  // namespace keyway::detail
