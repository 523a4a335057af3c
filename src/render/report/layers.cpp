// The search that a textbook would make, for pictures: Dijkstra's over whole states, through the
// public rules. A layer is what the walker holds, and shows the least distance of each of its
// cells.

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include "base/numbers.hpp"
#include "base/points.hpp"
#include "keyway/play.hpp"
#include "model/level_data.hpp"
#include "model/opening.hpp"
#include "render/report/story.hpp"

namespace keyway::render {
namespace {

using detail::concat;
namespace feature = detail::feature;

/// The walls broken, the loot that counts, how many are held of each kind but breaks, and the
/// flags.
using Holdings = std::vector<std::int64_t>;

class LayerSearch {
 public:
  LayerSearch(const LoadedLevel& loaded, Rect bounds)
      : query_(loaded.query),
        level_(detail::with_blocked_cells(loaded.level, query_)),
        bounds_(bounds) {
    for (const FlagInfo& flag : level_.flags())
      period_ = std::lcm(period_, std::max<std::int64_t>(std::ssize(flag.cycle), 1));
  }

  std::vector<Layer> layers;

  /// Fills in `layers` up to distance `most`, over the cells that are `allowed`. A `round` has just
  /// one layer. Returns false if there are too many states.
  bool run(const State& start, double most, const std::function<bool(Point)>& allowed,
           bool is_round) {
    if (is_round) layers.push_back({"", std::vector<double>(detail::area(bounds_), -1)});
    std::multimap<double, State> queue;
    std::set<decltype(identity(start))> seen;
    const bool from_ring = std::holds_alternative<Outside>(query_.from);
    detail::for_each_cell(bounds_, [&](Point cell) {
      if (from_ring ? !level_.bounds().contains(cell) : cell == start.at)
        queue.emplace(0, start)->second.at = cell;
    });
    while (!queue.empty() && queue.begin()->first <= most + 1e-6) {
      const auto node = queue.extract(queue.begin());
      const State& state = node.mapped();
      if (!seen.insert(identity(state)).second) continue;
      work_ += 10 + state.taken.size() + state.opened.size() + state.broken.size() +
               state.used.size() + state.states.size() + (state.blocks ? state.blocks->size() : 0);
      if (work_ > most_work) return false;
      double& known = layers[is_round ? layers.size() - 1 : layer_of(state)]
                          .distances[detail::index_in(bounds_, state.at)];
      if (known < 0) known = node.key();
      for (const Move& move : legal_moves(level_, state)) {
        State next = state;
        const double length = length_of(apply(level_, next, move));
        if (allowed(next.at) && !seen.contains(identity(next)))
          queue.emplace(node.key() + length, std::move(next));
      }
    }
    return true;
  }

  /// Adds the layer of each cell of `route` to `of_route`, and returns its length.
  double follow(State state, const Play& route, std::vector<std::size_t>& of_route) {
    double length = 0;
    state.at = route.path.front();
    of_route = {layer_of(state)};
    for (const Move& move :
         route.choices.empty() ? verify(level_, query_, route.path).moves : route.choices) {
      const Applied applied = apply(level_, state, move);
      length += length_of(applied);
      of_route.insert(of_route.end(), applied.path.size(), std::size_t{of_route.back()});
      of_route.back() = layer_of(state);
    }
    of_route.resize(route.path.size(), std::size_t{of_route.back()});
    return length;
  }

  /// By what differs between them.
  void name_layers() {
    for (const auto& [held, index] : indexes_) {
      std::vector<std::string> parts;
      for (std::size_t part = 0; part < held.size(); ++part) {
        const auto differs = [&, count = held[part]](const auto& other) {
          return other.first[part] != count;
        };
        if (std::ranges::any_of(indexes_, differs)) parts.push_back(part_name(part, held[part]));
      }
      std::erase(parts, "");
      layers[index].name = indexes_.size() == 1 ? "the only layer"
                           : parts.empty()      ? "nothing picked up"
                                                : detail::joined(parts, ", ");
    }
  }

  [[nodiscard]] bool counts_cost() const {
    return detail::is_priced(level_) && query_.minimize == Minimize::cost;
  }

 private:
  static constexpr std::size_t most_work = 1'500'000;

  [[nodiscard]] double length_of(const Applied& move) const {
    return counts_cost() ? move.cost : static_cast<double>(move.path.size());
  }

