#include "formats/editor/wiring.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace keyway::formats {

ObjectIndex::ObjectIndex(const EditorMap& map, double cell_size)
    : map_(map), cell_size_(cell_size) {
  for (std::size_t index = 0; index < map.objects.size(); ++index) {
    const Traits& traits = map.objects[index].traits;
    if (!traits.name.empty()) by_name_[traits.name].push_back(index);
    if (!traits.class_name.empty()) by_class_[traits.class_name].push_back(index);
  }
}

void ObjectIndex::add_aliases(std::size_t object) {
  for (const Property& property : map_.objects[object].traits.properties) {
    if (!property.values.empty()) by_alias_[property.values[0].text].push_back(object);
  }
}

std::vector<std::size_t> ObjectIndex::named(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found == by_name_.end() ? std::vector<std::size_t>() : found->second;
}

std::vector<std::size_t> ObjectIndex::find(const Value& value, std::size_t holder) const {
  const Object& object = map_.objects[holder];
  if (!value.reference) {
    if (by_name_.contains(value.text)) return named(value.text);
    if (const auto found = by_class_.find(value.text); found != by_class_.end())
      return found->second;
  }
  // Before Tiled 1.4 a reference was a plain number, and in a JSON class it still is.
  if (const auto found = map_.referent(object.area, value.text)) return {*found};
  if (!value.reference) return {};
  throw error_at(map_.areas[object.area].file, object.position,
                 concat("dangling reference: ", map_.describe(object, cell_size_), " points to ",
                        ticked(value.text),
                        ", which does not exist; set it again, or clear it, in the editor"));
}

std::optional<std::size_t> ObjectIndex::area_of(std::string_view place) const {
  for (const Index* index : {&by_name_, &by_class_, &by_alias_}) {
    const auto found = index->find(place);
    if (found == index->end() || place.find(',') != std::string_view::npos) continue;
    if (found->second.size() == 1) return map_.objects[found->second[0]].area;
    break;
  }
  for (std::size_t area = 0; area < map_.areas.size(); ++area) {
    if (place.starts_with(map_.areas[area].name + ':')) return area;
  }
  return std::nullopt;
}

namespace {

using Names = std::vector<std::string>;
using Objects = std::vector<std::size_t>;

/// Items open doors through kinds, just as switches open gates through flags.
struct Channel {
  Roles senders;
  Roles receivers;
  AnyRole opened;  ///< The receiver that `opens` may name.
  Names Meaning::*names;
  std::vector<Value> Meaning::*references;
  std::string_view sender_word;
  std::string_view opened_word;
};
constexpr Channel by_kind{{BaseRole::item},          locked_roles, BaseRole::door, &Meaning::items,
                          &Meaning::item_references, "an item",    "door"};
constexpr Channel by_flag{flag_drivers,
                          {Role::gate},
                          Role::gate,
                          &Meaning::flags,
                          &Meaning::flag_references,
                          "a switch, lever or plate",
                          "gate"};

void add_once(Names& names, const std::string& name) {
  if (std::ranges::find(names, name) == names.end()) names.push_back(name);
}

class Wiring {
 public:
  Wiring(const EditorMap& map, const Rules& rules, Matches& matches)
      : map_(map),
        rules_(rules),
        matches_(matches),
        meanings_(matches.objects),
        index_(map, matches.cell_size) {}

  void run() {
    connect_link_areas();
    for (const Channel* channel : {&by_kind, &by_flag}) {
      shared_referents_.clear();
      for (const std::size_t sender : with_role(channel->senders)) resolve_sender(*channel, sender);
      for (const std::size_t receiver : with_role(channel->receivers)) {
        resolve_receiver(*channel, receiver);
      }
      std::map<std::size_t, Objects> openers;
      for (const std::size_t sender : with_role(channel->senders)) {
        for (const std::size_t each : opened_by(*channel, sender)) openers[each].push_back(sender);
      }
      for (const auto& [opened, senders] : openers) {
        channel == &by_kind ? connect_door(opened, senders) : connect_gate(opened, senders);
      }
    }
    for (std::size_t index = 0; index < meanings_.size(); ++index) settle(index);
  }

