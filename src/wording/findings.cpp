#include "keyway/describe.hpp"

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "base/concat.hpp"
#include "wording/wording.hpp"

namespace keyway {
namespace {

using detail::concat;
using detail::counted;
using Why = Cause::Why;

constexpr std::string_view no_moves = "out of reach: no sequence of moves leads there";

std::string limit_phrase(Limit limit) {
  if (limit == Limit::cancelled) return "the search was cancelled first";
  return limit == Limit::none ? "a limit was hit first"
                              : concat("the ", name_of(limit), " limit was hit first");
}

class Describer : detail::Nouns {
 public:
  /// `mid_play` words causes as they stand after a softlock's fatal step.
  Describer(const Level& level, const DescribeOptions& options, bool mid_play)
      : Nouns(level, options), mid_play_(mid_play) {}

  [[nodiscard]] std::string out_of_reach(const Thing& thing, const Cause& cause) const {
    const std::string subject = name(thing);
    switch (cause.why) {
      case Why::cut_off:
        return concat(subject, " is cut off: ", cut_off_reason(thing));
      case Why::walled:
        return concat(subject, " is walled in: the way there takes at least ",
                      counted(cause.needed, "break"), " and ", stock(cause.available), ", so it ",
                      shortfall(cause));
      case Why::locked:
        if (cause.kind == break_kind && cause.needed > 0) {
          return concat(subject, " is behind ", behind_walls(cause));
        }
        if (cause.door) return concat(subject, " is behind ", behind_door(cause));
        [[fallthrough]];
      case Why::blocked:
        if (thing.what == Thing::What::target) return bare_target(thing, cause);
        if (cause.obstacle) return concat(subject, " is ", obstruction(thing, cause));
        if (cause.needed == 0) return concat(subject, " is ", no_moves);
        return concat(subject, " is a jump away, and no play gets there with ", item(cause.kind));
      case Why::undecided:
        break;
    }
    return concat(subject, " is undecided: ", limit_phrase(options_.limit));
  }

  [[nodiscard]] std::string describe(const Finding& finding) const {
    switch (finding.type) {
      case Finding::Type::unsolvable:
        return finding.cause.why == Why::undecided ? "no play meets the goal" : lost(finding);
      case Finding::Type::softlock:
        return softlock(finding);
      case Finding::Type::unreached:
        return out_of_reach(finding.thing, finding.cause);
      case Finding::Type::door_without_key:
        return concat(door(finding.at, finding.kind), " has no ", key_for(finding.at, finding.kind),
                      " anywhere in the level");
      case Finding::Type::key_without_door:
        return concat(item(finding.kind), " at ", place(finding.at), " opens no door");
      case Finding::Type::gate_never_opens:
        return concat("the ", fixture(Role::gate, finding.at), flag_aside(finding.flag),
                      " is shut, and nothing opens it");
      case Finding::Type::unused_switch:
        return concat("the ", fixture(finding.role, finding.at), flag_aside(finding.flag),
                      " drives no gate");
      case Finding::Type::expectation:
        return unmet(finding);
      case Finding::Type::skippable_door:
        break;
    }
    return concat(door(finding.at, finding.kind),
                  " can be skipped: ", finding.whole_goal ? "the goal" : name(finding.thing),
                  " needs it without breaks, but not with them");
  }

 private:
  [[nodiscard]] std::string unmet(const Finding& finding) const {
    const Unmet& unmet = finding.unmet;
    const std::int64_t steps = std::ssize(finding.path) - 1 -
                               (finding.walkers.empty() ? 0 : std::ranges::max(finding.walkers));
    const std::string play = concat("a play of ", counted(steps, "step"));
    switch (unmet.key) {
      case Unmet::Key::required:
        return unmet.kind
                   ? concat(item(*unmet.kind), " is required, but ", play, " wins without it")
                   : concat(place(finding.at), " is required, but ", play,
                            " wins without passing it");
      case Unmet::Key::order:
        return concat(item(unmet.earlier), " should come first, but ", play, " picks up ",
                      item(unmet.kind.value()), " without it");
      case Unmet::Key::steps:
        return concat(
            "winning should take from ", unmet.steps.first, " to ",
            counted(unmet.steps.second, "step"), ", but ",
            steps >= 0 && steps < unmet.steps.first
                ? play + " wins"
                : concat("it takes more",
                         steps < 0 ? "" : concat(": the shortest play found has ", steps)));
      case Unmet::Key::never:
        return concat('`', unmet.text, "` should never hold, but it does at ", place(finding.at),
                      steps == 0 ? ", at the start" : ", after " + play);
      case Unmet::Key::play:
        break;
    }
    if (unmet.refusal.empty())
      return concat("the recorded play is legal, but it ends at ", place(finding.at),
                    " and does not win");
    return concat("move ", unmet.legal_moves + 1, " of the recorded play, ", unmet.text, " at ",
                  place(finding.at), ", is refused by ", unmet.refusal);
  }

