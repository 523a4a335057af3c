#pragma once

// One call from JavaScript: a JSON object, and the bytes of the files that it lists.

#include "app/app.hpp"

namespace keyway::js {

using app::JsonWriter;
using app::Question;
using app::SharedLevel;

struct Call {
  app::Field fields;
  app::FileMap files{};

  app::Field operator[](std::string_view name) const { return fields[name]; }
  /// From `format`, `rules`, `level` and the files.
  [[nodiscard]] app::OpenOptions options() const;
  [[nodiscard]] std::vector<SharedLevel> open() const {
    return app::open_levels(fields["path"].text(), options());
  }
};

/// Writes the fields of its reply.
using Operation = std::pair<std::string_view, void (*)(const Call&, JsonWriter&)>;

/// Those that only the playground calls.
std::span<const Operation> playground_operations();

/// Shared by all operations, for its scratch memory.
Solver& solver();

}  // namespace keyway::js
