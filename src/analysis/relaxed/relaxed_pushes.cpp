#include "analysis/relaxed/relaxed_pushes.hpp"

#include <algorithm>

#include "base/adjacency_lists.hpp"
#include "graph/components.hpp"
#include "graph/search.hpp"
#include "model/kind_names.hpp"

namespace keyway::detail {

namespace {

constexpr Id nobody = no_id;
constexpr Id several = no_id - 1;

/// Tells whether a way between two cells must pass a third. O(cells) to build, and O(1) to ask.
class CutCells {
 public:
  /// Keeps to the cells that are `open` and connected to a root.
  CutCells(const AdjacencyLists<Id>& neighbours, std::span<const std::uint8_t> open,
           std::span<const Id> roots, Budget& budget)
      : neighbours_(neighbours),
        links_(open.size(), budget),
        hangs_(filled(open.size(), Hang{}, budget)) {
    const auto enter = [&](Id cell, const auto& add) {
      for (const Id next : neighbours[cell]) {
        if (open[next] != 0 || links_.order(next) != no_id) add(next);
      }
    };
    const auto leave = [&](Id cell, Id parent, Id low) {
      if (parent != no_id && low >= links_.order(parent)) hangs_[cell] = {parent, links_.count()};
    };
    for (const Id root : roots) links_.search(root, enter, leave);
  }

  /// False only if no way leads from `from` to `to` around `cut`.
  [[nodiscard]] bool may_go_around(Id cut, Id from, Id to) const {
    return links_.order(to) != no_id && side(cut, from) == side(cut, to);
  }

 private:
  /// Of a cell whose subtree is joined to the rest by its parent alone.
  struct Hang {
    Id parent = no_id;
    Id end = 0;  ///< Of its subtree, in the search's order.
  };

  /// The child of `cut` whose subtree has `cell` and hangs by `cut`, if there is one.
  [[nodiscard]] Id side(Id cut, Id cell) const {
    const Id time = links_.order(cell);
    for (const Id child : neighbours_[cut]) {
      if (hangs_[child].parent == cut && links_.order(child) <= time && time < hangs_[child].end)
        return child;
    }
    return no_id;
  }

  const AdjacencyLists<Id>& neighbours_;
  LowLinks links_;
  Vec<Hang> hangs_;
};

/// Follows each block by itself, more closely than `RelaxedPushes` does. The walker must be able to
/// get behind it without passing through it, so a block in a dead end never comes out. A pit stays
/// empty, and a plate's gate shut, unless some other block can come to the pit or the plate.
class BlockRanges {
 public:
  /// Whether it knows every way in which the task's walker can move.
  static bool applies_to(const Task& task);

  BlockRanges(const Task& task, const RelaxedPushes& pushes, Budget& budget);

  /// The cells that any of the blocks can come to. O(blocks * cells) for each round of help.
  IdSet run(std::span<const Point> blocks) &&;

 private:
  [[nodiscard]] bool has_other_visitor(Point cell, Id block) const;
  [[nodiscard]] bool may_pass_gates(Point from, Direction direction, Id block) const;
  void visit(Point cell, Id block);
  void follow(Point first, const CutCells& cuts);

