#include <algorithm>
#include <map>

#include "formats/editor/editor_map.hpp"
#include "model/size_limits.hpp"
#include "model/text/text.hpp"

namespace keyway::formats {
namespace {

/// Tiled writes a flipped tile's flags into the top bits, of a signed number or an unsigned one.
Traits csv_tile(std::uint32_t number) {
  const std::string id = concat(number & 0x0FFFFFFF);
  Traits traits{.sort = Sort::int_grid, .character = id, .value = id, .tile = id};
  const auto bit = [&](int index) { return (number >> index & 1) != 0; };
  flip(traits, {.diagonal = bit(29), .horizontal = bit(31), .vertical = bit(30)});
  return traits;
}

}  // namespace

EditorMap read_csv(const Source& source) {
  EditorMap map{.editor = Editor::csv, .file = source.name};
  Chunk& chunk = map.add_layer({}, {}).chunks.emplace_back();
  std::map<std::uint32_t, std::uint32_t> traits_by_number;
  detail::Lines lines(source.text, source.name);
  int rows = 0;
  std::uint32_t index = 0;
  while (const auto line = lines.next_non_blank()) {
    int cells = 0;
    // LDtk ends each row with a comma. Some countries' spreadsheets part cells with `;`.
    for (std::size_t at = 0, end = 0; at < line->text.size(); at = end + 1, ++cells, ++index) {
      end = std::min(line->text.find_first_of(",;\t", at), line->text.size());
      std::string_view field = detail::trim(line->text.substr(at, end - at));
      if (field.size() > 1 && field.front() == '"' && field.back() == '"')
        field = field.substr(1, field.size() - 2);
      const auto number = parse_number<std::int64_t>(field);
      if (!number || *number < INT32_MIN || *number > UINT32_MAX) {
        throw lines.error(
            *line, at,
            concat(field.empty() ? "an empty field" : ticked(field),
                   " is not a tile's number; write -1 for an empty cell, and no heading"));
      }
      if (*number == -1) continue;
      const auto [entry, is_new] =
          traits_by_number.try_emplace(static_cast<std::uint32_t>(*number));
      if (is_new) entry->second = map.add_cell_traits(csv_tile(entry->first));
      Run* last = chunk.runs.empty() ? nullptr : &chunk.runs.back();
      if (last != nullptr && last->traits == entry->second && last->first + last->length == index) {
        ++last->length;
      } else {
        chunk.runs.push_back({index, 1, entry->second});
      }
    }
    if (rows++ == 0) chunk.width = cells;
    if (cells != chunk.width) {
      throw lines.error(
          *line, 0,
          concat("this row has ", counted(cells, "cell"), ", but the first has ", chunk.width));
    }
    if (auto fault = detail::size_fault(cells, rows)) throw lines.error(*line, 0, *fault);
  }
  if (rows == 0) throw lines.error_at_end("there is no grid here: write a row such as 1,0,2");
  map.areas.push_back({.file = source.name, .extent = {0, 0, 1.0 * chunk.width, 1.0 * rows}});
  return map;
}

}  // namespace keyway::formats
