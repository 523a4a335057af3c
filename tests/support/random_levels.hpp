#pragma once

#include <cstdint>
#include <random>
#include <string>

#include "keyway/keyway.hpp"

namespace keyway::testing {

/// The same numbers on every platform, which the standard distributions do not promise.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}
  int between(int low, int high) {
    return low + static_cast<int>(engine_() % static_cast<std::uint64_t>(high - low + 1));
  }
  bool percent(int chance) { return between(0, 99) < chance; }
  Point cell(Rect bounds) {
    return {bounds.x + between(0, bounds.width - 1), bounds.y + between(0, bounds.height - 1)};
  }

 private:
  std::mt19937_64 engine_;
};

/// What a random case may hold. Each number is a most; the defaults mix every role.
struct Mix {
  int width = 6;
  int height = 5;
  int kinds = 3;
  int items = 4;
  int doors = 4;
  int loot = 2;
  int breaks = 2;
  int one_ways = 3;
  int links = 2;
  bool spent = true;
  bool counts = true;
  bool wide_doors = true;
  bool break_items = true;
  bool touch = true;
  bool outside = true;
  bool collect = true;
};

struct Case {
  Level level;
  Query query;  ///< Valid, and has a goal.
};

Case random_case(Random& random, const Mix& mix = {});

/// The whole case as text, for a failure message.
std::string describe(const Case& test);

/// `full`, divided by the environment's KEYWAY_TEST_DIVISOR, which slow sanitizer builds set; or
/// its KEYWAY_TEST_CASES, which long runs set.
int case_count(int full);

/// The environment's KEYWAY_TEST_ENGINE, which every random case forces.
std::string forced_engine();

}  // namespace keyway::testing
