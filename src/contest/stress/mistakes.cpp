#include "contest/stress/search.hpp"

#include <algorithm>

#include "base/numbers.hpp"

namespace keyway::stress {
namespace {

using judge::Flaw;
using judge::Model;

/// The number that ends each of `cases` equal parts of an output; nothing where there is none.
std::vector<std::optional<std::int64_t>> numbers_in(std::string_view output,
                                                    std::string_view expected, std::size_t cases) {
  const std::vector<std::string_view> words = words_of(output);
  std::vector<std::optional<std::int64_t>> numbers(cases);
  for (std::size_t index = 0; index < cases && words.size() == words_of(expected).size(); ++index) {
    const std::string_view word = words[(index + 1) * words.size() / cases - 1];
    numbers[index] = word == "Fail" ? -1 : detail::parse_number<std::int64_t>(word);
  }
  return numbers;
}

/// An input, and what the program made of it.
class Observation {
 public:
  Observation(const Task& task, const Trial& trial)
      : problem_(*task.problem),
        crashed_(trial.verdict == Verdict::crash),
        failed_(trial.failed()) {
    for (const input::Case& test : cases_in(task.format, trial.input.text))
      drafts.push_back(draft_of(problem_, task.format, test));
    right_ = numbers_in(trial.expected, trial.expected, drafts.size());
    printed_ = numbers_in(trial.run.output, trial.expected, drafts.size());
  }

  /// Whether a program with the model's flaw could have done this. It may try neighbours in any
  /// order.
  [[nodiscard]] bool fits(const Model& model) const {
    if (failed_ && !crashed_ && printed_ == right_)
      return false;  // The numbers are not what is wrong.
    std::size_t fitting = 0;
    for (std::size_t index = 0; index < drafts.size(); ++index)
      fitting += order_for(model, index) ? 1 : 0;
    return crashed_ ? fitting > 0 : fitting == drafts.size();
  }

  [[nodiscard]] std::optional<int> order_for(Model model, std::size_t index) const {
    const judge::Draft& draft = drafts[index];
    const std::int64_t right = right_[index].value_or(0);
    const std::optional<std::int64_t> printed = crashed_ ? std::nullopt : printed_[index];
    const auto only_if = [](bool holds) { return holds ? std::optional(0) : std::nullopt; };
    // What these print depends on the program, but not where they go wrong.
    if (model.flaw == Flaw::never_fails) return only_if((printed == right) != (right < 0));
    if (model.flaw == Flaw::swapped)
      return only_if(printed == right || draft.width != draft.height);
    if (model.flaw == Flaw::stale) return only_if(printed == right || index > 0);
    if (model.flaw == Flaw::counted_twice)
      return only_if(right == 0 ? printed == 0 : printed >= right);
    for (; model.order < orders_of(problem_, model.flaw); ++model.order) {
      const judge::Modelled run = run_model(problem_, draft, model);
      if (printed == run.answer || (run.may_crash && (crashed_ || printed == right)))
        return model.order;
    }
    return std::nullopt;
  }

  std::vector<judge::Draft> drafts;

