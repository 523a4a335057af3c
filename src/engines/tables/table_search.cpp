// Breadth-first search over layers of the grid, one for each setting of the driven flags, with
// Pareto labels for the one thing that is spent: an arrival counts only if it has more left than
// every earlier one at that cell of that layer. A label that is being forced on has one step to
// make, and counts only if none has been there with that heading.
//
// The clock needs no layers. The walker may wait, so an earlier arrival is never worse, and a label
// stays in the frontier only while the clock keeps it from a neighbour.
//
// For the fewest moves there is one such search for each move. A label that comes to rest is put
// off until the next, which takes it in at the same count of steps, so ties go to the fewest steps.

#include "engines/tables/table_search.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "analysis/answers.hpp"
#include "analysis/step_table.hpp"
#include "base/lists.hpp"
#include "model/roles.hpp"
#include "rules/set_store.hpp"

namespace keyway::detail::tables {
namespace {

class TableSearch {
 public:
  TableSearch(const Task& task, Budget& budget) : task_(task), budget_(budget) {}

  /// Whether the task's state is small enough.
  bool admits() {
    for (const FlagInfo& flag : level_.flags) {
      period_ = std::lcm(period_, std::max<std::size_t>(flag.cycle.size(), 1));
      if (period_ > 64) return false;
    }
    for_each_fixture_in_use(level_, [&](const Fixture& fixture, auto) {
      if (drives_flag(fixture.role) && std::ranges::count(driven_, fixture.flag) == 0)
        driven_.push_back(fixture.flag);
    });
    // With switches or slides, a best route may come back through a wall that it has broken.
    const bool may_come_back = task_.breaks() > 0 && (forces_ || !driven_.empty());
    return task_.starts.size() == 1 && driven_.size() <= 4 && !may_come_back &&
           (!level_.fixtures || level_.fixtures->palette().size() < wall_bit) &&
           !(forces_ && task_.uses(feature::jumps | feature::clock)) && admits_spending();
  }

  /// Returns whether it came to a goal.
  bool run(Route& route) {
    lay_cells();
    tabulate_entries();
    const Label start{cell_at(task_.starts[0]),
                      no_id,
                      layer_of([&](Flag flag) { return task_.first_value(flag); }),
                      static_cast<std::uint8_t>(held_ + 1),
                      0,
                      at_rest};
    best_ = Vec<std::uint8_t>(cells_.size() * layers(), 0, budget_);
    best_[start.layer * cells_.size() + start.cell] = start.left;
    WorkList<Label> frontier(budget_);
    WorkList<Label> next(budget_);
    const bool by_moves = task_.minimize == Minimize::moves;
    Vec<std::pair<std::int64_t, Label>> resting(1, {0, start}, budget_);
    Vec<std::pair<std::int64_t, Label>> put_off(budget_);
    for (std::int64_t moves = 0; !resting.empty(); ++moves, resting.swap(put_off)) {
      put_off.clear();
      auto due = resting.begin();
      for (std::int64_t steps = 0; due != resting.end() || !frontier.empty(); ++steps) {
        if (frontier.empty()) steps = due->first;
        for (; due != resting.end() && due->first == steps; ++due) frontier.push_back(due->second);
        route.lower_bound = std::max(route.lower_bound, by_moves ? moves : steps);
        budget_.spend(frontier.size());
        const Entry* entries = &entries_[(task_.rest.moves + steps) % period_ * layers() * classes];
        next.clear();
        const Label* last = forces_ ? advance<true>(frontier, entries, next)
                                    : advance<false>(frontier, entries, next);
        if (last != nullptr) {
          write(*last, steps, route);
          return true;
        }
        frontier.swap(next);
        if (!by_moves) continue;
        frontier.set_end(std::remove_if(frontier.begin(), frontier.end(), [&](const Label& label) {
          if (label.heading == at_rest) put_off.emplace_back(steps + 1, label);
          return label.heading == at_rest;
        }));
      }
    }
    return false;
  }

  /// After a run that came to no goal.
  void write(Reach& reach) const {
    const CellIndex index(level_.bounds());
    Vec<std::uint8_t> reached = filled<std::uint8_t>(index.cells(), 0, budget_);
    const Rect bounds = level_.bounds();
    for (std::size_t layer = 0; layer < layers(); ++layer) {
      for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
        const std::span row(&reached[index.cell({bounds.x, y})], bounds.width);
        std::transform(row.begin(), row.end(),
                       &best_[layer * cells_.size() + cell_at({bounds.x, y})], row.begin(),
                       std::bit_or<>());
      }
    }
    write_reach(task_, reached, budget_, reach);
  }

