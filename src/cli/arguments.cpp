// The commands and their options, as two tables. Only this file includes CLI11, which is slow to
// compile. It splits the words, and leaves their values to the readers that the bindings use too.

#include <CLI/CLI.hpp>

#include <algorithm>

#include "cli/cli.hpp"
#include "os/files.hpp"

namespace keyway::cli {
namespace {

struct Command {
  std::string_view name;
  std::string_view purpose;
  std::string_view example;
  int (*run)(const Arguments&);
};

struct Option {
  std::string_view commands;  ///< `ask` stands for route, reach, check and repair.
  const char* name;           ///< With no dashes, it is a positional argument.
  std::string_view value;     ///< Empty for a flag. It ends in `...` if there may be several.
  const char* help;
  std::string_view group = "Options";
};

constexpr std::string_view question = "The question";
constexpr std::string_view limits = "Limits, for each level";
constexpr std::string_view repairing = "The repair";
constexpr std::string_view own = "Your own problem";

// clang-format off
constexpr auto commands = std::to_array<Command>({
    {"route", "Find a shortest route, fetching keys and breaking walls as needed",
     "keyway route level.txt --collect loot --breaks 1 --output route.svg", run_question},
    {"reach", "Show what can be reached, in which order, and why the rest cannot",
     "keyway reach level.txt --from outside --keys ab", run_question},
    {"check", "Prove that levels can be finished and cannot strand the player",
     "keyway check levels/ --strict", run_question},
    {"repair", "Find the fewest edits that make a faulty level sound",
     "keyway repair level.txt --only add-item,dig --write repaired.txt", run_question},
    {"init", "Print a starter rules file for a level",
     "keyway init map.ldtk --output map.keyway.toml", run_init},
    {"judge", "Answer a contest problem's input, in the judge's format",
     "keyway judge boj-2206 < input.txt", run_judge},
    {"gen", "Print a random input for a contest problem",
     "keyway gen boj-2206 --seed 1 --size max", run_gen},
    {"stress", "Find a small input on which your solution is wrong",
     "keyway stress boj-2206 main.cpp\n  keyway stress boj-9328 --save fail -- java Main", run_stress},
});

constexpr auto options = std::to_array<Option>({
    {"route reach repair init", "LEVEL", " ", "A level file, or - for standard input"},
    {"check", "LEVEL", "...", "Level files, folders of them, or -"},
    {"repair", "--edits", "N", "The most edits to make (default: 2)", repairing},
    {"repair", "--only", "EDITS", "Allow only these, from add-item,remove-door,remove-oneway,remove,dig", repairing},
    {"ask", "--from", "X,Y|outside|all", "Where to start; `all` puts a walker on each start", question},
    {"route check repair", "--to", "X,Y...", "Where to end (default: any exit); repeat it for a choice", question},
    {"route check repair", "--collect", "keys|loot|all", "What must be picked up first", question},
    {"route", "--minimize", "cost|steps|moves|pushes|breaks", "What to minimize (default: cost)", question},
    {"ask", "--keys", "KEYS", "Keys held at the start: abc, or red,small=2", question},
    {"ask", "--breaks", "N", "Wall breaks held at the start", question},
    {"ask", "--diagonals", "never|no-corners|one-corner|always", "Allow diagonal steps, and past how many blocked corners", question},
    {"ask", "--diagonal-cost", "FACTOR", "From 1 to 2 (default: the square root of 2)", question},
    {"check repair", "--allow", "softlock", "Do not look for softlocks, as in a puzzle game", question},
    {"check", "--needs", "", "Also print what every winning play needs, as an [expect]", question},
    {"init", "--preset", "NAME", "platformer, digging, hit-points, carrying or patrols"},
    {"route", "--scenario", "FILE.scen", "Print the cost of each query in a Moving AI file", "Input"},
    {"ask", "--rules", "FILE", "Default: LEVEL's .keyway.toml, else the nearest keyway.toml", "Input"},
    {"ask", "--format", "NAME", "text, movingai, sokoban, tiled, ldtk, csv or a judge problem", "Input"},
    {"init", "--format", "NAME", "text, movingai, sokoban, tiled, ldtk or csv", "Input"},
    {"ask init", "--level", "NAME", "Which level of a project, a world or a collection", "Input"},
    {"ask", "--case", "N", "Which case of a judge's input (default: 1)", "Input"},
    {"ask", "--json", "", "Print one line of JSON for each level", "Output"},
    {"route", "--lurd", "", "Print the route as Sokoban's letters", "Output"},
    {"route reach", "--layers", "", "Draw the search: a grid for each set of keys or count of breaks", "Output"},
    {"ask", "--all", "", "Print every list of findings, places or events in full", "Output"},
    {"ask", "--output", "FILE.svg|FILE.html", "Also write a picture or a replay page", "Output"},
    {"init", "--output", "FILE", "Write it to a new file, in UTF-8", "Output"},
    {"repair", "--write", "FILE", "Save a text level with the first repair made", "Output"},
    {"check", "--junit", "FILE", "Also write a JUnit report, with a test for each level", "Output"},
    {"check", "--strict", "", "Fail on warnings too", "Output"},
    {"ask", "--timeout", "SECONDS", "Answer `unknown` after this long", limits},
    {"ask", "--max-memory", "MIB", "Answer `unknown` if more is needed (default: 2048)", limits},
    {"ask", "--engine", "NAME", "Force one search; `general` can answer anything", limits},

    {"judge", "PROBLEM", " ", "Leave it out to list the problems"},
    {"judge", "FILE", " ", "Default: standard input"},
    {"judge", "--validate", "", "Refuse input that breaks the statement's limits"},
    {"gen stress", "PROBLEM", " ", "A name, number or URL (`keyway judge` lists them), or custom"},
    {"stress", "COMMAND", "...", "One or more source files, or -- and any command"},
    {"gen stress", "--seed", "N", "Default: a new one each time"},
    {"gen", "--size", "tiny|small|medium|max", "Default: small"},
    {"stress", "--seconds", "SECONDS", "How long to search (default: 10)"},
    {"stress", "--time-limit", "SECONDS", "For one run of the program (default: 5)"},
    {"stress", "--memory-limit", "MIB", "Default: the judge's own"},
    {"stress", "--cases", "N", "Stop after this many cases"},
    {"stress", "--input", "FILE", "Try and shrink this input only"},
    {"stress", "--save", "NAME", "Write a counterexample to NAME.in and NAME.out"},
    {"stress", "--output", "FILE", "Draw its right answer, as .svg or .html"},
    {"stress", "--json", "", "Print the verdict as one line of JSON"},
    {"stress", "--generator", "SOURCE", "Prints an input, given a seed"},
    {"stress", "--checker", "SOURCE", "Judges an output: INPUT OUTPUT ANSWER"},
    {"stress", "--validator", "SOURCE", "Exits with 0 if the input is valid"},
    {"gen stress", "--like", "FILE...", "A sample input; give it once for each", own},
    {"gen stress", "--problem", "FILE", "A description of the input, in TOML", own},
    {"gen stress", "--describe", "", "Print the description, and stop", own},
    {"gen stress", "--max-side", "N", "Let the sides grow past the samples'", own},
    {"stress", "--reference", "SOURCE", "A right solution, however slow", own},
    {"stress", "--promise", "NAME...", "An assumption that the statement promises", own},
});
// clang-format on

using Given = std::map<const Option*, std::vector<std::string>>;

void declare(CLI::App& parser, const Option& option, Given& given) {
  parser.option_defaults()->group(std::string(option.group));
  const auto take = [&](const std::string& word) { given[&option].push_back(word); };
  if (option.value.empty())
    return void(parser.add_flag_callback(
        option.name, [take] { take("true"); }, option.help));
  parser.add_option_function<std::string>(option.name, take, option.help)
      ->type_name(std::string(option.value))
      ->required(option.name == std::string_view("LEVEL"))
      ->trigger_on_parse(option.name[0] == '-' && option.value.ends_with("..."));
  if (option.value != "...") return;
  // CLI11's own lists would unwrap a name such as `[draft]`, so the words after the first are
  // gathered from its extras.
  parser.allow_extras()->final_callback([&parser, take] {
    bool after_dashes = false;
    for (const std::string& word : parser.remaining()) {
      if (word == "--" && !std::exchange(after_dashes, true)) continue;
      if (!after_dashes && word.size() > 1 && word[0] == '-') throw CLI::ExtrasError({word});
      take(word);
    }
  });
}

void add_to(formats::Tree& tree, const Option& option, const std::vector<std::string>& words) {
  using formats::NodeType;
  const NodeType type = option.value.empty()                              ? NodeType::boolean
                        : is_listed(option.value, "N MIB SECONDS FACTOR") ? NodeType::real
                                                                          : NodeType::text;
  if (!option.value.ends_with("...")) return tree.add(type, option.name, {}, words.front());
  tree.open(NodeType::list, option.name, {});
  for (const std::string& word : words) tree.add(type, "", {}, word);
  tree.close();
}

int run(const Command& command, std::vector<std::string> words) {
  Arguments arguments{command.name};
  if (const auto dashes = std::ranges::find(words, "--");
      command.name == "stress" && dashes != words.end()) {
    arguments.after_dashes.emplace(dashes + 1, words.end());
    words.erase(dashes, words.end());
  }
  CLI::App parser(std::string(command.purpose), concat("keyway ", command.name));
  Given given;
  for (const Option& option : options) {
    if (is_listed(command.name, option.commands) ||
        (command.run == run_question && is_listed("ask", option.commands)))
      declare(parser, option, given);
  }
  try {
    parser.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::CallForHelp&) {
    parser.get_formatter()->column_width(30);
    os::write_output(concat(parser.help(), "Example:\n  ", command.example, '\n'));
    return exit_answered;
  } catch (const CLI::ParseError& error) {
    throw InputError(concat(error.what(), "; see `keyway ", command.name, " --help`"));
  }
  for (formats::Tree* tree : {&arguments.options, &arguments.query}) {
    tree->open(formats::NodeType::table, "", {});
    for (const auto& [option, values] : given) {
      const bool is_query =
          option->group == question || option->group == limits || option->group == repairing;
      if (is_query == (tree == &arguments.query)) add_to(*tree, *option, values);
    }
    tree->close();
  }
  return command.run(arguments);
}

std::string overview() {
  std::string text =
      "Keyway: exact routes and level checks on grids with keys, doors, gates and blocks\n"
      "Usage: keyway COMMAND [ARGUMENTS]\n\nCommands:\n";
  for (const Command& command : commands) {
    text += concat("  ", command.name, std::string(8 - command.name.size(), ' '), command.purpose,
                   '\n');
  }
  return text +
         "\nA text level has one character for each cell:\n"
         "  . floor   # wall   * rock   @ start   > exit   $ loot   a-z keys   A-Z doors\n"
         "\nExit codes: 0 answered, 1 proved no, 2 bad input or usage, 3 unknown (a limit or a "
         "doubt)\n"
         "`keyway COMMAND --help` lists a command's options; `keyway --version` gives the "
         "version.\n";
}

}  // namespace

std::vector<std::string> Arguments::list(std::string_view name) const {
  const app::Field given = (*this)[name];
  if (given.is_text()) return {given.text()};
  std::vector<std::string> words;
  for (const app::Field& word : given.list()) words.push_back(word.text());
  return words;
}

int run_command(std::vector<std::string> words) {
  if (words.empty()) {
    os::write_errors(overview());
    return exit_bad_input;
  }
  const bool help = is_listed(words[0], "--help -h help");
  if (words[0] == "--version" || (help && words.size() == 1)) {
    os::write_output(help ? overview() : "keyway " KEYWAY_VERSION "\n");
    return exit_answered;
  }
  if (help) words = {words[1], "--help"};
  const auto command = std::ranges::find(commands, words[0], &Command::name);
  if (command != commands.end()) return run(*command, {words.begin() + 1, words.end()});
  throw InputError(concat('`', words[0], "` is not a command; begin with one of ",
                          detail::joined(commands, ", ", &Command::name)));
}

}  // namespace keyway::cli