 private:
  [[nodiscard]] Objects with_role(Roles roles) const {
    Objects found;
    for (std::size_t index = 0; index < meanings_.size(); ++index) {
      if (meanings_[index].roles.any_of(roles)) found.push_back(index);
    }
    return found;
  }

  /// A name for a kind or a flag that is this object's alone, such as `Button@Hall:2,6`.
  const std::string& own_name(std::size_t index) {
    const auto [entry, is_new] = own_names_.try_emplace(index);
    if (!is_new) return entry->second;
    const Object& object = map_.objects[index];
    const std::string_view title = title_of(object.traits);
    std::string& name = entry->second;
    name = concat(title.empty() ? "object" : printable(title), '@',
                  map_.place(object.area, object.anchor, matches_.cell_size));
    if (const int uses = ++name_uses_[name]; uses > 1) name += concat('#', uses);
    return name;
  }

  [[nodiscard]] std::string describe(std::size_t index) const {
    return map_.describe(map_.objects[index], matches_.cell_size);
  }

  /// The other object may be in an area that is a map of its own without this wire.
  void doubt(std::size_t index, std::size_t other, const std::string& cause,
             const std::string& remedy) {
    matches_.doubt(map_, map_.objects[index], cause, remedy);
    const std::size_t area = map_.objects[index].area;
    const std::size_t other_area = map_.objects[other].area;
    if (other_area != area)
      matches_.area_doubts[other_area].push_back(matches_.area_doubts[area].back());
  }

  /// How to give an object one of these roles.
  [[nodiscard]] std::string recast(std::size_t index, std::string_view role) const {
    const Rule* rule = meanings_[index].rule;
    return concat("write is = \"", role, "\" in ",
                  rule != nullptr ? rule_at(*rule) : "a rule for it", ", or clear the reference");
  }

  void doubt_second_lock(std::size_t barrier, std::size_t opener, std::string_view verb,
                         std::string_view name) {
    doubt(
        barrier, opener,
        concat(verb, ticked(name), ", so ", describe(opener), " is taken not to open it"),
        "clear one of the two, or match it with a rule above " + rule_at(*meanings_[barrier].rule));
  }

  void connect_areas(std::optional<std::size_t> a, std::optional<std::size_t> b) {
    if (a && b && *a != *b) matches_.connected_areas.emplace_back(*a, *b);
  }
  void connect_areas_of(std::size_t a, std::size_t b) {
    connect_areas(map_.objects[a].area, map_.objects[b].area);
  }

  void connect_link_areas() {
    for (std::size_t index = 0; map_.areas.size() > 1 && index < meanings_.size(); ++index) {
      const Meaning& meaning = meanings_[index];
      if (!meaning.roles.has(BaseRole::door) && meaning.to.empty()) index_.add_aliases(index);
    }
    for (const std::size_t link : with_role({BaseRole::link})) {
      const std::size_t area = map_.objects[link].area;
      for (Value& to : meanings_[link].to) {
        to.reference = to.reference ||
                       (!to.spot && index_.named(to.text).empty() && map_.referent(area, to.text));
        if (to.reference) {
          connect_areas_of(link, index_.find(to, link).front());
        } else if (!to.spot) {
          connect_areas(area, index_.area_of(to.text));
        }
      }
    }
    for (const LinkRule& link : rules_.links) {
      connect_areas(index_.area_of(link.from.text), index_.area_of(link.to.text));
    }
  }

  /// A key that refers to a door opens it. One that refers to a third object shares a name with
  /// the doors that do so too.
  void resolve_sender(const Channel& channel, std::size_t sender) {
    Meaning& meaning = meanings_[sender];
    // A door that is an item too has only one `item`, which is its lock.
    if (meaning.roles.any_of(channel.receivers)) return;
    for (const Value& value : std::exchange(meaning.*channel.references, {})) {
      const std::size_t target = index_.find(value, sender).front();
      if (meanings_[target].roles.has(channel.opened)) {
        meaning.opens.push_back(value);
      } else {
        add_once(meaning.*channel.names, own_name(target));
        shared_referents_[target].push_back(sender);
      }
    }
  }

