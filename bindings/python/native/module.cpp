// keyway._native. The package's Python wraps it, and keyway/_native.pyi has its types.

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "app/app.hpp"
#include "keyway/version.hpp"

namespace keyway::python {
namespace {

namespace nb = nanobind;
using app::Answer;
using app::Game;
using formats::NodeType;

struct NativeLevel {
  app::SharedLevel shared;
};

template <class Number>
using Grid = nb::ndarray<const Number, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

std::string_view view_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

/// For text that comes from users' files, and so may not be UTF-8.
nb::str to_str(std::string_view text) {
  return nb::steal<nb::str>(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace"));
}

nb::tuple to_tuple(Point cell) { return nb::make_tuple(cell.x, cell.y); }

/// A Python value as the tree that the library reads. `name` is for its messages.
class Fields {
 public:
  Fields(nb::handle value, std::string_view name) { add(value, name); }
  [[nodiscard]] app::Field root() const { return {tree_.root()}; }

 private:
  void add(nb::handle value, std::string_view key) {
    PyObject* const object = value.ptr();
    if (value.is_none()) return tree_.add(NodeType::absent, key, {}, "");
    if (PyBool_Check(object))
      return tree_.add(NodeType::boolean, key, {}, object == Py_True ? "true" : "false");
    if (PyUnicode_Check(object))
      return tree_.add(NodeType::text, key, {}, nb::cast<std::string_view>(value));
    if (PyFloat_Check(object))
      return tree_.add(NodeType::real, key, {}, detail::spell_number(PyFloat_AsDouble(object)));
    if (std::int64_t small = 0; PyLong_Check(object))
      return tree_.add(NodeType::integer, key, {},
                       nb::try_cast(value, small) ? std::to_string(small) : nb::str(value).c_str());
    const bool is_plain = PyTuple_Check(object) || PyList_Check(object) || PyDict_Check(object);
    if (Grid<std::int32_t> cells;
        !is_plain && nb::try_cast(value, cells, false) && cells.shape(1) == 2)
      return tree_.add_numbers(key, {}, {cells.data(), cells.data() + cells.size()});
    if (!is_plain && nb::hasattr(value, "tolist")) return add(value.attr("tolist")(), key);
    if (!is_plain && !nb::isinstance<nb::iterable>(value))
      throw app::QueryError(
          detail::concat(key, " cannot be of the type ", nb::inst_name(value).c_str()), true);
    const bool is_table = is_plain ? PyDict_Check(object) : nb::hasattr(value, "keys");
    tree_.open(is_table ? NodeType::table : NodeType::list, key, {});
    for (const nb::handle each : value)
      is_table ? add(value[each], nb::str(each).c_str()) : add(each, key);
    tree_.close();
  }

  formats::Tree tree_{{}};
};

/// A read-only view of memory that `owner` keeps alive.
template <class Number>
nb::object array_over(const Number* data, std::size_t rows, std::size_t columns, nb::handle owner) {
  static const Number nothing{};
  return nb::cast(nb::ndarray<nb::numpy, const Number, nb::ndim<2>>(data ? data : &nothing,
                                                                    {rows, columns}, owner));
}

/// Python runs its signal handlers only when asked to, and only on its main thread.
class SignalWatch {
 public:
  void watch(Limits& limits) {
    limits.cancel = &stop;
    limits.on_progress = [this](const Progress& /*progress*/) { poll(); };
  }

  /// Without the GIL.
  void poll() {
    const nb::gil_scoped_acquire gil;
    if (raised_ || PyErr_CheckSignals() == 0) return;
    raised_.emplace();
    stop = true;
  }

  /// With the GIL.
  void rethrow() {
    if (raised_) throw nb::python_error(std::move(*raised_));
  }

  std::atomic<bool> stop = false;

 private:
  std::optional<nb::python_error> raised_;
};

/// Their scratch memory is kept from one query to the next. The GIL guards the list.
std::vector<Solver> idle_solvers;

app::Request request_of(std::string_view question, const app::SharedLevel& level, const Game* play,
                        nb::handle query) {
  return app::read_request(app::question_named(question), level, play,
                           Fields(query, "a query").root());
}

Solver take_solver() {
  if (idle_solvers.empty()) return {};
  Solver solver = std::move(idle_solvers.back());
  idle_solvers.pop_back();
  return solver;
}

/// Runs `search` so that other Python threads can run, and Ctrl-C stops it.
template <class Search>
auto interruptibly(Search search) {
  SignalWatch signals;
  auto result = [&] {
    const nb::gil_scoped_release no_gil;
    return search(signals);
  }();
  signals.rethrow();
  return result;
}

Answer ask(app::Request request) {
  Solver solver = take_solver();
  Answer answer = interruptibly([&](SignalWatch& signals) {
    signals.watch(request.query.limits);
    return app::ask(solver, std::move(request));
  });
  idle_solvers.push_back(std::move(solver));
  return answer;
}

std::vector<Answer> check_all(const std::vector<NativeLevel>& levels, std::size_t workers,
                              const nb::list& queries) {
  std::vector<Answer> answers(levels.size());
  for (std::size_t i = 0; i < levels.size(); ++i)
    answers[i].asked = request_of("check", levels[i].shared, nullptr, queries[i]);
  return interruptibly([&](SignalWatch& signals) {
    const auto check = [&](std::size_t index, Solver& solver) {
      if (index % 64 == 0) signals.poll();
      if (signals.stop) return;
      try {
        signals.watch(answers[index].asked.query.limits);
        answers[index] = app::ask(solver, std::move(answers[index].asked));
      } catch (const app::QueryError& error) {
        signals.stop = true;
        throw app::QueryError(detail::concat("levels[", index, "]: ", error.what()));
      }
    };
    app::run_in_parallel(levels.size(), workers, check, [&] { signals.poll(); });
    return std::move(answers);
  });
}

std::optional<std::string> judge(std::string_view problem, const nb::bytes& input) {
  return interruptibly([&, text = view_of(input)](SignalWatch& signals) {
    app::JudgeOptions options;
    signals.watch(options.limits);
    return app::judge_output(problem, text, options);
  });
}

/// Paths cross as bytes, since a name on disk need not be UTF-8. `read` is told of each file.
std::vector<NativeLevel> open_levels(const nb::bytes& path, const std::string& format,
                                     const std::optional<nb::bytes>& rules,
                                     const std::string& level, const std::optional<nb::dict>& files,
                                     const nb::callable& read) {
  app::OpenOptions options{{.format = format, .level = level}};
  if (rules) options.rules = app::path_from_utf8(view_of(*rules));
  app::FileMap contents;
  for (const auto [name, bytes] : files.value_or(nb::dict()))
    contents.emplace(view_of(nb::bytes(name)), view_of(nb::bytes(bytes)));
  if (files) options.files = app::source_of(contents);
  options.files.on_read = [&](const std::filesystem::path& file) {
    const std::u8string name = file.generic_u8string();
    read(nb::bytes(name.data(), name.size()));
  };
  std::vector<NativeLevel> levels;
  for (const auto& shared : app::open_levels(app::path_from_utf8(view_of(path)), options))
    levels.push_back({shared});
  return levels;
}

NativeLevel from_array(const Grid<std::uint8_t>& terrain, const Grid<double>& costs,
                       nb::handle edits) {
  const auto side = [&](std::size_t axis) {
    return static_cast<int>(std::min<std::size_t>(terrain.shape(axis), INT32_MAX));
  };
  LevelBuilder level = app::terrain_builder(side(1), side(0), {terrain.data(), terrain.size()},
                                            {costs.data(), costs.size()});
  return {app::relabelled(app::with_edits(std::move(level), Fields(edits, "edits").root()))};
}

void add_level(nb::module_& module) {
  using Self = const NativeLevel&;
  nb::class_<NativeLevel>(module, "Level")
      .def("json", [](Self self) { return app::json_of(*self.shared); })
      .def("things",
           [](Self self, std::string_view role) {
             return app::json_of(app::things_of(self.shared->loaded.level, role));
           })
      .def("terrain",
           [](Self self) {
             const std::string cells = app::terrain_of(self.shared->loaded.level);
             return nb::bytes(cells.data(), cells.size());
           })
      .def("picture",
           [](Self self, std::string_view format) {
             return to_str(app::picture_of(*self.shared, format));
           })
      .def("edited",
           [](Self self, nb::handle edits) {
             const Level level = app::with_edits(LevelBuilder(self.shared->loaded.level),
                                                 Fields(edits, "edits").root());
             return NativeLevel{app::relabelled(level, *self.shared)};
           })
      .def("ask",
           [](Self self, std::string_view question, nb::handle query) {
             return ask(request_of(question, self.shared, nullptr, query));
           })
      .def(
          "play",
          [](Self self, nb::handle query, const std::optional<std::string>& saved) {
            return Game(request_of("route", self.shared, nullptr, query), saved);
          },
          nb::arg(), nb::arg().none());
}

void add_game(nb::module_& module) {
  nb::class_<Game>(module, "Game")
      .def("json", app::json_of<Game>)
      .def("won", &Game::won)
      .def("held", &Game::held)
      .def("at", [](const Game& game) { return to_tuple(game.state.at); })
      .def("save", [](const Game& game) { return save_state(game.played, game.state); })
      .def("moves",
           [](const Game& game) {
             nb::list moves;
             for (const Move& move : legal_moves(game.played, game.state))
               moves.append(nb::make_tuple(
                   to_tuple(move.to), name_of(move.how), move.walker, move.jump, move.rule,
                   move.how == Move::How::own ? game.played.rules().moves[move.rule].name.c_str()
                                              : ""));
             return moves;
           })
      .def("apply",
           [](Game& game, nb::handle move) {
             return game.apply(app::read_move(Fields(move, "a move").root(), game));
           })
      .def("edit",
           [](Game& game, nb::handle edits) {
             game.edit(Fields(edits, "edits").root());
             return NativeLevel{game.begun.level};
           })
      .def("ask", [](const Game& game, std::string_view question, nb::handle query) {
        return ask(request_of(question, game.begun.level, &game, query));
      });
}

void add_answer(nb::module_& module) {
  using Self = nb::pointer_and_handle<Answer>;
  nb::class_<Answer>(module, "Answer")
      .def("status", [](const Answer& answer) { return answer.status(); })
      .def("json", [](const Answer& answer) { return answer.json(); })
      .def("picture", &Answer::picture, nb::call_guard<nb::gil_scoped_release>())
      .def("numbers",
           [](const Answer& answer) {
             const auto& route = std::get<Route>(answer.result);
             const auto known = [](auto number) {
               return number < 0 ? nb::none() : nb::cast(number);
             };
             return nb::make_tuple(known(route.steps), known(route.breaks), known(route.cost),
                                   known(route.moves), known(route.pushes));
           })
      .def("path",
           [](Self self) {
             const std::vector<Point>& path = std::get<Route>(self.p->result).path;
             return array_over(reinterpret_cast<const std::int32_t*>(path.data()), path.size(), 2,
                               self.h);
           })
      .def("map", [](Self self) {
        const CellMap& map = self.p->map();
        const std::span<const double> costs = self.p->costs();
        const auto [x, y, width, height] = map.values.empty() ? Rect{} : map.bounds;
        return nb::make_tuple(
            to_tuple({x, y}), array_over(map.values.data(), height, width, self.h),
            costs.empty() ? nb::none() : array_over(costs.data(), height, width, self.h));
      });
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  const auto raise = [](const char* module, const char* type, auto... arguments) {
    const nb::object error = nb::module_::import_(module).attr(type)(arguments...);
    PyErr_SetObject(error.type().ptr(), error.ptr());
  };
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    raise("keyway", "InputError", to_str(error.what()), to_str(error.file()), error.line(),
          error.column());
  } catch (const app::QueryError& error) {
    error.is_wrong_type ? raise("builtins", "TypeError", to_str(error.what()))
                        : raise("keyway", "QueryError", to_str(error.what()));
  }
}

}  // namespace

NB_MODULE(_native, module) {  // NOLINT: the macro's own code.
  nb::register_exception_translator(translate);
  module.attr("version") =
      nb::make_tuple(KEYWAY_VERSION_MAJOR, KEYWAY_VERSION_MINOR, KEYWAY_VERSION_PATCH);
  add_level(module);
  add_game(module);
  add_answer(module);
  const auto parse = [](const nb::bytes& text, const std::optional<std::string>& rules,
                        const std::string& format) {
    return NativeLevel{app::parse(view_of(text), rules, format)};
  };
  module.def("parse", parse, nb::arg(), nb::arg().none(), nb::arg());
  module.def("open", open_levels, nb::arg(), nb::arg(), nb::arg().none(), nb::arg(),
             nb::arg().none(), nb::arg());
  module.def("from_array", from_array);
  module.def("check_all", check_all);
  module.def("judge", judge);
}

}  // namespace keyway::python
