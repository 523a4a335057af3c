// Gives things their roles: each choice here is an edit of the rules file.

import type { Cell } from "@keyway/results.js";
import { BadgeCheck, Download } from "lucide-preact";

import { toggleRequired } from "../answers/expectations";
import { doc } from "../document/history";
import {
  keepingLetters,
  only,
  prependRule,
  readRules,
  readTable,
  setRule,
  spell,
  spellPairs,
  type Table,
} from "../document/rules_text";
import { change, changeRule, overrideRule } from "../draw/paint";
import { Toggle } from "../draw/settings";
import { saveRules } from "../keep/save";
import { nameOf, placeOf } from "../map/view";
import { Button } from "../shell/button";
import { messages } from "../shell/language";
import { covers, highlighted, keysOf, pointed, type Thing, things } from "./things";

const t = messages(
  {
    point: "Point at a thing on the map to give it a role. A ring with ? marks what has none yet.",
    here: (place: string) => `At ${place}`,
    start: "Start here",
    to: "End here",
    only: "Only this sort:",
    unchanged: "as it is",
    all: "All rules",
    role: "Role",
    save: "Save the rules",
    require: "Require",
  },
  {
    point: "지도에서 대상을 눌러 역할을 정하세요. 아직 역할이 없는 것에는 ? 표시가 있습니다.",
    here: (place) => `${place} 칸`,
    start: "여기서 시작",
    to: "여기가 목표",
    only: "이 종류만:",
    unchanged: "그대로",
    all: "모든 규칙",
    role: "역할",
    save: "규칙 저장",
    require: "필수",
  },
);

/** What a rule starts with, where its role cannot do without the key. */
const FIRST_VALUES: Record<string, string> = { item: "key", flag: "red", direction: "east" };

const SELECTORS = "char layer class name property field tileset tile value tag empty".split(" ");
const TOGGLES = ["touch", "join", "both", "forced"];

const roleKeys = (is: unknown) => [...new Set(keysOf(things.value!.roles, is))];
const roleName = (rule: Table) => [rule.is as string].flat().join(" + ");
const selectorText = (rule: Table) =>
  spellPairs(only(rule, (key) => SELECTORS.includes(key))).join(", ");
/** What the rule said under each role that it has had, by the role. */
const earlierMeanings = (rule: Table) =>
  (doc.value.removed?.[selectorText(rule)] ?? {}) as Record<string, Table | undefined>;

/** With as much of `known` as the role can use. */
function meaningOf(is: string, known: Table = {}): Table {
  const anyRoles = roleKeys(things.value!.roles.map(({ name }) => name));
  const isReal = is !== "ignore" && is !== "undecided";
  const kept = only(known, (key) => (anyRoles.includes(key) ? roleKeys(is).includes(key) : isReal));
  const isWired = "opens" in kept || "needs" in kept;
  const isWanted = (key: string) =>
    !isWired && roleKeys(is).includes(key) && !(is === "lever" && key === "item");
  return { ...only(FIRST_VALUES, isWanted), ...kept, is };
}

function setRole(index: number, is: string): void {
  change((before) => {
    const rule = readRules(before.rules)!.legend![index];
    const old = only(rule, (key) => !SELECTORS.includes(key) && key !== "optional");
    const earlier = { ...earlierMeanings(rule), [roleName(rule)]: old };
    const known = Object.values(earlier).reduce((all, each) => ({ ...all, ...each }));
    const meaning = earlier[is] ?? meaningOf(is, { ...known, ...old });
    const rules = Object.keys({ ...old, ...meaning })
      .filter((key) => meaning[key] !== old[key])
      .reduce((text, key) => setRule(text, ["legend", index, key], meaning[key]), before.rules);
    return { ...before, rules, removed: { ...before.removed, [selectorText(rule)]: earlier } };
  });
}