  /// The kinds that an item gives, or the flags that a switch sets; at least one.
  Names names_sent_by(const Channel& channel, std::size_t sender) {
    Names& own = meanings_[sender].*channel.names;
    Names names = own;
    if (&channel == &by_kind) std::erase(names, "break");
    if (!names.empty()) return names;
    own.push_back(own_name(sender));
    return {own.back()};
  }

  void resolve_receiver(const Channel& channel, std::size_t receiver) {
    Meaning& meaning = meanings_[receiver];
    const auto is_sender = [&](std::size_t index) {
      return meanings_[index].roles.any_of(channel.senders);
    };
    const auto is_nameless = [&](std::size_t index) {
      const Rule* rule = meanings_[index].rule;
      return is_sender(index) && (&channel == &by_kind ? rule->item : rule->flag).empty() &&
             rule->opens.empty();
    };
    // Text may name the sender too, if that has nothing else to go by.
    for (const std::string& name : meaning.*channel.names) {
      for (const std::size_t sender : index_.named(name)) {
        if (is_nameless(sender)) add_once(meanings_[sender].*channel.names, name);
      }
    }
    for (const Value& value : meaning.*channel.references) {
      const std::size_t target = index_.find(value, receiver).front();
      Objects senders = shared_referents_[target];
      Names names{own_name(target)};
      if (is_sender(target)) {
        names = names_sent_by(channel, target);
        senders.push_back(target);
      }
      if (senders.empty()) {
        doubt(receiver, target,
              concat(" refers to ", describe(target), ", which is not ", channel.sender_word,
                     ", so that is taken never to open it"),
              recast(target, &channel == &by_kind ? "item" : "lever"));
      }
      for (const std::string& name : names) add_once(meaning.*channel.names, name);
      for (const std::size_t sender : senders) connect_areas_of(receiver, sender);
    }
  }

  /// Through any number of things that pass the signal on.
  Objects opened_by(const Channel& channel, std::size_t source) {
    const Channel& other = &channel == &by_kind ? by_flag : by_kind;
    Objects opened;
    std::set<std::size_t> seen{source};
    for (Objects senders{source}; !senders.empty();) {
      const std::size_t sender = senders.back();
      senders.pop_back();
      for (const std::size_t target : targets_of(sender)) {
        if (!seen.insert(target).second) continue;
        const Meaning& meaning = meanings_[target];
        if (meaning.roles.has(channel.opened)) {
          opened.push_back(target);
        } else if (meaning.roles.has(other.opened)) {
          if (meanings_[source].roles.any_of(other.senders)) continue;
          doubt(source, target,
                concat(" cannot open ", describe(target), ", which is a ", other.opened_word),
                recast(target, channel.opened_word));
        } else if (!meaning.opens.empty()) {
          senders.push_back(target);
        } else if (meaning.roles.any_of(ground_roles | point_roles) &&
                   !meaning.roles.any_of({BaseRole::item, BaseRole::loot, BaseRole::start})) {
          doubt(sender, target,
                concat(" opens ", describe(target), ", which ",
                       meaning.roles.terrain() != Terrain::floor ? "stays solid" : "never changes"),
                recast(target, channel.opened_word));
        } else if (meaning.roles.has(BaseRole::ignore) && refers_to(channel.opened, target)) {
          doubt(sender, target,
                concat(" opens ", describe(target), ", which refers to a ", channel.opened_word,
                       " but is taken to pass nothing on"),
                concat("add opens = \"{FIELD}\", with that reference's name, to ",
                       rule_at(*meaning.rule)));
        }
      }
    }
    return opened;
  }

  [[nodiscard]] bool refers_to(AnyRole role, std::size_t holder) const {
    const Object& object = map_.objects[holder];
    for (const Property& property : object.traits.properties) {
      for (const Value& value : property.values) {
        const auto target = map_.referent(object.area, value.text);
        if (value.reference && target && meanings_[*target].roles.has(role)) return true;
      }
    }
    return false;
  }

  [[nodiscard]] Objects targets_of(std::size_t sender) const {
    Objects targets;
    for (const Value& value : meanings_[sender].opens) {
      const Objects found = index_.find(value, sender);
      if (found.empty() && value.text != "0") {  // Tiled's number for no object.
        throw error_at(rules_.file, meanings_[sender].rule->position,
                       concat("dangling reference: ", describe(sender), " opens ",
                              ticked(value.text), ", but no object has that name or class"));
      }
      targets.insert(targets.end(), found.begin(), found.end());
    }
    return targets;
  }

