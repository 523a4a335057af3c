#pragma once

#include "analysis/sought.hpp"
#include "keyway/check.hpp"
#include "model/task.hpp"

namespace keyway::detail {

/// A task in which one door at a time can be made rock.
class SealedLevel {
 public:
  virtual void set_sealed(const Door& door, bool sealed) = 0;
  virtual bool can_win() = 0;
  /// Keeps the things that some play gets to, or with `reached` off, those that none does.
  virtual void keep(Vec<Sought>& things, bool reached) = 0;

 protected:
  ~SealedLevel() = default;
};

/// Adds the doors that guard a thing or the goal without breaks, but not with them.
inline void warn_of_skippable_doors(const Task& task, SealedLevel& without_breaks,
                                    SealedLevel& with_breaks, Budget& budget, Check& check) {
  const bool wins_without_breaks = without_breaks.can_win();
  Vec<Sought> reached = list_sought(task.data(), budget);
  without_breaks.keep(reached, true);
  for (const Door& door : list_doors(task.data(), budget)) {
    if (task.rest.opened.contains(door.at)) continue;
    for (SealedLevel* level : {&without_breaks, &with_breaks}) level->set_sealed(door, true);
    Finding finding{Finding::Type::skippable_door, Finding::Severity::warning, door.at, door.kind};
    finding.whole_goal = wins_without_breaks && !without_breaks.can_win() && with_breaks.can_win();
    Vec<Sought> guarded = finding.whole_goal ? Vec<Sought>(budget) : reached;
    if (!guarded.empty()) without_breaks.keep(guarded, false);
    if (!guarded.empty()) with_breaks.keep(guarded, true);
    if (!guarded.empty()) finding.thing = guarded.front().thing;
    if (finding.whole_goal || !guarded.empty()) check.findings.push_back(std::move(finding));
    for (SealedLevel* level : {&without_breaks, &with_breaks}) level->set_sealed(door, false);
  }
}

}  // namespace keyway::detail
