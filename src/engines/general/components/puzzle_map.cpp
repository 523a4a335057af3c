#include "engines/general/components/puzzle_map.hpp"

#include <algorithm>

#include "analysis/relaxed/relaxed_graph.hpp"
#include "analysis/relaxed/relaxed_pushes.hpp"

namespace keyway::detail::general {
namespace {

constexpr Features gate_bit = feature_of(Role::gate);
constexpr Features plate_bit = feature_of(Role::plate);
constexpr Features pit_bit = feature_of(Role::pit);
constexpr Features target_bit = feature_of(Role::target);
constexpr Features hazard_bit = feature_of(Role::hazard);

/// A puzzle plays these by itself.
constexpr Features played_inside =
    feature_of(Role::block) | gate_bit | plate_bit | pit_bit | target_bit;
/// These make a cell of the puzzle a port.
constexpr Features acting =
    feature::items | feature_of(Role::floor_switch) | feature_of(Role::lever);
/// These may keep the walker out of a port.
constexpr Features refusing = feature::walls | feature::doors | gate_bit | pit_bit;
/// Leaving such a cell does nothing, and entering it does the same from every side.
constexpr Features allowed_beside =
    acting | refusing | target_bit | feature::one_ways | feature::links;
/// These act only on a walker or block in their own cell, so they do no harm further off.
constexpr Features allowed_in_level =
    played_inside | allowed_beside | hazard_bit | feature::loot | feature::locks |
    feature::forced_links | feature::costs | feature::extra_costs | feature::opened_doors |
    feature_of(Role::ice) | feature_of(Role::conveyor) | feature_of(Role::crumble);

constexpr std::size_t largest_pocket = 256;
constexpr std::size_t most_inputs = 4;
constexpr std::size_t mask_bits = 64;

class PuzzleMapper {
 public:
  explicit PuzzleMapper(const StateSpace& space)
      : space_(space),
        task_(space.task),
        sites_(space.sites),
        budget_(space.budget),
        blocks_(task_.blocks()),
        gates_(cells_with(task_.data(), Role::gate)),
        breakable_(task_.supply(break_kind) > 0),
        seen_(sites_.cells(), budget_),
        inside_(sites_.cells(), budget_),
        members_(sites_.cells(), budget_),
        pocket_(sites_.cells(), budget_),
        spot_of_(filled(sites_.cells(), no_id, budget_)),
        flags_(budget_) {}

  Vec<PuzzleMap> run() {
    Vec<PuzzleMap> maps(budget_);
    // A game's own rules can look at a block from anywhere.
    if (task_.uses(feature::custom)) return maps;
    for (const Point block : blocks_) {
      if (seen_.has(sites_.cell(block))) continue;
      gather(sites_.cell(block));
      PuzzleMap map(budget_);
      if (!is_understood() || !number_flags(map)) continue;
      add_spots(map);
      if (map.watched.size() <= mask_bits) maps.push_back(std::move(map));
    }
    return maps;
  }

 private:
  [[nodiscard]] Cell beside(Cell cell, Direction direction) const {
    return sites_.cell(neighbour(sites_.point(cell), direction));
  }
  [[nodiscard]] bool is_start(Cell cell) const {
    return std::ranges::count(task_.starts, sites_.point(cell)) > 0;
  }
  [[nodiscard]] bool is_solid(Cell cell) const {
    const Site& site = sites_.site(cell);
    return site.rock ||
           (site.has(hazard_bit | (breakable_ ? 0 : feature::walls)) && !is_start(cell));
  }
  [[nodiscard]] bool is_port(Cell cell) const { return !inside_.has(cell) || acts(cell); }
  [[nodiscard]] bool acts(Cell cell) const {
    const Point at = sites_.point(cell);
    const bool has_only_idle_loot = !task_.collect_loot && !task_.data().has_touch_items &&
                                    things_at(task_.data().items, at).empty();
    return is_start(cell) ||
           sites_.site(cell).has(has_only_idle_loot ? acting & ~feature::items : acting) ||
           (!task_.goals.empty() && space_.task.is_goal_cell(at));
  }

