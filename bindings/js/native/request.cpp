#include "request.hpp"

#include <algorithm>

#include "base/concat.hpp"
#include "formats/common/files.hpp"

namespace keyway::js {
namespace {

using bindings::QueryError;
using detail::concat;
using formats::NodeType;

void expect(bool holds, std::string_view name, std::string_view wanted) {
  if (!holds) throw QueryError(concat(name, " must be ", wanted));
}

bool is_number(Json value) {
  return value.type() == NodeType::integer || value.type() == NodeType::real;
}

double amount_of(Json value, std::string_view name) {
  expect(is_number(value) && value.number_or(0) >= 0, name, "a number, 0 or more");
  return std::min(value.number_or(0), 1e12);
}

bool truth_of(Json value, std::string_view name) {
  expect(value.type() == NodeType::boolean, name, "true or false");
  return value.text() == "true";
}

formats::Tree parse_request(std::string_view json) try {
  return formats::parse_json({.text = json});
} catch (const InputError& error) {
  throw QueryError("each string must be valid Unicode: " + error.cause());
}

Point place_of(const LoadedLevel& level, Json value, std::string_view name) {
  return value.type() == NodeType::text ? find_place(level, text_of(value, name))
                                        : cell_of(value, name);
}

void read_start(const LoadedLevel& level, Json value, Query& query) {
  const std::string_view word = value.type() == NodeType::text ? value.text() : "";
  if (word == "outside") return bindings::set_start(query, Outside{});
  if (word == "all") return bindings::set_start(query, LevelStart{}, true);
  bindings::set_start(query, place_of(level, value, "from"));
}

void read_goals(const LoadedLevel& level, Json value, Query& query) {
  std::vector<Point> goals;
  if (value.type() == NodeType::list &&
      (value.begin() == value.end() || !is_number(*value.begin()))) {
    for (const Json each : value) goals.push_back(place_of(level, each, "to"));
  } else {
    goals.push_back(place_of(level, value, "to"));
  }
  bindings::set_goals(query, goals);
}

void read_keys(Json value, Query& query) {
  expect(value.type() == NodeType::table, "keys", "an object of kinds and counts");
  query.held.clear();
  for (const Json entry : value) {
    query.held.push_back({std::string(entry.key()), whole_number(entry, "a key's count")});
  }
}

void read_field(const LoadedLevel& level, std::string_view name, Json value, Query& query) {
  using bindings::value_named;
  if (name == "from") {
    read_start(level, value, query);
  } else if (name == "to") {
    read_goals(level, value, query);
  } else if (name == "breaks") {
    query.breaks = whole_number(value, name);
  } else if (name == "keys") {
    read_keys(value, query);
  } else if (name == "collect") {
    query.collect = value_named<Collect>(name, text_of(value, name));
  } else if (name == "minimize") {
    query.minimize = value_named<Minimize>(name, text_of(value, name));
  } else if (name == "blocked") {
    query.blocked.clear();
    for (const Json cell : list_of(value, name)) query.blocked.push_back(cell_of(cell, name));
  } else if (name == "extraCosts") {
    query.extra_costs.clear();
    for (const Json each : list_of(value, name)) {
      query.extra_costs.push_back(
          {cell_of(required(each, "at"), "at"), amount_of(required(each, "cost"), "cost")});
    }
  } else if (name == "nearest") {
    query.nearest = truth_of(value, name);
  } else if (name == "details") {
    query.details = truth_of(value, name);
  } else if (name == "radius") {
    query.radius = amount_of(value, name);
  } else if (name == "timeout") {
    query.limits.timeout.emplace(amount_of(value, name));
  } else if (name == "maxMemory") {
    query.limits.memory_bytes = static_cast<std::uint64_t>(amount_of(value, name) * 0x1p20);
  } else if (name == "maxWork") {
    query.limits.work = static_cast<std::uint64_t>(amount_of(value, name));
  } else {
    throw QueryError(concat("a query has no field `", name, '`'));
  }
}

}  // namespace

std::string text_of(Json value, std::string_view name) {
  expect(value.type() == NodeType::text, name, "a string");
  return std::string(value.text());
}

int whole_number(Json value, std::string_view name) {
  const auto number = is_number(value) ? detail::parse_number<int>(value.text()) : std::nullopt;
  expect(number.has_value(), name, "a whole number");
  return *number;
}

Point cell_of(Json value, std::string_view name) {
  std::vector<int> pair;
  for (const Json each : value) {
    const auto number = is_number(each) ? detail::parse_number<int>(each.text()) : std::nullopt;
    expect(number.has_value(), name, "a cell, as [x, y]");
    pair.push_back(*number);
  }
  expect(value.type() == NodeType::list && pair.size() == 2, name, "a cell, as [x, y]");
  return {pair[0], pair[1]};
}

Json list_of(Json value, std::string_view name) {
  expect(value.type() == NodeType::list, name, "an array");
  return value;
}

Json member(Json object, const char* name) {
  expect(object.type() == NodeType::table, name, "given");
  return object[name];
}

Json required(Json object, const char* name) {
  expect(static_cast<bool>(member(object, name)), name, "given");
  return object[name];
}

std::string text_in(Json object, const char* name) {
  return member(object, name) ? text_of(object[name], name) : "";
}

Move move_of(Json value) {
  Move move{.to = cell_of(required(value, "to"), "to")};
  if (member(value, "how"))
    move.how = bindings::value_named<Move::How>("how", text_in(value, "how"));
  if (const Json walker = member(value, "walker")) move.walker = whole_number(walker, "walker");
  if (const Json jump = member(value, "jump")) move.jump = whole_number(jump, "jump");
  return move;
}

std::vector<Edit> edits_of(const Level& level, Json value) {
  std::vector<Edit> edits;
  for (const Json each : list_of(value, "edits")) {
    edits.push_back(bindings::edit_named(level, text_in(each, "what"),
                                         cell_of(required(each, "at"), "at"), text_in(each, "item"),
                                         text_in(each, "role")));
  }
  return edits;
}

Request::Request(std::string_view json, std::string_view bytes) : document_(parse_request(json)) {
  for (const Json file : list_of(required(fields(), "files"), "files")) {
    const auto size = static_cast<std::size_t>(whole_number(required(file, "size"), "size"));
    files_[text_in(file, "path")] = bytes.substr(0, size);
    bytes = bytes.substr(size);
  }
}

bindings::OpenOptions Request::open_options() const {
  bindings::OpenOptions options{
      .format = text("format"), .level = text("level"), .files = bindings::source_of(files_)};
  if (member(fields(), "rules")) options.rules = text("rules");
  options.files.read = [this, read = options.files.read](const std::filesystem::path& file) {
    std::optional<std::string> bytes = read(file);
    if (!bytes) missing_ = formats::display_name(file);
    return bytes;
  };
  options.files.on_read = [this](const std::filesystem::path& file) { read_.insert(file); };
  return options;
}

LoadOptions Request::load_options() const {
  const bindings::OpenOptions open = open_options();
  return {.format = open.format, .rules = open.rules, .level = open.level, .files = open.files};
}

Query Request::query(const LoadedLevel& level, Query query, const char* name) const {
  const Json given = member(fields(), name);
  expect(!given || given.type() == NodeType::table, "a query", "an object");
  for (const Json field : given) {
    if (field) read_field(level, field.key(), field, query);
  }
  return query;
}

}  // namespace keyway::js
