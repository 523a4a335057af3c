#pragma once

// Each expectation is one of the usual questions, about a changed task.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "keyway/check.hpp"
#include "solver/inquiry.hpp"

namespace keyway::detail {

/// Why the expectations do not fit the task's level.
std::optional<std::string> expectations_fault(const Task& task, const Expectations& expected);

/// A search for each expectation, which gives a finding if it is unmet. The task's ring must be
/// built, and the arguments must outlive the searches.
std::vector<std::function<std::optional<Finding>()>> list_tests(const Inquiry& inquiry,
                                                                const Task& task,
                                                                const Expectations& expected);

/// The task must be one that can be won.
Needs find_needs(const Inquiry& inquiry, const Task& task);

}  // namespace keyway::detail
