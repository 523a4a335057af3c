#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "analysis/packed/state_layout.hpp"
#include "rules/rules.hpp"

namespace keyway::detail {

using Row = std::span<const Word>;

/// What one move took.
struct Tally {
  std::int64_t steps = 0;
  std::int64_t breaks = 0;
  std::int64_t pushes = 0;
  Cost cost{};
};

/// Answers the rules about the parts of a state that its layout does not list.
class UnlistedState {
 public:
  virtual bool holds(Amount amount) = 0;
  virtual bool is_on(Flag flag) = 0;
  /// Of a door or a wall.
  virtual bool is_open(Point cell) = 0;
  /// Told of every door and wall that is opened, listed or not.
  virtual void open(Point cell) = 0;
  /// Told that the rules asked whether a cell's things are taken.
  virtual void watch(Point cell) = 0;

 protected:
  ~UnlistedState() = default;
};

/// Keeps one state as a packed row, for `Rules`. The walkers' cells stand apart from the row, which
/// is called a configuration: most moves change only them.
class PackedStore {
 public:
  PackedStore(const Task& task, const SiteTable& sites, const StateLayout& layout, Budget& budget);

  /// The task's first state, before anything is picked up, with walker 0 on `start`.
  void reset(Point start);
  void load(Row row) {
    std::copy(row.begin(), row.end(), row_.begin());
    changed_ = false;
  }
  [[nodiscard]] std::span<Word> row() { return row_; }
  [[nodiscard]] Row row() const { return row_; }
  /// Whether the row was written to since it was loaded.
  [[nodiscard]] bool has_changed() const { return changed_; }

  /// Whether all that the goal collects is gone.
  [[nodiscard]] bool has_collected() const;
  [[nodiscard]] const Tally& tally() const { return tally_; }
  /// From now on `trail` holds the cells that the last move entered.
  void keep_trail(Vec<Point>& trail) { trail_ = &trail; }
  /// A layout that does not list everything needs this.
  void ask(UnlistedState& unlisted) { unlisted_ = &unlisted; }
  /// The cost of a step into a cell, in millionths.
  [[nodiscard]] std::int64_t cost_of(Point cell) const {
    return has_costs_ ? task_.cost_of(cell) : unit_cost;
  }

  // The rest is for `Rules`.

  [[nodiscard]] const LevelData& level() const { return level_; }
  [[nodiscard]] const Site& site(Point cell) const { return sites_.site(cell); }

  [[nodiscard]] bool contains(Point cell) const { return bounds_.contains(cell); }
  [[nodiscard]] int walkers() const { return static_cast<int>(positions_.size()); }
  [[nodiscard]] Point position(int walker) const { return positions_[walker]; }
  void place(int walker, Point cell) { positions_[walker] = cell; }

  [[nodiscard]] std::int64_t held(Kind kind) const {
    return static_cast<std::int64_t>(layout_.held[kind].field.get(row_.data()));
  }
  [[nodiscard]] bool holds(Amount amount) const {
    return layout_.lists_kind(amount.kind) ? held(amount.kind) >= amount.count
                                           : unlisted_->holds(amount);
  }
  void add_held(Kind kind, std::int64_t count) {
    const StateLayout::Count& counter = layout_.held[kind];
    write(counter.field, static_cast<Word>(std::min(held(kind) + count, counter.most)));
  }

  [[nodiscard]] bool is_marked(Mark mark, Point at) const {
    const PackedSet& set = layout_.cells(mark);
    const Cell cell = sites_.cell(at);
    if (mark <= Mark::touched && !set.tracks(cell)) return gives_nothing(mark, at);
    if (is_asked(mark) && !set.tracks(cell)) return unlisted_->is_open(at);
    return set.contains(row_.data(), cell);
  }
  void mark(Mark mark, Point at) {
    if (is_asked(mark)) unlisted_->open(at);
    write(layout_.cells(mark), at, true);
  }

  [[nodiscard]] bool flag(Flag flag) const {
    return layout_.lists_flag(flag) ? layout_.flags[flag].get(row_.data()) != 0
                                    : unlisted_->is_on(flag);
  }
  void set_flag(Flag flag, bool on) { write(layout_.flags[flag], on ? 1 : 0); }

  [[nodiscard]] bool has_block(Point at) const {
    return layout_.blocks.contains(row_.data(), sites_.cell(at));
  }
  void set_block(Point at, bool there) { write(layout_.blocks, at, there); }

  [[nodiscard]] std::uint64_t ticks() const { return layout_.ticks.get(row_.data()); }
  void tick() { write(layout_.ticks, (ticks() + 1) % layout_.period); }

  [[nodiscard]] int state(Point at, const Site& site) const {
    int value = site.state;
    for (int bit = 0; const PackedSet& plane : layout_.states)
      value ^= static_cast<int>(plane.contains(row_.data(), sites_.cell(at))) << bit++;
    return value;
  }
  void set_state(Point at, const Site& site, int value) {
    for (int bit = 0; const PackedSet& plane : layout_.states)
      write(plane, at, ((value ^ site.state) >> bit++ & 1) != 0);
  }
  [[nodiscard]] bool is_emptied(Point at) const;

  void begin_move() {
    tally_ = {};
    if (trail_ != nullptr) trail_->clear();
  }
  void take_step(const Step& step) {
    ++tally_.steps;
    (step.is_diagonal() ? tally_.cost.diagonal : tally_.cost.straight) +=
        step.from == step.to ? unit_cost : cost_of(step.to);
    if (trail_ != nullptr) trail_->push_back(step.to);
  }
  void report(const Event& event) {
    tally_.breaks += event.what == Event::What::break_wall ? 1 : 0;
    tally_.pushes += event.what == Event::What::push ? 1 : 0;
  }
  bool repeats(const Step& /*step*/, const Step& next) {
    return tally_.steps >= long_move && has_looped(next);
  }

 private:
  static constexpr std::int64_t long_move = 64;

  [[nodiscard]] bool is_asked(Mark mark) const {
    return unlisted_ != nullptr && (mark == Mark::opened || mark == Mark::broken);
  }
  void write(Field field, Word value) {
    if (field.get(row_.data()) == (value & field.mask)) return;
    field.set(row_.data(), value);
    changed_ = true;
  }
  void write(const PackedSet& set, Point at, bool member) {
    const Cell cell = sites_.cell(at);
    if (!set.tracks(cell) || set.contains(row_.data(), cell) == member) return;
    set.set(row_.data(), cell, member);
    changed_ = true;
  }

  [[nodiscard]] bool gives_nothing(Mark mark, Point at) const;
  bool has_looped(const Step& step);

  const Task& task_;
  const LevelData& level_;
  Rect bounds_ = level_.bounds();
  const SiteTable& sites_;
  const StateLayout& layout_;
  Budget& budget_;
  bool has_costs_;
  Vec<Word> row_;
  Vec<Word> collected_;  ///< The bits that the goal needs set.
  Vec<Point> positions_;
  bool changed_ = false;
  Tally tally_{};
  Vec<Point>* trail_ = nullptr;
  UnlistedState* unlisted_ = nullptr;
  Step checkpoint_{};
  Vec<Word> checkpoint_row_;
};

using Game = Rules<PackedStore>;

}  // namespace keyway::detail
