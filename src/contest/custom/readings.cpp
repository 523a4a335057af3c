#include <algorithm>
#include <set>

#include "base/concat.hpp"
#include "contest/custom/format_file.hpp"
#include "contest/custom/infer.hpp"
#include "contest/input/reader.hpp"
#include "contest/stress/task.hpp"

namespace keyway::custom {
namespace {

using detail::concat;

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
  for (const Place& place : format.places)
    std::swap(result.data[place.row], result.data[place.column]);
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
  std::vector<Reading> readings = infer(samples);
  std::vector<int> failures(readings.size());
  for (std::size_t index = 0; reference && readings.size() > 1 && index < readings.size();
       ++index) {
    failures[index] = count_failures(readings[index].format, *reference);
  }
  // A few failures more may be inputs that break a promise of the statement, under either reading.
  const int fewest = std::ranges::min(failures);
  auto best = static_cast<std::size_t>(
      std::ranges::find_if(failures, [&](int count) { return count <= fewest * 3 / 2; }) -
      failures.begin());
  for (std::size_t other = best + 1; reference && other < readings.size(); ++other) {
    if (failures[other] == failures[best] &&
        swaps_sides(readings[best].format, readings[other].format) &&
        !survives_transposing(readings[best].format, *reference) &&
        survives_transposing(readings[other].format, *reference)) {
      best = other;
    }
  }
  Reading& chosen = readings[best];
  const Cases cases = read_cases(chosen.format, samples.front().text);
  const bool square = cases.front().rows() == cases.front().columns();
  for (std::size_t index = 0; index < readings.size(); ++index) {
    if (index == best) continue;
    chosen.doubts.insert(
        chosen.doubts.begin(),
        concat(square ? "the sample is square; it " : "the sample ", "also fits ",
               outline(readings[index].format),
               failures[index] > failures[best] ? ", but the reference fails on more such inputs"
                                                : ""));
  }
  return std::move(chosen);
}

}  // namespace keyway::custom
