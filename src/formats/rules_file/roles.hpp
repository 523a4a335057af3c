#pragma once

// The roles that a rules file can give: one row each.

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "keyway/mechanics.hpp"

namespace keyway::formats {

/// The roles that are not fixtures. Those that are, such as ice, are the public `Role`.
enum class BaseRole : std::uint8_t {
  floor,
  rock,
  wall,
  item,
  door,
  loot,
  oneway,
  link,
  start,
  exit,
  ignore,
  undecided,  ///< Ignored, with a doubt.
};

/// A role of either sort.
class AnyRole {
 public:
  constexpr AnyRole(BaseRole role) : index_(static_cast<int>(role)) {}
  constexpr AnyRole(Role role) : index_(first_fixture + static_cast<int>(role)) {}

  [[nodiscard]] constexpr std::uint64_t bit() const { return std::uint64_t{1} << index_; }
  [[nodiscard]] constexpr std::optional<Role> fixture() const {
    if (index_ < first_fixture) return std::nullopt;
    return static_cast<Role>(index_ - first_fixture);
  }
  friend constexpr bool operator==(AnyRole, AnyRole) = default;

 private:
  static constexpr int first_fixture = 16;
  int index_;
};

class Roles {
 public:
  constexpr Roles() = default;
  constexpr Roles(std::initializer_list<AnyRole> roles) {
    for (const AnyRole role : roles) add(role);
  }
  constexpr void add(AnyRole role) { bits_ |= role.bit(); }
  constexpr void remove(AnyRole role) { bits_ &= ~role.bit(); }
  [[nodiscard]] constexpr bool has(AnyRole role) const { return (bits_ & role.bit()) != 0; }
  [[nodiscard]] constexpr bool any_of(Roles others) const { return (bits_ & others.bits_) != 0; }
  [[nodiscard]] constexpr Terrain terrain() const {
    if (has(BaseRole::rock)) return Terrain::rock;
    return has(BaseRole::wall) ? Terrain::wall : Terrain::floor;
  }
  friend constexpr bool operator==(Roles, Roles) = default;
  friend constexpr Roles operator|(Roles a, Roles b) {
    a.bits_ |= b.bits_;
    return a;
  }

 private:
  std::uint64_t bits_ = 0;
};

/// Which cells a role takes, where a thing is larger than one.
enum class Extent : std::uint8_t {
  none,
  ground,  ///< All that it covers, as part of the ground.
  wide,    ///< All that it covers, as one thing.
  centre,
};

struct RoleRow {
  AnyRole role;
  std::string_view word;
  Extent extent;
  std::string_view keys{};   ///< The keys of its own that a rule may have.
  std::string_view clues{};  ///< Words in a designer's names, and symbols, that suggest it.
  Roles with{};  ///< What a fixture may be listed with, besides floor. One row of a pair will do.
};

/// What may lie on a fixture that is walked over.
inline constexpr Roles things_on_top{BaseRole::start, BaseRole::exit, BaseRole::item,
                                     BaseRole::loot, BaseRole::link};
inline constexpr Roles floor_marks{Role::floor_switch, Role::plate, Role::target};

/// Where a name has clues to several roles, the earliest row wins: a `GoldKey` is an item.
inline constexpr auto role_table = std::to_array<RoleRow>({
    // clang-format off
    {BaseRole::item, "item", Extent::centre, "item count touch opens", "key keycard 🔑 🗝"},
    {Role::lever, "lever", Extent::centre, "flag action opens item count needs", "lever crank valve", {BaseRole::rock, BaseRole::wall}},
    {Role::plate, "plate", Extent::ground, "flag opens", "plate pressure", things_on_top},
    {Role::floor_switch, "switch", Extent::centre, "flag action opens", "switch button trigger", things_on_top},
    {Role::gate, "gate", Extent::ground, "flag open else", "gate portcullis shutter drawbridge", {BaseRole::exit}},
    {BaseRole::door, "door", Extent::wide, "item count needs join else", "door lock 🚪"},
    {BaseRole::link, "link", Extent::centre, "to both forced", "teleport teleporter portal warp trapdoor stair ladder"},
    {BaseRole::exit, "exit", Extent::wide, "", "exit goal finish end 🏁"},
    {BaseRole::start, "start", Extent::centre, "", "player start spawn spawnpoint playerstart hero"},
    {BaseRole::loot, "loot", Extent::centre, "", "coin gem gold treasure chest loot diamond collectible 💎 💰"},
    {Role::block, "block", Extent::centre, "", "push pushable pushblock movable moveable boulder 📦", {Role::ice, Role::plate, Role::target}},
    {BaseRole::wall, "wall", Extent::ground, "", "breakable cracked destructible"},
    {BaseRole::rock, "rock", Extent::ground, "", "wall solid collision collide collider collidable blocked blocking obstacle boundary boundarie barrier █ ▓ ■ 🧱"},
    {Role::conveyor, "conveyor", Extent::ground, "direction", "conveyor belt ⇑ ⇒ ⇓ ⇐", things_on_top | floor_marks},
    {BaseRole::oneway, "oneway", Extent::wide, "direction", "oneway arrow ledge ↑ → ↓ ←"},
    {Role::ice, "ice", Extent::ground, "", "ice icy slippery ❄ 🧊", things_on_top | floor_marks},
    {Role::crumble, "crumble", Extent::ground, "", "crumble crumbling collapsing fragile", things_on_top | floor_marks},
    {Role::hazard, "hazard", Extent::ground, "", "hazard lava spike trap acid deadly death kill 🔥 ☠ 💀"},
    {Role::pit, "pit", Extent::ground, "", "pit hole 🕳"},
    {Role::target, "target", Extent::centre, "", "target 🎯", things_on_top | floor_marks},
    {BaseRole::floor, "floor", Extent::none, "", "floor ground path road grass walkable"},
    {BaseRole::ignore, "ignore", Extent::none, "opens", "deco decor decoration background shadow light sound music"},
    {BaseRole::undecided, "undecided", Extent::none},
    // clang-format on
});

/// Whether `word` is in a list such as "flag action".
constexpr bool is_listed(std::string_view word, std::string_view list) {
  while (!list.empty()) {
    const std::string_view next = list.substr(0, list.find(' '));
    if (next == word) return true;
    list.remove_prefix(next.size() < list.size() ? next.size() + 1 : next.size());
  }
  return false;
}

template <class Test>
constexpr Roles roles_where(Test test) {
  Roles roles;
  for (const RoleRow& row : role_table) {
    if (test(row)) roles.add(row.role);
  }
  return roles;
}
constexpr Roles roles_with(Extent extent) {
  return roles_where([&](const RoleRow& row) { return row.extent == extent; });
}
constexpr Roles roles_with_key(std::string_view key) {
  return roles_where([&](const RoleRow& row) { return is_listed(key, row.keys); });
}

inline constexpr Roles fixture_roles =
    roles_where([](const RoleRow& row) { return row.role.fixture().has_value(); });
inline constexpr Roles ground_roles = roles_with(Extent::ground);
inline constexpr Roles wide_roles = roles_with(Extent::wide);
inline constexpr Roles point_roles = roles_with(Extent::centre);
inline constexpr Roles locked_roles = roles_with_key("needs");
inline constexpr Roles flag_roles = roles_with_key("flag");
inline constexpr Roles directed_roles = roles_with_key("direction");

constexpr bool more_than_terrain(Roles roles) { return roles.any_of(wide_roles | point_roles); }

}  // namespace keyway::formats
