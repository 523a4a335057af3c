#include "contest/programs/program.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <functional>
#include <random>
#include <utility>

#include "base/concat.hpp"
#include "base/numbers.hpp"
#include "model/text/escape.hpp"
#include "model/text/paths.hpp"
#include "os/environment.hpp"
#include "os/files.hpp"

namespace keyway::stress {
namespace {

namespace fs = std::filesystem;

/// Empty if the user has no cache folder.
fs::path entry_for(std::string_view ingredients) {
  const fs::path cache = os::cache_folder();
  if (cache.empty()) return {};
  return cache / "keyway" / "builds" /
         detail::concat(std::hash<std::string_view>()(ingredients), '-', ingredients.size());
}

void drop_oldest(const fs::path& cache) {
  constexpr std::size_t kept = 100;
  // What was used within the hour may be running now.
  const auto recently = fs::file_time_type::clock::now() - std::chrono::hours(1);
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(cache)) {
    entries.emplace_back(entry.last_write_time(), entry.path());
  }
  std::ranges::sort(entries, std::greater());
  for (; entries.size() > kept && entries.back().first < recently; entries.pop_back()) {
    fs::remove_all(entries.back().second);
  }
}

}  // namespace

std::optional<fs::path> find_build(std::string_view ingredients) {
  const fs::path entry = entry_for(ingredients);
  std::error_code error;
  if (fs::is_empty(entry, error) || error) return std::nullopt;
  fs::last_write_time(entry, fs::file_time_type::clock::now(), error);
  return entry;
}

void store_build(std::string_view ingredients, const fs::path& folder) {
  const fs::path entry = entry_for(ingredients);
  if (entry.empty()) return;
  const fs::path partial = fs::path(entry) += detail::concat(".part", std::random_device()());
  try {
    fs::create_directories(entry.parent_path());
    fs::permissions(entry.parent_path(), fs::perms::owner_all);
    fs::copy(folder, partial, fs::copy_options::recursive);
    fs::rename(partial, entry);
    drop_oldest(entry.parent_path());
  } catch (const fs::filesystem_error&) {
    std::error_code ignored;
    fs::remove_all(partial, ignored);
  }
}

std::vector<std::string> prerequisites(std::string_view makefile) {
  std::vector<std::string> files(1);
  std::string_view rest = makefile.substr(std::min(makefile.find(": "), makefile.size()));
  for (rest.remove_prefix(rest.empty() ? 0 : 1); !rest.empty() && rest.front() != '\n';
       rest.remove_prefix(1)) {
    const bool escaped =
        rest.starts_with("\\ ") || rest.starts_with("\\#") || rest.starts_with("$$");
    if (escaped || rest.starts_with("\\\n")) rest.remove_prefix(1);
    if (escaped || (rest.front() != ' ' && rest.front() != '\n')) {
      files.back() += rest.front();
    } else {
      files.emplace_back();
    }
  }
  std::erase(files, "");
  return files;
}

namespace {

using detail::path_from_utf8;
/// By the first word that names an interpreter or a script.
Language language_of(const Words& command) {
  using enum Language;
  constexpr std::array<std::pair<std::string_view, Language>, 11> signs{{{"python", python},
                                                                         {".py", python},
                                                                         {"pypy", pypy},
                                                                         {"java", java},
                                                                         {"kotlin", java},
                                                                         {"node", javascript},
                                                                         {"nodejs", javascript},
                                                                         {".js", javascript},
                                                                         {"ruby", other_managed},
                                                                         {"dotnet", other_managed},
                                                                         {"mono", other_managed}}};
  for (const std::string& text : command) {
    const std::filesystem::path word = path_from_utf8(text);
    const std::string name = word.filename().string();
    for (const auto& [sign, language] : signs) {
      if (sign == name.substr(0, name.find_first_of("23")) || sign == word.extension()) {
        return language;
      }
    }
  }
  return native;
}

}  // namespace

os::ProcessResult Program::run(os::ProcessSpec spec) const {
  if (spec.command.empty()) spec.command = command;
  const std::string arguments = takes_arguments ? one_value_a_line(spec.input) : "";
  if (takes_arguments) spec.input = arguments;
  return os::run_process(spec);
}

