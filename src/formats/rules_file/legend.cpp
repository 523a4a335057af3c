#include "formats/rules_file/legend.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "base/numbers.hpp"
#include "formats/common/traits.hpp"
#include "formats/rules_file/own_rules.hpp"
#include "model/cost.hpp"
#include "model/custom/program.hpp"

namespace keyway::formats {

std::vector<std::string> spellings(const Traits& traits, Trait trait, std::string_view property) {
  // In the order of `Trait`.
  constexpr std::array single{&Traits::character, &Traits::layer, &Traits::value,
                              &Traits::tileset,   &Traits::tile,  &Traits::class_name,
                              &Traits::name};
  if (trait == Trait::layer) return {traits.layer, traits.groups + traits.layer};
  if (trait == Trait::value && !traits.value_name.empty()) return {traits.value_name, traits.value};
  if (trait < Trait::tag) return {traits.*single[static_cast<std::size_t>(trait)]};
  std::vector<std::string> texts;
  if (trait == Trait::tag) texts = traits.tags;
  if (const Property* found = trait == Trait::property ? traits.property(property) : nullptr) {
    for (const Value& value : found->values) texts.push_back(value.text);
    if (!found->saved.empty()) texts.push_back(found->saved);
  }
  if (texts.empty()) texts.emplace_back();
  return texts;
}

namespace {

bool holds(const Selector& selector, const Traits& traits, std::vector<std::string>& captures) {
  for (const std::string& text : spellings(traits, selector.trait, selector.property)) {
    for (const std::string& pattern : selector.patterns) {
      if (matches(pattern, text, captures)) return true;
    }
  }
  return false;
}

/// Whether `earlier` plainly matches all that `later` does.
bool hides(const Rule& earlier, const Rule& later) {
  const auto is_within = [](const Selector& narrow, const Selector& wide) {
    const auto is_taken = [&](const std::string& pattern) {
      return std::ranges::any_of(wide.patterns, [&](const std::string& other) {
        return other == pattern || (other == "*" && !pattern.empty());
      });
    };
    return narrow.trait == wide.trait && narrow.property == wide.property &&
           std::ranges::all_of(narrow.patterns, is_taken);
  };
  return earlier.empty == later.empty && std::ranges::all_of(earlier.selectors, [&](auto& wide) {
           return std::ranges::any_of(later.selectors,
                                      [&](auto& each) { return is_within(each, wide); });
         });
}

/// Fills in one rule's blanks for one thing.
struct Filler {
  const Rules& rules;
  const Rule& rule;
  const Traits& traits;
  const std::vector<std::string>& captures;
  std::string_view where;

  [[nodiscard]] InputError error(std::string_view fault, std::string_view advice) const {
    return error_at(rules.file, rule.position, concat(fault, " for ", where, advice));
  }

  [[nodiscard]] std::vector<Value> look_up(std::string_view name) const {
    if (const auto number = parse_number<std::size_t>(name)) {
      if (*number >= 1 && *number <= captures.size()) return {{captures[*number - 1]}};
      throw error(concat('{', name, "} stands for no `*` in the selectors"), "");
    }
    const auto trait = std::ranges::find(trait_names, name);
    if (trait != trait_names.end()) {
      const auto texts = spellings(traits, static_cast<Trait>(trait - trait_names.begin()), "");
      if (!texts.front().empty()) return {{texts.front()}};
    }
    if (name.starts_with("property.") || name.starts_with("field.")) {
      name.remove_prefix(name.find('.') + 1);
    }
    if (const Property* property = traits.property(name)) return property->values;
    if (trait != trait_names.end()) return {};
    std::vector<std::string_view> names;
    for (const Property& property : traits.properties) names.push_back(property.name);
    const auto is_near = [&](std::string_view other) { return nearly_equal(name, other); };
    throw error(concat("there is no property or field ", ticked(name)),
                std::ranges::any_of(names, is_near)
                    ? suggestion(name, names)
                    : concat("; select only those that have it, with property.", printable(name),
                             " = \"*\""));
  }

