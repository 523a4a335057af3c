// The one reader of a query.

#include <algorithm>
#include <climits>

#include "app/app.hpp"
#include "formats/rules_file/expect.hpp"
#include "model/text/text.hpp"

namespace keyway::app {
namespace {

/// The entries of `a, b,,c`. A script's "$A,$B" may leave one empty.
std::vector<std::string_view> entries_of(std::string_view list) {
  std::vector<std::string_view> entries = detail::split(list, ',');
  for (std::string_view& entry : entries) entry = detail::trim(entry);
  std::erase(entries, "");
  return entries;
}

/// Whether `word` means one key for each letter. Beside longer names, a word that is not all made
/// of the level's kinds is more likely a misspelling.
bool is_letter_list(const Level& level, std::string_view word) {
  const auto is_letter = [](char byte) { return byte >= 'a' && byte <= 'z'; };
  const auto is_kind = [&](char byte) { return level.find_kind({&byte, 1}).has_value(); };
  const auto is_short = [](const ItemKind& kind) { return kind.name.size() == 1; };
  return std::ranges::all_of(word, is_kind) ||
         (std::ranges::all_of(word, is_letter) &&
          std::ranges::all_of(level.kinds().subspan(1), is_short));
}

/// One entry of keys as text: `red`, `red=3` or `abc`.
void add_keys(const Level& level, std::string_view entry, std::vector<Holding>& held) {
  const std::string shown = formats::ticked(entry);
  int count = 1;
  const std::size_t equals = entry.rfind('=');
  if (equals != std::string_view::npos && !level.find_kind(entry)) {
    count = detail::parse_number<int>(detail::trim(entry.substr(equals + 1))).value_or(-1);
    if (count < 0)
      throw InputError(concat(shown, " needs a count from 0 to ", INT_MAX, ", as in red=3"));
    entry = detail::trim(entry.substr(0, equals));
    if (entry.empty()) throw InputError(shown + " needs a kind before its count, as in red=3");
  }
  if (level.find_kind(entry)) return held.push_back({std::string(entry), count});
  if (!is_letter_list(level, entry)) {
    const auto kinds =
        level.kinds().subspan(1, std::min<std::size_t>(level.kinds().size() - 1, 30));
    throw InputError(detail::safe_text(
        concat("no kind of item is named `", entry, "`; the level has ",
               kinds.empty() ? "none" : detail::joined(kinds, ", ", &ItemKind::name))));
  }
  for (const char letter : entry) held.push_back({std::string(1, letter), count});
}

void read_keys(Request& request, const Field& keys) {
  const Level& level = request.level->loaded.level;
  std::vector<Holding>& held = request.query.held = {};
  request.names_keys = true;
  if (keys.is_text()) {
    const std::string_view text = keys.node.text();
    for (const std::string_view entry :
         level.find_kind(text) ? std::vector{text} : entries_of(text))
      add_keys(level, entry, held);
  } else if (keys.node.type() == NodeType::table) {
    for (const Node kind : keys.node)
      held.push_back({std::string(kind.key()), Field{kind, "a key's count"}.whole()});
  } else {
    for (const Field& kind : keys.list()) held.push_back({kind.text()});
  }
}

Point place_of(const Request& request, const Field& place) {
  return place.is_text() ? find_place(request.level->loaded, place.node.text()) : place.cell();
}

void read_start(Request& request, const Field& start) {
  const std::string_view word = start.is_text() ? start.node.text() : "";
  if (word == "outside") return request.set_start(Outside{});
  if (word == "all") return request.set_start(LevelStart{}, true);
  request.set_start(place_of(request, start));
}

void read_goals(Request& request, const Field& to) {
  const bool is_one = to.node.type() < NodeType::list ||
                      (to.node.begin() != to.node.end() && Field{*to.node.begin()}.is_number());
  if (is_one) return request.set_goals(std::array{place_of(request, to)});
  if (to.node.type() != NodeType::list) return request.set_goals(to.cells());
  std::vector<Point> goals;
  for (const Field& each : to.list()) goals.push_back(place_of(request, each));
  request.set_goals(goals);
}

/// An entry is one cell and its cost, or a list of each.
void read_extra_costs(Request& request, const Field& entries) {
  std::vector<ExtraCost>& extra = request.query.extra_costs = {};
  for (const Field& entry : entries.list()) {
    const bool is_one = entry["cost"].node.type() != NodeType::list;
    const std::vector<Point> cells = is_one ? std::vector{entry["at"].cell()} : entry["at"].cells();
    const std::vector<Field> costs = is_one ? std::vector{entry["cost"]} : entry["cost"].list();
    entries.expect(cells.size() == costs.size(), "as many costs as cells", false);
    for (std::size_t i = 0; i < cells.size(); ++i) extra.push_back({cells[i], costs[i].amount()});
  }
}

void read_only(Request& request, const Field& only) {
  std::vector<Edit::What>& sorts = request.repair.only;
  if (only.is_text()) {
    for (const std::string_view name : detail::split(only.node.text(), ','))
      sorts.push_back(value_named<Edit::What>(only.name, detail::trim(name)));
  } else {
    for (const Field& each : only.list()) sorts.push_back(choice_of<Edit::What>(each));
  }
}

void read_allow(Request& request, const Field& field) {
  field.expect(field.text() == "softlock", "`softlock`", false);
  request.query.expect.allows_softlocks = true;
}

/// As a rules file's `[expect]`, whose place it takes.
void read_expect(Request& request, const Field& field) try {
  LoadedLevel loaded = request.level->loaded;
  formats::apply_expect({.expect = formats::read_expect(field.node)}, {&loaded, 1}, true);
  request.query.expect = loaded.query.expect;
} catch (const InputError& error) {
  throw QueryError(concat(field.name, ": ", error.cause()));
}

/// Diagonals are part of the level, but a judge's input is still that judge's.
template <class Change>
void change_level(Request& request, Change change) {
  if (!request.level) return;
  LevelBuilder builder(request.level->loaded.level);
  auto changed = std::make_shared<render::Subject>(*request.level);
  change(builder, changed->loaded);
  changed->loaded.level = builder.build();

  request.level = std::move(changed);
}

void read_diagonals(Request& request, const Field& field) {
  change_level(request,
               [rule = choice_of<Diagonals>(field)](LevelBuilder& level, LoadedLevel& /*loaded*/) {
                 level.set_diagonals(rule);
               });
}

void read_diagonal_cost(Request& request, const Field& field) {
  field.expect(field.amount() >= 1 && field.amount() <= 2, "a number from 1 to 2", false);
  change_level(request, [&](LevelBuilder& level, LoadedLevel& loaded) {
    level.set_diagonal_cost(field.amount());
    if (loaded.level.diagonals() == Diagonals::never)
      loaded.warnings.push_back(
          concat(loaded.file, ": ", field.name, " has no effect without diagonals"));
  });
}

struct QueryField {
  /// A `place` is a part of the question that is read with the level's own names.
  enum Sort : std::uint8_t { place, question, option, for_repair };

