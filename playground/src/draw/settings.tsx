// The parts of the rules that are not cells, and the level's size.

import { analysis } from "../answers/analysis";
import { isDrawable } from "../document/doc";
import { doc } from "../document/history";
import { readRules, setRule } from "../document/rules_text";
import { messages } from "../shell/language";
import { change, changeRule, overrideRule, resize } from "./paint";
import { TextGrid } from "./text_grid";

const t = messages(
  {
    width: "Width",
    height: "Height",
    breaks: "Breaks at the start",
    collect: "Must collect",
    collects: ["Nothing", "All keys", "All loot", "Keys and loot"],
    diagonals: "Diagonal steps",
    diagonalRules: ["Never", "Past no corner", "Past one corner", "Always"],
    jumps: "Jumps",
    jumpSorts: ["None", "Over one cell", "A knight's", "As in the text"],
    outside: "Start anywhere outside the map",
    softlocks: "Allow softlocks",
    spent: "Keys that a door uses up",
    on: "Flags that begin on",
    more: "The rules' text can say more.",
  },
  {
    width: "너비",
    height: "높이",
    breaks: "처음 가진 부수기 횟수",
    collect: "모아야 할 것",
    collects: ["없음", "모든 열쇠", "모든 보물", "열쇠와 보물"],
    diagonals: "대각선 이동",
    diagonalRules: ["안 됨", "모서리 없을 때만", "모서리 하나까지", "항상"],
    jumps: "점프",
    jumpSorts: ["없음", "한 칸 건너뛰기", "나이트처럼", "텍스트에 적힌 대로"],
    outside: "지도 바깥 어디서나 시작",
    softlocks: "소프트락 허용",
    spent: "문을 열면 사라지는 열쇠",
    on: "처음부터 켜진 플래그",
    more: "더 자세한 규칙은 텍스트에 적을 수 있습니다.",
  },
);

const LARGEST_SIDE = 2000;
const MOST_LISTED = 60;
const JUMPS = [
  undefined,
  [
    [2, 0],
    [0, 2],
    [-2, 0],
    [0, -2],
  ],
  "knight",
];

function NumberField(props: {
  label: string;
  value: number;
  min: number;
  max: number;
  onSet: (value: number) => void;
}) {
  const { label, onSet, ...range } = props;
  return (
    <label class="field">
      {label}
      <input
        type="number"
        required
        {...range}
        onChange={({ currentTarget: input }) =>
          input.reportValidity() && onSet(input.valueAsNumber)
        }
      />
    </label>
  );
}

function Choice(props: {
  label: string;
  options: string[];
  index: number;
  onSet: (index: number) => void;
}) {
  return (
    <label class="field">
      {props.label}
      <select
        value={props.index}
        onChange={(event) => props.onSet(event.currentTarget.selectedIndex)}
      >
        {props.options.map((option, index) => (
          <option key={index} value={index}>
            {option}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Toggle(props: { label: string; on: boolean; onSet: (on: boolean) => void }) {
  return (
    <label class="row">
      <input
        type="checkbox"
        checked={props.on}
        onChange={(event) => props.onSet(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

/** One of a top-level key's values, of which the first is its default. */
function Keyword(props: { name: "collect" | "diagonals"; values: string[]; options: string[] }) {
  const { name, values, options } = props;
  const index = Math.max(values.indexOf(readRules(doc.value.rules)?.[name] ?? ""), 0);
  return (
    <Choice
      label={t()[name]}
      options={options}
      index={index}
      onSet={(at) => changeRule([name], at > 0 ? values[at] : undefined)}
    />
  );
}

function Jumps() {
  const jumps = JSON.stringify(readRules(doc.value.rules)?.jump);
  const known = JUMPS.findIndex((by) => JSON.stringify(by && [{ by }]) === jumps);
  const choose = (index: number) =>
    change((before) => {
      const rules = setRule(before.rules, ["jump"]);
      return {
        ...before,
        rules: index > 0 ? setRule(rules, ["jump", 0], { by: JUMPS[index] }) : rules,
      };
    });
  const options = known < 0 ? t().jumpSorts : t().jumpSorts.slice(0, JUMPS.length);
  return (
    <Choice
      label={t().jumps}
      options={options}
      index={known < 0 ? JUMPS.length : known}
      onSet={choose}
    />
  );
}

function Size() {
  const { width, height } = new TextGrid(doc.value);
  const range = { min: 1, max: LARGEST_SIDE };
  return (
    <>
      <NumberField
        label={t().width}
        value={width}
        {...range}
        onSet={(value) => resize(value, height)}
      />
      <NumberField
        label={t().height}
        value={height}
        {...range}
        onSet={(value) => resize(width, value)}
      />
    </>
  );
}

export function Settings() {
  const rules = readRules(doc.value.rules) ?? {};
  const { kinds: all = [], flags = [] } = analysis.value?.scene ?? {};
  const kinds = all.filter(({ name }) => !rules.items?.[name]?.max);
  return (
    <section id="settings" class="stack">
      {isDrawable(doc.value) && <Size />}
      <NumberField
        label={t().breaks}
        value={rules.items?.break?.held ?? 0}
        min={0}
        max={1e6}
        onSet={(held) => changeRule(["items", "break", "held"], held || undefined)}
      />
      <Keyword name="collect" values={["", "keys", "loot", "all"]} options={t().collects} />
      <Keyword
        name="diagonals"
        values={["never", "no-corners", "one-corner", "always"]}
        options={t().diagonalRules}
      />
      <Jumps />
      <Toggle
        label={t().outside}
        on={rules.start === "outside"}
        onSet={(on) => overrideRule("start", on ? "outside" : undefined)}
      />
      <Toggle
        label={t().softlocks}
        on={rules.expect?.softlocks === "allowed"}
        onSet={(on) => changeRule(["expect", "softlocks"], on ? "allowed" : undefined)}
      />
      {kinds.length > 0 && <h3>{t().spent}</h3>}
      {kinds.slice(0, MOST_LISTED).map(({ name, spent }) => (
        <Toggle
          key={name}
          label={name}
          on={spent}
          onSet={(on) => changeRule(["items", name, "spent"], on)}
        />
      ))}
      {flags.length > 0 && <h3>{t().on}</h3>}
      {flags.slice(0, MOST_LISTED).map(({ name, on }) => (
        <Toggle
          key={name}
          label={name}
          on={on}
          onSet={(value) => changeRule(["flags", name, "on"], value || undefined)}
        />
      ))}
      <p class="faint">{t().more}</p>
    </section>
  );
}
