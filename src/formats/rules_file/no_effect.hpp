#pragma once

#include <string>
#include <vector>

#include "formats/rules_file/apply_rules.hpp"

namespace keyway::formats {

/// A warning for each rule or setting that could change no answer, as it is seldom what was meant.
/// `Legend` warns of rules that match nothing.
std::vector<std::string> warn_of_no_effect(const Rules& rules, const Drafts& drafts);

}  // namespace keyway::formats