Program prepare_program(const Words& words, const BuildOptions& options) {
  const std::string& first = words.front();
  if (words.size() == 1 && is_source(first)) return build_source(first, options);
  if (path_from_utf8(first).has_extension() && os::is_data_file(path_from_utf8(first))) {
    throw InputError(first, 0, 0,
                     "not a program; give one C, C++, Java, JavaScript, Python or Rust source file "
                     "alone, or a command after --, as in `-- pypy3 main.py`");
  }
  if (words.size() < 2 || path_from_utf8(first).stem() != "node" || words[1].starts_with('-'))
    return {.command = words, .language = language_of(words)};
  Words command = node_command(first);
  command.insert(command.end(), words.begin() + 1, words.end());
  return {command, Language::javascript};
}

Words node_command(const std::string& node) {
  const std::uint64_t kibibytes = os::enlarge_child_stacks() >> 10;
  if (kibibytes >= 200'000) return {node, detail::concat("--stack-size=", kibibytes / 10 * 9)};
  // Where the first thread's stack cannot be made large, a worker's can. It shares no
  // `process.stdin`.
  return {
      node, "-e",
      "new worker_threads.Worker(`let input; Object.defineProperty(process, 'stdin', "
      "{get: () => input ||= require('fs').createReadStream(null, {fd: 0, autoClose: false})}); "
      "process.argv.splice(1, 1); require('module').runMain(process.argv[1])`, "
      "{eval: true, execArgv: [], argv: [path.resolve(process.argv[1]), ...process.argv.slice(2)], "
      "resourceLimits: {stackSizeMb: 256}}).on('exit', (code) => process.exitCode ||= code)"};
}

std::string describe_ending(const os::ProcessResult& run, const RunLimits& limits) {
  using enum os::Ending;
  using detail::concat;
  if (run.ending == signalled) return "was killed by " + os::describe_signal(run.code);
  if (run.ending == time_limit)
    return "ran for more than " +
           seconds_text(limits.seconds > 0 ? limits.seconds : std::floor(run.seconds));
  if (run.ending == memory_limit)
    return concat("used more than ", limits.memory_bytes >> 20, " MiB");
  if (run.ending == output_limit)
    return concat("was stopped after printing more than ", run.output.size() >> 20, " MiB");
  return run.code == 0 ? "" : concat("exited with code ", run.code);
}

std::string seconds_text(double seconds) {
  return detail::spell_number(std::round(seconds * 1000) / 1000) + " s";
}

InputError failure_of(const os::ProcessResult& run, const std::string& cause,
                      const std::string& file) {
  os::write_errors(detail::safe_lines(run.errors));
  return {file, 0, 0, cause};
}

void require_started(const Program& program, const os::ProcessResult& run) {
  if (run.read_input || run.ending != os::Ending::exited || run.code == 0) return;
  const auto mentions = [&](std::string_view text) {
    return run.errors.find(text) != std::string::npos;
  };
  // What Python, the JVM and Node say. Shells and the dynamic loader exit with 126 or 127.
  constexpr std::array<std::string_view, 13> complaints{"can't open file",
                                                        "can't find '__main__'",
                                                        "No module named",
                                                        "SyntaxError",
                                                        "IndentationError",
                                                        "TabError",
                                                        "load main class",
                                                        "loading main class",
                                                        "Main method not found",
                                                        "jarfile",
                                                        "create the Java Virtual Machine",
                                                        "error: compilation failed",
                                                        "Cannot find module"};
  const bool names_missing_script = std::ranges::any_of(program.command, [&](const auto& word) {
    std::error_code unreadable;
    return path_from_utf8(word).has_extension() && &word != program.command.data() &&
           program.language != Language::java && mentions(word) &&
           !std::filesystem::exists(path_from_utf8(word), unreadable);
  });
  if (run.code != 126 && run.code != 127 && !names_missing_script &&
      std::ranges::none_of(complaints, mentions)) {
    return;
  }
  throw failure_of(run,
                   detail::concat("the program never started: ",
                                  path_from_utf8(program.command[0]).filename().string(),
                                  " exited with code ", run.code, " before reading any input"));
}

}  // namespace keyway::stress
