#include <algorithm>
#include <utility>

#include "base/concat.hpp"
#include "contest/custom/format_file.hpp"
#include "contest/custom/infer.hpp"

namespace keyway::custom {
namespace {

/// The first line of a problem file that `other` lacks, and the table that it is in.
std::string first_line_lacking(const Format& format, const Format& other) {
  const std::string text = write_format(format);
  const std::size_t at = std::ranges::mismatch(text, write_format(other)).in1 - text.begin();
  const auto line_at = [&](std::size_t begin) {
    return text.substr(begin, text.find('\n', begin) - begin);
  };
  const std::size_t table = text.rfind("\n[", at);
  const std::string line = line_at(text.rfind('\n', at - 1) + 1);
  return table == std::string::npos || line.find('=') == line.npos
             ? line
             : line + " under " + line_at(table + 1);
}

class Assumptions {
 public:
  explicit Assumptions(const Format& format) : format_(format) {}

  std::vector<stress::Assumption> list() && {
    all_.push_back({"answer", "the answer may be of a kind that no sample has", "", format_});
    for (ValueId id = area_id + 1; id < format_.values.size(); ++id) add_shapes(id);
    add_sides();
    add_places();
    for (ValueId id = area_id + 1; id < format_.values.size(); ++id) add_amounts(id);
    return std::move(all_);
  }

 private:
  /// Adds an assumption if dropping it changes the format.
  void add(const char* name, const std::string& unless, const std::function<void(Format&)>& drop) {
    Format without = format_;
    drop(without);
    if (write_format(without) != write_format(format_))
      all_.push_back({name, unless, first_line_lacking(format_, without), std::move(without)});
  }

  void add_shapes(ValueId id) {
    const Value& grid = format_.values[id];
    add("border",
        grid.border == '#' ? "the border may have gaps"
                           : "the border may hold more than " + grid.spell(grid.border.value_or(0)),
        [&](Format& format) { format.values[id].border.reset(); });
    add("wall",
        "cells of " + grid.spell(grid.wall.value_or(0)) +
            " may cut one part of the grid off from another",
        [&](Format& format) { format.values[id].wall.reset(); });
    add("corners", "the corners may differ from the samples'",
        [&](Format& format) { format.values[id].corners = {}; });
    add("repeats", "two cells may hold the same number", [&](Format& format) {
      if (std::exchange(format.values[id].only, Only::any) == Only::permutation)
        format.values[id].range.max = grid.range.min + format.values[rows_id].range.max;
    });
  }

  void add_sides() {
    add("sides",
        format_.is_bare() ? "the grid may be of another size than the samples'"
                          : "a side may be shorter than in the samples",
        [](Format& format) {
          format.lower_sides();
          for (const ValueId side : {rows_id, columns_id})
            format.values[side].range.max *= format.is_bare() ? 2 : 1;
        });
    add("thin", "the grid may have just one row or one column", [&](Format& format) {
      Value& grid = format.values[format.first_grid().value_or(0)];
      grid.corners[1] = grid.corners[2] = std::nullopt;
      for (const ValueId side : {rows_id, columns_id}) {
        Value& value = format.values[side];
        if (!grid.border && value.range.min < value.range.max)
          value = {.name = value.name, .range{1, value.range.max}};
      }
    });
    const bool two_sides = format_.line_of(columns_id) || !format_.line_of(rows_id);
    add("square", "the grid need not be square",
        [&](Format& format) { format.square = format.square && !two_sides; });
    const std::string_view kind =
        only_names[static_cast<std::size_t>(format_.values[rows_id].only)];
    add("parity", detail::concat("a side need not be ", kind), [&](Format& format) {
      format.values[rows_id].only = format.values[columns_id].only = Only::any;
    });
  }

  void add_places() {
    add("floor", "a place may be on any cell", [](Format& format) {
      for (Place& place : format.places) place.on.reset();
    });
    add("distinct", "two places may be the same", [](Format& format) {
      for (Place& place : format.places) place.distinct = false;
    });
    const auto way = [](const Place& place) {
      return std::pair(place.first, place.row < place.column);
    };
    for (const Place& one : format_.places) {
      if (format_.place_of(one.row) != format_.places.data()) continue;
      add("places",
          detail::concat("places count from ", one.first,
                         way(one).second ? "" : ", with the column first"),
          [&](Format& format) {
            std::erase_if(format.places,
                          [&](const Place& place) { return way(place) != way(one); });
            for (Place& place : format.places) place.distinct = format_.places[0].distinct;
          });
    }
  }

  void add_amounts(ValueId id) {
    const Value& value = format_.values[id];
    for (const auto& [symbol, range] : value.counts) {
      add("counts",
          detail::concat("the number of ", value.spell(symbol), " need not be ", range.text()),
          [&, cell = symbol](Format& format) { format.values[id].counts.erase(cell); });
    }
    if (!value.symbols.empty() || value.only != Only::any || format_.is_size(id)) return;
    add("range",
        detail::concat(value.name, " may ",
                       value.kind == Value::Kind::number ? "be" : "hold numbers",
                       " beyond what the samples show"),
        [&](Format& format) {
          format.values[id].at_most.clear();
          if (!format.place_of(id))
            format.values[id].range = {
                std::min<Symbol>(value.range.min, 1),
                std::clamp<Symbol>(value.range.max, 1, largest_number / 4) * 4};
        });
  }

  const Format& format_;
  std::vector<stress::Assumption> all_;
};

}  // namespace

std::vector<stress::Assumption> assumptions_of(const Format& format) {
  return Assumptions(format).list();
}

}  // namespace keyway::custom