 private:
  // A cell's class is 0 for rock, and otherwise made of these and its fixtures' palette entry.
  static constexpr unsigned goal_bit = 128;
  static constexpr unsigned wall_bit = 64;
  static constexpr std::size_t classes = 256;
  // A heading is a `Direction`, or one of these.
  static constexpr std::uint8_t at_rest = 4;
  static constexpr std::uint8_t as_before = 5;
  static constexpr std::uint8_t fatal = 6;

  struct Label {
    Id cell;
    Id parent;  ///< In `history_`; without that, the moves made.
    std::uint8_t layer;
    std::uint8_t left;    ///< One more than what is held.
    std::uint8_t waited;  ///< Where steps are forced, the direction in which its move began.
    std::uint8_t heading;
  };
  /// What entering a class of cell does, on one tick and in one layer.
  struct Entry {
    std::uint8_t layer = 0;
    std::uint8_t price = UINT8_MAX;  ///< The most, if it cannot be entered.
    bool must_wait = false;
    std::uint8_t heading = at_rest;
  };
  struct Offset {
    Point by;
    std::uint8_t price = 0;
    Id cells = 0;
  };
  struct Visit {
    Id cell : 30;
    Id way : 2;  ///< In which the move that ended here began, where steps are forced.
    Id parent;
  };

  [[nodiscard]] std::size_t layers() const { return std::size_t{1} << driven_.size(); }
  [[nodiscard]] Id cell_at(Point cell) const { return static_cast<Id>(index_in(padded_, cell)); }
  [[nodiscard]] std::uint8_t layer_of(const auto& is_on) const {
    unsigned layer = 0;
    for (std::size_t bit = 0; bit < driven_.size(); ++bit)
      layer |= is_on(driven_[bit]) ? 1U << bit : 0;
    return static_cast<std::uint8_t>(layer);
  }

  bool admits_spending() {
    std::optional<Kind> spent = task_.breaks() > 0 ? std::optional(break_kind) : std::nullopt;
    for (const Direction way : directions) offsets_.push_back({neighbour({}, way)});
    for (const Jump& jump : level_.jumps) {
      if (jump.item && task_.held[*jump.item] == 0) continue;
      const bool spends = jump.item && level_.kinds[*jump.item].spent;
      const std::int64_t reach =
          std::max(std::abs(std::int64_t{jump.by.x}), std::abs(std::int64_t{jump.by.y}));
      if (reach > 16 ||
          (spends && (jump.item == break_kind || spent.value_or(*jump.item) != jump.item)) ||
          std::ranges::count(offsets_, jump.by, &Offset::by) > 0) {
        return false;
      }
      if (spends) spent = jump.item;
      margin_ = std::max(margin_, static_cast<int>(reach));
      offsets_.push_back({jump.by, static_cast<std::uint8_t>(spends ? 1 : 0)});
    }
    held_ = spent ? task_.held[*spent] : 0;
    return held_ < UINT8_MAX - 1;
  }

  void lay_cells() {
    const Rect bounds = level_.bounds();
    padded_ = {bounds.x - margin_, bounds.y - margin_, bounds.width + 2 * margin_,
               bounds.height + 2 * margin_};
    for (Offset& offset : offsets_) {
      offset.cells = static_cast<Id>(offset.by.y) * static_cast<Id>(padded_.width) +
                     static_cast<Id>(offset.by.x);
    }
    cells_ = Vec<std::uint8_t>(area(padded_), 0, budget_);
    Vec<Terrain> terrain(static_cast<std::size_t>(bounds.width), Terrain::rock, budget_);
    Vec<std::uint32_t> none(terrain.size(), 0, budget_);
    for (int y = bounds.y; y < bounds.y + bounds.height; ++y) {
      budget_.spend(1 + terrain.size() / 16);
      level_.planes.unpack_row(y, terrain.data());
      const std::uint32_t* entries =
          level_.fixtures ? &level_.fixtures->indices()[index_in(bounds, {bounds.x, y})]
                          : none.data();
      std::uint8_t* const row = &cells_[cell_at({bounds.x, y})];
      for (std::size_t x = 0, width = terrain.size(); x < width; ++x) {
        const unsigned kind = (entries[x] + 1) | (terrain[x] == Terrain::wall ? wall_bit : 0);
        row[x] = static_cast<std::uint8_t>(terrain[x] == Terrain::rock ? 0 : kind);
      }
    }
    for (const Point goal : task_.goals) cells_[cell_at(goal)] |= goal_bit;
  }

