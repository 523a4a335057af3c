#include "support/random_levels.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "base/concat.hpp"
#include "base/points.hpp"

namespace keyway::testing {
namespace {

using detail::concat;

Direction any_direction(Random& random) { return static_cast<Direction>(random.between(0, 3)); }

class CaseMaker {
 public:
  CaseMaker(Random& random, const Mix& mix)
      : random_(random),
        mix_(mix),
        bounds_(any_bounds()),
        builder_(bounds_),
        kinds_(random.between(1, std::max(1, mix.kinds))) {}

  Case make() {
    add_terrain();
    add_doors();
    add_things();
    Query query{.engine = forced_engine()};
    add_start(query);
    add_goal(query);
    if (random_.percent(60)) query.breaks = random_.between(0, mix_.breaks);
    if (mix_.kinds > 0 && random_.percent(20)) query.held.push_back({any_kind(), any_count()});
    return {builder_.build(), query};
  }

 private:
  Rect any_bounds() {
    const int shift = random_.percent(20) ? 9 : 0;
    // The larger of two draws, since the smallest grids hold few different cases.
    const auto side = [&](int most) {
      const int first = random_.between(1, most);
      return random_.percent(70) ? std::max(first, random_.between(1, most)) : first;
    };
    return {random_.between(-shift, shift), random_.between(-shift, shift), side(mix_.width),
            side(mix_.height)};
  }
  std::string any_kind() { return {static_cast<char>('a' + random_.between(0, kinds_ - 1))}; }
  int any_count() { return mix_.counts && random_.percent(20) ? random_.between(2, 3) : 1; }
  Point any_cell() { return random_.cell(bounds_); }

  /// Mostly floor, since a thing in rock or a wall makes for a dull case.
  Point place() {
    const Point cell = any_cell();
    if (random_.percent(88)) builder_.set_terrain(cell, Terrain::floor);
    return cell;
  }

  void add_terrain() {
    const int walls = random_.between(0, 40);
    const int rocks = random_.between(0, 30);
    for (int y = 0; y < bounds_.height; ++y) {
      for (int x = 0; x < bounds_.width; ++x) {
        const Point cell{bounds_.x + x, bounds_.y + y};
        if (random_.percent(walls)) builder_.set_terrain(cell, Terrain::wall);
        if (random_.percent(rocks)) builder_.set_terrain(cell, Terrain::rock);
      }
    }
  }

  void add_doors() {
    for (int left = random_.between(0, mix_.doors); left > 0; --left) {
      std::vector<Point> cells{any_cell()};
      while (mix_.wide_doors && random_.percent(20)) {
        const Point beside = detail::neighbour(cells.back(), any_direction(random_));
        cells.push_back(bounds_.contains(beside) ? beside : any_cell());
      }
      const std::string kind = any_kind();
      builder_.add_wide_door(cells, kind, any_count());
    }
    for (char kind = 'a'; mix_.spent && kind < 'a' + kinds_; ++kind) {
      if (random_.percent(50)) builder_.set_spent({&kind, 1});
    }
  }

  void add_things() {
    for (int left = random_.between(0, mix_.items); left > 0; --left) {
      const bool touch = mix_.touch && random_.percent(15);
      const Point cell = touch ? any_cell() : place();
      const bool gives_breaks = mix_.break_items && random_.percent(12);
      const std::string kind = gives_breaks ? "break" : any_kind();
      builder_.add_item(cell, kind, gives_breaks ? 1 : any_count(),
                        touch ? Pickup::touch : Pickup::enter);
    }
    for (int left = random_.between(0, mix_.loot); left > 0; --left) builder_.add_loot(place());
    for (int left = random_.between(-mix_.one_ways, mix_.one_ways); left > 0; --left) {
      const Point cell = place();
      builder_.add_one_way(cell, any_direction(random_));
    }
    for (int left = random_.between(-mix_.links, mix_.links); left > 0; --left) {
      const Link link{place(), place()};
      builder_.add_link(link.from, link.to);
      if (random_.percent(30)) builder_.add_link(link.to, link.from);
    }
  }

  void add_start(Query& query) {
    if (mix_.outside && random_.percent(10)) {
      query.from = Outside{};
      return;
    }
    const Point cell = any_cell();
    const Level so_far = builder_.build();
    if (std::ranges::count(so_far.doors(), cell, &Door::at) > 0) builder_.clear(cell);
    builder_.set_terrain(cell, Terrain::floor).add_start(cell);
  }

  void add_goal(Query& query) {
    if (mix_.collect && random_.percent(40)) {
      query.collect = static_cast<Collect>(random_.between(1, 3));
      if (random_.percent(40)) return;
    }
    if (random_.percent(30)) query.to = place();
    for (int left = random_.between(query.to ? 0 : 1, 2); left > 0; --left) {
      builder_.add_exit(place());
    }
  }

