#pragma once

// Naming a program's mistake, by finding a model of a wrong program that it behaves like.

#include <optional>
#include <string>

#include "contest/generate/flaws.hpp"
#include "contest/stress/trial.hpp"

namespace keyway::stress {

struct Mistake {
  judge::Flaw flaw = judge::Flaw::none;
  int inputs = 0;   ///< On how many the program and the model agreed, which is all that were tried.
  int telling = 0;  ///< On how many of those both were wrong.
  /// In the counterexample's first wrong case: the first cell at which the model and a right search
  /// part, if there is one.
  std::optional<Point> astray{};
};

/// Nothing unless a model explains `failure` and a few hundred more inputs, before `stop`.
std::optional<Mistake> find_mistake(const Task& task, const Program& program, const Trial& failure,
                                    int threads, const std::function<bool()>& stop);

/// Which case of a known problem's input the output is first wrong for, from 0.
std::size_t first_wrong_case(const Trial& failure, std::size_t cases);

struct Explanation {
  std::string_view name;  ///< "one-visit"
  std::string_view english;
  std::string_view korean;
};

const Explanation& explanation_of(judge::Flaw flaw);

}  // namespace keyway::stress
