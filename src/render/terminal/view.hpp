#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "model/roles.hpp"
#include "render/report/overlay.hpp"
#include "render/report/report.hpp"
#include "render/terminal/terminal.hpp"

namespace keyway::render {

/// The part of the map that is shown, and how many cells each character stands for.
struct TerminalView {
  Rect cells{};
  int across = 1;
  int down = 1;

  [[nodiscard]] bool scaled() const { return across > 1 || down > 1; }
  [[nodiscard]] Rect screen() const {
    return {0, 0, (cells.width + across - 1) / across, (cells.height + down - 1) / down};
  }
  [[nodiscard]] Point place(Point cell) const {
    return {(cell.x - cells.x) / across, (cell.y - cells.y) / down};
  }
};

/// All of `bounds` if that fits; or else cropped to the answer; or else scaled down.
TerminalView choose_view(Rect bounds, const Report& report, const Terminal& terminal);

/// A line that says how the map was made to fit, if it had to be.
std::string view_note(const TerminalView& view, Rect bounds);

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
