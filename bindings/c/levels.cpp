// Reading, inspecting and building levels.

#include <numbers>

#include "c/boundary.hpp"

using namespace keyway;
using namespace keyway::c_api;

namespace {

struct Builder {
  LevelBuilder draft;
  SharedLevel origin;  ///< Lends its names and query. It may be null.
};

template <class Change>
keyway_code change(keyway_builder* builder, Change apply) noexcept {
  return guarded([&] { apply(Borrowed<Builder>(builder, "builder").alone()->draft); });
}

Lock lock_of(LevelBuilder& draft, const keyway_amount* amounts, std::size_t count) {
  Lock lock;
  for (const keyway_amount& amount : list_of(amounts, count, "lock")) {
    if (amount.choice == std::ssize(lock)) lock.emplace_back();
    if (lock.empty() || amount.choice != std::ssize(lock) - 1) {
      refuse_argument("lock", "must have its choices in order, from 0");
    }
    lock.back().push_back({draft.kind(text_of(amount.kind, "kind")), amount.count});
  }
  return lock;
}

app::OpenOptions options_of(const keyway_load_options& given) {
  app::OpenOptions options;
  if (given.format != nullptr) options.format = given.format;
  if (given.rules != nullptr) options.rules = app::path_from_utf8(given.rules);
  if (given.level != nullptr) options.level = given.level;
  app::FileMap files;
  for (const keyway_file& file : list_of(given.files, given.file_count, "files")) {
    const auto bytes = list_of(static_cast<const char*>(file.bytes), file.length, "bytes");
    files[text_of(file.path, "path")].assign(bytes.begin(), bytes.end());
  }
  if (given.files != nullptr) options.files = app::source_of(files);
  return options;
}

}  // namespace

keyway_code keyway_level_parse(const char* text, const char* rules, keyway_level** out) {
  return create(out, [&] { return app::parse(text_of(text, "text"), text_or_none(rules), ""); });
}

keyway_code keyway_level_load(const char* path, const keyway_load_options* options,
                              keyway_level** levels, size_t capacity, size_t* count) {
  return guarded([&] {
    const std::span<keyway_level*> slots = list_of(levels, capacity, "levels");
    std::ranges::fill(slots, nullptr);
    const std::vector<SharedLevel> loaded = app::open_levels(
        app::path_from_utf8(text_of(path, "path")),
        options == nullptr ? app::OpenOptions() : options_of(sized(options, "options")));
    for (std::size_t index = 0; index < std::min(capacity, loaded.size()); ++index) {
      slots[index] = static_cast<keyway_level*>(
          register_object(std::make_shared<Boxed<SharedLevel>>(loaded[index])));
    }
    if (count != nullptr) *count = loaded.size();
  });
}

keyway_code keyway_level_bounds(keyway_level* level, keyway_rect* out) {
  return guarded([&] { required(out, "out") = to_c(level_of(level)->loaded.level.bounds()); });
}

keyway_code keyway_level_terrain(keyway_level* level, keyway_point cell, int32_t* out) {
  return guarded([&] {
    required(out, "out") =
        static_cast<int32_t>(level_of(level)->loaded.level.terrain(point_of(cell)));
  });
}

keyway_code keyway_level_find_place(keyway_level* level, const char* place, keyway_point* out) {
  return guarded([&] {
    required(out, "out") = to_c(find_place(level_of(level)->loaded, text_of(place, "place")));
  });
}

keyway_code keyway_level_things(keyway_level* level, const char* what, keyway_thing* things,
                                size_t capacity, size_t* count) {
  return guarded([&] {
    if (capacity > 0) sized(things, "things");
    const SharedLevel shared = level_of(level);
    const auto list = app::things_of(shared->loaded.level, text_or_none(what).value_or(""));
    fill(list, things, capacity, count, [](const app::LevelThing& thing) {
      return keyway_thing{
          .size = sizeof(keyway_thing),
          .what = info_of(thing.role).name.data(),
          .at = to_c(thing.at),
          .to = to_c(thing.to.value_or(Point{})),
          .kind = thing.item != nullptr ? thing.item->c_str() : nullptr,
          .flag = thing.flag != nullptr ? thing.flag->c_str() : nullptr,
          .count = thing.count,
          .direction = thing.direction ? static_cast<int32_t>(*thing.direction) : -1};
    });
  });
}

keyway_code keyway_level_warnings(keyway_level* level, const char** warnings, size_t capacity,
                                  size_t* count) {
  return guarded([&] {
    fill(level_of(level)->loaded.warnings, warnings, capacity, count,
         [](const std::string& text) { return text.c_str(); });
  });
}

keyway_code keyway_builder_new(int32_t width, int32_t height, const uint8_t* terrain,
                               keyway_builder** out) {
  return create(out, [&] {
    if (terrain == nullptr || width < 1 || height < 1) return Builder{{width, height}, nullptr};
    const std::span cells(terrain, static_cast<size_t>(width) * static_cast<size_t>(height));
    return Builder{app::terrain_builder(width, height, cells), nullptr};
  });
}

keyway_code keyway_builder_from_level(keyway_level* level, keyway_builder** out) {
  return create(out, [&] {
    const SharedLevel shared = level_of(level);
    return Builder{LevelBuilder(shared->loaded.level), shared};
  });
}

