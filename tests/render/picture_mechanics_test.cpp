#include <gtest/gtest.h>

#include <map>
#include <pugixml.hpp>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/points.hpp"
#include "keyway/keyway.hpp"
#include "render/page/changes.hpp"
#include "render/picture/picture.hpp"
#include "render/subjects.hpp"
#include "render/terminal/terminal.hpp"
#include "support/files.hpp"
#include "support/random_levels.hpp"

namespace keyway::render {
namespace {

/// A cell has one role at most, so that any draw is a valid level.
Level level_with_everything(testing::Random& random) {
  constexpr int side = 6;
  LevelBuilder level(side, side);
  level.set_spent("a").set_diagonals(Diagonals::always);
  const Kind a = level.kind("a");
  const Lock lock{{{a, 1}, {level.kind("b"), 1}}, {{a, 2}}};
  level.add_jump({{2, 1}, a}).add_start({0, 0}).add_start({side - 1, side - 1}).add_exit({0, 0});
  for (int index = 1; index + 1 < side * side; ++index) {
    const Point cell{index % side, index / side};
    const int draw = random.between(0, 29);
    if (const auto role = static_cast<Role>(draw); !name_of(role).empty()) {
      const bool is_plate = role == Role::plate || (role == Role::gate && random.percent(50));
      level.add_fixture(cell, {.role = role,
                               .direction = static_cast<Direction>(random.between(0, 3)),
                               .flag = level.flag(is_plate ? "plate" : "switch"),
                               .open = role != Role::gate || random.percent(50),
                               .lock = role == Role::lever ? Lock{{{a, 1}}} : Lock{}});
    }
    if (draw == 15 || draw == 16) level.add_fixture(cell, {.role = Role::block});
    if (draw == 17) level.set_terrain(cell, Terrain::wall).set_cost(cell, 2.5);
    if (draw == 18) level.add_locked_door(std::span(&cell, 1), lock);
    if (draw == 19) level.add_forced_link(cell, {0, 0});
    if (draw >= 26) level.add_item(cell, draw == 26 ? "b" : "a");
  }
  return level.build();
}

/// Makes up to `moves` random moves, and leaves `state` as they do.
Play random_play(const Level& level, State& state, int moves, testing::Random& random) {
  Play play{.path = {state.at, state.others.front()}, .walkers = {0, 1}};
  for (; moves > 0; --moves) {
    const std::vector<Move> legal = legal_moves(level, state);
    if (legal.empty()) break;
    const Move move = legal[random.between(0, static_cast<int>(legal.size()) - 1)];
    const Applied applied = apply(level, state, move);
    play.fatal_step = std::ssize(play.path);
    for (Event event : applied.events) {
      event.step += play.fatal_step;
      play.events.push_back(event);
    }
    play.path.insert(play.path.end(), applied.path.begin(), applied.path.end());
    play.walkers.resize(play.path.size(), move.walker);
    if (move.how == Move::How::own) play.choices.push_back(move);
  }
  play.fatal = play.fatal_step > 0 && random.percent(50);
  return play;
}

/// What the page shows once it has made every change of a play.
class Shown {
 public:
  Shown(const Subject& subject, const Report& report)
      : drawing_(subject, report), maker_(subject.loaded, drawing_) {
    maker_.restart();
    for (const Row& row : rows_of(subject.loaded, report.first_play())) {
      for (const Change& change : maker_.changes_of(report.first_play(), row)) {
        changed_[{change.target, change.index}] = change.value;
      }
    }
  }

  [[nodiscard]] std::int64_t held(Kind kind) const {
    return now(Change::Target::counter, kind, maker_.counters()[kind].value);
  }

