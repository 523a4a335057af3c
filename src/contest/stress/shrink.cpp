// Greedy descent: take the first edit after which the input is simpler, still valid and still
// failing. Every round lowers the input's `Complexity`, so it ends. Cheap, bold edits come first,
// since a slow program allows only some hundreds of runs. An edit may break the format's rules,
// which are then enforced, and it may change nothing.

#include "contest/stress/search.hpp"

#include <algorithm>
#include <bit>
#include <mutex>
#include <unordered_set>
#include <utility>

#include "contest/input/rules.hpp"
#include "os/process.hpp"

namespace keyway::stress {
namespace {

using namespace input;
using Edit = std::function<void(Cases&)>;
using Edits = std::vector<Edit>;
using CaseEdits = std::vector<std::function<void(Case&)>>;

/// Where a span of `count` may begin among `length`: about `most` places at most, the last first.
std::vector<int> span_starts(Symbol length, int count, int most) {
  std::vector<int> starts;
  const int last = static_cast<int>(length) - count;
  const int stride = std::max({count <= 2 ? 1 : count / 2, (last + most - 1) / most, 1});
  for (int start = last; start > 0; start -= stride) starts.push_back(start);
  if (last >= 0) starts.push_back(0);
  return starts;
}

/// Calls `visit(start, count)` for spans of a list, from the longest down to `shortest`.
template <class Visit>
void for_spans(std::size_t length, std::size_t shortest, Visit visit) {
  for (auto count = static_cast<int>(std::bit_floor(length));
       std::cmp_greater_equal(count, shortest); count /= 2) {
    for (const int start : span_starts(static_cast<Symbol>(length), count, 100))
      visit(start, count);
  }
}

template <class List>
void erase_span(List& list, int start, int count) {
  list.erase(list.begin() + start, list.begin() + start + count);
}

/// Whether a cell is more than one of the two commonest kinds, such as floor and wall.
bool is_thing(const Value& grid, Symbol cell) {
  const auto rank = std::ranges::find(grid.symbols, cell) - grid.symbols.begin();
  return grid.is_rare(cell) || rank >= 2;
}

/// A band of `count` rows, or columns, that begins at `first` until `bend` and at `second` after.
struct Cut {
  ValueId side = rows_id;
  int count = 1;
  int first = 0;
  int second = first;
  int bend = 0;
  bool keep_things = false;  ///< They move next door, as rare symbols and places always do.
};

void cut_out(const Format& format, Case& test, const Cut& cut) {
  if (cut.count >= test.number(cut.side)) return;
  const int old_columns = test.columns();
  test.set_side(cut.side, test.number(cut.side) - cut.count);
  // Moves a row and a column to their new numbers, and says whether their cell is in the band.
  const auto move = [&](Symbol& row, Symbol& column) {
    Symbol& line = cut.side == rows_id ? row : column;
    const Symbol start = (cut.side == rows_id ? column : row) < cut.bend ? cut.first : cut.second;
    const bool removed = line >= start && line < start + cut.count;
    if (line >= start) line = std::max<Symbol>({line - cut.count, start - 1, 0});
    return removed;
  };
  for (ValueId id = 0; id < format.values.size(); ++id) {
    const Value& grid = format.values[id];
    const auto is_kept = [&](Symbol cell) {
      return cut.keep_things ? is_thing(grid, cell) : grid.is_rare(cell);
    };
    for (Datum& layer : grid.kind == Value::Kind::grid ? test.data[id] : std::span<Datum>()) {
      const Datum old = std::exchange(layer, Datum(test.area(), grid.plainest()));
      for (Symbol cell = 0; cell < std::ssize(old); ++cell) {
        Symbol row = cell / old_columns;
        Symbol column = cell % old_columns;
        const bool removed = move(row, column);
        Symbol& to = layer[row * test.columns() + column];
        if ((!removed || is_kept(old[cell])) && (to == grid.plainest() || !is_kept(to)))
          to = old[cell];
      }
    }
  }
  for (const Place& place : format.places) {
    if (format.place_of(place.row) != &place) continue;
    for (std::size_t time = 0; time < test.data[place.row].size(); ++time) {
      Symbol& row = test.data[place.row][time][0];
      Symbol& column = test.data[place.column][time][0];
      move(row -= place.first, column -= place.first);
      row += place.first;
      column += place.first;
    }
  }
}

CaseEdits line_cuts(const Format& format, const Case& test, int count) {
  CaseEdits edits;
  const auto starts = [&](ValueId side) {
    const int most = format.square || test.area() > 2500 ? 6 : 30;
    return count < test.number(side) ? span_starts(test.number(side), count, most)
                                     : std::vector<int>();
  };
  for (const int row : starts(rows_id)) {
    for (const int column : format.square ? starts(columns_id) : std::vector{0}) {
      edits.emplace_back([=, &format](Case& edited) {
        cut_out(format, edited, {rows_id, count, row});
        if (format.square) cut_out(format, edited, {columns_id, count, column});
      });
    }
  }
  for (const int column : format.square ? std::vector<int>() : starts(columns_id))
    edits.emplace_back([=, &format](Case& edited) {
      cut_out(format, edited, {columns_id, count, column});
    });
  return edits;
}

/// Shortens repeated lines and lists, and lowers the other numbers.
CaseEdits lower_numbers(const Format& format, const Case& test) {
  CaseEdits edits;
  for (const Line& line : format.lines) {
    if (line.times.value_or(0) <= area_id) continue;
    for_spans(test.times(line), 1, [&](int start, int count) {
      edits.emplace_back([=, &line, times = *line.times](Case& edited) {
        for (const Line::Field& field : line.fields)
          erase_span(edited.data[field.value], start, count);
        edited.number(times) -= count;
      });
    });
  }
  for (ValueId id = area_id + 1; id < format.values.size(); ++id) {
    const Value& value = format.values[id];
    for (std::size_t time = 0; time < std::min<std::size_t>(test.data[id].size(), 20); ++time) {
      const Datum& datum = test.data[id][time];
      if (value.kind == Value::Kind::list && value.length.value_or(id) > area_id) {
        for_spans(datum.size(), 1, [&](int start, int count) {
          edits.emplace_back([=, length = value.length](Case& edited) {
            erase_span(edited.data[id][time], start, count);
            if (length) edited.number(*length) -= count;
          });
        });
      }
      if (value.kind != Value::Kind::number || format.is_size(id)) continue;
      for (Symbol less = datum[0] - (format.place_of(id) ? 0 : value.plainest()); less != 0;
           less /= 2)
        edits.emplace_back([=](Case& edited) { edited.data[id][time][0] -= less; });
    }
  }
  return edits;
}

/// Clears spans of cells, and halves amounts.
CaseEdits simplify_cells(const Format& format, const Case& test) {
  CaseEdits edits;
  for (ValueId id = area_id + 1; id < format.values.size(); ++id) {
    const Value& value = format.values[id];
    const std::size_t times = value.kind == Value::Kind::number ? 0 : test.data[id].size();
    for (std::size_t time = 0; time < std::min<std::size_t>(times, 20); ++time) {
      const std::size_t size = test.data[id][time].size();
      for_spans(size, size > 2500 ? size / 16 : size / 400 + 1, [&](int start, int count) {
        for (const bool halve : {false, true}) {
          if (halve && (!value.symbols.empty() || (count > 1 && std::cmp_less(2 * count, size))))
            continue;
          edits.emplace_back([=, &value, least = value.plainest()](Case& edited) {
            for (Symbol& cell : std::span(edited.data[id][time]).subspan(start, count)) {
              if (count == 1 || !value.is_rare(cell))
                cell = halve ? least + (cell - least) / 2 : least;
            }
          });
        }
      });
    }
  }
  return edits;
}

/// Gives a letter and its capital the first name that is free, in every case at once.
Edits rename_letters(const Format& format, const Cases& cases) {
  const auto for_letters = [&format](auto& all, auto visit) {
    for (auto& test : all) {
      for (ValueId id = 0; id < format.values.size(); ++id) {
        for (auto& datum : test.data[id]) {
          for (auto& cell : datum) {
            if (format.values[id].style->characters && (cell | 32) >= 'a' && (cell | 32) <= 'z')
              visit(cell, (cell | 32) - 'a');
          }
        }
      }
    }
  };
  unsigned used = 0;
  for_letters(cases, [&](Symbol, Symbol letter) { used |= 1U << letter; });
  Edits edits;
  for (int from = 25, to = std::countr_one(used); from > to; --from) {
    if ((used >> from & 1U) == 0) continue;
    edits.emplace_back([=](Cases& all) {
      for_letters(all,
                  [&](Symbol& cell, Symbol letter) { cell += letter == from ? to - from : 0; });
    });
  }
  return edits;
}

void change_at_random(const Format& format, Case& test, Random& random) {
  const ValueId any = area_id + 1 + random.below(format.values.size() - area_id - 1);
  const ValueId id = random.percent(70) ? format.first_grid().value_or(any) : any;
  if (test.data[id].empty() || format.is_size(id)) return;
  const Value& value = format.values[id];
  Datum& datum = test.data[id][random.below(test.data[id].size())];
  if (datum.empty()) return;
  Symbol& cell = datum[random.below(datum.size())];
  Symbol& other = datum[random.below(datum.size())];
  if (value.kind == Value::Kind::number && value.symbols.empty()) {
    cell += random.one_of({-2, -1, -1, 1});
  } else if (value.symbols.size() < 2) {
    cell = any_symbol(value, random);
  } else if (is_thing(value, cell)) {
    std::swap(cell, other);
  } else {
    cell = value.symbols[cell == value.plainest() ? 1 : 0];
  }
}

/// For when no plain edit helps: may `cut` out a crooked line, and changes a little else by chance.
void edit_at_random(const Format& format, Case& test, Random& random, bool cut) {
  for (int cuts = !cut            ? 0
                  : format.square ? 2
                                  : random.one_of({1, 1, 1, 2}),
           count = random.one_of({1, 1, 2});
       cuts > 0; --cuts) {
    const bool rows =
        format.square ? cuts == 1 : random.between(1, test.rows() + test.columns()) <= test.rows();
    const int last = (rows ? test.rows() : test.columns()) - count;
    Cut band{rows ? rows_id : columns_id, count, random.between(0, last)};
    if (random.percent(50)) band.second = random.between(0, last);
    band.bend = random.between(0, rows ? test.columns() : test.rows());
    band.keep_things = random.percent(60);
    cut_out(format, test, band);
  }
  for (int changes = cut ? random.one_of({0, 0, 1, 1, 2, 3, 4}) : random.between(2, 8); changes > 0;
       --changes)
    change_at_random(format, test, random);
}

class Shrinker {
 public:
  Shrinker(std::vector<Trial>& failures, const ShrinkJob& job) : job_(job), failures_(failures) {
    adopt_last();
    // A map that is not shaped like the real ones need not be made so.
    Cases enforced = cases_;
    vault_ = enforce(enforced, 0) && enforced == cases_;
  }

