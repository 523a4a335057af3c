#include "formats/rules_file/apply_rules.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "formats/common/canvas.hpp"
#include "formats/common/wording.hpp"
#include "formats/rules_file/expect.hpp"
#include "formats/rules_file/own_rules.hpp"
#include "keyway/level_builder.hpp"
#include "model/kind_names.hpp"
#include "model/level_data.hpp"
#include "model/opening.hpp"
#include "model/size_limits.hpp"

namespace keyway::formats {
namespace {

/// Links among n cells number n², so a rule that matches far too much is stopped.
constexpr std::size_t most_ends_that_meet = 64;

class RuleApplier {
 public:
  RuleApplier(const Rules& rules, Drafts& drafts)
      : rules_(rules),
        drafts_(drafts),
        links_(drafts.levels.size()),
        forced_links_(drafts.levels.size()),
        doubts_(drafts.levels.size()) {}

  void run() {
    check_item_names();
    for (const LinkRule& link : rules_.links) add_link(link);
    for (std::size_t index = 0; index < drafts_.link_ends.size(); ++index) add_link_ends(index);
    if (rules_.start) set_start(*rules_.start);
    if (rules_.to) set_place(*rules_.to, [](Query& query, Point cell) { query.to = cell; });
    for (std::size_t index = 0; index < drafts_.levels.size(); ++index) {
      set_query(drafts_.levels[index].query);
      warn_of_bad_places(drafts_.levels[index]);
      edit_level(index);
      doubt_spending(index);
      doubt_flags(index);
      if (const auto position = rules_.undecided_gravity) {
        doubts_[index].push_back(doubt_at(
            rules_.file, *position,
            "it is undecided whether there is gravity, so the level is taken to be seen from above",
            "write gravity = false, or begin again with `keyway init --preset platformer` or "
            "`--preset digging`"));
      }
      add_doubts(drafts_.levels[index].level, doubts_[index]);
    }
  }

 private:
  [[nodiscard]] std::optional<Point> look_up(const LoadedLevel& level, const Place& place) const {
    try {
      return look_up_place(level, place.text);
    } catch (const InputError& error) {
      throw error_at(rules_.file, place.position, error.cause());
    }
  }

  /// An error, unless what is missing may lie in the levels that were left out.
  void report_missing(Position position, std::string cause) {
    if (!drafts_.partial) throw error_at(rules_.file, position, std::move(cause));
    drafts_.warnings.push_back(
        warning_at(rules_.file, position, "not used with this level alone: " + cause));
  }

  template <class Set>
  void set_place(const Place& place, Set set) {
    bool found = false;
    for (LoadedLevel& level : drafts_.levels) {
      if (const auto cell = look_up(level, place)) {
        set(level.query, *cell);
        found = true;
      }
    }
    if (!found) report_missing(place.position, unknown_place(drafts_.levels, place.text));
  }

  void set_start(const Place& start) {
    // A thing that is named "all" is still the start.
    const bool is_place = rules_.start_form == StartForm::one ||
                          (rules_.start_form == StartForm::all &&
                           std::ranges::any_of(drafts_.levels, [&](auto& each) {
                             return look_up(each, start).has_value();
                           }));
    if (is_place) return set_place(start, [](Query& query, Point cell) { query.from = cell; });
    for (LoadedLevel& level : drafts_.levels) {
      level.query.all_starts = rules_.start_form == StartForm::all;
      if (!level.query.all_starts) level.query.from = Outside{};
    }
  }

  void doubt_link(std::size_t index, Position position, std::string_view why,
                  std::string_view remedy = "correct the map") {
    doubts_[index].push_back(
        doubt_at(rules_.file, position, concat("this link is taken to lead nowhere: ", why),
                 concat(remedy, ", or put a rule above line ", position.line,
                        " that gives it another role, such as is = \"exit\" or is = \"ignore\"")));
  }