  /// Doors with the same one button share a kind, so the button is one item to the search.
  void connect_door(std::size_t door, const Objects& buttons) {
    Meaning& meaning = meanings_[door];
    if (meaning.has_lock()) {
      const std::string& kind = meaning.needs.empty() ? meaning.items[0] : meaning.needs[0][0].kind;
      for (const std::size_t button : buttons) {
        if (share_a_name(meaning.items, meanings_[button].items)) continue;
        doubt_second_lock(door, button, " needs ", kind);
      }
      return;
    }
    meaning.items = {buttons.size() == 1 ? own_name(buttons[0]) : "switch for " + own_name(door)};
    for (const std::size_t button : buttons) {
      add_once(meanings_[button].items, meaning.items[0]);
      connect_areas_of(door, button);
    }
  }

  /// A gate follows the flag that its switches have in common, or else one of its own, which each
  /// of them sets too.
  void connect_gate(std::size_t gate, const Objects& switches) {
    Names& followed = meanings_[gate].flags;
    if (followed.empty()) {
      const Rule& first = *meanings_[switches[0]].rule;
      const Names& common = meanings_[switches[0]].flags;
      const bool named =
          !first.flag.empty() && common.size() == 1 &&
          std::ranges::all_of(switches, [&](auto each) { return meanings_[each].flags == common; });
      followed = named ? common
                       : Names{switches.size() == 1 ? own_name(switches[0])
                                                    : "switch for " + own_name(gate)};
    }
    for (const std::size_t each : switches) {
      connect_areas_of(gate, each);
      Names& set = meanings_[each].flags;
      if (share_a_name(followed, set)) continue;
      if (meanings_[gate].flag_references.empty()) {
        set.insert(set.end(), followed.begin(), followed.end());
      } else {
        doubt_second_lock(gate, each, " follows ", followed[0]);
      }
    }
  }

  static bool share_a_name(const Names& a, const Names& b) {
    return std::ranges::find_first_of(a, b) != a.end();
  }

  void settle(std::size_t index) {
    Meaning& meaning = meanings_[index];
    if (!meaning.roles.any_of(flag_roles | Roles{BaseRole::door, BaseRole::item})) return;
    const Rule& rule = *meaning.rule;
    if (meaning.roles.has(BaseRole::item) && meaning.items.empty() && rule.opens.empty() &&
        meaning.opens.empty()) {
      if (!rule.item.empty()) {
        throw error_at(rules_.file, rule.position,
                       concat(ticked(rule.item), " is not set for ", describe(index),
                              "; set it, or match such things with an earlier rule"));
      }
      meaning.items.push_back(own_name(index));  // A key that no door refers to.
    }
    settle_unwired(meaning, own_name(index));
    if (meaning.roles.any_of(flag_roles) && meaning.flags.empty())
      meaning.flags = {own_name(index)};
  }

  const EditorMap& map_;
  const Rules& rules_;
  Matches& matches_;
  std::vector<Meaning>& meanings_;
  ObjectIndex index_;
  std::map<std::size_t, std::string> own_names_;
  std::map<std::string, int> name_uses_;
  std::map<std::size_t, Objects> shared_referents_;  ///< The senders that refer to each.
};

}  // namespace

void wire_objects(const EditorMap& map, const Rules& rules, Matches& matches) {
  Wiring(map, rules, matches).run();
}

void settle_unwired(Meaning& meaning, std::string_view name) {
  const bool door = meaning.roles.has(BaseRole::door) && !meaning.has_lock();
  if (!door && !(meaning.roles.has(Role::gate) && meaning.flags.empty())) return;
  if (meaning.rule->otherwise) {
    meaning.roles.remove(door ? by_kind.opened : by_flag.opened);
    meaning.roles.add(*meaning.rule->otherwise);
  } else if (door) {
    meaning.items.push_back(concat("switch for ", name));
  }
}

}  // namespace keyway::formats
