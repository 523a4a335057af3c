#include "render/json/result_json.hpp"

#include <span>

#include "keyway/names.hpp"
#include "keyway/play.hpp"
#include "render/json/json_writer.hpp"
#include "render/report/report.hpp"
#include "render/report/subject.hpp"

namespace keyway::render {
namespace {

template <class Number>
std::optional<Number> unless_negative(Number count) {
  return count < 0 ? std::nullopt : std::optional(count);
}

template <class Answer>
void write_status(JsonWriter& json, const Answer& result) {
  json.field("status", name_of(result.status));
  if (result.assumed) json.field("assumed", name_of(*result.assumed));
  if (!result.doubts.empty()) {
    json.key("doubts").objects(result.doubts, [&](const Doubt& doubt) {
      json.field("file", doubt.file).field("line", doubt.line).field("column", doubt.column);
      json.field("cause", doubt.cause)
          .field("remedy", doubt.remedy)
          .field("message", doubt.message());
    });
  }
  if (result.limit != Limit::none) json.field("limit", name_of(result.limit));
  if (!result.error.empty()) json.field("error", result.error);
  if (!result.notes.empty()) json.field("notes", result.notes);
  if (!result.engine.empty()) json.field("engine", result.engine);
}

class ResultWriter {
 public:
  explicit ResultWriter(const Subject& subject, std::optional<std::string> letters = {})
      : subject_(subject), loaded_(subject.loaded), letters_(std::move(letters)) {}

  template <class Answer>
  std::string line(const Answer& answer) {
    json_.object([&] { write(answer); });
    return json_.take() + '\n';
  }

 private:
  void write(const Route& route) {
    write_common(route);
    json_.field("steps", unless_negative(route.steps))
        .field("breaks", unless_negative(route.breaks));
    json_.field("cost", unless_negative(route.cost)).field("moves", unless_negative(route.moves));
    json_.field("pushes", unless_negative(route.pushes));
    if (route.status == Status::unknown)
      json_.field("lower_bound", route.doubts.empty() ? route.lower_bound : 0);
    write_judge();
    if (letters_) json_.field("lurd", *letters_);
    write_play(route);
  }

  void write(const Reach& reach) {
    write_common(reach);
    json_.key("loot").object(
        [&] { json_.field("reached", reach.loot_reached).field("total", reach.loot_total); });
    json_.field("cells", reach.cells);
    write_judge();
    // The last round may only open doors that lead to nothing.
    const bool ends_empty = !reach.order.empty() && reach.order.back().things.empty();
    const auto rounds = std::span(reach.order).first(reach.order.size() - (ends_empty ? 1 : 0));
    json_.key("order").array(rounds, [&](const Round& round) {
      json_.objects(round.things, [&](const Thing& thing) { write(thing); });
    });
    json_.key("unreached").objects(reach.unreached, [&](const Unreached& unreached) {
      write(unreached.thing);
      json_.field("why", name_of(unreached.cause.why));
      json_.field("message", message(loaded_, unreached, reach.limit));
    });
  }

  void write(const Check& check) {
    write_common(check);
    if (check.status == Check::Status::unknown)
      json_.field("proved", name_of(check.doubts.empty() ? check.proved : Check::Proved::nothing))
          .field("hard", check.hard);
    json_.key("findings").objects(check.findings, [&](const Finding& finding) {
      json_.field("kind", name_of(finding.type));
      json_.field("severity", name_of(finding.severity)).field("at", finding.at);
      json_.field("message", message(loaded_, finding, check.limit));
      if (finding.type == Finding::Type::gate_never_opens ||
          finding.type == Finding::Type::unused_switch)
        json_.field("flag", flag_name(finding.flag));
      if (finding.path.empty()) return;
      write_play(finding);
      json_.field("fatal_step", finding.fatal_step).field("endless", finding.endless);
    });
  }

  void write(const Repairs& all) {
    write_common(all);
    json_.field("edits", unless_negative(all.edits));
    if (all.edits < 0) json_.field("lower_bound", all.lower_bound);
    json_.field("steps", unless_negative(all.steps)).field("cost", unless_negative(all.cost));
    json_.key("repairs").objects(all.repairs, [&](const Repair& repair) {
      json_.key("edits").objects(repair.edits, [&](const Edit& edit) { write(edit); });
      json_.field("message", repair_text(loaded_, all, repair));
      json_.field("steps", unless_negative(repair.steps));
      json_.field("cost", unless_negative(repair.cost)).field("keeps_locks", repair.keeps_locks);
    });
  }

