#pragma once

// From samples to a format: layouts.cpp guesses at the lines, infer.cpp learns the rules, and
// readings.cpp asks the reference which reading is right.

#include <span>
#include <string>
#include <vector>

#include "contest/input/format.hpp"
#include "contest/programs/program.hpp"

namespace keyway::custom {

using namespace input;

struct Sample {
  std::string name{};
  std::string text{};  ///< Decoded.
};

/// A format that has lines, but as yet no rules.
struct Layout {
  Format format{};
  int cost = 0;  ///< How unusual it is.
};

/// The layouts that the first case of a sample may have, up to `most_cost`, the likeliest
/// first. Few of them will fit the whole sample.
std::vector<Layout> possible_layouts(std::string_view sample, int most_cost);

/// One way to read the samples.
struct Reading {
  Format format{};
  std::vector<std::string> doubts{};  ///< Rules that the samples may obey by chance.
};

/// The readings that fit every sample and are about as likely as the best, which is first. A rule
/// that all samples obey is kept if statements often promise it: an input that breaks a promise
/// would accuse a right program. Throws `InputError` if there is no reading.
std::vector<Reading> infer(std::span<const Sample> samples);

/// Where there are several, the one whose inputs `reference` fails on least.
Reading best_reading(std::span<const Sample> samples, const stress::Program* reference);

}  // namespace keyway::custom