  void connect(std::size_t index, Link link, Position position) {
    const LoadedLevel& loaded = drafts_.levels[index];
    const auto place = [&](Point cell) { return printable(place_name(loaded, cell)); };
    if (link.from == link.to) {
      const std::string warning = warning_at(
          rules_.file, position,
          concat("this link has no effect: it leads from ", place(link.from), " to itself"));
      if (drafts_.warnings.empty() || drafts_.warnings.back() != warning)
        drafts_.warnings.push_back(warning);
      return;
    }
    for (const Point end : {link.from, link.to}) {
      const bool rock = loaded.level.terrain(end) == Terrain::rock;
      if (!rock && (link.forced || !detail::has_role(loaded.level, end, Role::hazard))) continue;
      doubts_[index].push_back(doubt_at(
          rules_.file, position,
          concat("this link is never taken: ", place(end), rock ? " is rock" : " is a hazard"),
          concat("move that end, or remove the link at line ", position.line)));
    }
    if (!link.forced) return links_[index].push_back(link);
    const Point to = forced_links_[index].try_emplace(link.from, link.to).first->second;
    if (to == link.to) return;
    throw error_at(rules_.file, position,
                   concat("two forced links lead from ", place(link.from), ", to ", place(to),
                          " and to ", place(link.to), "; a cell can force only one"));
  }

  /// Adds the link to one level, or else says what is wrong and where.
  std::optional<Place> try_link(std::size_t index, const LinkRule& link) {
    const LoadedLevel& level = drafts_.levels[index];
    const Rect grid = level.level.bounds();
    std::vector<Point> ends;
    for (const Place* place : {&link.from, &link.to}) {
      const auto cell = look_up(level, *place);
      if (!cell) return Place{unknown_place({&level, 1}, place->text), place->position};
      if (!grid.contains(*cell)) return Place{detail::off_grid(*cell, grid), place->position};
      ends.push_back(*cell);
    }
    connect(index, {ends[0], ends[1], link.forced}, link.from.position);
    if (link.both) connect(index, {ends[1], ends[0], link.forced}, link.from.position);
    return std::nullopt;
  }

  void add_link(const LinkRule& link) {
    std::vector<Place> faults;
    for (std::size_t index = 0; index < drafts_.levels.size(); ++index) {
      if (auto fault = try_link(index, link)) faults.push_back(std::move(*fault));
    }
    if (faults.size() < drafts_.levels.size()) return;
    const auto& furthest = *std::ranges::max_element(
        faults, {}, [](const Place& fault) { return fault.position.order(); });
    report_missing(furthest.position, furthest.text);
  }

  void add_link_end(std::size_t index, const LinkEnd& end, const Place& to) {
    const Rule& rule = *end.rule;
    const auto fault = try_link(index, {{concat(end.at), to.position}, to, rule.both, rule.forced});
    if (!fault) return;
    // A name from the map may be that of a place in another map. With a level alone, only a forced
    // link that leaves it makes a difference within it.
    const bool leads_elsewhere =
        drafts_.partial ? rule.forced
                        : has_blank(rule.to) && !rule.forced && !look_up(drafts_.levels[index], to);
    if (leads_elsewhere)
      return doubt_link(index, to.position, fault->text,
                        drafts_.partial ? "leave out --level" : "correct the name");
    report_missing(to.position, fault->text);
  }

  /// An end with no destination is meant only as the arrival of another.
  void doubt_unset_ends(std::size_t index) {
    std::set<Point> arrivals;
    for (const Link& link : links_[index]) arrivals.insert(link.to);
    for (const auto& [from, to] : forced_links_[index]) arrivals.insert(to);
    for (const LinkEnd& end : drafts_.link_ends[index]) {
      const Rule& rule = *end.rule;
      if (drafts_.partial || rule.to.empty() || !end.to.empty() || arrivals.contains(end.at))
        continue;
      doubt_link(index, rule.position,
                 concat(ticked(rule.to), " is not set at ",
                        printable(place_name(drafts_.levels[index], end.at)),
                        ", and no link leads there"));
    }
  }

