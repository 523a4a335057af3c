// Reading results.

#include <algorithm>

#include "c/boundary.hpp"

using namespace keyway;
using namespace keyway::c_api;

namespace {

// These constants are given out by number, so the C++ enums may only grow at their ends.
static_assert(KEYWAY_LIMIT_CANCELLED == static_cast<int>(Limit::cancelled));
static_assert(KEYWAY_EVENT_SET_BLOCK == static_cast<int>(Event::What::set_block));
static_assert(KEYWAY_FINDING_EXPECTATION == static_cast<int>(Finding::Type::expectation));
static_assert(KEYWAY_ROLE_CRUMBLE == static_cast<int>(Role::crumble));
static_assert(KEYWAY_MOVE_OWN == static_cast<int>(Move::How::own));
static_assert(sizeof(Point) == sizeof(keyway_point));

int32_t status_number(std::string_view name) {
  constexpr std::array<std::string_view, KEYWAY_STATUS_WINNABLE> names{
      "found",    "impossible", "unknown", "complete", "ok",      "unsolvable",
      "softlock", "repaired",   "none",    "unmet",    "winnable"};
  return static_cast<int32_t>(std::ranges::find(names, name) - names.begin()) + 1;
}

auto first_or_null(const auto& list) { return list.empty() ? nullptr : list.data(); }

const keyway_point* cells_in_c(const std::vector<Point>& cells) {
  return reinterpret_cast<const keyway_point*>(first_or_null(cells));
}

void summarise(const Route& route, keyway_summary& out) {
  out.steps = route.steps;
  out.breaks = route.breaks;
  out.moves = route.moves;
  out.pushes = route.pushes;
  out.cost = route.cost;
  out.path = cells_in_c(route.path);
  out.path_count = route.path.size();
  out.walkers = first_or_null(route.walkers);
  out.event_count = route.events.size();
}

void summarise(const Reach& reach, keyway_summary& out) {
  out.cells = reach.cells;
  out.loot_reached = reach.loot_reached;
  out.loot_total = reach.loot_total;
}

void summarise(const Check& check, keyway_summary& out) {
  out.finding_count = check.findings.size();
}
void summarise(const Repairs& all, keyway_summary& out) { out.repair_count = all.repairs.size(); }
void summarise(const Result& /*other*/, keyway_summary& /*out*/) {}

/// One element of a list that only results of the sort `Sort` have.
template <class Sort, class Element>
const Element& element_of(const KeptAnswer& kept, std::vector<Element> Sort::*list, size_t index) {
  const auto* result = std::get_if<Sort>(&kept.answer.result);
  if (result == nullptr || index >= (result->*list).size()) {
    refuse_argument("index", "is past the end of this result's list");
  }
  return (result->*list)[index];
}

}  // namespace

keyway_code keyway_result_summary(keyway_result* result, keyway_summary* out) {
  return guarded([&] {
    const Borrowed<KeptAnswer> kept(result, "result");
    keyway_summary& summary = sized(out, "out") = {};
    summary.size = sizeof summary;
    summary.status = status_number(kept->answer.status());
    summary.limit = static_cast<int32_t>(kept->answer.common().limit);
    summary.cost = summary.steps = summary.breaks = summary.moves = summary.pushes = -1;
    summary.cells = summary.loot_reached = summary.loot_total = -1;
    summary.bounds = to_c(kept->answer.map().bounds);
    summary.map = first_or_null(kept->answer.map().values);
    summary.costs = first_or_null(kept->answer.costs());
    std::visit([&](const auto& each) { summarise(each, summary); }, kept->answer.result);
  });
}

keyway_code keyway_result_event(keyway_result* result, size_t index, keyway_event* out) {
  return guarded([&] {
    using What = Event::What;
    const Borrowed<KeptAnswer> kept(result, "result");
    const Event& event = element_of(*kept, &Route::events, index);
    const Level& level = kept->answer.loaded().level;
    const bool has_kind = app::has_kind(event);
    sized(out, "out") = {
        .size = sizeof *out,
        .step = event.step,
        .what = static_cast<int32_t>(event.what),
        .at = to_c(event.at),
        .to = to_c(event.to),
        .count = has_kind || event.what == What::set_state ? event.count : 0,
        .on = event.on ? 1 : 0,
        .kind = has_kind ? level.kinds()[event.kind].name.c_str() : nullptr,
        .flag = event.what == What::set_flag ? level.flags()[event.flag].name.c_str() : nullptr};
  });
}

keyway_code keyway_result_finding(keyway_result* result, size_t index, keyway_finding* out) {
  return guarded([&] {
    const auto kept = Borrowed<KeptAnswer>(result, "result").in_turn();
    const Finding& finding = element_of(*kept, &Check::findings, index);
    const auto describe = [&] {
      return render::message(kept->answer.loaded(), finding, kept->answer.common().limit);
    };
    sized(out, "out") = {.size = sizeof *out,
                         .type = static_cast<int32_t>(finding.type),
                         .is_error = finding.severity == Finding::Severity::error ? 1 : 0,
                         .at = to_c(finding.at),
                         .message = kept->text(std::to_string(index), describe),
                         .path = cells_in_c(finding.path),
                         .path_count = finding.path.size()};
  });
}

keyway_code keyway_result_repaired(keyway_result* result, size_t index, keyway_level** out) {
  return create(out, [&] {
    const Borrowed<KeptAnswer> kept(result, "result");
    const Repair& repair = element_of(*kept, &Repairs::repairs, index);
    return app::relabelled(edited(kept->answer.loaded().level, repair.edits),
                           *kept->answer.asked.level);
  });
}

keyway_code keyway_result_json(keyway_result* result, const char** out) {
  return guarded([&] {
    const auto kept = Borrowed<KeptAnswer>(result, "result").in_turn();
    required(out, "out") = kept->text("", [&] { return kept->answer.json(); });
  });
}

keyway_code keyway_result_picture(keyway_result* result, const char* format, const char** out) {
  return guarded([&] {
    const auto kept = Borrowed<KeptAnswer>(result, "result").in_turn();
    required(out, "out") =
        kept->text("as " + text_of(format, "format"), [&] { return kept->answer.picture(format); });
  });
}
