#include "solver/recorded_play.hpp"

#include <bit>

#include "base/concat.hpp"
#include "model/kind_names.hpp"
#include "model/roles.hpp"
#include "rules/replay.hpp"

namespace keyway::detail {
namespace {

/// What made the game refuse its last move.
std::string refusal_of(const Referee& game, const Move& move) {
  const StepPlan& plan = game.plan;
  if ((plan.refuser & (feature::cell_rules | feature::own_moves | feature::turns)) != 0 &&
      plan.last != nullptr) {
    const Expression& rule = *plan.last->source;
    return concat('`', rule.text, '`',
                  rule.line > 0 ? concat(" (", rule.file, ':', rule.line, ')') : "");
  }
  if ((plan.refuser & feature::any_role) != 0)
    return concat("the ", look_of(static_cast<Role>(std::countr_zero(plan.refuser))).name);
  constexpr std::array<std::pair<Features, std::string_view>, 5> others{
      {{feature::walls, "the wall"},
       {feature::doors, "the door"},
       {feature::one_ways, "the one-way cell"},
       {feature::diagonals, "a corner"},
       {feature::jumps, "the lack of the jump's item"}}};
  const auto other =
      std::ranges::find(others, plan.refuser, [](auto entry) { return entry.first; });
  return std::string(other != others.end()    ? other->second
                     : game.contains(move.to) ? "rock"
                                              : "the edge of the level");
}

std::string text_of(const Choice& choice) {
  if (!choice.by) return concat('`', choice.name, '`');
  const std::string way = manhattan({}, *choice.by) == 1 ? std::string(heading({}, *choice.by))
                                                         : concat("by ", *choice.by);
  return choice.name.empty() ? way : concat('`', choice.name, "` ", way);
}

/// Makes the first legal move that fits a choice, or else says in `unmet` why there is none.
std::optional<Move> make(const Task& task, const Choice& choice, State& state, Unmet& unmet) {
  Record record;
  std::vector<Move> moves;
  if (const Referee game(task.data(), state, record);
      choice.walker >= 0 && choice.walker < game.walkers()) {
    const Point from = game.position(choice.walker);
    game.offer_moves(choice.walker, from, [&](const Move& move) {
      const bool is_named = choice.name.empty()
                                ? move.how == Move::How::step || move.how == Move::How::own
                                : choice.name == move_name(task.level, move);
      if (is_named && (!choice.by || move.to == shifted(from, *choice.by))) moves.push_back(move);
    });
  }
  std::vector<std::string> refusals;
  for (const Move& move : moves) {
    State after = state;
    Referee game(task.data(), after, record);
    const Outcome outcome = game.play(move);
    if (outcome != Outcome::illegal) {
      state = std::move(after);
      state.stranded = outcome == Outcome::endless;
      return move;
    }
    if (std::ranges::count(refusals, refusal_of(game, move)) == 0)
      refusals.push_back(refusal_of(game, move));
  }
  unmet.text = text_of(choice);
  unmet.refusal = moves.empty() ? "the rules, which have no such move there"
                                : joined(refusals, " and ", std::identity());
  return std::nullopt;
}

}  // namespace

void write_play(const Task& task, Point start, std::span<const Move> choices, Finding& finding) {
  Playback play = play_moves({task.data()}, task.state_at(start), choices);
  if (!play.legal) return;
  finding.path = std::move(play.record.path);
  finding.events = std::move(play.record.events);
  finding.walkers = std::move(play.walkers);
  finding.choices = std::move(play.moves);
  finding.choice_steps = std::move(play.move_steps);
  finding.fatal_step = static_cast<std::int64_t>(play.last_move);
  finding.endless = play.state.stranded;
  finding.at = finding.path.back();
}

std::optional<Finding> test_recorded_play(const Task& task, std::span<const Choice> play,
                                          Budget& budget) {
  State state = play_moves({task.data()}, task.state_at(task.starts[0]), {}).state;
  Unmet unmet{.key = Unmet::Key::play};
  std::vector<Move> made;
  while (!meets(task.data(), goal_of(task), state)) {
    budget.spend(16);
    const std::optional<Move> move = made.size() < play.size() && !state.stranded
                                         ? make(task, play[made.size()], state, unmet)
                                         : std::nullopt;
    if (!move) {
      unmet.legal_moves = std::ssize(made);
      Finding finding{.type = Finding::Type::expectation, .unmet = unmet};
      write_play(task, task.starts[0], made, finding);
      return finding;
    }
    made.push_back(*move);
  }
  return std::nullopt;
}

}  // namespace keyway::detail
