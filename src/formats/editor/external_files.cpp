#include "formats/editor/external_files.hpp"

#include <algorithm>

#include "model/size_limits.hpp"

namespace keyway::formats {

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
