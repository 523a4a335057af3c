#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "model/roles.hpp"

namespace keyway::render {

/// Coloured characters, with a legend that explains just those that are left showing.
class CharacterGrid {
 public:
  struct Slot {
    TerminalLook look{};
    std::size_t meaning = 0;    ///< From `meaning`; 0 needs no explaining.
    std::string_view filler{};  ///< Follows the character where cells are two columns wide.
  };

  CharacterGrid(Rect screen, bool colour);

  Slot& operator[](Point place);

  /// The number of a legend entry. The legend shows `samples`, or else the first character that has
  /// this meaning. It lists the newest entry first, since what is drawn last matters most.
  std::size_t meaning(const std::string& text, std::vector<TerminalLook> samples = {});

  /// With `wide`, each cell takes two columns, which makes it about square.
  [[nodiscard]] std::string rows(bool wide) const;
  [[nodiscard]] std::string legend(int columns) const;

 private:
  struct Entry {
    std::string text{};
    std::vector<TerminalLook> samples{};
  };

  Rect screen_;
  bool colour_;
  std::vector<Slot> slots_;
  std::vector<Entry> entries_{1};
  std::map<std::string, std::size_t> entry_of_{{"", 0}};
};

}  // namespace keyway::render