  void write(const Winnable& winnable) { write_common(winnable); }
  void write(const Distances& distances) { write_common(distances); }

  void write(const Edit& edit) {
    json_.field("what", name_of(edit.what)).field("at", edit.at);
    if (edit.what == Edit::What::add_item || edit.what == Edit::What::remove_door) {
      json_.field("item", kind_name(edit.kind));
    } else {
      json_.field("item", std::nullopt);
    }
    if (edit.what == Edit::What::remove)
      json_.field("role", edit.role ? name_of(*edit.role) : "link");
    json_.field("also", edit.also);
  }

  void write(const Thing& thing) {
    json_.field("at", thing.at).field("what", name_of(thing.what));
    if (thing.what == Thing::What::item) json_.field("item", kind_name(thing.kind));
  }

  void write(const Event& event) {
    using What = Event::What;
    json_.field("step", event.step).field("at", event.at);
    if (event.what == What::loot) {
      json_.field("what", name_of(What::pick_up)).field("item", "loot").field("loot", true);
      return;
    }
    json_.field("what", name_of(event.what));
    if (event.what != What::link && event.count > 0) {
      json_.field("item", kind_name(event.kind)).field("count", event.count);
    } else {
      json_.field("item", std::nullopt);
    }
    if (event.what == What::push) json_.field("to", event.to);
    if (event.what == What::set_flag)
      json_.field("flag", flag_name(event.flag)).field("on", event.on);
    if (const std::vector<Amount> spent = spent_by(loaded_.level, event);
        !spent.empty() && event.what != What::break_wall) {
      json_.key("spent").object([&] {
        for (const auto [kind, count] : spent) json_.field(kind_name(kind), count);
      });
    }
  }

  template <class Answer>
  void write_common(const Answer& result) {
    json_.field("file", loaded_.file);
    if (!loaded_.name.empty()) json_.field("level", loaded_.name);
    if (!loaded_.rules_file.empty()) json_.field("rules", loaded_.rules_file);
    if (!loaded_.warnings.empty()) json_.field("warnings", loaded_.warnings);
    write_status(json_, result);
  }

  void write_judge() {
    if (!subject_.judge) return;
    const JudgeCase& judge = *subject_.judge;
    json_.key("judge").object([&] {
      json_.field("problem", judge.problem).field("case", judge.number);
      json_.field("cases", judge.count).field("answer", judge.answer);
    });
  }

  template <class Played>
  void write_play(const Played& play) {
    json_.field("path", play.path);
    if (!play.walkers.empty()) json_.field("walkers", play.walkers);
    json_.key("events").objects(play.events, [&](const Event& event) { write(event); });
  }

  [[nodiscard]] const std::string& kind_name(Kind kind) const {
    return loaded_.level.kinds()[static_cast<std::size_t>(kind)].name;
  }

  [[nodiscard]] const std::string& flag_name(Flag flag) const {
    return loaded_.level.flags()[static_cast<std::size_t>(flag)].name;
  }

  const Subject& subject_;
  const LoadedLevel& loaded_;
  std::optional<std::string> letters_;
  JsonWriter json_;
};

}  // namespace

std::string result_json(const Subject& subject, const Route& route,
                        std::optional<std::string> lurd) {
  return ResultWriter(subject, std::move(lurd)).line(route);
}
std::string result_json(const Subject& subject, const Reach& reach) {
  return ResultWriter(subject).line(reach);
}
std::string result_json(const Subject& subject, const Check& check) {
  return ResultWriter(subject).line(check);
}
std::string result_json(const Subject& subject, const Repairs& repairs) {
  return ResultWriter(subject).line(repairs);
}
std::string result_json(const Subject& subject, const Winnable& winnable) {
  return ResultWriter(subject).line(winnable);
}
std::string result_json(const Subject& subject, const Distances& distances) {
  return ResultWriter(subject).line(distances);
}

std::string scenario_json(int line, const Query& query, const Route& route) {
  JsonWriter json;
  json.object([&] {
    json.field("line", line).field("from", std::get<Point>(query.from)).field("to", query.to);
    write_status(json, route);
    json.field("cost", unless_negative(route.cost));
  });
  return json.take() + '\n';
}

}  // namespace keyway::render
