#define ZLIB_CONST

#include "formats/editor/cell_data.hpp"

#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <memory>
#include <new>
#include <utility>

#include "formats/editor/editor_map.hpp"
#include "model/size_limits.hpp"
#include "model/text/text.hpp"

namespace keyway::formats {
namespace {

using Piece = std::array<unsigned char, 16384>;

bool is_space(char next) { return next == ' ' || next == '\n' || next == '\r' || next == '\t'; }

int base64_digit(char next) {
  if (next >= 'A' && next <= 'Z') return next - 'A';
  if (next >= 'a' && next <= 'z') return next - 'a' + 26;
  if (next >= '0' && next <= '9') return next - '0' + 52;
  return next == '+' ? 62 : next == '/' ? 63 : -1;
}

class CellReader {
 public:
  CellReader(Node data, const CellFormat& format, int width, int height)
      : data_(data),
        format_(format),
        width_(width),
        height_(height),
        expected_(static_cast<std::uint32_t>(width) * static_cast<std::uint32_t>(height)) {}

  std::vector<Run> read() && {
    if (data_.type() == NodeType::list) throw data_.must_be("a list of whole numbers");
    if (data_.type() == NodeType::numbers) {
      for (const std::uint32_t cell : data_.numbers()) add(cell);
    } else if (format_.encoding == "csv") {
      read_csv();
    } else if (format_.encoding == "base64") {
      unpack(decode_base64());
    } else if (format_.encoding.empty()) {
      read_elements();
    } else {
      throw error(concat("has the unknown encoding ", ticked(format_.encoding),
                         "; save it as CSV or Base64"));
    }
    if (count_ < expected_) {
      throw error(concat("is truncated: it has ", counted(count_, "cell"), ", but ", size()));
    }
    return std::move(runs_);
  }

 private:
  [[nodiscard]] InputError error(std::string_view fault) const {
    return data_.error(concat("the data of layer ", ticked(format_.layer), ' ', fault));
  }
  [[nodiscard]] std::string size() const {
    return concat(width_, " by ", height_, " takes ", expected_);
  }
  [[nodiscard]] InputError too_long() const {
    return error(concat("is longer than the layer: ", size(), " cells"));
  }

  void add(std::uint32_t cell) {
    if (count_ == expected_) throw too_long();
    if (cell != 0 && cell == previous_) {
      ++runs_.back().length;
    } else if (cell != 0) {
      runs_.push_back({count_, 1, cell});
    }
    previous_ = cell;
    ++count_;
  }

  /// Cells are 32 bits, least byte first.
  void add_bytes(std::span<const unsigned char> bytes) {
    for (const unsigned char byte : bytes) {
      if (count_ == expected_) throw too_long();
      partial_ = partial_ >> 8 | std::uint32_t{byte} << 24;
      if (++partial_bytes_ % 4 == 0) add(partial_);
    }
  }

  void read_csv() {
    const std::string_view text = data_.text();
    const char* const end = text.data() + text.size();
    bool after_cell = false;
    for (const char* at = text.data(); at != end;) {
      if (is_space(*at) || (*at == ',' && std::exchange(after_cell, false))) {
        ++at;
        continue;
      }
      std::uint32_t cell = 0;
      const auto [stop, fault] = std::from_chars(at, end, cell);
      if (fault != std::errc{}) {
        const std::string_view rest(at, end);
        throw error(concat("has ", ticked(rest.substr(0, rest.find_first_of(",\r\n", 1))),
                           " in place of the number of cell ", count_ % std::max(width_, 1), ',',
                           count_ / std::max(width_, 1)));
      }
      add(cell);
      after_cell = true;
      at = stop;
    }
  }

  void read_elements() {
    for (const Node tile : data_) {
      if (tile.key() != "tile") continue;
      const Node gid = tile["gid"];
      add(gid ? static_cast<std::uint32_t>(gid.integer(0, UINT32_MAX)) : 0);
    }
  }

  [[nodiscard]] std::vector<unsigned char> decode_base64() const {
    std::vector<unsigned char> bytes;
    bytes.reserve(data_.text().size() / 4 * 3 + 2);
    std::uint32_t bits = 0;
    int bit_count = 0;
    bool padded = false;
    for (const char next : data_.text()) {
      padded = padded || next == '=';
      if (is_space(next) || next == '=') continue;
      const int digit = base64_digit(next);
      if (digit < 0 || padded) throw error("is not valid Base64");
      bits = bits << 6 | static_cast<std::uint32_t>(digit);
      bit_count += 6;
      if (bit_count >= 8) bytes.push_back(static_cast<unsigned char>(bits >> (bit_count -= 8)));
    }
    return bytes;
  }

  void unpack(std::span<const unsigned char> bytes) {
    if (format_.compression.empty()) {
      add_bytes(bytes);
    } else if (format_.compression == "zlib" || format_.compression == "gzip") {
      unpack_deflate(bytes);
    } else if (format_.compression == "zstd") {
      unpack_zstd(bytes);
    } else {
      throw error(concat("has the unknown compression ", ticked(format_.compression),
                         "; save it with gzip, zlib, zstd or none"));
    }
  }

