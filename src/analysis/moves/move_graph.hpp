#pragma once

// The graph that the searches over an inventory run on. docs/architecture.md has a drawing.
//
// A state has two parts. The *inventory* is what is only gained or paid, and is never listed. The
// *mode* is the rest, such as a toggled flag or a lone block. A vertex is a cell in a mode, and an
// edge is one move. Entering a vertex may take a lock's price and give prizes, and that is all that
// the searches know of the rules.
//
//     @ _ _ $ _ *        @ --(4 steps)--> waypoint, gives $ --> 4,0
//
// A straight step that changes nothing is one bit, so plain floor costs a byte a cell.

#include <optional>
#include <span>

#include "analysis/moves/explore.hpp"
#include "keyway/check.hpp"
#include "keyway/route.hpp"

namespace keyway::detail {

using Path = Vec<Vertex>;

/// How large a graph an engine may make. With `many` that can take tenths of a second.
enum class Modes : std::uint8_t { few, many };

/// The graph spares a search the subsets of the inventory. With more modes than this, listing whole
/// states is as quick.
std::size_t modes_worth_listing(const Task& task);

class MoveGraph : public StepTable {
 public:
  static constexpr unsigned linked = 32;  ///< It may have edges other than straight steps.
  static constexpr unsigned goal = 64;
  static constexpr unsigned spot = 128;  ///< It has a lock or prizes.

  /// The features that need no rules to be asked: the level's own lists are the graph.
  static constexpr Features listed_features =
      feature::basic | feature::costs | feature::extra_costs | feature::several_walkers;

  /// Nothing if there are too many modes, or lengths would overflow.
  static std::optional<MoveGraph> of(const Task& task, const GraphOptions& options, Budget& budget);

  [[nodiscard]] const Task& task() const { return *task_; }
  [[nodiscard]] Budget& budget() const { return flags_.get_allocator().budget(); }
  [[nodiscard]] Rect bounds() const { return task_->level.bounds(); }
  /// False if it has only the first modes.
  [[nodiscard]] bool is_whole() const { return is_whole_; }
  [[nodiscard]] Id modes() const { return first_waypoint_ / cells(); }
  /// Every vertex is below this. One whose flags are 0 is rock, or out of every play's reach.
  [[nodiscard]] Vertex size() const { return static_cast<Vertex>(flags_.size()); }
  [[nodiscard]] Cell cell_of(Vertex vertex) const {
    if (vertex < cells()) return vertex;
    return vertex < first_waypoint_ ? vertex % cells() : waypoint_cells_[vertex - first_waypoint_];
  }
  [[nodiscard]] Point point_of(Vertex vertex) const { return point(cell_of(vertex)); }

  /// A play begins on any one of these.
  [[nodiscard]] std::span<const Vertex> starts() const { return starts_; }
  /// Where the walkers after the first begin.
  [[nodiscard]] std::span<const Vertex> others() const { return others_; }
  [[nodiscard]] std::span<const Vertex> goals() const { return goals_; }
  /// If so, no vertex is marked as a goal.
  [[nodiscard]] bool ends_anywhere() const { return ends_anywhere_; }
  /// The vertices whose straight steps cannot all be undone. Any other two that are side by side
  /// have a step each way.
  [[nodiscard]] std::span<const Vertex> singles() const { return singles_; }
  /// Cells that some play passes if it comes to a vertex, besides the vertex's own.
  [[nodiscard]] std::span<const std::pair<Vertex, Cell>> passed() const { return passed_; }

  // Edges.

  /// Whether it has any but straight steps.
  [[nodiscard]] bool has_links() const { return most_edges_ > 4; }
  /// No vertex has more edges out of it.
  [[nodiscard]] std::size_t most_edges() const { return most_edges_; }
  /// Whether every edge has the length 1.
  [[nodiscard]] bool is_unit() const { return is_unit_; }
  /// The length of the shortest step.
  [[nodiscard]] Length unit() const { return unit_; }

  /// Calls `visit(to, length)` for each edge out of a vertex.
  template <class Visit>
  KEYWAY_ALWAYS_INLINE void for_each_edge(Vertex from, const Visit& visit) const {
    for_each_step(from, [&](Vertex to) KEYWAY_ALWAYS_INLINE { visit(to, step_into(to)); });
    for_each_link(links_, from, visit);
  }
  template <class Visit>
  KEYWAY_ALWAYS_INLINE void for_each_edge_into(Vertex to, const Visit& visit) const {
    for_each_step_into(to, [&](Vertex from) KEYWAY_ALWAYS_INLINE { visit(from, step_into(to)); });
    for_each_link(links_back_, to, visit);
  }
  /// The same without lengths.
  template <class Visit>
  KEYWAY_ALWAYS_INLINE void for_each_next(Vertex from, const Visit& visit) const {
    for_each_step(from, visit);
    for_each_link(from, visit);
  }
  template <class Visit>
  KEYWAY_ALWAYS_INLINE void for_each_previous(Vertex to, const Visit& visit) const {
    for_each_step_into(to, visit);
    for_each_link(links_back_, to, [&](Vertex from, Length) { visit(from); });
  }
  /// Those that are not straight steps.
  template <class Visit>
  KEYWAY_ALWAYS_INLINE void for_each_link(Vertex from, const Visit& visit) const {
    for_each_link(links_, from, [&](Vertex to, Length) { visit(to); });
  }

