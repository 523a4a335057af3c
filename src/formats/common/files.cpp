#include "formats/common/files.hpp"

#include <algorithm>

#include "formats/common/wording.hpp"
#include "model/text/escape.hpp"
#include "model/text/text.hpp"

namespace keyway::formats {

namespace fs = std::filesystem;

Source decode(const fs::path& path, std::string_view bytes) {
  Source source{.path = path, .name = display_name(path)};
  auto converted = std::make_shared<std::string>();
  source.text = detail::decode_text(bytes, *converted, source.name);
  if (!converted->empty()) source.owner = std::move(converted);
  return source;
}

void Source::drop_variation_selectors() {
  constexpr std::string_view lead = "\xEF\xB8";
  if (text.find(lead) == std::string_view::npos) return;
  auto kept = std::make_shared<std::string>();
  for (std::string_view rest = text; !rest.empty();) {
    const bool is_selector = rest.starts_with("\uFE0E") || rest.starts_with("\uFE0F");
    if (!is_selector) *kept += rest.front();
    rest.remove_prefix(is_selector ? lead.size() + 1 : 1);
  }
  text = *kept;
  owner = std::move(kept);
}

Files::Files(FileSource source) : on_disk_(!source.read), source_(std::move(source)) {
  if (on_disk_) source_ = {read_if_regular, regular_files_in, source_.on_read};
}

Source Files::keep(const fs::path& path, std::string bytes) const {
  if (source_.on_read) source_.on_read(on_disk_ ? path : path.lexically_normal());
  const auto kept = std::make_shared<const std::string>(std::move(bytes));
  Source source = decode(path, *kept);
  if (!source.owner) source.owner = kept;
  return source;
}

Source Files::open(const fs::path& path) const {
  if (on_disk_) return keep(path, read_from_disk(path));
  if (auto source = find(path)) return std::move(*source);
  throw MissingFile(error_at(display_name(path), {}, "there is no such file"), display_name(path));
}

// On disk a path is left as it is, since `..` may follow a symbolic link.
std::optional<Source> Files::find(const fs::path& path) const {
  std::optional<std::string> bytes = source_.read(on_disk_ ? path : path.lexically_normal());
  if (!bytes) return std::nullopt;
  return keep(path, std::move(*bytes));
}

std::vector<fs::path> Files::list(const fs::path& folder) const {
  if (!source_.list) return {};
  fs::path normal = (folder / ".").lexically_normal();
  if (!normal.has_filename()) normal = normal.parent_path();
  std::vector<fs::path> files = source_.list(on_disk_ ? folder : normal);
  for (fs::path& file : files) file = folder / file.filename();
  std::ranges::sort(files);
  return files;
}

std::vector<fs::path> Files::folders_above(const fs::path& file) const {
  // A relative path does not say how far it is to the root, and nor does a caller's source.
  constexpr std::ptrdiff_t most_beyond = 32;
  std::error_code unknown;
  const fs::path whole = on_disk_ ? fs::absolute(file, unknown) : file;
  const std::ptrdiff_t most =
      std::distance(whole.begin(), whole.end()) + (on_disk_ ? -1 : most_beyond);
  std::vector<fs::path> folders{file.parent_path()};
  while (std::ssize(folders) < most) {
    const fs::path parent = (folders.back() / "..").lexically_normal();
    if (parent == folders.back()) break;
    folders.push_back(parent == "." ? "" : parent);
  }
  return folders;
}

std::string extension_of(const fs::path& path) {
  return lower_case(display_name(path.extension()));
}

}  // namespace keyway::formats
