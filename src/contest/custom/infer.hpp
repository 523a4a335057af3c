#pragma once

// From samples to a format: layouts.cpp guesses at the lines, infer.cpp learns the rules,
// readings.cpp asks the reference which reading is right, and assumptions.cpp doubts the rules.

#include <span>
#include <string>
#include <vector>

#include "contest/stress/task.hpp"

namespace keyway::custom {

using namespace input;

struct Sample {
  std::string name{};
  std::string text{};  ///< Decoded.
};

/// A format that has lines, but as yet no rules.
struct InputLayout {
  Format format{};
  int cost = 0;  ///< How unusual it is.
};

/// The layouts that the first case of a sample may have, up to `most_cost`, the likeliest
/// first. Few of them will fit the whole sample.
std::vector<InputLayout> possible_layouts(std::string_view sample, int most_cost);

/// The formats that fit every sample and are about as likely as the best, which is first. Throws
/// `InputError` if there is none.
std::vector<Format> infer(std::span<const Sample> samples);

struct Reading {
  Format format{};
  std::vector<std::string> doubts{};  ///< The other formats that fit.
};

/// Of those formats, the one whose inputs `reference` fails on least.
Reading best_reading(std::span<const Sample> samples, const stress::Program* reference);

inline constexpr std::array<std::string_view, 14> assumption_names{
    "answer", "border", "wall",  "corners",  "repeats", "sides",  "thin",
    "square", "parity", "floor", "distinct", "places",  "counts", "range"};

/// The rules of an inferred format that the samples may obey by chance, the likeliest first.
std::vector<stress::Assumption> assumptions_of(const Format& format);

}  // namespace keyway::custom