  bool run() {
    if (failures_.back().over_limit() && crop() && cells() > 100) return !stopped_;
    watch_.emplace();
    bool may_restart = job_.restart_seed.has_value();
    const auto restart = [&](std::size_t index) {
      return task_.generate({judge::Size::tiny, job_.restart_seed.value_or(0) + index});
    };
    for (std::uint64_t round = 0; !out_of_time(); ++round) {
      const Complexity before = bound_;
      sweep([&] {
        Edits edits;
        for_spans(cases_.size(), 1, [&](int start, int count) {
          edits.emplace_back([=](Cases& all) { erase_span(all, start, count); });
        });
        return edits;
      });
      for (auto count = static_cast<int>(std::bit_floor(std::min<std::uint64_t>(cells(), 1 << 30)));
           count > 0; count /= 2)
        sweep_cases(
            [&](const Format& format, const Case& test) { return line_cuts(format, test, count); });
      sweep_cases(lower_numbers);
      if (cells() < before.cells) continue;
      if (!small() && std::exchange(may_restart, false) && take_first(0, 300, restart)) continue;
      if (take_at_random(round, true, !small() && cells() <= most_cells_for_chance ? 300 : 100))
        continue;
      // Cells are cleared last, since most of them go sooner with their lines.
      sweep_cases(simplify_cells);
      sweep([&] { return rename_letters(job_.format, cases_); });
      if (bound_ == before && !leave_local_minimum(round)) break;
    }
    return !stopped_;
  }