  std::string_view name;
  Sort sort;
  void (*read)(Request&, const Field&);
};

// clang-format off
constexpr auto query_fields = std::to_array<QueryField>({
    {"from", QueryField::place, read_start},
    {"start", QueryField::place, read_start},
    {"to", QueryField::place, read_goals},
    {"keys", QueryField::place, read_keys},
    {"breaks", QueryField::question, [](auto& to, auto& field) { to.query.breaks = field.whole(); }},
    {"collect", QueryField::question, [](auto& to, auto& field) { to.query.collect = choice_of<Collect>(field); }},
    {"minimize", QueryField::question, [](auto& to, auto& field) { to.query.minimize = choice_of<Minimize>(field); }},
    {"blocked", QueryField::question, [](auto& to, auto& field) { to.query.blocked = field.cells(); }},
    {"extra_costs", QueryField::question, read_extra_costs},
    {"diagonals", QueryField::question, read_diagonals},
    {"diagonal_cost", QueryField::question, read_diagonal_cost},
    {"expect", QueryField::place, read_expect},
    {"allow", QueryField::option, read_allow},
    {"needs", QueryField::option, [](auto& to, auto& field) { to.query.needs = field.truth(); }},
    {"nearest", QueryField::option, [](auto& to, auto& field) { to.query.nearest = field.truth(); }},
    {"radius", QueryField::option, [](auto& to, auto& field) { to.query.radius = field.amount(); }},
    {"details", QueryField::option, [](auto& to, auto& field) { to.query.details = field.truth(); }},
    {"explain", QueryField::option, [](auto& to, auto& field) { to.explain = field.truth(); }},
    {"layers", QueryField::option, [](auto& to, auto& field) { to.layers = field.truth(); }},
    {"timeout", QueryField::option, [](auto& to, auto& field) { to.query.limits.timeout.emplace(field.amount()); }},
    {"max_memory", QueryField::option, [](auto& to, auto& field) { to.query.limits.memory_bytes = field.amount() * 0x1p20; }},
    {"max_work", QueryField::option, [](auto& to, auto& field) { to.query.limits.work = field.amount(); }},
    {"engine", QueryField::option, [](auto& to, auto& field) { to.query.engine = field.text(); }},
    {"edits", QueryField::for_repair, [](auto& to, auto& field) { to.repair.edits = field.whole(); }},
    {"only", QueryField::for_repair, read_only},
});
// clang-format on

/// Whether `key` is `max_work` as any language spells it: `maxWork`, `--max-work`.
bool spells(std::string_view key, std::string_view name) {
  if (key.starts_with("--")) key.remove_prefix(2);
  for (const char letter : name) {
    if (letter == '_' && !key.starts_with('_') && !key.starts_with('-')) continue;
    if (key.empty() || (letter != '_' && (key[0] | 0x20) != letter)) return false;
    key.remove_prefix(1);
  }
  return key.empty();
}

void read_field(Request& request, const Field& field) {
  const auto row = std::ranges::find_if(
      query_fields, [&](const QueryField& each) { return spells(field.name, each.name); });
  if (row == query_fields.end() ||
      (row->sort == QueryField::for_repair && request.question != Question::repair)) {
    throw QueryError(concat("this query has no field ", formats::ticked(field.name)), true);
  }
  if (!field || (row->sort == QueryField::place && !request.level)) return;
  request.is_changed |= row->sort <= QueryField::question;
  try {
    row->read(request, field);
  } catch (const InputError& error) {
    throw InputError(request.level->loaded.file, 0, 0, concat(field.name, ": ", error.cause()));
  }
}

void move_into(const State& play, Request& request) {
  const Level grid = request.level->loaded.level;
  Query& query = request.query;
  for (const Holding& item : query.held) {
    if (!grid.find_kind(item.kind))
      throw QueryError("the level has no kind named `" + item.kind + '`');
  }
  State* const player = std::get_if<State>(&query.from);
  if (player == nullptr) {
    OtherWalker other = other_walker(grid, play, std::move(query));
    request.level = relabelled(other.level, *request.level);
    query = std::move(other.query);
    return;
  }
  player->held.resize(grid.kinds().size());
  if (request.names_keys) std::fill(player->held.begin() + 1, player->held.end(), 0);
  if (query.breaks) player->held[break_kind] = *query.breaks;
  for (const Holding& item : query.held) player->held[*grid.find_kind(item.kind)] += item.count;
  request.set_start(std::move(*player));
}

}  // namespace

Question question_named(std::string_view name) {
  const auto found = std::ranges::find(question_names, name);
  if (found == question_names.end()) throw QueryError(concat("no question is named `", name, '`'));
  return static_cast<Question>(found - question_names.begin());
}

void Request::set_start(decltype(Query::from) from, bool all_starts) {
  if (std::holds_alternative<State>(from)) {  // It brings its own inventory.
    query.breaks.reset();
    query.held.clear();
  }
  query.from = std::move(from);
  query.all_starts = all_starts;
}

void Request::set_goals(std::span<const Point> goals) {
  if (goals.empty()) throw QueryError("the list of goals is empty");
  query.to = goals.front();
  query.goals.assign(goals.begin() + 1, goals.end());
}

Request make_request(Question question, SharedLevel level, const Game* play,
                     const std::function<void(Request&)>& change) {
  Request request{.question = question, .level = std::move(level), .is_changed = play != nullptr};
  if (request.level)
    request.query = play != nullptr ? play->begun.query : request.level->loaded.query;
  if (play != nullptr) request.set_start(play->state);
  if (play != nullptr && question == Question::distances) {
    request.query.collect = Collect::none;
    request.query.minimize = Minimize::cost;
  }
  change(request);
  if (play != nullptr) move_into(play->state, request);
  return request;
}

Request read_request(Question question, SharedLevel level, const Game* play, const Field& fields) {
  fields.expect(!fields || fields.node.type() == NodeType::table, "an object");
  return make_request(question, std::move(level), play, [&](Request& request) {
    // These two add to what `diagonals` and `expect` say.
    for (const bool is_last : {false, true}) {
      for (const Node field : fields.node) {
        if ((spells(field.key(), "diagonal_cost") || spells(field.key(), "allow")) == is_last)
          read_field(request, {field});
      }
    }
  });
}

}  // namespace keyway::app
