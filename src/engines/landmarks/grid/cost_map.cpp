// Dijkstra's algorithm without a heap. A cost depends only on the cell entered, so floor and walls
// each come into their own queue in order of cost, and a cell's first cost is its last.

#include "engines/landmarks/grid/cost_map.hpp"

#include <algorithm>
#include <array>
#include <climits>

#include "base/compiler.hpp"
#include "base/lists.hpp"

namespace keyway::detail::routing {

class CostMap::Dijkstra {
 public:
  explicit Dijkstra(CostMap& map)
      : map_(map),
        moves_(*map.moves_),
        unmet_(moves_.budget()),
        floor_(moves_.budget()),
        walls_(moves_.budget()) {
    unmet_.make_room(map.costs_.size());
    const unsigned wall_mask = map.prices_.wall == no_id ? 0 : wall_moves;
    const unsigned by_link = moves_.has_links() ? 1 : 0;
    const auto as_unmet = [wall_mask, by_link](std::uint8_t flags) {
      const auto moves = static_cast<std::uint8_t>((flags & MoveGraph::steps) | by_link);
      return static_cast<std::uint8_t>((flags & MoveGraph::wall) != 0 ? moves << 4 & wall_mask
                                                                      : moves);
    };
    for (Id residue = 0; residue < map.period_; ++residue) {
      std::ranges::transform(moves_.flags(), &unmet_[residue * moves_.size()], as_unmet);
    }
    for (const Vertex goal : moves_.goals()) {
      unmet_[goal] = as_unmet(moves_.flags()[goal] | 1);
      meet(goal);
    }
    const std::ptrdiff_t stride = moves_.stride();
    const std::array<std::ptrdiff_t, 4> sources{stride, -1, -stride, 1};
    for (unsigned set = 0; set < offsets_.size(); ++set) {
      Entry* offset = offsets_[set].data();
      for (unsigned direction = 0; direction < sources.size(); ++direction) {
        if ((set >> direction & 1) != 0) *offset++ = static_cast<Entry>(sources[direction]);
      }
    }
  }

  void run(Extent extent) {
    const Id& at_start = map_.costs_[moves_.starts()[0]];
    // A goal on a sealed door has open neighbours that cannot step into it.
    const auto has_moves = [&](Vertex goal) { return moves_.has(goal, MoveGraph::steps); };
    const bool is_reversible =
        moves_.singles().empty() && std::ranges::all_of(moves_.goals(), has_moves);
    while (!floor_.empty() || !walls_.empty()) {
      const Entry floor = floor_.empty() ? last : floor_.front();
      const Entry wall = walls_.empty() ? last : walls_.front() + (Entry{map_.prices_.wall} << 32);
      if (std::min(floor, wall) >= last || (extent == Extent::to_start && at_start != no_id)) {
        map_.unreached_ = static_cast<Id>(std::min({floor, wall, last}) >> 32);
        return;
      }
      if (moves_.has_links()) {
        settle_with_links(floor <= wall, std::min(floor, wall));
      } else {
        is_reversible ? settle_batch<true>() : settle_batch<false>();
      }
    }
  }

 private:
  /// A cost, without the price of the cell's own wall, above an index in `costs_`.
  using Entry = std::uint64_t;
  static constexpr Entry last = Entry{1} << 63;  ///< Costs stop here, well short of overflow.
  static constexpr std::size_t batch = 256;
  static constexpr unsigned wall_moves = 0xf0;

  struct Queue : WorkList<Entry> {
    using WorkList::WorkList;
    std::size_t done = 0;

    [[nodiscard]] bool empty() const { return done == size(); }
    [[nodiscard]] Entry& front() const { return begin()[done]; }
    void advance_to(const Entry* head) {
      done = static_cast<std::size_t>(head - begin());
      if (done > size() / 2 + batch) drop_front(std::exchange(done, 0));
    }
  };

  void meet(Entry entry) {
    const unsigned flags = std::exchange(unmet_[static_cast<Id>(entry)], 0);
    if (flags != 0) ((flags & wall_moves) != 0 ? walls_ : floor_).push_back(entry);
  }

  void settle_with_links(bool is_floor, Entry entry) {
    moves_.budget().spend();
    Queue& queue = is_floor ? floor_ : walls_;
    queue.advance_to(&queue.front() + 1);
    const auto index = static_cast<Id>(entry);
    const auto cost = static_cast<Id>(entry >> 32);
    map_.costs_[index] = cost;
    const Id residue = (index / moves_.size() + (is_floor ? 0 : 1)) % map_.period_;
    const Entry next = Entry{cost + map_.prices_.step} << 32 | Entry{residue} * moves_.size();
    moves_.for_each_previous(index % moves_.size(), [&](Vertex from) { meet(next + from); });
  }

