#include "contest/generate/flaws.hpp"

#include <algorithm>
#include <bit>
#include <queue>

namespace keyway::judge {
namespace {

Point moved(Point cell, Point way) { return {cell.x + way.x, cell.y + way.y}; }

/// Dijkstra's search with ties in order of arrival, which is breadth first where steps cost alike.
class FlawedSearch {
 public:
  FlawedSearch(const Problem& problem, const Draft& draft, Flaw flaw, int order)
      : problem_(problem),
        draft_(draft),
        flaw_(flaw),
        budget_(draft.number + (flaw == Flaw::one_over) - (flaw == Flaw::one_short)) {
    for (const char cell : draft.cells) {
      if (problem.alphabet.letters > 0 && is_key(cell)) all_keys_ |= 1U << letter_of(cell);
    }
    layers_ = has(Mechanic::block)   ? draft.cells.size()
              : has(Mechanic::sword) ? 2
              : flaw == Flaw::layer_short
                  ? draft.number
                  : std::max<std::size_t>(2 * std::bit_ceil(all_keys_ + 1), budget_ + 1);
    seen_.resize((draft.cells.size() + draft.height + 1) * layers_);
    for (int left = 4, rest = order; left > 1;
         rest /= left--)  // The digits of `order` choose in turn.
      std::rotate(ways_.end() - left, ways_.end() - left + rest % left,
                  ways_.end() - left + rest % left + 1);
    for (int index = 0; index < 25; ++index) {
      const Point way{index % 5 - 2, index / 5 - 2};
      const int product = std::abs(way.x * way.y);
      if (product == 1 ? has(Mechanic::diagonals)
                       : product == 2 && has(Mechanic::knight) && flaw != Flaw::never_jumps)
        ways_.insert(order % 2 == 0 ? ways_.end() : ways_.begin(), way);
    }
  }

  Modelled run() {
    const Point start = problem_.alphabet.start.empty() ? draft_.start : find(start_cell);
    if (is_open(start))
      push(
          {.at = start, .block = has(Mechanic::block) ? find('B') : Point{}, .cost = price(start)});
    for (unsigned chosen_keys = 0; !queue_.empty();) {
      const Node node = nodes_[queue_.top().second];
      queue_.pop();
      if (seen_[slot(node)]) continue;
      seen_[slot(node)] = true;
      if (arrived(node)) return {answer(node), node.moves};
      if (flaw_ == Flaw::nearest_key && std::exchange(chosen_keys, node.held) != node.held)
        queue_ = {};
      for (const Point way : ways_) {
        if (Node next = node; move(next, way) && !seen_[slot(next)]) push(next);
      }
    }
    return {flaw_ == Flaw::never_fails ? 0 : -1};
  }

 private:
  struct Node {
    Point at{};
    Point block{};
    unsigned held = 0;  ///< The keys; or whether the sword is held, or the doors are flipped.
    int newest_key = -1;
    int spent = 0;
    int cost = 0;
    int moves = 0;
  };

  [[nodiscard]] bool has(Mechanic mechanic) const { return problem_.mechanic == mechanic; }
  [[nodiscard]] Point find(char cell) const { return draft_.place(draft_.cells.find(cell)); }
  [[nodiscard]] bool is_open(Point cell) const {
    return draft_.bounds().contains(cell) && draft_.at(cell) != wall_cell;
  }
  [[nodiscard]] int price(Point cell) const {
    return has(Mechanic::costs) && draft_.at(cell) != floor_cell ? draft_.at(cell) - '0' : 0;
  }

  void push(const Node& node) {
    const auto index = static_cast<int>(nodes_.size());
    queue_.emplace(flaw_ == Flaw::depth_first     ? -index
                   : flaw_ == Flaw::first_arrival ? 0
                                                  : node.cost,
                   index);
    nodes_.push_back(node);
  }

  /// Where it is marked as visited, in an array that is wider than the grid.
  [[nodiscard]] std::size_t slot(const Node& node) const {
    std::size_t layer = node.held + node.spent +
                        detail::index_in(draft_.bounds(), node.block);  // No problem has two.
    if (flaw_ == Flaw::one_visit) layer = 0;
    if (flaw_ == Flaw::flag_for_count) layer = std::min(node.spent, 1);
    if (flaw_ == Flaw::key_count) layer = std::popcount(node.held);
    if (flaw_ == Flaw::newest_key) layer = node.newest_key + 1;
    return (detail::index_in(draft_.bounds(), node.at) + node.at.y) * layers_ + layer;
  }

  [[nodiscard]] bool arrived(const Node& node) const {
    if (flaw_ == Flaw::spends_all && node.spent < budget_) return false;
    if (flaw_ == Flaw::first_exit) return node.at == find(exit_cell);
    if (flaw_ == Flaw::last_exit) return node.at == draft_.place(draft_.cells.rfind(exit_cell));
    if (problem_.goal == Goal::targets) return draft_.at(node.block) == 'T';
    if (problem_.goal == Goal::every_key) return node.held == all_keys_;
    return problem_.goal == Goal::any_exit ? draft_.at(node.at) == exit_cell
                                           : node.at == draft_.goal;
  }

  [[nodiscard]] std::int64_t answer(const Node& node) const {
    if (has(Mechanic::sword) && node.cost > draft_.number) return -1;
    return node.cost + (problem_.count == Count::cells || problem_.count == Count::turns ? 1 : 0);
  }

  bool move(Node& node, Point way) const {
    using enum Flaw;
    if (flaw_ == (way.y < 0 ? never_north : never_south) && way.y != 0) return false;
    if (flaw_ == (way.x < 0 ? never_west : never_east) && way.x != 0) return false;
    const Point from = std::exchange(node.at, moved(node.at, way));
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
      return is_open(node.block = moved(node.block, way));
    }
    for (; has(Mechanic::ice) && is_open(moved(node.at, way)); ++node.cost) {
      if (flaw_ == stops_in_slide && arrived(node)) break;
      node.at = moved(node.at, way);
    }
    if (has(Mechanic::sword) && cell == '2' && flaw_ != no_sword) node.held = 1;
    if (cell == '?') node.held = flaw_ == never_flips_back ? 1 : 1 - node.held;
    if (cell == (node.held == 1 ? 'o' : 'x')) return false;
    if (flaw_ == no_corner_cuts)
      return is_open({from.x, node.at.y}) || is_open({node.at.x, from.y});
    return std::abs(way.x * way.y) != 2 || ++node.spent <= budget_;
  }

  bool enter_wall(Node& node, Point from) const {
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

  bool enter_letter(Node& node, char cell) const {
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
  Flaw flaw_;
  int budget_;
  unsigned all_keys_ = 0;
  std::size_t layers_ = 0;
  std::vector<Point> ways_{{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
  std::vector<bool> seen_;
  std::vector<Node> nodes_;
  std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> queue_;
};

}  // namespace

std::vector<Flaw> flaws_of(const Problem& problem) {
  using enum Flaw;
  const Mechanic mechanic = problem.mechanic;
  std::vector<Flaw> flaws;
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
  add(plain && problem.goal != Goal::far_corner, {never_south, never_east});
  add(plain, {depth_first});
  add(plain && !problem.statement.solvable && !fewest, {never_fails});
  add(plain && (counted || fewest), {no_two_walls});
  add(plain && counted && problem.statement.number.max < input::largest_number, {layer_short});
  add(plain && !problem.statement.vault, {wraps});
  return flaws;
}

Modelled run_model(const Problem& problem, const Draft& draft, Flaw flaw, int order) {
  return FlawedSearch(problem, draft, flaw, order).run();
}

}  // namespace keyway::judge
