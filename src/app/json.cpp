// The JSON that docs/schema.json describes.

#include "app/app.hpp"

#include "model/kind_names.hpp"

namespace keyway::app {
namespace {

template <class Number>
std::optional<Number> unless_negative(Number count) {
  return count < 0 ? std::nullopt : std::optional(count);
}

class ResultWriter {
 public:
  ResultWriter(const Answer& answer, bool with_lurd) : answer_(answer), with_lurd_(with_lurd) {}

  std::string line() {
    json_.object([&] {
      json_.field("file", loaded_.file);
      if (!loaded_.name.empty()) json_.field("level", loaded_.name);
      if (!loaded_.rules_file.empty()) json_.field("rules", loaded_.rules_file);
      if (!loaded_.warnings.empty()) json_.field("warnings", loaded_.warnings);
      write_status(json_, answer_);
      std::visit([this](const auto& result) { this->write(result); }, answer_.result);
    });
    return json_.take() + '\n';
  }

 private:
  /// Neither `can_win` nor `distances` has more to say here.
  void write(const Result& /*result*/) {}

  void write(const Route& route) {
    json_.field("steps", unless_negative(route.steps))
        .field("breaks", unless_negative(route.breaks));
    json_.field("cost", unless_negative(route.cost)).field("moves", unless_negative(route.moves));
    json_.field("pushes", unless_negative(route.pushes));
    if (route.status == Status::unknown)
      json_.field("lower_bound", route.doubts.empty() ? route.lower_bound : 0);
    write_judge();
    if (const auto letters = answer_.lurd(with_lurd_)) json_.field("lurd", *letters);
    write_play(route);
    if (answer_.asked.explain) write_findings(answer_.obstacles());
  }

  void write(const Reach& reach) {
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
      json_.field("message", render::message(loaded_, unreached, reach.limit));
    });
  }

  void write(const Check& check) {
    if (check.status == Check::Status::unknown)
      json_.field("proved", name_of(check.doubts.empty() ? check.proved : Check::Proved::nothing))
          .field("hard", check.hard);
    write_findings(check);
    if (!check.needs) return;
    json_.key("needs").object([&] {
      const auto write_name = [&](Kind kind) { json_.value(kind_name(kind)); };
      json_.key("required").array(check.needs->required, write_name);
      json_.key("order").array(check.needs->order, write_name);
      json_.key("optional").array(check.needs->optional, write_name);
      json_.key("optional_doors").array(check.needs->optional_doors, [&](const Door& door) {
        json_.value(door.at);
      });
      json_.field("toml", answer_.needs_text());
    });
  }

  void write_findings(const Check& check) {
    json_.key("findings").objects(check.findings, [&](const Finding& finding) {
      json_.field("kind", name_of(finding.type));
      json_.field("severity", name_of(finding.severity)).field("at", finding.at);
      json_.field("message", render::message(loaded_, finding, check.limit));
      if (finding.type == Finding::Type::gate_never_opens ||
          finding.type == Finding::Type::unused_switch)
        json_.field("flag", flag_name(finding.flag));
      if (finding.type == Finding::Type::expectation)
        json_.field("key", name_of(finding.unmet.key));
      if (finding.path.empty()) return;
      write_play(finding);
      json_.field("fatal_step", finding.fatal_step).field("endless", finding.endless);
    });
  }