  [[nodiscard]] Holdings holdings(const State& state) const {
    const auto is_taken = [&](Point cell) { return state.taken.contains(cell); };
    Holdings held{std::ssize(state.broken),
                  needs_loot_ ? std::ranges::count_if(level_.loot(), is_taken) : 0};
    for (Kind kind = break_kind + 1; kind < std::ssize(state.held); ++kind)
      held.push_back(has_plain_keys_ ? std::min<std::int64_t>(state.held[kind], 1)
                                     : state.held[kind]);
    held.resize(level_.kinds().size() + 1);
    held.insert(held.end(), state.flags.begin(), state.flags.end());
    held.resize(level_.kinds().size() + 1 + level_.flags().size());
    return held;
  }

  [[nodiscard]] std::string part_name(std::size_t part, std::int64_t count) const {
    const auto kind = static_cast<Kind>(part) - 1;
    if (part < 2)
      return part == 0 ? detail::counted(count, "break") + " used" : concat(count, " loot");
    if (const auto flag = static_cast<Flag>(kind - std::ssize(level_.kinds())); flag >= 0)
      return concat(level_.flags()[flag].name, count > 0 ? " on" : " off");
    if (is_counter(level_, kind)) return concat(level_.kinds()[kind].name, " = ", count);
    return count == 0 ? "" : lock_text(level_, {{{kind, static_cast<int>(count)}}});
  }

  std::size_t layer_of(const State& state) {
    const auto [entry, is_new] = indexes_.try_emplace(holdings(state), layers.size());
    if (is_new) layers.push_back({"", std::vector<double>(detail::area(bounds_), -1)});
    work_ += is_new ? detail::area(bounds_) / 4 : 0;
    return entry->second;
  }

  /// Equal for two states if no later distance can tell them apart.
  [[nodiscard]] std::tuple<Point, Holdings, std::int64_t, std::array<std::set<Point>, 6>,
                           std::map<Point, int>>
  identity(const State& state) const {
    const std::set<Point> none;
    return {state.at,
            holdings(state),
            state.stranded ? -1 : state.moves % period_,
            {has_plain_keys_ && !needs_loot_ ? none : state.taken,
             has_plain_keys_ ? none : state.touched, has_plain_keys_ ? none : state.opened,
             never_turns_back_ ? none : state.broken, state.used, state.blocks.value_or(none)},
            state.states};
  }