  void add_link_ends(std::size_t index) {
    std::map<std::pair<const Rule*, std::string>, std::vector<Point>> meetings;
    for (const LinkEnd& end : drafts_.link_ends[index]) {
      const Position position = end.rule->position;
      if (end.rule->roles.has(BaseRole::rock)) continue;  // `warn_of_no_effect` speaks of it.
      if (end.rule->to.empty()) meetings[{end.rule, end.character}].push_back(end.at);
      for (const std::string& to : end.to) add_link_end(index, end, {to, position});
    }
    for (const auto& [group, cells] : meetings) {
      if (cells.size() > most_ends_that_meet) {
        throw error_at(rules_.file, group.first->position,
                       concat("this rule links ", cells.size(), " cells to one another, past the ",
                              "limit of ", most_ends_that_meet, "; give it `to`"));
      }
      const Rule& rule = *group.first;
      if (cells.size() == 1 && !drafts_.partial) {
        doubt_link(
            index, rule.position,
            concat(printable(place_name(drafts_.levels[index], cells[0])), " is its only end"),
            "add another, give it `to`");
      }
      for (const Point from : cells) {
        for (const Point to : cells) {
          if (from != to) connect(index, {from, to, rule.forced}, rule.position);
        }
      }
    }
    doubt_unset_ends(index);
    for (const LinkEnd& end : drafts_.link_ends[index]) {
      const auto forced = forced_links_[index].find(end.at);
      if (forced == forced_links_[index].end()) continue;
      for (const Point cell : end.more_cells) {
        if (cell != forced->second) forced_links_[index].try_emplace(cell, forced->second);
      }
    }
  }

  /// A misspelt name in [items] would leave the real kind kept, and hide its softlocks.
  void check_item_names() {
    if (rules_.items.empty()) return;
    constexpr std::string_view alphabet = "abcdefghijklmnopqrstuvwxyz";
    std::vector<std::string_view> known{"break"};
    for (std::size_t i = 0; rules_.letters && i < alphabet.size(); ++i) {
      known.push_back(alphabet.substr(i, 1));
    }
    bool from_the_map = false;
    for (const Rule& rule : rules_.legend) {
      for (const std::string_view kind : rule.kinds()) {
        from_the_map = from_the_map || has_blank(kind);
        if (!has_blank(kind)) known.push_back(kind);
      }
    }
    for (const JumpRule& jump : rules_.jumps) known.push_back(jump.item);
    for (const LoadedLevel& level : drafts_.levels) {
      for (const ItemKind& kind : level.level.kinds()) known.push_back(kind.name);
    }
    for (const ItemRule& item : rules_.items) {
      if (item.undecided || item.max || is_mentioned(rules_, item.name) ||
          std::ranges::any_of(known, [&](auto kind) { return item.fits(kind); }))
        continue;
      unused_items_.push_back(&item);
      const bool slip =
          std::ranges::any_of(known, [&](auto kind) { return nearly_equal(item.name, kind); });
      std::string cause = concat("no item or door has the kind ", ticked(item.name),
                                 slip ? suggestion(item.name, known) : "");
      if (slip && !from_the_map) throw error_at(rules_.file, item.position, std::move(cause));
      if (!drafts_.partial) {
        drafts_.warnings.push_back(warning_at(rules_.file, item.position, std::move(cause)));
      }
    }
  }

  void doubt_spending(std::size_t index) {
    const Level& level = drafts_.levels[index].level;
    if (rules_.items.empty()) return;
    const std::vector<std::string> twice = kinds_needed_twice(level);
    for (const ItemKind& kind : level.kinds().subspan(1)) {
      const bool matters = std::ranges::count(twice, kind.name) > 0;
      const auto doubt = [&](const ItemRule& item, std::string_view why) {
        doubts_[index].push_back(doubt_at(
            rules_.file, item.position,
            concat(why, ", so ", ticked(kind.name), " is taken to be ",
                   kind.spent ? "spent" : "kept"),
            concat(item.name == kind.name ? "in place of this line, " : "",
                   "write at the top of [items] ", toml_key(kind.name),
                   " = { spent = true } if a door uses it up, or else { spent = false }")));
      };
      const ItemRule* own = rules_.item_rule(kind.name);
      const auto named = std::ranges::find(rules_.items, kind.name, &ItemRule::name);
      if (matters && own != nullptr && own->undecided) {
        doubt(*own, "it is undecided whether a door uses this up");
      } else if (matters && named != rules_.items.end() && !named->undecided &&
                 named->spent != kind.spent && (named->spent || !named->held)) {
        doubt(*named, concat(ticked(own->name), " comes before this entry"));
      }
      for (const ItemRule* unused : unused_items_) {
        const bool held = unused->held > 0 && named == rules_.items.end() &&
                          nearly_equal(unused->name, kind.name);
        if (held || (matters && unused->spent && own == nullptr))
          doubt(*unused, concat("nothing has the kind ", ticked(unused->name)));
      }
    }
  }

