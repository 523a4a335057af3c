#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <iostream>
#include <map>
#include <string_view>

#include "base/budget.hpp"

namespace keyway::testing {

/// How often each pruning rule fired, in the searches that it listened to.
class RuleCounts {
 public:
  void listen_to(detail::Budget& budget) {
    budget.listener = [this](std::string_view rule, std::uint64_t times) {
      counts_[rule] += times;
    };
  }

  void expect_fired(std::initializer_list<std::string_view> rules) {
    for (const std::string_view rule : rules) {
      std::cout << rule << " fired " << counts_[rule] << " times\n";
      EXPECT_GT(counts_[rule], 0U) << rule;
    }
  }

 private:
  std::map<std::string_view, std::uint64_t> counts_;
};

}  // namespace keyway::testing