 private:
  /// Random edits seldom help on more.
  static constexpr std::int64_t most_cells_for_chance = 400;

  [[nodiscard]] std::int64_t cells() const { return failures_.back().cells(); }
  [[nodiscard]] bool small() const { return cells() <= (task_.problem ? 50 : 12); }

  bool out_of_time() {
    if (job_.on_progress) job_.on_progress(cells());
    const double allowed = small() ? job_.seconds : job_.seconds_while_large;
    if (os::interrupted() || (watch_ && watch_->seconds() > allowed)) stopped_ = true;
    return stopped_;
  }

  void adopt_last() {
    bound_ = failures_.back().input.complexity;
    cases_ = cases_in(job_.format, failures_.back().input.text);
  }

  bool enforce(Cases& cases, std::uint64_t seed) const {
    Random random(seed);
    return !cases.empty() && std::ranges::all_of(cases, [&](Case& test) {
      return task_.problem ? enforce_promises(*task_.problem, job_.format, test, random, vault_)
                           : enforce_rules(job_.format, test, random);
    });
  }

  /// A run that breaks a limit takes long, and one that does not is quick. So this tries corners of
  /// the input from the smallest up, each cleared and then as it is. Returns whether a cleared one
  /// fails, in which case its size alone is to blame.
  bool crop() {
    constexpr std::array sides{4, 8, 12, 16, 20, 24, 32, 48, 64, 100, 150, 250, 400};
    if (cases_.empty() || cells() <= 100) return false;
    const bool found = take_edit(0, 2 * sides.size(), [&](std::size_t index, Cases& all) {
      all = {*std::ranges::max_element(all, {}, &Case::area)};
      for (const ValueId side : {rows_id, columns_id}) {
        const int kept = sides[index / 2];
        if (all[0].number(side) > kept)
          cut_out(job_.format, all[0], {side, static_cast<int>(all[0].number(side)) - kept, kept});
      }
      const ValueId id = job_.format.first_grid().value_or(0);
      const Value& grid = job_.format.values[id];
      for (Datum& layer : id > 0 && index % 2 == 0 ? all[0].data[id] : std::span<Datum>())
        std::ranges::replace_if(
            layer, [&](Symbol cell) { return !grid.is_rare(cell); }, grid.plainest());
    });
    return found && failures_.back().index % 2 == 0;
  }

