#include "cli/subjects.hpp"

#include <algorithm>
#include <climits>
#include <span>

#include "base/concat.hpp"
#include "base/numbers.hpp"
#include "contest/problems/problem.hpp"
#include "formats/load/format.hpp"
#include "formats/load/load.hpp"
#include "keyway/level_builder.hpp"
#include "keyway/play.hpp"
#include "model/text/escape.hpp"
#include "model/text/paths.hpp"
#include "model/text/text.hpp"
#include "os/input_file.hpp"
#include "os/output_file.hpp"

namespace keyway::cli {
namespace {

using detail::concat;

[[noreturn]] void refuse_kind(const Level& level, std::string_view name) {
  constexpr std::size_t most_named = 30;
  std::string kinds;
  for (std::size_t kind = 1; kind < std::min(level.kinds().size(), most_named); ++kind) {
    kinds += concat(kind == 1 ? "" : ", ", level.kinds()[kind].name);
  }
  throw InputError(detail::safe_text(concat("no kind of item is named `", name, "`; the level has ",
                                            kinds.empty() ? "none" : kinds)));
}

/// Whether `word` means one key for each letter. Beside longer names, a word that is not all made
/// of the level's kinds is more likely a misspelling.
bool is_letter_list(const Level& level, std::string_view word) {
  const auto is_letter = [](char byte) { return byte >= 'a' && byte <= 'z'; };
  const auto is_kind = [&](char byte) { return level.find_kind({&byte, 1}).has_value(); };
  const auto is_short = [](const ItemKind& kind) { return kind.name.size() == 1; };
  if (std::all_of(word.begin(), word.end(), is_kind)) return true;
  return std::all_of(word.begin(), word.end(), is_letter) &&
         std::all_of(level.kinds().begin() + 1, level.kinds().end(), is_short);
}

/// One entry of `--keys`: `red`, `red=3` or `abc`.
void add_keys(const Level& level, std::string_view entry, std::vector<Holding>& held) {
  const std::string shown = concat('`', detail::safe_text(entry), '`');
  int count = 1;
  const std::size_t equals = entry.rfind('=');
  if (equals != std::string_view::npos && !level.find_kind(entry)) {
    count = detail::parse_number<int>(detail::trim(entry.substr(equals + 1))).value_or(-1);
    if (count < 0)
      throw InputError(concat(shown, " needs a count from 0 to ", INT_MAX, ", as in red=3"));
    entry = detail::trim(entry.substr(0, equals));
    if (entry.empty()) throw InputError(shown + " needs a kind before its count, as in red=3");
  }
  if (level.find_kind(entry)) {
    held.push_back({std::string(entry), count});
    return;
  }
  if (!is_letter_list(level, entry)) refuse_kind(level, entry);
  for (const char letter : entry) held.push_back({std::string(1, letter), count});
}

std::vector<Holding> parse_keys(const Level& level, std::string_view list) {
  if (level.find_kind(list)) return {{std::string(list), 1}};
  std::vector<Holding> held;
  list = detail::trim(list);
  for (std::size_t begin = 0; begin < list.size();) {
    const std::size_t end = std::min(list.find(',', begin), list.size());
    const std::string_view entry = detail::trim(list.substr(begin, end - begin));
    // A script's "$A,$B" may leave an entry empty.
    if (!entry.empty()) add_keys(level, entry, held);
    begin = end + 1;
  }
  return held;
}

/// Runs `read`, and blames its error on the file and the flag.
template <class Read>
auto read_flag(const LoadedLevel& loaded, std::string_view flag, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(loaded.file, 0, 0, concat(flag, ": ", error.cause()));
  }
}

void apply_diagonals(const LevelOptions& options, LoadedLevel& loaded) {
  if (!options.diagonals && !options.diagonal_cost) return;
  LevelBuilder builder(loaded.level);
  if (options.diagonals) builder.set_diagonals(*options.diagonals);
  if (options.diagonal_cost) builder.set_diagonal_cost(*options.diagonal_cost);
  loaded.level = builder.build();
  if (options.diagonal_cost && loaded.level.diagonals() == Diagonals::never) {
    loaded.warnings.push_back(loaded.file + ": --diagonal-cost has no effect without --diagonals");
  }
}

std::string_view remedy(const LoadedLevel& loaded, std::string_view error) {
  const Query& query = loaded.query;
  if (!begin_play(loaded.level, query)) {
    return loaded.level.starts().size() > 1
               ? "; give --from X,Y, or --from all for a walker on each"
               : "; give --from X,Y or --from outside";
  }
  if (error.find("goal") == std::string_view::npos) return {};
  return query.to ? "; give another cell with --to X,Y"
                  : "; give --to X,Y or --collect keys|loot|all";
}

}  // namespace

