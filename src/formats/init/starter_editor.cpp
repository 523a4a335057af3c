// Guesses a legend for an editor's map from the words in its names.

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/numbers.hpp"
#include "formats/editor/rasterize.hpp"
#include "formats/init/starter.hpp"
#include "formats/rules_file/legend.hpp"

namespace keyway::formats {
namespace {

constexpr Roles barriers{BaseRole::door, Role::gate};
constexpr std::string_view plain_tiles = "plain tiles; pick out walls with `tileset` and `tile`";

/// The order of rules in the file: the narrower a selector, the earlier.
enum class Rank : std::uint8_t { narrowed, named, solid, layer, unknown, nameless };

struct Draft {
  Rank rank = Rank::unknown;
  std::string selector{};
  Guess guess = row_of(BaseRole::undecided);
  std::string details{};
  std::string_view note = "its name suggests no role";
  ThingGroup seen{};

  void leave_undecided(std::string_view why) {
    *this = {.rank = rank, .selector = selector, .note = why, .seen = seen};
  }
};

class Guesser {
 public:
  Guesser(const EditorMap& map, std::vector<ThingGroup> groups)
      : map_(map), groups_(std::move(groups)) {
    for (const ThingGroup& seen : groups_) {
      const Clue clue = clue_in(map_, *seen.traits);
      has_int_grid_ = has_int_grid_ || seen.traits->sort == Sort::int_grid;
      present_.add(clue.guess->role);
      has_crates_ = has_crates_ || has_word(clue.text, crate_words);
      has_flags_ = has_flags_ || (flag_drivers.has(clue.guess->role) && !is_button(clue));
      const Property* lock = property_named(*seen.traits, kind_words);
      if (lock != nullptr && barriers.has(clue.guess->role)) locks_.insert(lock->values[0].text);
    }
    for (const ThingGroup& seen : groups_) note_wiring(seen);
  }

  [[nodiscard]] std::vector<Draft> drafts() const {
    std::map<std::string, Draft> by_selector;
    for (const ThingGroup& seen : groups_) {
      Draft draft = draft_for(seen);
      draft.seen = seen;
      const auto [entry, is_new] = by_selector.try_emplace(draft.selector, draft);
      if (!is_new) entry->second.seen.count += seen.count;
      const Area& area = map_.areas[seen.area];
      const Point cell = cell_under(seen.first, map_.cell_size);
      if (!area.infinite && !cells_of(area.extent, map_.cell_size).contains(cell) &&
          draft.rank <= Rank::named) {
        entry->second.leave_undecided("one of them is off the map");
      }
    }
    std::vector<Draft> drafts;
    drafts.reserve(by_selector.size());
    for (auto& entry : by_selector) drafts.push_back(std::move(entry.second));
    std::ranges::stable_sort(drafts, {}, &Draft::rank);
    return drafts;
  }

  [[nodiscard]] std::string some_kind() const { return keys_.empty() ? "" : *keys_.begin(); }

 private:
  /// Pressed once and for all, so an item will do for it unless the map has flags anyway.
  static bool is_button(const Clue& clue) {
    return clue.guess->role == Role::floor_switch && !has_word(clue.text, "switch");
  }

  /// A key's kind may be under any name, such as `metal`, if a door's lock has the same value.
  [[nodiscard]] const Property* key_property(const Traits& traits, const Clue& clue) const {
    if (const Property* named = property_named(traits, kind_words)) return named;
    const auto found = std::ranges::find_if(traits.properties, [&](const Property& property) {
      return is_single_name(property) && locks_.contains(property.values[0].text);
    });
    return found == traits.properties.end() || clue.property != nullptr ? nullptr : &*found;
  }

  /// A kind that a class's field spells is kept whole, since the doors' fields spell it too.
  static std::string key_kind(const Clue& clue) {
    const bool of_a_class = clue.property != nullptr && clue.selector.starts_with("class");
    return of_a_class && !has_blank(clue.text) ? clue.text : qualifier_in(clue.text, "key");
  }

  /// The clues of the objects that a thing's first pointer refers to.
  [[nodiscard]] std::vector<Clue> referents(const ThingGroup& seen) const {
    std::vector<Clue> clues;
    const Property* pointer = pointer_property(*seen.traits);
    if (pointer == nullptr) return clues;
    for (const Value& value : pointer->values) {
      const auto target = value.reference ? map_.referent(seen.area, value.text) : std::nullopt;
      if (target) clues.push_back(clue_in(map_, map_.objects[*target].traits));
    }
    return clues;
  }

