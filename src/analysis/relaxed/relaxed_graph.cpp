#include "analysis/relaxed/relaxed_graph.hpp"

#include "base/queues.hpp"
#include "rules/payment.hpp"

namespace keyway::detail {

namespace {

class RoundFlood {
 public:
  RoundFlood(const Task& task, const RelaxedGraph& graph, Budget& budget)
      : task_(task), level_(task.data()), graph_(graph), budget_(budget) {
    for (Kind kind = 0; kind < std::ssize(held_); ++kind)
      held_[kind] = level_.is_assigned(kind) ? max_value : held_[kind];
    items_at_.fill(graph.cells(), [&](const auto& add) {
      for (Id index = 0; const Item& item : level_.items) {
        graph.for_each_source(item.at, item.pickup, [&](Cell cell) { add(cell, index); });
        ++index;
      }
    });
  }

  Vec<std::int32_t> run(std::span<const std::uint8_t> allowed) && {
    for (const auto& starts : {task_.starts, task_.rest.others}) {
      for (const Point start : starts)
        queue_.push({walls_[graph_.cell(start)] = 0, graph_.cell(start)});
    }
    for (std::int32_t round = 0; has_next(); ++round) {
      while (has_next()) spread(queue_.pop(), round, allowed);
      earlier_ = held_;
      budget_.spend(doors_.size() + held_.size() / 8);
      std::erase_if(doors_, [&](Cell door) {
        if (is_open(door)) queue_.push({walls_[door], door});
        return is_open(door);
      });
    }
    return std::move(rounds_);
  }

  // For `can_pay`.
  [[nodiscard]] bool holds(Amount amount) const { return earlier_[amount.kind] >= amount.count; }

 private:
  [[nodiscard]] bool has_next() const {
    return !queue_.empty() && queue_.top().first <= held_[break_kind];
  }

  [[nodiscard]] bool is_open(Cell cell) const {
    if (!graph_.is_door(cell)) return true;
    const Point at = graph_.point(cell);
    return task_.rest.opened.contains(at) || choose_price(*this, task_.level.lock(at));
  }

  /// A door that opens may lead to old cells through fewer walls, so they can be entered again.
  void spread(std::pair<Id, Cell> seed, std::int32_t round, std::span<const std::uint8_t> allowed) {
    const Id walls = seed.first;
    if (walls == walls_[seed.second]) stack_.push_back(seed.second);
    while (!stack_.empty()) {
      budget_.spend();
      const Cell from = stack_.back();
      stack_.pop_back();
      if (rounds_[from] == CellMap::none) rounds_[from] = round;
      for (const Id item : items_at_[from]) {
        if (taken_.insert(item)) held_[level_.items[item].kind] += level_.items[item].count;
      }
      graph_.for_each_successor(from, [&](Cell to, bool /*diagonal*/) {
        const Id more = walls + (graph_.is_wall(to) ? 1 : 0);
        if (more >= walls_[to] || allowed[to] == 0) return;
        walls_[to] = more;
        more > walls ? queue_.push({more, to}) : (is_open(to) ? stack_ : doors_).push_back(to);
      });
    }
  }

  const Task& task_;
  const LevelData& level_;
  const RelaxedGraph& graph_;
  Budget& budget_;
  SparseLists<Id> items_at_{budget_};
  Vec<std::int32_t> rounds_ = filled(graph_.cells(), CellMap::none, budget_);
  Vec<Id> walls_ = filled(graph_.cells(), no_id, budget_);  ///< The fewest on a way to each cell.
  Vec<std::int64_t> held_{task_.held.begin(), task_.held.end(), budget_};
  Vec<std::int64_t> earlier_ = filled<std::int64_t>(held_.size(), 0, budget_);
  IdSet taken_{level_.items.size(), budget_};
  Vec<Cell> doors_{budget_};  ///< Met, and not yet paid for.
  Vec<Cell> stack_{budget_};
  MinQueue<std::pair<Id, Cell>> queue_{budget_};
};

}  // namespace

Vec<std::int32_t> flood_in_rounds(const Task& task, const RelaxedGraph& graph,
                                  std::span<const std::uint8_t> allowed, Budget& budget) {
  return RoundFlood(task, graph, budget).run(allowed);
}

RelaxedGraph::RelaxedGraph(const LevelData& level, bool breakable, Budget& budget)
    : StepTable(level, breakable, budget), level_(level), links_(budget), links_back_(budget) {
  const Rect bounds = level.bounds();
  Vec<Terrain> row(bounds.width, Terrain::rock, budget);
  const Terrain shut = breakable ? Terrain::rock : Terrain::wall;
  for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
    budget.spend(1 + bounds.width / 16);
    level.planes.unpack_row(y, row.data());
    for (Cell at = cell({bounds.x, y}); const Terrain terrain : row) {
      mark(at++, terrain < shut ? open : 0);
    }
  }
  for (const Door& part : level.doors) mark(cell(part.at), door);
  for (const Jump& jump : level.jumps) jumps_.insert(jump.by);
  for (const MoveRule& move :
       level.program ? std::span(level.program->source.moves) : std::span<const MoveRule>()) {
    if (manhattan({}, move.by) > 1) jumps_.insert(move.by);
  }
  if (level.links.empty()) return;
  for (const bool back : {false, true}) {
    (back ? links_back_ : links_).fill(cells(), [&](const auto& add) {
      for (const Link& link : level.links) {
        const Cell from = cell(back ? link.to : link.from);
        const Cell to = cell(back ? link.from : link.to);
        mark(from, linked);
        if (is_open(from) && is_open(to)) add(from, to);
      }
    });
  }
}

bool RelaxedGraph::cuts_wall(Cell from, Cell to) const {
  if (level_.diagonals == Diagonals::always) return false;
  int clear = 0;
  for (const Point at : {Point{point(from).x, point(to).y}, Point{point(to).x, point(from).y}}) {
    const bool is_solid = is_wall(cell(at)) && things_at(level_.one_ways, at).empty();
    clear += is_open(cell(at)) && !is_door(cell(at)) && !is_solid ? 1 : 0;
  }
  return clear < (level_.diagonals == Diagonals::one_corner ? 1 : 2);
}

bool RelaxedGraph::joins_diagonally(Point a, Point b) const {
  if (level_.diagonals == Diagonals::never || !is_open(cell(b)) ||
      !things_at(level_.one_ways, a).empty() || !things_at(level_.one_ways, b).empty()) {
    return false;
  }
  const auto may_be_clear = [&](Point at) { return is_open(cell(at)) && !is_door(cell(at)); };
  const int clear = (may_be_clear({a.x, b.y}) ? 1 : 0) + (may_be_clear({b.x, a.y}) ? 1 : 0);
  return level_.diagonals == Diagonals::always ||
         clear >= (level_.diagonals == Diagonals::one_corner ? 1 : 2);
}

}  // namespace keyway::detail
