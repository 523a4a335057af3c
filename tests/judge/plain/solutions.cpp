#include "solutions.hpp"

#include <map>

#include "problems.hpp"

std::optional<std::string> plain_solution(std::string_view problem, std::istream& input,
                                          std::string_view mistake) {
  static const std::map<std::string_view, std::string (*)(std::istream&, plain::Mistake)> solutions{
      {"boj-16933", plain::day_and_night},
      {"boj-16946", plain::region_sizes},
      {"boj-2665", plain::black_rooms},
      {"boj-17836", plain::sword},
      {"boj-1600", plain::monkey},
      {"boj-4485", plain::cave},
      {"boj-9376", plain::jailbreak},
      {"leetcode-1091", plain::binary_matrix},
      {"leetcode-505", plain::rolling_ball},
      {"leetcode-1263", plain::push_box},
      {"abc311-d", plain::ice_floor},
      {"abc420-d", plain::toggle_maze},
      {"aoc-2019-18-part2", plain::four_robots}};
  const auto found = solutions.find(problem);
  return found == solutions.end() ? std::nullopt : std::optional(found->second(input, mistake));
}