  /// Doors and gates are guessed from what else the map has: its keys and its switches.
  void note_wiring(const ThingGroup& seen) {
    const Traits& traits = *seen.traits;
    const Clue clue = clue_in(map_, traits);
    const AnyRole role = clue.guess->role;
    if (role == BaseRole::item) {
      const Property* kind = key_property(traits, clue);
      keys_.insert(kind != nullptr ? kind->values[0].text : key_kind(clue));
    }
    if (barriers.has(role)) {
      has_locked_doors_ = has_locked_doors_ || property_named(traits, kind_words) != nullptr ||
                          has_word(clue.text, lock_words);
      for (const Clue& other : referents(seen)) followed_.insert(other.selector);
    }
    if (!flag_drivers.has(role)) return;
    for (const Clue& other : referents(seen)) switched_.insert(other.selector);
    if (pointer_property(traits) != nullptr) return;
    const Property* flag = property_named(traits, flag_words);
    flags_.insert(flag != nullptr ? flag->values[0].text : qualifier_in(clue.text, "gates"));
  }

  /// Takes `key` from a property, and selects only the things that have it.
  bool take_from(const Property* property, std::string_view key, Draft& draft) const {
    if (property == nullptr || property->name.find('}') != std::string::npos) return false;
    const std::string line = property_line(map_, property->name, "*");
    if (draft.selector.find(line.substr(0, line.rfind('"', line.size() - 3))) == line.npos) {
      draft.selector += line;
    }
    // Spelt so that it cannot be taken for a selector or a star.
    const bool plain = std::ranges::find(trait_names, property->name) == trait_names.end() &&
                       property->name.find_first_not_of("0123456789") != std::string::npos;
    draft.rank = Rank::narrowed;
    draft.details += concat(
        key, " = ", toml_string(concat(plain ? "{" : "{property.", property->name, '}')), '\n');
    return true;
  }

  void make_switched(Draft& draft, std::string_view otherwise) const {
    draft.guess = has_flags_ ? row_of(Role::gate) : row_of(BaseRole::door);
    draft.details = concat("else = \"", otherwise, "\"  # guess: for those that no switch opens\n");
  }

  bool guess_gate(Draft& draft, const Traits& traits, const Clue& clue) const {
    const auto is_flag = [&](const std::string& name) {
      return flags_.contains(name) && (clue.guess->role == Role::gate || !keys_.contains(name));
    };
    const Property* flag = property_named(traits, flag_words);
    if (flag != nullptr) return is_flag(flag->values[0].text) && take_from(flag, "flag", draft);
    const std::string name = qualifier_in(clue.text, clue.guess->role == Role::gate ? "gates" : "");
    if (is_flag(name)) draft.details = concat("flag = ", toml_string(name), '\n');
    return is_flag(name);
  }

  void guess_barrier(Draft& draft, const ThingGroup& seen, const Clue& clue) const {
    const Traits& traits = *seen.traits;
    const std::vector<Clue> referred = referents(seen);
    const AnyRole opener = referred.empty() ? BaseRole::undecided : referred.front().guess->role;
    draft.guess = row_of(Role::gate);
    if (flag_drivers.has(opener) && take_from(pointer_property(traits), "flag", draft)) return;
    if (guess_gate(draft, traits, clue)) return;
    draft.guess = row_of(BaseRole::door);
    if (opener == BaseRole::item && take_from(pointer_property(traits), "item", draft)) return;
    if (take_from(property_named(traits, kind_words), "item", draft)) return;
    if (switched_.contains(clue.selector)) return make_switched(draft, "floor");
    const std::vector<std::string> words = words_in(clue.text);
    const auto named =
        std::ranges::find_if(words, [&](const auto& word) { return keys_.contains(word); });
    if (named == words.end() && !has_word(clue.text, lock_words) &&
        (has_locked_doors_ || keys_.empty())) {
      draft.leave_undecided("nothing says what opens it; if it is always open, it is floor");
      return;
    }
    std::string kind = named != words.end() ? *named : qualifier_in(clue.text, "key");
    if (keys_.contains("key") && !keys_.contains(kind)) kind = "key";
    if (kind == "key" && !keys_.empty() && !keys_.contains(kind)) kind = some_kind();
    draft.details = concat("item = ", toml_string(has_blank(kind) ? "key" : kind), '\n');
    if (traits.sort != Sort::object) draft.details += "join = true\n";
  }