 private:
  const judge::Problem& problem_;
  bool crashed_;
  bool failed_;
  std::vector<std::optional<std::int64_t>> right_;
  std::vector<std::optional<std::int64_t>> printed_;
};

/// Half of the inputs are aimed at a model that is still in question, and half at every other
/// mistake. Where an input may have several cases, each is tried both alone and after another.
input::Cases probe(const judge::Problem& problem, const std::vector<Model>& models,
                   std::size_t index) {
  const bool several = problem.cases != input::Repeat::one;
  const auto case_for = [&](std::size_t seed) {
    if (seed % 2 == 0) return judge::expose(problem, models[seed / 2 * 7 % models.size()], seed);
    // A small vault may have too many keys.
    const bool small = seed % 10 == 9 && !problem.statement.vault;
    return judge::generate(problem, small ? judge::Size::small : judge::Size::tiny, seed / 2,
                           !small)[0];
  };
  input::Case test = case_for(several ? index / 2 : index);
  // A building before it may leave behind every key, or else doors that wait for a key in its
  // corner.
  const std::size_t leftovers = problem.count == judge::Count::documents ? index / 4 % 3 : 0;
  if (leftovers == 1) test.data[input::area_id + 1][0][0] = 'q';
  if (!several || index % 2 == 1) return {test};
  if (leftovers == 0) return {case_for(index / 2 + 2), test};
  const input::Format format = problem.format();
  judge::Givens before = givens_of(problem, format, test);
  for (std::size_t cell = 0; cell < before.cells.size(); ++cell)
    before.cells[cell] = before.place(cell).y % 3 == 0 ? '.' : 'Q';
  before.keys = leftovers == 1 ? "" : "abcdefghijklmnopqrstuvwxyz";
  return {values_of(format, before), test};
}

}  // namespace

std::size_t first_wrong_case(const Trial& failure, std::size_t cases) {
  const auto expected = words_of(failure.expected);
  const auto word =
      std::ranges::mismatch(expected, words_of(failure.run.output)).in1 - expected.begin();
  return std::min(word * cases / expected.size(), cases - 1);
}

std::optional<Mistake> find_mistake(const Task& task, const Program& program, const Trial& failure,
                                    int threads, const std::function<bool()>& stop) {
  constexpr std::size_t rounds = 10;
  constexpr std::size_t round_size = 24;

  if (!task.problem || failure.over_limit() || failure.cells() > 400) return std::nullopt;
  if (task.problem->goal == judge::Goal::every_key &&
      failure.input.text.find_first_of("mnopqrstuvwxyz") != std::string::npos)
    return std::nullopt;
  const Observation first(task, failure);
  std::vector<Model> models = models_of(*task.problem);
  std::erase_if(models, [&](const Model& model) { return !first.fits(model); });
  Mistake mistake;
  for (std::size_t round = 0; round < rounds && !models.empty(); ++round) {
    std::vector<Trial> trials(round_size);
    const auto run = [&](std::size_t index, const Cancelled&) {
      Trial& trial = trials[index] = {
          write_input(task.format, probe(*task.problem, models, round * round_size + index))};
      trial.expected = task.answer(trial.input, false).value_or("");
      trial.limits = failure.limits;
      run_plain(task, program, trial, stop);
      if (Trial checked = trial; failure.sanitized && !trial.failed()) {
        run_sanitized(program, checked, stop);
        if (checked.failed()) trial = checked;
      }
      return trial.over_limit() ? std::optional(trial) : std::nullopt;
    };
    if (first_failure(threads, 0, round_size, run, stop) || stop()) return std::nullopt;
    for (const Trial& trial : trials) {
      const Observation seen(task, trial);
      std::erase_if(models, [&](const Model& model) { return !seen.fits(model); });
      ++mistake.inputs;
      mistake.telling += trial.failed() ? 1 : 0;
    }
  }
  // Anything fits mixed-up sides on a grid that is not square, so the program must fail on many.
  std::erase_if(models, [&](const Model& model) {
    return model.flaw == Flaw::swapped && 3 * mistake.telling < mistake.inputs;
  });
  // One case that is right alone and wrong after another leaves little doubt.
  if (models.empty() || mistake.telling < (models.front().flaw == Flaw::stale ? 2 : 10))
    return std::nullopt;
  Model& model = models.front();
  const std::size_t wrong = first_wrong_case(failure, first.drafts.size());
  model.order = first.order_for(model, wrong).value_or(0);
  mistake.flaw = model.flaw;
  if (failure.verdict == Verdict::wrong_answer)
    mistake.astray = astray_cell(*task.problem, first.drafts[wrong], model);
  return mistake;
}

}  // namespace keyway::stress
