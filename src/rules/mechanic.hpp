#pragma once

// A mechanic is a struct of static hooks, which `Rules` calls on the cells that have its feature.
// It overrides those that it needs, and is listed in `All`, in rules/rules.hpp.
//
// Each hook gets the `Rules` as `game`, a template parameter, because one statement of the rules
// serves both the public `State` and the general engine's packed states.

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "keyway/play.hpp"
#include "rules/site.hpp"

namespace keyway::detail {

/// The sets of cells in a state, named as in `State`.
enum class Mark : std::uint8_t { taken, touched, opened, broken, used };

struct Step {
  Point from{};
  Point to{};
  Move::How how = Move::How::step;
  bool forced = false;
  const Jump* jump = nullptr;

  [[nodiscard]] Point offset() const { return {to.x - from.x, to.y - from.y}; }
  [[nodiscard]] bool is_walk() const { return how == Move::How::step; }
  [[nodiscard]] bool is_diagonal() const { return is_walk() && from.x != to.x && from.y != to.y; }
};

enum class Outcome : std::uint8_t { illegal, at_rest, endless };

/// What `x`, `y`, `dx` and `dy` are in a game's own rules.
struct Frame {
  Point here{};
  Point by{};
};

/// What judging a step has settled, so that making it need not judge a state that has changed.
struct StepPlan {
  void add(const Code& effect, const Frame& frame) {
    if (!effect.constant) effects.emplace_back(&effect, frame);
  }

  Point push{};       ///< The offset by which a block is pushed.
  Point block_end{};  ///< Where it stops.
  std::vector<std::pair<const Code*, Frame>> effects{};
  std::optional<Point> then{};

  // For saying why a move was illegal.
  Features refuser = 0;        ///< The mechanic; 0 for rock.
  const Code* last = nullptr;  ///< That was run.
};

/// When a mechanic lets a walker step in and out of its cell with no effect. Searches flood over
/// such cells in place of trying each step.
enum class Passive : std::uint8_t {
  no,
  always,
  for_good,  ///< While `is_passive` holds, and that lasts once it does.
  for_now,   ///< While `is_passive` holds.
};

template <class Self>
struct Mechanic {
  static constexpr Passive passive = Passive::no;
  static bool is_passive(const auto& /*game*/, Point /*cell*/, const Site& /*site*/) {
    return false;
  }

  /// Whether the cell is solid now. The next three follow from it unless they are overridden.
  static bool obstructs(const auto& /*game*/, Point /*cell*/, const Site& /*site*/) {
    return false;
  }
  static bool allows_entering(const auto& game, const Step& step, const Site& site) {
    return !Self::obstructs(game, step.to, site);
  }
  static bool is_clear_corner(const auto& game, Point cell, const Site& site) {
    return !Self::obstructs(game, cell, site);
  }
  static bool takes_block(const auto& game, Point cell, const Site& site) {
    return !Self::obstructs(game, cell, site);
  }

  /// What `solid(...)` says in a game's own rules.
  static bool is_solid(const auto& game, Point cell, const Site& site) {
    return Self::obstructs(game, cell, site);
  }
  static bool allows_leaving(const auto& /*game*/, const Step& /*step*/, const Site& /*site*/) {
    return true;
  }
  /// Entering is allowed, but makes the whole move illegal.
  static constexpr bool is_fatal = false;

  // The walker has moved by the time of these two.
  static void enter(auto& /*game*/, const Step& /*step*/, const Site& /*site*/) {}
  static void leave(auto& /*game*/, const Step& /*step*/, const Site& /*site*/) {}
  /// The step that arriving by `step` forces, if the mechanic `forces` any.
  static constexpr bool forces = false;
  static std::optional<Step> force(const auto& /*game*/, const Step& /*step*/,
                                   const Site& /*site*/) {
    return std::nullopt;
  }

  /// A block that arrives slides on, unless the cell is obstructed.
  static constexpr bool slides_blocks = false;
  static void receive_block(auto& /*game*/, Point /*cell*/, const Site& /*site*/) {}

  /// The sort of move that the mechanic adds, if any. `offer` names each that is worth trying from
  /// a cell, and `play` makes one.
  static constexpr std::optional<Move::How> how = std::nullopt;
  static void offer(const auto& /*game*/, Point /*cell*/, const Site& /*site*/,
                    const auto& /*add*/) {}
  static Outcome play(auto& /*game*/, const Move& /*move*/, const Site& /*site*/) {
    return Outcome::illegal;
  }

  /// A walker begins a play on the cell.
  static void begin(auto& /*game*/, Point /*cell*/, const Site& /*site*/) {}
  // These three are called on a level with the feature, wherever the walkers are.
  /// Works out the parts of a state that follow from the rest.
  static void derive(auto& /*game*/) {}
  static void end_move(auto& /*game*/) {}
  static bool is_goal_met(const auto& /*game*/) { return true; }
};

}  // namespace keyway::detail