void check_format(const LevelOptions& options) {
  if (options.rules == "") throw InputError("--rules is empty; name a file, or leave it out");
  if (judge::find_problem(options.format) != nullptr) {
    if (options.rules) throw InputError("--rules does not go with a judge problem's format");
    if (!options.level.empty())
      throw InputError("a judge's input has cases: use --case, not --level");
    return;
  }
  if (options.case_number) throw InputError("--case needs a judge problem as the --format");
  if (options.format.empty() || std::ranges::count(formats::format_names, options.format) > 0)
    return;
  std::string names;
  for (const std::string_view format : formats::format_names) names += concat(format, ", ");
  names += "or a judge problem:";
  for (const judge::Problem& problem : judge::problems()) names += concat(' ', problem.name);
  throw InputError(
      concat("--format: there is no `", detail::safe_text(options.format), "`; use ", names));
}

LoadOptions load_options(const LevelOptions& options) {
  LoadOptions load{
      .format = options.format, .level = options.level, .files = {.on_read = os::protect_file}};
  if (options.rules) load.rules = detail::path_from_utf8(*options.rules);
  return load;
}

std::vector<render::Subject> load_subjects(const std::filesystem::path& file,
                                           const LevelOptions& options) {
  const os::InputFile input(file);
  std::vector<render::Subject> subjects;
  if (const judge::Problem* problem = judge::find_problem(options.format)) {
    const int number = options.case_number.value_or(1);
    auto [picked, count] = judge::read_case(*problem, input.bytes(), input.name(), number);
    subjects.push_back(
        {.loaded = {.level = picked.level, .query = std::move(picked.query), .file = input.name()},
         .judge = render::JudgeCase{.problem = std::string(problem->name),
                                    .number = number,
                                    .count = count,
                                    .first_index = problem->first_index,
                                    .symbols{std::move(picked.givens.cells), problem->ground()}}});
    return subjects;
  }
  for (LoadedLevel& loaded :
       formats::load_source(formats::decode(file, input.bytes()), load_options(options))) {
    subjects.push_back({.loaded = std::move(loaded)});
  }
  return subjects;
}

void require_one_level(const std::vector<render::Subject>& subjects, std::string_view need) {
  if (subjects.size() == 1) return;
  constexpr std::size_t most_named = 12;
  std::string names;
  for (std::size_t i = 0; i < std::min(subjects.size(), most_named); ++i)
    names += concat(i == 0 ? "" : ", ", subjects[i].loaded.name);
  throw InputError(concat(need, " one level; pick one with --level: ", detail::safe_text(names),
                          subjects.size() > most_named ? ", ..." : ""));
}

void apply_flags(const LevelOptions& options, LoadedLevel& loaded) {
  Query& query = loaded.query;
  const auto place = [&](std::string_view flag, const std::string& name) {
    return read_flag(loaded, flag, [&] { return find_place(loaded, name); });
  };
  if (options.from) {
    query.all_starts = options.from == "all";
    query.from = LevelStart{};
    if (options.from == "outside") {
      query.from = Outside{};
    } else if (!query.all_starts) {
      query.from = place("--from", *options.from);
    }
  }
  if (!options.to.empty()) {
    query.to = place("--to", options.to.front());
    query.goals.clear();
    for (const std::string& name : std::span(options.to).subspan(1))
      query.goals.push_back(place("--to", name));
  }
  loaded.level = level_for(loaded, query);
  apply_diagonals(options, loaded);
  if (options.keys) {
    query.held =
        read_flag(loaded, "--keys", [&] { return parse_keys(loaded.level, *options.keys); });
  }
  if (options.breaks) query.breaks = options.breaks;
  if (options.collect) query.collect = *options.collect;
  if (options.minimize) query.minimize = *options.minimize;
  query.engine = options.engine;
  if (options.timeout) query.limits.timeout = std::chrono::duration<double>(*options.timeout);
  if (options.max_memory) {
    query.limits.memory_bytes = static_cast<std::uint64_t>(*options.max_memory) << 20;
  }
}

InputError invalid_query(const LoadedLevel& loaded, const Result& result) {
  const std::string level = loaded.name.empty() ? "" : detail::safe_text(loaded.name) + ": ";
  std::string cause = concat(level, detail::safe_text(result.error), remedy(loaded, result.error));
  for (const Doubt& doubt : loaded.level.doubts())
    cause += "\n  " + detail::safe_text(doubt.message());
  return {loaded.file, 0, 0, cause};
}

}  // namespace keyway::cli
