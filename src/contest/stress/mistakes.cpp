#include <algorithm>
#include <array>

#include "base/numbers.hpp"
#include "contest/stress/search.hpp"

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

// For each mistake: what the program does, and then why that is wrong or what to do.

// By `Flaw`, without `none`.
constexpr std::array<Explanation, static_cast<std::size_t>(judge::Flaw::stale)> explanations{{
    {"one-visit",
     "It keeps one visited flag for each cell. A cell must be visited again when the walker "
     "comes to it in another state, such as with a break still unspent or with other keys.",
     "칸마다 방문 표시를 하나만 둡니다. 벽을 부술 기회가 남았거나 열쇠가 다른 것처럼 상태가 "
     "다르면 같은 칸도 다시 방문해야 합니다."},
    {"depth-first",
     "It searches depth first. The first way found to a cell need not be the shortest, so "
     "use a queue.",
     "깊이 우선으로 탐색합니다. 처음 찾은 길이 최단 경로라는 보장이 없으므로 큐를 써야 "
     "합니다."},
    {"first-arrival",
     "It takes the first arrival at a cell for the cheapest. Moves differ in cost here, so "
     "use Dijkstra's search or a 0-1 search.",
     "칸에 처음 도착한 비용을 최소로 여깁니다. 이동마다 비용이 다르므로 다익스트라나 0-1 "
     "BFS를 써야 합니다."},
    {"never-up", "It never moves up. A route may need all four directions.",
     "위로 이동하지 않습니다. 경로에는 네 방향이 모두 필요할 수 있습니다."},
    {"never-right", "It never moves right. A route may need all four directions.",
     "오른쪽으로 이동하지 않습니다. 네 방향이 모두 필요할 수 있습니다."},
    {"never-down", "It never moves down. A route may need all four directions.",
     "아래로 이동하지 않습니다. 경로에는 네 방향이 모두 필요할 수 있습니다."},
    {"never-left", "It never moves left. A route may need all four directions.",
     "왼쪽으로 이동하지 않습니다. 네 방향이 모두 필요할 수 있습니다."},
    {"down-and-right", "It moves only down and right. A route may have to turn back.",
     "아래와 오른쪽으로만 이동합니다. 되돌아가야 하는 경로도 있습니다."},
    {"wraps",
     "It steps from the end of a row to the start of the next. Check the column as well as "
     "the index.",
     "행의 끝에서 다음 행의 처음으로 넘어갑니다. 인덱스뿐 아니라 열의 범위도 확인해야 "
     "합니다."},
    {"never-fails", "It misses that there is no route. The answer is then -1.",
     "경로가 없는 경우를 처리하지 않습니다. 이때는 -1을 출력해야 합니다."},
    {"single-cell", "It looks for the goal only after a move. On one cell, the start is the goal.",
     "이동한 뒤에만 도착을 확인합니다. 칸이 하나뿐이면 시작 칸이 곧 도착 칸입니다."},
    {"flag-for-count",
     "It marks a cell by whether the budget has been touched, not by how much is spent. Keep "
     "a visited flag for each count from 0 to K.",
     "몇 번 썼는지가 아니라 썼는지만 구분해서 방문 표시를 합니다. 0부터 K까지 횟수마다 따로 "
     "표시해야 합니다."},
    {"layer-short",
     "Its visited array is one layer short. Counts run from 0 to K, which makes K + 1 "
     "layers.",
     "방문 배열이 한 층 모자랍니다. 횟수는 0부터 K까지이므로 K + 1층이 필요합니다."},
    {"one-too-few", "It allows one break or jump too few. The last of the budget may be used too.",
     "벽 부수기나 점프를 한 번 덜 허용합니다. 마지막 한 번도 쓸 수 있어야 합니다."},
    {"one-too-many", "It allows one break or jump too many. Check the count before adding to it.",
     "벽 부수기나 점프를 한 번 더 허용합니다. 횟수를 늘리기 전에 남았는지 확인해야 합니다."},
    {"spends-all",
     "It accepts only a route that uses every break. Take the best over all counts of "
     "breaks.",
     "벽을 부술 기회를 다 쓴 경로만 인정합니다. 덜 부순 경우까지 모두 비교해야 합니다."},
    {"no-two-walls", "It never steps from one wall into another. Walls may be broken in a row.",
     "벽에서 벽으로는 이동하지 않습니다. 벽은 연달아 부술 수 있습니다."},
    {"goal-shut", "It never breaks into the goal. The goal itself may be a wall.",
     "도착 칸의 벽은 부수지 않습니다. 도착 칸도 벽일 수 있습니다."},
    {"key-count", "It marks a cell by how many keys are held. Mark it by which keys are held.",
     "열쇠의 개수로 방문 표시를 합니다. 어떤 열쇠들을 가졌는지로 구분해야 합니다."},
    {"newest-key", "It marks a cell by the latest key alone. Mark it by the whole set of keys.",
     "마지막에 주운 열쇠로만 방문 표시를 합니다. 가진 열쇠 전체로 구분해야 합니다."},
    {"nearest-key",
     "It always goes for the nearest key. A farther key first may be shorter overall.",
     "항상 가장 가까운 열쇠부터 줍습니다. 먼 열쇠부터 줍는 쪽이 더 짧을 수 있습니다."},
    {"start-shut", "It never enters the start again. The start is floor like any other.",
     "시작 칸에 다시 들어가지 않습니다. 시작 칸도 빈칸입니다."},
    {"keys-shut", "It avoids the cell of a key that it holds. That cell is floor.",
     "이미 가진 열쇠의 칸을 지나지 않습니다. 그 칸도 빈칸입니다."},
    {"key-toggles", "It loses a key on stepping on it again. Add a key with OR, not XOR.",
     "열쇠 칸을 다시 밟으면 열쇠를 잃습니다. XOR가 아니라 OR로 더해야 합니다."},
    {"key-spent", "It uses up a key on a door. A key may be used any number of times.",
     "문을 열면 열쇠가 사라집니다. 열쇠는 여러 번 쓸 수 있습니다."},
    {"doors-open", "It walks through a door without the key. Check for the key first.",
     "열쇠 없이도 문을 지나갑니다. 먼저 열쇠가 있는지 확인해야 합니다."},
    {"doors-shut", "It never opens a door. A door is floor once its key is held.",
     "문을 전혀 열지 못합니다. 열쇠가 있으면 문도 빈칸입니다."},
    {"first-exit", "It looks for the first exit only. Any exit will do.",
     "첫 번째 출구만 찾습니다. 어느 출구로 나가도 됩니다."},
    {"last-exit", "It looks for the last exit only. Any exit will do.",
     "마지막 출구만 찾습니다. 어느 출구로 나가도 됩니다."},
    {"breaks-by-night", "It breaks walls by night too. At night it must wait a turn.",
     "밤에도 벽을 부숩니다. 밤에는 한 번 기다려야 합니다."},
    {"never-waits", "It never waits for day at a wall. Staying put is a move too.",
     "벽 앞에서 낮을 기다리지 않습니다. 제자리에 머무를 수도 있습니다."},
    {"never-jumps", "It never jumps. Up to K moves may be a knight's.",
     "말처럼 뛰지 않습니다. K번까지는 말처럼 움직일 수 있습니다."},
    {"no-sword", "It never uses the sword. The way by the sword may be shorter.",
     "검을 쓰지 않습니다. 검을 줍고 가는 길이 더 빠를 수 있습니다."},
    {"never-flips-back", "It flips the doors only once. Every step onto a switch flips them.",
     "문을 한 번만 뒤집습니다. 스위치를 밟을 때마다 뒤집어야 합니다."},
    {"no-corner-cuts",
     "It never steps diagonally between two walls. Only the cell entered must be free.",
     "두 벽 사이를 대각선으로 지나지 않습니다. 들어갈 칸만 비어 있으면 됩니다."},
    {"stops-in-slide", "It stops on the goal in mid-roll. The ball must come to rest there.",
     "구르는 도중에 도착 칸에서 멈춥니다. 공이 그 칸에 멈춰 서야 합니다."},
    {"border-missed",
     "It mishandles a door, key or document on the border. Put a ring of floor round the "
     "map, and start there.",
     "가장자리의 문, 열쇠, 문서를 제대로 처리하지 못합니다. 지도를 빈칸으로 한 겹 둘러싸고 "
     "거기서 시작하세요."},
    {"no-retry",
     "It does not go back to a door when it finds the key later. Keep such doors waiting, "
     "and enter them when their key is found.",
     "나중에 열쇠를 찾아도 지나친 문으로 돌아가지 않습니다. 못 연 문을 모아 두었다가 열쇠를 "
     "주우면 다시 방문해야 합니다."},
    {"held-keys-ignored",
     "It ignores the keys held at the start. They are on the line after the map.",
     "처음부터 가진 열쇠를 쓰지 않습니다. 지도 다음 줄에 주어집니다."},
    {"zero-is-a-key", "It reads the 0 after the map as a key. It means that none is held.",
     "지도 다음 줄의 0을 열쇠로 읽습니다. 0은 열쇠가 없다는 뜻입니다."},
    {"counted-twice", "It counts a document more than once. Clear the cell when it is counted.",
     "같은 문서를 여러 번 셉니다. 센 문서는 지도에서 지워야 합니다."},
    {"swapped",
     "It is right on square grids alone, as if it mixed up rows and columns. Check the order "
     "of the sides and of each index.",
     "정사각형에서만 맞는 것으로 보아 행과 열을 바꿔 쓰고 있습니다. 크기를 읽는 순서와 "
     "인덱스의 순서를 확인하세요."},
    {"stale-state",
     "It keeps something from the case before. Reset the keys, the map and all else for each "
     "case.",
     "이전 테스트 케이스의 상태가 남아 있습니다. 케이스마다 열쇠와 지도 등을 모두 초기화해야 "
     "합니다."},
}};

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

const Explanation& explanation_of(judge::Flaw flaw) {
  return explanations.at(static_cast<std::size_t>(flaw) - 1);
}

}  // namespace keyway::stress
