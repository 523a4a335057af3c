#include <algorithm>
#include <set>

#include "base/concat.hpp"
#include "contest/custom/format_file.hpp"
#include "contest/custom/infer.hpp"

namespace keyway::custom {
namespace {

using detail::concat;

/// Inputs of every shape are needed to show whether a format is the right one.
Format of_any_shape(Format format) {
  for (const ValueId side : {rows_id, columns_id}) format.values[side].only = Only::any;
  format.lower_sides();
  return format;
}

int count_failures(const Format& format, const stress::Program& reference) {
  int failures = 0;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const Cases cases = generate(format, judge::Size::tiny, seed);
    const os::ProcessResult run = run_reference(reference, write_cases(format, cases), true);
    // What was taken for a count of cases is none, if it brings no more lines.
    const bool answers_all =
        std::ranges::count(run.output, '\n') + (run.output.ends_with('\n') ? 0 : 1) >=
        std::ssize(cases);
    failures += stress::answered(run) && answers_all ? 0 : 1;
  }
  return failures;
}

Case transposed(const Format& format, const Case& test) {
  Case result = test;
  std::swap(result.data[rows_id], result.data[columns_id]);
  for (const Place& place : format.places) {
    result.data[place.row] = test.data[place.column];
    result.data[place.column] = test.data[place.row];
  }
  const auto rows = static_cast<std::size_t>(test.rows());
  const auto columns = static_cast<std::size_t>(test.columns());
  for (ValueId id = 0; id < format.values.size(); ++id) {
    if (format.values[id].kind != Value::Kind::grid) continue;
    for (std::size_t layer = 0; layer < test.data[id].size(); ++layer) {
      for (std::size_t cell = 0; cell < test.area(); ++cell) {
        result.data[id][layer][cell % columns * rows + cell / columns] = test.data[id][layer][cell];
      }
    }
  }
  return result;
}

/// A reference that is given its sides in the wrong order may misread a grid without failing. But
/// most answers stay the same when a grid is transposed, and those to a misread one do not.
bool survives_transposing(const Format& format, const stress::Program& reference) {
  std::set<std::string> answers;
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    const Case test = generate(format, judge::Size::small, seed).front();
    const auto answer = [&](const Case& some) {
      return run_reference(reference, write_cases(format, {some}), true);
    };
    const os::ProcessResult run = answer(test);
    if (run.ending == os::Ending::time_limit) break;
    if (run.output != answer(transposed(format, test)).output) return false;
    answers.insert(run.output);
  }
  return answers.size() > 1;
}

/// Whether two formats differ only in which side comes first.
bool swaps_sides(Format one, const Format& other) {
  std::swap(one.values[rows_id].name, one.values[columns_id].name);
  return outline(one) == outline(other);
}

}  // namespace

Reading best_reading(std::span<const Sample> samples, const stress::Program* reference) {
  const std::vector<Format> formats = infer(samples);
  std::vector<int> failures(formats.size());
  for (std::size_t index = 0; reference && formats.size() > 1 && index < formats.size(); ++index)
    failures[index] = count_failures(of_any_shape(formats[index]), *reference);
  // A few failures more may be inputs that break a promise of the statement, under either reading.
  const auto is_likely = [most = std::ranges::min(failures) * 3 / 2](int count) {
    return count <= most;
  };
  auto best =
      static_cast<std::size_t>(std::ranges::find_if(failures, is_likely) - failures.begin());
  bool only_squares = false;  // Where both orders of the sides may be right, or neither.
  for (std::size_t other = best + 1; other < formats.size(); ++other) {
    if (!is_likely(failures[other])) continue;
    only_squares = only_squares || (formats[other].square && !formats[other].line_of(rows_id));
    if (!swaps_sides(formats[best], formats[other])) continue;
    const auto survives = [&](std::size_t index) {
      return reference && survives_transposing(of_any_shape(formats[index]), *reference);
    };
    const bool first = survives(best);
    const bool second = survives(other);
    only_squares = first == second;
    if (second && !first) best = other;
  }
  Reading reading{formats[best]};
  for (std::size_t index = 0; index < formats.size(); ++index) {
    if (index == best || (only_squares && formats[index].square)) continue;
    reading.doubts.push_back(concat(
        "the sample also fits ", outline(formats[index]),
        failures[index] > failures[best] ? ", but the reference fails on more such inputs" : ""));
  }
  reading.format.square = reading.format.square || only_squares;
  return reading;
}

}  // namespace keyway::custom
