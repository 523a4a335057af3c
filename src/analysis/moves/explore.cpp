// Floods each mode, and has the rules make every move that is not a plain step.
//
// The rules know the mode. When they ask about the inventory, the move is made once for each
// answer. If it can be made only with the yes, that is a need of its edge. If a no allows a move
// that a yes does not, holding more can hurt, so that fact is promoted to the mode.
//
//     @ _ _ A       With the key the slide passes the door, and without it the slide stops.

#include "analysis/moves/explore.hpp"

#include <algorithm>
#include <map>

#include "analysis/moves/move_graph.hpp"
#include "analysis/packed/state_space.hpp"

namespace keyway::detail {
namespace {

/// A move that asks more than this has a fact promoted.
constexpr int most_tries = 256;
/// The `Move::rule` of the move that only asks whether `win` holds.
constexpr int tests_win = -1;

/// A question to the inventory: whether an amount is held, or else whether a door or wall is open.
struct Fact {
  std::optional<Amount> amount{};
  Cell cell = 0;  ///< A door's first.

  friend bool operator==(const Fact&, const Fact&) = default;
};

/// One way that a move can go.
struct Effect {
  Vertex end = no_id;  ///< `no_id` if the move never ends.
  Id steps = 0;
  Cost cost{};
  std::vector<Cell> passed{};  ///< Before the end.
  std::vector<Fact> opened{};
  std::vector<Fact> needs{};

  /// Whether it does as `other` does wherever that can be made, given that `fact` holds.
  [[nodiscard]] bool covers(const Effect& other, const Fact& fact) const {
    const auto is_needed = [&](const Fact& need) {
      return std::ranges::count(other.needs, need) > 0;
    };
    std::vector<Fact> still_to_open = other.opened;
    std::erase(still_to_open, fact);
    return end == other.end && steps == other.steps && passed == other.passed &&
           opened == still_to_open && std::ranges::all_of(needs, is_needed);
  }
};

/// For one walker, and with the things to collect left to the inventory.
Task without_collecting(Task task) {
  task.collect_keys = task.collect_loot = false;
  task.rest.others.clear();
  return task;
}

class Explorer final : UnlistedState {
 public:
  Explorer(const Task& task, const StepTable& terrain, Inventory& inventory, Listed& promoted,
           const GraphOptions& options, Budget& budget)
      : task_(task),
        terrain_(terrain),
        inventory_(inventory),
        promoted_(promoted),
        options_(options),
        budget_(budget) {
    game_.ask(*this);
    game_.keep_trail(trail_);
    classify_cells();
  }

  std::optional<Exploration> run() {
    for (const auto& starts : {task_.starts, task_.rest.others}) {
      for (const Point start : starts) {
        space_.begin(start);
        const Vertex vertex =
            std::min(space_.save(), options_.most_modes) * cells_ + sites_.cell(start);
        result_.starts.push_back(meet(vertex) ? vertex : result_.starts[0]);
      }
    }
    for (std::size_t next = 0; next < later_.size() && (result_.is_whole || options_.accepts_part);
         ++next) {
      mode_ = later_[next] / cells_;
      for (stack_.push_back(later_[next] % cells_); !stack_.empty();) {
        const Cell cell = stack_.back();
        stack_.pop_back();
        expand(cell);
      }
    }
    if (has_promoted_) return std::nullopt;
    return std::move(result_);
  }

 private:
  /// A plain cell is passive in every mode. An active one must be asked about.
  enum Sort : std::uint8_t { closed = 0, plain = 1, active = 2, goal = 4 };
  enum Status : std::uint8_t { met = 1, probed = 2, passive = 4 };

  void classify_cells() {
    const bool has_walls = task_.supply(break_kind) > 0;
    constexpr Features harmless = features_passive(Passive::always);
    budget_.spend(cells_ / 8);
    for (Cell cell = 0; cell < cells_; ++cell) {
      if (sites_.has(cell, SiteTable::rock | SiteTable::bare)) {
        sorts_[cell] = sites_.has(cell, SiteTable::bare) ? plain : closed;
      } else if (!sites_.site(cell).has(feature::walls) || has_walls) {
        const bool is_plain_wall =
            is_wall(cell) && !sites_.site(cell).has(~(harmless | feature::walls));
        sorts_[cell] = is_plain_wall ? plain : active;
      }
    }
    for (const Point cell : inventory_.listed.cells) sorts_[sites_.cell(cell)] = active;
    for (const Point cell : task_.goals) sorts_[sites_.cell(cell)] |= goal;
  }