  void guess_driver(Draft& draft, const Traits& traits, const Clue& clue) const {
    if (take_from(pointer_property(traits), "opens", draft)) {
      if (!has_flags_) {
        draft.guess = row_of(BaseRole::item);
        draft.details += "touch = true\n";
        return;
      }
    } else if (!present_.any_of(barriers)) {
      return draft.leave_undecided("it may be a switch, but there is no gate");
    } else if (!followed_.contains(clue.selector) &&
               !take_from(property_named(traits, flag_words), "flag", draft)) {
      draft.details = concat("flag = ", toml_string(qualifier_in(clue.text, "gates")), '\n');
    }
    if (is_button(clue)) draft.details += "action = \"on\"  # guess\n";
    // Only a lever can be worked from beside it, or need an item.
    if (is_button(clue) && has_word(clue.text, "button")) draft.guess = row_of(Role::lever);
    const Property* need = property_named(traits, "need require required requirement item key");
    if (need != nullptr && draft.guess->role != Role::plate && take_from(need, "item", draft)) {
      draft.guess = row_of(Role::lever);
    }
  }

  void guess_direction(Draft& draft, const Traits& traits, const Clue& clue) const {
    const Property* property = property_named(traits, "direction dir facing");
    const bool is_direction =
        property != nullptr &&
        is_listed(lower_case(property->values[0].text), "north east south west up right down left");
    if (is_direction && take_from(property, "direction", draft)) return;
    const auto direction = direction_in(clue.text);
    if (!direction) return draft.leave_undecided("a conveyor or a oneway, with a `direction`?");
    draft.details = concat("direction = \"", *direction, "\"\n");
  }

  /// On an object of no known role, a `cost` is as likely a price.
  bool take_cost(Draft& draft, const Traits& traits, const Clue& clue) const {
    const AnyRole role = clue.guess->role;
    const Property* cost = property_named(traits, "cost movecost");
    const bool is_ground = role == BaseRole::floor ||
                           (role == BaseRole::undecided && traits.sort != Sort::object) ||
                           (role == BaseRole::rock && has_word(clue.text, "water"));
    if (!is_ground || cost == nullptr || !parse_number<double>(cost->values[0].text)) return false;
    draft.guess = row_of(BaseRole::floor);
    return take_from(cost, "cost", draft);
  }

  [[nodiscard]] Draft draft_for(const ThingGroup& seen) const {
    const Traits& traits = *seen.traits;
    const Clue clue = clue_in(map_, traits);
    const AnyRole role = clue.guess->role;
    const bool narrowed =
        clue.selector.starts_with("class") && std::ranges::count(clue.selector, '\n') > 1;
    Draft draft{narrowed ? Rank::narrowed : Rank::named, clue.selector, clue.guess, "", "guess"};
    if (take_cost(draft, traits, clue)) return draft;
    if (role == BaseRole::undecided && !narrowed) return unknown(traits);
    if (role == BaseRole::undecided) draft.leave_undecided("its names do not say what it does");
    if (role == BaseRole::item) {
      if (!take_from(key_property(traits, clue), "item", draft)) {
        draft.details = concat("item = ", toml_string(key_kind(clue)), '\n');
      }
    } else if (barriers.has(role)) {
      guess_barrier(draft, seen, clue);
    } else if (flag_drivers.has(role)) {
      guess_driver(draft, traits, clue);
    } else if (directed_roles.has(role)) {
      guess_direction(draft, traits, clue);
    } else if (role == BaseRole::link) {
      draft.details = forced_line_for(clue.text);
      if (!take_from(pointer_property(traits, true), "to", draft)) {
        draft.leave_undecided("it may be a link, but it refers to nothing");
      }
    } else if (role == Role::target && !has_crates_ && !present_.has(Role::block)) {
      draft.leave_undecided("there is no block to push onto it");
    } else if (role == BaseRole::rock && switched_.contains(clue.selector)) {
      make_switched(draft, "rock");
    } else if (role == BaseRole::rock && has_word(clue.text, crate_words) &&
               present_.any_of({Role::plate, Role::target, Role::pit})) {
      draft.guess = row_of(Role::block);
    } else if (role == BaseRole::floor || role == BaseRole::ignore) {
      if (role == BaseRole::floor) draft.details = cost_line_for(clue.text);
      if (!narrowed) draft.rank = Rank::unknown;
    } else if (clue.guess >= row_of(BaseRole::wall) && !narrowed) {
      draft.rank = Rank::solid;
    }
    return draft;
  }