  /// Goes through a list of edits, which is made anew after each one that is taken.
  void sweep(const std::function<Edits()>& list_edits) {
    for (std::size_t from = 0; !cases_.empty() && !stopped_; from = failures_.back().index) {
      const Edits edits = list_edits();
      if (!take_edit(from, edits.size(), [&](std::size_t index, Cases& all) { edits[index](all); }))
        return;
    }
  }

  void sweep_cases(const std::function<CaseEdits(const Format&, const Case&)>& list_edits) {
    sweep([&] {
      Edits edits;
      for (std::size_t index = 0; index < cases_.size(); ++index) {
        for (auto& edit : list_edits(job_.format, cases_[index]))
          edits.emplace_back([index, edit = std::move(edit)](Cases& all) { edit(all[index]); });
      }
      return edits;
    });
  }

  bool take_at_random(std::uint64_t seed, bool cut, std::size_t tries) {
    return !cases_.empty() && take_edit(0, tries, [&](std::size_t index, Cases& all) {
      Random random(Random(seed).next() + index);
      edit_at_random(job_.format, all[random.below(all.size())], random, cut);
    });
  }

  /// A random walk among failing inputs of the same size, to where a line can be cut again. It is
  /// in vain on an input that is nearly all floor, whose size alone is to blame.
  bool leave_local_minimum(std::uint64_t round) {
    if (small() || cells() > most_cells_for_chance || bound_.things < cells() / 8) return false;
    const std::size_t before = failures_.size();
    const std::int64_t cells_before = cells();
    for (std::uint64_t step = 1; step <= 40 && cells() == cells_before; ++step) {
      const Complexity exact = std::exchange(bound_, {.cells = cells() + 1});
      if (!take_at_random(round << 8 | step, false, 20)) bound_ = exact;
      if (step % 10 == 0) take_at_random(round << 8 | step, true, 300);
    }
    if (cells() < cells_before) return true;
    failures_.resize(before);
    adopt_last();
    return false;
  }

  bool take_edit(std::size_t begin, std::size_t end,
                 const std::function<void(std::size_t, Cases&)>& edit) {
    return take_first(begin, end, [&](std::size_t index) {
      Cases edited = cases_;
      edit(index, edited);
      return enforce(edited, index) ? std::optional(write_input(job_.format, edited))
                                    : std::nullopt;
    });
  }

  /// Adopts the first candidate that will do.
  bool take_first(std::size_t begin, std::size_t end,
                  const std::function<std::optional<Input>(std::size_t)>& make) {
    std::optional<Trial> found = first_failure(
        job_.threads, begin, end,
        [&](std::size_t index, const Cancelled& cancelled) {
          return attempt(make(index), [&] { return cancelled() || out_of_time(); });
        },
        [&] { return out_of_time(); });
    if (!found) return false;
    failures_.push_back(std::move(*found));
    adopt_last();
    return true;
  }

  std::optional<Trial> attempt(std::optional<Input> input, const Cancelled& cancelled) {
    if (!input || input->complexity >= bound_) return std::nullopt;
    const std::size_t hash = std::hash<std::string>()(input->text);
    if (const std::lock_guard lock(mutex_); passed_.contains(hash)) return std::nullopt;
    if (Trial trial{std::move(*input)}; job_.fails_alike(trial, cancelled)) return trial;
    const std::lock_guard lock(mutex_);
    if (!cancelled()) passed_.insert(hash);
    return std::nullopt;
  }

  const ShrinkJob& job_;
  const Task& task_ = job_.task;
  std::vector<Trial>& failures_;
  Cases cases_;       ///< Of the last failure; none if it cannot be edited.
  Complexity bound_;  ///< A candidate must be simpler than this.
  bool vault_ = true;
  std::optional<os::Stopwatch>
      watch_;  ///< From the end of `crop`, whose few runs may each be long.
  std::atomic<bool> stopped_ = false;
  std::mutex mutex_;
  std::unordered_set<std::size_t> passed_;  ///< Inputs that need not be run again.
};

}  // namespace

bool shrink(std::vector<Trial>& failures, const ShrinkJob& job) {
  return Shrinker(failures, job).run();
}

}  // namespace keyway::stress
