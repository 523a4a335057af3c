#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <tuple>
#include <vector>

#include "base/points.hpp"
#include "keyway/query.hpp"
#include "rules/mechanic.hpp"
#include "rules/rules.hpp"

namespace keyway::detail {

/// What the moves so far have done.
struct Record {
  std::size_t forgotten = 0;  ///< How many cells came before those in `path`.
  std::vector<Point> path{};
  std::vector<Event> events{};
  Cost cost{};

  [[nodiscard]] std::size_t cells() const { return forgotten + path.size(); }
};

/// Keeps a play in a public `State`, for `Rules`, and writes down what happens.
class SetStore {
 public:
  /// Spells out what `state` leaves to the level.
  SetStore(const LevelData& level, State& state, Record& record,
           std::span<const ExtraCost> extra_costs = {});

  [[nodiscard]] const LevelData& level() const { return level_; }
  [[nodiscard]] Site site(Point cell) const;
  [[nodiscard]] bool contains(Point cell) const {
    return (state_.outside ? with_ring(level_.bounds()) : level_.bounds()).contains(cell);
  }

  [[nodiscard]] int walkers() const { return 1 + static_cast<int>(state_.others.size()); }
  [[nodiscard]] Point position(int walker) const {
    return walker == 0 ? state_.at : state_.others[walker - 1];
  }
  void place(int walker, Point cell) {
    (walker == 0 ? state_.at : state_.others[walker - 1]) = cell;
  }

  [[nodiscard]] std::int64_t held(Kind kind) const {
    return kind < std::ssize(state_.held) ? state_.held[kind] : 0;
  }
  [[nodiscard]] bool holds(Amount amount) const { return held(amount.kind) >= amount.count; }
  void add_held(Kind kind, std::int64_t count);

  [[nodiscard]] bool is_marked(Mark mark, Point cell) const { return cells(mark).contains(cell); }
  void mark(Mark mark, Point cell) { marks_made_ += cells(mark).insert(cell).second ? 1 : 0; }

  [[nodiscard]] bool flag(Flag flag) const { return state_.flags[flag]; }
  void set_flag(Flag flag, bool on) { state_.flags[flag] = on; }

  [[nodiscard]] bool has_block(Point cell) const {
    return state_.blocks && state_.blocks->contains(cell);
  }
  void set_block(Point cell, bool there);

  [[nodiscard]] std::uint64_t ticks() const { return static_cast<std::uint64_t>(state_.moves); }
  void tick() { state_.moves = static_cast<std::int64_t>(ticks() + 1); }

  [[nodiscard]] int state(Point cell, const Site& site) const {
    const auto changed = state_.states.find(cell);
    return changed == state_.states.end() ? site.state : changed->second;
  }
  void set_state(Point cell, const Site& site, int value) {
    value == site.state ? void(state_.states.erase(cell)) : void(state_.states[cell] = value);
  }
  /// Whether its things are taken, or it was a wall.
  [[nodiscard]] bool is_emptied(Point cell) const {
    return is_marked(Mark::taken, cell) || is_marked(Mark::touched, cell) ||
           is_marked(Mark::broken, cell);
  }

  void begin_move() { has_stepped_ = false; }
  void take_step(const Step& step);
  void report(Event event);
  bool repeats(const Step& step, const Step& next);

 private:
  [[nodiscard]] std::set<Point>& cells(Mark mark) const;

  const LevelData& level_;
  State& state_;
  Record& record_;
  std::span<const ExtraCost> extra_costs_;
  Features everywhere_;
  std::size_t marks_made_ = 0;
  bool has_stepped_ = true;  ///< Until then, a move's events belong to its first step.
  /// Where forced steps have come and go on to, with the marks made and whatever else they change.
  std::set<
      std::tuple<std::array<Point, 3>, std::size_t, std::vector<bool>, std::vector<std::int64_t>,
                 std::map<Point, int>, std::optional<std::set<Point>>>>
      arrivals_;
};

using Referee = Rules<SetStore>;

}  // namespace keyway::detail