  /// Whether the graph has it as a wall: one that the inventory pays for.
  [[nodiscard]] bool is_wall(Cell cell) const {
    return terrain_.has(cell, StepTable::wall) && !inventory_.listed.kinds[break_kind];
  }

  /// Returns false if the vertex is in a mode too many.
  bool meet(Vertex vertex) {
    if (vertex >= status_.size()) {
      if (vertex / cells_ >= options_.most_modes) return result_.is_whole = false;
      status_.resize(std::size_t{vertex / cells_ + 1} * cells_);
      result_.flags.resize(status_.size());
      if (!game_.has_steps()) result_.fates.resize(status_.size());
    }
    if ((status_[vertex] & met) != 0) return true;
    status_[vertex] |= met;
    vertex / cells_ == mode_ ? stack_.push_back(vertex % cells_) : later_.push_back(vertex);
    return true;
  }

  void expand(Cell cell) {
    budget_.spend();
    const Vertex first = mode_ * cells_;
    const bool is_free = is_passive(cell);
    from_ = sites_.point(cell);
    unsigned flags = is_wall(cell) ? StepTable::wall : 0;
    if (((sorts_[cell] & goal) != 0 || task_.goals.empty()) && space_.is_complete(mode_) &&
        wins_on(first + cell)) {
      flags |= MoveGraph::goal;
    }
    bool is_busy = !is_free || sites_.has(cell, SiteTable::has_moves);
    for (const Direction direction : directions) {
      const Cell next = sites_.beside(cell, direction);
      if (is_free && is_passive(next)) {
        flags |= 1U << static_cast<unsigned>(direction);
        if ((status_[first + next] & met) == 0) stack_.push_back(next);
        status_[first + next] |= met;
      } else {
        is_busy |= (sorts_[next] & active) != 0;
      }
    }
    result_.flags[first + cell] = static_cast<std::uint8_t>(flags != 0 ? flags : MoveGraph::linked);
    if (!is_free) result_.singles.push_back(first + cell);
    if (!is_busy) return;
    offered_.clear();
    game_.offer_moves(0, from_, [&](const Move& move) { offered_.push_back(move); });
    for (const Move& move : offered_) {
      if (!is_worth_trying(move, flags)) continue;
      move_ = move;
      tries_ = 0;
      fate_ = Exploration::must_move;
      for (const Effect& effect : try_answers()) add_edges(first + cell, effect);
      if (!result_.fates.empty()) result_.fates[first + cell] |= fate_;
    }
  }

  /// Whether `win` holds whatever is held. If that matters, the goal is a waypoint behind locks.
  bool wins_on(Vertex vertex) {
    if (!task_.needs_targets || !task_.data().has_win()) return true;
    move_ = {.to = from_, .how = Move::How::wait, .rule = tests_win};
    tries_ = 0;
    for (const Effect& effect : try_answers()) {
      if (effect.needs.empty()) return true;
      const Vertex last = add_needs(vertex, effect, {vertex, vertex, move_id(), 0, {}}).from;
      const Vertex won = add_waypoint({.cell = sites_.cell(from_), .is_goal = true});
      result_.edges.push_back({last, won, Exploration::give_up, 0, {}});
      if (options_.most_steps == 0) result_.edges.push_back({won, vertex, no_id, 0, {}});
    }
    return false;
  }

  /// With a lock or prizes that the vertex will carry as its label, a cell is still passive.
  bool is_passive(Cell cell) {
    if ((sorts_[cell] & active) == 0) return (sorts_[cell] & plain) != 0;
    std::uint8_t& status = status_[mode_ * cells_ + cell];
    if ((status & probed) == 0) {
      space_.load(mode_);
      probed_cell_ = cell;
      const bool holds = game_.is_passive(sites_.point(cell));
      status |= holds && probed_cell_ == cell ? probed | passive : probed;
      probed_cell_ = no_id;
    }
    return (status & passive) != 0;
  }

  bool is_worth_trying(const Move& move, unsigned steps) {
    if (move.how != Move::How::step) return true;
    if ((sorts_[sites_.cell(move.to)] & (plain | active)) == 0) return false;
    for (const Direction direction : directions) {
      if (move.to == neighbour(from_, direction))
        return (steps >> static_cast<unsigned>(direction) & 1) == 0;
    }
    return !is_shortcut(move,
                        [&](Cell corner) { return sorts_[corner] == plain && !is_wall(corner); });
  }