  /// Takes away every edge into or out of a vertex.
  void seal(Vertex vertex);
  /// Seals the vertices from which every play ends in a death. Returns, by vertex, whether that may
  /// yet be so with some inventory; nothing unless the level has its own moves.
  Vec<bool> seal_doomed();

  // Locks and prizes. It has only those that can matter.

  [[nodiscard]] std::span<const Stock> kinds() const { return kinds_; }
  /// The most that one lock of a kind needs; 0 if there is no such lock.
  [[nodiscard]] std::int64_t most_needed(Kind kind) const { return most_needed_[kind]; }
  /// The level's walls, or 0 if the inventory never has a break for one.
  [[nodiscard]] std::int64_t wall_count() const { return wall_count_; }
  /// Whether each wall is one vertex, and no other move depends on it.
  [[nodiscard]] bool has_simple_walls() const { return has_simple_walls_; }
  [[nodiscard]] std::span<const GraphLock> locks() const { return locks_; }
  [[nodiscard]] std::span<const Prize> prizes() const { return prizes_; }
  [[nodiscard]] Id required_count() const { return required_count_; }
  /// The vertices that are marked `spot`, in order.
  [[nodiscard]] std::span<const Vertex> spots() const { return spots_; }
  /// Or `no_id`. A wall has none.
  [[nodiscard]] Id lock_at(Vertex at) const { return has(at, spot) ? labels_[at][0] : no_id; }
  [[nodiscard]] std::span<const Id> prizes_at(Vertex at) const {
    return has(at, spot) ? labels_[at].subspan(1) : std::span<const Id>();
  }

  // Paths.

  [[nodiscard]] Length length(std::span<const Vertex> path) const;
  /// No play of this length has less of what the task minimizes, unless that is breaks.
  [[nodiscard]] std::int64_t lower_bound(Length length) const;
  /// The moves of a path. One that ends on a waypoint has the whole of its last move.
  [[nodiscard]] std::vector<Move> moves_of(std::span<const Vertex> path) const;

 private:
  struct Link {
    Vertex other;
    Id move;
    Length length;
  };

  MoveGraph(const Task& task, Budget& budget);

  [[nodiscard]] Length step_into(Vertex to) const {
    return step_lengths_.empty() ? unit_ : step_lengths_[cell_of(to)];
  }
  template <class Visit>
  KEYWAY_ALWAYS_INLINE void for_each_link(const SparseLists<Link>& links, Vertex at,
                                          const Visit& visit) const {
    if (!has(at, linked)) return;
    for (const Link& link : links[at]) {
      if (has(link.other, linked)) visit(link.other, link.length);
    }
  }
  /// The shortest edge between two vertices; its `move` is `no_id` for a straight step.
  [[nodiscard]] Link edge(Vertex from, Vertex to) const;

  /// With `surely`, whatever is held; and otherwise if every lock is taken to be shut.
  [[nodiscard]] Vec<bool> find_doomed(bool surely) const;

  Exploration read_level();
  void adopt(Exploration& found);
  bool add_links(Exploration& found, std::int64_t most_steps);
  void add_labels(const Exploration& found, const Inventory& inventory, bool keeps_doors);

  const Task* task_;
  bool is_whole_ = true;
  bool ends_anywhere_;
  Vertex first_waypoint_ = cells();
  Vec<Cell> waypoint_cells_{budget()};
  Vec<Vertex> starts_{budget()};
  Vec<Vertex> others_{budget()};
  Vec<Vertex> goals_{budget()};
  Vec<Vertex> singles_{budget()};
  Vec<std::pair<Vertex, Cell>> passed_{budget()};

  SparseLists<Link> links_{budget()};
  SparseLists<Link> links_back_{budget()};
  Vec<Move> moves_{budget()};
  Vec<std::uint8_t> fates_{budget()};
  std::size_t most_edges_ = 4;
  bool is_unit_ = true;
  Length unit_ = 1;
  Vec<Length> step_lengths_{budget()};  ///< By cell. Empty if they are all `unit_`.
  double length_of_one_ = 1;            ///< Of what the task minimizes.
  std::int64_t most_bound_ = INT64_MAX;

  Vec<Stock> kinds_{budget()};
  Vec<std::int64_t> most_needed_{budget()};
  std::int64_t wall_count_ = 0;
  bool has_simple_walls_ = true;
  Vec<GraphLock> locks_{budget()};
  Vec<Prize> prizes_{budget()};
  Id required_count_ = 0;
  Vec<Vertex> spots_{budget()};
  SparseLists<Id> labels_{budget()};  ///< A spot's lock or `no_id`, and then its prizes.
};

}  // namespace keyway::detail