  void write(const Repairs& all) {
    json_.field("edits", unless_negative(all.edits));
    if (all.edits < 0) json_.field("lower_bound", all.lower_bound);
    json_.field("steps", unless_negative(all.steps)).field("cost", unless_negative(all.cost));
    json_.key("repairs").objects(all.repairs, [&](const Repair& repair) {
      json_.key("edits").objects(repair.edits, [&](const Edit& edit) { write(edit); });
      json_.field("message", render::repair_text(loaded_, all, repair));
      json_.field("steps", unless_negative(repair.steps));
      json_.field("cost", unless_negative(repair.cost)).field("keeps_locks", repair.keeps_locks);
    });
  }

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
    if (event.what == What::set_state) json_.field("state", event.count);
    if (event.what == What::set_block) json_.field("on", event.on);
    if (has_kind(event)) {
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

  void write_judge() {
    if (!answer_.asked.level->judge) return;
    const render::JudgeCase& judge = *answer_.asked.level->judge;
    json_.key("judge").object([&] {
      json_.field("problem", judge.problem).field("case", judge.number);
      json_.field("cases", judge.count).field("answer", answer_.judge_count());
    });
  }

  template <class Played>
  void write_play(const Played& play) {
    const bool is_left_out = std::is_same_v<Played, Route> && answer_.asked.reads_arrays;
    json_.field("path", std::span(play.path).first(is_left_out ? 0 : play.path.size()));
    if (!play.walkers.empty()) json_.field("walkers", play.walkers);
    if (!loaded_.level.rules().moves.empty()) {
      json_.key("choices").objects(play.choices, [&](const Move& move) {
        const Point from =
            detail::cell_before(play, play.choice_steps[&move - play.choices.data()]);
        json_.field("name", detail::move_name(loaded_.level, move))
            .field("by", Point{move.to.x - from.x, move.to.y - from.y});
      });
    }
    json_.key("events").objects(play.events, [&](const Event& event) { write(event); });
  }

  [[nodiscard]] const std::string& kind_name(Kind kind) const {
    return loaded_.level.kinds()[static_cast<std::size_t>(kind)].name;
  }

  [[nodiscard]] const std::string& flag_name(Flag flag) const {
    return loaded_.level.flags()[static_cast<std::size_t>(flag)].name;
  }

  const Answer& answer_;
  bool with_lurd_;
  const LoadedLevel& loaded_ = answer_.loaded();
  JsonWriter json_;
};

}  // namespace

std::string Answer::json(bool with_lurd) const { return ResultWriter(*this, with_lurd).line(); }

void write_status(JsonWriter& json, const Answer& answer) {
  const Result& result = answer.common();
  json.field("status", answer.status());
  if (std::visit([](const auto& each) { return each.assumed.has_value(); }, answer.result))
    json.field("assumed", answer.status(true));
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

void write(JsonWriter& json, const render::Subject& level) {
  const Level& grid = level.loaded.level;
  const Rect bounds = grid.bounds();
  json.field("name", level.loaded.name).field("title", level.title());
  json.key("bounds").object([&] {
    json.field("x", bounds.x).field("y", bounds.y);
    json.field("width", bounds.width).field("height", bounds.height);
  });
  json.field("warnings", level.loaded.warnings);
  json.key("doubts").array(grid.doubts(), [&](const Doubt& doubt) { json.value(doubt.message()); });
  json.key("kinds").objects(grid.kinds().subspan(1), [&](const ItemKind& kind) {
    json.field("name", kind.name).field("spent", kind.spent);
  });
  json.key("flags").objects(grid.flags(), [&](const FlagInfo& flag) {
    json.field("name", flag.name).field("on", flag.on);
  });
  json.key("moves").objects(grid.rules().moves, [&](const MoveRule& move) {
    json.field("name", move.name).field("by", move.by);
  });
}

void write(JsonWriter& json, const LevelThing& thing) {
  json.field("at", thing.at).field("what", info_of(thing.role).name);
  if (thing.item != nullptr) json.field("item", *thing.item).field("count", thing.count);
  if (thing.flag != nullptr) json.field("flag", *thing.flag);
  if (thing.to) json.field("to", thing.to);
  if (thing.direction) json.field("direction", name_of(*thing.direction));
}

void write(JsonWriter& json, const Game& play) {
  json.field("walkers", play.walkers()).field("won", play.won());
  json.field("held", play.held()).field("flags", play.flags());
  for (std::size_t list = 0; list < Game::cell_lists.size(); ++list)
    json.field(Game::cell_lists[list], play.cells(list));
  json.key("states").objects(play.state.states, [&](const auto& entry) {
    json.field("at", entry.first).field("state", entry.second);
  });
  json.key("figures").array(figure_cells(play.played, play.state),
                            [&](const auto& cell) { json.value(cell); });
}

void write(JsonWriter& json, const Move& move) {
  json.field("to", move.to).field("how", name_of(move.how));
  json.field("walker", move.walker).field("jump", move.jump);
  if (move.how == Move::How::own) json.field("rule", move.rule);
}

}  // namespace keyway::app
