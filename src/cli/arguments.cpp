#include "cli/arguments.hpp"

#include <algorithm>
#include <array>

#include "base/concat.hpp"
#include "cli/contest_arguments.hpp"
#include "cli/exit_code.hpp"
#include "cli/level_commands.hpp"
#include "model/text/text.hpp"
#include "os/output_file.hpp"
#include "render/picture/picture.hpp"

namespace keyway::cli {
namespace {

using detail::concat;
void add_level(Parser& parser, LevelOptions& options) {
  const auto take = [&](const std::string& file) { options.files = {file}; };
  parser.option("LEVEL", "", "A level file, or - for standard input", take, Need::required);
}

void add_walker_options(Parser& parser, LevelOptions& options, Question question) {
  parser.group("The question");
  parser.text("--from", "X,Y|outside|all", options.from,
              "Where to start; `all` puts a walker on each start");
  if (question != Question::reach) {
    parser.repeated("--to", "X,Y", options.to,
                    "Where to end (default: any exit); repeat it for a choice");
    parser.choice("--collect", options.collect, {Collect::keys, Collect::loot, Collect::all},
                  "What must be picked up first");
  }
  if (question == Question::route) {
    parser.choice(
        "--minimize", options.minimize,
        {Minimize::cost, Minimize::steps, Minimize::moves, Minimize::pushes, Minimize::breaks},
        "What to make least (default: cost)");
    parser.text("--scenario", "FILE.scen", options.scenario,
                "Print the cost of each query in a Moving AI file");
  }
  parser.text("--keys", "KEYS", options.keys, "Keys held at the start: abc, or red,small=2");
  parser.number("--breaks", "N", options.breaks, "Wall breaks held at the start", 0);
  parser.choice("--diagonals", options.diagonals,
                {Diagonals::never, Diagonals::no_corners, Diagonals::one_corner, Diagonals::always},
                "Allow diagonal steps, and past how many blocked corners");
  parser.number("--diagonal-cost", "FACTOR", options.diagonal_cost,
                "From 1 to 2 (default: the square root of 2)", 1.0, 2.0);
}

/// One entry of `--only`.
Edit::What edit_named(std::string_view name) {
  std::string names;
  for (int index = 0;; ++index) {
    const auto what = static_cast<Edit::What>(index);
    if (name_of(what).empty()) break;
    if (name_of(what) == name) return what;
    names += concat(index == 0 ? "" : ", ", name_of(what));
  }
  throw InputError(concat("--only: `", name, "` is not one of ", names));
}

void add_repair_options(Parser& parser, LevelOptions& options) {
  parser.group("The repair");
  parser.number("--edits", "N", options.repair.edits, "The most edits to make (default: 2)", 0);
  parser.option(
      "--only", "EDITS", "Some of add-item,remove-door,remove-oneway,remove,dig",
      [&](const std::string& list) {
        for (std::size_t begin = 0; begin <= list.size();) {
          const std::size_t end = std::min(list.find(',', begin), list.size());
          options.repair.only.push_back(edit_named(detail::trim(list.substr(begin, end - begin))));
          begin = end + 1;
        }
      });
  parser.text("--write", "FILE", options.write, "Save a text level with the first repair made");
}

void add_file_options(Parser& parser, LevelOptions& options, Question question) {
  parser.group("Input");
  parser.text("--rules", "FILE", options.rules,
              "Default: LEVEL's .keyway.toml, else the nearest keyway.toml");
  parser.text("--format", "NAME", options.format,
              "text, movingai, sokoban, tiled, ldtk, csv or a judge problem");
  parser.text("--level", "NAME", options.level,
              "Which level of a project, a world or a collection");
  parser.number("--case", "N", options.case_number, "Which case of a judge's input (default: 1)",
                1);
  parser.group("Output");
  parser.flag("--json", options.json, "Print one line of JSON for each level");
  if (question == Question::route)
    parser.flag("--lurd", options.lurd, "Print the route as Sokoban's letters");
  parser.flag("--all", options.all, "Cut no list of findings, places or events short");
  parser.option("--output", "FILE.svg|FILE.html", "Also write a picture or a replay page",
                [&](const std::string& file) {
                  if (!render::picture_format(file)) {
                    throw InputError(concat("--output: `", file, "` must end in .svg or .html"));
                  }
                  options.output = file;
                });
  if (question == Question::check) parser.flag("--strict", options.strict, "Fail on warnings too");
  parser.group("Limits, for each level");
  parser.seconds("--timeout", options.timeout, "Answer `unknown` after this long");
  parser.number<std::int64_t>("--max-memory", "MIB", options.max_memory,
                              "Or on needing more than this (default: 2048)", 1, 1 << 30);
  parser.text("--engine", "NAME", options.engine,
              "Force one search; `general` can answer anything");
}

template <Question question>
int ask(const Command& command, Words words) {
  LevelOptions options;
  Parser parser(command);
  if (question == Question::check) {
    parser.rest("LEVEL", options.files, "Level files, folders of them, or -", Need::required);
  } else {
    add_level(parser, options);
  }
  if (question == Question::repair) add_repair_options(parser, options);
  add_walker_options(parser, options, question);
  add_file_options(parser, options, question);
  return parser.parse(words) ? run_question(question, options) : exit_answered;
}

int init(const Command& command, Words words) {
  LevelOptions options;
  Parser parser(command);
  add_level(parser, options);
  parser.text("--format", "NAME", options.format, "text, movingai, sokoban, tiled, ldtk or csv");
  parser.text("--level", "NAME", options.level, "Only this level of a project or a world");
  parser.text("--output", "FILE", options.output, "Write it to a new file, in UTF-8");
  return parser.parse(words) ? run_init(options) : exit_answered;
}

constexpr std::array<Command, 8> commands{{
    {"route", "Find a shortest route, fetching keys and breaking walls as needed",
     "keyway route level.txt --collect loot --breaks 1 --output route.svg", ask<Question::route>},
    {"reach", "Show what can be reached, in which order, and why the rest cannot",
     "keyway reach level.txt --from outside --keys ab", ask<Question::reach>},
    {"check", "Prove that levels can be finished and cannot strand the player",
     "keyway check levels/ --strict", ask<Question::check>},
    {"repair", "Find the fewest edits that make a faulty level sound",
     "keyway repair level.txt --only add-item,dig --write repaired.txt", ask<Question::repair>},
    {"init", "Print a starter rules file for a level",
     "keyway init map.ldtk --output map.keyway.toml", init},
    {"judge", "Answer a contest problem's input as its judge wants",
     "keyway judge boj-2206 < input.txt", judge_command},
    {"gen", "Print a random input for a contest problem", "keyway gen boj-2206 --seed 1 --size max",
     gen_command},
    {"stress", "Find a small input on which your solution is wrong",
     "keyway stress boj-2206 main.cpp\n  keyway stress boj-9328 --save fail -- java Main",
     stress_command},
}};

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

const Command& command_named(std::string_view name) {
  std::string names;
  for (const Command& command : commands) {
    if (command.name == name) return command;
    names += concat(names.empty() ? "" : ", ", command.name);
  }
  throw InputError(concat('`', name, "` is not a command; begin with one of ", names));
}

}  // namespace

int run_command(Words words) {
  if (words.empty()) {
    os::write_errors(overview());
    return exit_bad_input;
  }
  const bool help = words[0] == "--help" || words[0] == "-h" || words[0] == "help";
  if (words[0] == "--version" || (help && words.size() == 1)) {
    os::write_output(help ? overview() : "keyway " KEYWAY_VERSION "\n");
    return exit_answered;
  }
  constexpr std::array<std::string_view, 1> ask_for_help{"--help"};
  const Command& command = command_named(words[help ? 1 : 0]);
  return command.run(command, help ? Words(ask_for_help) : words.subspan(1));
}

}  // namespace keyway::cli