function RoleMenu({ rule, onSet }: { rule?: Table; onSet: (role: string) => void }) {
  const own = rule ? [roleName(rule), ...Object.keys(earlierMeanings(rule))] : [];
  const names = new Set([...own, ...things.value!.roles.map(({ name }) => name)].sort());
  return (
    <label class="field">
      {t().role}
      <select value={own[0] ?? ""} onChange={(event) => onSet(event.currentTarget.value)}>
        {!rule && <option value="">{t().unchanged}</option>}
        {[...names].map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </label>
  );
}

const highlighting = (matched: Thing[]) => ({
  onPointerEnter: () => (highlighted.value = matched),
  onPointerLeave: () => (highlighted.value = []),
  onFocusIn: () => (highlighted.value = matched),
  onFocusOut: () => (highlighted.value = []),
});

/** A key of a rule, under its name in the file. A number, a list or a table is typed as TOML. */
function KeyField({ rule, index, name }: { rule: Table; index: number; name: string }) {
  const [value = "", path] = [rule[name], ["legend", index, name]];
  if (TOGGLES.includes(name))
    return <Toggle label={name} on={!!value} onSet={(on) => changeRule(path, on || undefined)} />;
  const read = (text: string) =>
    /^[[{]/.test(text) || name === "count" ? (readTable(`x = ${text}`).x ?? text) : text;
  return (
    <label class="field">
      {name}
      <input
        name={name}
        value={typeof value === "string" ? value : spell(value)}
        onChange={({ currentTarget: { value } }) => changeRule(path, read(value) || undefined)}
      />
    </label>
  );
}

function RuleCard({ rule, index }: { rule: Table; index: number }) {
  return (
    <div
      class="card stack"
      {...highlighting(things.value!.things.filter((thing) => thing.rule === index))}
    >
      <code>{selectorText(rule)}</code>
      <RoleMenu rule={rule} onSet={(role) => setRole(index, role)} />
      {roleKeys(rule.is).map((name) => (
        <KeyField key={name} rule={rule} index={index} name={name} />
      ))}
    </div>
  );
}

/** For a thing that shares its rule with other sorts, or has none: a rule of its own. */
function NewRuleCard({ thing }: { thing: Thing }) {
  const add = (is: string) =>
    change((before) => {
      const rules = before.format === "text" ? keepingLetters(before.rules) : before.rules;
      return {
        ...before,
        rules: prependRule(rules, { ...readTable(thing.selector), ...meaningOf(is) }),
      };
    });
  return (
    <div class="card stack" {...highlighting([thing])}>
      <p>
        {t().only} <code>{thing.selector.trim().replaceAll("\n", ", ")}</code>
      </p>
      <RoleMenu onSet={add} />
    </div>
  );
}

/** Many a game's maps have no thing for the start or the exit. */
function EndButtons({ at }: { at: Cell }) {
  const place = placeOf(at);
  return (
    <div class="row">
      {(["start", "to"] as const).map((key) => {
        const isHere = String(readRules(things.value!.doc.rules)?.[key]) === String(place);
        const toggle = () => overrideRule(key, isHere ? undefined : place);
        return (
          <button key={key} type="button" aria-pressed={isHere} onClick={toggle}>
            {t()[key]}
          </button>
        );
      })}
      <Button icon={BadgeCheck} label={t().require} onClick={() => void toggleRequired(at)} />
    </div>
  );
}

export function Roles() {
  if (!things.value) return null;
  const all = things.value.things;
  const legend = readRules(things.value.doc.rules)?.legend ?? [];
  const at = pointed.value;
  const here = at ? all.filter((thing) => covers(thing, at)) : [];
  const rulesHere = new Set(here.flatMap(({ rule }) => rule ?? []));
  const isAlone = ({ rule }: Thing) =>
    rule !== null && all.filter((other) => other.rule === rule).length === 1;
  const order = [...legend.keys()].sort(
    (a, b) => Number(legend[b].is === "undecided") - Number(legend[a].is === "undecided"),
  );
  return (
    <>
      <section id="pointed" class="stack">
        {at ? <h3>{t().here(nameOf(at))}</h3> : <p class="faint">{t().point}</p>}
        {at && <EndButtons at={at} />}
        {[...rulesHere].map((index) => (
          <RuleCard key={index} rule={legend[index]} index={index} />
        ))}
        {here
          .filter((thing) => !isAlone(thing))
          .map((thing) => (
            <NewRuleCard key={thing.selector} thing={thing} />
          ))}
        <Button icon={Download} label={t().save} onClick={saveRules} />
      </section>
      <section id="all-rules" class="stack">
        {legend.length > 0 && <h3>{t().all}</h3>}
        {order.map((index) => (
          <RuleCard key={index} rule={legend[index]} index={index} />
        ))}
      </section>
    </>
  );
}