  [[nodiscard]] InputError broken(bool truncated, const char* reason) const {
    if (truncated)
      return error(concat("is truncated: its ", format_.compression, " stream ends early"));
    return error(concat("is not valid ", format_.compression,
                        " data: ", lower_case(reason != nullptr ? reason : "it cannot be read")));
  }

  void unpack_deflate(std::span<const unsigned char> bytes) {
    constexpr int zlib_or_gzip = MAX_WBITS + 32;
    z_stream stream{};
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
    stream.next_in = bytes.data();
    stream.avail_in = static_cast<uInt>(bytes.size());
    Piece piece;
    for (int status = Z_OK; status != Z_STREAM_END;) {
      stream.next_out = piece.data();
      stream.avail_out = piece.size();
      status = inflate(&stream, Z_NO_FLUSH);
      if (status == Z_MEM_ERROR) throw std::bad_alloc();
      if (status != Z_OK && status != Z_STREAM_END) throw broken(status == Z_BUF_ERROR, stream.msg);
      add_bytes({piece.data(), piece.size() - stream.avail_out});
    }
    if (stream.avail_in > 0) throw broken(false, "more follows its end");
  }

  void unpack_zstd(std::span<const unsigned char> bytes) {
    const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> stream(ZSTD_createDCtx(),
                                                                         ZSTD_freeDCtx);
    if (!stream) throw std::bad_alloc();
    // The library sizes its window by the frame's claim, so a claim past the layer stops here.
    const auto claim = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (claim < ZSTD_CONTENTSIZE_ERROR && claim > std::uint64_t{expected_} * 4) throw too_long();
    ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
    Piece piece;
    for (std::size_t wanted = 1; wanted != 0 || input.pos < input.size;) {
      ZSTD_outBuffer output{piece.data(), piece.size(), 0};
      wanted = ZSTD_decompressStream(stream.get(), &output, &input);
      if (ZSTD_getErrorCode(wanted) == ZSTD_error_memory_allocation) throw std::bad_alloc();
      if (ZSTD_isError(wanted) != 0) throw broken(false, ZSTD_getErrorName(wanted));
      add_bytes({piece.data(), output.pos});
      if (wanted != 0 && input.pos == input.size && output.pos == 0) throw broken(true, nullptr);
    }
  }

  Node data_;
  const CellFormat& format_;
  int width_;
  int height_;
  std::uint32_t expected_;
  std::uint32_t count_ = 0;
  std::uint32_t previous_ = 0;
  std::uint32_t partial_ = 0;
  std::uint32_t partial_bytes_ = 0;
  std::vector<Run> runs_;
};

}  // namespace

std::vector<Run> read_cells(Node data, const CellFormat& format, int width, int height) {
  return CellReader(data.required(), format, width, height).read();
}

EditorMap read_csv(const Source& source) {
  EditorMap map{.editor = Editor::csv, .file = source.name};
  Chunk& chunk = map.add_layer({}, {}).chunks.emplace_back();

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
      // A flipped tile's flags are in the top bits, of a signed number or an unsigned one.
      const auto gid = static_cast<std::uint32_t>(*number);
      const std::uint32_t own = map.traits_of(gid, [&](Traits& traits, std::uint32_t /*index*/) {
        const std::string id = concat(gid & tile_id_bits);
        flip(traits = {.sort = Sort::int_grid, .character = id, .value = id, .tile = id},
             Flips::of(gid));
      });
      Run* last = chunk.runs.empty() ? nullptr : &chunk.runs.back();
      if (last != nullptr && last->traits == own && last->first + last->length == index) {
        ++last->length;
      } else {
        chunk.runs.push_back({index, 1, own});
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

std::filesystem::path ExternalFiles::path_of(Node reference) {
  const std::string_view text = reference.required().text();
  constexpr std::size_t longest = 4096;
  if (text.size() > longest || text.find('\0') != std::string_view::npos) {
    throw reference.must_be("a file's path");
  }
  std::string name(text);
  std::ranges::replace(name, '\\', '/');
  // Editors fold `..` by the letter too, without following symbolic links.
  const auto path =
      (reference.tree().path().parent_path() / path_from_utf8(name)).lexically_normal();
  return path == "-" ? "./-" : path;
}

Tree ExternalFiles::open(const std::filesystem::path& path, Node reference, std::string_view noun) {
  const std::optional<Source> source = files_.find(path);
  if (!source) {
    throw MissingFile(
        reference.error(concat("the ", noun, ' ', ticked(reference.text()),
                               " is missing: there is no file ", ticked(display_name(path)))),
        display_name(path));
  }
  count(source->text.size(), reference);
  return parse_xml_or_json(*source);
}

void ExternalFiles::count(std::uint64_t bytes, Node cause) {
  bytes_ += bytes;
  if (bytes_ > detail::max_file_bytes) {
    throw cause.error(concat(detail::file_too_large, " once it is decompressed and its tilesets, ",
                             "templates and levels are filled in"));
  }
}

Tree parse_xml_or_json(const Source& source) {
  const std::size_t first = source.text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) throw error_at(source.name, {1, 1}, "the file is empty");
  if (source.text[first] == '<') return parse_xml(source);
  if (source.text.starts_with("version https://git-lfs")) {
    throw error_at(source.name, {1, 1}, "this is only a Git LFS pointer; run `git lfs pull`");
  }
  return parse_json(source);
}

}  // namespace keyway::formats
