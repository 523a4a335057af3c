#include <gtest/gtest.h>

#include <pugixml.hpp>

#include "base/concat.hpp"
#include "base/points.hpp"
#include "keyway/keyway.hpp"
#include "render/picture/picture.hpp"
#include "render/report/report.hpp"
#include "render/subjects.hpp"
#include "render/terminal/terminal.hpp"
#include "support/random_levels.hpp"

namespace keyway::render {
namespace {

using detail::concat;

/// All the text that a reader of the SVG sees. Fails the test unless it is well-formed XML.
std::string svg_words(const std::string& svg) {
  pugi::xml_document document;
  EXPECT_TRUE(document.load_string(svg.c_str())) << svg;
  std::string words;
  for (const pugi::xpath_node& node : document.select_nodes("//text")) {
    words += concat(node.node().child_value(), '\n');
  }
  return words;
}

TEST(Encodings, Base64PadsItsLastGroup) {
  EXPECT_EQ(base64("key"), "a2V5");
  EXPECT_EQ(base64("keyw"), "a2V5dw==");
  EXPECT_EQ(base64("\xff\xfe"), "//4=");
}

TEST(Pictures, TheSvgNumbersEventsAndNamesRounds) {
  const Subject subject = subject_of(parse_level("@a#A..\n"
                                                 "..*..>\n"),
                                     {.breaks = 1});
  Report report = route_report(subject);
  report.rounds = Solver().reach(subject.loaded.level, subject.loaded.query).rounds;
  const std::string words = svg_words(svg_picture(subject, report));
  EXPECT_HAS(words, "1\npick up key a\n2\nbreak a wall\n3\nopen door A\n");
  EXPECT_HAS(words, "R1\nR2\n");
  EXPECT_HAS(words, "broken wall\n");
}

TEST(Pictures, AWayWalkedTwiceGetsTwoLanes) {
  const Subject subject = subject_of(parse_level("a.@A>"));
  const std::string svg = svg_picture(subject, route_report(subject));
  // The row's middle is at 22: out along one side of it, and back along the other.
  EXPECT_HAS(svg, "M110 15.4L22 15.4C");
  EXPECT_HAS(svg, "L198 28.6");
}

TEST(Pictures, HostileNamesStayTextEverywhere) {
  const std::string name = "</script><b>&{{data}}\x1b[31m";
  const Level level = LevelBuilder(4, 1)
                          .add_start({0, 0})
                          .add_item({1, 0}, name)
                          .add_door({2, 0}, name)
                          .add_exit({3, 0})
                          .build();
  Subject subject = subject_of(level);
  subject.loaded.file = subject.loaded.name = subject.loaded.rules_file = name;
  subject.loaded.areas = {{name, {0, 0, 2, 1}}, {name, {2, 0, 2, 1}}};
  subject.loaded.things = {{name, {1, 0, 1, 1}}};
  const Report report = route_report(subject);

  const std::string svg = svg_picture(subject, report);
  const std::string page = replay_page(subject, report);
  const std::string text = summary(subject, report, {});
  EXPECT_HAS(svg_words(svg), "pick up </script><b>&{{data}}\\x1b[31m");
  EXPECT_HAS(text, "pick up </script><b>&{{data}}\\x1b[31m");
  EXPECT_LACKS(svg + page, "<b>");
  EXPECT_LACKS(svg + page + text + result_json(subject, Solver().route(level)), "\x1b");
}

TEST(Pictures, AMillionCellsFitInThreeMegabytes) {
  constexpr int side = 1000;
  testing::Random random(1);
  LevelBuilder noise(side, side);
  LevelBuilder snake(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      if (x > 0 && y < side - 1 && random.percent(50)) noise.set_terrain({x, y}, Terrain::wall);
      if (y % 2 == 1 && x != (y % 4 == 1 ? side - 1 : 0)) snake.set_terrain({x, y}, Terrain::wall);
    }
  }
  for (const Level& level : {noise.build(), snake.build()}) {
    const Subject subject = subject_of(level, {.from = Point{0, 0}, .to = Point{0, side - 1}});
    Report report = route_report(subject);
    ASSERT_EQ(report.plays.size(), 1U);
    report.rounds = Solver().reach(level, subject.loaded.query).rounds;
    EXPECT_LT(svg_picture(subject, report).size(), 3'000'000U);
    EXPECT_LT(replay_page(subject, report).size(), 3'000'000U);
  }
}

TEST(Pictures, EveryAnswerOnRandomLevelsIsDrawnWell) {
  testing::Random random(7);
  Solver solver;
  for (int left = testing::case_count(300); left > 0; --left) {
    const testing::Case test = testing::random_case(random, {.width = 12});
    SCOPED_TRACE(testing::describe(test));
    const Subject subject = subject_of(test.level, test.query);
    for (const Report& report : {make_report(subject, solver.route(test.level, test.query)),
                                 make_report(subject, solver.reach(test.level, test.query)),
                                 make_report(subject, solver.check(test.level, test.query))}) {
      const std::string svg = svg_picture(subject, report);
      ASSERT_TRUE(svg_words(svg).find(report.headline) != std::string::npos);
      EXPECT_LACKS(svg, "nan");
      EXPECT_HAS(replay_page(subject, report), report.headline);
      EXPECT_HAS(summary(subject, report, {.columns = 8, .rows = 8}), report.headline);
    }
  }
}

Report with_layers(const Subject& subject, Report report) {
  add_layers(report, subject);
  return report;
}

TEST(Layers, ACellIsVisitedAgainWithAnotherCountOfBreaks) {
  const Subject subject = subject_of(parse_level("@#\n..\n##\n.>\n"), {.breaks = 1});
  EXPECT_HAS(summary(subject, with_layers(subject, route_report(subject)), {}),
             "0 breaks used   1 break used\n"
             "[0] #            2  1\n");
}

/// Up to the route's length, the least of a cell's numbers is its distance.
TEST(Layers, AgreeWithTheSolverOnRandomLevels) {
  testing::Random random(9);
  Solver solver;
  for (int left = testing::case_count(200); left > 0 && !HasFailure(); --left) {
    const testing::Case test = testing::random_case(random);
    SCOPED_TRACE(testing::describe(test));
    const Subject subject = subject_of(test.level, test.query);
    const Report report = with_layers(subject, route_report(subject));
    const Report rounds =
        with_layers(subject, make_report(subject, solver.reach(test.level, test.query)));
    for (const Report* each : {&report, &rounds}) {
      EXPECT_HAS(svg_words(svg_picture(subject, *each)), each->headline);
      EXPECT_HAS(replay_page(subject, *each), each->headline);
      EXPECT_HAS(summary(subject, *each, {}), each->headline);
    }
    if (!report.layers || report.layers->all.size() >= 16) continue;
    detail::for_each_cell(test.level.bounds(), [&](Point cell) {
      Query query = test.query;
      query.breaks = break_budget(query).value_or(1000);
      query.to = cell;
      query.goals.clear();
      query.collect = Collect::none;
      query.minimize = Minimize::steps;
      std::int64_t steps = solver.route(test.level, query).steps;
      if (!report.plays.empty() && steps >= std::ssize(report.first_play().path)) steps = -1;
      double least = -1;
      for (const Layer& layer : report.layers->all) {
        const double own = layer.distances[detail::index_in(report.layers->bounds, cell)];
        if (own >= 0 && (least < 0 || own < least)) least = own;
      }
      EXPECT_EQ(least, steps) << concat(cell);
    });
  }
}

}  // namespace
}  // namespace keyway::render
