#pragma once

#include "base/state_store.hpp"
#include "engines/general/components/puzzle_map.hpp"

namespace keyway::detail::general {

/// The rules of blocks, pits, plates and gates within one puzzle. An arrangement is where its
/// blocks are and which pits are empty; they are numbered as they are met, from 0.
class PuzzlePlay {
 public:
  struct Place {
    Id arrangement;
    Id spot;
  };

  PuzzlePlay(PuzzleMap map, Budget& budget);

  [[nodiscard]] const PuzzleMap& map() const { return map_; }
  [[nodiscard]] Id arrangements() const { return arrangements_.size(); }

  void load(Id arrangement);
  // These are of the arrangement loaded.
  [[nodiscard]] bool is_free(Id spot) const { return contents_[spot] == nothing; }
  [[nodiscard]] bool has_block(Id spot) const { return contents_[spot] == block; }
  /// How many pits are empty, and watched cells bare.
  [[nodiscard]] Id unfinished() const;
  /// Which of the watched cells have a block.
  [[nodiscard]] Word covered() const;
  std::optional<Place> step(Id environment, Id from, Direction direction);

 private:
  enum Content : std::uint8_t { nothing, block, hole };

  /// An arrangement is a sorted list of these.
  static Word entry(Id spot, Content content) { return Word{spot} << 2 | content; }

  PuzzleMap map_;
  StateStore arrangements_;
  Id loaded_ = no_id;
  Vec<Content> contents_;
  Word pressed_ = 0;
  Vec<Word> entries_;
  Vec<Word> changed_;
};

}  // namespace keyway::detail::general
