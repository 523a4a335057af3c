// A game's own rules: their mistakes, their limits, and whole games.

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <random>
#include <sstream>
#include <string>

#include "base/concat.hpp"
#include "keyway/formats.hpp"
#include "keyway/keyway.hpp"
#include "support/files.hpp"

namespace keyway::testing {
namespace {

LoadedLevel load(const std::string& level, const std::string& rules) {
  const auto read = [&](const std::filesystem::path& path) -> std::optional<std::string> {
    return path.extension() == ".toml" ? rules : level;
  };
  return load_levels("a.txt", {.files = {.read = read}})[0];
}

void expect_answers(const LoadedLevel& loaded, const nlohmann::json& expected) {
  Solver solver;
  Query query = loaded.query;
  EXPECT_EQ(solver.reach(loaded.level, query).cells, expected["cells"].get<int>());
  EXPECT_EQ(name_of(solver.check(loaded.level, query).status),
            expected["check"].get<std::string>());
  for (const auto& [minimize, figure] :
       {std::pair(Minimize::steps, &Route::steps), std::pair(Minimize::moves, &Route::moves)}) {
    query.minimize = minimize;
    const nlohmann::json& least = expected[std::string(name_of(minimize))];
    EXPECT_EQ(solver.route(loaded.level, query).*figure, least.is_null() ? -1 : least.get<int>());
  }
}

TEST(CustomRules, EveryCaseHasItsAnswers) {
  std::istringstream lines(read_file(examples() / "../tests/mechanics/custom.jsonl"));
  int number = 0;
  for (std::string text; std::getline(lines, text);) {
    SCOPED_TRACE(::testing::Message() << "line " << ++number << ": " << text);
    const auto line = nlohmann::json::parse(text);
    expect_answers(load(line["level"], line["rules"]), line);
  }
  EXPECT_EQ(number, 300);
}

TEST(CustomRules, EveryGameHasItsAnswers) {
  const auto answers =
      nlohmann::json::parse(read_file(examples() / "../tests/mechanics/games.json"));
  for (const auto& entry : answers.items()) {
    SCOPED_TRACE(entry.key());
    expect_answers(load_levels(examples() / "games" / entry.key())[0], entry.value());
  }
  EXPECT_EQ(answers.size(), 12);
}

TEST(CustomRules, BuiltInMechanicsRewrittenGiveTheSameAnswers) {
  const std::string built_in = read_file(examples() / "rewritten/built-in.toml");
  const std::string own = read_file(examples() / "rewritten/own.toml");
  constexpr std::string_view symbols = "........**__})%|!aA";
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    std::string text = "@.....\n......\n......\n......\n.....>\n";
    for (char& cell : text) {
      if (cell == '.') cell = symbols[random() % symbols.size()];
    }
    SCOPED_TRACE(text);
    const auto answers = [&](const std::string& rules) {
      const Level level = load(text, rules).level;
      Solver solver;
      return std::tuple(solver.route(level, {}).steps, solver.reach(level, {}).cells,
                        solver.check(level, {}).status);
    };
    EXPECT_EQ(answers(own), answers(built_in));
  }
}

std::string fault(const std::string& rules) {
  try {
    const LoadedLevel loaded = load("@.>\n", rules);
    return loaded.warnings.empty() ? "" : "warning: " + loaded.warnings[0];
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(CustomRules, AMistakeHasItsLineItsColumnAndTheNearestName) {
  const std::string items = "[items]\nhealth = { max = 5 }\n[turn]\n";
  EXPECT_EQ(fault(items + "lose = \"x > 1 and helth < 1\""),
            "a.keyway.toml:4:19: nothing is named `helth`; did you mean `health`?");
  EXPECT_EQ(fault(items + "do = \"\"\"\nhealth = 1;\n  health += sold(0, 1)\"\"\""),
            "a.keyway.toml:6:13: nothing is named `sold`; did you mean `solid`?");
  EXPECT_EQ(fault(items + "win = 'x = 1'"),
            "a.keyway.toml:4:10: expected the end of the expression, not `=`; did you mean `==`?");
  EXPECT_EQ(fault(items + "win = '0 < x < 2'"),
            "a.keyway.toml:4:14: comparisons do not chain; join two with `and`");
  EXPECT_EQ(fault("[turn]\ndo = 'break = 1'"),
            "a.keyway.toml:2:7: `break` cannot be assigned until it has a `max`, under `[items]`");
  EXPECT_EQ(fault("[let]\np = 'q'\nq = '1 + p'"),
            "a.keyway.toml:3:10: `p` is defined in terms of itself");
  EXPECT_EQ(fault("[let]\nhealth = 1\n" + items + "win = 'health'"),
            "a.keyway.toml:6:8: `health` is both a kind and a name in `[let]`; rename one");
  EXPECT_EQ(fault("[items]\nhp = { held = 6, max = 5 }"),
            "a.keyway.toml:2:8: `held` cannot be more than `max`, which is 5");
}

TEST(CustomRules, WhatCanNeverBeUsedIsAWarning) {
  EXPECT_EQ(
      fault("[items]\nhp = { max = 5 }\n[[move]]\nname = 'dash'\nby = 'straight'\nif = 'hp > 5'"),
      "warning: a.keyway.toml:6:7: the move `dash` can never be made: its `if` never holds");
  EXPECT_EQ(fault("[[move]]\nby = 'straight'\nif = 'dx == 1'"), "");
  EXPECT_EQ(
      fault("[[legend]]\nchar = '.'\nis = 'floor'\nenter = [{ do = 'state() = 1' }, { if = 'x' }]"),
      "warning: a.keyway.toml:4:42: this case can never be used: an earlier one always holds");
}

TEST(CustomRules, AnExpressionPastALimitIsRefused) {
  std::string doubling = "[let]\nn0 = 'x'\n";
  for (int index = 1; index < 60; ++index) {
    const std::string last = "n" + std::to_string(index - 1);
    doubling += detail::concat('n', index, " = '", last, " + ", last, "'\n");
  }
  EXPECT_NE(fault(doubling).find("limit of 2,000 parts"), std::string::npos);
  EXPECT_NE(fault("[turn]\nwin = '" + std::string(100'000, '(') + "'").find("limit of 100 levels"),
            std::string::npos);
}

TEST(CustomRules, AStateIsSavedWithItsCellsStates) {
  const LoadedLevel loaded = load_levels(examples() / "games/digger.txt")[0];
  State state = begin_play(loaded.level, loaded.query).value();
  const auto is_dig = [&](const Move& move) {
    return loaded.level.rules().moves[move.rule].name == "dig left";
  };
  const std::vector<Move> moves = legal_moves(loaded.level, state);
  ASSERT_TRUE(apply(loaded.level, state, *std::ranges::find_if(moves, is_dig)).legal);
  EXPECT_EQ(cell_state(loaded.level, state, {0, 1}), 1);
  EXPECT_EQ(load_state(loaded.level, save_state(loaded.level, state)), state);
}

}  // namespace
}  // namespace keyway::testing
