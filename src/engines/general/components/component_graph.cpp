#include "engines/general/components/component_graph.hpp"

#include <algorithm>

namespace keyway::detail::general {

ComponentGraph::ComponentGraph(StateSpace& space, const Areas& areas, Puzzles& puzzles,
                               std::span<const Cell> eager)
    : space_(space),
      game_(space.game),
      areas_(areas),
      puzzles_(puzzles),
      nodes_(1 + game_.walkers(), space.budget),
      first_nodes_(space.budget),
      flooded_(filled(areas_.size(), Flooded{}, space.budget)),
      inside_(space.budget),
      border_(space.budget),
      ports_used_(std::size_t{puzzles.most_ports()} * puzzles.size(), space.budget),
      exits_(space.budget),
      successors_(space.budget),
      key_(1 + game_.walkers(), no_id, space.budget),
      trail_(space.budget),
      visited_(areas_.size(), space.budget),
      bits_seen_(space.layout.words, 0, space.budget),
      traits_(1, lives, space.budget) {
  for (const Cell cell : eager) {
    if (areas.of(cell) != no_id) eager_.insert(areas.of(cell));
  }
  if (CoverBound::applies_to(space.task)) cover_.emplace(space);
  nodes_.intern(key_);
  game_.keep_trail(trail_);
  for (const Point start : space.task.starts) {
    space.begin(start);
    puzzles_.hide_blocks(game_);
    first_nodes_.push_back(space.task.rest.stranded ? stranded : save());
  }
  for (int walker = 0; walker < game_.walkers(); ++walker) {
    visited_.insert(areas_.of(space.sites.cell(game_.position(walker))));
  }
}

bool ComponentGraph::is_passive(Id area) const {
  if (areas_.is_bare(area) || areas_.is_goal(area)) return areas_.is_bare(area);
  const Point cell = areas_.first_cell(area);
  if (game_.walkers() > 1) return space_.is_passive_for_good(cell);
  return areas_.is_block_floor(area) ? !game_.has_block(cell) : game_.is_passive(cell);
}

Id ComponentGraph::effort_in_puzzles(Id node) const {
  const auto classes = static_cast<Id>(nodes_[node][0] >> 32);
  Id effort = 0;
  for (Id puzzle = 0; puzzle < puzzles_.size(); ++puzzle) {
    effort += puzzles_[puzzle].effort(puzzles_.class_of(puzzle, classes));
  }
  return effort;
}

void ComponentGraph::give_example(Vec<Point>& blocks, Vec<Point>& filled_pits) const {
  for (Id puzzle = 0; puzzle < puzzles_.size(); ++puzzle) {
    puzzles_[puzzle].give_example(class_in(puzzle), blocks, filled_pits);
  }
}

bool ComponentGraph::use_port(Puzzles::Port port, Id environment) {
  const Id alike = puzzles_[port.puzzle].first_alike(class_in(port.puzzle), environment, port.spot);
  return ports_used_.insert(alike * puzzles_.size() + port.puzzle);
}

/// The game must have the setting.
void ComponentGraph::flood(Setting setting, Id area) {
  ++floods_;
  inside_.assign(1, area);
  border_.clear();
  ports_used_.clear();
  flooded_[area].flood = floods_;
  const bool spreads = is_passive(area);
  const auto meet = [&](Id other) {
    if (flooded_[other].flood == floods_) return;
    flooded_[other] = {.flood = floods_};
    (is_passive(other) ? inside_ : border_).push_back(other);
  };
  for (std::size_t next = 0; spreads && next < inside_.size(); ++next) {
    const Id from = inside_[next];
    if (!puzzles_.contain(from)) {
      for (const Id other : areas_.neighbours(from)) {
        if (!puzzles_.contain(other)) meet(other);
      }
    }
    for (const auto [puzzle, port] : puzzles_.ports(from)) {
      const Id outside = environment(puzzle);
      if (!use_port({puzzle, port}, outside)) continue;
      for (const Id other : puzzles_[puzzle].joined(class_in(puzzle), outside, port)) {
        meet(area_at(puzzles_.point({puzzle, other})));
      }
    }
  }
  space_.budget.spend(inside_.size() + border_.size());
  const Id least = std::ranges::min(inside_);
  for (const Id member : inside_) {
    flooded_[member] = {floods_, setting, least};
    visited_.insert(member);
  }
}

void ComponentGraph::load(Id node) {
  space_.load(configuration(node));
  classes_ = static_cast<Id>(nodes_[node][0] >> 32);
  for (int walker = 0; walker < game_.walkers(); ++walker) {
    game_.place(walker, areas_.first_cell(static_cast<Id>(nodes_[node][1 + walker])));
  }
}

Id ComponentGraph::save() {
  const std::size_t visited_before = visited_.size();
  const Setting setting = Word{classes_} << 32 | space_.save();
  key_[0] = setting;
  for (int walker = 0; walker < game_.walkers(); ++walker) {
    const Id area = areas_.of(space_.sites.cell(game_.position(walker)));
    if (flooded_[area].setting != setting) flood(setting, area);
    key_[1 + walker] = flooded_[area].least;
  }
  const StateStore::Entry node = nodes_.intern(key_);
  if (node.is_new) {
    bool is_novel = visited_.size() > visited_before || (classes_ & ~class_bits_seen_) != 0;
    class_bits_seen_ |= classes_;
    for (std::size_t word = 0; word < bits_seen_.size(); ++word) {
      is_novel |= (game_.row()[word] & ~bits_seen_[word]) != 0;
      bits_seen_[word] |= game_.row()[word];
    }
    const auto is_goal = [&](Word area) {
      return space_.task.goals.empty() || areas_.is_goal(static_cast<Id>(area));
    };
    const bool has_won = space_.is_complete(static_cast<Id>(setting)) &&
                         std::all_of(key_.begin() + 1, key_.end(), is_goal) && space_.wins();
    traits_.push_back((is_novel ? novel : 0) | (has_won ? won : 0));
    estimates_.push_back(cover_          ? cover_->steps_left()
                         : has_puzzles() ? 0
                                         : space_.pushes_left(static_cast<Id>(setting)));
  }
  return node.id;
}

void ComponentGraph::enter(Id node, int walker) {
  load(node);
  flood(nodes_[node][0], static_cast<Id>(nodes_[node][1 + walker]));
}

void ComponentGraph::list_steps(int walker) {
  const auto add_step = [&](Point from, Point to) {
    exits_.push_back({.from = from, .move = {.to = to, .walker = walker}});
  };
  // One side of a border is a single cell: the walker's, unless its component spreads.
  const bool spreads = is_passive(inside_[0]);
  for (const Id area : spreads ? border_ : inside_) {
    if (puzzles_.contain(area)) continue;
    const Point cell = areas_.first_cell(area);
    for (const Direction direction : directions) {
      const Point beside = neighbour(cell, direction);
      const Id other = area_at(beside);
      if (other == no_id || puzzles_.contain(other)) continue;
      if (!spreads) add_step(cell, beside);
      if (spreads && is_in_last_flood(other)) add_step(beside, cell);
    }
  }
}

void ComponentGraph::list_puzzle_exits() {
  ports_used_.clear();
  for (const Id area : inside_) {
    for (const Puzzles::Port port : puzzles_.ports(area)) {
      if (!use_port(port, environment(port.puzzle))) continue;
      const Id its_class = class_in(port.puzzle);
      const auto results =
          puzzles_[port.puzzle].results(its_class, environment(port.puzzle), port.spot);
      space_.budget.spend(results.size());
      for (const Puzzle::Result& result : results) {
        const Id end = area_at(puzzles_.point({port.puzzle, result.spot}));
        const bool changes_nothing = result.what == Puzzle::Result::What::arrives &&
                                     result.index == its_class && is_in_last_flood(end);
        if (result.what == Puzzle::Result::What::sees) {
          visited_.insert(end);
        } else if (!changes_nothing || !is_passive(end)) {
          exits_.push_back({.from = puzzles_.point(port), .port = port, .result = result});
        }
      }
    }
  }
}

void ComponentGraph::list_exits(Id node) {
  exits_.clear();
  for (int walker = 0; walker < game_.walkers(); ++walker) {
    enter(node, walker);
    if (game_.has_steps()) list_steps(walker);
    for (const Id area : inside_) {
      for (const Point from : areas_.cells_with_moves(area)) {
        game_.offer_other_moves(walker, from, [&](const Move& move) {
          exits_.push_back({.from = from, .move = move});
        });
      }
    }
    if (has_puzzles()) list_puzzle_exits();
  }
}

Id ComponentGraph::cross_puzzle(Id node, const Exit& exit) {
  const Id puzzle = exit.port.puzzle;
  if (exit.result.what == Puzzle::Result::What::is_confined) {
    for (const Puzzle::Entrance entrance : puzzles_[puzzle].entrances(exit.result)) {
      load(node);
      if (puzzles_.arrive(game_, puzzle, entrance)) return no_id;
    }
    return stranded;
  }
  classes_ = puzzles_.with_class(puzzle, classes_, exit.result.index);
  const Puzzle::Entrance entrance{exit.result.spot, puzzles_[puzzle].covered(exit.result.index)};
  return puzzles_.arrive(game_, puzzle, entrance) ? save() : no_id;
}

Id ComponentGraph::take(Id node, const Exit& exit) {
  space_.budget.spend();
  load(node);
  if (exit.enters_puzzle()) return cross_puzzle(node, exit);
  game_.place(exit.move.walker, exit.from);
  const Outcome outcome = game_.play(exit.move);
  if (outcome == Outcome::illegal) return no_id;
  const Id next = outcome == Outcome::endless ? stranded : save();
  for (const Point cell : trail_) visited_.insert(areas_.of(space_.sites.cell(cell)));
  return next;
}

std::span<const Id> ComponentGraph::successors(Id node) {
  successors_.clear();
  if (node == stranded) return {};
  list_exits(node);
  const auto takes_at_once = [&](const Exit& exit) {
    return !exit.enters_puzzle() && exit.move.how == Move::How::step &&
           manhattan(exit.from, exit.move.to) == 1 && eager_.has(area_at(exit.move.to)) &&
           !game_.has_block(exit.move.to);
  };
  if (!eager_.empty() && is_passive(inside_[0])) {
    if (const auto exit = std::ranges::find_if(exits_, takes_at_once); exit != exits_.end())
      exits_.assign(1, Exit(*exit));
  }
  for (const Exit& exit : exits_) {
    const Id next = take(node, exit);
    traits_[node] |= next == node ? may_stay : next == no_id && game_.was_fatal() ? may_die : 0;
    if (next == no_id || next == node) continue;
    if (successors_.empty() || successors_.back() != next) successors_.push_back(next);
  }
  return successors_;
}

/// Depth first, until it meets a node where a play can stay or get stuck, or closes a cycle.
bool ComponentGraph::is_doomed(Id node) {
  Vec<Id> stack(1, node, space_.budget);
  while (!game_.has_steps() && !stack.empty()) {
    const Id top = stack.back();
    if ((traits_[top] & doomed) != 0) {
      stack.pop_back();
    } else if ((traits_[top] & in_doubt) != 0) {
      traits_[top] ^= in_doubt | doomed;
    } else {
      const std::span<const Id> next = successors(top);
      traits_[top] |= in_doubt;
      const auto survives = [&](Id other) { return (traits_[other] & (lives | in_doubt)) != 0; };
      if ((traits_[top] & (lives | may_stay)) != 0 ||
          (next.empty() && (traits_[top] & may_die) == 0) || std::ranges::any_of(next, survives))
        break;
      stack.insert(stack.end(), next.begin(), next.end());
    }
  }
  for (const Id open : stack) {
    if ((traits_[open] & in_doubt) != 0) traits_[open] = (traits_[open] ^ in_doubt) | lives;
  }
  return stack.empty();
}

}  // namespace keyway::detail::general
