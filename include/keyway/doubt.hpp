#pragma once

#include <span>
#include <string>

namespace keyway {

/// Something that could change an answer, and that a level's files left undecided, or that could
/// not be read from them. The level is built on an assumption, which `cause` states.
struct Doubt {
  std::string file{};
  int line = 0;  ///< From 1, as is `column`; 0 means not known.
  int column = 0;
  std::string cause{};   ///< In English.
  std::string remedy{};  ///< What would settle it, with the line for the rules file if one would.

  /// `file:line:column: cause; remedy`, less the parts that are not known.
  [[nodiscard]] std::string message() const;

  friend bool operator==(const Doubt&, const Doubt&) = default;
};

namespace detail {

/// Every answer passes through here, so that no verdict rests on a doubt.
template <class Answer>
void withhold_verdict(const auto& level, Answer& answer) {
  using Verdict = decltype(Answer::status);
  const std::span<const Doubt> doubts = level.doubts();
  // No query fits a level that could not be read, and that is not the query's fault.
  const bool is_unread = level.bounds().width == 0;
  if (doubts.empty() || (answer.status == Verdict::invalid && !is_unread)) return;
  if (!is_unread) answer.assumed = answer.status;
  if (is_unread) answer.error.clear();
  answer.status = Verdict::unknown;
  answer.doubts.assign(doubts.begin(), doubts.end());
}

}  // namespace detail
}  // namespace keyway