  const Task& task_;
  const RelaxedPushes& pushes_;
  Budget& budget_;
  Vec<std::uint8_t> open_;
  AdjacencyLists<Id> neighbours_;
  Vec<Id> visitors_;  ///< The one block that can come to each cell, or a mark for none or several.
  IdSet range_;
  IdSet pushes_made_;
  bool has_new_help_ = true;
};

bool BlockRanges::applies_to(const Task& task) {
  constexpr Features understood =
      feature::basic | feature::locks | feature::forced_links | feature::costs |
      feature::extra_costs | feature::opened_doors | feature_of(Role::ice) |
      feature_of(Role::conveyor) | feature_of(Role::hazard) | feature_of(Role::floor_switch) |
      feature_of(Role::lever) | feature_of(Role::plate) | feature_of(Role::gate) |
      feature_of(Role::block) | feature_of(Role::pit) | feature_of(Role::target) |
      feature_of(Role::crumble);
  return task.uses_only(understood) && !task.starts.empty();
}

BlockRanges::BlockRanges(const Task& task, const RelaxedPushes& pushes, Budget& budget)
    : task_(task),
      pushes_(pushes),
      budget_(budget),
      open_(pushes.cells(), 0, budget),
      neighbours_(budget),
      visitors_(open_.size(), nobody, budget),
      range_(open_.size(), budget),
      pushes_made_(4 * open_.size(), budget) {
  const Rect bounds = task.data().bounds();
  Vec<Point> cells(budget);
  for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
    for (int x = bounds.x; x < bounds.x + bounds.width; ++x) {
      if (pushes.is_open({x, y})) cells.push_back({x, y});
    }
  }
  for (const Point cell : cells) open_[pushes.cell(cell)] = 1;
  neighbours_.fill(open_.size(), [&](const auto& add) {
    for (const Point cell : cells) {
      for (const Direction direction : directions) {
        add(pushes.cell(cell), pushes.cell(neighbour(cell, direction)));
      }
    }
    for (const Link& link : task.data().links) {
      add(pushes.cell(link.from), pushes.cell(link.to));
      add(pushes.cell(link.to), pushes.cell(link.from));
    }
  });
}

IdSet BlockRanges::run(std::span<const Point> blocks) && {
  std::vector<Point> pits = cells_with(task_.data(), Role::pit);
  std::erase_if(pits, [&](Point pit) { return task_.rest.used.contains(pit); });
  Vec<Id> starts(budget_);
  for (const Point start : task_.starts) starts.push_back(pushes_.cell(start));
  for (const Point block : blocks) visit(block, pushes_.cell(block));
  while (std::exchange(has_new_help_, false)) {
    for (const Point block : blocks) {
      for (const Point pit : pits) {
        open_[pushes_.cell(pit)] = has_other_visitor(pit, pushes_.cell(block)) ? 1 : 0;
      }
      follow(block, CutCells(neighbours_, open_, starts, budget_));
    }
  }
  return std::move(range_);
}

bool BlockRanges::has_other_visitor(Point cell, Id block) const {
  const Id visitor = visitors_[pushes_.cell(cell)];
  return visitor != nobody && visitor != block;
}

bool BlockRanges::may_pass_gates(Point from, Direction direction, Id block) const {
  const LevelData& level = task_.data();
  // A block that slides off a plate passes gates as they stood before.
  if ((task_.features & feature_of(Role::ice)) != 0) return true;
  const auto may_be_pressed = [&](Point plate) {
    return plate == from || plate == neighbour(from, opposite(direction)) ||
           has_other_visitor(plate, block);
  };
  return std::ranges::all_of(
      level.fixtures_at(neighbour(from, direction)), [&](const Fixture& gate) {
        return gate.role != Role::gate || !gate.open || level.plates[gate.flag].empty() ||
               std::ranges::any_of(level.plates[gate.flag], may_be_pressed);
      });
}

void BlockRanges::visit(Point cell, Id block) {
  Id& visitor = visitors_[pushes_.cell(cell)];
  if (visitor == block || visitor == several) return;
  visitor = range_.insert(pushes_.cell(cell)) ? block : several;
  has_new_help_ |= pushes_.has(cell, Role::pit) || pushes_.has(cell, Role::plate);
}

void BlockRanges::follow(Point first, const CutCells& cuts) {
  const Id block = pushes_.cell(first);
  pushes_made_.clear();
  Vec<std::pair<Point, Point>> stack(budget_);  // The block, and the walker.
  for (const Point start : task_.starts) stack.emplace_back(first, start);
  while (!stack.empty()) {
    budget_.spend();
    const std::pair<Point, Point> state = stack.back();
    stack.pop_back();
    const Point from = state.first;
    for (const Direction direction : directions) {
      const Id push = 4 * pushes_.cell(from) + static_cast<Id>(direction);
      const Id behind = pushes_.cell(neighbour(from, opposite(direction)));
      if (pushes_made_.has(push) || !pushes_.can_push(from, direction) ||
          !cuts.may_go_around(pushes_.cell(from), pushes_.cell(state.second), behind) ||
          !may_pass_gates(from, direction, block)) {
        continue;
      }
      pushes_made_.insert(push);
      const Point to = neighbour(from, direction);
      visit(to, block);
      if (open_[pushes_.cell(to)] != 0) stack.emplace_back(to, from);
    }
  }
}

}  // namespace

RelaxedPushes::RelaxedPushes(const Task& task, Budget& budget)
    : CellIndex(task.level.bounds()),
      task_(task),
      level_(task.data()),
      budget_(budget),
      breakable_(task.supply(break_kind) > 0) {}

bool RelaxedPushes::has(Point cell, Role role) const { return has_role(task_.level, cell, role); }

bool RelaxedPushes::is_open(Point cell) const {
  return (level_.planes.is_floor(cell) || (breakable_ && level_.planes.is_wall(cell))) &&
         !has(cell, Role::hazard);
}

bool RelaxedPushes::can_push(Point from, Direction direction) const {
  const Point to = neighbour(from, direction);
  return is_open(from) && is_open(to) && is_open(neighbour(from, opposite(direction))) &&
         (things_at(level_.doors, to).empty() || !level_.rules_at(to).empty()) &&
         things_at(level_.one_ways, to).empty();
}

IdSet RelaxedPushes::range_of(std::span<const Point> blocks) const {
  constexpr std::size_t most_work = std::size_t{1} << 20;
  if (!blocks.empty() && BlockRanges::applies_to(task_) && blocks.size() * cells() <= most_work) {
    return BlockRanges(task_, *this, budget_).run(blocks);
  }
  IdSet range(cells(), budget_);
  for (const Point block : blocks) range.insert(cell(block));
  for (Cell at = 0; level_.sets_blocks() && at < cells(); ++at) {
    if (task_.level.terrain(point(at)) != Terrain::rock) range.insert(at);
  }
  flood(range, budget_, [&](Cell from) {
    for (const Direction direction : directions) {
      if (can_push(point(from), direction)) range.insert(beside(from, direction));
    }
  });
  return range;
}

Vec<Id> RelaxedPushes::pushes_to(std::span<const Point> goals) const {
  ShortestPaths ways(cells(), budget_);
  Vec<Id> pushes = filled(cells(), no_id, budget_);
  for (const Point goal : goals) ways.offer(cell(goal), 0);
  ways.spread([&](Cell to, const auto& visit) {
    pushes[to] = static_cast<Id>(ways.length(to));
    for (const Direction direction : directions) {
      const Point from = neighbour(point(to), opposite(direction));
      // A block that leaves ice may be sliding still.
      if (can_push(from, direction)) visit(cell(from), has(from, Role::ice) ? 0 : 1);
    }
  });
  return pushes;
}

}  // namespace keyway::detail
