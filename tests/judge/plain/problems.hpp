#pragma once

// A solution for each problem. solutions.cpp says which is whose.

#include <istream>
#include <string>
#include <string_view>

namespace plain {

using Mistake = std::string_view;

// walls.cpp
std::string day_and_night(std::istream& input, Mistake mistake);
std::string region_sizes(std::istream& input, Mistake mistake);
std::string black_rooms(std::istream& input, Mistake mistake);
std::string jailbreak(std::istream& input, Mistake mistake);

// layers.cpp
std::string sword(std::istream& input, Mistake mistake);
std::string monkey(std::istream& input, Mistake mistake);
std::string binary_matrix(std::istream& input, Mistake mistake);
std::string toggle_maze(std::istream& input, Mistake mistake);

// movement.cpp
std::string cave(std::istream& input, Mistake mistake);
std::string rolling_ball(std::istream& input, Mistake mistake);
std::string push_box(std::istream& input, Mistake mistake);
std::string ice_floor(std::istream& input, Mistake mistake);

// robots.cpp
std::string four_robots(std::istream& input, Mistake mistake);

}  // namespace plain
