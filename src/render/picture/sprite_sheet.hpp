#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "keyway/level.hpp"
#include "model/roles.hpp"
#include "render/report/overlay.hpp"
#include "render/report/story.hpp"

namespace keyway::render {

/// Text on a sprite, centred on `at`, in the units of its glyph.
struct Caption {
  std::string text{};
  Point at{};
  int size = 0;
  std::string_view colour = colours::ink;
  bool halo = false;
};

/// The parts of the legend, in their order.
enum class Topic : std::uint8_t { ends, route, things, kinds, locks, flags, ground, costs, rounds };

/// A glyph with the colour and captions of one sort of thing.
struct Sprite {
  const Glyph* glyph = nullptr;
  std::string name{};
  std::string_view colour = colours::ink;
  double opacity = 1;
  int quarter_turns = 0;
  std::vector<Caption> captions{};
  std::vector<std::string> groups{};  ///< The kinds and the flag that it has to do with.
  std::string legend{};               ///< Shared by the sprites of one entry; empty for none.
  Topic topic = Topic::things;
  double rank = 0;  ///< Its order within the topic.
};

/// An index in a `SpriteSheet`.
using SpriteId = std::size_t;

/// The sprites of one level. Each is made when it is first asked for.
class SpriteSheet {
 public:
  explicit SpriteSheet(const Level& level);

  [[nodiscard]] const std::vector<Sprite>& all() const { return sprites_; }
  [[nodiscard]] const Sprite& operator[](SpriteId sprite) const { return sprites_[sprite]; }
  [[nodiscard]] const KindStyle& flag_style(Flag flag) const { return flag_styles_.at(flag); }
  /// A flag with no name of its own goes by its letter.
  [[nodiscard]] std::string flag_name(Flag flag) const;

  /// Or finds the sprite that has the same glyph and name.
  SpriteId add(Sprite sprite);

  /// `look` must outlive the sheet. By default it has its own name.
  SpriteId plain(const Look& look, Topic topic, std::string_view name = "");
  /// `own` must have a look.
  SpriteId own(const OwnLook& own, Topic topic);
  SpriteId one_way(Direction direction);
  SpriteId item(Kind kind, int count = 1, Pickup pickup = Pickup::enter);
  SpriteId door(const Lock& lock);
  SpriteId fixture(const Fixture& fixture, bool changed);
  /// Numbered if there are several.
  SpriteId walker(int walker, bool several);
  /// What is left where a thing has been taken or opened, which `what` says.
  SpriteId faded(SpriteId sprite, std::string_view what);

 private:
  [[nodiscard]] Sprite of_kind(const Look& look, Kind kind, int count) const;
  [[nodiscard]] Sprite of_lock(const Lock& lock) const;
  [[nodiscard]] std::string table_label(const std::vector<Amount>& table) const;
  void add_flag(Sprite& sprite, const Fixture& fixture) const;

  const Level& level_;
  std::vector<KindStyle> kind_styles_;
  std::vector<KindStyle> flag_styles_;
  std::vector<int> kind_ranks_;
  bool many_letters_ = false;  ///< So many kinds are letters that one entry explains them all.
  std::vector<Sprite> sprites_;
  std::map<std::tuple<const Glyph*, std::string, std::vector<std::string>>, SpriteId> ids_;
};

/// The ground of a cell: its terrain, what covers it, its cost, and whether it is out of reach.
struct Tile {
  std::vector<SpriteId> sprites{};  ///< From the bottom up.
  /// From afar, in diagonal stripes. With none, it shows the tint of its cell's round.
  std::vector<std::string> colours{};
  bool has_round = false;
};

/// An index in a `TileSet`.
using TileId = std::size_t;

/// The distinct tiles of a level. A cell's tile is worked out when asked for, in O(log tiles), so
/// memory does not grow with the level.
class TileSet {
 public:
  /// What a play has done to a cell. `used` implies `broken`.
  enum class Wear : std::uint8_t { none, broken, used };

  /// Finds the tile of every cell in `bounds`. O(cells).
  TileSet(const Level& level, const Report& report, Rect bounds, SpriteSheet& sprites);

  [[nodiscard]] const std::vector<Tile>& all() const { return tiles_; }
  [[nodiscard]] const Tile& operator[](TileId tile) const { return tiles_[tile]; }
  /// How many tiles the level begins with. Those of worn cells follow them.
  [[nodiscard]] std::size_t first_count() const { return first_count_; }
  [[nodiscard]] int last_round() const { return last_round_; }

  struct Cell {
    TileId tile;
    int round;  ///< From 1; 0 if not known.
  };
  /// `state` is by the game's own rules; by default, that at the start.
  Cell at(Point cell, Wear wear = Wear::none, std::optional<int> state = {});

 private:
  /// The terrain, or 3 for floor out of reach; the wear; a bit for each role; a direction; a cost;
  /// the cell's own rules and its state.
  using Key = std::tuple<unsigned, Wear, std::uint32_t, Direction, double, std::vector<int>, int>;

  void find_costs();
  [[nodiscard]] double shown_cost(Point cell) const;
  Tile make_tile(Point cell, const Ground& ground, Wear wear, int state);
  void add_cost(Tile& tile, double cost);

  const Level& level_;
  const Report& report_;
  SpriteSheet& sprites_;
  std::uint32_t ground_roles_ = 0;  ///< A bit for each role of this level that is part of a tile.
  bool has_rules_ = !level_.rules().is_empty();
  std::vector<double> costs_;  ///< Those that are shown, in order.
  bool costs_are_rounded_ = false;
  int last_round_ = 0;
  std::size_t first_count_ = 0;
  std::vector<Tile> tiles_;
  std::map<Key, TileId> ids_;
  std::array<std::optional<TileId>, 4> bare_ids_{};  ///< For cells that are terrain alone.
};

}  // namespace keyway::render
