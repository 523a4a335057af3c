#include "formats/moving_ai/moving_ai.hpp"

#include "base/concat.hpp"
#include "loading.hpp"

namespace keyway::testing {
namespace {

/// The queries and doubts for a map of 4 by 3 cells, or the error.
std::string scenario_read(std::string_view text, const char* map = "") {
  try {
    std::string all;
    for (const formats::ScenarioQuery& query :
         formats::read_scenario({.name = "a.scen", .text = text}, {0, 0, 4, 3}, map)) {
      all += detail::concat(query.line, ": ", query.from, '>', query.to, ' ');
      for (const Doubt& doubt : query.doubts) all += doubt.cause;
    }
    return all;
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(Scenario, TakesTabsOrSpacesAndAnyMapName) {
  EXPECT_EQ(scenario_read("version 1\n0\ta.map\t4\t3\t0\t1\t3\t2\t3.41\n"), "2: 0,1>3,2 ");
  EXPECT_EQ(scenario_read("version 1.0\r\n\r\n7  my maps/a 2.map 4 3 0 0 0 0 0 \r\n"),
            "3: 0,0>0,0 ");
  EXPECT_EQ(scenario_read("0 a 4 3 1 1 2 2 1\nversion 1\n0 a 4 3 2 2 1 1 1"),
            "1: 1,1>2,2 3: 2,2>1,1 ");
}

TEST(Scenario, AQueryForAnotherMapIsInDoubt) {
  EXPECT_TRUE(says(scenario_read("0 a 9 9 0 0 8 8 1"), "scaled to 9 by 9 cells, but it is 4 by 3"));
  EXPECT_TRUE(
      says(scenario_read("0 maps/b.map 4 3 0 0 1 1 1", "a.map"), "the map `b.map`, not `a.map`"));
  EXPECT_EQ(scenario_read("0 my maps\\A 2.map 4 3 0 0 1 1 1", "x/a 2.map"), "1: 0,0>1,1 ");
}

TEST(Scenario, ABadLineIsNamedWithItsCause) {
  const auto fault = [](const std::string& line) { return scenario_read("version 1\n" + line); };
  EXPECT_TRUE(says(fault("0 a 4 3 0 0 1 1"), "a.scen:2:1: this line has too few fields"));
  EXPECT_TRUE(says(fault("0 a 4 3 0 0 1 1 1 1"), "a.scen:2:1: this line has too many fields"));
  EXPECT_TRUE(
      says(fault("0 a 4 3 0 x 1 1 1"), "2:11: the start y must be a whole number, not `x`"));
  EXPECT_TRUE(says(fault("0 a 4 3 0 0 4 1 1"), "2:13: the goal 4,1 is off the grid"));
  EXPECT_TRUE(says(fault("0 a 4 3 -1 0 1 1 1"), "2:9: the start -1,0 is off the grid"));
  EXPECT_TRUE(says(fault("0 a 4 3 0 0 1 1 1,41"), "2:17: the length must be a number"));
  EXPECT_TRUE(says(fault("version 2"), "2:1: Keyway reads scenarios of version 1, not `2`"));
  EXPECT_TRUE(says(fault(""), "this scenario has no queries"));
}

}  // namespace
}  // namespace keyway::testing