  Random& random_;
  const Mix& mix_;
  Rect bounds_;
  LevelBuilder builder_;
  int kinds_;
};

std::string describe(const Lock& lock) {
  std::string text;
  for (const std::vector<Amount>& price : lock) {
    text += " |";
    for (const Amount amount : price) text += concat(' ', amount.count, " of kind ", amount.kind);
  }
  return text;
}

std::string describe_mechanics(const Level& level) {
  std::string text = concat("diagonals ", name_of(level.diagonals()), ' ',
                            std::to_string(level.diagonal_cost()), '\n');
  for (const Jump& jump : level.jumps()) {
    text += concat("jump ", jump.by, " with kind ", jump.item.value_or(-1), '\n');
  }
  for (const FlagInfo& flag : level.flags()) {
    text += concat(flag.name, flag.on ? " on" : " off");
    for (const bool on : flag.cycle) text += on ? " +" : " -";
    text += '\n';
  }
  const Rect bounds = level.bounds();
  for (int index = 0; index < bounds.width * bounds.height; ++index) {
    const Point at{bounds.x + index % bounds.width, bounds.y + index / bounds.width};
    if (level.cost(at) != 1) text += concat("cost ", at, ' ', std::to_string(level.cost(at)), '\n');
    if (!level.lock(at).empty()) text += concat("lock ", at, describe(level.lock(at)), '\n');
    for (const Fixture& one : level.fixtures(at)) {
      text += concat(name_of(one.role), ' ', at, ' ', name_of(one.direction), " flag", one.flag,
                     ' ', name_of(one.action), one.open ? " on" : " off", describe(one.lock), '\n');
    }
  }
  return text;
}

std::string describe(const Level& level) {
  const Rect bounds = level.bounds();
  std::string text = concat("top left ", Point{bounds.x, bounds.y}, '\n');
  for (int y = 0; y < bounds.height; ++y, text += '\n') {
    for (int x = 0; x < bounds.width; ++x) {
      text += ".#*"[static_cast<int>(level.terrain({bounds.x + x, bounds.y + y}))];
    }
  }
  const auto kind = [&](Kind index) {
    const ItemKind& named = level.kinds()[static_cast<std::size_t>(index)];
    return concat(named.name, named.spent ? " (spent)" : "");
  };
  for (const Item& item : level.items()) {
    text += concat(item.pickup == Pickup::touch ? "touch " : "", "item ", item.at, ": ", item.count,
                   ' ', kind(item.kind), '\n');
  }
  for (const Door& door : level.doors()) {
    text += concat("door #", door.id, ' ', door.at, ": ", door.count, ' ', kind(door.kind), '\n');
  }
  for (const Point cell : level.loot()) text += concat("loot ", cell, '\n');
  for (const Point cell : level.starts()) text += concat("start ", cell, '\n');
  for (const Point cell : level.exits()) text += concat("exit ", cell, '\n');
  for (const OneWay& way : level.one_ways()) {
    text += concat("one-way ", way.at, ' ', "NESW"[static_cast<int>(way.direction)], '\n');
  }
  for (const Link& link : level.links()) {
    text += concat(link.forced ? "forced " : "", "link ", link.from, " > ", link.to, '\n');
  }
  return text + describe_mechanics(level);
}

}  // namespace

Case random_case(Random& random, const Mix& mix) { return CaseMaker(random, mix).make(); }

static std::string describe_rules(const Level& level) {
  const CustomRules& rules = level.rules();
  std::string text;
  for (const ItemKind& kind : level.kinds())
    text += kind.max ? concat("max ", kind.name, ' ', *kind.max, '\n') : "";
  for (int index = 0; const CellRule& rule : rules.cells) {
    text += concat("rule ", rule.id, ", state ", rule.state.value_or(-1), ", solid ",
                   rule.solid.text, ", at");
    for (int cell = 0; cell < level.bounds().width * level.bounds().height; ++cell) {
      const Point at{cell % level.bounds().width, cell / level.bounds().width};
      if (std::ranges::count(level.rules_at(at), index) > 0) text += concat(' ', at);
    }
    for (const auto& [name, cases] :
         {std::pair("enter", rule.enter), std::pair("leave", rule.leave),
          std::pair("push", rule.push)}) {
      for (const RuleCase& one : cases) {
        text += concat("\n  ", name, " if ", one.when.text, " do ", one.effect.text);
        if (one.then) text += concat(" then ", (*one.then)[0].text, ", ", (*one.then)[1].text);
      }
    }
    text += '\n';
    ++index;
  }
  for (const auto& [name, source] : rules.let) text += concat(name, " = ", source.text, '\n');
  for (const MoveRule& move : rules.moves)
    text += concat("move ", move.by, " if ", move.when.text, " do ", move.effect.text, '\n');
  if (rules.cells.empty()) return text;
  return concat(text, "turn ", rules.turn.text, "\nlose ", rules.lose.text, "\nwin ",
                rules.win.text, '\n');
}

std::string describe(const Case& test) {
  const Query& query = test.query;
  std::string text = describe(test.level) + describe_rules(test.level);
  if (const auto* cell = std::get_if<Point>(&query.from)) text += concat("from ", *cell, '\n');
  if (const auto* state = std::get_if<State>(&query.from)) text += save_state(test.level, *state);
  if (std::holds_alternative<Outside>(query.from)) text += "from outside\n";
  if (query.to) text += concat("to ", *query.to, '\n');
  if (query.breaks) text += concat("breaks ", *query.breaks, '\n');
  for (const Holding& item : query.held) text += concat("held ", item.count, ' ', item.kind, '\n');
  return concat(text, "minimize ", name_of(query.minimize), "\ncollect ", name_of(query.collect),
                '\n');
}

int case_count(int full) {
  const auto setting = [](const char* name, int otherwise) {
    const char* value = std::getenv(name);
    return std::max(1, value == nullptr ? otherwise : std::atoi(value));
  };
  return setting("KEYWAY_TEST_CASES", full / setting("KEYWAY_TEST_DIVISOR", 1));
}

std::string forced_engine() {
  const char* name = std::getenv("KEYWAY_TEST_ENGINE");
  return name == nullptr ? "" : name;
}

}  // namespace keyway::testing