  void gather(Cell first) {
    inside_.clear();
    members_.clear();
    inside_.insert(first);
    for (std::size_t next = 0; next < inside_.size(); ++next) {
      budget_.spend();
      seen_.insert(inside_[next]);
      members_.insert(inside_[next]);
      for (const Direction direction : directions) {
        const Cell other = beside(inside_[next], direction);
        if (sites_.site(other).has(feature_of(Role::block))) inside_.insert(other);
        if (!is_solid(other)) members_.insert(other);
      }
    }
    for (std::size_t index = 0; index < members_.size(); ++index) {
      if (inside_.has(members_[index]) || !is_idle_pocket(members_[index])) continue;
      for (const Cell cell : pocket_) {
        inside_.insert(cell);
        members_.insert(cell);
      }
    }
  }

  [[nodiscard]] bool is_idle(Cell cell) const {
    const Site& site = sites_.site(cell);
    return !site.has(~(gate_bit | pit_bit | feature::items)) && !acts(cell) &&
           std::ranges::all_of(site.fixtures, [&](const Fixture& fixture) {
             return fixture.role != Role::gate || !task_.data().plates[fixture.flag].empty();
           });
  }
  bool is_idle_pocket(Cell first) {
    pocket_.clear();
    pocket_.insert(first);
    for (std::size_t next = 0; next < pocket_.size(); ++next) {
      budget_.spend();
      if (next == largest_pocket || !is_idle(pocket_[next])) return false;
      for (const Direction direction : directions) {
        const Cell other = beside(pocket_[next], direction);
        if (!inside_.has(other) && !is_solid(other)) pocket_.insert(other);
      }
    }
    return std::ranges::none_of(
        task_.data().links, [&](const Link& link) { return pocket_.has(sites_.cell(link.to)); });
  }

  [[nodiscard]] bool is_understood(Cell cell) const {
    const Site& site = sites_.site(cell);
    if (inside_.has(cell)) {
      return !site.rock && !site.has(~(played_inside | acting)) &&
             !(is_port(cell) && site.has(gate_bit | plate_bit | pit_bit));
    }
    // From a plate, a gate could let the walker in on one side only.
    return !site.has(~allowed_beside) &&
           !(site.has(gate_bit) && std::ranges::any_of(directions, [&](Direction direction) {
               const Cell other = beside(cell, direction);
               return inside_.has(other) && sites_.site(other).has(plate_bit);
             }));
  }
  [[nodiscard]] bool is_understood() const {
    budget_.spend(task_.data().links.size() + gates_.size() +
                  members_.size() * task_.starts.size());
    return std::ranges::all_of(members_, [&](Cell cell) { return is_understood(cell); }) &&
           std::ranges::none_of(task_.data().links, [&](const Link& link) {
             return inside_.has(sites_.cell(link.to));
           });
  }

  bool number_flags(PuzzleMap& map) {
    flags_.clear();
    for (const Cell cell : inside_) {
      for (const Fixture& fixture : sites_.site(cell).fixtures) {
        if (fixture.role != Role::gate || mask_of(fixture.flag) != 0) continue;
        if (flags_.size() == mask_bits) return false;
        const std::vector<Point>& plates = task_.data().plates[fixture.flag];
        PuzzleMap::Input input{fixture.flag, Vec<Point>(plates.begin(), plates.end(), budget_)};
        std::erase_if(input.plates, [&](Point at) { return inside_.has(sites_.cell(at)); });
        flags_.insert(flags_.begin() + std::ssize(map.inputs), fixture.flag);
        if (plates.empty() || !input.plates.empty()) map.inputs.push_back(std::move(input));
      }
    }
    return map.inputs.size() <= most_inputs;
  }
  [[nodiscard]] Word mask_of(Flag flag) const {
    const auto found = std::ranges::find(flags_, flag);
    return found == flags_.end() ? 0 : Word{1} << (found - flags_.begin());
  }