  /// Where no steps are counted, a diagonal step past an idle corner is two straight ones.
  bool is_shortcut(const Move& move, const auto& is_idle) {
    if (options_.most_steps > 0 || move.how != Move::How::step || manhattan(from_, move.to) != 2) {
      return false;
    }
    const std::array corners{sites_.cell({from_.x, move.to.y}), sites_.cell({move.to.x, from_.y})};
    return is_passive(sites_.cell(from_)) && is_passive(sites_.cell(move.to)) &&
           std::ranges::any_of(corners, is_idle);
  }

  /// Every way that the move can go, given the answers so far.
  std::vector<Effect> try_answers() {
    const std::size_t given = answers_.size();
    std::vector<Effect> effects = play();
    for (; answers_.size() > given; answers_.pop_back()) {
      const Fact fact = answers_.back().first;
      answers_.back().second = false;
      if (tries_ >= most_tries) {
        promote(fact);
      } else {
        effects = merge(fact, std::move(effects), try_answers());
      }
    }
    return effects;
  }

  std::vector<Effect> play() {
    budget_.spend(2);
    ++tries_;
    space_.load(mode_);
    game_.place(0, from_);
    opened_.clear();
    trail_.clear();
    if (move_.rule == tests_win) return std::vector<Effect>(game_.wins() ? 1 : 0);
    const Outcome outcome = game_.play(move_);
    if (game_.was_fatal()) fate_ |= Exploration::may_die;
    if ((outcome == Outcome::illegal && !game_.was_fatal()) || !opened_.empty())
      fate_ &= ~Exploration::must_move;
    if (outcome == Outcome::illegal || (outcome == Outcome::endless && options_.most_steps > 0))
      return {};
    std::vector<Effect> effects(1);
    Effect& effect = effects[0];
    for (const Point cell : trail_) effect.passed.push_back(sites_.cell(cell));
    if (outcome == Outcome::at_rest) {
      effect.end = std::min(space_.save(), options_.most_modes) * cells_ + effect.passed.back();
      effect.passed.pop_back();
    }
    effect.steps = static_cast<Id>(game_.tally().steps);
    effect.cost = game_.tally().cost;
    effect.opened = opened_;
    return effects;
  }

  /// Joins the effects with a fact and those without it.
  std::vector<Effect> merge(const Fact& fact, std::vector<Effect> with,
                            std::vector<Effect> without) {
    for (const Effect& effect : without) {
      if (std::ranges::any_of(with, [&](const Effect& one) { return one.covers(effect, fact); }))
        continue;
      // An inner fact that was promoted may be all the difference.
      if (tries_ < most_tries) promote(fact);
      tries_ = most_tries;
      return {};
    }
    std::vector<Effect> effects = without;
    for (Effect& effect : with) {
      // Whoever has opened a door of a kept kind still holds its keys.
      Effect with_keys = effect;
      if (const Id lock = fact.amount ? no_id : inventory_.lock_at(fact.cell); lock != no_id) {
        with_keys.needs.push_back({amount_of(lock)});
      }
      const auto is_same = [&](Effect other) {
        std::erase(other.opened, fact);
        return other.covers(with_keys, fact);
      };
      if (std::ranges::any_of(without, is_same)) continue;
      effect.needs.push_back(fact);
      effects.push_back(std::move(effect));
    }
    return effects;
  }

  [[nodiscard]] Amount amount_of(Id lock) const {
    return {inventory_.locks[lock].kind, static_cast<int>(inventory_.locks[lock].count)};
  }

  void promote(const Fact& fact) {
    has_promoted_ = true;
    const auto kinds = static_cast<Kind>(promoted_.kinds.size());
    if (fact.amount) {
      const Kind kind = fact.amount->kind;
      (kind < kinds ? promoted_.kinds[kind] : promoted_.flags[kind - kinds]) = true;
      return;
    }
    promoted_.cells.insert(sites_.point(fact.cell));
    for (const Door& part : task_.data().doors) {
      if (first_cells_[part.id] == fact.cell) promoted_.cells.insert(part.at);
    }
  }

