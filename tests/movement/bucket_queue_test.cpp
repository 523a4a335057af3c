#include "base/queues.hpp"

#include <gtest/gtest.h>

#include <cstdint>
#include <set>
#include <utility>

#include "support/random_levels.hpp"

namespace keyway::testing {
namespace {

using detail::BucketQueue;

TEST(BucketQueue, GivesKeysInOrderWhateverTheBucketWidth) {
  Random random(1);
  detail::Budget budget;
  BucketQueue queue(budget);
  for (int left = case_count(300); left > 0; --left) {
    queue.reset(random.between(0, 300), static_cast<BucketQueue::Order>(left % 2));
    const int spread = 1 << random.between(0, 22);
    std::set<std::pair<std::uint64_t, detail::Id>> expected;
    BucketQueue::Entry last{};
    for (detail::Id id = 0; id < 1000; ++id) {
      if (random.percent(55)) {
        const std::uint64_t key = last.key + (random.percent(20) ? 0 : random.between(0, spread));
        queue.push(key, id);
        expected.emplace(key, id);
        continue;
      }
      ASSERT_EQ(queue.pop(last), !expected.empty());
      if (expected.empty()) continue;
      ASSERT_EQ(last.key, expected.begin()->first);
      ASSERT_EQ(expected.erase({last.key, last.id}), 1);
    }
  }
}

}  // namespace
}  // namespace keyway::testing
