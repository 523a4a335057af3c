#include "contest/generate/flaws.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <queue>
#include <utility>

namespace keyway::judge {
namespace {

using detail::shifted;

constexpr int neighbour_orders = 24;

/// The ways in which the model tries to move, in its order.
std::vector<Point> ways_of(const Problem& problem, const Model& model) {
  using enum Flaw;
  std::vector<Point> ways{{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
  for (int left = 4, rest = model.flaw == depth_first ? model.style : model.order; left > 1;
       rest /= left--) {  // Each digit chooses one.
    const auto chosen = ways.end() - left + rest % left;
    std::rotate(ways.end() - left, chosen, chosen + 1);
  }
  for (int index = 0; index < 25; ++index) {
    const Point way{index % 5 - 2, index / 5 - 2};
    const int product = std::abs(way.x * way.y);
    if (problem.mechanic == (product == 1 ? Mechanic::diagonals : Mechanic::knight) &&
        product > 0 && product < 3 && model.flaw != never_jumps)
      ways.push_back(way);
  }
  if (Random random(model.order); ways.size() > 4)
    random.shuffle(ways);  // There are too many orders to list.
  std::erase_if(ways, [flaw = model.flaw](Point way) {
    return (way.y != 0 && flaw == (way.y < 0 ? never_north : never_south)) ||
           (way.x != 0 && flaw == (way.x < 0 ? never_west : never_east)) ||
           (flaw == only_forward && std::min(way.x, way.y) < 0);
  });
  return ways;
}

/// Dijkstra's search with ties in order of arrival, which is breadth first where steps cost alike.
class FlawedSearch {
 public:
  FlawedSearch(const Problem& problem, const Draft& draft, const Model& model)
      : problem_(problem), draft_(draft), model_(model), ways_(ways_of(problem, model)) {
    for (const char cell : draft.cells) {
      if (problem.alphabet.letters > 0 && is_key(cell)) all_keys_ |= 1U << letter_of(cell);
    }
    layers_ =
        std::max<std::size_t>({2 * std::bit_ceil(all_keys_ + 1),
                               static_cast<std::size_t>(has(Mechanic::sword) ? 0 : budget_ + 1),
                               has(Mechanic::block) ? draft.cells.size() : 0});
    // An array that is too short has as many layers as the largest K, or as this one.
    if (flaw_ == Flaw::layer_short)
      layers_ = model.style == 0 ? problem.statement.number.max : draft.number;
    seen_.resize((draft.cells.size() + draft.height + 1) * layers_);
    result_.visits.reserve(4 * draft.cells.size());
  }

  Modelled run() && {
    result_.may_crash = flaw_ == Flaw::layer_short && std::cmp_less_equal(layers_, budget_) &&
                        draft_.cells.find(wall_cell) != std::string::npos;
    const Point start = problem_.alphabet.start.empty() ? draft_.start : find(start_cell);
    if (is_open(start))
      push(
          {.at = start, .block = has(Mechanic::block) ? find('B') : Point{}, .cost = price(start)});
    for (unsigned chosen_keys = 0;
         !queue_.empty() && (result_.last < 0 || ending_ > Ending::when_queued);) {
      const int index = queue_.top().second;
      queue_.pop();
      const Visit node = result_.visits[index];
      const bool goal = arrived(node);
      if (!marks_when_queued_ && seen_[slot(node)]) {
        result_.visits[index].cost = INT32_MAX;  // It was no visit after all.
        continue;
      }
      seen_[slot(node)] = !goal || ending_ != Ending::never_marked;
      if (goal) finish(index);
      if (goal && ending_ != Ending::passed_through) continue;
      if (flaw_ == Flaw::nearest_key && std::exchange(chosen_keys, node.held) != node.held)
        queue_ = {};
      for (const Point way : ways_) {
        Visit next = node;
        next.parent = index;
        if (move(next, way) && !seen_[slot(next)]) push(next);
      }
    }
    if (flaw_ == Flaw::never_fails && result_.answer < 0) result_.answer = 0;
    return std::move(result_);
  }

 private:
  /// What a depth-first search does at the goal. After the first two, it keeps the best and goes
  /// on.
  enum class Ending : std::uint8_t {
    when_taken,
    when_queued,
    never_marked,
    not_left,
    passed_through
  };

  [[nodiscard]] bool has(Mechanic mechanic) const { return problem_.mechanic == mechanic; }
  [[nodiscard]] Point find(char cell) const { return draft_.place(draft_.cells.find(cell)); }
  [[nodiscard]] bool is_open(Point cell) const {
    return draft_.bounds().contains(cell) && draft_.at(cell) != wall_cell;
  }
  [[nodiscard]] int price(Point cell) const {
    return has(Mechanic::costs) && draft_.at(cell) != floor_cell ? draft_.at(cell) - '0' : 0;
  }

  void push(const Visit& node) {
    const auto index = static_cast<int>(result_.visits.size());
    queue_.emplace(flaw_ == Flaw::depth_first     ? -index
                   : flaw_ == Flaw::first_arrival ? 0
                                                  : node.cost,
                   index);
    result_.visits.push_back(node);
    if (marks_when_queued_) seen_[slot(node)] = true;
    if (ending_ == Ending::when_queued && arrived(node)) finish(index);
  }

  void finish(int index) {
    const int cost = result_.visits[index].cost;
    if (result_.last >= 0 && result_.visits[result_.last].cost <= cost) return;
    result_.last = index;
    result_.answer =
        cost + (problem_.count == Count::cells || problem_.count == Count::turns ? 1 : 0);
    if (has(Mechanic::sword) && cost > draft_.number) result_.answer = -1;
  }

  /// Where it is marked as visited, in an array that is wider than the grid.
  [[nodiscard]] std::uint64_t slot(const Visit& node) const {
    // No problem has two of these.
    std::uint64_t layer = node.held + node.spent + detail::index_in(draft_.bounds(), node.block);
    if (flaw_ == Flaw::one_visit || habits_ / 2 % 2 == 1) layer = 0;
    if (flaw_ == Flaw::flag_for_count) layer = std::min(node.spent, 1);
    if (flaw_ == Flaw::key_count) layer = std::popcount(node.held);
    if (flaw_ == Flaw::newest_key) layer = node.newest_key + 1;
    return (detail::index_in(draft_.bounds(), node.at) + node.at.y) * layers_ + layer;
  }

  [[nodiscard]] bool arrived(const Visit& node) const {
    if (flaw_ == Flaw::single_cell && node.moves == 0) return false;
    if (flaw_ == Flaw::spends_all && node.spent < budget_) return false;
    if (flaw_ == Flaw::first_exit) return node.at == find(exit_cell);
    if (flaw_ == Flaw::last_exit) return node.at == draft_.place(draft_.cells.rfind(exit_cell));
    if (problem_.goal == Goal::targets) return draft_.at(node.block) == 'T';
    if (problem_.goal == Goal::every_key) return node.held == all_keys_;
    return problem_.goal == Goal::any_exit ? draft_.at(node.at) == exit_cell
                                           : node.at == draft_.goal;
  }

  bool move(Visit& node, Point way) const {
    using enum Flaw;
    const Point from = std::exchange(node.at, shifted(node.at, way));
    if (flaw_ == wraps && node.at.x < 0) node.at = {draft_.width - 1, from.y - 1};
    if (flaw_ == wraps && node.at.x == draft_.width) node.at = {0, from.y + 1};
    if (!draft_.bounds().contains(node.at)) return false;
    const char cell = draft_.at(node.at);
    const bool counts_steps =
        problem_.count != Count::breaks && !has(Mechanic::block) && !has(Mechanic::costs);
    ++node.moves;
    node.cost += counts_steps ? 1 : price(node.at);
    if (cell == wall_cell) return enter_wall(node, from);
    if (cell == start_cell && flaw_ == start_shut) return false;
    if (problem_.alphabet.letters > 0) return letter_of(cell) < 0 || enter_letter(node, cell);
    if (has(Mechanic::block) && node.at == node.block) {
      ++node.cost;
      return is_open(node.block = shifted(node.block, way));
    }
    for (; has(Mechanic::ice) && is_open(shifted(node.at, way)); ++node.cost) {
      if (flaw_ == stops_in_slide && arrived(node)) break;
      node.at = shifted(node.at, way);
    }
    if (has(Mechanic::sword) && cell == '2' && flaw_ != no_sword) node.held = 1;
    if (cell == '?') node.held = flaw_ == never_flips_back ? 1 : 1 - node.held;
    if (cell == (node.held == 1 ? 'o' : 'x')) return false;
    if (flaw_ == no_corner_cuts)
      return is_open({from.x, node.at.y}) || is_open({node.at.x, from.y});
    return std::abs(way.x * way.y) != 2 || ++node.spent <= budget_;
  }

  bool enter_wall(Visit& node, Point from) const {
    if (has(Mechanic::sword) || problem_.alphabet.wall.empty())
      return has(Mechanic::sword) && node.held == 1;
    if (flaw_ == Flaw::no_two_walls && !is_open(from)) return false;
    if (flaw_ == Flaw::goal_shut && node.at == draft_.goal) return false;
    const bool night =
        has(Mechanic::day_and_night) && node.cost % 2 == 0 && flaw_ != Flaw::breaks_by_night;
    if (night && flaw_ == Flaw::never_waits) return false;
    node.cost += night || problem_.count == Count::breaks ? 1 : 0;
    return problem_.count == Count::breaks || ++node.spent <= budget_;
  }

  bool enter_letter(Visit& node, char cell) const {
    const unsigned key = 1U << letter_of(cell);
    const bool held = (node.held & key) != 0;
    if (is_door(cell)) {
      if (flaw_ == Flaw::key_spent) node.held &= ~key;
      return flaw_ == Flaw::doors_open || (held && flaw_ != Flaw::doors_shut);
    }
    node.held = flaw_ == Flaw::key_toggles ? node.held ^ key : node.held | key;
    if (!held) node.newest_key = letter_of(cell);
    return !held || flaw_ != Flaw::keys_shut;
  }

  const Problem& problem_;
  const Draft& draft_;
  Model model_;
  Flaw flaw_ = model_.flaw;
  int habits_ = flaw_ == Flaw::depth_first ? model_.style / neighbour_orders : 0;
  bool marks_when_queued_ = habits_ % 2 == 1;
  Ending ending_ = static_cast<Ending>(habits_ / 4);
  int budget_ = draft_.number + (flaw_ == Flaw::one_over) - (flaw_ == Flaw::one_short);
  std::size_t layers_ = 0;
  std::vector<Point> ways_;
  unsigned all_keys_ = 0;
  Modelled result_;
  std::vector<bool> seen_;
  std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> queue_;
};

/// A flood from a ring of floor round a building, in which a locked door waits for its key.
class FlawedFlood {
 public:
  FlawedFlood(const Problem& problem, const Draft& draft, const Model& model)
      : ringed_(walled_in(draft)), model_(model), ways_(ways_of(problem, model)) {
    detail::for_each_border_cell(ringed_.bounds(), [&](Point cell) {
      ringed_.at(cell) = floor_cell;
      if (cell == Point{} || has_habit(1)) reach(cell, false);
    });
    result_.may_crash = model.flaw == Flaw::zero_is_key && draft.keys.empty();
    for (const char key : result_.may_crash                  ? "p"
                          : model.flaw == Flaw::held_ignored ? ""
                                                             : draft.keys)
      held_ |= 1U << letter_of(key);
  }

  Modelled run() && {
    while (!queue_.empty()) {
      const auto [cell, taken] = has_habit(2) ? queue_.back() : queue_.front();
      has_habit(2) ? queue_.pop_back() : queue_.pop_front();
      if (!taken && has_habit(16) && !may_enter(cell, true)) continue;
      if (!taken) take(cell);
      result_.visits.push_back({.at = shifted(cell, {-1, -1}), .parent = result_.last++});
      const bool outside = !Rect{1, 1, ringed_.width - 2, ringed_.height - 2}.contains(cell);
      for (const Point way : ways_) {
        if (ringed_.bounds().contains(shifted(cell, way))) reach(shifted(cell, way), outside);
      }
    }
    return std::move(result_);
  }

 private:
  /// What a program that misses the border does with a sort of thing there.
  enum class OnBorder : std::uint8_t { as_usual, no_entrance, no_effect, wall, not_kept_waiting };

  /// 1: it starts from all of the ring. 2: it goes depth first. 4: it tries a locked door from each
  /// side. It takes a thing (8), and tries a door too (16), only when the cell leaves the queue.
  [[nodiscard]] bool has_habit(int habit) const {
    return (model_.order / neighbour_orders & habit) != 0;
  }

  bool may_enter(Point cell, bool waits) {
    const char door = ringed_.at(cell);
    if (!is_door(door) || model_.flaw == Flaw::doors_open) return true;
    if (model_.flaw == Flaw::doors_shut) return false;
    if ((held_ >> letter_of(door) & 1U) != 0) return true;
    if (model_.flaw == Flaw::no_retry || !waits) {
      if (has_habit(4) || !waits) seen_[detail::index_in(ringed_.bounds(), cell)] = false;
    } else {
      waiting_[letter_of(door)].push_back(cell);
    }
    return false;
  }

  void take(Point cell) {
    const char thing = ringed_.at(cell);
    if (thing == loot_cell) ++result_.answer;
    if (!is_key(thing)) return;
    held_ |= 1U << letter_of(thing);
    for (const Point door : std::exchange(waiting_[letter_of(thing)], {}))
      queue_.emplace_back(door, true);
  }

  void reach(Point cell, bool from_outside) {
    const char thing = ringed_.at(cell);
    auto treatment = OnBorder::as_usual;
    if (model_.flaw == Flaw::border_missed && thing != floor_cell &&
        !Rect{2, 2, ringed_.width - 4, ringed_.height - 4}.contains(cell))
      treatment =
          static_cast<OnBorder>(is_door(thing) ? (model_.style / 16 + 1) % 5
                                               : (model_.style / (is_key(thing) ? 4 : 1) + 1) % 4);
    if (!from_outside && treatment != OnBorder::wall) treatment = OnBorder::as_usual;
    if (thing == wall_cell || treatment == OnBorder::wall || treatment == OnBorder::no_entrance)
      return;
    auto seen = seen_[detail::index_in(ringed_.bounds(), cell)];
    if (seen && thing == loot_cell && model_.flaw == Flaw::counted_twice) ++result_.answer;
    if (seen) return;
    seen = true;
    const bool inert = treatment == OnBorder::no_effect;
    if (!inert && !has_habit(16) && !may_enter(cell, treatment != OnBorder::not_kept_waiting))
      return;
    const bool at_once = !has_habit(8 | 16);
    queue_.emplace_back(cell, inert || at_once);
    if (!inert && at_once) take(cell);
  }

  Draft ringed_;
  Model model_;
  std::vector<Point> ways_;
  unsigned held_ = 0;
  Modelled result_{.answer = 0};
  std::vector<bool> seen_ = std::vector<bool>(ringed_.cells.size());
  std::deque<std::pair<Point, bool>> queue_;  ///< With whether the thing there has been dealt with.
  std::array<std::vector<Point>, 26> waiting_;
};

}  // namespace

std::vector<Flaw> flaws_of(const Problem& problem) {
  using enum Flaw;
  const Mechanic mechanic = problem.mechanic;
  std::vector<Flaw> flaws;
  if (problem.count == Count::documents) {
    return {border_missed, no_retry,    counted_twice, zero_is_key,  held_ignored, doors_open,
            doors_shut,    never_north, never_west,    only_forward, swapped,      stale};
  }
  if (problem.asks_reach() || problem.goal == Goal::none || mechanic >= Mechanic::four_robots)
    return flaws;
  const auto add = [&](bool applies, std::initializer_list<Flaw> more) {
    if (applies) flaws.insert(flaws.end(), more);
  };
  const bool plain = mechanic == Mechanic::none;
  const bool keys = problem.alphabet.letters > 0;
  const bool counted = problem.gives_number() && mechanic != Mechanic::sword;
  const bool budget = problem.breaks > 0 || counted;
  const bool fewest = problem.count == Count::breaks;
  add(budget || keys || !problem.exactly.empty(), {one_visit});
  add(fewest || mechanic == Mechanic::costs || mechanic == Mechanic::ice ||
          mechanic == Mechanic::block,
      {first_arrival});
  add(counted, {flag_for_count});
  add(keys, {key_count, nearest_key, doors_open, doors_shut, keys_shut, newest_key});
  add(!problem.alphabet.start.empty(), {start_shut});
  add(keys && problem.goal == Goal::any_exit, {first_exit, last_exit, key_toggles, key_spent});
  add(mechanic == Mechanic::day_and_night, {breaks_by_night, never_waits});
  add(mechanic == Mechanic::knight, {never_jumps});
  add(mechanic == Mechanic::sword, {no_sword});
  add(mechanic == Mechanic::flipping_doors, {never_flips_back});
  add(mechanic == Mechanic::diagonals, {no_corner_cuts});
  add(mechanic == Mechanic::ice, {stops_in_slide});
  add(budget, {one_over, one_short});
  add(budget && plain, {spends_all});
  add(budget && problem.goal == Goal::given_cell, {goal_shut});
  add(true, {never_north, never_west});
  add(problem.goal == Goal::far_corner, {only_forward});
  add(problem.goal == Goal::far_corner && problem.statement.sides.min == 1 &&
          problem.statement.cells.min == 1,
      {single_cell});
  add(plain && problem.goal != Goal::far_corner, {never_south, never_east});
  add(plain, {depth_first});
  add(plain && !problem.statement.solvable && !fewest, {never_fails});
  add(plain && (counted || fewest), {no_two_walls});
  add(plain && counted && problem.statement.number.max < input::largest_number, {layer_short});
  add(plain && !problem.statement.vault, {wraps});
  add(!problem.statement.square && problem.method.empty() && !problem.statement.vault, {swapped});
  add(problem.cases != input::Repeat::one, {stale});
  return flaws;
}

std::vector<Model> models_of(const Problem& problem) {
  std::vector<Model> models;
  for (const Flaw flaw : flaws_of(problem)) {
    // On the border, a document and a key may each be treated in four ways, and a door in five.
    // Some
    // depth-first order finds nearly any route, so a program must keep to one to be called that.
    const int styles = flaw == Flaw::border_missed ? 80
                       : flaw == Flaw::depth_first ? 20 * neighbour_orders
                       : flaw == Flaw::layer_short ? 2
                                                   : 1;
    for (int style = 0; style < styles; ++style) models.push_back({flaw, style});
  }
  return models;
}

int orders_of(const Problem& problem, Flaw flaw) {
  if (flaw == Flaw::depth_first) return 1;
  const bool many = flaw == Flaw::no_retry || problem.mechanic == Mechanic::knight;
  return neighbour_orders * (many ? 24 : flaw == Flaw::border_missed ? 2 : 1);
}

Modelled run_model(const Problem& problem, const Draft& draft, const Model& model) {
  return problem.count == Count::documents ? FlawedFlood(problem, draft, model).run()
                                           : FlawedSearch(problem, draft, model).run();
}

std::optional<Point> astray_cell(const Problem& problem, const Draft& draft, const Model& model) {
  Modelled better = run_model(problem, draft);
  Modelled worse = run_model(problem, draft, model);
  if (problem.count == Count::documents
          ? worse.answer > better.answer
          : worse.last >= 0 && (better.last < 0 || worse.answer < better.answer)) {
    std::swap(better, worse);
  }
  std::optional<Point> astray;
  for (int index = better.last; index >= 0; index = better.visits[index].parent) {
    const Visit& step = better.visits[index];
    const auto matches = [&](const Visit& other) {
      return other.at == step.at && other.block == step.block && other.held == step.held &&
             other.spent <= step.spent && other.cost <= step.cost;
    };
    if (draft.bounds().contains(step.at) && std::ranges::none_of(worse.visits, matches))
      astray = step.at;
  }
  return astray;
}

}  // namespace keyway::judge