  /// The edges of one effect: through a waypoint for each need, and one for all that it pays and
  /// picks up before its end. Needs come first, so that a move that fails has changed nothing.
  void add_edges(Vertex from, Effect effect) {
    const auto is_open_corner = [&](Cell corner) {
      return std::ranges::count(effect.needs, Fact{.cell = corner}) > 0 && sorts_[corner] == plain;
    };
    if (is_shortcut(move_, is_open_corner) || (effect.end != no_id && !meet(effect.end))) return;
    const Cell end = effect.end == no_id ? 0 : effect.end % cells_;
    std::vector<Id> sources(effect.passed.begin(), effect.passed.end());
    if (move_.how == Move::How::lever) sources.push_back(inventory_.lever(sites_.cell(move_.to)));
    std::erase_if(sources, [&](Id source) {
      return inventory_.prizes_from(source).empty() &&
             (source >= cells_ || (inventory_.lock_at(source) == no_id && !is_wall(source)));
    });
    const bool acts = !sources.empty() || (!effect.needs.empty() && !effect.passed.empty());
    if (!acts && inventory_.lock_at(end) != no_id) {
      std::erase(effect.needs, Fact{amount_of(inventory_.lock_at(end))});
    }
    // A move that changes nothing matters only in that a walker who can make it is not doomed.
    if (!acts && effect.end == from && result_.fates.empty()) return add_passed(from, effect);
    if (!acts && effect.needs.empty() && add_step(from, effect)) return;

    Exploration::Edge edge =
        add_needs(from, effect, {from, from, move_id(), effect.steps, effect.cost});
    const auto go_on_to = [&](Vertex next) { edge = add_edge(edge, next); };
    if (acts) {
      // Only the first step can pay.
      const bool pays =
          !effect.passed.empty() &&
          std::ranges::count(effect.opened, fact_of(sites_.point(effect.passed[0]))) > 0;
      const Cell cell = effect.passed.empty() ? end : effect.passed[0];
      go_on_to(
          add_waypoint({cell, pays ? inventory_.lock_at(cell) : no_id, pays && is_wall(cell)}));
      if (effect.end == no_id) sources.clear();
      for (const Id source : sources) result_.sources.emplace_back(edge.from, source);
    }
    add_passed(edge.from, effect);
    if (effect.end == no_id && stranded_ == no_id) stranded_ = add_waypoint({});
    go_on_to(effect.end == no_id ? stranded_ : effect.end);
  }

  /// Ends an edge, and returns the one that goes on from there.
  Exploration::Edge add_edge(Exploration::Edge edge, Vertex to) {
    edge.to = to;
    result_.edges.push_back(edge);
    return {to, to, no_id, 0, {}};
  }

  Exploration::Edge add_needs(Vertex from, const Effect& effect, Exploration::Edge edge) {
    for (const Fact& need : effect.needs) {
      const Id lock = need.amount ? inventory_.kept_lock(*need.amount)
                                  : inventory_.opened_lock(sites_.point(need.cell));
      edge = add_edge(edge, add_waypoint({sites_.cell(from_), lock}));
      if (options_.most_steps == 0)
        result_.edges.push_back({edge.from, from, Exploration::give_up, 0, {}});
    }
    return edge;
  }

  void add_passed(Vertex from, const Effect& effect) {
    for (const Cell cell : effect.passed) {
      if (options_.most_steps == 0) result_.passed.emplace_back(from, cell);
    }
  }

  /// Keeps a lone straight step as one bit.
  bool add_step(Vertex from, const Effect& effect) {
    for (const Direction direction : directions) {
      if (move_.how == Move::How::step && effect.steps == 1 &&
          effect.end == sites_.beside(from, direction)) {
        result_.flags[from] |= 1U << static_cast<unsigned>(direction);
        return true;
      }
    }
    return false;
  }

  Vertex add_waypoint(Exploration::Waypoint waypoint) {
    result_.waypoints.push_back(waypoint);
    return Exploration::first_waypoint + count_of(result_.waypoints) - 1;
  }

  Id move_id() {
    Move relative = move_;
    relative.to = {move_.to.x - from_.x, move_.to.y - from_.y};
    // Only links have more than a few offsets.
    const auto recent =
        std::span(result_.moves)
            .last(std::min<std::size_t>(result_.moves.size(), 64 + offered_.size()));
    const auto known = std::ranges::find(recent, relative);
    if (known != recent.end()) return static_cast<Id>(&*known - result_.moves.data());
    result_.moves.push_back(relative);
    return count_of(result_.moves) - 1;
  }

  // What the rules ask of the inventory.