  const Query& query_;
  Level level_;
  Rect bounds_;
  detail::Features features_ = detail::LevelAccess::data(level_).features();
  bool needs_loot_ = query_.collect == Collect::loot || query_.collect == Collect::all;
  /// Each key is kept and one is enough, so it does not matter which were taken or used.
  bool has_plain_keys_ =
      (features_ & (feature::custom | feature::locks | detail::feature_of(Role::lever))) == 0 &&
      std::ranges::none_of(level_.items(),
                           [&](const Item& item) { return level_.kinds()[item.kind].spent; }) &&
      std::ranges::none_of(level_.doors(), [&](const Door& door) {
        return door.count > 1 || level_.kinds()[door.kind].spent;
      });
  /// With nothing to fetch, no shortest way enters a wall twice, so only their number matters.
  bool never_turns_back_ =
      !needs_loot_ &&
      (features_ &
       ~(feature::walls | feature::loot | feature::one_ways | feature::links | feature::uneven |
         feature::clock | detail::feature_of(Role::gate) | detail::feature_of(Role::hazard))) == 0;
  std::int64_t period_ = 1;  ///< Of the clock.
  std::size_t work_ = 0;
  std::map<Holdings, std::size_t> indexes_;
};

/// Each round begins with all its doors open and all its things taken, which leaves few states.
bool search_rounds(const Level& level, const Report& report, State state, LayerSearch& search) {
  std::vector<std::string> keys;
  for (int round = 0; round < std::ssize(report.order); ++round) {
    const auto is_in = [&](Point cell) {
      return !level.bounds().contains(cell) ||
             (report.rounds.at(cell) >= 0 && report.rounds.at(cell) <= round);
    };
    for (const Door& door : level.doors()) {
      if (report.rounds.at(door.at) != round) continue;
      state.opened.insert(door.at);
      if (const std::string name = door_text(level, door.kind); std::ranges::count(keys, name) == 0)
        keys.push_back(name);
    }
    for (const Item& item : level.items()) {
      if (report.rounds.at(item.at) != round || !state.taken.insert(item.at).second) continue;
      const std::int64_t most = level.kinds()[item.kind].max.value_or(INT32_MAX);
      state.held[item.kind] = std::min(state.held[item.kind] + item.count, most);
    }
    state.taken.insert(level.loot().begin(), level.loot().end());
    if (!search.run(state, HUGE_VAL, is_in, true)) return false;
    search.layers.back().name = concat("round ", round + 1, keys.empty() ? "" : ": past ",
                                       detail::listed(keys, 2, ", ", std::identity()));
    keys.clear();
  }
  return true;
}

/// Keeps the route's layers, and as many of the earliest others as there is room for.
void choose_layers(std::vector<Layer> found, Layers& layers, Report& report) {
  constexpr std::size_t most = 16;
  std::set<std::size_t> kept(layers.of_route.begin(), layers.of_route.end());
  for (std::size_t index = 0; index < found.size() && kept.size() < most; ++index)
    kept.insert(index);
  for (const std::size_t index : kept) layers.all.push_back(std::move(found[index]));
  for (std::size_t& index : layers.of_route)
    index = static_cast<std::size_t>(std::distance(kept.begin(), kept.find(index)));
  if (kept.size() < found.size())
    report.remarks.push_back(concat(kept.size(), " of the ", found.size(), " layers are shown."));
}

}  // namespace

void add_layers(Report& report, const Subject& subject) {
  constexpr std::size_t most_cells = std::size_t{66} * 66;
  const LoadedLevel& loaded = subject.loaded;
  const std::optional<State> start = begin_play(loaded.level, loaded.query);
  Layers layers{.bounds = loaded.level.bounds(), .are_rounds = !report.order.empty()};
  if (start && start->outside) layers.bounds = detail::with_ring(layers.bounds);
  if (!start || !start->others.empty() || detail::area(layers.bounds) > most_cells) {
    report.remarks.emplace_back(
        "Layers are drawn only for one walker, on a map of up to about 64 by 64.");
    return;
  }
  LayerSearch search(loaded, layers.bounds);
  const double most =
      report.plays.empty() ? HUGE_VAL : search.follow(*start, report.first_play(), layers.of_route);
  if (layers.are_rounds ? !search_rounds(loaded.level, report, *start, search)
                        : !search.run(
                              *start, most, [](Point) { return true; }, false)) {
    report.remarks.emplace_back(
        "The layers are not drawn, because the search has too many states.");
    return;
  }
  search.name_layers();
  choose_layers(std::move(search.layers), layers, report);
  layers.meaning =
      search.counts_cost() ? "the least cost from the start" : "the fewest steps from the start";

  // Room for the names, and a picture that is a little wider than tall.
  layers.pitch = {layers.bounds.width + 1, layers.bounds.height + 1};
  for (const Layer& layer : layers.all)
    layers.pitch.x =
        std::max(layers.pitch.x, std::min(static_cast<int>(layer.name.size()) / 4 + 2, 16));
  const auto count = static_cast<int>(layers.all.size());
  layers.columns = std::clamp(
      static_cast<int>(std::lround(std::sqrt(1.6 * count * layers.pitch.y / layers.pitch.x))),
      std::clamp(24 / layers.pitch.x, 1, count), count);
  report.rounds = {};
  report.layers = std::move(layers);
}

Point Layers::place(std::size_t layer, Point cell) const {
  const auto index = static_cast<int>(layer);
  return {cell.x + index % columns * pitch.x, cell.y + index / columns * pitch.y};
}

Rect Layers::spread() const {
  const int rows = (static_cast<int>(all.size()) - 1) / columns + 1;
  return {bounds.x, bounds.y - 1, columns * pitch.x - 1, rows * pitch.y};
}

std::optional<Point> Layers::source(Point place) const {
  const Point from{place.x - bounds.x, place.y - bounds.y};
  const Point cell{bounds.x + from.x % pitch.x, bounds.y + from.y % pitch.y};
  const bool is_drawn = from.y / pitch.y * columns + from.x / pitch.x < std::ssize(all);
  return is_drawn && bounds.contains(cell) ? std::optional(cell) : std::nullopt;
}

std::string distance_text(double distance) {
  return detail::spell_number(std::round(distance * 10) / 10);
}

}  // namespace keyway::render
