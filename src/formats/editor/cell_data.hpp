#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "formats/editor/editor_map.hpp"
#include "formats/tree/tree.hpp"

namespace keyway::formats {

struct CellFormat {
  std::string_view layer{};  ///< Its name, for messages.
  std::string_view encoding{};
  std::string_view compression{};
};

/// Decodes exactly `width` × `height` cells from a list of numbers, CSV, `<tile>` elements or
/// base64, compressed or not. Each run's `traits` holds the cells' own number, which is never 0.
/// The data is unpacked piece by piece, so memory follows the runs found, not the size claimed.
std::vector<Run> read_cells(Node data, const CellFormat& format, int width, int height);

/// Opens the files that a map refers to, and holds all that the map unpacks to under the size
/// limit.
class ExternalFiles {
 public:
  explicit ExternalFiles(const Files& files) : files_(files) {}

  /// The path that `reference` spells, taken from the folder of the file that holds it.
  static std::filesystem::path path_of(Node reference);
  /// Reads that file, XML or JSON. `noun` says what it should be.
  Tree open(Node reference, std::string_view noun) {
    return open(path_of(reference), reference, noun);
  }
  Tree open(const std::filesystem::path& path, Node reference, std::string_view noun);

  /// Counts bytes that `cause` unpacks to. Throws `InputError` past the limit.
  void count(std::uint64_t bytes, Node cause);

 private:
  const Files& files_;
  std::uint64_t bytes_ = 0;
};

Tree parse_xml_or_json(const Source& source);

}  // namespace keyway::formats