  bool answer(const Fact& fact) {
    if (probed_cell_ != no_id) {
      const Id lock = probed_cell_ == 0 ? no_id : inventory_.lock_at(probed_cell_);
      if ((fact.amount && (lock == no_id || amount_of(lock) != fact.amount)) ||
          sites_.site(probed_cell_).has(feature::cell_rules))
        probed_cell_ = 0;
      return true;
    }
    const auto known = std::ranges::find(answers_, fact, &std::pair<Fact, bool>::first);
    return known != answers_.end() ? known->second : answers_.emplace_back(fact, true).second;
  }

  bool holds(Amount amount) override {
    const Stock stock = inventory_.kinds[amount.kind];
    // A spent kind is asked for only to pay it, and the vertex's lock sees to that.
    if (stock.held + stock.supply < amount.count || stock.spent || stock.held >= amount.count) {
      return stock.held + stock.supply >= amount.count;
    }
    const auto gives_it = [&](Id source) {
      return std::ranges::any_of(inventory_.prizes_from(source), [&](Id prize) {
        return inventory_.prizes[prize].kind == amount.kind;
      });
    };
    // A need is tested before the move, which is too soon for what the move itself picks up.
    if (probed_cell_ == no_id &&
        (std::ranges::any_of(trail_, [&](Point at) { return gives_it(sites_.cell(at)); }) ||
         (move_.how == Move::How::lever && gives_it(inventory_.lever(sites_.cell(move_.to)))))) {
      promote({amount});
    }
    return answer({amount});
  }

  bool is_on(Flag flag) override {
    return holds({inventory_.kind_of(flag)}) != task_.first_value(flag);
  }

  bool is_open(Point cell) override {
    const Fact fact = fact_of(cell);
    const Id lock = inventory_.lock_at(fact.cell);
    if (!is_wall(fact.cell) && (lock == no_id || things_at(task_.data().doors, cell).empty()))
      return false;
    const Amount price = is_wall(fact.cell) ? Amount{break_kind} : amount_of(lock);
    const Stock stock = inventory_.kinds[price.kind];
    if (stock.held + stock.supply < price.count) return false;
    return (probed_cell_ == no_id &&
            (std::ranges::count(opened_, fact) > 0 || fact == fact_of(from_))) ||
           answer(fact);
  }

  void watch(Point cell) override {
    has_promoted_ = true;
    promoted_.cells.insert(cell);
  }

  void open(Point cell) override {
    const Fact fact = fact_of(cell);
    if (std::ranges::count(opened_, fact) == 0) opened_.push_back(fact);
  }

  Fact fact_of(Point cell) {
    const auto door = things_at(task_.data().doors, cell);
    if (door.empty()) return {.cell = sites_.cell(cell)};
    Cell& first = first_cells_[door[0].id];
    if (first == no_id) first = sites_.cell(cell);
    return {.cell = first};
  }

  const Task& task_;
  const StepTable& terrain_;
  Inventory& inventory_;
  Listed& promoted_;
  const GraphOptions& options_;
  Budget& budget_;
  const Task lone_task_ = without_collecting(task_);
  const SiteTable sites_{task_, budget_};
  const Cell cells_ = sites_.cells();
  StateSpace space_{lone_task_, sites_, budget_, &inventory_.listed};
  Game& game_ = space_.game;
  Exploration result_{budget_};
  bool has_promoted_ = false;
  Vertex stranded_ = no_id;  ///< Where every endless move leads.
  Vec<Cell> first_cells_ = filled(task_.data().door_count, no_id, budget_);  ///< By door.

  Vec<std::uint8_t> sorts_ = filled<std::uint8_t>(cells_, closed, budget_);
  Vec<std::uint8_t> status_{budget_};  ///< By vertex.
  Id mode_ = no_id;
  Vec<Cell> stack_{budget_};    ///< Still to expand in this mode.
  Vec<Vertex> later_{budget_};  ///< In others.
  /// The cell of which the rules are being asked whether it is passive. 0, which is rock, once they
  /// have asked for more than its own lock.
  Cell probed_cell_ = no_id;

  // The move in hand.
  Vec<Move> offered_{budget_};
  Point from_{};
  Move move_{};
  int tries_ = 0;
  unsigned fate_ = 0;
  Vec<std::pair<Fact, bool>> answers_{budget_};
  std::vector<Fact> opened_;
  Vec<Point> trail_{budget_};
};

}  // namespace

std::optional<Exploration> explore(const Task& task, const StepTable& terrain, Inventory& inventory,
                                   Listed& promoted, const GraphOptions& options, Budget& budget) {
  return Explorer(task, terrain, inventory, promoted, options, budget).run();
}

}  // namespace keyway::detail
