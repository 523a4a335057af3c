#include <gtest/gtest.h>

#include <set>

#include "base/concat.hpp"
#include "keyway/keyway.hpp"
#include "render/json/json_writer.hpp"
#include "render/report/overlay.hpp"
#include "render/report/report.hpp"
#include "render/subjects.hpp"
#include "render/terminal/terminal.hpp"

namespace keyway::render {
namespace {

using detail::concat;

std::string route_map(const Level& level, const Query& query, const Terminal& terminal = {}) {
  const Route route = Solver().route(level, query);
  return text_map({{level, query}}, {.plays = {{route.path}}}, terminal);
}

TEST(Escape, SpellsOutWhatWouldActOnATerminal) {
  EXPECT_EQ(safe_text("a\x1b[2J\n\x7f"), "a\\x1b[2J\\x0a\\x7f");
  EXPECT_EQ(safe_text("\xc2\x9b"), "\\u009b");
  EXPECT_EQ(safe_text(std::string{'\xe2', '\x80', '\xae'}), "\\u202e");
  EXPECT_EQ(safe_text("열쇠 → \xff"), "열쇠 → \\xff");
  EXPECT_EQ(safe_lines("a\r\n\tb\rc"), "a\n\tb\\x0dc");
}

TEST(Escape, JsonSurvivesAnyBytes) {
  JsonWriter json;
  json.value(std::vector<std::string>{{"\"\\\n\0\xff", 5}, "열쇠\xc3", "\xc2\x9b"});
  EXPECT_EQ(json.take(), R"(["\"\\\n\u0000\uFFFD","열쇠�","\u009B"])");
}

TEST(Escape, MarkupOpensNoTag) {
  EXPECT_EQ(markup_text("</script><b>&\"\x01"), "&lt;/script&gt;&lt;b&gt;&amp;&quot;\\x01");
}

TEST(Names, APlaceInAJoinedWorldIsNamedWithinItsArea) {
  LoadedLevel level{.areas = {{"West", {-4, 0, 4, 4}}}};
  EXPECT_EQ(place_name(level, {-1, 2}), "-1,2");
  level.areas.push_back({"East", {0, 0, 4, 4}});
  EXPECT_EQ(place_name(level, {-1, 2}), "West:3,2");
}

TEST(KindStyle, LabelsFollowNamesAndNeverRepeat) {
  LevelBuilder builder(1, 1);
  for (const char* name : {"red_key", "r", "KeyB"}) builder.add_item({0, 0}, name);
  for (int number = 0; number < 60; ++number) builder.add_item({0, 0}, concat("kind", number));
  const std::vector<KindStyle> styles = kind_styles(builder.build());
  EXPECT_EQ(styles[1].hue.word, "red");
  EXPECT_EQ(styles[2].key, "r");
  EXPECT_EQ(styles[3].door, "B");
  std::set<std::string> labels;
  for (const KindStyle& style : styles) labels.insert(style.key);
  EXPECT_EQ(labels.size(), styles.size());
}

TEST(TextMap, DrawsTheRouteAndTheWallsThatItBreaks) {
  const Level level = parse_level(
      "@.*>\n"
      "*.#.\n");
  EXPECT_EQ(route_map(level, {.breaks = 1}),
            "@┐*>\n"
            "*└%┘\n"
            "@ start  > exit  ─ route  % broken wall  * rock\n");
}

TEST(TextMap, ShowsTheRingAndWhatIsOutOfReach) {
  const Level level = parse_level(
      "***\n"
      "*.*\n"
      "***\n");
  const Query query{.from = Outside{}};
  const Reach reach = Solver().reach(level, query);
  EXPECT_HAS(text_map({{level, query}}, {.rounds = reach.rounds}),
             "◦***◦\n◦*░*◦\n◦***◦\n◦◦◦◦◦\n░ out of reach");
  EXPECT_HAS(text_map({{level, query}}, {.rounds = reach.rounds, .partial = true}), "░ undecided");
}

TEST(TextMap, ShowsFixturesCostsAndEveryWalker) {
  LevelBuilder builder(8, 3);
  const Flag red = builder.flag("red");
  const std::vector<Fixture> fixtures{{Role::ice},
                                      {Role::conveyor, Direction::west},
                                      {.role = Role::gate, .flag = red},
                                      {.role = Role::gate, .flag = red, .open = false},
                                      {.role = Role::lever, .flag = red},
                                      {Role::block},
                                      {Role::target}};
  for (int x = 0; x < 7; ++x) builder.add_fixture({x, 0}, fixtures[static_cast<std::size_t>(x)]);
  builder.add_fixture({6, 0}, {Role::block})
      .set_cost({7, 0}, 2.6)
      .add_start({0, 1})
      .add_start({4, 2});
  const std::vector<Point> path{{0, 1}, {4, 2}, {1, 2}, {5, 2}, {2, 1}, {6, 2}};
  const std::vector<int> walkers{0, 1, 0, 1, 0, 1};
  const std::string map = text_map({{builder.build(), {.all_starts = true}}},
                                   {.plays = {{.path = path, .walkers = walkers}}});
  EXPECT_HAS(map, "~⇐=-/■▣3\n@.╱.....\n.∨..@─╴.\n");
  for (const char* entry :
       {"~ ice", "⇐ conveyor", "= gate", "- open gate", "▣ block on a target", "3 cost"})
    EXPECT_HAS(map, entry);
}

TEST(TextMap, GivesAKeyTheColourOfItsDoors) {
  const std::string map = route_map(parse_level("@aA>"), {}, {.colour = true});
  EXPECT_HAS(map, "\x1b[38;5;214;48;5;234ma");
  EXPECT_HAS(map, "\x1b[38;5;16;48;5;214mA");
}

TEST(TextMap, CropsToAShortRouteAndScalesForALongOne) {
  const Level level = LevelBuilder(400, 100).build();
  const Terminal window{.columns = 40, .rows = 12};
  const std::string cropped =
      route_map(level, {.from = Point{396, 99}, .to = Point{399, 99}}, window);
  EXPECT_HAS(cropped, "....................................@──◎\n");
  EXPECT_HAS(cropped, "cropped to fit: 360,90 to 399,99 is shown");
  const std::string scaled =
      route_map(level, {.from = Point{370, 0}, .to = Point{399, 99}}, window);
  EXPECT_HAS(scaled, "scaled to fit: a character is 10x10 cells");
  EXPECT_EQ(scaled.find('@'), 37U);
}

TEST(Summary, MarksARouteThatIsNotProvedShortest) {
  const Subject subject = subject_of(parse_level("@.>"));
  Route route = Solver().route(subject.loaded.level);
  route.status = Status::unknown;
  route.limit = Limit::time;
  route.lower_bound = 1;
  const std::string text = summary(subject, make_report(subject, route), {});
  EXPECT_HAS(text, "level.txt: unknown: a route of 2 steps, not proved shortest\n");
  EXPECT_HAS(text, "at least 1 step.");
  EXPECT_HAS(text, "--timeout");
  EXPECT_HAS(result_json(subject, route), R"("status":"unknown","limit":"time")");
  EXPECT_HAS(result_json(subject, route), R"("lower_bound":1)");
}

TEST(Summary, AButtonInAWallIsPressed) {
  const Level level = LevelBuilder(4, 1)
                          .set_terrain({0, 0}, Terrain::rock)
                          .add_item({0, 0}, "Lever@0,0", 1, Pickup::touch)
                          .add_start({1, 0})
                          .add_door({2, 0}, "Lever@0,0")
                          .add_exit({3, 0})
                          .build();
  const Subject subject = subject_of(level);
  EXPECT_HAS(summary(subject, route_report(subject), {}),
             "step 0  press Lever at 0,0\n  step 1  open Lever door at 2,0\n");
}

}  // namespace
}  // namespace keyway::render