  /// A misspelt name in [flags] would leave the real flag off.
  void doubt_flags(std::size_t index) {
    const std::span<const FlagInfo> flags = drafts_.levels[index].level.flags();
    for (const FlagRule& rule : rules_.flags) {
      if (!rule.on || std::ranges::count(flags, rule.name, &FlagInfo::name) > 0) continue;
      const bool is_alone = drafts_.levels.size() == 1 && !rules_.folder_wide && !drafts_.partial;
      for (const FlagInfo& flag : flags) {
        if (std::ranges::count(rules_.flags, flag.name, &FlagRule::name) > 0 ||
            !(is_alone || nearly_equal(rule.name, flag.name)))
          continue;
        doubts_[index].push_back(
            doubt_at(rules_.file, rule.position,
                     concat("nothing has the flag ", ticked(rule.name), ", so ", ticked(flag.name),
                            " is taken to begin off"),
                     concat("under [flags], write ", toml_key(flag.name),
                            " = { on = true } or { on = false }")));
      }
    }
  }

  void set_query(Query& query) const {
    query.collect = rules_.collect.value;
    for (const ItemRule& item : rules_.items) {
      if (item.name == "break") {
        query.breaks = item.held;
      } else if (item.held.value_or(0) > 0) {
        query.held.push_back({item.name, *item.held});
      }
    }
  }

  /// Not errors, since a flag may yet override them; the search refuses them if none does.
  void warn_of_bad_places(LoadedLevel& loaded) const {
    const Query& query = loaded.query;
    const Rect grid = loaded.level.bounds();
    if (rules_.start && std::holds_alternative<Point>(query.from)) {
      if (const auto fault = detail::start_fault(loaded.level, query)) {
        loaded.warnings.push_back(warning_at(rules_.file, rules_.start->position, *fault));
      }
    }
    if (rules_.to && query.to && !grid.contains(*query.to)) {
      loaded.warnings.push_back(warning_at(rules_.file, rules_.to->position,
                                           "the goal " + detail::off_grid(*query.to, grid)));
    }
  }

  void add_movement(LevelBuilder& builder) const {
    if (rules_.diagonals) builder.set_diagonals(*rules_.diagonals);
    if (rules_.diagonal_cost) builder.set_diagonal_cost(rules_.diagonal_cost->value);
    for (const JumpRule& jump : rules_.jumps) {
      try {
        std::optional<Kind> kind;
        if (!jump.item.empty()) kind = builder.kind(jump.item);
        if (is_spent(jump.item)) builder.set_spent(jump.item);
        for (const Point by : jump.by) builder.add_jump({by, kind});
      } catch (const InputError& error) {
        throw error_at(rules_.file, jump.position, error.cause());
      }
    }
  }

  [[nodiscard]] bool is_spent(std::string_view kind) const {
    const ItemRule* item = rules_.item_rule(kind);
    return !kind.empty() && item != nullptr && item->spent;
  }

