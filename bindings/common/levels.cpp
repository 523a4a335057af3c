#include "common/levels.hpp"

#include <algorithm>
#include <utility>

#include "base/concat.hpp"
#include "contest/problems/case_reader.hpp"
#include "formats/common/files.hpp"
#include "keyway/error.hpp"
#include "model/size_limits.hpp"
#include "model/text/grid_reader.hpp"

namespace keyway::bindings {
namespace {

namespace fs = std::filesystem;
using detail::concat;

std::vector<SharedLevel> read_cases(const judge::Problem& problem, const formats::Source& source) {
  std::vector<judge::Case> cases;
  for (judge::CaseReader reader(problem, source.text, source.name); !reader.done();) {
    cases.push_back(reader.next());
  }
  if (cases.empty()) throw InputError(source.name, 0, 0, "this input has no cases");
  std::vector<SharedLevel> levels;
  levels.reserve(cases.size());
  for (judge::Case& test : cases) {
    levels.push_back(std::make_shared<render::Subject>(render::Subject{
        .loaded = {.level = test.level, .query = std::move(test.query), .file = source.name},
        .judge = render::JudgeCase{.problem = std::string(problem.name),
                                   .number = static_cast<int>(levels.size()) + 1,
                                   .count = static_cast<int>(cases.size()),
                                   .first_index = problem.first_index,
                                   .symbols{std::move(test.givens.cells), problem.ground()}}}));
  }
  return levels;
}

}  // namespace

FileSource source_of(const FileMap& files) {
  const auto normal = std::make_shared<std::map<fs::path, std::string>>();
  for (const auto& [name, bytes] : files) {
    normal->emplace(formats::path_from_utf8(name).lexically_normal(), bytes);
  }
  return {.read = [normal](const fs::path& file) -> std::optional<std::string> {
            const auto entry = normal->find(file);
            return entry == normal->end() ? std::nullopt : std::optional(entry->second);
          },
          .list =
              [normal](const fs::path& folder) {
                std::vector<fs::path> names;
                for (const auto& [file, bytes] : *normal) {
                  if ((folder / file.filename()).lexically_normal() == file) {
                    names.push_back(file.filename());
                  }
                }
                return names;
              }};
}

std::vector<SharedLevel> open_levels(std::string_view file, const OpenOptions& options) {
  const fs::path path = formats::path_from_utf8(file);
  if (const judge::Problem* problem = judge::find_problem(options.format)) {
    if (options.rules || !options.level.empty()) {
      throw InputError("a judge's input takes neither rules nor the name of a level");
    }
    return read_cases(*problem, formats::Files(options.files).open(path));
  }
  LoadOptions load{.format = options.format, .level = options.level, .files = options.files};
  if (options.rules) load.rules = formats::path_from_utf8(*options.rules);
  std::vector<SharedLevel> levels;
  for (LoadedLevel& loaded : load_levels(path, load)) {
    levels.push_back(
        std::make_shared<render::Subject>(render::Subject{.loaded = std::move(loaded)}));
  }
  return levels;
}

SharedLevel parse(std::string_view text, const std::optional<std::string>& rules,
                  const std::string& format) {
  FileMap files{{"<text>", std::string(text)}};
  OpenOptions options{.format = format};
  if (rules) {
    files["<rules>"] = *rules;
    options.rules = "<rules>";
  }
  options.files = source_of(files);
  const std::vector<SharedLevel> levels = open_levels("<text>", options);
  if (levels.size() > 1) {
    throw InputError("<text>", 0, 0,
                     concat("it holds ", levels.size(), " levels; load it as a file to get each"));
  }
  return levels.front();
}

Level terrain_level(int width, int height, std::span<const std::uint8_t> cells) {
  if (const auto fault = detail::size_fault(width, height)) throw InputError(*fault);
  const auto columns = static_cast<std::size_t>(width);
  if (cells.size() != columns * static_cast<std::size_t>(height)) {
    throw InputError(
        concat("a grid of ", width, " by ", height, " cannot have ", cells.size(), " cells"));
  }
  // The reader of text grids sorts a row with vector instructions, so the cells go in as digits.
  detail::GridReader reader({.floor = "0", .wall = "1", .rock = "2"}, width, height);
  std::string row(columns, '0');
  for (int y = 0; y < height; ++y, cells = cells.subspan(columns)) {
    std::transform(cells.begin(), cells.begin() + width, row.begin(),
                   [](std::uint8_t cell) { return static_cast<char>(cell + '0'); });
    if (const std::size_t x = reader.add_row(row); x != detail::GridReader::no_fault) {
      throw InputError(concat("the cell at ", x, ',', y, " is ", int{cells[x]},
                              ", and not 0 (floor), 1 (wall) or 2 (rock)"));
    }
  }
  return std::move(reader).finish();
}

SharedLevel relabelled(const Level& level, const render::Subject& like) {
  auto subject = std::make_shared<render::Subject>(render::Subject{.loaded = like.loaded});
  subject->loaded.level = level;
  if (subject->loaded.file.empty()) subject->loaded.file = "<level>";
  return subject;
}

std::optional<std::string> judge_output(std::string_view problem, std::string_view input,
                                        const Limits& limits) {
  const judge::Problem& row = judge::problem_named(problem);
  Solver solver;
  std::string output;
  int number = 0;
  for (judge::CaseReader reader(row, input, "<input>"); !reader.done();) {
    judge::Case test = reader.next();
    test.query.limits = limits;
    const auto answer = judge::judge_output(row, solver, std::move(test), ++number);
    if (!answer) return std::nullopt;
    output += *answer;
  }
  return output;
}

}  // namespace keyway::bindings