  /// A blank alone gives its values. Within other text it gives a text for each, and one blank at
  /// most may have several.
  [[nodiscard]] std::vector<Value> fill(std::string_view form) const {
    if (form.empty()) return {};
    std::vector<Value> texts(1);
    std::string_view rest = form;
    for (std::size_t open = 0, close = 0;; rest.remove_prefix(close + 1)) {
      open = rest.find('{');
      close = rest.find('}', open);
      if (close == std::string_view::npos) break;
      std::vector<Value> values = look_up(rest.substr(open + 1, close - open - 1));
      if (values.empty() || (open == 0 && close + 1 == form.size())) return values;
      if (values.size() > 1 && texts.size() > 1) {
        throw error(concat(ticked(form), " has several values"), "");
      }
      texts.resize(std::max(texts.size(), values.size()), Value(texts.front()));
      for (std::size_t i = 0; i < texts.size(); ++i) {
        texts[i].text += concat(rest.substr(0, open), values[i % values.size()].text);
      }
    }
    for (Value& each : texts) each.text += rest;
    return texts;
  }

  void fill_names(std::string_view form, std::vector<std::string>& names,
                  std::vector<Value>& references) const {
    for (Value& value : fill(form)) {
      if (value.reference) {
        references.push_back(std::move(value));
      } else if (!value.text.empty()) {
        names.push_back(std::move(value.text));
      }
    }
  }

  [[nodiscard]] std::string fill_one(std::string_view form) const {
    std::vector<Value> values = fill(form);
    if (values.size() > 1) throw error(concat(ticked(form), " has several values"), "");
    return values.empty() ? std::string() : std::move(values.front().text);
  }

  [[nodiscard]] Direction direction() const {
    constexpr std::array<std::string_view, 4> on_screen{"up", "right", "down", "left"};
    const std::string text = fill_one(rule.direction);
    const std::string name = lower_case(text);
    for (std::size_t i = 0; i < on_screen.size(); ++i) {
      if (name == direction_names[i] || name == on_screen[i]) return traits.turned[i];
    }
    throw error(concat("the direction is ", ticked(text)),
                "; it can be north, south, east, west, up, down, right or left");
  }

  [[nodiscard]] std::optional<double> cost() const {
    const std::string text = fill_one(rule.cost);
    if (text.empty()) return std::nullopt;
    const auto cost = parse_number<double>(text);
    if (const auto fault = cost ? detail::cost_fault(*cost) : "it must be a number such as 2.5") {
      throw error(concat("the cost is ", ticked(text)), "; " + *fault);
    }
    return cost;
  }

  [[nodiscard]] CellRule own() const {
    CellRule filled = *rule.own;
    const auto as_number = [](const std::string& text) {
      return text == "true" ? "1" : text == "false" ? "0" : text;
    };
    for_each_expression(filled, [&](Expression& one) {
      for (std::size_t open = 0, close = 0;
           (close = one.text.find('}', open = one.text.find('{', open))) != std::string::npos;) {
        const std::string blank = one.text.substr(open, close + 1 - open);
        const std::string value = as_number(fill_one(blank));
        if (value.empty()) throw error(concat(ticked(blank), " is not set"), "");
        one.text.replace(open, blank.size(), value);
        open += value.size();
      }
    });
    const std::string state = as_number(fill_one(rule.state));
    if (!state.empty()) filled.state = parse_number<int>(state).value_or(-1);
    if (filled.state.value_or(0) < 0 || filled.state > detail::max_state)
      throw error(concat("the state is ", ticked(state)), "; it must be from 0 to 15");
    return filled;
  }