keyway_code keyway_builder_build(keyway_builder* builder, keyway_level** out) {
  return create(out, [&] {
    const auto own = Borrowed<Builder>(builder, "builder").alone();
    const Level level = own->draft.build();
    return own->origin ? app::relabelled(level, *own->origin) : app::relabelled(level);
  });
}

keyway_code keyway_builder_set_terrain(keyway_builder* builder, keyway_point cell,
                                       int32_t terrain) {
  return change(builder, [&](LevelBuilder& draft) {
    draft.set_terrain(point_of(cell), enum_of<Terrain>(terrain, "terrain"));
  });
}

keyway_code keyway_builder_set_cost(keyway_builder* builder, keyway_point cell, double cost) {
  return change(builder, [&](LevelBuilder& draft) { draft.set_cost(point_of(cell), cost); });
}

keyway_code keyway_builder_set_costs(keyway_builder* builder, const double* costs, size_t count) {
  return change(builder,
                [&](LevelBuilder& draft) { draft.set_costs(list_of(costs, count, "costs")); });
}

keyway_code keyway_builder_clear(keyway_builder* builder, keyway_point cell) {
  return change(builder, [&](LevelBuilder& draft) { draft.clear(point_of(cell)); });
}

keyway_code keyway_builder_settle(keyway_builder* builder, keyway_point cell, keyway_state* state) {
  return change(builder, [&](LevelBuilder& draft) {
    draft.settle(point_of(cell), play_of(state)->game.state);
  });
}

keyway_code keyway_builder_add_start(keyway_builder* builder, keyway_point cell) {
  return change(builder, [&](LevelBuilder& draft) { draft.add_start(point_of(cell)); });
}

keyway_code keyway_builder_add_exit(keyway_builder* builder, keyway_point cell) {
  return change(builder, [&](LevelBuilder& draft) { draft.add_exit(point_of(cell)); });
}

keyway_code keyway_builder_add_loot(keyway_builder* builder, keyway_point cell) {
  return change(builder, [&](LevelBuilder& draft) { draft.add_loot(point_of(cell)); });
}

keyway_code keyway_builder_add_item(keyway_builder* builder, keyway_point cell, const char* kind,
                                    int32_t count, int32_t touch) {
  return change(builder, [&](LevelBuilder& draft) {
    draft.add_item(point_of(cell), text_of(kind, "kind"), count,
                   touch != 0 ? Pickup::touch : Pickup::enter);
  });
}

keyway_code keyway_builder_add_door(keyway_builder* builder, const keyway_point* cells,
                                    size_t cell_count, const keyway_amount* lock,
                                    size_t lock_count) {
  return change(builder, [&](LevelBuilder& draft) {
    const std::vector<Point> door = points_of(cells, cell_count, "cells");
    draft.add_locked_door(door, lock_of(draft, lock, lock_count));
  });
}

keyway_code keyway_builder_set_spent(keyway_builder* builder, const char* kind, int32_t spent) {
  return change(builder,
                [&](LevelBuilder& draft) { draft.set_spent(text_of(kind, "kind"), spent != 0); });
}

keyway_code keyway_builder_add_one_way(keyway_builder* builder, keyway_point cell,
                                       int32_t direction) {
  return change(builder, [&](LevelBuilder& draft) {
    draft.add_one_way(point_of(cell), enum_of<Direction>(direction, "direction"));
  });
}

keyway_code keyway_builder_add_link(keyway_builder* builder, keyway_point from, keyway_point to,
                                    int32_t forced) {
  return change(builder, [&](LevelBuilder& draft) {
    forced != 0 ? draft.add_forced_link(point_of(from), point_of(to))
                : draft.add_link(point_of(from), point_of(to));
  });
}

keyway_code keyway_builder_add_jump(keyway_builder* builder, keyway_point by, const char* kind) {
  return change(builder, [&](LevelBuilder& draft) {
    draft.add_jump(
        {point_of(by), kind == nullptr ? std::nullopt : std::optional(draft.kind(kind))});
  });
}

keyway_code keyway_builder_set_diagonals(keyway_builder* builder, int32_t diagonals, double cost) {
  return change(builder, [&](LevelBuilder& draft) {
    const auto rule = enum_of<Diagonals>(diagonals, "diagonals");
    draft.set_diagonal_cost(cost == 0 ? std::numbers::sqrt2 : cost).set_diagonals(rule);
  });
}

keyway_code keyway_builder_add_fixture(keyway_builder* builder, keyway_point cell,
                                       const keyway_fixture* fixture) {
  return change(builder, [&](LevelBuilder& draft) {
    const keyway_fixture& given = sized(fixture, "fixture");
    const bool has_flag = given.role >= KEYWAY_ROLE_SWITCH && given.role <= KEYWAY_ROLE_GATE;
    draft.add_fixture(point_of(cell),
                      {.role = enum_of<Role>(given.role, "role"),
                       .direction = enum_of<Direction>(given.direction, "direction"),
                       .flag = has_flag ? draft.flag(text_of(given.flag, "flag")) : 0,
                       .action = enum_of<FlagAction>(given.action, "action"),
                       .open = given.open_when_off == 0,
                       .lock = lock_of(draft, given.lock, given.lock_count)});
  });
}

keyway_code keyway_builder_set_flag(keyway_builder* builder, const char* flag, int32_t on) {
  return change(builder, [&](LevelBuilder& draft) {
    draft.set_flag(draft.flag(text_of(flag, "flag")), on != 0);
  });
}
