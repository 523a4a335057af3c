// Questions, their answers, and plays.

#include "common/game.hpp"
#include "keyway/names.hpp"
#include "keyway/saved_state.hpp"
#include "module.hpp"
#include "searches.hpp"

namespace keyway::python {
namespace {

using bindings::Answer;
using bindings::Game;
using bindings::Question;
using bindings::question_named;

template <class Number>
nb::object unless_negative(Number number) {
  return number < 0 ? nb::none() : nb::cast(number);
}

nb::tuple route_numbers(const Answer& answer) {
  const auto& route = std::get<Route>(answer.result);
  return nb::make_tuple(unless_negative(route.steps), unless_negative(route.breaks),
                        unless_negative(route.cost), unless_negative(route.moves),
                        unless_negative(route.pushes));
}

nb::object path_of(nb::pointer_and_handle<Answer> self) {
  const std::vector<Point>& path = std::get<Route>(self.p->result).path;
  return array_over(reinterpret_cast<const std::int32_t*>(path.data()), path.size(), 2, self.h);
}

/// The top left cell, the numbers, and the costs or None.
nb::tuple map_of(nb::pointer_and_handle<Answer> self) {
  const auto* distances = std::get_if<Distances>(&self.p->result);
  const CellMap& map = distances ? distances->steps : std::get<Reach>(self.p->result).rounds;
  const auto [x, y, width, height] = map.values.empty() ? Rect{} : map.bounds;
  const bool has_costs = distances != nullptr && !distances->costs.empty();
  return nb::make_tuple(
      to_tuple({x, y}), array_over(map.values.data(), height, width, self.h),
      has_costs ? array_over(distances->costs.data(), height, width, self.h) : nb::none());
}

Answer repair_level(const NativeLevel& level, int edits, const std::vector<std::string>& only,
                    const nb::dict& keywords) {
  RepairOptions options{.edits = edits};
  for (const std::string& name : only) {
    options.only.push_back(bindings::value_named<Edit::What>("only", name));
  }
  return search(Question::repair, level.shared,
                query_of(level.loaded(), level.loaded().query, keywords, "repair"), options);
}

std::vector<Answer> check_levels(const std::vector<NativeLevel>& levels, int workers,
                                 const nb::dict& keywords) {
  std::vector<bindings::SharedLevel> shared;
  std::vector<Query> queries;
  for (const NativeLevel& level : levels) {
    shared.push_back(level.shared);
    queries.push_back(query_of(level.loaded(), level.loaded().query, keywords, "check_all"));
  }
  return check_all(shared, std::move(queries), workers);
}

void add_game(nb::module_& module) {
  nb::class_<Game>(module, "Game")
      .def(
          "__init__",
          [](Game* self, const NativeLevel& level, std::optional<std::string_view> saved,
             const nb::dict& keywords) {
            new (self)
                Game(level.shared, query_of(level.loaded(), level.loaded().query, keywords, "play"),
                     saved);
          },
          nb::arg(), nb::arg().none(), nb::arg())
      .def("won", &Game::won)
      .def("save", [](const Game& game) { return save_state(game.grid(), game.state); })
      .def("walkers",
           [](const Game& game) {
             nb::list cells;
             for (const Point cell : game.walkers()) cells.append(to_tuple(cell));
             return cells;
           })
      .def("held", &Game::held)
      .def("moves",
           [](const Game& game) {
             nb::list moves;
             for (const Move& move : legal_moves(game.grid(), game.state)) {
               moves.append(
                   nb::make_tuple(to_tuple(move.to), name_of(move.how), move.walker, move.jump));
             }
             return moves;
           })
      .def("apply",
           [](Game& game, nb::handle to, std::string_view how, int walker, int jump) {
             return game.apply({cell_of(to, "a move"), bindings::value_named<Move::How>("how", how),
                                walker, jump});
           })
      .def("ask", [](const Game& game, std::string_view method, const nb::dict& keywords) {
        auto [level, query] = bindings::in_play(
            game.level, game.state,
            query_of(game.level->loaded, game.query_from_here(question_named(method)), keywords,
                     method));
        return search(question_named(method), level, std::move(query));
      });
}

}  // namespace

void add_questions(nb::module_& module) {
  nb::class_<Answer>(module, "Answer")
      .def("status", &Answer::status)
      .def("json", &Answer::json)
      .def("svg", &Answer::svg, nb::call_guard<nb::gil_scoped_release>())
      .def("numbers", route_numbers)
      .def("path", path_of)
      .def("map", map_of);
  add_game(module);

  module.def("ask",
             [](const NativeLevel& level, std::string_view method, const nb::dict& keywords) {
               return search(question_named(method), level.shared,
                             query_of(level.loaded(), level.loaded().query, keywords, method));
             });
  module.def("repair", repair_level);
  module.def("check_all", check_levels);
  module.def("judge", [](std::string_view problem, const nb::bytes& input) {
    return judge(problem, {input.c_str(), input.size()});
  });
}

}  // namespace keyway::python