  [[nodiscard]] Meaning meaning() const {
    Meaning meaning{.rule = &rule, .roles = rule.roles, .needs = rule.needs, .cost = cost()};
    fill_names(rule.item, meaning.items, meaning.item_references);
    fill_names(rule.flag, meaning.flags, meaning.flag_references);
    // An object may yet get its kind from another that refers to it.
    if (rule.roles.has(BaseRole::item) && meaning.items.empty() && rule.opens.empty() &&
        traits.sort != Sort::object) {
      throw error(concat(rule.item.empty() ? "`item`" : ticked(rule.item), " is not set"),
                  "; set it, or match such things with an earlier rule");
    }
    if (rule.roles.any_of(locked_roles) && std::ranges::count(meaning.items, "break") > 0) {
      throw error("the item is `break`", "; breaks open walls, not doors");
    }
    for (std::vector<Need>& table : meaning.needs) {
      for (Need& need : table) {
        const std::vector<Value> values = fill(need.kind);
        if (values.size() != 1 || values[0].reference || values[0].text.empty()) {
          throw error(concat(ticked(need.kind), " in `needs` is not one kind's name"), "");
        }
        need.kind = values[0].text;
      }
    }
    if (const std::string count = fill_one(rule.count); !count.empty()) {
      meaning.count = parse_number<int>(count).value_or(0);
      if (meaning.count < 1) {
        throw error(concat("the count is ", ticked(count)), "; it must be a whole number from 1");
      }
    }
    if (rule.roles.any_of(directed_roles)) meaning.direction = direction();
    if (rule.own) meaning.own = own();
    meaning.to = fill(rule.to);
    meaning.opens = fill(rule.opens);
    return meaning;
  }
};

}  // namespace

bool holds(const Selector& selector, const Traits& traits) {
  std::vector<std::string> captures;
  return holds(selector, traits, captures);
}

std::string rule_at(const Rule& rule) {
  return concat("the rule at ", rule.file, ':', rule.position.line);
}

Doubt undecided(const Rule& rule, std::string_view thing) {
  return doubt_at(
      rule.file, rule.position,
      concat("this rule is undecided, so ", thing, " is taken to block nothing"),
      concat("give ", rule_at(rule), " a role, such as is = \"rock\" or is = \"ignore\""));
}

Meaning Legend::meaning_of(const Traits& traits, std::string_view where) {
  Meaning meaning;
  std::vector<std::string> captures;
  for (std::size_t index = 0; index < rules_.legend.size(); ++index) {
    const Rule& rule = rules_.legend[index];
    const bool is_taken = meaning.rule != nullptr;
    if (rule.empty != (traits.sort == Sort::empty_cell) || (is_taken && uses_[index] != Use::none))
      continue;
    captures.clear();
    const auto fits = [&](const Selector& selector) { return holds(selector, traits, captures); };
    if (!std::ranges::all_of(rule.selectors, fits)) continue;
    uses_[index] = is_taken ? Use::fits : Use::used;
    if (!is_taken) meaning = Filler{rules_, rule, traits, captures, where}.meaning();
  }
  return meaning;
}

void Legend::review(std::vector<std::string>& warnings, Doubts& doubts, bool other_levels) const {
  for (std::size_t index = 0; index < uses_.size(); ++index) {
    if (has_used(index)) continue;
    const Rule& rule = rules_.legend[index];
    const auto earlier = std::span(rules_.legend).first(index);
    const auto hider = std::ranges::find_if(earlier, [&](auto& each) { return hides(each, rule); });
    if (hider != earlier.end()) {
      const Doubt hidden =
          doubt_at(rule.file, rule.position,
                   concat("this rule has no effect: the one at line ", hider->position.line,
                          " matches first"),
                   concat("move it above line ", hider->position.line, ", or remove it"));
      // Nothing is lost with an undecided rule, or with the same ground said twice.
      const bool is_idle = rule.roles.has(BaseRole::undecided) ||
                           (rule.roles == hider->roles && !more_than_terrain(rule.roles) &&
                            !rule.own && rule.cost == hider->cost && rule.flag == hider->flag &&
                            rule.direction == hider->direction);
      uses_[index] == Use::fits && !is_idle ? doubts.push_back(hidden)
                                            : warnings.push_back(hidden.message());
    } else if (!rule.optional && !other_levels) {
      warnings.push_back(
          warning_at(rule.file, rule.position,
                     "this rule matches nothing; correct it, remove it, or add `optional = true`"));
    }
  }
}

}  // namespace keyway::formats
