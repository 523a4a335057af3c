// Events and repairs, in words.

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "keyway/play.hpp"
#include "model/level_data.hpp"
#include "wording/wording.hpp"

namespace keyway::detail {
namespace {

std::string pick_up_text(const Level& level, const Event& event) {
  if (event.kind == break_kind) return "pick up " + counted(event.count, "break");
  const auto is_button = [&](const Item& item) {
    return item.kind == event.kind && item.pickup == Pickup::touch &&
           level.terrain(item.at) != Terrain::floor;
  };
  const bool pressed = std::ranges::any_of(things_at(level.items(), event.at), is_button);
  return (pressed ? "press " : "pick up ") + lock_text(level, {{{event.kind, event.count}}});
}

std::string open_text(const Level& level, const Event& event) {
  const Lock lock = level.lock(event.at);
  if (!is_plain(lock)) {
    return "use " + lock_text(level, {lock[static_cast<std::size_t>(event.choice)]}) +
           " on the door";
  }
  return concat("open ", door_text(level, event.kind),
                event.count > 1 ? concat(" (needs ", event.count, ')') : "");
}

/// "spend battery and ", if the event took anything.
std::string spending_text(const Level& level, const Event& event) {
  const std::vector<Amount> spent = spent_by(level, event);
  return spent.empty() ? "" : concat("spend ", lock_text(level, {spent}), " and ");
}

std::string flag_change_text(const Level& level, const Event& event) {
  const std::string name = flag_text(level, event.flag);
  const std::string change = concat(name, name.empty() ? "" : " ", event.on ? "on" : "off");
  const std::optional<Role> control = control_of(level, event);
  if (!control)
    return (level.flags()[event.flag].cycle.empty() ? "turn " : "the clock turns ") + change;
  return concat(spending_text(level, event), deed_of(*control, event.on, false), " the ",
                name_of(*control), " (", change, ')');
}

std::string push_text(const Event& event) {
  const int cells = std::abs(event.to.x - event.at.x) + std::abs(event.to.y - event.at.y);
  return concat("push a block ", cells > 1 ? concat(cells, " cells ") : "",
                heading(event.at, event.to));
}

class EditDescriber : Nouns {
 public:
  using Nouns::Nouns;

  [[nodiscard]] std::string describe(const Edit& edit) const {
    const bool digs = edit.what == Edit::What::dig;
    const std::string at = " at " + place(edit.at);
    if (!digs && edit.what != Edit::What::add_item) return concat("remove ", removed(edit), at);
    std::string text = digs ? concat("dig out the ", name_of(level_.terrain(edit.at)), at)
                            : concat("add ", one_item(edit.kind), at);
    if (edit.also.empty()) return text;
    if (edit.also.size() == 1) return concat(text, " (or at ", place(edit.also[0]), ')');
    return concat(text, " (or at any of ", edit.also.size(),
                  digs ? " cells like it)" : " other cells in that room)");
  }

 private:
  [[nodiscard]] std::string removed(const Edit& edit) const {
    const std::string own = label(edit.at);
    if (edit.what == Edit::What::remove_oneway) return "the one-way passage";
    if (edit.what == Edit::What::remove_door)
      return !own.empty() ? own : is_plain(level_.lock(edit.at)) ? door(edit.kind) : "the door";
    if (!edit.role) return "the forced link";
    return concat("the ", look_of(*edit.role).name, own.empty() ? "" : concat(" (", own, ')'));
  }

  [[nodiscard]] std::string one_item(Kind kind) const {
    const std::string name = key_title(level_, kind);
    return is_letter_kind(level_, kind) ? "a " + name : concat("one \"", name, "\" item");
  }
};

std::string route_text(const Level& level, const Repairs& before, const Repair& repair) {
  if (repair.steps < 0) return "The shortest route was not worked out";
  const auto length = [&](const auto& route) {
    return is_priced(level) ? cost_text(route.cost) : counted(route.steps, "step");
  };
  if (before.steps < 0) return concat("The shortest route then has ", length(repair));
  const std::string change = length(before) == length(repair)
                                 ? concat("stays at ", length(repair))
                                 : concat("goes from ", length(before), " to ", length(repair));
  return concat(
      "The shortest route ", change,
      repair.keeps_locks ? "" : ", and no longer passes the same locks in the same order");
}

}  // namespace

std::string key_title(const Level& level, Kind kind) {
  const std::string& name = level.kinds()[static_cast<std::size_t>(kind)].name;
  const std::string text = key_text(level, kind);
  return name.starts_with(text + '@') ? concat(text, " at ", name.substr(text.size() + 1)) : text;
}

std::string cost_text(double cost) {
  return "cost " + spell_number(cost < 1 ? cost : std::round(cost * 1000) / 1000);
}

std::string repair_text(const Level& level, const Repairs& all, const Repair& repair,
                        const DescribeOptions& options) {
  const auto describe = [&](const Edit& edit) {
    return EditDescriber(level, options).describe(edit);
  };
  return concat(joined(repair.edits, ", and ", describe), ". ", route_text(level, all, repair));
}

std::string event_text(const Level& level, const Event& event, const DescribeOptions& options) {
  switch (event.what) {
    case Event::What::pick_up:
      return pick_up_text(level, event);
    case Event::What::loot: {
      const std::string name = options.thing_name(event.at);
      return "pick up " + (name.empty() ? "loot" : name);
    }
    case Event::What::open:
      return open_text(level, event);
    case Event::What::break_wall:
      return "break a wall";
    case Event::What::jump:
      return spending_text(level, event) + "land from a jump";
    case Event::What::set_flag:
      return flag_change_text(level, event);
    case Event::What::push:
      return push_text(event);
    case Event::What::fill:
      return "fill the pit";
    case Event::What::crumble:
      return "the floor crumbles";
    case Event::What::set_count:
    case Event::What::set_state:
      return concat("a number becomes ", event.count);  // Pictures have the designer's words.
    case Event::What::set_block:
      return event.on ? "a block appears" : "a block disappears";
    case Event::What::link:
      break;
  }
  return "arrive by a link";
}

}  // namespace keyway::detail
