#include <gtest/gtest.h>

#include <array>
#include <string>
#include <thread>
#include <vector>

#include "keyway/keyway.h"
#include "support/files.hpp"

namespace {

#define SUCCEEDS(call) EXPECT_EQ(call, KEYWAY_OK) << keyway_last_error()

template <class Struct>
Struct fresh() {
  Struct value{};
  value.size = sizeof value;
  return value;
}

bool has(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

class CApi : public ::testing::Test {
 protected:
  CApi() { SUCCEEDS(keyway_solver_new(&solver)); }
  ~CApi() override {
    for (void* handle : std::array<void*, 3>{solver, level, result}) SUCCEEDS(keyway_free(handle));
  }

  void parse(const std::string& text, const char* rules = nullptr) {
    keyway_free(level);
    SUCCEEDS(keyway_level_parse(text.c_str(), rules, &level));
  }

  keyway_summary summary() {
    auto filled = fresh<keyway_summary>();
    SUCCEEDS(keyway_result_summary(result, &filled));
    return filled;
  }

  keyway_summary ask(decltype(keyway_route) question) {
    keyway_free(result);
    SUCCEEDS(question(solver, level, &query, &result));
    return summary();
  }

  keyway_solver* solver = nullptr;
  keyway_level* level = nullptr;
  keyway_result* result = nullptr;
  keyway_query query = fresh<keyway_query>();
};

TEST_F(CApi, GivesARoutesPathEventsAndJson) {
  parse("a#@A>");
  EXPECT_EQ(ask(keyway_route).status, KEYWAY_STATUS_IMPOSSIBLE);
  query.breaks = 1;
  const keyway_summary route = ask(keyway_route);
  EXPECT_EQ(route.steps, 6);
  ASSERT_EQ(route.path_count, 7U);
  EXPECT_EQ(route.path[2].x, 0);
  ASSERT_EQ(route.event_count, 3U);
  auto event = fresh<keyway_event>();
  SUCCEEDS(keyway_result_event(result, 2, &event));
  EXPECT_EQ(event.what, KEYWAY_EVENT_OPEN);
  EXPECT_STREQ(event.kind, "a");
  EXPECT_EQ(keyway_result_event(result, 3, &event), KEYWAY_ERROR_ARGUMENT);
  const char* json = nullptr;
  SUCCEEDS(keyway_result_json(result, &json));
  EXPECT_PRED2(has, json, R"("status":"found")");
}

TEST_F(CApi, ListsALevelsThingsAndWarningsAndAPlaysChanges) {
  parse("@aA/=>",
        "letters = true\nlegend = [{ char = '/', is = 'switch', flag = 'red' },"
        "{ char = '=', is = 'gate', flag = 'red' }, { char = '%', is = 'ice' }]");
  std::array<keyway_thing, 8> things{fresh<keyway_thing>()};
  size_t count = 0;
  SUCCEEDS(keyway_level_things(level, nullptr, things.data(), things.size(), &count));
  EXPECT_EQ(count, 6U);
  SUCCEEDS(keyway_level_things(level, "door", things.data(), things.size(), &count));
  EXPECT_STREQ(things[0].what, "door");
  EXPECT_STREQ(things[0].kind, "a");
  const char* warning = nullptr;
  SUCCEEDS(keyway_level_warnings(level, &warning, 1, &count));
  EXPECT_PRED2(has, warning, "matches nothing");

  keyway_state* state = nullptr;
  SUCCEEDS(keyway_state_new(level, nullptr, nullptr, &state));
  for (const int x : {1, 2, 3}) {
    keyway_free(result);
    SUCCEEDS(keyway_state_apply(state, {{x, 0}, KEYWAY_MOVE_STEP, 0, 0}, &result));
  }
  int32_t on = 0;
  keyway_point opened{};
  SUCCEEDS(keyway_state_flag(state, "red", &on));
  SUCCEEDS(keyway_state_cells(state, KEYWAY_CELLS_OPENED, &opened, 1, &count));
  EXPECT_EQ(on, 1);
  EXPECT_EQ(opened.x, 2);
  EXPECT_EQ(keyway_state_flag(state, "blue", &on), KEYWAY_ERROR_ARGUMENT);
  EXPECT_EQ(keyway_state_cells(state, 5, &opened, 1, &count), KEYWAY_ERROR_ARGUMENT);
  keyway_free(state);
}

TEST_F(CApi, AQueryOverridesTheRulesOnlyWhereItIsNotZero) {
  parse("$@#>", "collect = 'loot'\n[items]\nbreak = { held = 1 }");
  EXPECT_EQ(ask(keyway_route).steps, 4);
  query.collect = KEYWAY_COLLECT_NONE;
  EXPECT_EQ(ask(keyway_route).steps, 2);
  query.breaks = KEYWAY_NO_BREAKS;
  EXPECT_EQ(ask(keyway_can_win).status, KEYWAY_STATUS_IMPOSSIBLE);
  query.from = KEYWAY_FROM_OUTSIDE;
  EXPECT_EQ(ask(keyway_reach).loot_reached, 1);
}

TEST_F(CApi, ChecksAndRepairs) {
  parse("$A.a@.A>", "[items]\na = { spent = true }");
  EXPECT_EQ(ask(keyway_check).status, KEYWAY_STATUS_SOFTLOCK);
  auto finding = fresh<keyway_finding>();
  SUCCEEDS(keyway_result_finding(result, 0, &finding));
  EXPECT_EQ(finding.type, KEYWAY_FINDING_SOFTLOCK);
  EXPECT_PRED2(has, finding.message, "1,0");
  EXPECT_EQ(finding.path_count, 4U);

  keyway_free(result);
  SUCCEEDS(keyway_repair(solver, level, nullptr, 1, &result));
  EXPECT_EQ(summary().status, KEYWAY_STATUS_REPAIRED);
  keyway_free(level);
  SUCCEEDS(keyway_result_repaired(result, 0, &level));
  EXPECT_EQ(ask(keyway_check).status, KEYWAY_STATUS_OK);
}

TEST_F(CApi, BuildsALevelWithMechanics) {
  const std::array<std::uint8_t, 12> terrain{0, 0, 0, 0, 0, 0, 2, 2, 2, 2, 2, 1};
  keyway_builder* builder = nullptr;
  SUCCEEDS(keyway_builder_new(6, 2, terrain.data(), &builder));
  SUCCEEDS(keyway_builder_add_start(builder, {1, 0}));
  SUCCEEDS(keyway_builder_add_exit(builder, {5, 0}));
  SUCCEEDS(keyway_builder_add_item(builder, {2, 0}, "열쇠", 1, 0));
  const double cost = 2;
  EXPECT_EQ(keyway_builder_set_costs(builder, &cost, 1), KEYWAY_ERROR_INPUT);
  SUCCEEDS(keyway_builder_set_cost(builder, {5, 0}, 2.5));
  const keyway_point door{3, 0};
  const std::array<keyway_amount, 2> lock{{{"gold", 9, 0}, {"열쇠", 1, 1}}};
  SUCCEEDS(keyway_builder_add_door(builder, &door, 1, lock.data(), lock.size()));
  EXPECT_EQ(keyway_builder_add_door(builder, &door, 1, &lock[1], 1), KEYWAY_ERROR_ARGUMENT);
  auto fixture = fresh<keyway_fixture>();
  fixture.role = KEYWAY_ROLE_GATE;
  EXPECT_EQ(keyway_builder_add_fixture(builder, {4, 0}, &fixture), KEYWAY_ERROR_ARGUMENT);
  fixture.flag = "red";
  SUCCEEDS(keyway_builder_add_fixture(builder, {4, 0}, &fixture));
  fixture.role = KEYWAY_ROLE_SWITCH;
  SUCCEEDS(keyway_builder_add_fixture(builder, {0, 0}, &fixture));
  EXPECT_EQ(keyway_builder_add_loot(builder, {6, 0}), KEYWAY_ERROR_INPUT);
  SUCCEEDS(keyway_builder_build(builder, &level));
  keyway_free(builder);

  EXPECT_EQ(ask(keyway_route).cost, 7.5);
  std::int32_t corner = 0;
  SUCCEEDS(keyway_level_terrain(level, {5, 1}, &corner));
  EXPECT_EQ(corner, KEYWAY_WALL);
}

TEST_F(CApi, LoadsFromDiskAndFromMemory) {
  const std::string crypt = (keyway::testing::examples() / "tiled/crypt.tmx").string();
  SUCCEEDS(keyway_level_load(crypt.c_str(), nullptr, &level, 1, nullptr));
  EXPECT_EQ(ask(keyway_check).status, KEYWAY_STATUS_OK);

  const std::string set = "#####\n#@$.#\n#####\n\n######\n#@ $.#\n######\n";
  const keyway_file file{"pack/set.sok", set.data(), set.size()};
  auto options = fresh<keyway_load_options>();
  options.files = &file;
  options.file_count = 1;
  std::size_t count = 0;
  keyway_free(level);
  SUCCEEDS(keyway_level_load("pack/set.sok", &options, &level, 1, &count));
  EXPECT_EQ(count, 2U);
  EXPECT_EQ(ask(keyway_route).pushes, 1);
}

TEST_F(CApi, GivesAMapOfDistances) {
  parse("@.*\n..>");
  const keyway_summary distances = ask(keyway_distances);
  EXPECT_EQ(distances.bounds.width, 3);
  EXPECT_EQ(std::vector(distances.map, distances.map + 6), (std::vector{3, 2, -1, 2, 1, 0}));
}

TEST_F(CApi, PlaysSavesAndAsksFromAState) {
  parse("@aA>");
  keyway_state* state = nullptr;
  SUCCEEDS(keyway_state_new(level, nullptr, nullptr, &state));
  SUCCEEDS(keyway_state_apply(state, {{2, 0}, KEYWAY_MOVE_STEP, 0, 0}, &result));
  EXPECT_EQ(summary().status, KEYWAY_STATUS_IMPOSSIBLE);
  keyway_move move{};
  std::size_t count = 0;
  SUCCEEDS(keyway_state_moves(state, &move, 1, &count));
  EXPECT_EQ(count, 1U);
  keyway_free(result);
  SUCCEEDS(keyway_state_apply(state, move, &result));
  EXPECT_EQ(summary().event_count, 1U);

  const char* saved = nullptr;
  SUCCEEDS(keyway_state_save(state, &saved));
  SUCCEEDS(keyway_state_new(level, nullptr, saved, &query.state));
  keyway_free(state);
  std::int64_t held = 0;
  SUCCEEDS(keyway_state_held(query.state, "a", &held));
  EXPECT_EQ(held, 1);
  query.from = KEYWAY_FROM_STATE;
  EXPECT_EQ(ask(keyway_route).steps, 2);
  keyway_free(query.state);
  EXPECT_EQ(keyway_state_new(level, nullptr, "nonsense", &state), KEYWAY_ERROR_INPUT);
}

TEST_F(CApi, AnotherThreadCancelsASearchButCannotShareItsSolver) {
  std::string loot;
  for (int cell = 0; cell < 120 * 120; ++cell) {
    loot += cell == 0 ? '@' : cell * cell % 97 < 5 ? '$' : '.';
    if (cell % 120 == 119) loot += '\n';
  }
  parse(loot);
  query.collect = KEYWAY_COLLECT_LOOT;
  SUCCEEDS(keyway_token_new(&query.token));
  std::thread canceller([&] {
    keyway_result* other = nullptr;
    while (keyway_route(solver, nullptr, nullptr, &other) != KEYWAY_ERROR_BUSY) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    SUCCEEDS(keyway_token_cancel(query.token));
  });
  while (keyway_route(solver, level, &query, &result) == KEYWAY_ERROR_BUSY) {
  }
  canceller.join();
  EXPECT_EQ(summary().status, KEYWAY_STATUS_UNKNOWN);
  EXPECT_EQ(summary().limit, KEYWAY_LIMIT_CANCELLED);
  keyway_free(query.token);
}

TEST_F(CApi, NullStaleAndWrongInputGetErrors) {
  EXPECT_EQ(keyway_level_parse(nullptr, nullptr, &level), KEYWAY_ERROR_ARGUMENT);
  EXPECT_EQ(keyway_level_parse("@>", nullptr, nullptr), KEYWAY_ERROR_ARGUMENT);
  EXPECT_EQ(keyway_level_parse("@?", nullptr, &level), KEYWAY_ERROR_INPUT);
  EXPECT_PRED2(has, keyway_last_error(), "<text>:1:2: ");
  EXPECT_EQ(keyway_route(solver, level, nullptr, &result), KEYWAY_ERROR_HANDLE);

  parse("@>");
  keyway_level* const stale = level;
  parse("@*>");
  EXPECT_EQ(keyway_route(solver, stale, nullptr, &result), KEYWAY_ERROR_HANDLE);
  EXPECT_EQ(keyway_free(stale), KEYWAY_ERROR_HANDLE);
  EXPECT_EQ(keyway_route(solver, reinterpret_cast<keyway_level*>(solver), nullptr, &result),
            KEYWAY_ERROR_HANDLE);

  const auto refusal = [&](auto spoil) {
    auto spoiled = fresh<keyway_query>();
    spoil(spoiled);
    return keyway_route(solver, level, &spoiled, &result);
  };
  EXPECT_EQ(refusal([](keyway_query& q) { q.size = 0; }), KEYWAY_ERROR_ARGUMENT);
  EXPECT_EQ(refusal([](keyway_query& q) { q.goal_count = 1; }), KEYWAY_ERROR_ARGUMENT);
  EXPECT_EQ(refusal([](keyway_query& q) { q.collect = 257; }), KEYWAY_ERROR_ARGUMENT);
  EXPECT_EQ(refusal([](keyway_query& q) { q.start = {2, 0}; }), KEYWAY_ERROR_ARGUMENT);
  EXPECT_EQ(refusal([](keyway_query& q) { q.from = KEYWAY_FROM_STATE; }), KEYWAY_ERROR_HANDLE);
  EXPECT_EQ(refusal([](keyway_query& q) { q.breaks = -2; }), KEYWAY_ERROR_QUERY);
  EXPECT_EQ(result, nullptr);

  keyway_builder* builder = nullptr;
  const std::uint8_t no_terrain = 3;
  EXPECT_EQ(keyway_builder_new(1, 1, &no_terrain, &builder), KEYWAY_ERROR_INPUT);
  EXPECT_EQ(keyway_builder_new(-1, 1, &no_terrain, &builder), KEYWAY_ERROR_INPUT);
}

TEST_F(CApi, AsksOfAPlayForAnotherWalker) {
  parse("@aA...>");
  SUCCEEDS(keyway_state_new(level, nullptr, nullptr, &query.state));
  const keyway_point player{1, 0};
  query.from = KEYWAY_FROM_CELL;
  query.start = {5, 0};
  query.goals = &player;
  query.goal_count = 1;
  for (const int x : {1, 2, 1}) {
    keyway_free(result);
    SUCCEEDS(keyway_state_apply(query.state, {{x, 0}, KEYWAY_MOVE_STEP, 0, 0}, &result));
  }
  EXPECT_EQ(ask(keyway_route).steps, 4);
  EXPECT_EQ(ask(keyway_distances).map[5], 4);
  SUCCEEDS(keyway_free(query.state));
}

TEST_F(CApi, ADoubtMakesTheStatusUnknown) {
  parse("@aAA>", "items.a = { spent = 'undecided' }");
  EXPECT_EQ(ask(keyway_check).status, KEYWAY_STATUS_UNKNOWN);
  const char* json = nullptr;
  SUCCEEDS(keyway_result_json(result, &json));
  EXPECT_PRED2(has, json, "a = { spent = true }");
}

}  // namespace
