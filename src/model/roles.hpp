#pragma once

// Every role that a cell can have, one row each: its words in a rules file and in messages, its
// share of the state, and its look. What a role does in a play is in rules/mechanics.

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "keyway/mechanics.hpp"
#include "model/looks.hpp"

namespace keyway {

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

  [[nodiscard]] constexpr std::size_t index() const { return static_cast<std::size_t>(index_); }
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

/// What a fixture is once its cell is in `State::used`.
enum class AfterUse : std::uint8_t { never_used, free, gone, rock };

enum class FlagUse : std::uint8_t { none, drives, follows };

/// Whether `word` is in a list such as "flag action".
constexpr bool is_listed(std::string_view word, std::string_view list) {
  while (!list.empty()) {
    const std::string_view next = list.substr(0, list.find(' '));
    if (next == word) return true;
    list.remove_prefix(next.size() < list.size() ? next.size() + 1 : next.size());
  }
  return false;
}

struct RoleRow {
  AnyRole role;
  std::string_view name;  ///< In rules files and JSON. Prose uses the name of its look.
  Extent extent;
  std::string_view keys{};   ///< The keys of its own that a rule may have.
  std::string_view clues{};  ///< Words in a designer's names, and symbols, that suggest it.
  Roles with{};  ///< What a fixture may be listed with, besides floor. One row of a pair will do.

  FlagUse flag = FlagUse::none;
  AfterUse after_use = AfterUse::never_used;
  bool is_obstacle = false;  ///< A finding may blame it for what lies beyond.

  /// Why no play gets to a thing on its cell, and to one beyond it. `{}` stands for the fixture.
  std::string_view on_it{};
  std::string_view past_it = "out of reach: {} is in the way";
  /// What a walker does to set its flag, in two forms; then to clear it, if that differs.
  std::array<std::string_view, 4> deeds{};

  /// A fixture of height 0 is part of the ground. The others are pieces, drawn from the lowest up.
  int height = 0;
  bool is_shunned = false;  ///< Nobody is expected on it, so it is never shown as out of reach.
  Look look{};
  /// Once it is used up, or while its flag is as `Fixture::open` says.
  std::string_view changed_name{};
  Glyph changed_glyph{};

