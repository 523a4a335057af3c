// How a source file in each language is made ready to run.

#include <algorithm>
#include <iterator>
#include <map>
#include <regex>
#include <sstream>
#include <utility>

#include "base/concat.hpp"
#include "contest/programs/program.hpp"
#include "model/text/escape.hpp"
#include "model/text/paths.hpp"
#include "model/text/text.hpp"
#include "os/environment.hpp"
#include "os/files.hpp"

namespace keyway::stress {
namespace {

namespace fs = std::filesystem;
using detail::concat;
using detail::path_from_utf8;
using os::ProcessResult;

/// Names the interpreter itself, since `python3` is often a slow wrapper, and shows syntax errors.
constexpr std::string_view python_check = R"(
import os, sys
sys.tracebacklimit = 0
sys.stdout.buffer.write(b"found " + os.fsencode(sys.executable))
compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")
)";

Words joined(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

/// What a compiler made, or why it did not.
struct Built {
  fs::path folder{};  ///< Empty after a failure.
  bool from_cache = false;
  ProcessResult failure{};
};

class SourceBuilder {
 public:
  SourceBuilder(const std::string& file, const BuildOptions& options)
      : options_(options),
        file_(file.starts_with('-') ? "./" + file : file),
        text_(os::InputFile(path_from_utf8(file_)).bytes()) {
    fs::create_directories(options.folder);
  }

  [[nodiscard]] Program python() const {
    const bool solution = is_solution("class Solution", {"stdin", "input(", "open(0"});
    // The system cannot run a `#!` line that was saved with CRLF.
    const bool names_interpreter = text_.starts_with("#!") && text_.find('\r') >= text_.find('\n');
    if (!solution && names_interpreter && !os::is_data_file(path_from_utf8(file_))) {
      const bool pypy = text_.find("pypy") < text_.find('\n');
      return {.command = {fs::absolute(path_from_utf8(file_)).string()},
              .language = pypy ? Language::pypy : Language::python};
    }
    const Words script = solution ? Words{write("caller.py", python_caller), file_,
                                          method(R"(def\s+([a-zA-Z]\w*)\s*\(\s*self)")}
                                  : Words{file_};
    return {joined({find_python(), "-B"}, script), Language::python, solution};
  }

  [[nodiscard]] Program javascript() const {
    const bool solution = is_solution("function", {"stdin", "readFileSync", "readline"});
    require(run({"node", "--check", file_}));
    const Words script = solution ? Words{write("caller.cjs", javascript_caller), file_,
                                          method(R"((?:^|\n)(?:var|let|const|function)\s+(\w+))")}
                                  : Words{file_};
    return {joined(node_command("node"), script), Language::javascript, solution};
  }

  [[nodiscard]] Program java() const {
    const bool solution = is_solution("class Solution", {" main(", " main ("});
    // javac refuses a byte order mark, and comments in a legacy encoding.
    std::string text = detail::valid_utf8(text_.substr(text_.starts_with("\xef\xbb\xbf") ? 3 : 0));
    if (solution && text.find("package ") == std::string::npos) text.insert(0, java_prelude);
    if (solution &&
        !std::regex_search(text, std::regex(R"((class|record)\s+Pair\b|import.*\.Pair;)")))
      text += java_pair;
    const Words compiler{"javac",   "-J-Duser.language=en", "-J-XX:-UsePerfData",
                         "-nowarn", "-proc:none",           "-encoding",
                         "UTF-8"};
    const auto compile_as = [&](const std::string& name, const fs::path& output) {
      return run(joined(compiler, {"-cp", output.string(), "-d", output.string(), write(name, text),
                                   write("KeywayLauncher.java", java_launcher)}));
    };
    const Built built = cached(
        "classes", compiler, [&] { return concat(text, java_launcher); },
        [&](const fs::path& output) {
          ProcessResult first = compile_as(path_from_utf8(file_).filename().string(), output);
          // A public class must be in a file of its own name, and javac says which.
          constexpr std::string_view hint = "should be declared in a file named ";
          const std::size_t at = first.errors.find(hint);
          if (at == std::string::npos) return first;
          const std::string name = first.errors.substr(at + hint.size());
          return compile_as(name.substr(0, name.find_first_of("\r\n")), output);
        });
    // A small first heap keeps garbage from counting as memory used.
    Words command{"java",
                  "-XX:+UseSerialGC",
                  "-XX:-UsePerfData",
                  "-Xms32m",
                  "-Xss256m",
                  "-DONLINE_JUDGE=1",
                  "-cp",
                  required(built).string(),
                  "KeywayLauncher",
                  built.folder.string()};
    if (solution) command.push_back(method(R"(public\s[^(){};=]*\s(\w+)\s*\()"));
    return {command, Language::java, solution, built.from_cache};
  }

  [[nodiscard]] Program rust() const {
    const bool solution = is_solution("impl Solution", {"fn main"});
    const std::string source =
        solution ? write("caller.rs", rust_caller(text_, method(R"(pub\s+fn\s+(\w+))"))) : file_;
    const Words compiler{"rustc", "--edition=2021", "--crate-name=main", "-O", "-Awarnings"};
    const std::string rules = (options_.folder / "rules").string();
    const Built built = cached(
        "program", compiler,
        [&]() -> std::optional<std::string> {
          if (!run(joined(compiler, {"--emit=dep-info", "-o", rules, source})).succeeded())
            return {};
          return contents(os::InputFile(path_from_utf8(rules)).bytes());
        },
        [&](const fs::path& output) {
          return run(joined(compiler, {"-o", program_in(output), source}));
        });
    return {{program_in(required(built))}, Language::native, solution, built.from_cache};
  }

  [[nodiscard]] Program cpp() const { return native(true); }
  [[nodiscard]] Program c() const { return native(false); }

 private:
  [[nodiscard]] Program native(bool cpp) const {
    const bool solution = cpp && is_solution(" Solution", {" main(", " main (", "\nmain("});
    const Words sources =
        solution ? Words{"-DKEYWAY_METHOD=" + method(R"([\w>&*]\s+(\w+)\s*\([^(){};]*\)\s*\{)"),
                         "-include",
                         write("prelude.hpp", cpp_prelude),
                         "-include",
                         file_,
                         write("caller.cpp", cpp_caller)}
                 : Words{file_};
    // It is searched last, so that it stands in only where the compiler has none.
    fs::create_directories(options_.folder / "include/bits");
    os::write_file(options_.folder / "include/bits/stdc++.h", all_standard_headers());
    std::shared_ptr<const BackgroundBuild> sanitized;
    if (options_.sanitize) {
      sanitized = std::make_shared<BackgroundBuild>([copy = *this, cpp, sources](const auto& stop) {
        SourceBuilder builder = copy;
        builder.cancelled_ = stop;
        // Checks that right contest code often trips, to no harm, are left out.
        const Built built = builder.compile_native(
            "sanitized", cpp, sources,
            {"-O1", "-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all",
             "-fno-sanitize=alignment,nonnull-attribute,shift-base", "-D_GLIBCXX_ASSERTIONS"});
        return built.folder.empty() ? Words{} : Words{builder.program_in(built.folder)};
      });
    }
    const Built built = compile_native("program", cpp, sources, {"-O2"});
    return {{program_in(required(built))}, Language::native, solution, built.from_cache, sanitized};
  }

  /// A name on the PATH may be a stub that only tells how to install Python.
  [[nodiscard]] std::string find_python() const {
    ProcessResult check;
    for (const std::string& name : tools_.pythons) {
      try {
        check = run({name, "-c", std::string(python_check), file_});
      } catch (const InputError&) {
        continue;
      }
      if (!check.output.starts_with("found ")) continue;
      require(check);
      return check.output == "found " ? name : check.output.substr(check.output.find(' ') + 1);
    }
    throw failure_of(
        check,
        concat("cannot run it: Python 3 does not start as `", tools_.pythons[0], "` or `",
               tools_.pythons[1], "`; install it, or give a command after --"),
        file_);
  }

  [[nodiscard]] Built compile_native(std::string_view name, bool cpp, const Words& sources,
                                     const Words& flags) const {
    const std::string chosen = os::environment_value(cpp ? "CXX" : "CC");
    std::istringstream words(chosen);  // As in `ccache g++`, unless it is a path with spaces.
    std::error_code missing;
    Words compiler = fs::exists(path_from_utf8(chosen), missing)
                         ? Words{chosen}
                         : Words(std::istream_iterator<std::string>(words), {});
    if (compiler.empty()) compiler = {cpp ? tools_.cpp : tools_.c};
    compiler = joined(joined(compiler, {"-w", "-DONLINE_JUDGE"}), flags);
    // Code written for an older standard may use names that a newer one has taken.
    const Words standards =
        cpp ? Words{"-std=gnu++20", "-std=gnu++17", "-std=gnu++14"} : Words{"-std=gnu11"};
    const auto compile = [&](const std::string& standard, const Words& more) {
      return run(joined(
          joined(joined(compiler, {standard, "-idirafter", (options_.folder / "include").string()}),
                 sources),
          more));
    };
    return cached(
        name, compiler,
        [&]() -> std::optional<std::string> {
          const ProcessResult rules = compile(standards.front(), {"-M"});
          const auto all = rules.succeeded() ? contents(rules.output) : std::nullopt;
          return all ? std::optional(sources.front() + *all) : std::nullopt;
        },
        [&](const fs::path& output) {
          ProcessResult first;
          for (const std::string& standard : standards) {
            ProcessResult result = compile(
                standard, joined({"-lm", "-pthread", "-o", program_in(output)}, tools_.link_flags));
            if (result.ending != os::Ending::exited || result.code == 0) return result;
            if (standard == standards.front()) first = std::move(result);
          }
          return first;
        });
  }

  /// Finds the build in the cache, or has `compile` fill a folder. `read_sources` gives the text of
  /// all that the compiler will read, if that can be known.
  [[nodiscard]] Built cached(std::string_view name, const Words& compiler,
                             const std::function<std::optional<std::string>()>& read_sources,
                             const std::function<ProcessResult(const fs::path&)>& compile) const {
    std::string tools = concat(file_, '\0', run(joined(compiler, {"--version"})).output);
    for (const std::string& word : compiler) tools += concat(word, '\0');
    const std::optional<std::string> sources = read_sources();
    if (const auto entry = sources ? find_build(tools + *sources) : std::nullopt) {
      return {.folder = *entry, .from_cache = true};
    }
    const fs::path output = options_.folder / name;
    fs::create_directories(output);
    ProcessResult result = compile(output);
    if (!result.succeeded()) return {.failure = std::move(result)};
    // A file that was saved during the build would leave the new program under the old key.
    if (sources && read_sources() == sources) store_build(tools + *sources, output);
    return {.folder = output};
  }

  /// Nothing if a name cannot be read back, as when a compiler gives it in a legacy code page.
  static std::optional<std::string> contents(std::string_view makefile) {
    std::string all;
    try {
      for (const std::string& file : prerequisites(makefile)) {
        all += concat(os::InputFile(path_from_utf8(file)).bytes(), '\0');
      }
    } catch (const std::runtime_error&) {
      return std::nullopt;
    }
    return all;
  }

  [[nodiscard]] std::string program_in(const fs::path& folder) const {
    return (folder / ("main" + tools_.program_suffix)).string();
  }

  [[nodiscard]] bool is_solution(std::string_view sign,
                                 std::initializer_list<std::string_view> signs_of_main) const {
    const auto holds = [&](std::string_view part) { return text_.find(part) != std::string::npos; };
    return options_.leetcode && holds(sign) && std::ranges::none_of(signs_of_main, holds);
  }

  /// `definition` matches the definition of a method, and captures its name.
  [[nodiscard]] std::string method(const char* definition) const {
    std::string name = options_.method.empty() ? entry_method(text_, definition)
                                               : spelled_as_in(text_, options_.method);
    if (name.empty()) throw InputError(file_, 0, 0, "it has no `main`, and no method to call");
    return name;
  }

  [[nodiscard]] std::string write(std::string_view name, std::string_view text) const {
    const fs::path file = options_.folder / path_from_utf8(name);
    os::write_file(file, text);
    return file.string();
  }

  /// The compiler's own temporary files go in our folder, so that they go when it does.
  [[nodiscard]] ProcessResult run(const Words& command) const {
    return os::run_process(
        {.command = command,
         .environment = {tools_.temporary_variable + '=' + options_.folder.string()},
         .seconds = 120,
         .cancelled = cancelled_});
  }

  void require(const ProcessResult& build) const {
    if (build.succeeded()) return;
    throw failure_of(build,
                     build.ending == os::Ending::exited
                         ? "it does not compile; see the errors above"
                         : "the compiler was stopped before it had finished",
                     file_);
  }

  [[nodiscard]] fs::path required(const Built& built) const {
    if (built.folder.empty()) require(built.failure);
    return built.folder;
  }

  os::Toolchain tools_ = os::toolchain();
  BuildOptions options_;
  std::string file_;
  std::string text_;
  Cancelled cancelled_;
};

using Build = Program (SourceBuilder::*)() const;

/// Null for a file of no language that Keyway knows.
Build build_for(const std::string& file) {
  using B = SourceBuilder;
  const std::map<fs::path, Build> builds{
      {".cpp", &B::cpp},       {".cc", &B::cpp},         {".cxx", &B::cpp},
      {".c++", &B::cpp},       {".C", &B::cpp},          {".c", &B::c},
      {".py", &B::python},     {".java", &B::java},      {".rs", &B::rust},
      {".js", &B::javascript}, {".cjs", &B::javascript}, {".mjs", &B::javascript}};
  const auto found = builds.find(path_from_utf8(file).extension());
  return found == builds.end() ? nullptr : found->second;
}

}  // namespace

bool is_source(const std::string& file) { return build_for(file) != nullptr; }

Program build_source(const std::string& file, const BuildOptions& options) {
  return (SourceBuilder(file, options).*build_for(file))();
}

}  // namespace keyway::stress