  void edit_level(std::size_t index) {
    Level& level = drafts_.levels[index].level;
    const auto kinds = level.kinds().subspan(1);
    const auto spent = [&](const ItemKind& kind) { return is_spent(kind.name); };
    if (!rules_.has_own() && std::ranges::none_of(kinds, spent) && links_[index].empty() &&
        forced_links_[index].empty() && rules_.flags.empty() && rules_.jumps.empty() &&
        !rules_.diagonals && !rules_.diagonal_cost) {
      return;
    }
    LevelBuilder builder(level);
    for (const ItemKind& kind : kinds) {
      if (spent(kind)) builder.set_spent(kind.name);
    }
    for (const FlagInfo& flag : level.flags()) {
      const auto rule = std::ranges::find(rules_.flags, flag.name, &FlagRule::name);
      if (rule != rules_.flags.end()) builder.set_flag(builder.flag(flag.name), rule->on);
    }
    for (const Link& link : links_[index]) builder.add_link(link.from, link.to);
    for (const auto& [from, to] : forced_links_[index]) builder.add_forced_link(from, to);
    add_movement(builder);
    if (rules_.has_own())
      add_own_rules(rules_,
                    index < drafts_.own_cells.size() ? drafts_.own_cells[index] : OwnCells(), level,
                    builder);
    try {
      level = builder.build();
    } catch (const InputError& error) {
      throw error.file().empty() ? error_at(rules_.file, {}, error.cause()) : error;
    }
    const auto& program = detail::LevelAccess::data(level).program;
    for (const InputError& warning :
         program ? std::span(program->warnings) : std::span<const InputError>()) {
      if (std::ranges::count(drafts_.warnings, warning.what()) == 0)
        drafts_.warnings.emplace_back(warning.what());
    }
  }

  const Rules& rules_;
  Drafts& drafts_;
  std::vector<std::vector<Link>> links_;
  std::vector<std::map<Point, Point>> forced_links_;
  std::vector<Doubts> doubts_;
  std::vector<const ItemRule*> unused_items_;  ///< They name no kind.
};

}  // namespace

void add_doubts(Level& level, const Doubts& doubts) {
  if (doubts.empty()) return;
  Doubts all(level.doubts().begin(), level.doubts().end());
  std::map<std::string_view, std::vector<const Doubt*>> by_remedy;
  for (const Doubt& doubt : doubts) by_remedy[doubt.remedy].push_back(&doubt);
  for (const Doubt& doubt : doubts) {
    const std::vector<const Doubt*>& alike = by_remedy[doubt.remedy];
    if (alike.front() != &doubt) continue;
    all.push_back(doubt);
    if (alike.size() > 1) all.back().cause += concat(" (and ", alike.size() - 1, " more like it)");
  }
  level = LevelBuilder(level).set_doubts(std::move(all)).build();
}

std::vector<std::string> kinds_needed_twice(const Level& level) {
  std::vector<int> needs(level.kinds().size());
  const auto count = [&](const Lock& lock) {
    std::set<Kind> kinds;
    for (const std::vector<Amount>& price : lock) {
      for (const Amount amount : price) kinds.insert(amount.kind);
    }
    for (const Kind kind : kinds) ++needs[kind];
  };
  std::set<int> doors;
  for (const Door& door : level.doors()) {
    if (doors.insert(door.id).second) count(level.lock(door.at));
  }
  for (const Point lever : level.cells_with(Role::lever)) {
    for (const Fixture& fixture : level.fixtures(lever)) count(fixture.lock);
  }
  for (const Jump& jump : level.jumps()) needs[jump.item.value_or(break_kind)] += 2;
  for (const Item& item : level.items()) {
    if (item.pickup == Pickup::touch &&
        level.kinds()[item.kind].name.find('@') != std::string::npos)
      needs[item.kind] = 0;  // A button.
  }
  std::vector<std::string> kinds;
  for (std::size_t kind = 1; kind < needs.size(); ++kind) {
    if (needs[kind] > 1) kinds.push_back(level.kinds()[kind].name);
  }
  return kinds;
}

std::vector<LoadedLevel> apply_rules(const Rules& rules, Drafts drafts) {
  RuleApplier(rules, drafts).run();
  if (!rules.expect.empty()) apply_expect(rules, drafts.levels, drafts.partial);
  for (std::string& warning : warn_of_no_effect(rules, drafts)) {
    drafts.warnings.push_back(std::move(warning));
  }
  for (LoadedLevel& level : drafts.levels) {
    level.rules_file = rules.file;
    add_doubts(level.level, drafts.doubts);
  }
  std::vector<std::string>& first = drafts.levels.front().warnings;
  first.insert(first.begin(), drafts.warnings.begin(), drafts.warnings.end());
  return std::move(drafts.levels);
}

}  // namespace keyway::formats
