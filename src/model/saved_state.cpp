// A saved state is a line with the version, a line for each fact, and a line that ends it:
//
//     keyway-state 1
//     at 4 2
//     held "red key" 2
//     taken 3 1
//     end

#include "keyway/saved_state.hpp"

#include <algorithm>
#include <array>
#include <iomanip>
#include <locale>
#include <sstream>
#include <utility>

#include "base/concat.hpp"
#include "keyway/error.hpp"

namespace keyway {
namespace {

using detail::concat;

constexpr int state_version = 1;

constexpr std::array<std::pair<std::string_view, std::set<Point> State::*>, 5> cell_sets{
    {{"taken", &State::taken},
     {"touched", &State::touched},
     {"opened", &State::opened},
     {"broken", &State::broken},
     {"used", &State::used}}};

class StateReader {
 public:
  StateReader(const Level& level, std::string_view text)
      : level_(level), text_(text), in_(std::string(text)) {
    in_.imbue(std::locale::classic());
  }

  State read() {
    if (word() != "keyway-state") fail("this is not a saved state");
    if (const auto version = number<int>(); version != state_version) {
      fail(concat("this state is of version ", version, "; a newer Keyway reads it"));
    }
    State state{.held = std::vector<std::int64_t>(level_.kinds().size())};
    for (const FlagInfo& flag : level_.flags()) state.flags.push_back(flag.on);
    if (word() != "at") fail("`at` must follow the version");
    state.at = cell();
    for (std::string key = word(); key != "end"; key = word()) read_fact(key, state);
    return state;
  }

 private:
  void read_fact(const std::string& key, State& state) {
    for (const auto& [name, cells] : cell_sets) {
      if (key != name) continue;
      (state.*cells).insert(cell());
      return;
    }
    if (key == "walker") {
      state.others.push_back(cell());
    } else if (key == "held") {
      const std::size_t kind = index_named(level_.kinds(), "kind");
      state.held[kind] = number<std::int64_t>();
    } else if (key == "flag") {
      const std::size_t flag = index_named(level_.flags(), "flag");
      state.flags[flag] = number<bool>();
    } else if (key == "blocks") {
      state.blocks.emplace();
      for (auto left = number<std::int64_t>(); left > 0; --left) state.blocks->insert(cell());
    } else if (key == "state") {
      const Point at = cell();
      state.states[at] = number<int>();
    } else if (key == "moves") {
      state.moves = number<std::int64_t>();
    } else if (key == "outside" || key == "stranded") {
      (key == "outside" ? state.outside : state.stranded) = true;
    } else {
      fail(concat('`', key, "` is not part of a saved state"));
    }
  }

  template <class List>
  std::size_t index_named(const List& list, std::string_view sort) {
    const std::string name = word();
    const auto found = std::ranges::find(list, name, &List::value_type::name);
    if (found == list.end()) fail(concat("the level has no ", sort, " `", name, '`'));
    return static_cast<std::size_t>(found - list.begin());
  }

  std::string word() {
    begin_field();
    std::string text;
    if (!(in_ >> std::quoted(text))) fail("the state is cut short");
    return text;
  }
  template <class Number>
  Number number() {
    begin_field();
    Number value{};
    if (!(in_ >> value)) fail("a number is missing or out of range");
    return value;
  }
  Point cell() { return {number<int>(), number<int>()}; }

  void begin_field() {
    in_ >> std::ws;
    field_ = in_.good() ? static_cast<std::size_t>(in_.tellg()) : text_.size();
  }
  [[noreturn]] void fail(std::string cause) const {
    const auto line = static_cast<int>(std::ranges::count(text_.substr(0, field_), '\n')) + 1;
    throw InputError("<state>", line, 0, std::move(cause));
  }

  const Level& level_;
  std::string_view text_;
  std::istringstream in_;
  std::size_t field_ = 0;  ///< Where the last field began.
};

}  // namespace

std::string save_state(const Level& level, const State& state) {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  const auto line = [&](std::string_view key, Point cell) {
    out << key << ' ' << cell.x << ' ' << cell.y << '\n';
  };
  out << "keyway-state " << state_version << '\n';
  line("at", state.at);
  for (const Point cell : state.others) line("walker", cell);
  for (std::size_t kind = 0; kind < std::min(state.held.size(), level.kinds().size()); ++kind) {
    if (state.held[kind] == 0) continue;
    out << "held " << std::quoted(level.kinds()[kind].name) << ' ' << state.held[kind] << '\n';
  }
  for (std::size_t flag = 0; flag < std::min(state.flags.size(), level.flags().size()); ++flag) {
    out << "flag " << std::quoted(level.flags()[flag].name) << ' ' << state.flags[flag] << '\n';
  }
  for (const auto& [name, cells] : cell_sets) {
    for (const Point cell : state.*cells) line(name, cell);
  }
  if (state.blocks) {
    out << "blocks " << state.blocks->size() << '\n';
    for (const Point cell : *state.blocks) line(" ", cell);
  }
  for (const auto& [cell, value] : state.states)
    out << "state " << cell.x << ' ' << cell.y << ' ' << value << '\n';
  if (state.moves != 0) out << "moves " << state.moves << '\n';
  if (state.outside) out << "outside\n";
  if (state.stranded) out << "stranded\n";
  out << "end\n";
  return out.str();
}

State load_state(const Level& level, std::string_view text) {
  return StateReader(level, text).read();
}

}  // namespace keyway