  /// Where the pieces are whose names begin so.
  [[nodiscard]] std::set<Point> cells_of(std::string_view name) const {
    const Rect bounds = drawing_.stage.bounds;
    std::set<Point> cells;
    for (std::size_t i = 0; i < drawing_.pieces.size(); ++i) {
      const Piece& piece = drawing_.pieces[i];
      const std::int64_t sprite =
          now(Change::Target::piece_sprite, i, piece.is_hidden ? SIZE_MAX : piece.sprite);
      if (sprite < 0) continue;
      const auto cell =
          static_cast<int>(now(Change::Target::piece_cell, i, detail::index_in(bounds, piece.at)));
      if (drawing_.sprites[now(Change::Target::shown_as, sprite, sprite)].name.starts_with(name)) {
        cells.insert({cell % bounds.width, cell / bounds.width});
      }
    }
    return cells;
  }

  [[nodiscard]] bool is_retiled(Point cell) const {
    return changed_.contains({Change::Target::tile, detail::index_in(drawing_.stage.bounds, cell)});
  }

 private:
  [[nodiscard]] std::int64_t now(Change::Target target, std::size_t index,
                                 std::size_t first) const {
    const auto found = changed_.find({target, index});
    return found == changed_.end() ? static_cast<std::int64_t>(first) : found->second;
  }

  Drawing drawing_;
  ChangeMaker maker_;
  std::map<std::pair<Change::Target, std::size_t>, std::int64_t> changed_;
};

void expect_shown(const Shown& shown, const Level& level, const State& state) {
  for (Kind kind = 0; kind < std::ssize(state.held); ++kind) {
    EXPECT_EQ(shown.held(kind), state.held[kind]) << level.kinds()[kind].name;
  }
  const std::vector<Point> first_blocks = level.cells_with(Role::block);
  EXPECT_EQ(shown.cells_of("block"),
            state.blocks.value_or(std::set(first_blocks.begin(), first_blocks.end())));
  std::set<Point> open_gates;
  for (const Point cell : level.cells_with(Role::gate)) {
    const Fixture& gate = level.fixtures(cell).front();
    if (state.flags.at(gate.flag) == gate.open) open_gates.insert(cell);
  }
  EXPECT_EQ(shown.cells_of("gate, open"), open_gates);
  EXPECT_EQ(shown.cells_of("door that needs key a and key b, or 2 × key a (open)"), state.opened);
  for (const Point cell : state.broken) EXPECT_TRUE(shown.is_retiled(cell));
  for (const Point cell : level.cells_with(Role::pit)) {
    EXPECT_EQ(shown.is_retiled(cell), state.used.contains(cell));
  }
}

TEST(PicturesOfMechanics, ThePageEndsInTheStateThatTheRulesGive) {
  testing::Random random(3);
  for (int left = testing::case_count(150); left > 0 && !HasFailure(); --left) {
    SCOPED_TRACE(left);
    const Level level = level_with_everything(random);
    const Subject subject = subject_of(level, {.breaks = 2, .all_starts = true});
    State state = begin_play(level, subject.loaded.query).value();
    const Report report{.plays = {random_play(level, state, 60, random)}};
    expect_shown(Shown(subject, report), level, state);

    const std::string svg = svg_picture(subject, report);
    EXPECT_TRUE(pugi::xml_document().load_string(svg.c_str()));
    EXPECT_LACKS(svg, "nan");
    EXPECT_HAS(replay_page(subject, report), "walker 1");
  }
}

Subject example(const std::string& name) { return {load_levels(testing::examples() / name).at(0)}; }

Report check_report(const Subject& subject) {
  return make_report(subject, Solver().check(subject.loaded.level, subject.loaded.query));
}

TEST(PicturesOfOwnRules, ThePageEndsInTheStateThatTheRulesGive) {
  const Subject subject{*app::parse("@.&.\n....\n@..>\n", R"toml(
      start = "all"
      items.t = { max = 3 }
      legend = [{ char = "&", is = "block" }]
      move = [{ by = "straight" }, { by = [0, 0], do = "block(1, 0) = not block(1, 0)" }]
      turn.do = "t = (t + 1) % 4"
      figure = [{ name = "guard", at = ["t", "y"], if = "t != 2" }])toml",
                                    "")};
  const Level& level = subject.loaded.level;
  testing::Random random(5);
  for (int left = testing::case_count(150); left > 0 && !HasFailure(); --left) {
    State state = begin_play(level, subject.loaded.query).value();
    const Report report{.plays = {random_play(level, state, 30, random)}};
    const Shown shown(subject, report);
    expect_shown(shown, level, state);
    const std::optional<Point> guard = figure_cells(level, state).at(0);
    EXPECT_EQ(shown.cells_of("guard"), guard ? std::set{*guard} : std::set<Point>());
    EXPECT_LACKS(svg_picture(subject, report), "nan");
  }
}

TEST(PicturesOfOwnRules, APlayIsToldInTheDesignersWords) {
  const Subject digger = example("games/digger.txt");
  const std::string text = summary(digger, check_report(digger), {});
  EXPECT_HAS(text, "step 1  dig left (digs = 1): brick becomes dug brick at 0,1\n");
  EXPECT_HAS(text, "◊#◊####*H\n");
  EXPECT_HAS(text, "At the end of the play, digs = 0.");
  const Subject patrol = example("games/patrol.txt");
  EXPECT_HAS(summary(patrol, route_report(patrol), {}), "Ω guard");
  EXPECT_HAS(summary(patrol, route_report(patrol), {}), "\n\n  step 1  step ×8 (t = 2) at 0,2\n");
}

TEST(PicturesOfOwnRules, ACellWithNoLookShowsItsCharacterAndThenItsState) {
  const Subject subject{*app::parse(
      "@g>", R"(legend = [{ char = "g", is = "floor", enter = { do = "state() = 3" } }])", "")};
  EXPECT_HAS(text_map(subject, {}), "@g>\n");
  EXPECT_HAS(svg_picture(subject, route_report(subject)), "`g` becomes `g` in state 3");
}

TEST(PicturesOfFindings, EachUnmetExpectationHasItsPlay) {
  const Subject subject{*app::parse("ba@.>\n", R"(
      letters = true
      expect = { required = ["a"], order = ["b", "a"] })",
                                    "")};
  const Report report = check_report(subject);
  const std::string text = summary(subject, report, {});
  EXPECT_HAS(text, "b!@─>\n! skipped");
  EXPECT_HAS(text, "b!@.>\n! taken too soon");
  EXPECT_HAS(svg_picture(subject, report), "pick up key a");
}