  /// "key", or which one if the door at `at` takes several kinds.
  [[nodiscard]] std::string key_for(Point at, Kind kind) const {
    return detail::is_plain(level_.lock(at)) ? "key" : detail::key_text(level_, kind);
  }
  /// For keys whose door has just been named.
  [[nodiscard]] static std::string key_noun(Kind kind, bool several) {
    return concat(kind == break_kind ? "break item" : "key", several ? "s" : "");
  }

  [[nodiscard]] std::string name(const Thing& thing) const {
    if (thing.what == Thing::What::item) {
      return concat(item(thing.kind), " at ", place(thing.at));
    }
    if (thing.what == Thing::What::target) return "the " + fixture(Role::target, thing.at);
    const bool is_exit = std::ranges::binary_search(level_.exits(), thing.at);
    const std::string own = label(thing.at);
    return concat(thing.what == Thing::What::loot ? "the loot"
                  : is_exit                       ? "the exit"
                                                  : "the goal",
                  own.empty() ? "" : concat(" \"", own, '"'), " at ", place(thing.at));
  }

  [[nodiscard]] std::string_view cut_off_reason(const Thing& thing) const {
    if (level_.terrain(thing.at) == Terrain::rock) return "it is in rock";
    if (mid_play_) return "no way leads back to it";
    return level_.one_ways().empty() ? "rock bars every way to it"
                                     : "rock or one-way cells bar every way to it";
  }

  /// "none can be had", "only 2 are left".
  [[nodiscard]] std::string stock(std::int64_t available) const {
    const std::string amount = available == 0 ? "none" : concat("only ", available);
    return concat(amount, !mid_play_ ? " can be had" : available > 1 ? " are left" : " is left");
  }

  /// "needs 2 more breaks", "is one key short".
  [[nodiscard]] static std::string shortfall(const Cause& cause) {
    const std::int64_t lack = cause.needed - cause.available;
    if (cause.kind == break_kind)
      return concat("needs ", lack, " more break", lack == 1 ? "" : "s");
    return lack == 1 ? "is one key short" : concat("is ", lack, " keys short");
  }

  /// "4,7", "1,2 and 3,4", "1,2, 3,4, 5,6, 7,8 and 9 more places".
  [[nodiscard]] std::string key_places(const Cause& cause) const {
    return detail::listed(
        cause.keys, SIZE_MAX, " and ", [&](Point cell) { return place(cell); }, "place",
        cause.more_keys);
  }

  /// Why the first key is out of reach.
  [[nodiscard]] std::string key_trouble(const Cause& cause) const {
    if (cause.key_why == Why::cut_off) return mid_play_ ? "with no way back to it" : "cut off";
    if (cause.key_why == Why::walled) return "walled in";
    if (!cause.key_door) return "behind walls";
    if (cause.key_door->kind != cause.kind) {
      return "behind " + door(cause.key_door->at, cause.key_door->kind);
    }
    return concat(cause.key_door->at == cause.keys.front() ? "on" : "behind", " its own door at ",
                  place(cause.key_door->at));
  }

  /// Where the keys lie that no play gets to. Assumes that there are some.
  [[nodiscard]] std::string missing_keys(const Cause& cause) const {
    const bool others = cause.available > 0;
    if (cause.keys.size() == 1) {
      return concat(others ? "the other " : "the only ", key_noun(cause.kind, false),
                    mid_play_ && !others ? " left" : "", " is at ", place(cause.keys.front()), ", ",
                    key_trouble(cause));
    }
    return concat(others ? "the other " : "the ", key_noun(cause.kind, true),
                  " are out of reach at ", key_places(cause), ", the first ", key_trouble(cause));
  }

  /// Where the keys lie that some play gets to, if any do.
  [[nodiscard]] std::string found_keys(const Cause& cause) const {
    if (cause.keys.empty()) return "";
    const bool several = cause.keys.size() > 1;
    return concat("; the ", key_noun(cause.kind, several), several ? " are at " : " is at ",
                  key_places(cause));
  }

  [[nodiscard]] std::string too_few(const Cause& cause, const std::string& amount) const {
    return concat("the way there takes at least ", amount, " and ", stock(cause.available),
                  ", so it ", shortfall(cause),
                  cause.keys.empty() ? "" : "; " + missing_keys(cause));
  }

  [[nodiscard]] std::string behind_door(const Cause& cause) const {
    const std::string lock =
        cause.door ? door(cause.door->at, cause.kind) : "a door that needs " + item(cause.kind);
    if (cause.available >= cause.needed) {
      const bool spent = level_.kinds()[cause.kind].spent;
      return concat(lock, ": no play comes to it with ",
                    cause.door && cause.door->count > 1 ? "enough keys" : "its key",
                    spent ? " unspent" : "", found_keys(cause));
    }
    if (cause.needed > 1) {
      return concat(lock, ": ",
                    too_few(cause, concat(cause.needed, ' ', key_noun(cause.kind, true))));
    }
    if (!cause.keys.empty()) return concat(lock, ": ", missing_keys(cause));
    return concat(lock, mid_play_ ? ": no " : ": the level has no ",
                  cause.door ? key_for(cause.door->at, cause.kind) : "key",
                  mid_play_ ? " is left for it" : " for it");
  }

