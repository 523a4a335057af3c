#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "keyway/error.hpp"
#include "keyway/formats.hpp"
#include "model/text/paths.hpp"

namespace keyway::formats {

/// A file's text in UTF-8, however it was saved.
struct Source {
  std::filesystem::path path{};
  std::string name{};  ///< For messages.
  std::string_view text{};
  std::shared_ptr<const void> owner{};  ///< Keeps `text` alive.

  /// Drops U+FE0E and U+FE0F, which keyboards put after an emoji, so that it is one cell.
  void drop_variation_selectors();
};

/// The text in a file's `bytes`, which must outlive it. Throws `InputError`.
Source decode(const std::filesystem::path& path, std::string_view bytes);

/// A file that a level needs is not there.
struct MissingFile : InputError {
  MissingFile(const InputError& error, std::string name)
      : InputError(error), path(std::move(name)) {}

  std::string path;  ///< As `display_name` gives it.
};

/// Where the readers get a level and the files that go with it: the caller's source, or the disk.
/// Calls throw `InputError` for a file that is there but cannot be read.
class Files {
 public:
  explicit Files(FileSource source = {});

  /// A file that the user named. It must exist, and may be a pipe.
  [[nodiscard]] Source open(const std::filesystem::path& path) const;
  /// A file that another one names. Pipes and devices are not found, lest a map make us wait.
  [[nodiscard]] std::optional<Source> find(const std::filesystem::path& path) const;
  /// The files in `folder`, each as `folder / name`, sorted; none if it cannot be listed.
  [[nodiscard]] std::vector<std::filesystem::path> list(const std::filesystem::path& folder) const;
  /// The folder that `file` is in, and then each one above it.
  [[nodiscard]] std::vector<std::filesystem::path> folders_above(
      const std::filesystem::path& file) const;

 private:
  [[nodiscard]] Source keep(const std::filesystem::path& path, std::string bytes) const;

  bool on_disk_;
  FileSource source_;
};

using detail::display_name;
using detail::path_from_utf8;
/// Such as ".tmx", in lower case.
std::string extension_of(const std::filesystem::path& path);

// The files of a caller who gives no `FileSource`.

/// A file, a pipe, or standard input for `-`. Throws `InputError`.
std::string read_from_disk(const std::filesystem::path& path);

/// The two functions of a `FileSource`.
std::optional<std::string> read_if_regular(const std::filesystem::path& path);
std::vector<std::filesystem::path> regular_files_in(const std::filesystem::path& folder);

}  // namespace keyway::formats