TEST(PicturesOfFindings, TheWallThatShutsInAKeyIsBlamed) {
  const Subject subject = subject_of(parse_level("a#.@A>"));
  EXPECT_EQ(check_report(subject).notes.at(0).blamed.back(), (Point{1, 0}));
}

TEST(PicturesOfMechanics, EveryRoleHasALookOfItsOwn) {
  std::set<std::string_view> characters;
  std::size_t roles = 0;
  for (; !name_of(static_cast<Role>(roles)).empty(); ++roles) {
    characters.insert(look_of(static_cast<Role>(roles)).terminal.text);
  }
  EXPECT_FALSE(characters.contains(""));
  EXPECT_EQ(characters.size(), roles);
}

TEST(PicturesOfMechanics, ACostIsWrittenInItsCell) {
  const Level level = LevelBuilder(parse_level("@.>")).set_cost({1, 0}, 2.5).build();
  const std::string svg = svg_picture(subject_of(level), {});
  EXPECT_HAS(svg, ">2.5</text>");
  EXPECT_HAS(svg, ">cost 2.5</text>");
}

TEST(PicturesOfMechanics, LargeFieldsOfIceOrOfCostsStaySmall) {
  constexpr int side = 400;
  testing::Random random(1);
  LevelBuilder ice(side, side);
  LevelBuilder costs(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      if (random.percent(90)) ice.add_fixture({x, y}, {.role = Role::ice});
      costs.set_cost({x, y}, 1 + random.between(0, 9999) / 1000.0);
    }
  }
  for (const auto& [level, most] : {std::pair(ice.build(), 100'000U), {costs.build(), 300'000U}}) {
    EXPECT_LT(svg_picture(subject_of(level), {}).size(), most);
    EXPECT_LT(replay_page(subject_of(level), {}).size(), most);
  }
}

}  // namespace
}  // namespace keyway::render