  [[nodiscard]] std::string behind_walls(const Cause& cause) const {
    if (cause.available < cause.needed) {
      return "walls: " + too_few(cause, counted(cause.needed, "break"));
    }
    return concat(counted(cause.needed, "wall"),
                  cause.door ? " and " + door(cause.door->at, cause.door->kind) : "",
                  ": no play gets that far with a break to spare", found_keys(cause));
  }

  [[nodiscard]] std::string lost(const Finding& finding) const {
    if (!finding.whole_goal) return out_of_reach(finding.thing, finding.cause);
    if (finding.cause.why == Why::blocked && !level_.cells_with(Role::target).empty()) {
      return "no play meets the goal with a block on every target" +
             stuck_block(finding.thing, finding.cause);
    }
    const bool only_walkers =
        level_.starts().size() > 1 && level_.items().empty() && level_.loot().empty();
    std::string text = only_walkers || !finding.walkers.empty()
                           ? "no play meets the goal with every walker"
                           : "each part of the goal can be reached, but no one play gets them all";
    const Cause& cause = finding.cause;
    if (cause.needed <= cause.available) return text;
    if (cause.kind == break_kind) return concat(text, ": it ", shortfall(cause));
    return concat(text, ": it needs ", cause.needed - cause.available, " more of ",
                  item(cause.kind));
  }

  [[nodiscard]] std::string softlock(const Finding& finding) const {
    const std::string move = finding.path.size() < 2
                                 ? "the step to " + place(finding.at)
                                 : detail::describe_fatal_move(level_, finding, options_);
    if (finding.endless) return move + " strands the player, who never comes to rest";
    return concat(move, " strands the player",
                  finding.cause.why == Why::undecided ? "" : ". After it, " + lost(finding));
  }

  [[nodiscard]] std::string bare_target(const Thing& target, const Cause& cause) const {
    const auto blocks = std::ssize(level_.cells_with(Role::block));
    const auto targets = std::ssize(level_.cells_with(Role::target));
    if (blocks < targets) {
      return concat("there are too few blocks: ", blocks, " for ", counted(targets, "target"));
    }
    return concat("no block can be pushed to ", name(target), stuck_block(target, cause));
  }

  [[nodiscard]] std::string stuck_block(const Thing& target, const Cause& cause) const {
    if (!cause.obstacle) return {};
    if (cause.obstacle->role != Role::block) return ", which is " + obstruction(target, cause);
    return concat(": the ", fixture(Role::block, cause.obstacle->at), " is stuck for good");
  }

  /// Why an obstacle stops every play.
  [[nodiscard]] std::string obstruction(const Thing& thing, const Cause& cause) const {
    const auto [at, role] = *cause.obstacle;
    if (!role) return concat("past the forced link at ", place(at), ", which no play can avoid");
    const std::string obstacle = "the " + fixture(*role, at);
    if (role == Role::gate) return concat("behind ", obstacle, ": ", gate_trouble(at, cause));
    const RoleRow& row = info_of(*role);
    if (at == thing.at && !row.on_it.empty()) return std::string(row.on_it);
    if (role == Role::pit && mid_play_)
      return concat("beyond ", obstacle, ", which no block is left to fill");
    return std::string(row.past_it).replace(row.past_it.find("{}"), 2, obstacle);
  }

  [[nodiscard]] bool begins_open(Point gate) const {
    return std::ranges::all_of(level_.fixtures(gate), [&](const Fixture& each) {
      return each.role != Role::gate || level_.flags()[each.flag].on == each.open;
    });
  }

  [[nodiscard]] std::string gate_trouble(Point gate, const Cause& cause) const {
    if (!cause.control || !cause.control->role) {
      if (mid_play_) return "nothing can open it now";
      return begins_open(gate) ? "it shuts before the player gets there, and nothing opens it again"
                               : "nothing opens it";
    }
    const std::string control = "its " + fixture(*cause.control->role, cause.control->at);
    if (cause.control_reached) return concat("no play uses ", control, " and then gets through");
    if (cause.control->role == Role::plate) {
      return concat(control, level_.cells_with(Role::block).empty()
                                 ? " must be held down, and there is no block"
                                 : " is out of every block's reach");
    }
    for (const Fixture& lever : level_.fixtures(cause.control->at)) {
      if (lever.lock.empty()) continue;
      return concat(control, " needs ", detail::lock_text(level_, lever.lock),
                    ", and no play gets there with that");
    }
    return control + " is out of reach";
  }

  /// ` ("red")`, if the flag has a name of its own.
  [[nodiscard]] std::string flag_aside(Flag flag) const {
    const std::string text = detail::flag_text(level_, flag);
    return text.empty() ? "" : concat(" (flag \"", text, "\")");
  }

  bool mid_play_;
};

}  // namespace

std::string describe(const Level& level, const Unreached& unreached,
                     const DescribeOptions& options) {
  return Describer(level, options, false).out_of_reach(unreached.thing, unreached.cause);
}

std::string describe(const Level& level, const Finding& finding, const DescribeOptions& options) {
  return Describer(level, options, finding.type == Finding::Type::softlock).describe(finding);
}

}  // namespace keyway
