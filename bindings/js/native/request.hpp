#pragma once

// One call from JavaScript: a JSON object, and the bytes of the files that it lists.

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "common/game.hpp"
#include "formats/tree/tree.hpp"
#include "render/json/json_writer.hpp"

namespace keyway::js {

using Json = formats::Node;
using render::JsonWriter;

// These throw `QueryError`, naming `name`, for a value of another type.
std::string text_of(Json value, std::string_view name);
int whole_number(Json value, std::string_view name);
Point cell_of(Json value, std::string_view name);
Json list_of(Json value, std::string_view name);

/// False if it is absent or null.
Json member(Json object, const char* name);
Json required(Json object, const char* name);
/// Empty if it is absent.
std::string text_in(Json object, const char* name);

Move move_of(Json value);
std::vector<Edit> edits_of(const Level& level, Json value);

class Request {
 public:
  Request(std::string_view json, std::string_view bytes);

  [[nodiscard]] Json fields() const { return document_.root(); }
  [[nodiscard]] std::string text(const char* name) const { return text_in(fields(), name); }
  [[nodiscard]] const bindings::FileMap& files() const { return files_; }
  /// From `format`, `rules`, `level` and the files.
  [[nodiscard]] bindings::OpenOptions open_options() const;
  [[nodiscard]] LoadOptions load_options() const;
  /// `query`, changed as the request's field of this `name` says.
  [[nodiscard]] Query query(const LoadedLevel& level, Query query,
                            const char* name = "query") const;
  /// The last file that a reader asked for in vain.
  [[nodiscard]] const std::string& missing() const { return missing_; }

  /// The files that readers have read.
  [[nodiscard]] const std::set<std::filesystem::path>& read() const { return read_; }

 private:
  formats::Tree document_;
  bindings::FileMap files_;
  mutable std::string missing_;
  mutable std::set<std::filesystem::path> read_;
};

}  // namespace keyway::js