  [[nodiscard]] bool matters_outside(const Fixture& fixture) const {
    if (fixture.role != Role::plate) return fixture.role == Role::target && task_.needs_targets;
    budget_.spend(gates_.size());
    return std::ranges::any_of(gates_, [&](Point at) {
      return !inside_.has(sites_.cell(at)) &&
             std::ranges::any_of(sites_.site(at).fixtures, [&](const Fixture& other) {
               return other.role == Role::gate && other.flag == fixture.flag;
             });
    });
  }

  [[nodiscard]] PuzzleMap::Spot spot_at(Cell cell) const {
    const Site& site = sites_.site(cell);
    PuzzleMap::Spot spot{.at = sites_.point(cell),
                         .takes_blocks = site.has(feature_of(Role::block))};
    spot.is_gate = site.has(gate_bit);
    for (const Direction direction : directions) {
      const Cell other = beside(cell, direction);
      const auto allows = [&](const Site& end) {
        return !end.has(feature::one_ways) || end.one_way == direction;
      };
      if (members_.has(other) && (inside_.has(cell) || inside_.has(other)) && allows(site) &&
          allows(sites_.site(other))) {
        spot.next[static_cast<std::size_t>(direction)] = spot_of_[other];
      }
    }
    if (!inside_.has(cell)) {
      spot.may_refuse = site.has(refusing);
      return spot;
    }
    spot.is_pit = site.has(pit_bit) && !task_.rest.used.contains(spot.at);
    for (const Fixture& fixture : site.fixtures) {
      if (fixture.role == Role::plate) spot.presses |= mask_of(fixture.flag);
      if (fixture.role != Role::gate) continue;
      (fixture.open ? spot.needs_on : spot.needs_off) |= mask_of(fixture.flag);
    }
    return spot;
  }

  void add_spots(PuzzleMap& map) {
    Vec<Cell> cells(members_.begin(), members_.end(), budget_);
    const auto inner =
        std::stable_partition(cells.begin(), cells.end(), [&](Cell cell) { return is_port(cell); });
    map.ports = static_cast<Id>(inner - cells.begin());
    for (Id spot = 0; spot < cells.size(); ++spot) spot_of_[cells[spot]] = spot;
    for (const Cell cell : cells) {
      map.spots.push_back(spot_at(cell));
      if (!inside_.has(cell)) continue;
      if (std::ranges::binary_search(blocks_, sites_.point(cell))) {
        map.blocks.push_back(spot_of_[cell]);
      }
      if (std::ranges::any_of(sites_.site(cell).fixtures,
                              [&](const Fixture& fixture) { return matters_outside(fixture); })) {
        map.watched.push_back(spot_of_[cell]);
      }
    }
  }

  const StateSpace& space_;
  const Task& task_;
  const SiteTable& sites_;
  Budget& budget_;
  std::vector<Point> blocks_;
  std::vector<Point> gates_;
  bool breakable_;
  IdSet seen_;
  // Of the puzzle in hand.
  IdSet inside_;
  IdSet members_;  ///< With the ports beside it.
  IdSet pocket_;
  Vec<Id> spot_of_;
  Vec<Flag> flags_;
};

}  // namespace

Id PuzzleMap::environment(const Game& game) const {
  Id on = 0;
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    const Input& input = inputs[index];
    const bool is_on =
        input.plates.empty()
            ? game.flag(input.flag)
            : std::ranges::any_of(input.plates, [&](Point at) { return game.has_block(at); });
    on |= Id{is_on ? 1U : 0U} << index;
  }
  return on;
}

Vec<PuzzleMap> map_puzzles(const StateSpace& space) {
  const Task& task = space.task;
  // Such a play could end between two ports.
  const bool ends_with_a_push =
      task.goals.empty() && task.needs_targets && !task.data().targets.empty();
  if ((task.features & ~allowed_in_level) != 0 || ends_with_a_push) {
    return Vec<PuzzleMap>(space.budget);
  }
  return PuzzleMapper(space).run();
}

}  // namespace keyway::detail::general