  /// The same for a level without links, in batches. If every step is `Reversible`, a cell meets
  /// all its neighbours.
  template <bool Reversible>
  void settle_batch() {
    floor_.make_room(4 * batch + 1);
    walls_.make_room(4 * batch + 1);
    // The byte stores below could alias members, so everything is kept in locals.
    const Entry* floor = &floor_.front();
    const Entry* wall = &walls_.front();
    Entry* floor_end = floor_.end();
    Entry* wall_end = walls_.end();
    std::uint8_t* const unmet = unmet_.begin();
    Id* const costs = map_.costs_.data();
    const Entry step_price = Entry{map_.prices_.step} << 32;
    const Entry wall_price = Entry{map_.prices_.wall} << 32;
    const std::ptrdiff_t stride = moves_.stride();
    const Entry cells = moves_.size();
    const Entry last_residue = map_.costs_.size() - cells;
    const auto offsets = offsets_;
    std::size_t left = batch;
    for (; left > 0; --left) {
      Entry entry = floor != floor_end ? *floor : last;
      const bool is_wall = wall != wall_end && *wall + wall_price < entry;
      if (is_wall) {
        entry = *wall++ + wall_price;
      } else if (entry < last) {
        ++floor;
      } else {
        break;
      }
      costs[static_cast<Id>(entry)] = static_cast<Id>(entry >> 32);
      if (is_wall) entry += static_cast<Id>(entry) < last_residue ? cells : 0 - last_residue;
      entry += step_price;
      std::uint8_t* const here = unmet + static_cast<Id>(entry);
      // No branches: in a maze the processor cannot guess which neighbours are new.
      const unsigned fresh =
          (here[stride] & 0x11U) | (here[-1] & 0x22U) | (here[-stride] & 0x44U) | (here[1] & 0x88U);
      if (is_wall && fresh == 0) continue;
      KEYWAY_PREFETCH(costs + static_cast<Id>(entry) + stride);
      KEYWAY_PREFETCH(costs + static_cast<Id>(entry) - stride);
      const auto mark = [&](std::uint8_t& neighbour, unsigned moves) {
        neighbour = Reversible || (fresh & moves) != 0 ? 0 : neighbour;
      };
      mark(here[stride], 0x11);
      mark(here[-1], 0x22);
      mark(here[-stride], 0x44);
      mark(here[1], 0x88);
      const auto append = [&](Entry*& end, unsigned set) {
        for (std::size_t i = 0; i < 4; ++i) end[i] = entry + offsets[set][i];
        end += 0x4332322132212110 >> set * 4 & 7;  // How many bits `set` has.
      };
      append(floor_end, fresh & MoveGraph::steps);
      append(wall_end, fresh >> 4);
    }
    floor_.set_end(floor_end);
    walls_.set_end(wall_end);
    floor_.advance_to(floor);
    walls_.advance_to(wall);
    moves_.budget().spend(batch - left);
  }

  CostMap& map_;
  const MoveGraph& moves_;
  /// Until a cell is queued, its moves: in the low half for floor, and in the high half for a wall.
  WorkList<std::uint8_t> unmet_;
  /// By a set of directions: from a cell to those that step into it in them.
  std::array<std::array<Entry, 4>, 16> offsets_{};
  Queue floor_;
  Queue walls_;
};

CostMap::CostMap(const MoveGraph& moves, Prices prices, Extent extent, Id period)
    : moves_(&moves),
      prices_(prices),
      period_(period),
      costs_(filled(std::size_t{period} * moves.size(), no_id, moves.budget())) {
  Dijkstra(*this).run(extent);
}

Vertex CostMap::cheapest_start() const {
  return std::ranges::min(moves_->starts(), {}, [&](Vertex at) { return costs_[at]; });
}

std::optional<Path> CostMap::descend(Id breaks) const {
  Vertex at = cheapest_start();
  if (costs_[at] == no_id) return std::nullopt;
  Path path(1, at, moves_->budget());
  path.reserve(std::min(costs_[at] / prices_.step + 1, moves_->size()));
  for (Id walls = 0; !moves_->has(at, MoveGraph::goal);
       walls += moves_->has(at, MoveGraph::wall) ? 1 : 0) {
    moves_->budget().spend();
    const Id onward =
        costs_[at] - prices_.step - (moves_->has(at, MoveGraph::wall) ? prices_.wall : 0);
    // Best is a wall while there are breaks to use, and no spot: a route past no door needs no more
    // kinds tracked.
    const unsigned wanted = walls < breaks ? MoveGraph::wall : 0;
    unsigned least_dislike = UINT_MAX;
    moves_->for_each_next(path.back(), [&](Vertex next) KEYWAY_ALWAYS_INLINE {
      if (costs_[next] != onward) return;
      const unsigned unlike = moves_->flags()[next] ^ wanted;
      const unsigned dislike = (unlike & MoveGraph::wall) << 4 | (unlike & MoveGraph::spot);
      if (dislike >= least_dislike) return;
      least_dislike = dislike;
      at = next;
    });
    path.push_back(at);
  }
  return path;
}

}  // namespace keyway::detail::routing