  [[nodiscard]] constexpr bool has_key(std::string_view key) const { return is_listed(key, keys); }
};

/// What may lie on a fixture that is walked over.
inline constexpr Roles things_on_top{BaseRole::start, BaseRole::exit, BaseRole::item,
                                     BaseRole::loot, BaseRole::link};
inline constexpr Roles floor_marks{Role::floor_switch, Role::plate, Role::target};

/// Where a name has clues to several roles, the earliest row wins: a `GoldKey` is an item.
inline constexpr auto role_table = [] {
  using namespace looks;
  // clang-format off
  return std::to_array<RoleRow>({
    {.role = BaseRole::item, .name = "item", .extent = Extent::centre, .keys = "item count touch opens",
     .clues = "key keycard 🔑 🗝",
     .look = {"key", {}, ink,
       {{{{"M16-8H47V24H37V9H31V20H22V9H16A32 32 0 1 1 16-8z", own_colour, ink, 4}}}, 50, {-15, 0}}}},
    {.role = Role::lever, .name = "lever", .extent = Extent::centre, .keys = "flag action opens item count needs",
     .clues = "lever crank valve", .with = {BaseRole::rock, BaseRole::wall},
     .flag = FlagUse::drives, .after_use = AfterUse::free, .deeds = {"pull", "pulling"}, .height = 4,
     .look = {"lever", {"/"}, ink,
       {{{{"M0 10L-24-30", "none", colours::wall, 9},
          {"M-38-33a12 12 0 1 0 24 0a12 12 0 1 0-24 0z", own_colour, ink, 4}, lever_base}},
        42, {0, 22}}},
     .changed_name = "lever, on",
     .changed_glyph = {{{{"M0 10L24-30", "none", colours::wall, 9},
         {"M14-33a12 12 0 1 0 24 0a12 12 0 1 0-24 0z", own_colour, ink, 4}, lever_base}},
       42, {0, 22}}},
    {.role = Role::plate, .name = "plate", .extent = Extent::ground, .keys = "flag opens",
     .clues = "plate pressure", .with = things_on_top,
     .flag = FlagUse::drives, .deeds = {"press", "pressing", "release", "releasing"}, .height = 2,
     .look = {"plate", {"_"}, ink,
       {{{plate_rim, {"M-32-32h64v64h-64z", "none", paper, 5}}}, 50}},
     .changed_name = "plate, pressed",
     .changed_glyph = {{{plate_rim}}, 50}},
    {.role = Role::floor_switch, .name = "switch", .extent = Extent::centre, .keys = "flag action opens",
     .clues = "switch button trigger", .with = things_on_top,
     .flag = FlagUse::drives, .deeds = {"step on", "stepping on"}, .height = 3,
     .look = {"switch", {"±"}, ink, {{{diamond}}, 44}},
     .changed_name = "switch, on",
     .changed_glyph = {{{diamond, {"M-28-28l-14-14M28-28l14-14M28 28l14 14M-28 28l-14 14", "none", ink, 6}}}, 44}},
    {.role = Role::gate, .name = "gate", .extent = Extent::ground, .keys = "flag open else",
     .clues = "gate portcullis shutter drawbridge", .with = {BaseRole::exit},
     .flag = FlagUse::follows, .height = 5,
     .look = {"gate", {"="}, ink,
       {{{{"M-17-46v92M0-46v92M17-46v92M-40-34h80M-40 34h80", "none", ink, 7}, gate_posts,
          {small_disc, own_colour, ink, 4}}}, 42}},
     .changed_name = "gate, open",
     .changed_glyph = {{{gate_posts, {"M-48-48h40v38h-40z", own_colour, ink, 4}}}, 36, {-28, -29}}},
    {.role = BaseRole::door, .name = "door", .extent = Extent::wide, .keys = "item count needs join else",
     .clues = "door lock 🚪",
     .look = {"door", {}, "#e4e7ee",
       {{{{"M-45 47V-18Q-45-47-14-47H14Q45-47 45-18V47z", own_colour, ink, 5}}}, 62}}},
    {.role = BaseRole::link, .name = "link", .extent = Extent::centre, .keys = "to both forced",
     .clues = "teleport teleporter portal warp trapdoor stair ladder",
     .look = {"link", {"&", 147}, colours::link,
       {{{{disc, paper, own_colour, 6}, {spiral, "none", own_colour, 6}}}}}},
    {.role = BaseRole::exit, .name = "exit", .extent = Extent::wide,
     .clues = "exit goal finish end 🏁",
     .look = {"exit", {">", 16, 231}, ink,
       {{{{disc, paper, ink, 5}, {"M-17 26V-22H23V6H-17", "none", ink, 4},
          {"M-17-22h13v14h-13zM10-22h13v14h-13zM-4-8h14v14h-14z", ink}}}}}},
    {.role = BaseRole::start, .name = "start", .extent = Extent::centre,
     .clues = "player start spawn spawnpoint playerstart hero",
     .look = {"start", {"@", 16, 231}, ink,
       {{{{disc, own_colour, paper, 5},
          {"M-12-13a12 12 0 1 0 24 0a12 12 0 1 0-24 0zM-21 23Q-21 3 0 3T21 23z", paper}}}}}},
    {.role = BaseRole::loot, .name = "loot", .extent = Extent::centre,
     .clues = "coin gem gold treasure chest loot diamond collectible 💎 💰",
     .look = {"loot", {"$", 220}, "#ffd23f",
       {{{{"M-20-28H20L36-8 0 34-36-8z", own_colour, ink, 4},
          {"M-36-8H36M-6-28L-14-8 0 34 14-8 6-28", "none", "#8a6a00", 3}}}}}},
    {.role = Role::block, .name = "block", .extent = Extent::centre,
     .clues = "push pushable pushblock movable moveable boulder 📦", .with = {Role::ice, Role::plate, Role::target, BaseRole::item, BaseRole::loot},
     .on_it = "under a block that cannot be pushed off it",
     .past_it = "behind {}, which cannot be pushed out of the way", .height = 6,
     .look = {"block", {"■", 179}, colours::block,
       {{{{"M-35-35h70v70h-70z", own_colour, colours::block_edge, 5},
          {"M-23-23h46v46h-46zM-23 23L23-23", "none", colours::block_edge, 4}}}}}},
    {.role = BaseRole::wall, .name = "wall", .extent = Extent::ground,
     .clues = "breakable cracked destructible",
     .look = {"wall", {"#", 240, 243}, colours::wall,
       {{{{square, own_colour},
          {"M-50-25h100M-50 25h100M-25-25v50M25-50v25M25 25v25", "none", "#7a8397", 4}}}}}},
    {.role = BaseRole::rock, .name = "rock", .extent = Extent::ground,
     .clues = "wall solid collision collide collider collidable blocked blocking obstacle boundary boundarie barrier █ ▓ ■ 🧱",
     .look = {"rock", {"*", 236, 238}, colours::rock, {{{{square, own_colour}}}}}},
    {.role = Role::conveyor, .name = "conveyor", .extent = Extent::ground, .keys = "direction",
     .clues = "conveyor belt ⇑ ⇒ ⇓ ⇐", .with = things_on_top | floor_marks,
     .is_obstacle = true, .on_it = "on a conveyor, where nobody can stop",
     .past_it = "out of reach: {} carries the player away",
     .look = {"conveyor", {"⇑⇒⇓⇐", 252, 237}, "#d9dde6",
       {{{{square, own_colour}, {"M-44-50v100M44-50v100", "none", colours::wall, 9},
          {"M0-40L26-8H-26zM0 6L26 38H-26z", colours::faint_ink}}}}}},
    {.role = BaseRole::oneway, .name = "oneway", .extent = Extent::wide, .keys = "direction",
     .clues = "oneway arrow ledge ↑ → ↓ ←",
     .look = {"one-way", {"↑→↓←"}, colours::faint_ink,
       {{{{"M-30-2L0-30 30-2M-30 30L0 2 30 30", "none", own_colour, 10}}}}}},
    {.role = Role::ice, .name = "ice", .extent = Extent::ground,
     .clues = "ice icy slippery ❄ 🧊", .with = things_on_top | floor_marks,
     .is_obstacle = true, .on_it = "on ice, where no slide stops",
     .past_it = "out of reach: no slide over {} stops on the way to it",
     .look = {"ice", {"~", 195, 24}, "#c4e6f7",
       {{{{square, own_colour}, {"M34-4L6-32M22 18L-18-22M-12 32L-32 12", "none", paper, 7}}}}}},
    {.role = Role::crumble, .name = "crumble", .extent = Extent::ground,
     .clues = "crumble crumbling collapsing fragile", .with = things_on_top | floor_marks,
     .after_use = AfterUse::rock, .is_obstacle = true,
     .past_it = "out of reach: {} can be crossed only once",
     .look = {"crumbling floor", {",", 180, 94}, "#ecdcbc",
       {{{{square, own_colour},
          {"M-50-14L-20-8-6-26 4-50M-20-8L0 12-8 50M0 12L28 4 50 20M28 4L34-28", "none", "#9a7f52", 4}}}}},
     .changed_name = "crumbled floor",
     .changed_glyph = {{{{square, own_colour}, {"M-42-30L-14-44 10-36 40-42 44-4 38 40 4 44-40 38-46 4z", "#11151d"}}}}},
    {.role = Role::hazard, .name = "hazard", .extent = Extent::ground,
     .clues = "hazard lava spike trap acid deadly death kill 🔥 ☠ 💀",
     .on_it = "on a hazard", .is_shunned = true,
     .look = {"hazard", {"^", 203, 52}, "#f3b5a2",
       {{{{square, own_colour}, {"M-42 36L-28-12-14 36 0-36 14 36 28-12 42 36z", "#9c2a06"}}}}}},
    {.role = Role::pit, .name = "pit", .extent = Extent::ground,
     .clues = "pit hole 🕳",
     .after_use = AfterUse::gone, .is_obstacle = true,
     .past_it = "beyond {}, which no block can fill", .is_shunned = true,
     .look = {"pit", {"○", 250, 16}, "#8b7a66",
       {{{{square, "#e9dfcf"}, {disc, "#11151d", own_colour, 8}}}}},
     .changed_name = "filled pit",
     .changed_glyph = {{{{square, "#e9dfcf"}, {disc, "#e8c998", own_colour, 4},
         {"M-36-14h72M-36 14h72", "none", own_colour, 3}}}}},
    {.role = Role::target, .name = "target", .extent = Extent::centre,
     .clues = "target 🎯", .with = things_on_top | floor_marks,
     .height = 1,
     .look = {"target", {"×", 42}, colours::good,
       {{{{"M-45-20V-45H-20M20-45H45V-20M45 20V45H20M-20 45H-45V20M-16-16L16 16M16-16L-16 16",
           "none", own_colour, 8}}}}}},
    {.role = BaseRole::floor, .name = "floor", .extent = Extent::none,
     .clues = "floor ground path road grass walkable"},
    {.role = BaseRole::ignore, .name = "ignore", .extent = Extent::none, .keys = "opens",
     .clues = "deco decor decoration background shadow light sound music"},
    {.role = BaseRole::undecided, .name = "undecided", .extent = Extent::none},
  });
  // clang-format on
}();

/// By `AnyRole::index`.
inline constexpr auto role_rows = [] {
  std::array<std::uint8_t, 64> rows{};
  for (std::uint8_t row = 0; const RoleRow& each : role_table) rows[each.role.index()] = row++;
  return rows;
}();

constexpr bool is_known(Role role) {
  return std::ranges::count(role_table, AnyRole(role), &RoleRow::role) > 0;
}
constexpr const RoleRow& info_of(AnyRole role) { return role_table[role_rows[role.index()]]; }
constexpr const Look& look_of(AnyRole role) { return info_of(role).look; }
constexpr bool drives_flag(Role role) { return info_of(role).flag == FlagUse::drives; }
constexpr AfterUse after_use(Role role) { return info_of(role).after_use; }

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
  return roles_where([&](const RoleRow& row) { return row.has_key(key); });
}

inline constexpr Roles fixture_roles =
    roles_where([](const RoleRow& row) { return row.role.fixture().has_value(); });
inline constexpr Roles ground_roles = roles_with(Extent::ground);
inline constexpr Roles wide_roles = roles_with(Extent::wide);
inline constexpr Roles point_roles = roles_with(Extent::centre);
inline constexpr Roles locked_roles = roles_with_key("needs");
inline constexpr Roles flag_roles = roles_with_key("flag");
inline constexpr Roles flag_drivers =
    roles_where([](const RoleRow& row) { return row.flag == FlagUse::drives; });
inline constexpr Roles directed_roles = roles_with_key("direction");

constexpr bool more_than_terrain(Roles roles) { return roles.any_of(wide_roles | point_roles); }

/// Whether a switch, lever or plate can set a flag as a gate needs it.
inline bool can_open(const Fixture& control, const Fixture& gate) {
  return drives_flag(control.role) && control.flag == gate.flag &&
         (control.role == Role::plate || control.action == FlagAction::toggle ||
          (control.action == FlagAction::on) == gate.open);
}

}  // namespace keyway
