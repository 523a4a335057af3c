// A softlock's fatal move, in words.

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "keyway/play.hpp"
#include "model/level_data.hpp"
#include "wording/wording.hpp"

namespace keyway::detail {
namespace {

class MoveDescriber : Nouns {
 public:
  MoveDescriber(const Level& level, const Finding& finding, const DescribeOptions& options)
      : Nouns(level, options),
        finding_(finding),
        first_(finding.fatal_step > 0 ? static_cast<std::size_t>(finding.fatal_step)
                                      : finding.path.size() - 1) {}

  [[nodiscard]] std::string describe() const {
    constexpr std::size_t most_named = 3;
    std::vector<std::string> deeds;
    // A game's own move goes by its name, which says all that its own events do.
    const bool is_own = !finding_.choices.empty() && finding_.choices.back().how == Move::How::own;
    if (is_own)
      deeds.push_back(concat('`', move_name(level_, finding_.choices.back()), "` at ",
                             place(cell_before(finding_, first_))));
    bool walk_told = is_own;
    for (const Event& event : finding_.events) {
      const auto step = static_cast<std::size_t>(event.step);
      const bool is_told =
          is_own && (event.what == Event::What::jump || event.what >= Event::What::set_count);
      std::string text = step < first_ || is_told || deeds.size() >= most_named ? "" : deed(event);
      if (text.empty()) continue;
      if (step > first_ && is_carried() && !std::exchange(walk_told, true))
        deeds.push_back(walk(false));
      deeds.push_back(std::move(text));
    }
    if (deeds.empty() || (is_carried() && !walk_told)) deeds.push_back(walk(!finding_.endless));
    const auto& walkers = finding_.walkers;
    const std::size_t other_starts =
        walkers.empty() ? 0 : static_cast<std::size_t>(std::ranges::max(walkers));
    std::string text = concat("step ", first_ - other_starts, ", ");
    if (!walkers.empty()) text += concat("walker ", walkers[first_], ' ');
    return concat(text, joined(deeds, " and "), ',');
  }

 private:
  [[nodiscard]] bool is_carried() const {
    const Point entered = finding_.path[first_];
    return first_ + 1 < finding_.path.size() &&
           (has_role(level_, entered, Role::ice) || has_role(level_, entered, Role::conveyor));
  }

  /// Empty for an event that does no harm.
  [[nodiscard]] std::string deed(const Event& event) const {
    const Point from = cell_before(finding_, static_cast<std::size_t>(event.step));
    switch (event.what) {
      case Event::What::link: {
        const auto is_forced = [&](const Link& link) {
          return link.forced && link.from == from && link.to == event.at;
        };
        return concat(std::ranges::any_of(level_.links(), is_forced)
                          ? "being sent by the forced link from "
                          : "taking the link from ",
                      place(from), " to ", place(event.at));
      }
      case Event::What::jump:
        return concat("jumping from ", place(from), " to ", place(event.at), spending(event));
      case Event::What::break_wall:
        return "breaking the wall at " + place(event.at);
      case Event::What::open:
        if (!spends(event)) break;
        if (is_plain(level_.lock(event.at)))
          return "spending a key on " + door(event.at, event.kind);
        return concat("opening the door at ", place(event.at), spending(event));
      case Event::What::set_flag:
        return flag_change(event);
      case Event::What::push:
        return concat("pushing the block at ", place(event.at), destination(event.to));
      case Event::What::crumble:
        return "leaving the " + fixture(Role::crumble, event.at);
      case Event::What::set_count:
        return concat("entering ", place(finding_.path[event.step]), ", which leaves `",
                      level_.kinds()[event.kind].name, "` at ", event.count);
      case Event::What::set_state:
      case Event::What::set_block:
      case Event::What::pick_up:
      case Event::What::loot:
      case Event::What::fill:
        break;
    }
    return {};
  }

  [[nodiscard]] bool spends(const Event& event) const { return !spent_by(level_, event).empty(); }

  [[nodiscard]] std::string spending(const Event& event) const {
    return spends(event) ? concat(" (using up ", lock_text(level_, {spent_by(level_, event)}), ')')
                         : "";
  }

  [[nodiscard]] std::string flag_change(const Event& event) const {
    const std::optional<Role> control = control_of(level_, event);
    if (!control) return {};
    const std::string name = "the " + fixture(*control, event.at);

    for (const Event& other : finding_.events) {
      if (control == Role::floor_switch && other.what == Event::What::pick_up &&
          other.step == event.step && other.at == event.at) {
        return concat("taking ", item(other.kind), ", which throws ", name);
      }
    }
    return concat(deed_of(*control, event.on, true), ' ', name, spending(event));
  }

  [[nodiscard]] std::string destination(Point cell) const {
    const auto is_filled = [&](const Event& event) {
      return event.what == Event::What::fill && event.at == cell &&
             static_cast<std::size_t>(event.step) >= first_;
    };
    if (std::ranges::any_of(finding_.events, is_filled)) return " into the pit at " + place(cell);
    const auto is_solid = [&](int dx, int dy) {
      return level_.terrain({cell.x + dx, cell.y + dy}) != Terrain::floor;
    };
    const bool corner = (is_solid(-1, 0) || is_solid(1, 0)) && (is_solid(0, -1) || is_solid(0, 1));
    return (corner ? " into the corner at " : " to ") + place(cell);
  }

  /// For a move whose harm lies in where it leads.
  [[nodiscard]] std::string walk(bool with_end) const {
    const Point from = cell_before(finding_, first_);
    const Point entered = finding_.path[first_];
    if (from == entered) return "waiting at " + place(from);
    const std::string way = heading(from, entered);
    if (is_carried()) {
      const std::string end = with_end ? " to " + place(finding_.path.back()) : "";
      return has_role(level_, entered, Role::ice)
                 ? concat("sliding ", way, " from ", place(from), end)
                 : concat("riding the ", fixture(Role::conveyor, entered), end);
    }
    for (const Point cell : {entered, from}) {
      if (things_at(level_.one_ways(), cell).empty()) continue;
      return concat("going ", way, cell == entered ? " onto" : " off", " the one-way cell at ",
                    place(cell));
    }
    return concat("going ", way, " from ", place(from), " to ", place(entered));
  }

  const Finding& finding_;
  std::size_t first_;  ///< The index in the path of the move's first step.
};

}  // namespace

std::string describe_fatal_move(const Level& level, const Finding& finding,
                                const DescribeOptions& options) {
  return MoveDescriber(level, finding, options).describe();
}

}  // namespace keyway::detail