  /// For a thing whose own names say nothing, its layer's name may.
  [[nodiscard]] Draft unknown(const Traits& traits) const {
    const std::string layer = selector_line("layer", traits.layer);
    const bool nameless = traits.sort != Sort::int_grid && title_of(traits).empty();
    if (nameless && is_solid_layer(traits.layer) &&
        (!has_int_grid_ || traits.sort == Sort::object)) {
      return {Rank::layer, layer, row_of(BaseRole::rock), "", "guess"};
    }
    if (needs_a_rule(traits)) {
      Draft draft{.selector = plain_selector(map_, traits)};
      if (draft.selector.ends_with("name = \"\"\n")) draft.rank = Rank::nameless;
      return draft;
    }
    Draft draft{Rank::nameless, layer + "tile = \"*\"\n", guess_from(traits.layer), "", "guess"};
    if (has_int_grid_ || draft.guess->role == BaseRole::ignore) {
      draft.guess = row_of(BaseRole::floor);
      draft.note = "guess: only pictures";
    } else if (draft.guess->role == BaseRole::floor) {
      draft.details = cost_line_for(traits.layer);
    } else if (!Roles{Role::ice, Role::hazard, Role::pit}.has(draft.guess->role)) {
      draft.leave_undecided(plain_tiles);
    }
    return draft;
  }

  const EditorMap& map_;
  std::vector<ThingGroup> groups_;
  Roles present_;
  bool has_int_grid_ = false;
  bool has_crates_ = false;
  bool has_flags_ = false;
  bool has_locked_doors_ = false;
  std::set<std::string> keys_;
  std::set<std::string> locks_;
  std::set<std::string> flags_;
  std::set<std::string> switched_;  ///< The selectors of what switches point at.
  std::set<std::string> followed_;  ///< And of what doors and gates point at.
};

/// Drops each rule whose things an earlier rule has all taken.
void drop_shadowed(const EditorMap& map, std::vector<Draft>& drafts) {
  std::string text;
  for (const Draft& draft : drafts) text += concat("[[legend]]\nis = \"ignore\"\n", draft.selector);
  const Rules rules = read_rules({.name = map.file, .text = text});
  Legend legend(rules);
  for (const Traits& traits : map.cell_traits) legend.meaning_of(traits, "");
  for (const Object& object : map.objects) legend.meaning_of(object.traits, "");
  std::vector<Draft> used;
  for (std::size_t index = 0; index < drafts.size(); ++index) {
    if (legend.has_used(index)) used.push_back(std::move(drafts[index]));
  }
  drafts = std::move(used);
}

/// A rule that counts on another's reference cannot stand if that one has not survived.
void undo_loose_wiring(std::vector<Draft>& drafts) {
  const auto any_has = [&](Roles roles, std::string_view details) {
    return std::ranges::any_of(drafts, [&](const Draft& draft) {
      return roles.has(draft.guess->role) && draft.details.starts_with(details);
    });
  };
  const bool any_opens = any_has(flag_drivers | Roles{BaseRole::item}, "opens");
  const bool any_follows = any_has({Role::gate}, "flag = \"{");
  for (Draft& draft : drafts) {
    const bool is_followed = flag_drivers.has(draft.guess->role) &&
                             !draft.details.starts_with("opens") &&
                             !draft.details.starts_with("flag");
    if ((draft.details.starts_with("else") && !any_opens) || (is_followed && !any_follows)) {
      draft.leave_undecided("what refers to it is undecided");
    }
  }
}

/// Where nothing is solid, the walls must be among the plain tiles, whatever their layer is called.
void doubt_plain_tiles(std::vector<Draft>& drafts) {
  const auto is_solid = [](const Draft& draft) {
    return Roles{draft.guess->role}.terrain() != Terrain::floor;
  };
  if (std::ranges::any_of(drafts, is_solid)) return;
  for (Draft& draft : drafts) {
    if (draft.rank == Rank::nameless && draft.guess->role == BaseRole::floor) {
      draft.leave_undecided(plain_tiles);
    }
  }
}

}  // namespace

Starter starter_for_editor_map(const EditorMap& map, std::string_view level) {
  std::vector<ThingGroup> groups = group_things(map);
  if (!level.empty()) {
    Matches matches = match_rules(map, {});
    const Layout layout = lay_out(map, matches, level).front();
    std::erase_if(groups, [&](const ThingGroup& seen) {
      return std::ranges::count(layout.placements, seen.area, &Placement::area) == 0;
    });
  }
  const Guesser guesser(map, std::move(groups));
  std::vector<Draft> drafts = guesser.drafts();
  drop_shadowed(map, drafts);
  undo_loose_wiring(drafts);
  doubt_plain_tiles(drafts);
  Starter starter{.some_kind = guesser.some_kind()};
  for (const Draft& draft : drafts) {
    const ThingGroup& seen = draft.seen;
    const std::string& name = seen.traits->value_name;
    starter.legend.push_back(
        {concat(name, ' ', clue_in(map, *seen.traits).text, ' ', title_of(*seen.traits)),
         concat(name.empty() ? "" : printable(name) + ": ",
                count_and_place(map, seen, map.cell_size)),
         draft.selector, draft.guess, draft.note, draft.details});
  }
  return starter;
}

}  // namespace keyway::formats