  /// Has the rules make a step east into a cell with this site, and one south.
  [[nodiscard]] Entry ask_rules(const Site& site, std::size_t tick, std::size_t layer) const {
    Entry entry;
    for (const Direction way : {Direction::east, Direction::south}) {
      State state = task_.state_at({});
      Record record;
      Referee game(level_, state, record);
      state.moves = static_cast<std::int64_t>(tick);
      for (std::size_t bit = 0; bit < driven_.size(); ++bit)
        game.set_flag(driven_[bit], (layer >> bit & 1) != 0);
      game.derive();
      const Step step{{}, neighbour({}, way)};
      if (!game.allows(step, {}, site)) return {};
      if (Referee::is_fatal(site)) return {.heading = fatal};
      const std::optional<Step> next = game.make_step(step, {}, site);
      const auto heading = static_cast<std::uint8_t>(
          std::ranges::find(offsets_.begin(), offsets_.begin() + at_rest,
                            next ? next->offset() : Point{}, &Offset::by) -
          offsets_.begin());
      entry = {.layer = layer_of([&](Flag flag) { return game.flag(flag); }),
               .price = static_cast<std::uint8_t>(task_.breaks() - state.held[break_kind]),
               .heading = way == Direction::east || heading == entry.heading ? heading : as_before};
    }
    return entry;
  }

  void tabulate_entries() {
    const std::size_t per_tick = layers() * classes;
    entries_ = Vec<Entry>(period_ * per_tick, Entry{}, budget_);
    for (std::size_t entry = 0; entry < (level_.fixtures ? level_.fixtures->palette().size() : 1);
         ++entry) {
      for (const unsigned wall : {0U, wall_bit}) {
        Site site{.features = wall != 0 ? feature::walls : 0};
        if (level_.fixtures) site.fixtures = level_.fixtures->palette()[entry];
        for (const Fixture& fixture : site.fixtures) site.features |= feature_of(fixture.role);
        if (entry > 0 && level_.fixtures->uses(entry) == 0) continue;
        for (std::size_t index = (entry + 1) | wall; index < entries_.size(); index += classes) {
          entries_[index] = entries_[index | goal_bit] =
              ask_rules(site, index / per_tick, index % per_tick / classes);
        }
      }
    }
    // What the clock shuts is as it is when it opens, but for the wait.
    for (std::size_t index = 0; index < entries_.size() && period_ > 1; ++index) {
      for (std::size_t other = index % per_tick;
           other < entries_.size() && entries_[index].price == UINT8_MAX; other += per_tick) {
        if (entries_[other].price == UINT8_MAX) continue;
        entries_[index] = entries_[other];
        entries_[index].must_wait = true;
      }
    }
  }

  /// Makes one step from each label. Returns the first that is at rest on a goal, if any is. With
  /// `Forces` nothing is spent, and `best_` has a bit for each heading instead.
  template <bool Forces>
  const Label* advance(const WorkList<Label>& frontier, const Entry* by_layer,
                       WorkList<Label>& next) {
    next.make_room(frontier.size() * (offsets_.size() + 1));
    if (task_.details) history_.make_room(frontier.size());
    // The byte stores below could alias members, so everything is kept in locals.
    const std::uint8_t* const cells = cells_.data();
    std::uint8_t* const best = best_.data();
    const std::size_t layer_size = cells_.size();
    const std::span<const Offset> offsets = offsets_;
    const bool logs = task_.details;
    Label* out = next.end();
    for (const Label& stored : frontier) {
      const Label label = stored;
      const bool rests = !Forces || label.heading == at_rest;
      if (rests && (cells[label.cell] & goal_bit) != 0) return &stored;
      const Id parent = !rests ? label.parent : logs ? count_of(history_) : label.parent + 1;
      if (logs && rests) history_.push_back(visit_of(label));
      const auto slide = [&](std::uint8_t heading, std::uint8_t way) {
        const Id cell = label.cell + offsets[heading].cells;
        const Entry entry = by_layer[label.layer * classes + cells[cell]];
        if (entry.price != 0) return;
        if (entry.heading != as_before) heading = entry.heading;
        if (heading != at_rest) {
          const Entry ahead =
              by_layer[entry.layer * classes + cells[cell + offsets[heading].cells]];
          if (ahead.price != 0 && ahead.heading != fatal) heading = at_rest;
        }
        std::uint8_t& seen = best[entry.layer * layer_size + cell];
        const auto bit = static_cast<std::uint8_t>(at_rest * 4 >> heading);
        *out = {cell, parent, entry.layer, 1, way, heading};
        out += (seen & bit) == 0 ? 1 : 0;
        seen |= bit;
      };
      if constexpr (Forces) {
        for (std::uint8_t heading = 0; rests && heading < at_rest; ++heading)
          slide(heading, heading);
        if (!rests) slide(label.heading, label.waited);
        continue;
      }
      bool blocked = false;
      for (const Offset& offset : offsets) {
        const Id cell = label.cell + offset.cells;
        const Entry entry = by_layer[label.layer * classes + cells[cell]];
        const int left = label.left - entry.price - offset.price;
        std::uint8_t& most = best[entry.layer * layer_size + cell];
        if (left <= most) continue;
        blocked |= entry.must_wait;
        if (entry.must_wait) continue;
        most = static_cast<std::uint8_t>(left);
        *out++ = {cell, parent, entry.layer, static_cast<std::uint8_t>(left), 0, at_rest};
      }
      if (blocked && label.waited + 1U < period_) {
        *out++ = {label.cell,
                  parent,
                  label.layer,
                  label.left,
                  static_cast<std::uint8_t>(label.waited + 1),
                  at_rest};
      }
    }
    next.set_end(out);
    return nullptr;
  }

