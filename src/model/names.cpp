#include "keyway/names.hpp"

#include <cstddef>

#include "keyway/check.hpp"
#include "keyway/play.hpp"
#include "keyway/repair.hpp"
#include "keyway/route.hpp"
#include "model/roles.hpp"

namespace keyway {
namespace detail {

/// The names of an enum's values, in order and separated by spaces.
template <class Enum>
constexpr std::string_view enum_names{};

}  // namespace detail

template <class Enum>
requires std::is_enum_v<Enum> std::string_view name_of(Enum value) {
  std::string_view rest = detail::enum_names<Enum>;
  for (auto skipped = static_cast<std::size_t>(value); skipped > 0; --skipped) {
    const std::size_t space = rest.find(' ');
    if (space == std::string_view::npos) return {};
    rest.remove_prefix(space + 1);
  }
  return rest.substr(0, rest.find(' '));
}

// clang-format off
#define KEYWAY_NAMES(Enum, words) \
  template <> constexpr std::string_view detail::enum_names<Enum> = words; \
  template std::string_view name_of(Enum)

KEYWAY_NAMES(Direction, "north east south west");
KEYWAY_NAMES(Terrain, "floor wall rock");
KEYWAY_NAMES(Pickup, "enter touch");
KEYWAY_NAMES(Diagonals, "never no-corners one-corner always");
KEYWAY_NAMES(FlagAction, "toggle on off");
KEYWAY_NAMES(Collect, "none keys loot all");
KEYWAY_NAMES(Minimize, "steps breaks cost moves pushes");
KEYWAY_NAMES(Limit, "none time memory work cancelled");
KEYWAY_NAMES(Status, "found impossible unknown invalid");
KEYWAY_NAMES(Move::How, "step link jump lever wait own");
KEYWAY_NAMES(Event::What, "pick-up loot open break link jump switch push fill crumble count state block");
KEYWAY_NAMES(Thing::What, "loot item exit target");
KEYWAY_NAMES(Cause::Why, "cut-off walled locked undecided blocked");
KEYWAY_NAMES(Reach::Status, "complete unknown invalid");
KEYWAY_NAMES(Check::Status, "ok unsolvable softlock unknown invalid unmet winnable");
KEYWAY_NAMES(Check::Proved, "nothing winnable sound");
KEYWAY_NAMES(Finding::Severity, "error warning");
KEYWAY_NAMES(Finding::Type, "unsolvable softlock unreached door-without-key key-without-door skippable-door gate-never-opens unused-switch expectation");
KEYWAY_NAMES(Unmet::Key, "required order steps never play");
KEYWAY_NAMES(Edit::What, "add-item remove-door remove-oneway remove dig");
KEYWAY_NAMES(Repairs::Status, "ok repaired none unknown invalid");
// clang-format on

template <>
std::string_view name_of(Role value) {
  return is_known(value) ? info_of(value).name : "";
}

}  // namespace keyway
