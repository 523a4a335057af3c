#include "keyway/names.hpp"

#include <cstddef>

#include "keyway/check.hpp"
#include "keyway/play.hpp"
#include "keyway/route.hpp"
#include "model/roles.hpp"

namespace keyway {
namespace {

/// The names of each enum's values, in order and parted by spaces.
template <class Enum>
constexpr std::string_view names{};

// clang-format off
template <> constexpr std::string_view names<Direction> = "north east south west";
template <> constexpr std::string_view names<Terrain> = "floor wall rock";
template <> constexpr std::string_view names<Pickup> = "enter touch";
template <> constexpr std::string_view names<Diagonals> = "never no-corners one-corner always";
template <> constexpr std::string_view names<FlagAction> = "toggle on off";
template <> constexpr std::string_view names<Collect> = "none keys loot all";
template <> constexpr std::string_view names<Minimize> = "steps breaks cost moves pushes";
template <> constexpr std::string_view names<Limit> = "none time memory work cancelled";
template <> constexpr std::string_view names<Status> = "found impossible unknown invalid";
template <> constexpr std::string_view names<Move::How> = "step link jump lever wait own";
template <> constexpr std::string_view names<Event::What> = "pick-up loot open break link jump switch push fill crumble count state block";
template <> constexpr std::string_view names<Thing::What> = "loot item exit target";
template <> constexpr std::string_view names<Cause::Why> = "cut-off walled locked undecided blocked";
template <> constexpr std::string_view names<Reach::Status> = "complete unknown invalid";
template <> constexpr std::string_view names<Check::Status> = "ok unsolvable softlock unknown invalid unmet winnable";
template <> constexpr std::string_view names<Check::Proved> = "nothing winnable sound";
template <> constexpr std::string_view names<Finding::Severity> = "error warning";
template <> constexpr std::string_view names<Finding::Type> = "unsolvable softlock unreached door-without-key key-without-door skippable-door gate-never-opens unused-switch expectation";
template <> constexpr std::string_view names<Unmet::Key> = "required order steps never play";
// clang-format on

}  // namespace

template <class Enum>
requires std::is_enum_v<Enum> std::string_view name_of(Enum value) {
  std::string_view rest = names<Enum>;
  for (auto skipped = static_cast<std::size_t>(value); skipped > 0; --skipped) {
    const std::size_t space = rest.find(' ');
    if (space == std::string_view::npos) return {};
    rest.remove_prefix(space + 1);
  }
  return rest.substr(0, rest.find(' '));
}

template <>
std::string_view name_of(Role value) {
  return is_known(value) ? info_of(value).name : "";
}

template std::string_view name_of(Direction);
template std::string_view name_of(Terrain);
template std::string_view name_of(Pickup);
template std::string_view name_of(Diagonals);
template std::string_view name_of(FlagAction);
template std::string_view name_of(Collect);
template std::string_view name_of(Minimize);
template std::string_view name_of(Limit);
template std::string_view name_of(Status);
template std::string_view name_of(Move::How);
template std::string_view name_of(Event::What);
template std::string_view name_of(Thing::What);
template std::string_view name_of(Cause::Why);
template std::string_view name_of(Reach::Status);
template std::string_view name_of(Check::Status);
template std::string_view name_of(Check::Proved);
template std::string_view name_of(Finding::Severity);
template std::string_view name_of(Finding::Type);
template std::string_view name_of(Unmet::Key);

}  // namespace keyway
