#pragma once

// Textbook solutions, as a careful contestant writes them. They share no code with Keyway, which
// they check in the tests and race in the benchmark.

#include <istream>
#include <optional>
#include <string>
#include <string_view>

/// The output for one whole input; nothing for a problem that is not here. With a `mistake` that
/// the solution knows, it makes that mistake.
std::optional<std::string> plain_solution(std::string_view problem, std::istream& input,
                                          std::string_view mistake = {});
