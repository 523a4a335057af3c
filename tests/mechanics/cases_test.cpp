// Levels with known answers: cases.jsonl, whose answers two separate brute-force programs gave, and
// the faults drawn in examples/faults.

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "keyway/describe.hpp"
#include "keyway/formats.hpp"
#include "keyway/keyway.hpp"
#include "support/files.hpp"

namespace keyway::testing {
namespace {

LoadedLevel load_case(const nlohmann::json& line) {
  const auto read = [&](const std::filesystem::path& path) -> std::optional<std::string> {
    return line[path.extension() == ".toml" ? "rules" : "level"].get<std::string>();
  };
  return load_levels("case.txt", {.files = {.read = read}})[0];
}

void expect_answers(const nlohmann::json& line, const std::string& engine) {
  const LoadedLevel loaded = load_case(line);
  Query query = loaded.query;
  query.engine = engine;
  Solver solver;
  const Reach reach = solver.reach(loaded.level, query);
  EXPECT_EQ(reach.cells, line["cells"].get<int>());
  EXPECT_EQ(reach.loot_reached, line["loot"].get<int>());
  EXPECT_EQ(name_of(solver.check(loaded.level, query).status), line["check"].get<std::string>());

  query.breaks = break_budget(query);
  std::erase_if(query.held, [](const Holding& item) { return item.kind == "break"; });
  const auto expect_least = [&](Minimize minimize, auto Route::*figure) {
    query.minimize = minimize;
    const Route route = solver.route(loaded.level, query);
    const nlohmann::json& least = line[std::string(name_of(minimize))];
    EXPECT_EQ(route.status, least.is_null() ? Status::impossible : Status::found);
    EXPECT_NEAR(route.*figure, least.is_null() ? -1 : least.get<double>(), 1e-5)
        << name_of(minimize);
  };
  expect_least(Minimize::cost, &Route::cost);
  expect_least(Minimize::steps, &Route::steps);
  expect_least(Minimize::moves, &Route::moves);
  expect_least(Minimize::pushes, &Route::pushes);
  expect_least(Minimize::breaks, &Route::breaks);
}

TEST(Cases, EveryLineHasItsAnswers) {
  std::istringstream lines(read_file(examples() / "../tests/mechanics/cases.jsonl"));
  int number = 0;
  for (std::string text; std::getline(lines, text);) {
    SCOPED_TRACE(::testing::Message() << "line " << ++number << ": " << text);
    const auto line = nlohmann::json::parse(text);
    expect_answers(line, "");
    expect_answers(line, "general");
  }
  EXPECT_EQ(number, 300);
}

/// The first finding has this status, and its text has these words.
void expect_fault(const std::string& name, Check::Status status,
                  std::initializer_list<std::string_view> words) {
  const LoadedLevel loaded = load_levels(examples() / "faults" / (name + ".txt"))[0];
  const Check check = Solver().check(loaded.level, loaded.query);
  ASSERT_EQ(check.status, status);
  const std::string text = describe(loaded.level, check.findings.at(0));
  for (const std::string_view part : words) EXPECT_NE(text.find(part), std::string::npos) << text;
}

TEST(Faults, AForcedTeleporterFillsTheOnlyPassage) {
  expect_fault("teleporter-in-passage", Check::Status::unsolvable, {"forced link at 5,2"});
}

TEST(Faults, TakingAKeyShutsTheWayOn) {
  expect_fault("key-shuts-gate", Check::Status::softlock, {"switch at 1,1", "gate at 4,1"});
}

TEST(Faults, IceSlidesThePlayerIntoADeadCorner) {
  expect_fault("ice-corner", Check::Status::softlock, {"no slide over the ice"});
}

TEST(Faults, APushedBlockSealsARoom) {
  expect_fault("block-seals-room", Check::Status::softlock,
               {"pushing the block", "behind the block"});
}

TEST(Faults, ABlockInACornerNeverReachesItsPlate) {
  expect_fault("block-in-corner", Check::Status::softlock, {"into the corner", "plate at 4,1"});
}

TEST(Faults, ALeversOnlyBatteryCanBeSpentElsewhere) {
  expect_fault("wasted-battery", Check::Status::softlock,
               {"door at 2,1", "lever at 6,1 needs battery"});
}

TEST(Causes, CornersOfWallCountAsWalls) {
  const Level level =
      LevelBuilder(parse_level("@#\n#>\n")).set_diagonals(Diagonals::one_corner).build();
  const Cause cause = Solver().reach(level).unreached.at(0).cause;
  EXPECT_EQ(cause.why, Cause::Why::walled);
  EXPECT_EQ(cause.needed, 1);
}

TEST(Causes, ADoorThatTakesALeversKeyIsNotBlamedItself) {
  LevelBuilder builder(parse_level("@bB.*\n.***.\n....>\n"));
  const Flag flag = builder.set_spent("b").flag("power");
  builder.add_fixture({3, 0}, {.role = Role::lever, .flag = flag, .lock = {{{builder.kind("b")}}}});
  const Level level = builder.add_fixture({2, 2}, {.role = Role::gate, .flag = flag}).build();
  const std::string text = describe(level, Solver().check(level).findings.at(0));
  EXPECT_NE(text.find("behind the gate at 2,2"), std::string::npos) << text;
}

TEST(Causes, NameTheItemThatAJumpNeeds) {
  LevelBuilder builder(parse_level("@*>"));
  const Level level = builder.add_jump({{2, 0}, builder.kind("feather")}).build();
  const std::string text = describe(level, Solver().check(level).findings.at(0));
  EXPECT_NE(text.find("feather"), std::string::npos) << text;
}

TEST(Warnings, NameAGateThatNothingOpensAndASwitchThatDrivesNothing) {
  LevelBuilder builder(parse_level("@..>\n....\n"));
  builder.add_fixture({1, 1}, {.role = Role::gate, .flag = builder.flag("red")});
  builder.add_fixture({2, 1}, {.role = Role::floor_switch, .flag = builder.flag("blue")});
  const Check check = Solver().check(builder.build());
  ASSERT_EQ(check.findings.size(), 2);
  EXPECT_EQ(check.status, Check::Status::ok);
  EXPECT_EQ(check.findings[0].type, Finding::Type::gate_never_opens);
  EXPECT_EQ(check.findings[1].type, Finding::Type::unused_switch);
  EXPECT_EQ(check.findings[1].at, (Point{2, 1}));
}

}  // namespace
}  // namespace keyway::testing
