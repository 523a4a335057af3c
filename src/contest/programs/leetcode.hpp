#pragma once

// On LeetCode a solution is a method with no `main`. These callers stand in for what the site puts
// round it: each reads one JSON argument a line, and prints the result as JSON with no spaces. For
// a method that returns nothing, it prints the first argument.

#include <string>
#include <string_view>

namespace keyway::stress {

extern const std::string_view cpp_prelude;
extern const std::string_view cpp_caller;         ///< Needs the macro KEYWAY_METHOD.
extern const std::string_view python_caller;      ///< Takes the source file and the method.
extern const std::string_view javascript_caller;  ///< Likewise.
extern const std::string_view java_prelude;
extern const std::string_view java_pair;
/// Takes a folder of classes, and runs whichever has a `main`; or, given a method, calls that.
extern const std::string_view java_launcher;
/// What GCC has as <bits/stdc++.h>, with the two names of its own that contest code uses most.
std::string all_standard_headers();
/// A whole program, with `source` in it.
std::string rust_caller(std::string_view source, std::string_view method);

/// Of the names that the regular expression `definition` captures, the last that is used least:
/// helpers are called, and the method that the site calls is not. Empty if there is none.
std::string entry_method(const std::string& source, const char* definition);

/// `method`, which is in camel case, or its snake case if `source` has that.
std::string spelled_as_in(std::string_view source, std::string_view method);

/// `grid = [[0, 1]], k = 1` becomes the lines `[[0,1]]` and `1`.
std::string one_value_a_line(std::string_view input);

}  // namespace keyway::stress