  static Visit visit_of(const Label& label) {
    return {label.cell & no_id / 4, label.waited & 3U, label.parent};
  }

  [[nodiscard]] Point point(Id cell) const {
    const auto width = static_cast<Id>(padded_.width);
    return {padded_.x + static_cast<int>(cell % width), padded_.y + static_cast<int>(cell / width)};
  }

  void write(const Label& last, std::int64_t steps, Route& route) const {
    route.steps = steps;
    route.moves = task_.details ? steps : last.parent + 1;
    route.breaks = task_.breaks() == 0 || task_.details ? 0 : -1;
    if (!task_.details) return;
    std::vector<Move> choices;
    route.path.reserve(steps + 1);
    for (Visit visit = visit_of(last); visit.parent != no_id; visit = history_[visit.parent]) {
      const Id from = history_[visit.parent].cell;
      route.path.push_back(point(visit.cell));
      if (forces_) choices.push_back({.to = point(from + offsets_[visit.way].cells)});
      if ((cells_[visit.cell] & wall_bit) != 0 && from != visit.cell) ++route.breaks;
    }
    route.path.push_back(task_.starts[0]);
    std::ranges::reverse(route.path);
    if (forces_) write_route(task_, task_.starts[0], {choices.rbegin(), choices.rend()}, route);
  }

  const Task& task_;
  const LevelData& level_ = task_.data();
  Budget& budget_;
  bool forces_ = task_.uses(features_that_force);
  std::vector<Flag> driven_;
  std::size_t period_ = 1;
  std::vector<Offset> offsets_;  ///< The four directions first.
  std::int64_t held_ = 0;
  int margin_ = 1;
  Rect padded_;
  Vec<std::uint8_t> cells_{budget_};
  Vec<Entry> entries_{budget_};
  Vec<std::uint8_t> best_{budget_};
  WorkList<Visit> history_{budget_};  ///< Each label at rest that was expanded.
};

}  // namespace

bool find_route(const Task& task, Budget& budget, Route& route) {
  TableSearch search(task, budget);
  if (task.goals.empty()) return false;
  // The general engine counts the moves of a short errand without reading the whole level.
  const bool is_errand = area(task.grid) > 20'000 && manhattan(task.starts[0], task.goals[0]) <= 16;
  const bool counts_slides =
      task.minimize == Minimize::moves && task.uses(features_that_force) && !is_errand;
  if ((task.minimize != Minimize::steps && !counts_slides) ||
      (task.collect_loot && !task.data().loot.empty()) || !search.admits()) {
    return false;
  }
  route.status = search.run(route) ? Status::found : Status::impossible;
  return true;
}

bool find_reach(const Task& task, Budget& budget, Reach& reach) {
  Task anywhere = task;
  anywhere.goals.clear();
  anywhere.details = false;
  Route unused;
  TableSearch search(anywhere, budget);
  // The cells of a fatal slide do not count, and with breaks a flood of regions is quicker.
  if (task.uses(features_that_kill) || task.breaks() > 0 || !search.admits()) return false;
  search.run(unused);
  anywhere.details = task.details;
  search.write(reach);
  return true;
}

}  // namespace keyway::detail::tables
