#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "contest/generate/generator.hpp"
#include "contest/programs/program.hpp"

namespace keyway::stress {

/// What shrinking lowers, compared in order.
struct Complexity {
  std::int64_t cells = 0;
  std::int64_t things = 0;   ///< Cells that are not the plainest symbol, and entries of lists.
  std::int64_t numbers = 0;  ///< Such as K.
  std::int64_t ranks = 0;    ///< How far the cells are from the plainest symbol.

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads it.
  friend auto operator<=>(const Complexity&, const Complexity&) = default;
};

/// A whole input, as a program is given it.
struct Input {
  std::string text{};
  Complexity complexity{};
};

/// What makes a generated input again.
struct Origin {
  judge::Size size = judge::Size::tiny;
  std::uint64_t seed = 0;
};

/// A problem to test programs on: where its inputs and right answers come from. Threads may share
/// one.
struct Task {
  const judge::Problem* problem = nullptr;  ///< Null for one of the user's.
  /// With none, inputs come from the user's generator, and cannot be edited.
  std::optional<input::Format> format = problem ? std::optional(problem->format()) : std::nullopt;
  bool inferred = false;  ///< If so, an input from elsewhere is not held to the format.
  /// The words that make `keyway gen` generate the same, seed and size aside; empty if none do.
  std::string gen_arguments = problem ? std::string(problem->name) : "";
  std::optional<Program> reference{};  ///< For a problem of the user's.
  std::optional<Program> generator{};  ///< In place of Keyway's.
  std::optional<Program> checker{};
  std::filesystem::path folder{};  ///< For the checker's files.
  /// The reference has been too slow for this many cells, so it is not asked about more.
  mutable std::atomic<std::int64_t> too_many_cells = INT64_MAX;

  [[nodiscard]] std::string_view name() const { return problem ? problem->name : "custom"; }
  /// Throws `InputError` if the user's generator fails. `refusal` says why an input of its is
  /// invalid.
  [[nodiscard]] std::optional<Input> generate(Origin origin, std::string* refusal = nullptr) const;
  /// Checks and tidies an input from elsewhere. Throws `InputError`.
  [[nodiscard]] Input read(std::string_view bytes, std::string_view file) const;
  [[nodiscard]] Input write(const input::Cases& cases) const;
  /// None if the text does not fit the format's lines.
  [[nodiscard]] input::Cases cases_in(std::string_view text) const;
  /// The right output; nothing if the input is invalid, or took too long. In a `hurry`, that is a
  /// couple of seconds.
  [[nodiscard]] std::optional<std::string> answer(const Input& input, bool hurry,
                                                  const Cancelled& cancelled = {}) const;
};

/// Decoded, with LF after every line.
std::string tidy_text(std::string_view bytes, std::string_view file);

/// What a user's generator prints, given `seed` as its one argument. Throws `InputError`.
std::string run_generator(const Program& generator, std::uint64_t seed);

/// It has `answered` only if it printed something, whatever its exit code.
os::ProcessResult run_reference(const Program& reference, std::string_view input, bool hurry,
                                const Cancelled& cancelled = {});
bool answered(const os::ProcessResult& run);

}  // namespace keyway::stress
