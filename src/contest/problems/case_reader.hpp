#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "contest/input/reader.hpp"
#include "contest/problems/problem.hpp"

namespace keyway::judge {

/// Reads the cases of one input in turn, each straight into a level. Every call may throw
/// `InputError`.
class CaseReader {
 public:
  /// `bytes` and `file` must outlive the reader. With `validate`, the statement's limits and
  /// promises are enforced.
  CaseReader(const Problem& problem, std::string_view bytes, std::string_view file,
             bool validate = false);
  CaseReader(const CaseReader&) = delete;
  CaseReader& operator=(const CaseReader&) = delete;
  ~CaseReader() = default;

  [[nodiscard]] bool done() const { return reader_.done(); }
  [[nodiscard]] input::Symbol case_count() const { return reader_.case_count(); }
  [[nodiscard]] std::string_view unread() const { return reader_.unread(); }
  /// Reading the last case also sees that nothing follows it. The answer alone needs no copy of the
  /// cells, as a rule, so without `with_cells` they may be left out.
  Case next(bool with_cells = true);
  /// Passes over a case, without a look at its cells.
  void skip() {
    reader_.next([](std::string_view /*row*/, input::Symbol /*rows*/) { return true; });
  }

 private:
  const Problem& problem_;
  bool validate_;
  input::Format format_;
  std::string storage_;
  input::Reader reader_;
  std::array<bool, 256> is_cell_{};
};

/// What is wrong with a case that obeys the problem's format, if anything is, solvability aside.
std::optional<input::Fault> find_broken_promise(const Problem& problem, const input::Format& format,
                                                const Givens& givens);

}  // namespace keyway::judge
